test_that("a line and a spline predict as glm() does, also beyond the scores seen", {
  rows <- risk_rows(600)
  new <- data.frame(p = c(0.001, seq(0.02, 0.98, 0.04), 0.999, NA))
  knots <- quantile(qlogis(rows$p), c(0.05, 0.35, 0.65, 0.95), type = 1)
  formulas <- list(
    logistic = y ~ qlogis(p),
    spline = y ~ splines::ns(qlogis(p), knots = knots[2:3], Boundary.knots = knots[c(1, 4)])
  )
  for (method in names(formulas)) {
    fit <- calibration_points(rows, y, p, method = method)
    wanted <- predict(glm(formulas[[method]], binomial, rows), new, type = "response")
    expect_equal(predict(fit, new), tibble::tibble(p = unname(wanted)), tolerance = 1e-5)
    expect_identical(predict(fit, data.frame(p = 0:1))$p, c(0, 1))
  }
})

test_that("an isotonic fit is level in its blocks, and straight between them", {
  rows <- risk_rows(100, digits = 2)
  fit <- calibration_points(rows, y, p)
  fitted <- oracle_isotonic(rows$y, rows$p)
  new <- data.frame(p = 0:200 / 200)
  expect_equal(predict(fit, new)$p, approx(rows$p, fitted, new$p, rule = 2, ties = mean)$y)
  flat <- calibration_points(transform(rows, p = 0.3), y, p)
  expect_equal(predict(flat, new)$p, rep(mean(rows$y), 201))
})

test_that("a bin gives its rate", {
  rows <- risk_rows(digits = 2)
  fit <- calibration_points(rows, y, p, method = "bins")
  expect_equal(predict(fit, rows[order(rows$p), ])$p, rep(fit$observed, fit$n))
  fit <- calibration_points(rows[rows$p <= 0.8, ], y, p, breaks = c(0.205, 0.5, 0.8))
  new <- data.frame(p = c(0, 0.205, 0.206, 0.5, 0.8, 0.9))
  found <- expect_warned(predict(fit, new), "1 row, first in row 6")
  expect_identical(found$p, fit$observed[c(1, 1, 2, 2, 3, NA)])
})

test_that("curves are matched by name and group, however they were stored or stacked", {
  rows <- risk_rows()
  for (verb in validation_verbs()[c("isotonic", "bins", "spline", "logistic", "breaks")]) {
    fit <- unserialize(serialize(verb(rows, y, c(p, q), by = g), NULL))
    found <- predict(fit, transform(rev(rows), g = factor(g, c("b", "a"))))
    expect_named(found, c("p", "q"))
    b <- rows[rows$g == "b", ]
    expect_equal(found$q[rows$g == "b"], predict(verb(b, y, q), b)$q)
    expect_identical(predict(fit[rev(which(fit$g == "b")), ], b[c("p", "q")]),
                     found[rows$g == "b", ])
    stacked <- vctrs::vec_rbind(verb(rows, y, p, by = g), verb(rows, y, q, by = g))
    expect_identical(predict(stacked, rows), found)
    expect_identical(dim(predict(fit, rows[0, ])), c(0L, 2L))
  }
})

test_that("what can't be matched is refused, or NA with a warning", {
  rows <- risk_rows()
  fit <- calibration_points(rows, y, p, by = g)
  unseen <- expect_warned(predict(fit, data.frame(p = 0.5, g = c("a", "z"))), "first in row 2")
  expect_identical(is.na(unseen$p), c(FALSE, TRUE))
  expect_refused(predict(fit, rows["p"]), "a curve for each `g`")
  expect_refused(predict(fit, rows["g"]), "called \"p\"")
  expect_refused(predict(fit, transform(rows, g = 1)), "can't be matched")
  expect_refused(predict(fit, transform(rows, p = 100 * p)), "percentages")
  expect_refused(predict(fit, rows$p), "a data frame")
  expect_refused(predict(fit), "is needed")
  expect_refused(predict(fit, newdata = rows), "newdata")
  expect_refused(predict(fit[0, ], rows), "no rows")
  expect_refused(predict(rbind(fit, fit), rows), "several curves")
  expect_refused(predict(rbind(fit, calibration_points(rows, y, q, by = g, breaks = 0.5)), rows),
                 "method")
})

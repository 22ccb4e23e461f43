test_that("the isotonic fit is the max-min fit, with ties and weights", {
  for (seed in 1:6) {
    rows <- risk_rows(150, seed, digits = c(1, 2, 15)[[seed %% 3 + 1]])
    fit <- calibration_points(rows, y, p, weights = w)
    block <- findInterval(rows$p, fit$score_min)
    expect_equal(fit$observed[block], oracle_isotonic(rows$y, rows$p, rows$w))
    expect_false(is.unsorted(fit$observed, strictly = TRUE))
    expect_equal(fit$n, as.vector(rowsum(rows$w, block)))
    expect_equal(fit$predicted, as.vector(rowsum(rows$w * rows$p, block)) / fit$n)
    expect_identical(fit$score_max, as.vector(tapply(rows$p, block, max)))
  }
})

test_that("a long tally gives isoreg()'s fit and the ROC hull, on any thread count", {
  rows <- withr::with_seed(1, tibble::tibble(p = runif(7e4), y = rbinom(7e4, 1, p^2)))
  fit <- calibration_points(rows, y, p)
  expect_equal(rep(fit$observed, fit$n), isoreg(rows$p, rows$y)$yf)
  expect_identical(fit$score_min, rev(roc_hull(roc_points(rows, y, p))$threshold[-1]))
  for (verb in validation_verbs()) {
    on <- function(threads) {
      withr::with_options(list(exactroc.threads = threads), verb(rows, y, p, level = 0.9))
    }
    expect_identical(on(1), on(2))
  }
})

test_that("bins are those of roc_gains()", {
  for (rows in list(risk_rows(digits = 1), risk_rows(7e4))) {
    bins <- calibration_points(rows, y, p, method = "bins", bins = 7)
    gains <- roc_gains(rows, y, p, bins = 7)
    expect_equal(bins$n, rev(gains$n))
    expect_equal(bins$observed, rev(gains$rate))
    bin <- findInterval(rows$p, bins$score_min)
    expect_equal(bins$predicted, as.vector(tapply(rows$p, bin, mean)))
  }
})

test_that("the spline and its interval are those of glm() on a natural spline", {
  rows <- risk_rows(500)
  curve <- calibration_points(rows, y, p, method = "spline", level = 0.95)
  knots <- quantile(qlogis(rows$p), c(0.05, 0.35, 0.65, 0.95), type = 1)
  basis <- function(p) {
    cbind(1, splines::ns(qlogis(p), knots = knots[2:3], Boundary.knots = knots[c(1, 4)]))
  }
  x <- basis(rows$p)
  y <- rows$y
  fit <- exact_glm(y ~ 0 + x, rep(1, 500))
  at <- basis(curve$predicted)
  expect_equal(qlogis(curve$observed), drop(at %*% coef(fit)), tolerance = 1e-7)
  scores <- x * (y - fitted(fit)) / (1 - hatvalues(fit))
  influence <- scores %*% summary(fit)$cov.unscaled %*% t(at)
  variance <- pmax(colSums(influence^2), rowSums(at %*% summary(fit)$cov.unscaled * at))
  critical <- (qlogis(curve$conf_high) - qlogis(curve$observed)) / sqrt(variance)
  expect_equal(critical[21:80], rep(qt(0.975, 400), 60), tolerance = 0.003)
  expect_gt(min(critical), 1.96)
})

test_that("a bin's interval is Jeffreys's, and Clopper and Pearson's where nothing happened", {
  rows <- tibble::tibble(p = rep(c(0.1, 0.5, 0.9), each = 20),
                         y = rep(c(0, 1, 0, 1), c(20, 7, 13, 20)))
  bins <- calibration_points(rows, y, p, method = "bins", level = 0.9)
  expect_equal(bins$conf_low, c(0, qbeta(0.05, 7.5, 13.5), 0.05^(1 / 20)))
  expect_equal(bins$conf_high, c(1 - 0.05^(1 / 20), qbeta(0.95, 7.5, 13.5), 1))
  blocks <- calibration_points(rows, y, p, level = 0.9)
  expect_true(all(blocks$conf_high - blocks$conf_low > bins$conf_high - bins$conf_low))
})

test_that("the interval of a block of one class reaches its neighbour's rate", {
  rows <- tibble::tibble(p = 1:220 / 221, y = c(rep(0, 100), rep(1:0, 10), rep(1, 100)))
  blocks <- calibration_points(rows, y, p, level = 0.95)
  expect_equal(c(blocks$conf_high[[1]], blocks$conf_low[[3]]), c(0.5, 0.5))
})

test_that("a spline says what it can't fit", {
  spline <- function(y, p) calibration_points(tibble::tibble(y, p), y, p, method = "spline")
  expect_warning(flat <- spline(rep(0:1, 5), 0.3), "No spline")
  expect_identical(flat$observed, NA_real_)
  expect_warning(spline(rep(0:1, each = 5), 1:10 / 11), "No spline")
  expect_warning(spline(c(rep(0, 10), 1, 0, rep(1, 10)), 1:22 / 23), "overlap too little")
  expect_equal(spline(c(0, 0, 1, 0, 1, 1), rep(c(0.2, 0.6), each = 3))$observed, 1:2 / 3)
  rows <- risk_rows(60)
  expect_warning(ends <- spline(c(1, rows$y, 0), c(0, rows$p, 1)), "exactly 0 or 1")
  expect_equal(ends$observed, c(NA, spline(rows$y, rows$p)$observed, NA))
})

test_that("arguments are checked, and tidy() names the estimate", {
  rows <- risk_rows(50)
  expect_error(calibration_points(rows, y, p, bins = 5), "no effect", class = "exactroc_error")
  expect_error(calibration_points(rows, y, p, method = "loess"), class = "exactroc_error")
  expect_error(calibration_points(rows, y, p, method = "bins", bins = 0), class = "exactroc_error")
  fit <- calibration_points(rows, y, p, level = 0.9)
  expect_equal(as.list(tidy(fit)[c("estimate", "conf.low")]),
               list(estimate = fit$observed, conf.low = fit$conf_low))
})

test_that("the logistic curve and its interval are those of glm()", {
  rows <- risk_rows(2000)
  found <- calibration_points(rows, y, p, method = "logistic", level = 0.95)
  fit <- glm(y ~ qlogis(p), binomial, rows)
  expect_equal(c(found$intercept[[1]], found$slope[[100]]), unname(coef(fit)))
  at <- predict(fit, data.frame(p = found$predicted), se.fit = TRUE)
  expect_equal(qlogis(found$observed), unname(at$fit))
  expect_equal(qlogis(found$conf_high) - unname(at$fit), 1.96 * unname(at$se.fit), tolerance = 0.03)
  apart <- tibble::tibble(y = c(0, 0, 1, 1), p = 1:4 / 5)
  expect_warned(calibration_points(apart, y, p, method = "logistic"), "No line")
})

test_that("breaks cut the scores as cut() does", {
  rows <- risk_rows(digits = 1)
  expect_bins <- function(breaks, whole) {
    found <- calibration_points(rows, y, p, breaks = breaks)
    bin <- droplevels(cut(rows$p, whole, include.lowest = TRUE))
    expect_equal(found$observed, unname(c(tapply(rows$y, bin, mean))))
  }
  expect_bins(0:20 / 20, 0:20 / 20)
  expect_bins(c(0.5, 0.2), c(0, 0.2, 0.5, 1))
  expect_bins(c(-Inf, 0.3, Inf), c(0, 0.3, 1))
  expect_bins(0:1, 0:1)
  expect_bins(quantile(rows$p), quantile(rows$p))
  expect_refused(calibration_points(rows, y, p, breaks = 10), "use `bins`")
  expect_refused(calibration_points(rows, y, p, breaks = c(0.1, NA)), "none of them NA")
  expect_refused(calibration_points(rows, y, p, breaks = 0.5, bins = 2), "not both")
  expect_refused(calibration_points(rows, y, p, breaks = 0.5, method = "spline"), "no effect")
})

test_that("the spline's interval allows for ends that four knots can't follow", {
  withr::local_seed(1)
  risk <- function(x) plogis(x + 0.15 * x^2)
  x <- rnorm(60 * 3000, -1, 1.5)
  rows <- tibble::tibble(run = rep(1:60, each = 3000), p = plogis(x),
                         y = runif(length(x)) < risk(x))
  found <- calibration_points(rows, y, p, method = "spline", level = 0.95, by = run)
  truth <- risk(qlogis(found$predicted))
  covered <- rowMeans(matrix(found$conf_low <= truth & truth <= found$conf_high, 100))
  expect_gt(min(covered[c(1, 100)]), 0.9)
})

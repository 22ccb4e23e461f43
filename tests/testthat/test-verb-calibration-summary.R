estimates <- setdiff(varying_estimates, "scaled_brier")

test_that("the summary equals its definitions and glm()", {
  for (rows in list(risk_rows(40), risk_rows(digits = 1), risk_rows(5000))) {
    found <- calibration_summary(rows, y, p, weights = w)
    expect_equal(unlist(found[estimates]), oracle_validation(rows$y, rows$p, rows$w),
                 tolerance = 1e-9)
    expect_equal(found$n, sum(rows$w))
  }
})

test_that("either loss is decomposed through the isotonic fit", {
  rows <- risk_rows(150, digits = 2)
  losses <- list(brier = function(p) mean((rows$y - p)^2),
                 log = function(p) -mean(dbinom(rows$y, 1, p, log = TRUE)))
  for (loss in names(losses)) {
    of <- vapply(list(rows$p, oracle_isotonic(rows$y, rows$p), mean(rows$y)), losses[[loss]], 0)
    found <- calibration_summary(rows, y, p, loss = loss)
    expect_equal(c(found$miscalibration, found$discrimination, found$uncertainty),
                 c(of[[1]] - of[[2]], of[[3]] - of[[2]], of[[3]]))
  }
})

test_that("the decomposition and blocks agree with reliabilitydiag", {
  skip_if_not_installed("reliabilitydiag")
  rows <- risk_rows(digits = 2)
  peer <- reliabilitydiag::reliabilitydiag(x = rows$p, y = rows$y, region.level = NA)
  parts <- c("miscalibration", "discrimination", "uncertainty")
  expect_equal(unlist(calibration_summary(rows, y, p)[parts]), unlist(summary(peer)[parts]))
  expect_equal(calibration_points(rows, y, p)$observed, unique(peer$x$bins$CEP_pav))
})

test_that("scores far from calibrated are fitted", {
  rows <- risk_rows(3000)
  base <- calibration_summary(rows, y, p)
  far <- function(a, b) calibration_summary(transform(rows, p = plogis(a + b * qlogis(p))), y, p)
  expect_equal(far(-300, 40)$slope, base$slope / 40)
  expect_equal(far(0, -1e-4)$slope, base$slope / -1e-4)
  tiny <- calibration_summary(transform(rows, p = exp(qlogis(p) - 600)), y, p)
  expect_equal(tiny$intercept, base$intercept + 600)
})

test_that("intervals come from the influence of rows, or of clusters", {
  rows <- risk_rows(400)
  y <- rows$y
  x <- qlogis(rows$p)
  w <- rows$w
  through <- function(fit, term) {
    scores <- model.matrix(fit) * w * (y - fitted(fit)) / (1 - hatvalues(fit))
    (scores %*% summary(fit)$cov.unscaled)[, term]
  }
  value <- oracle_validation(y, rows$p, w)
  influence <- cbind(
    w * ((y - rows$p)^2 - value[[1]]) / sum(w) / (value[[1]] * (1 - value[[1]])),
    w * (-dbinom(y, 1, rows$p, log = TRUE) / value[[2]] - 1) / sum(w),
    w * (y / sum(w * y) - rows$p / sum(w * rows$p)),
    through(exact_glm(y ~ offset(x), w), 1), through(exact_glm(y ~ x, w), 2)
  )
  on_scale <- function(x) unname(c(qlogis(x[[1]]), log(x[2:3]), x[4:5]))
  for (unit in list(seq_along(y), rows$id)) {
    rows$unit <- unit
    found <- calibration_summary(rows, y, p, weights = w, weight_type = "sampling", cluster = unit,
                                 level = 0.95)
    margin <- on_scale(unlist(found[paste0(estimates, "_high")])) - on_scale(value)
    critical <- margin / sqrt(unname(colSums(rowsum(influence, unit)^2)))
    expect_equal(critical, rep(critical[[1]], 5), tolerance = 1e-6)
    expect_equal(critical[[1]], 2, tolerance = 0.02)
  }
})

test_that("certain forecasts are reported, never clipped", {
  rows <- risk_rows(80)[c("y", "p")]
  with_ends <- function(y) calibration_summary(rbind(rows, tibble::tibble(y, p = 0:1)), y, p)
  expect_warning(right <- with_ends(0:1), "exactly 0 or 1", class = "exactroc_warning")
  plain <- calibration_summary(rows, y, p)
  expect_equal(right[c("intercept", "slope")], plain[c("intercept", "slope")])
  expect_equal(right$log_loss * 82, plain$log_loss * 80)
  expect_warning(wrong <- with_ends(c(1, 1)), "infinite")
  expect_identical(c(wrong$log_loss, wrong$intercept, wrong$slope), c(Inf, NA, NA))
  expect_equal(wrong$brier * 82, plain$brier * 80 + 1)
})

test_that("what can't be estimated is NA, and the rest is given", {
  of <- function(y, p) calibration_summary(tibble::tibble(y, p), y, p, level = 0.9)
  expect_warning(flat <- of(rep(0:1, c(60, 30)), 0.25), "slope has no finite estimate")
  expect_equal(c(flat$intercept, flat$slope, flat$discrimination), c(log(3 / 2), NA, 0))
  expect_warning(apart <- of(rep(0:1, each = 40), 1:80 / 81), "slope has no finite estimate")
  expect_identical(names(Filter(anyNA, apart)),
                   paste0("slope", c("", "_low", "_high", "_std_error")))
  expect_warning(of(rep(0:1, each = 40), c(1:40, 40:79) / 81), "slope has no finite estimate")
  expect_warning(one <- of(0, c(0.1, 0.3)), "both classes")
  expect_equal(c(one$brier, one$observed_expected, one$intercept), c(0.05, 0, NA))
  expect_silent(of(c(0, 1, 0, 1, 1, 0), 1:6 / 7))
})

test_that("tidy() gives a row for each number", {
  found <- calibration_summary(risk_rows(), y, p, level = 0.9)
  long <- tidy(found)
  expect_identical(long$term, validation_columns)
  expect_identical(long$conf.low[[8]], found$slope_low)
})

test_that("the standard errors are those of the means", {
  rows <- risk_rows()
  found <- calibration_summary(rows, y, p, level = 0.9)
  expect_equal(found$brier_std_error, sd((rows$y - rows$p)^2) / sqrt(300))
  expect_identical(tidy(found)$std.error[[1]], found$brier_std_error)
})

test_that("observed over expected from few rows of a class has the interval of a count", {
  for (events in c(2, 5, 38)) {
    rows <- tibble::tibble(y = rep(1:0, c(events, 40 - events)), p = 0.35)
    found <- suppressWarnings(calibration_summary(rows, y, p, level = 0.95))
    expect_equal(c(found$observed_expected_low, found$observed_expected_high) * 0.35,
                 qbeta(c(0.025, 0.975), events + 0.5, 40.5 - events), tolerance = 0.03)
  }
})

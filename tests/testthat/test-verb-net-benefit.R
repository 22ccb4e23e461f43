test_that("net benefit equals its definition, and treats a score at the threshold", {
  rows <- risk_rows(digits = 2)
  t <- (0:99) / 100
  found <- net_benefit(rows, y, p, threshold = t, weights = w)
  expect_equal(found$net_benefit, oracle_net_benefit(rows$y, rows$p, t, rows$w))
  expect_equal(found$treat_all, oracle_net_benefit(rows$y, 1 + 0 * rows$p, t, rows$w))
  spared <- vapply(t[-1], function(t) {
    weighted.mean((rows$p < t) * (1 - rows$y - rows$y * (1 - t) / t), rows$w)
  }, 0)
  expect_equal(found$avoided, c(NA, spared))
  expect_identical(tidy(found)$estimate, found$net_benefit)
})

test_that("a prevalence reweights the classes, and harm goes to the scores it names", {
  rows <- risk_rows()
  t <- c(0.3, 0.05)
  w <- ifelse(rows$y == 1, 0.1 / sum(rows$y), 0.9 / sum(1 - rows$y))
  found <- net_benefit(rows, y, c(p, q), threshold = t, prevalence = 0.1, harm = c(q = 0.02))
  expect_equal(found$net_benefit, c(oracle_net_benefit(rows$y, rows$p, t, w),
                                    oracle_net_benefit(rows$y, rows$q, t, w) - 0.02))
  expect_equal(found$treat_all, rep(0.1 - 0.9 * t / (1 - t), 2))
})

test_that("net benefit agrees with dcurves", {
  skip_if_not_installed("dcurves")
  rows <- risk_rows(digits = 2)
  t <- (1:9) / 10
  peer <- dcurves::dca(y ~ p, rows, thresholds = t, harm = list(p = 0.01), prevalence = 0.2)
  peer <- dcurves::net_intervention_avoided(peer)$dca
  found <- net_benefit(rows, y, p, threshold = t, harm = 0.01, prevalence = 0.2)
  expect_equal(found$net_benefit, peer$net_benefit[peer$variable == "p"])
  expect_equal(found$treat_all, peer$net_benefit[peer$variable == "all"])
  expect_equal(found$avoided, peer$net_intervention_avoided[peer$variable == "p"])
})

test_that("in a large sample the interval is that of a mean, over rows or clusters", {
  rows <- risk_rows(90000)
  gain <- (rows$p >= 0.3) * (rows$y - (1 - rows$y) * 3 / 7)
  half <- function(...) {
    found <- net_benefit(rows, y, p, threshold = 0.3, level = 0.95, ...)
    (found$conf_high - found$conf_low) / 2 / qnorm(0.975)
  }
  expect_equal(half() / (sd(gain) / sqrt(90000)), 1, tolerance = 0.005)
  rows$id <- rows$id %/% 2 * 2 + rows$y
  sums <- rowsum(rows$w * (gain - weighted.mean(gain, rows$w)), rows$id) / sum(rows$w)
  expect_equal(half(cluster = id, weights = w, weight_type = "sampling") / sqrt(sum(sums^2)), 1,
               tolerance = 0.005)
  by_class <- sqrt(sum(c(0.8, 0.2)^2 * tapply(gain, rows$y, function(x) var(x) / length(x))))
  expect_equal(half(prevalence = 0.2) / by_class, 1, tolerance = 0.005)
})

test_that("a threshold that nobody reaches still has an interval", {
  found <- net_benefit(risk_rows(100), y, p, threshold = 0.995, level = 0.95)
  expect_equal(c(found$conf_low, found$net_benefit, found$conf_high),
               c(-199, 0, 1) * (1 - 0.025^(1 / 100)))
})

test_that("thresholds and harms are checked", {
  refuses <- function(pattern, ...) {
    expect_error(net_benefit(risk_rows(20), y, p, ...), pattern, class = "exactroc_error_argument")
  }
  refuses("percentages", threshold = c(5, 10))
  refuses("0.99", threshold = 0:10 / 10)
  refuses("threshold", threshold = c(0.1, NA))
  refuses("threshold", threshold = "0.1")
  refuses("harm", harm = -1)
  refuses("named after scores", harm = c(0.1, 0.2))
  refuses("named after scores", harm = c(other = 0.1))
  refuses("prevalence", prevalence = 20)
})

test_that("too few clusters give a warning", {
  of <- function(unit) {
    net_benefit(transform(risk_rows(), unit = unit), y, p, cluster = unit, level = 0.9)
  }
  expect_false(anyNA(expect_silent(of(1:10))$conf_low))
  expect_warning(lone <- of(1), "fewer than two")
  expect_true(all(is.na(lone$conf_low)))
})

test_that("the standard error is that of a mean, in any design", {
  rows <- risk_rows()
  gain <- (rows$p >= 0.2) * ifelse(rows$y == 1, 1, -1 / 4)
  of <- function(...) net_benefit(rows, y, p, threshold = 0.2, level = 0.9, ...)$std_error
  expect_equal(of(), sd(gain) / sqrt(300))
  expect_equal(of(cluster = seq_len(300)), of())
  expect_equal(of(cluster = seq_len(300), prevalence = 0.1), of(prevalence = 0.1))
})

test_that("thresholds may be given by score, or as a result", {
  rows <- risk_rows()
  found <- net_benefit(rows, y, c(p, q), threshold = list(q = c(0.4, 0.5), p = 0.2), level = 0.9)
  expect_equal(found$net_benefit, c(oracle_net_benefit(rows$y, rows$p, 0.2),
                                    oracle_net_benefit(rows$y, rows$q, c(0.4, 0.5))))
  cutoffs <- roc_cutoff(rows, y, c(p, q), by = g)
  found <- net_benefit(rows, y, c(p, q), by = g, threshold = cutoffs, weights = w,
                       weight_type = "sampling", level = 0.9)
  expect_identical(found$threshold, cutoffs$threshold)
  expect_refused(net_benefit(rows, y, c(p, q), threshold = c(p = 0.2, q = 20)), "percentages")
})

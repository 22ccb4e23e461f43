flat <- function(x) 1
normal <- function(mean, sd = 1) function(x) stats::dnorm(x, mean, sd)

test_that("areas agree with closed forms on finite and infinite ranges", {
  binormal <- stats::pnorm(sqrt(0.5))
  for (range in list(c(-10, 10), c(-1e6, 1e6), c(-Inf, Inf), c(-10, Inf))) {
    expect_equal(auc_theory(normal(1), normal(0), range), binormal)
  }
  expect_equal(auc_theory(normal(1001), normal(1000), c(-Inf, Inf)), binormal)
  expect_equal(auc_theory(normal(1e-8, 1e-8), normal(0, 1e-8), c(-Inf, Inf)), binormal)
  expect_equal(auc_theory(function(x) stats::dcauchy(x, 1), stats::dcauchy, c(-Inf, Inf)),
               stats::pcauchy(0.5))
  expect_equal(auc_theory(function(x) 1e200 * exp(-x / 2), function(x) 1e-200 * exp(-x), c(0, Inf)),
               2 / 3)
  expect_equal(auc_theory(identity, flat, 0:1, direction = "lower"), 1 / 3)
})

test_that("jumps and narrow peaks are integrated", {
  expect_equal(auc_theory(function(x) x > 1 / pi, flat, 0:1), (1 + 1 / pi) / 2)
  peak <- function(sd) function(x) 1 + stats::dnorm(x, 0.7123, sd)
  expect_equal(auc_theory(peak(1e-6), flat, 0:1), 0.25 + 0.7123 / 2)
  expect_equal(auc_theory(peak(1e-9), flat, 0:1, breaks = 0.7123), 0.25 + 0.7123 / 2,
               tolerance = 1e-6)
  expect_refused(auc_theory(normal(0.7123, 1e-9), flat, 0:1), "breaks")
})

test_that("rounding error below zero is not a negative density", {
  expect_equal(auc_theory(function(x) sin(pi * x) - 1e-16, flat, 0:1), 0.5)
  expect_refused(auc_theory(function(x) sin(pi * x) - 1e-9, flat, 0:1), "non-negative")
})

test_that("functions need not be vectorised", {
  expect_equal(auc_theory(function(x) if (x > 0.5) 1 else 0, flat, 0:1), 0.75)
  expect_equal(auc_theory(function(x) x * max(0, sign(x - 0.5)), flat, 0:1), 7 / 9)
})

test_that("the points are the tail areas, in both directions", {
  for (direction in c("higher", "lower")) {
    curve <- roc_theory(function(x) 7 * stats::dnorm(x, 1), normal(0), c(-9, 9), n = 51,
                        prevalence = 0.2, direction = direction)
    expect_named(curve, c("predictor", "threshold", "tpr", "fpr", "density_pos", "density_neg"))
    expect_equal(curve$threshold[c(1, 51)], if (direction == "higher") c(9, -9) else c(-9, 9))
    expect_equal(curve$tpr, stats::pnorm(curve$threshold, 1, lower.tail = direction == "lower"))
    expect_equal(curve$fpr, stats::pnorm(curve$threshold, lower.tail = direction == "lower"))
    expect_identical(c(curve$tpr[c(1, 51)], curve$fpr[c(1, 51)]), c(0, 1, 0, 1))
    expect_equal(curve$density_pos, 0.2 * stats::dnorm(curve$threshold, 1))
    expect_equal(curve$density_neg, 0.8 * stats::dnorm(curve$threshold))
  }
  expect_equal(nrow(roc_theory(identity, identity, 0:1, n = 2)), 2)
})

test_that("the points follow a curve that happens in a sliver of the range", {
  curve <- roc_theory(normal(0.5001, 1e-4), normal(0.5, 1e-4), 0:1)
  expect_equal(oracle_area(curve$fpr, curve$tpr), stats::pnorm(sqrt(0.5)), tolerance = 1e-4)
})

test_that("theoretical curves are drawn like observed ones", {
  curve <- roc_theory(normal(1), normal(0), c(-Inf, Inf), prevalence = 0.2)
  expect_text(autoplot(curve), "theory: 0.760")
  expect_text(autoplot(curve, "distribution", threshold = 1), c("TP 50.0%", "FP 15.9%"))
  shapes <- drawn(autoplot(curve, "distribution", threshold = 1), "Polygon")
  areas <- vapply(region_colours, function(fill) polygon_area(shapes[shapes$fill == fill, ]), 0)
  expect_equal(unname(proportions(areas)), c(0.1, 0.1, 0.8 * stats::pnorm(c(1, -1))),
               tolerance = 1e-4)
  line <- drawn(autoplot(curve, "threshold", metrics = "precision"), "Path")
  expect_equal(min(line$y), 0.2)
  page_text(autoplot(curve, "det"))
  expect_refused(autoplot(curve, "pairs"), "no rows")
  expect_text(autoplot(roc_theory(identity, identity, 0:1, n = 3)), "Area of thinned curve")
})

test_that("what is not a density is refused, by name", {
  expect_refused(auc_theory(identity, sin, c(0, 4)), "density_neg.*non-negative")
  expect_refused(auc_theory(function(x) 1 / x, identity, 0:1), "density_pos.*Inf")
  expect_refused(auc_theory(function(x) x * NA, identity, 0:1), "NA")
  expect_refused(auc_theory(identity, function(x) 0 * x, 0:1), "density_neg.*zero")
  expect_refused(auc_theory(function(x) 1 / (1 + x), stats::dexp, c(0, Inf)),
                 "density_pos.*fall off")
  expect_refused(auc_theory(function(x) 1 + sin(1e9 * x^2), identity, 0:1), "settle")
  expect_refused(auc_theory(function(x) c(x, x), identity, 0:1), "one number")
  expect_refused(auc_theory(as.character, identity, 0:1), "one number")
  expect_refused(auc_theory(function(x) stop("no"), identity, 0:1), "Can't evaluate")
  expect_refused(auc_theory(1, identity, 0:1), "function")
  expect_refused(auc_theory(identity, identity), "needed")
  expect_refused(auc_theory(identity, identity, 1:0), "range")
  expect_refused(auc_theory(identity, identity, 0:1, breaks = 2), "breaks")
  expect_refused(roc_theory(identity, identity, 0:1, n = limits$n + 1), "`n`")
  expect_refused(roc_theory(identity, identity, 0:1, prevalence = 1), "prevalence")
})

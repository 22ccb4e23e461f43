# The numbers and claims of the vignettes.

six <- list(c(0, 1, 0, 1, 0, 1), c(0, 1, 0, 0, 1, 1))
six <- lapply(six, function(y) data.frame(y = y, s = 1:6))

test_that("the six points give their curves and areas", {
  curve <- roc_points(six[[1]], y, s)
  expect_equal(rev(curve$fpr), c(3, 2, 2, 1, 1, 0, 0) / 3)
  expect_equal(rev(curve$tpr), c(3, 3, 2, 2, 1, 1, 0) / 3)
  expect_equal(auc_exact(six[[1]], y, s)$auc, 6 / 9)
  expect_equal(auc_exact(six[[2]], y, s)$auc, 7 / 9)
  strips <- function(rows) {
    vapply(0:2, function(i) auc_partial(rows, y, s, fpr = (i + 0:1) / 3)$pauc, 0)
  }
  expect_equal(strips(six[[1]]), c(1 / 3, 2 / 3, 1) / 3)
  expect_equal(strips(six[[2]]), c(2 / 3, 2 / 3, 1) / 3)
})

test_that("each line of the proof holds", {
  for (y in list(six[[1]]$y, six[[2]]$y, rev(six[[2]]$y))) {
    curve <- roc_points(data.frame(y = y, s = 1:6), y, s)[7:1, ]
    above <- 3 - cumsum(y)
    width <- -diff(curve$fpr)
    heights <- curve$tpr[1:6] + curve$tpr[2:7]
    expect_equal(width, (1 - y) / 3)
    expect_equal(heights, (2 * above + y) / 3)
    expect_equal(heights[[6]] * width[[6]], 0)
    expect_equal(sum(heights * width / 2), auc_exact_vec(y, 1:6))
    expect_equal(sum(((1 - y) * above)[1:5]) / 9, auc_exact_vec(y, 1:6))
  }
})

test_that("the listed pairs are the mixed and the correct ones", {
  mixed <- list(c(12, 14, 16, 23, 25, 34, 36, 45, 56), c(12, 15, 16, 23, 24, 35, 36, 45, 46))
  correct <- list(c(12, 14, 16, 34, 36, 56), c(12, 15, 16, 35, 36, 45, 46))
  for (model in 1:2) {
    pairs <- auc_pairs(six[[model]], y, s)
    digits <- with(pairs, 10 * pmin(pos_score, neg_score) + pmax(pos_score, neg_score))
    expect_equal(sort(digits), mixed[[model]])
    expect_equal(sort(digits[pairs$outcome == "concordant"]), correct[[model]])
  }
})

test_that("ties count one half, as in Mann-Whitney and Gini", {
  tied <- data.frame(s = c(1, 2, 3, 3, 3, 3, 3, 4, 5), y = c(0, 1, 0, 0, 0, 1, 1, 0, 1))
  counts <- auc_exact(tied, y, s)
  expect_equal(with(counts, c(concordant, tied, discordant, auc, gini)), c(8, 6, 6, 0.55, 0.1))
  test <- stats::wilcox.test(tied$s[tied$y == 1], tied$s[tied$y == 0], exact = FALSE)
  expect_equal(c(unname(test$statistic), sum(rank(tied$s)[tied$y == 1]) - 10), c(11, 11))
})

sampled <- withr::with_seed(1, {
  x <- stats::runif(1000)
  data.frame(x = x, y = stats::rnorm(1000) > 1.5 - x)
})

test_that("the sampled curve is near its population", {
  risk <- function(x) stats::pnorm(x - 1.5)
  expect_equal(round(stats::integrate(risk, 0, 1)$value, 5), 0.16849)
  expect_equal(round(auc_theory(risk, function(x) 1 - risk(x), 0:1), 5), 0.64386)
  expect_equal(round(c(mean(sampled$y), auc_exact_vec(sampled$y, sampled$x)), 5), c(0.171, 0.64007))
  ends <- roc_points(sampled, y, x)[c(1, 1001), ]
  expect_equal(c(ends$fpr, ends$tpr), c(0, 1, 0, 1))
})

test_that("accuracy misses the rare class, and precision trades against recall", {
  some <- roc_metrics(sampled, y, x, threshold = c(2, 0.9, 0.7, 0.4, 0))
  expect_equal(with(some[3, ], c(tp, fn, fp, tn)), c(82, 89, 222, 607))
  expect_equal(some$f_score[-1], 2 / (1 / some$precision + 1 / some$recall)[-1])
  expect_equal(some$accuracy, c(0.829, 0.779, 0.689, 0.496, 0.171))
  expect_equal(round(some$recall, 3), c(0, 0.175, 0.48, 0.766, 1))
  expect_equal(round(some$precision, 3), c(NA, 0.273, 0.27, 0.22, 0.171))
})

cases <- list(
  random = list(f = function(x) 0 * x + 1 / 3, g = function(x) 0 * x + 2 / 3),
  ideal = list(
    f = function(x) ifelse(x > 0.7, sin(10 * pi * (x - 0.7) / 3), 0),
    g = function(x) ifelse(x < 0.6, sin(5 * pi * x / 3), 0)
  ),
  arc = list(f = function(x) pi / 6 * sin(pi * x / 2), g = function(x) pi / 3 * cos(pi * x / 2))
)

rows_of <- function(case) {
  x <- 0:99 / 100
  count <- floor(100 * c(case$f(x), case$g(x)) + 1e-9)
  data.frame(x = rep(c(x, x), count), y = rep(rep(1:0, each = 100), count))
}

test_that("the three pairs of distributions give their areas", {
  exact <- vapply(unname(cases), function(case) auc_theory(case$f, case$g, 0:1), 0)
  expect_equal(exact, c(0.5, 1, pi / 4))
  counted <- do.call(rbind, lapply(cases, function(case) auc_exact(rows_of(case), y, x)))
  expect_equal(counted$n_pos, c(3300, 1892, 3261))
  expect_equal(counted$n_neg, c(6600, 3784, 6671))
  expect_equal(counted$auc, c(0.5, 1, 0.7885135701), tolerance = 1e-10)
})

test_that("their curves are the diagonal, two edges and a quarter circle", {
  curves <- lapply(cases, function(case) roc_theory(case$f, case$g, 0:1, prevalence = 1 / 3))
  expect_equal(curves$random$tpr, curves$random$fpr)
  expect_lt(max(pmin(curves$ideal$fpr, 1 - curves$ideal$tpr)), 1e-12)
  theta <- pi * (1 - curves$arc$threshold) / 2
  expect_equal(c(curves$arc$fpr, curves$arc$tpr), c(1 - cos(theta), sin(theta)))
  expect_equal(curves$arc$density_pos, cases$arc$f(curves$arc$threshold))
  expect_equal(curves$arc$density_neg, cases$arc$g(curves$arc$threshold))
  expect_text(autoplot(curves$random, "distribution", threshold = 0.7), c("TP 30.0%", "FP 30.0%"))
  expect_text(autoplot(curves$ideal, "distribution", threshold = 0.4), c("TP 100.0%", "FP 25.0%"))
  expect_text(autoplot(curves$arc, "distribution", threshold = 0.7), c("TP 45.4%", "FP 10.9%"))
})

test_that("the class ratio moves precision and not the curve", {
  arc <- rows_of(cases$arc)
  both <- rbind(cbind(arc, rare = FALSE, w = 1), cbind(arc, rare = TRUE, w = 50 - 49 * arc$y))
  points <- roc_points(both, y, x, weights = w, by = rare)
  expect_equal(points[points$rare, c("fpr", "tpr")], points[!points$rare, c("fpr", "tpr")])
  area <- function(...) pr_area(both, y, x, weights = w, by = rare, ...)$average_precision
  expect_equal(round(area(), 3), c(0.657, 0.066))
  expect_equal(round(area(prevalence = 0.1), 3), c(0.353, 0.353))
  alarms <- roc_metrics(both, y, x, threshold = 0.7, weights = w, by = rare)
  expect_equal(round(c(alarms$fpr, alarms$precision), 2), c(0.11, 0.11, 0.67, 0.04))
})

test_that("a score under 0.7 can be perfectly precise", {
  marker <- data.frame(y = rep(1:0, each = 100), x = rep(1:0, c(30, 170)))
  expect_equal(auc_exact_vec(marker$y, marker$x), 0.65)
  expect_equal(with(roc_metrics(marker, y, x, threshold = 1), c(recall, precision)), c(0.3, 1))
})

test_that("the distance and the costs decide the cut-off", {
  cut <- function(...) roc_cutoff(sampled, y, x, ...)$threshold[[1]]
  nearest <- vapply(c(1, 2, Inf), function(norm) cut(method = "closest", norm = norm), 0)
  expect_equal(round(nearest, 3), c(0.428, 0.495, 0.542))
  expect_equal(cut(method = "youden"), nearest[[1]])
  expect_equal(cut(method = "cost", cost_fp = 171, cost_fn = 829), nearest[[1]])
  costed <- vapply(c(3, 5, 10), function(cost) cut(method = "cost", cost_fn = cost), 0)
  expect_equal(round(costed, 3), c(0.797, 0.428, 0.147))
  expect_equal(setdiff(costed, roc_hull(roc_points(sampled, y, x))$threshold), double())
})

test_that("glucose ranks better than either other marker", {
  skip_if_not_installed("MASS")
  comparison <- auc_compare(MASS::Pima.te, type, c(glu, bmi, age), contrast = "reference")
  expect_equal(round(comparison$difference, 3), c(-0.113, -0.076))
  expect_lt(max(comparison$p_adjusted), 0.05)
})

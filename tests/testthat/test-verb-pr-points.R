# Davis and Goadrich's curve, integrated numerically run by run.
integrated_precision <- function(curve) {
  tp <- c(0, curve$tp)
  fp <- c(0, curve$fp)
  parts <- vapply(seq_len(nrow(curve)), function(i) {
    at <- function(x, t) x[[i]] + t * (x[[i + 1]] - x[[i]])
    precision <- function(t) at(tp, t) / (at(tp, t) + at(fp, t))
    integrate(precision, 0, 1, rel.tol = 1e-12)$value
  }, 0)
  sum(parts * diff(tp)) / max(tp)
}

test_that("points and areas equal their definitions", {
  for (seed in 1:4) {
    rows <- example_rows(seed)
    curve <- oracle_curve(rows$y, rows$s, rows$w)
    precision <- curve$tp / (curve$tp + curve$fp)
    points <- pr_points(rows, y, s, weights = w)
    expect_equal(as.list(plain_tibble(points)[-1]),
                 c(curve[c("threshold", "tp", "fp")],
                   list(recall = curve$tpr, precision = precision)))
    area <- pr_area(rows, y, s, weights = w * 1e-200)
    expect_equal(area$average_precision, sum(diff(c(0, curve$tpr)) * precision))
    expect_equal(area$interpolated, integrated_precision(curve), tolerance = 1e-10)
    expect_equal(area$prevalence, weighted.mean(rows$y, rows$w))
  }
})

test_that("the series used on long curves matches the logarithm", {
  rows <- shaped_rows(score_shapes$many_ties, 70001)
  curve <- sorted_curve(rows$y, rows$s)
  added <- diff(c(0, curve$tp + curve$fp))
  gained <- diff(c(0, curve$tp))
  earlier <- curve$tp + curve$fp - added
  bend <- (curve$tp - gained - earlier * gained / added) / added * log1p(added / earlier)
  expected <- sum(gained * (gained / added + replace(bend, 1, 0))) / max(curve$tp)
  expect_equal(pr_area(rows, y, s)$interpolated, expected, tolerance = 1e-13)
})

test_that("a constant score earns the prevalence", {
  rows <- data.frame(y = rep(1:0, c(1, 19)), s = 1)
  expect_equal(unlist(pr_area(rows, y, s)[-1], use.names = FALSE), rep(0.05, 3))
  expect_equal(unlist(pr_area(rows, y, s, prevalence = 0.3)[-1], use.names = FALSE), rep(0.3, 3))
})

test_that("a stated prevalence acts as reweighting the classes", {
  rows <- transform(example_rows(5), w = ifelse(y == 1, 0.1 / sum(y), 0.9 / sum(1 - y)))
  expect_equal(plain_tibble(pr_area(rows, y, s, prevalence = 0.1)),
               plain_tibble(pr_area(rows, y, s, weights = w)))
  expect_equal(pr_points(rows, y, s, prevalence = 0.1)$precision,
               pr_points(rows, y, s, weights = w)$precision)
})

test_that("max_points keeps exact points", {
  rows <- example_rows(6, 300)
  some <- pr_points(rows, y, z, max_points = 10)
  all <- pr_points(rows, y, z)
  expect_identical(plain_tibble(some), plain_tibble(all)[match(some$threshold, all$threshold), ])
  expect_identical(c(nrow(some), max(some$recall)), c(10, 1))
})

test_that("the areas agree with yardstick and precrec", {
  skip_if_not_installed("yardstick")
  skip_if_not_installed("precrec")
  rows <- example_rows(7, 400)
  ours <- pr_area(rows, y, c(s, z))
  expect_equal(ours$average_precision[[1]],
               yardstick::average_precision_vec(factor(rows$y, 1:0), rows$s))
  theirs <- precrec::auc(precrec::evalmod(scores = rows$z, labels = rows$y))
  expect_equal(ours$interpolated[[2]], theirs$aucs[theirs$curvetypes == "PRC"], tolerance = 1e-3)
})

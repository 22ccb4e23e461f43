#' Smooth ROC curve
#'
#' A model of the curve, for drawing or for reading between few distinct scores. Its area is the
#' model's and differs from [auc_exact()].
#'
#' `"binormal"` fits a straight line to the curve's points on normal-deviate axes by least squares,
#' as pROC does, so it depends on the scores' ranks alone. It needs two points off the edges of the
#' square that differ in both rates. `"density"` spreads each score by a Gaussian kernel with the
#' bandwidth of [bw.nrd0()] for both classes together; it needs finite scores, and depends on their
#' scale. With fractional weights, that rule takes the number of distinct scores as the sample size.
#'
#' @inheritParams auc_exact
#' @param method (string) `"binormal"` or `"density"`.
#' @param n (whole number) The number of points on each curve.
#'
#' @return A tibble with the `by` columns, `predictor`, `fpr`, `tpr`, and `auc`, the area under that
#'   smooth curve. A curve that cannot be fitted is `NA`, with a warning.
#' @examples
#' roc_smooth(mtcars, am, mpg, n = 11)
#' roc_smooth(mtcars, am, mpg, method = "density", n = 11)
#' @export
roc_smooth <- function(data, truth, score, ..., method = "binormal", n = 512, positive = NULL,
                       direction = "higher", weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  check_choice(method, c("binormal", "density"))
  # Curves bend most near the two ends, so the rates are closest there.
  fpr <- (1 - cospi(rate_grid(n))) / 2
  study <- read_study("rows")
  curve <- compute_points(study, pick_curve(origin = FALSE))
  fits <- Map(function(end, size, usable) {
    points <- vctrs::vec_slice(curve$points, seq.int(to = end, length.out = size))
    if (usable && method == "binormal") {
      fit_binormal(points, fpr)
    } else if (usable) {
      fit_density(points, fpr, has_whole_weights(study))
    }
  }, cumsum(curve$cells$size), curve$cells$size, has_both_classes(curve$cells))
  gather <- function(name) {
    as.double(
      unlist(lapply(fits, function(fit) rep_len(fit[[name]] %||% NA, n)), use.names = FALSE)
    )
  }
  columns <- list(fpr = rep(fpr, length(fits)), tpr = gather("tpr"), auc = gather("auc"))
  result <- new_result(study, columns, "roc_smooth", rep(n, length(fits)), method = method)
  warn_about_cells(study, curve$cells)
  warn_cells(study, lengths(fits) == 0 & has_both_classes(curve$cells), c(
    "Can't fit a {method} curve {where}, so it is NA there.",
    i = switch(method,
      binormal = "The classes overlap at too few scores; try {.code method = \"density\"}.",
      density = "The scores must be finite and not all equal."
    )
  ), "undefined")
  result
}

fit_binormal <- function(points, fpr) {
  x <- stats::qnorm(points$tpr)
  y <- stats::qnorm(points$fpr)
  inside <- is.finite(x) & is.finite(y)
  x <- x[inside]
  y <- y[inside]
  if (length(x) < 2 || x[[1]] == x[[length(x)]] || y[[1]] == y[[length(y)]]) {
    return(NULL)
  }
  slope <- stats::cov(x, y) / stats::var(x)
  intercept <- mean(y) - slope * mean(x)
  list(
    tpr = stats::pnorm((stats::qnorm(fpr) - intercept) / slope),
    auc = stats::pnorm(-intercept / sqrt(1 + slope^2))
  )
}

fit_density <- function(points, fpr, whole) {
  if (nrow(points) < 2 || !all(is.finite(points$threshold))) {
    return(NULL)
  }
  # Distance from the most positive score, which takes the direction out.
  x <- abs(points$threshold - points$threshold[[1]])
  x <- x / kernel_bandwidth(x, diff(c(0, points$tp + points$fp)), whole)
  # Scores within a fiftieth of a bandwidth are pooled, which bounds the work.
  share <- cbind(diff(c(0, points$tpr)), diff(c(0, points$fpr)))
  pooled <- rowsum(cbind(share, x * rowSums(share)), round(x * 50))
  x <- pooled[, 3] / (pooled[, 1] + pooled[, 2])
  cuts <- sort(unique(as.vector(outer(unique(round(x * 8)), -48:48, `+`)))) / 8
  rates <- vapply(cuts, function(cut) colSums(pooled[, 1:2] * stats::pnorm(cut - x)), double(2))
  smooth_tpr <- c(0, pmin(rates[1, ], 1), 1)
  smooth_fpr <- cummax(c(0, pmin(rates[2, ], 1), 1))
  tpr <- stats::approx(smooth_fpr, smooth_tpr, fpr, ties = max)$y
  list(tpr = replace(tpr, 1, 0), auc = trapezoid_area(smooth_fpr, smooth_tpr))
}

# bw.nrd0() of the ascending `x`, each repeated `weight` times.
kernel_bandwidth <- function(x, weight, whole) {
  n <- if (whole) sum(weight) else length(x)
  weight <- if (whole) weight else weight / sum(weight) * n
  spread <- sqrt(sum(weight * (x - sum(weight * x) / n)^2) / (n - 1))
  nth <- function(rank) x[pmin(findInterval(rank, cumsum(weight), left.open = TRUE) + 1, length(x))]
  rank <- 1 + (n - 1) * c(0.25, 0.75)
  quartiles <- nth(floor(rank)) + rank %% 1 * (nth(ceiling(rank)) - nth(floor(rank)))
  0.9 * min(spread, if (diff(quartiles) > 0) diff(quartiles) / 1.34) * n^-0.2
}

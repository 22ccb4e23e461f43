#' The ROC curve and AUC of two densities
#'
#' What a score would give in a population where its density is known in each class.
#'
#' The densities need not be normalised, smooth or vectorised, but must be finite and non-negative
#' over all of `range`. Integrals are typically right to eight decimals; one that does not settle to
#' six is an error.
#'
#' Name in `breaks` any peak narrower than 1/131,072 of a finite range or, on an infinite one,
#' 1/1,800 of its distance from 0.
#'
#' @param density_pos,density_neg (function) The density of the score among positives and among
#'   negatives.
#' @param range (two numbers) The lowest and highest score; either may be infinite.
#' @param ... (empty) Anything here is an error.
#' @param prevalence (number) The share of positives. It scales the density columns and changes
#'   neither rate.
#' @param n (whole number) The number of points, from 2 to 1,000,000.
#' @param direction (string) `"higher"` if high scores point to the positive class, `"lower"` if low
#'   ones do.
#' @param breaks (numeric or `NULL`) Up to 1,000 scores at which a density has a very narrow peak.
#' @param name (string) The value of `predictor`, to tell curves apart when they are bound together.
#'
#' @return `roc_theory()` gives a tibble with `predictor`, `threshold`, `tpr`, `fpr`, `density_pos`
#'   and `density_neg`, from (0, 0) to (1, 1). Thresholds are closest where the curve moves fastest.
#'   The densities are scaled to integrate to `prevalence` and `1 - prevalence`. `auc_theory()`
#'   gives a number.
#' @examples
#' positives <- function(x) dnorm(x, mean = 1)
#' auc_theory(positives, dnorm, c(-Inf, Inf))
#' pnorm(1 / sqrt(2))
#'
#' curve <- roc_theory(positives, dnorm, c(-4, 5), prevalence = 0.3)
#' autoplot(curve, type = "distribution", threshold = 1)
#' @export
roc_theory <- function(density_pos, density_neg, range, ..., prevalence = 0.5, n = 1001,
                       direction = "higher", breaks = NULL, name = "theory") {
  check_dots(...)
  check_share(prevalence)
  n <- check_count(n, 2, limits$n)
  if (!rlang::is_string(name)) {
    stop_argument("name", "a string", name)
  }
  theory <- read_theory(density_pos, density_neg, range, direction, breaks)
  threshold <- theory_thresholds(theory, n)
  below <- share_below(theory, threshold)
  rates <- if (direction == "higher") 1 - below else below
  density <- shares(theory$densities(threshold), theory$total / c(prevalence, 1 - prevalence))
  columns <- vctrs::data_frame(
    predictor = factor(name), threshold = threshold, tpr = rates[, 1], fpr = rates[, 2],
    density_pos = density[, 1], density_neg = density[, 2]
  )
  as_result(
    vctrs::vec_slice(columns, if (direction == "higher") n:1 else 1:n),
    c("roc_theory", "roc_points"),
    list(direction = rlang::set_names(direction, name), prevalence = prevalence, n = n)
  )
}

#' @rdname roc_theory
#' @export
auc_theory <- function(density_pos, density_neg, range, ..., direction = "higher", breaks = NULL) {
  check_dots(...)
  share <- read_theory(density_pos, density_neg, range, direction, breaks)$share
  below <- trapezoid_area(c(0, cumsum(share[, 1])), c(0, cumsum(share[, 2])))
  min(max(if (direction == "higher") below else 1 - below, 0), 1)
}

read_theory <- function(density_pos, density_neg, range, direction, breaks) {
  if (missing(density_pos) || missing(density_neg) || missing(range)) {
    stop_call("{.arg density_pos}, {.arg density_neg} and {.arg range} are all needed.")
  }
  range <- check_score_range(range)
  check_choice(direction, c("higher", "lower"))
  check_breaks(breaks, range)
  densities <- read_densities(list(density_pos = density_pos, density_neg = density_neg), range)
  c(integrate_densities(densities, range, breaks), list(densities = densities, range = range))
}

check_breaks <- function(breaks, range) {
  usable <- is.numeric(breaks) && length(breaks) <= 1000 &&
    all(is.finite(breaks), breaks >= range[[1]], breaks <= range[[2]])
  if (!is.null(breaks) && !usable) {
    stop_argument("breaks", "up to 1,000 finite numbers within `range`", breaks)
  }
}

# `n` ascending thresholds, spaced evenly in a blend of the score and both classes' shares. An
# infinite end is replaced by the score beyond which a millionth of the mass lies.
theory_thresholds <- function(theory, n) {
  edges <- c(theory$low[[1]], theory$high)
  mass <- c(0, cumsum(rowMeans(theory$share)))
  inner <- edges[c(sum(mass <= 1e-6), sum(mass < 1 - 1e-6) + 1)]
  ends <- ifelse(is.finite(theory$range), theory$range, inner)
  kept <- edges >= ends[[1]] & edges <= ends[[2]]
  position <- mass[kept] + (edges[kept] - ends[[1]]) / diff(ends)
  wanted <- seq(min(position), max(position), length.out = n)
  threshold <- stats::approx(position, edges[kept], wanted, ties = "ordered")$y
  replace(threshold, c(1, n), ends)
}

# Each class's share below the ascending thresholds, of which the first has none and the last all.
share_below <- function(theory, threshold) {
  piece <- findInterval(threshold, theory$low)
  part <- shares(simpson_pieces(theory$densities, theory$low[piece], threshold)$mass, theory$total)
  vapply(1:2, function(class) {
    share <- theory$share[, class]
    below <- c(0, cumsum(share))[piece] + pmin(part[, class], share[piece])
    replace(pmin(cummax(below), 1), c(1, length(below)), 0:1)
  }, threshold)
}

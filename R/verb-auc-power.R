#' Power and sample size for an AUC
#'
#' Plans a study that tests one AUC against a fixed value, or the difference between two scores
#' measured on the same rows. Leave exactly one of `auc`, `n_pos` and `power` as `NULL` to solve for
#' it.
#'
#' The variance of an AUC is Obuchowski's (1994) binormal approximation, which is cautious for
#' continuous scores and too small above an AUC of about 0.95. As in [power.t.test()], sample sizes
#' are not rounded, so round them up, and a two-sided test ignores the far tail.
#'
#' @param auc (numeric or `NULL`) The true AUC to detect.
#' @param n_pos (numeric or `NULL`) The number of positives.
#' @param power (numeric or `NULL`) The chance of rejecting the null hypothesis.
#' @param ... (empty) Anything here is an error.
#' @param auc_null (number) The AUC under the null hypothesis; with `correlation`, that of the other
#'   score.
#' @param ratio (number) Negatives for each positive.
#' @param correlation (number or `NULL`) For a paired comparison, the correlation between the two
#'   estimated AUCs.
#' @param alpha (number) The significance level.
#' @param alternative (string) `"two.sided"`, or whether `auc` is `"less"` or `"greater"` than
#'   `auc_null`.
#'
#' @return A tibble with `auc`, `auc_null`, `n_pos`, `n_neg`, `power` and `alpha`, and a row for
#'   each value given; a single value is recycled.
#' @references Obuchowski NA, Lieber ML, Wians FH (2004). ROC curves in Clinical Chemistry: uses,
#'   misuses, and possible solutions. *Clinical Chemistry* 50(7), 1118-1125.
#' @examples
#' auc_power(auc = c(0.7, 0.8), power = 0.9)
#' auc_power(auc = 0.85, n_pos = 100, auc_null = 0.8, ratio = 2, correlation = 0.6)
#' @export
auc_power <- function(auc = NULL, n_pos = NULL, power = NULL, ..., auc_null = 0.5, ratio = 1,
                      correlation = NULL, alpha = 0.05, alternative = "two.sided") {
  check_dots(...)
  given <- read_power_values(list(auc = auc, n_pos = n_pos, power = power))
  check_share(auc_null)
  check_number(ratio, 0, Inf, open = TRUE)
  check_number(correlation, -1, 1, open = TRUE, allow_null = TRUE)
  check_share(alpha)
  check_alternative(alternative)
  spread <- function(auc) sqrt(planning_variance(auc, auc_null, ratio, correlation))
  critical <- spread(auc_null) *
    stats::qnorm(alpha / if (alternative == "two.sided") 2 else 1, lower.tail = FALSE)
  effect <- function(auc) {
    switch(alternative, less = auc_null - auc, greater = auc - auc_null, abs(auc - auc_null))
  }
  power_of <- function(auc, n_pos) {
    stats::pnorm((effect(auc) * sqrt(n_pos) - critical) / spread(auc))
  }

  if (is.null(power)) {
    given$power <- power_of(given$auc, given$n_pos)
  } else if (is.null(n_pos)) {
    needed <- critical + stats::qnorm(given$power) * spread(given$auc)
    check_solvable(effect(given$auc) > 0, "{.arg auc} must differ from {.arg auc_null} in the
                   direction of {.arg alternative}.")
    check_solvable(needed > 0, "{.arg power} is so low that any sample size reaches it.")
    given$n_pos <- (needed / effect(given$auc))^2
  } else {
    far <- if (alternative == "less") 1e-9 else 1 - 1e-9
    given$auc <- unlist(Map(function(n_pos, power) {
      shortfall <- function(auc) power - power_of(auc, n_pos)
      check_solvable(shortfall(auc_null) > 0 && shortfall(far) < 0,
                     "No AUC gives this {.arg power} with this {.arg n_pos}.")
      stats::uniroot(shortfall, sort(c(auc_null, far)), tol = 1e-12)$root
    }, given$n_pos, given$power))
  }
  columns <- vctrs::data_frame(
    auc = given$auc, auc_null = auc_null, n_pos = given$n_pos, n_neg = given$n_pos * ratio,
    power = given$power, alpha = alpha
  )
  as_result(columns, "auc_power", list(correlation = correlation, alternative = alternative))
}

read_power_values <- function(values) {
  given <- values[!vapply(values, is.null, NA)]
  if (length(given) != 2) {
    stop_call("Give exactly two of {.arg auc}, {.arg n_pos} and {.arg power}.")
  }
  for (name in names(given)) {
    if (!is.numeric(given[[name]]) || !length(given[[name]]) %in% c(1, max(lengths(given), 1))) {
      stop_argument(name, "one number, or as many as the other argument has", given[[name]])
    }
    lapply(given[[name]], check_number, 0, if (name == "n_pos") Inf else 1, open = TRUE, arg = name)
  }
  vctrs::data_frame(!!!lapply(given, as.double))
}

check_solvable <- function(solvable, message) {
  if (!all(solvable)) {
    stop_call(message)
  }
}

# The variance, times the number of positives, of one AUC or of its difference from a paired one.
planning_variance <- function(auc, other, ratio, correlation) {
  of_one <- function(auc) {
    separation <- (1.414 * stats::qnorm(auc))^2 # the published constants, so that tables agree
    0.0099 * exp(-separation / 2) * (5 * separation + 8 + (separation + 8) / ratio)
  }
  if (is.null(correlation)) {
    return(of_one(auc))
  }
  of_one(auc) + of_one(other) - 2 * correlation * sqrt(of_one(auc) * of_one(other))
}

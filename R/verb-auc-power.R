#' Power and sample size for an AUC
#'
#' How many cases does a study need? Plans a test of one AUC against a fixed value, or of two scores
#' on the same rows. Leave one of `auc`, `n_pos` and `power` as `NULL` to solve for it.
#'
#' As in [power.t.test()], sample sizes are not rounded, so round them up, and a two-sided test
#' ignores the far tail. Scores are taken to be normal, with one variance, in each class. To size
#' the validation of a risk model, use the package pmvalsampsize.
#'
#' @section Which test is sized:
#' **One AUC.** The z-test of `auc_null` whose standard error is the one expected under that
#' hypothesis, as in Obuchowski, Lieber and Wians (2004) and `pROC::power.roc.test()`. Against 0.5
#' this is close to the Mann-Whitney test. It is not the test of whether the interval of
#' [auc_interval()] excludes `auc_null`. The variance is Obuchowski's approximation for ratings,
#' which is cautious for continuous scores and too small above an AUC of about 0.95.
#'
#' **Two scores**, with `correlation`. DeLong's paired test, the default of [auc_compare()], on
#' continuous scores. It estimates its standard error from the rows, so swapping `auc` and
#' `auc_null` changes nothing. From a pilot study, the correlation is
#' \eqn{(s_1^2 + s_2^2 - s_d^2) / (2 s_1 s_2)}, with the `std_error` of each AUC and of their
#' difference.
#'
#' @param auc (numeric or `NULL`) The true AUC to detect.
#' @param n_pos (numeric or `NULL`) The number of positives.
#' @param power (numeric or `NULL`) The chance of rejecting the null hypothesis.
#' @param ... (empty) Anything here is an error.
#' @param auc_null (number) The AUC under the null hypothesis; with `correlation`, that of the other
#'   score.
#' @param ratio (numeric) Negatives for each positive.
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
#' auc_power(auc = 0.8, power = 0.9, ratio = 1:4)
#' auc_power(auc = 0.85, n_pos = 100, auc_null = 0.8, ratio = 2, correlation = 0.6)
#' @export
auc_power <- function(auc = NULL, n_pos = NULL, power = NULL, ..., auc_null = 0.5, ratio = 1,
                      correlation = NULL, alpha = 0.05, alternative = "two.sided") {
  check_dots(...)
  given <- read_power_values(list(auc = auc, n_pos = n_pos, power = power), ratio)
  check_share(auc_null)
  correlation <- check_number(correlation, -1, 1, open = TRUE, allow_null = TRUE)
  check_share(alpha)
  check_alternative(alternative)
  z <- stats::qnorm(alpha / if (alternative == "two.sided") 2 else 1, lower.tail = FALSE)
  spread <- function(auc, ratio) sqrt(planning_variance(auc, auc_null, ratio, correlation))
  critical <- function(auc, ratio) z * spread(if (is.null(correlation)) auc_null else auc, ratio)
  effect <- function(auc) {
    switch(alternative, less = auc_null - auc, greater = auc - auc_null, abs(auc - auc_null))
  }
  power_of <- function(auc, n_pos, ratio) {
    stats::pnorm((effect(auc) * sqrt(n_pos) - critical(auc, ratio)) / spread(auc, ratio))
  }

  if (is.null(power)) {
    given$power <- power_of(given$auc, given$n_pos, given$ratio)
  } else if (is.null(n_pos)) {
    needed <- critical(given$auc, given$ratio) +
      stats::qnorm(given$power) * spread(given$auc, given$ratio)
    check_solvable(effect(given$auc) > 0, "{.arg auc} must differ from {.arg auc_null} in the
                   direction of {.arg alternative}.")
    check_solvable(needed > 0, "{.arg power} is so low that any sample size reaches it.")
    given$n_pos <- (needed / effect(given$auc))^2
  } else {
    far <- if (alternative == "less") 1e-9 else 1 - 1e-9
    given$auc <- unlist(Map(function(n_pos, power, ratio) {
      shortfall <- function(auc) power - power_of(auc, n_pos, ratio)
      check_solvable(shortfall(auc_null) > 0 && shortfall(far) < 0,
                     "No AUC gives this {.arg power} with this {.arg n_pos}.")
      stats::uniroot(shortfall, sort(c(auc_null, far)), tol = 1e-12)$root
    }, given$n_pos, given$power, given$ratio))
  }
  columns <- vctrs::data_frame(
    auc = given$auc, auc_null = auc_null, n_pos = given$n_pos, n_neg = given$n_pos * given$ratio,
    power = given$power, alpha = alpha
  )
  as_result(columns, "auc_power", list(correlation = correlation, alternative = alternative))
}

read_power_values <- function(values, ratio) {
  given <- without_nulls(values)
  if (length(given) != 2) {
    stop_call("Give exactly two of {.arg auc}, {.arg n_pos} and {.arg power}.")
  }
  given <- c(given, list(ratio = ratio))
  for (name in names(given)) {
    if (!is.numeric(given[[name]]) || !length(given[[name]]) %in% c(1, max(lengths(given), 1))) {
      stop_argument(name, "one number, or as many as the longest argument has", given[[name]])
    }
    most <- if (name %in% c("n_pos", "ratio")) Inf else 1
    lapply(given[[name]], check_number, 0, most, open = TRUE, arg = name)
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
  if (is.null(correlation)) {
    separation <- (1.414 * stats::qnorm(auc))^2 # the published constants, so that tables agree
    return(0.0099 * exp(-separation / 2) * (5 * separation + 8 + (separation + 8) / ratio))
  }
  first <- placement_variance(auc)
  second <- placement_variance(other)
  (first + second - 2 * correlation * sqrt(first * second)) * (1 + 1 / ratio)
}

# In either class, for normal scores of one variance. A row's two pairs correlate at 1/2, and this
# is Sheppard's integral for the covariance of winning both.
placement_variance <- function(auc) {
  vapply(stats::qnorm(auc), function(h) {
    stats::integrate(function(angle) exp(-h^2 / (1 + sin(angle))), 0, pi / 6)$value / (2 * pi)
  }, 0)
}

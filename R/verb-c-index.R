#' C-index of a censored, ordered or numeric outcome
#'
#' The share of comparable pairs of rows that a score puts in the right order, with a tied score
#' counting as half. With two classes it is [auc_exact()].
#'
#' | `truth` | A pair is comparable when | A high score means |
#' |---|---|---|
#' | `Surv(time, event)` | one row has an event by `horizon`, and the other outlasts it | early |
#' | `Surv(start, stop, event)` | likewise, and the other started before the event | early |
#' | ordered or numeric | the outcomes differ | high |
#' | two labels | the classes differ | positive |
#'
#' A row outlasts an event if it is followed longer, or is censored at that very time.
#' Events at the same time are not compared, and times are tied only if they are exactly equal. For
#' a predicted survival time or probability, use `direction = "lower"`. Where a subject has several
#' start-stop rows, name the subject in `cluster`.
#'
#' Harrell's C counts every comparable pair alike, so it depends on how long rows were followed.
#' Uno's divides each pair by \eqn{G(T-)^2}, where \eqn{G} is the Kaplan-Meier estimate of staying
#' uncensored until the pair's event, in its group and stratum. Give it a `horizon` to which many
#' rows are followed: a warning says when a few late events carry most of the weight.
#'
#' The standard error is the infinitesimal jackknife's, with \eqn{G} taken as known, as in
#' `survival::concordance()`. The interval is on the logit scale. It allows for few events through
#' Student's t, with degrees of freedom from the effective numbers of rows or clusters on the two
#' sides of the pairs. It is widened for a score that is nearly always one value, and at zero
#' variance it is Newcombe's; see [exactroc-inference].
#'
#' @inheritParams auc_interval
#' @param data (data frame) The rows, in memory.
#' @param truth (column or expression) The outcome: a [survival::Surv()] object, an ordered factor,
#'   numbers, or two labels.
#' @param method (string) `"harrell"` or `"uno"`, which differ only under censoring.
#' @param horizon (number) The last time at which an event counts.
#' @param within (columns, expression or `NULL`) Strata. Only rows of one stratum are compared, and
#'   the pairs of all strata are pooled.
#' @param positive (label or `NULL`) For two labels, the positive one.
#'
#' @return A tibble with the `by` columns, `predictor`, `c_index`, `std_error`, `conf_low`,
#'   `conf_high`, `somers_d` (twice the C-index less one), the pairs that are `concordant`, `tied`
#'   in score and `discordant`, and the number of rows `n`. Pairs and rows are counted with their
#'   weights, Uno's included.
#' @references
#' Harrell FE, Califf RM, Pryor DB, Lee KL, Rosati RA (1982). Evaluating the yield of medical tests.
#' *JAMA* 247(18), 2543-2546.
#'
#' Uno H, Cai T, Pencina MJ, D'Agostino RB, Wei LJ (2011). On the C-statistics for evaluating
#' overall adequacy of risk prediction procedures with censored survival data. *Statistics in
#' Medicine* 30(10), 1105-1117.
#' @seealso [c_compare()] to test differences.
#' @examples
#' c_index(mtcars, mpg, c(wt, hp), direction = "lower")
#' @examplesIf rlang::is_installed("survival")
#' library(survival)
#' c_index(pbc, Surv(time, status == 2), c(bili, age))
#' c_index(pbc, Surv(time, status == 2), bili, method = "uno", horizon = 1825, within = sex)
#' @export
c_index <- function(data, truth, score, ..., method = "harrell", horizon = Inf, within = NULL,
                    level = 0.95, cluster = NULL, weight_type = NULL, positive = NULL,
                    direction = "higher", weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  rule <- read_pair_rule(method, horizon)
  check_share(level)
  study <- read_study("rows", interval = TRUE, build = ordered_study)
  cells <- c_index_cells(study, rule, function(study, cells) {
    c_index_interval(study, cells, rule, level)
  })
  spread <- spread_of(cells, "roles")
  warn_about_pairs(study, cells, spread, rule)
  warn_about_intervals(study, cells, spread)
  columns <- c(
    cells[c("c_index", interval_columns)], list(somers_d = 2 * cells$c_index - 1),
    cells[c("concordant", "tied", "discordant", "n")]
  )
  new_result(study, columns, "c_index", pairs = pair_settings(study, rule), level = level)
}

# What a result remembers of its pairs.
pair_settings <- function(study, rule) {
  censored <- study$outcome$follow_up$high_is_late
  c(rule, list(censored = censored, within = names(study$groups$within)))
}

#' @export
tbl_sum.exactroc_c_index <- function(x, ...) {
  with_pair_lines(NextMethod(), stored_settings(x))
}

# The head of a printed result, in which "positive" means nothing unless there are two classes.
with_pair_lines <- function(lines, settings) {
  pairs <- settings$pairs
  if (is.null(pairs)) {
    return(lines)
  }
  if (is.null(settings$positive)) {
    meaning <- if (pairs$censored) "an early event in" else "a high"
    lower <- names(lines) == "Lower is positive"
    names(lines)[lower] <- "Reversed"
    lines <- append(lines, c(`High score` = paste(meaning, settings$truth)), 1)
  }
  c(lines, Pairs = describe_pair_rule(pairs))
}

describe_pair_rule <- function(pairs) {
  parts <- c(
    if (pairs$censored) c(harrell = "Harrell's", uno = "Uno's")[[pairs$method]],
    if (is.finite(pairs$horizon)) paste("events by", format(pairs$horizon)),
    if (!is.null(pairs$within)) paste("within", show_some(pairs$within))
  )
  if (length(parts) > 0) paste(parts, collapse = ", ")
}

#' @export
tidy.exactroc_c_index <- function(x, ...) {
  names(x)[names(x) == "c_index"] <- "estimate"
  tidy.exactroc_result(x)
}

#' AUC within groups
#'
#' How well does a score rank rows of the same user, site or stratum? It gets no credit for telling
#' the groups apart. This is the group AUC of recommender systems, and the concordance of a matched
#' study.
#'
#' | `average` | A group's AUC counts in proportion to |
#' |---|---|
#' | `"pairs"` | its pairs, which gives the share of all such pairs ranked correctly |
#' | `"equal"` | nothing: each group counts once |
#' | `"rows"` | its rows, or the sum of their weights |
#' | `"cases"` | its positives, which gives the covariate-adjusted AUC of Janes and Pepe (2009) |
#'
#' A group with one class has no pairs and is skipped. Rows where `within` is missing are dropped.
#'
#' The interval takes the groups as independent clusters (see [exactroc-inference]), so it is wide
#' with few of them. [auc_compare()] tests a difference between scores.
#'
#' @section What `within` cannot do:
#' Repeated cross-validation, stacked imputations and several readers use the same cases again, so
#' the interval would be far too short. Use `over` in [score_summary()] and [score_compare()].
#'
#' @inheritParams auc_multiclass
#' @inheritParams auc_exact
#' @param truth (column or expression) The outcome, with two labels.
#' @param score (tidy selection) One or more score columns.
#' @param within (tidy selection) The column or columns whose values a pair must share.
#' @param average (string) `"pairs"`, `"equal"`, `"rows"` or `"cases"`; see Details.
#'
#' @return A tibble with the `by` columns, `predictor`, `auc`, `n_groups` (groups used) and
#'   `n_skipped` (groups with one class). `level` adds `std_error`, `conf_low` and `conf_high`.
#' @references Janes H, Pepe MS (2009). Adjusting for covariate effects on classification accuracy
#'   using the covariate-adjusted receiver operating characteristic curve. *Biometrika* 96(2),
#'   371-382.
#' @examples
#' auc_within(infert, case, spontaneous, within = education, average = "cases")
#' auc_within(infert, case, c(spontaneous, induced), within = stratum, level = 0.95)
#' @export
auc_within <- function(data, truth, score, ..., within, average = "pairs", level = NULL,
                       weight_type = NULL, positive = NULL, direction = "higher", weights = NULL,
                       by = NULL, na_rm = FALSE) {
  check_dots(...)
  check_average(average)
  level <- check_share(level, allow_null = TRUE)
  study <- read_study("within", interval = !is.null(level))
  analysis <- new_analysis(study, level)
  columns <- c(
    within_pass(analysis, average)$cells[c("auc", "n_groups", "n_skipped")],
    if (!is.null(level)) measure_interval(within_measure(average), analysis)[interval_columns]
  )
  new_result(study, columns, "auc_within", within = within_names(study), average = average,
             level = level)
}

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
  check_share(level, allow_null = TRUE)
  study <- read_study("within", interval = !is.null(level))
  within <- within_names(study)
  cells <- compute_within(study, average)$cells
  warn_about_groups(study, cells, within)
  columns <- c(
    cells[c("auc", "n_groups", "n_skipped")],
    if (!is.null(level)) within_interval(study, cells, level)
  )
  new_result(study, columns, "auc_within", within = within, average = average, level = level)
}

check_average <- function(average) {
  check_choice(average, c("pairs", "equal", "rows", "cases"))
}

within_names <- function(study) {
  names(study$groups$within) %||% stop_column("{.arg within} must select at least one column.")
}

warn_about_groups <- function(study, cells, within) {
  warn_about_rows(drop_rows(study, NULL, within), cells$n_missing)
  warn_cells(study, cells$n_groups == 0, c(
    "No group of {.var {within}} has both classes of {.var {study$outcome$name}} {where}.",
    i = "There are no pairs to count, so the AUC is NA there."
  ), "undefined")
}

warn_lone_group <- function(study, cells) {
  warn_cells(study, cells$n_groups == 1, c(
    "Only one group has both classes {where}.",
    i = "No variance can be estimated from one, so the interval is NA there."
  ), "inference")
}

# The groups are one stratum of clusters.
group_moments <- function(squares, cells) {
  new_moments(squares, cells$n_groups, effective_pos = cells$effective, clustered = TRUE)
}

within_interval <- function(study, cells, level) {
  spread <- spread_of(group_moments(cells$squares, cells))
  interval <- share_interval(cells$auc, spread, "logit", level)
  warn_lone_group(study, cells)
  warn_cells(study, interval$method == "newcombe", c(
    "Every group has the same AUC {where}, so its variance is zero.",
    i = "Its interval there is Newcombe's score interval."
  ), "inference")
  interval[interval_columns]
}

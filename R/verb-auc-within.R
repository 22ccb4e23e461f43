#' AUC within groups
#'
#' One AUC over the positive-negative pairs that share a user, site or stratum. It measures ranking
#' where ranking is used, and gives a score no credit for telling the groups apart. Recommender
#' systems know it as the group AUC; in a matched study it is the matched concordance.
#'
#' | `average` | A group's AUC counts in proportion to |
#' |---|---|
#' | `"pairs"` | its pairs, which gives the share of all such pairs ranked correctly |
#' | `"equal"` | nothing: each group counts once |
#' | `"rows"` | its rows, or the sum of their weights |
#'
#' A group with one class has no pairs and is skipped. Rows where `within` is missing are dropped,
#' like those with a missing score.
#'
#' @section Intervals:
#' The groups are the independent units, whatever the `weight_type`. The variance is the linearised
#' one of a weighted mean of their AUCs, and the interval is on the logit scale, with Student's t on
#' `n_groups - 1` degrees of freedom. It is too short where a few groups hold most of the pairs. At
#' zero variance it is Newcombe's score interval for `n_groups` units of each class, and with one
#' group it is `NA`, each with a warning.
#'
#' @inheritParams auc_multiclass
#' @inheritParams auc_exact
#' @param truth (column or expression) The outcome, with two labels.
#' @param score (tidy selection) One or more score columns.
#' @param within (tidy selection) The column or columns whose values a pair must share.
#' @param average (string) `"pairs"`, `"equal"` or `"rows"`; see Details.
#'
#' @return A tibble with the `by` columns, `predictor`, `auc`, `n_groups` (groups used) and
#'   `n_skipped` (groups with one class). `level` adds `std_error`, `conf_low` and `conf_high`.
#' @examples
#' auc_within(infert, case, c(spontaneous, induced), within = stratum, level = 0.95)
#' @export
auc_within <- function(data, truth, score, ..., within, average = "pairs", level = NULL,
                       weight_type = NULL, positive = NULL, direction = "higher", weights = NULL,
                       by = NULL, na_rm = FALSE) {
  check_dots(...)
  check_choice(average, c("pairs", "equal", "rows"))
  check_share(level, allow_null = TRUE)
  study <- read_study(list("pairs", "split_within"), interval = !is.null(level))
  within <- names(study$groups$within) %||%
    stop_column("{.arg within} must select at least one column.")
  split <- split_within(study)
  cells <- within_cells(study, split, average)
  warn_about_rows(drop_rows(study, NULL, within), cells$n_missing)
  warn_no_pairs(study, cells, within)
  columns <- c(
    cells[c("auc", "n_groups", "n_skipped")],
    if (!is.null(level)) within_interval(study, cells, level)
  )
  new_result(study, columns, "auc_within", within = within, average = average, level = level)
}

# The cells of `study`, each summing up its parts: one for each value of `within`.
within_cells <- function(study, split, average) {
  parts <- compute_pairs(split$study)
  cell <- parent_cells(split, study)
  total <- function(values, codes = cell) sum_by(values, codes, cell_count(study))
  used <- has_both_classes(parts)
  cells <- vctrs::data_frame(
    n_groups = total(used), n_skipped = total(!used & parts$n_pos + parts$n_neg > 0),
    n_missing = total(parts$n_missing)
  )

  parts <- vctrs::vec_slice(parts, used)
  cell <- cell[used]
  # Shares, not counts, so that no product of extreme weights overflows.
  share <- function(values) values / total(values)[cell]
  size <- switch(average,
    pairs = share(parts$n_pos) * share(parts$n_neg),
    equal = rep(1, nrow(parts)),
    rows = parts$n_pos + parts$n_neg
  )
  cells$auc <- if (average == "pairs" && has_whole_weights(study)) {
    ratio(total(parts$concordant + parts$tied / 2), total(parts$n_pos * parts$n_neg))
  } else {
    ratio(total(size * parts$auc), total(size))
  }
  spread <- total((share(size) * (parts$auc - cells$auc[cell]))^2)
  cells$squares <- spread
  cells
}

warn_no_pairs <- function(study, cells, within) {
  warn_cells(study, cells$n_groups == 0, c(
    "No group of {.var {within}} has both classes of {.var {study$outcome$name}} {where}.",
    i = "There are no pairs to count, so the AUC is NA there."
  ), "undefined")
}

within_interval <- function(study, cells, level) {
  spread <- spread_of(new_moments(cells$squares, cells$n_groups, clustered = TRUE))
  interval <- share_interval(cells$auc, spread, "logit", level)
  warn_cells(study, cells$n_groups == 1, c(
    "Only one group has both classes {where}.",
    i = "No variance can be estimated from one, so the interval is NA there."
  ), "inference")
  warn_cells(study, interval$method == "newcombe", c(
    "Every group has the same AUC {where}, so its variance is zero.",
    i = "Its interval there is Newcombe's score interval."
  ), "inference")
  interval[interval_columns]
}

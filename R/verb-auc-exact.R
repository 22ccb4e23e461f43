#' Exact area under the ROC curve
#'
#' How well does a score tell two classes apart? An AUC of 0.8 means that the positive row scores
#' higher in 80% of positive-negative pairs, a tie counting one half.
#'
#' Without weights, or with whole ones, pairs are counted in integers that cannot overflow, and
#' `auc` is one final division.
#'
#' @param data (data frame) The rows; [dplyr::group_by()] acts as `by`. Or an outcome, formula or
#'   fitted model: see [exactroc-conventions]. For tables see [exactroc-large-data].
#' @param truth (column or expression) The outcome, with two labels, such as `grade >= 3`.
#' @param score (tidy selection) One or more scores or fitted models, such as `c(glu, bmi)`.
#' @param ... (empty) Catches misspelt arguments.
#' @param positive (single value or `NULL`) The positive label; not needed for 1/0, yes/no and the
#'   like.
#' @param direction (character) Whether `"higher"` or `"lower"` scores point to the positive class.
#'   `c(b = "lower")` turns only `b`.
#' @param weights (column, expression or `NULL`) Finite, non-negative weights.
#' @param by (tidy selection or `NULL`) Columns to group by.
#' @param na_rm (logical) Whether incomplete rows are dropped without a warning.
#'
#' @return A tibble with a row for each group and score: the `by` columns, `predictor`, `auc`,
#'   `gini` (`2 * auc - 1`), `n_pos`, `n_neg`, and the pair counts `concordant`, `tied` and
#'   `discordant`.
#' @seealso [exactroc-conventions] for how input is read; [auc_interval()] for uncertainty.
#' @examples
#' auc_exact(mtcars, am, c(drat, wt), direction = c(drat = "higher", wt = "lower"))
#' auc_exact(mtcars, mpg > 20, qsec, by = am)
#' @export
auc_exact <- function(data, truth, score, ..., positive = NULL, direction = "higher",
                      weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  study <- read_study("pairs")
  cells <- compute_pairs(study)
  cells$gini <- gini(cells$auc)
  columns <- c("auc", "gini", "n_pos", "n_neg", "concordant", "tied", "discordant")
  result <- new_result(study, .subset(cells, columns), "auc")
  warn_about_cells(study, cells)
  result
}

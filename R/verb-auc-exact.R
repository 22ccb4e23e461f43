#' Exact area under the ROC curve
#'
#' The AUC is the share of positive-negative pairs that a score ranks correctly, with a tied pair
#' counting one half. The pairs are counted exactly, in time proportional to the number of rows.
#'
#' Without weights, or with whole ones, pairs are counted in integers that cannot overflow and `auc`
#' comes from one final division. The count columns are doubles, so they round above 2^53; `auc`
#' does not suffer from that.
#'
#' @param data (data frame) The rows. Groups made by [dplyr::group_by()] act as `by`. Some verbs
#'   also take a database table or Arrow data; see [exactroc-large-data].
#' @param truth (column or expression) The outcome, with two labels: a column, or an expression such
#'   as `grade >= 3`.
#' @param score (tidy selection) One or more score columns, such as `c(glu, bmi)`.
#' @param ... (empty) Anything here is an error, so that a misspelt argument is never ignored.
#' @param positive (single value or `NULL`) The label of the positive class. It may be left out for
#'   TRUE/FALSE, T/F, 1/0, 1/-1, yes/no, y/n, positive/negative, pos/neg and case/control.
#' @param direction (character) `"higher"` if high scores point to the positive class, `"lower"` if
#'   low ones do. A vector with a name for every score sets it for each.
#' @param weights (column, expression or `NULL`) Finite, non-negative weights of the rows.
#' @param by (tidy selection or `NULL`) Columns to group by.
#' @param na_rm (logical) Rows with a missing outcome or score are always dropped; `TRUE` drops them
#'   without a warning.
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

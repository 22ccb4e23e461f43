#' Each row's influence on the AUC
#'
#' How well each row is ranked, and how much the AUC owes to it. Rows with a large negative
#' influence are the ones that the score gets most wrong.
#'
#' @inheritParams auc_exact
#'
#' @return A tibble with the `by` columns, `predictor`, `row` (the row number in `data`), `truth`,
#'   `score`, `placement` (the share of its pairs that the row wins, ties counting one half) and
#'   `influence` (the AUC minus the AUC without the row and all its weight; `NA` for the only row of
#'   a class).
#' @examples
#' influence <- auc_influence(mtcars, am, drat)
#' influence[order(influence$influence), ]
#' @export
auc_influence <- function(data, truth, score, ..., positive = NULL, direction = "higher",
                          weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  study <- read_study("rows")
  check_result_rows(as.double(study$n) * length(study$predictors))
  found <- leave_rows_out(study)
  truth <- vctrs::vec_slice(study$outcome$values, found$row)
  columns <- c(list(row = found$row, truth = truth), found$columns)
  result <- new_result(study, columns, "influence", found$cells$size)
  warn_about_cells(study, found$cells)
  result
}

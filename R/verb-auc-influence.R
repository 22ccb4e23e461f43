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
  placed <- place_rows(study)
  rows <- placed$rows
  columns <- list(
    row = rows$row,
    truth = vctrs::vec_slice(study$outcome$values, rows$row),
    score = row_scores(study, rows),
    placement = rows$placement,
    influence = leave_one_out(rows, placed$cells, study$design$weights$values[rows$row] %||% 1)
  )
  result <- new_result(study, columns, "influence", placed$cells$size)
  warn_about_cells(study, placed$cells)
  result
}

# The AUC is the weighted mean placement in a class, so a row's removal is a mean without it.
leave_one_out <- function(rows, cells, weight) {
  class <- 2L * rows$cell - rows$positive
  total <- as.vector(rbind(cells$n_pos, cells$n_neg))[class]
  auc <- cells$auc[rows$cell]
  influence <- ratio(weight, total - weight) * (rows$placement - auc)
  # A row with most of its class's weight would cancel the rest, so the rest is summed afresh.
  heavy <- weight > total / 2
  rest <- !heavy & class %in% class[heavy]
  if (any(rest)) {
    sums <- rowsum(cbind(weight * rows$placement, weight)[rest, , drop = FALSE], class[rest])
    without <- (sums[, 1] / sums[, 2])[match(class[heavy], sort(unique(class[rest])))]
    influence[heavy] <- auc[heavy] - without
  }
  influence
}

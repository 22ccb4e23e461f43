#' List the pairs behind an AUC
#'
#' Every pair of a positive and a negative row, and whether the score ranks it correctly. This is
#' for teaching and checking; [auc_exact()] counts the same pairs without listing them.
#'
#' @inheritParams auc_exact
#' @param max_pairs (whole number) The most pairs to list in all; more is an error.
#'
#' @return A tibble with the `by` columns, `predictor`, `pos_row` and `neg_row` (row numbers in
#'   `data`), `pos_score`, `neg_score` and `outcome`, a factor with the levels `concordant`, `tied`
#'   and `discordant`. With `weights`, `weight` is the product of the two rows' weights.
#' @examples
#' six <- data.frame(y = c(0, 1, 0, 1, 0, 1), s = 1:6)
#' auc_pairs(six, y, s)
#' @export
auc_pairs <- function(data, truth, score, ..., max_pairs = 1e6, positive = NULL,
                      direction = "higher", weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  max_pairs <- check_count(max_pairs, 0, Inf)
  study <- read_study("rows")
  placed <- place_rows(study)
  pos <- vctrs::vec_slice(placed$rows, placed$rows$positive)
  neg <- vctrs::vec_slice(placed$rows, !placed$rows$positive)
  negatives <- tabulate(neg$cell, cell_count(study))
  size <- as.double(tabulate(pos$cell, cell_count(study))) * negatives
  check_pair_count(sum(size), max_pairs)

  partners <- negatives[pos$cell]
  neg <- vctrs::vec_slice(neg, sequence(partners, from = cumsum(c(1L, negatives))[pos$cell]))
  pos <- vctrs::vec_rep_each(pos, partners)
  columns <- list(
    pos_row = pos$row, neg_row = neg$row,
    pos_score = row_scores(study, pos), neg_score = row_scores(study, neg),
    outcome = factor(sign(pos$rank - neg$rank), -1:1, c("concordant", "tied", "discordant")),
    weight = if (!is.null(study$design$weights)) {
      study$design$weights$values[pos$row] * study$design$weights$values[neg$row]
    }
  )
  result <- new_result(study, columns, "pairs", size)
  warn_about_cells(study, placed$cells)
  result
}

check_pair_count <- function(pairs, max_pairs) {
  if (pairs > min(max_pairs, limits$rows)) {
    stop_limit(c(
      "There are {show_count(pairs)} pairs, more than {.arg max_pairs} or a data frame allows.",
      i = "Use {.fn auc_exact} to count them, or raise {.arg max_pairs} from
           {show_count(max_pairs)}."
    ))
  }
}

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
  check_count(max_pairs, 0, Inf)
  study <- read_rows(data, {{ truth }}, {{ score }}, positive, direction, {{ weights }}, {{ by }},
                     na_rm)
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
    weight = if (!is.null(study$weights)) {
      study$weights$values[pos$row] * study$weights$values[neg$row]
    }
  )
  result <- new_result(study, columns, "pairs", size)
  warn_about_cells(study, placed$cells)
  result
}

check_pair_count <- function(pairs, max_pairs) {
  if (pairs > min(max_pairs, limits$rows)) {
    stop_exactroc(c(
      "There are {show_count(pairs)} pairs, more than {.arg max_pairs} or a data frame allows.",
      i = "Use {.fn auc_exact} to count them, or raise {.arg max_pairs} from
           {show_count(max_pairs)}."
    ))
  }
}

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
  study <- read_rows(data, {{ truth }}, {{ score }}, positive, direction, {{ weights }}, {{ by }},
                     na_rm)
  placed <- place_rows(study)
  rows <- placed$rows
  columns <- list(
    row = rows$row,
    truth = vctrs::vec_slice(study$truth$values, rows$row),
    score = row_scores(study, rows),
    placement = rows$placement,
    influence = leave_one_out(rows, placed$cells, study$weights$values[rows$row] %||% 1)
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

# Returns `cells`, and for each row in use its `cell`, `row`, `positive`, `rank` and `placement`.
place_rows <- function(study) {
  placed <- lapply(native(cpp_placements(study$input, machine())), vctrs::new_data_frame)
  placed$rows$cell <- rep.int(seq_len(cell_count(study)), placed$cells$size)
  placed$rows$row <- as.integer(placed$rows$row)
  placed$rows$positive <- placed$rows$positive == 1
  placed
}

# The scores of placed rows, as doubles on the scale of the thresholds.
row_scores <- function(study, rows) {
  predictor <- cell_predictor(study, rows$cell)
  scores <- double(nrow(rows))
  for (at in split(seq_along(predictor), predictor)) {
    score <- study$scores[[predictor[[at[[1]]]]]]
    scores[at] <- if (inherits(score, "integer64")) {
      # bit64 warns that doubles round; the ranks, which decide each pair, do not.
      suppressWarnings(as.double(score[rows$row[at]]))
    } else {
      .subset(score, rows$row[at])
    }
  }
  scores
}

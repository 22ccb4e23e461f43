# Each row's place in the ranking.

# Returns `cells`, and for each row in use its `cell`, `row`, `positive`, `rank` and `placement`.
place_rows <- function(study) {
  check_not_event(study)
  placed <- lapply(native(cpp_placements(core_input(study), machine())), vctrs::new_data_frame)
  placed$rows$cell <- rep.int(seq_len(cell_count(study)), placed$cells$size)
  placed$rows$row <- as.integer(placed$rows$row)
  placed$rows$positive <- placed$rows$positive == 1
  placed
}

# Returns `cells`, each `row` in use, and as `columns` its `score`, `placement` and `influence`.
leave_rows_out <- function(study) {
  check_not_event(study)
  found <- native(cpp_leave_out(core_input(study), machine()))
  changed(found, cells = vctrs::new_data_frame(found$cells))
}

# The scores of placed rows, as doubles on the scale of the thresholds.
row_scores <- function(study, rows) {
  predictor <- cell_predictor(study, rows$cell)
  scores <- double(nrow(rows))
  for (at in split(seq_along(predictor), predictor)) {
    score <- study$scores$values[[predictor[[at[[1]]]]]]
    scores[at] <- if (inherits(score, "integer64")) {
      # bit64 warns that doubles round; the ranks, which decide each pair, do not.
      suppressWarnings(as.double(score[rows$row[at]]))
    } else {
      .subset(score, rows$row[at])
    }
  }
  scores
}

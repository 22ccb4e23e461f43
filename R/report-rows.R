# The account of a report's rows: each row of the data is in exactly one of the table's counts.

# With `compared`, each group has a further line for the rows that have every score.
rows_table <- function(study, compared) {
  counts <- lapply(seq_along(study$predictors), function(i) count_rows(only_predictor(study, i)))
  lines <- study$predictors
  if (compared) {
    lacking <- lacks_a_score(study$scores$values) %||% FALSE
    counts <- c(counts, list(count_rows(only_predictor(study, 1), lacking)))
    lines <- c(lines, "All scores")
  }
  counts <- vctrs::vec_interleave(!!!counts)
  if (all(counts$`Zero weight` == 0)) {
    counts$`Zero weight` <- NULL
  }
  keys <- vctrs::vec_rep_each(study$keys, length(lines))
  labels <- c(row_labels(keys, names(keys)), list(Score = rep(lines, nrow(study$keys))))
  c(
    sentences(
      "A dropped row is counted under its first reason.",
      if (compared) "The comparisons use the rows that have all scores."
    ),
    md_table(labels, lapply(counts, show_count))
  )
}

# For a study of one score, a row for each cell. A row with two faults counts under the first.
count_rows <- function(study, lacking = is.na(study$scores$values[[1]])) {
  group <- row_groups(study)
  count <- function(rows) tabulate(group[rows], nrow(study$keys))
  positive <- positive_flags(study$outcome$truths[[1]])
  weighs <- (study$design$weights$values %||% rep(1, study$n)) > 0
  known <- weighs & !is.na(positive)
  kept <- known & !lacking
  vctrs::data_frame(
    Rows = count(seq_len(study$n)), `Zero weight` = count(!weighs),
    `Missing outcome` = count(weighs & !known), `Missing score` = count(known & lacking),
    Analysed = count(kept), Positives = count(kept & positive), Negatives = count(kept & !positive)
  )
}

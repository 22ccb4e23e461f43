# The account of a report's rows: each row of the data is in exactly one of the table's counts.

# With `compared`, each group has a further line for the rows that have every score.
rows_table <- function(study, compared) {
  lines <- c(study$predictors, if (compared) "All scores")
  counts <- lapply(seq_along(lines), function(i) {
    scores <- if (i > length(study$predictors)) study$scores$values else study$scores$values[i]
    row_counts(only_predictor(study, min(i, length(study$predictors))), lacks_a_score(scores))
  })
  counts <- vctrs::vec_interleave(!!!counts)
  if (all(counts$`Zero weight` == 0)) {
    counts$`Zero weight` <- NULL
  }
  keys <- vctrs::vec_rep_each(study$keys, length(lines))
  labels <- c(row_labels(keys, names(keys)), list(Score = rep(lines, nrow(study$keys))))
  c(
    sentences(
      if (any(counts$Analysed < counts$Rows)) "A dropped row is counted under its first reason.",
      if (has_horizons(study)) "Rows that are neither cases nor controls inform censoring.",
      if (compared) "The comparisons use the rows that have all scores."
    ),
    md_table(labels, lapply(counts, show_count))
  )
}

# For a study of one score, a row for each cell. `lacking` is as lacks_a_score() gives it.
row_counts <- function(study, lacking) {
  group <- row_groups(study)
  count <- function(rows) {
    rep(tabulate(group[rows], nrow(study$groups$keys)), each = horizon_count(study))
  }
  positive <- positive_flags(study$outcome$truths[[1]])
  weighs <- (study$design$weights$values %||% rep(1, study$n)) > 0
  known <- weighs & !is.na(positive)
  kept <- known & !(lacking %||% FALSE)
  classes <- if (has_horizons(study)) {
    seen <- observe_horizons(drop_rows(study, lacking))
    list(Cases = seen$n_cases, Controls = seen$n_controls,
         Neither = count(kept) - seen$n_cases - seen$n_controls)
  } else {
    list(Positives = count(kept & positive), Negatives = count(kept & !positive))
  }
  vctrs::data_frame(
    Rows = count(seq_len(study$n)), `Zero weight` = count(!weighs),
    `Missing outcome` = count(weighs & !known), `Missing score` = count(known & !kept),
    Analysed = count(kept), !!!classes
  )
}

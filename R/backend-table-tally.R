# For statistics that read a table's scores as numbers, and not only as ranks. `study` has one
# score.

score_span_in_table <- function(study) {
  ends <- c(lowest = "MIN(score)", highest = "MAX(score)")
  found <- as.double(unlist(run_query(study$backend, sql_select(ends, rows_query(study)))))
  if (anyNA(found)) c(Inf, -Inf) else found
}

# `summarise(rows)` for a study in memory that has the table's tally as its rows.
on_tally_in_table <- function(study, summarise) {
  engine <- study$backend
  keys <- c(engine$groups, "score", "positive")
  weight <- sql_double(sprintf("SUM(%s)", row_weight(engine)), engine$dialect)
  query <- sql_select(c(keys, total = weight), rows_query(study), by = keys)
  found <- run_query(engine, sprintf("%s LIMIT %.0f", query, fetch_limit() + 1))
  if (nrow(found) > fetch_limit()) {
    stop_limit(c(
      "{.var {study$predictors}} has too many distinct values to fetch from {engine$dialect$name}:
       over {show_count(fetch_limit())}, counting each class and group apart.",
      i = "Round it to the digits that matter, as in {.code round({study$predictors}, 5)}.",
      i = "Or raise {.code options(exactroc.memory)}: a value takes 200 bytes of it."
    ))
  }
  check_unchanged(engine)
  summary <- summarise(tally_study(study, found))
  summary$cells$n_missing <- remote_cells(study)$n_missing
  summary
}

tally_study <- function(study, found) {
  cell <- match_cells(study, found)
  # Engines return rows in any order, and sums of fractions depend on it.
  groups <- list(
    keys = study$keys, order = order(cell, found$score, found$positive) - 1L,
    starts = c(0L, cumsum(tabulate(cell, nrow(study$keys))))
  )
  rows <- range_study(study, list(as.double(found$score)), as.logical(found$positive),
                      as.double(found$total), groups)
  derive_study(rows, design = changed(rows$design, weight_type = "frequency"))
}

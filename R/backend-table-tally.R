# For statistics that read a table's scores as numbers, and not only as ranks. `study` has one
# score.

score_span_in_table <- function(study) {
  ends <- c(lowest = "MIN(score)", highest = "MAX(score)")
  found <- as.double(unlist(run_query(study$backend, sql_select(ends, rows_query(study)))))
  if (anyNA(found)) c(Inf, -Inf) else found
}

# Those of the `values` that some row has as its score.
scores_among_in_table <- function(study, values) {
  engine <- study$backend
  field <- score_fields(study)
  among <- sprintf("%s IN (%s)", field, sql_list(sql_number(values, engine$dialect)))
  as.double(run_query(engine, sql_select(field, sql_nested(engine$source), among, field))[[1]])
}

# `summarise(rows)` for a study in memory that has the table's tally as its rows.
#
# A tally too long for that is read a range at a time, if there is a `pool(runs, above, total)`. It
# numbers those consecutive `runs` alike that the summary will put in one block whatever other
# ranges hold. `above` and `total` give each cell's weight before the range, and in all.
on_tally_in_table <- function(study, summarise, pool = NULL) {
  whole <- tally_fits(study)
  if (!whole && is.null(pool)) {
    stop_long_tally(study)
  }
  runs <- if (whole) fetch_runs(study) else pooled_runs(study, pool)
  check_unchanged(study$backend)
  summary <- summarise(tally_study(study, runs))
  summary$cells$n_missing <- remote_cells(study)$n_missing
  summary
}

# `summarise(part)` for studies in memory that share the rows between them. Each has every group.
on_parts_in_table <- function(study, summarise) {
  if (!route_of(study)$in_sql) {
    return(on_batches_in_table(study, summarise))
  }
  parts <- lapply(tally_ranges(study), function(where) {
    summarise(tally_study(study, fetch_runs(study, where)))
  })
  check_unchanged(study$backend)
  parts
}

tally_query <- function(study, where = NULL) {
  engine <- study$backend
  keys <- c(engine$groups, "score")
  sums <- class_sums(row_weight(engine), engine$dialect)
  sql_select(c(keys, sums), rows_query(study), where, keys)
}

tally_fits <- function(study) {
  count <- sql_select(c(n = "COUNT(*)"), sql_nested(tally_query(study)))
  sum(kept_rows(study)) <= fetch_limit() ||
    as.double(run_query(study$backend, count)$n) <= fetch_limit()
}

stop_long_tally <- function(study) {
  stop_limit(c(
    "The regressions need every distinct value of {.var {study$predictors}} in each group, but
     {study$backend$dialect$name} has more than {show_count(fetch_limit())}.",
    i = "Round it to the digits that matter, as in {.code round({study$predictors}, 6)}.",
    i = "Or raise {.code options(exactroc.memory)}: a value takes 200 bytes of it.",
    i = "Other measures need no regression, as in {.code score_summary(measures = \"brier\")}."
  ))
}

# The `cell`, `score`, `pos` and `neg` of the runs, in the order of their curves.
fetch_runs <- function(study, where = NULL) {
  found <- run_query(study$backend, tally_query(study, where))
  runs <- lapply(found[c("score", "pos", "neg")], as.double)
  in_curve_order(vctrs::data_frame(cell = match_cells(study, found), !!!runs), study)
}

# A run for each pool, at its mean score, with its `score_min` and `score_max`.
pooled_runs <- function(study, pool) {
  total <- remote_cells(study)$n_pos + remote_cells(study)$n_neg
  above <- 0 * total
  pools <- list()
  for (where in tally_ranges(study)) {
    runs <- fetch_runs(study, where)
    if (nrow(runs) > 0) {
      pools <- c(pools, list(add_up_pools(runs, pool(runs, above, total))))
      above <- above + sum_by(runs$pos + runs$neg, runs$cell, length(total))
    }
  }
  in_curve_order(vctrs::vec_rbind(!!!pools), study)
}

# Conditions that cut the scores into ranges whose tallies fit, from the highest down.
tally_ranges <- function(study) {
  count <- max(ceiling(2 * sum(kept_rows(study)) / fetch_limit()), 1)
  cuts <- unique(sample_cuts(sample_scores(study, 200 * count), count))
  ends <- sql_number(c(2, rev(cuts), -1), study$backend$dialect)
  paste("score <", ends[-length(ends)], "AND score >=", ends[-1])
}

add_up_pools <- function(runs, number) {
  pool <- vctrs::vec_identify_runs(vctrs::data_frame(cell = runs$cell, number = number))
  last <- cumsum(tabulate(pool))
  sums <- function(values) sum_by(values, pool, length(last))
  pools <- vctrs::data_frame(
    cell = runs$cell[last], pos = sums(runs$pos), neg = sums(runs$neg),
    score_min = runs$score[last], score_max = runs$score[last - tabulate(pool) + 1]
  )
  mean <- sums(runs$score * (runs$pos + runs$neg)) / (pools$pos + pools$neg)
  pools$score <- pmin(pmax(mean, pools$score_min), pools$score_max)
  pools
}

# A positive and a negative row for each run. The back end keeps runs that are `pools`.
tally_study <- function(study, runs) {
  groups <- list(
    keys = study$keys, order = seq_len(2L * nrow(runs)) - 1L,
    starts = c(0L, cumsum(2L * tabulate(runs$cell, nrow(study$keys))))
  )
  rows <- range_study(study, list(rep(runs$score, each = 2)), rep(c(TRUE, FALSE), nrow(runs)),
                      as.double(rbind(runs$pos, runs$neg)), groups)
  derive_study(rows, design = changed(rows$design, weight_type = "frequency"),
               backend = changed(rows$backend, pools = if ("score_min" %in% names(runs)) runs))
}

# Blocks of pools reach as far as the scores in them.
with_pooled_ends <- function(blocks, study) {
  pools <- study$backend[["pools"]]
  for (end in intersect(c("score_min", "score_max"), names(pools))) {
    at <- vctrs::data_frame(cell = blocks$cell, score = blocks[[end]])
    blocks[[end]] <- pools[[end]][vctrs::vec_match(at, pools[names(at)])]
  }
  blocks
}

# For sums over rows, which need no order: a table as a series of studies in memory.

# `summarise(part)` for parts that share the rows between them. Each has every group and score, and
# several scores must have common rows.
on_batches_in_table <- function(study, summarise) {
  engine <- study$backend
  fields <- rlang::set_names(score_fields(study))
  most <- batch_rows(study)
  expected <- kept_rows(only_predictor(study, 1))
  left <- expected
  show_progress <- progress_bar("Reading rows", sum(expected))
  visit <- function(rows) {
    part <- rows_study(study, rows)
    left <<- left - if (is.null(part$groups$starts)) part$n else diff(part$groups$starts)
    show_progress(sum(expected - left))
    summarise(part)
  }
  parts <- if (sum(expected) <= most) {
    list(visit(run_query(engine, sql_select("*", rows_query(study, fields)))))
  } else if (route_of(only_predictor(study, 1))$in_sql) {
    fetch_batches(engine, sql_select("*", rows_query(study, fields)), most, visit)
  } else {
    copy <- copy_rows(study, fields, most, environment())
    lapply(copy$files, function(file) visit(copied_rows(engine, file)))
  }
  if (any(left != 0)) {
    stop_changed()
  }
  check_unchanged(engine)
  parts
}

batch_rows <- function(study) {
  bytes <- 48 * length(study$predictors) + fetched_bytes(study, NULL)
  ceiling(min(memory_budget() / bytes, limits$rows / 4))
}

fetch_batches <- function(engine, query, most, visit) {
  # DuckDB's driver would bring all the rows into R at once.
  if (!engine$dialect$route$in_sql) {
    stop_unable("measures", "They exceed the budget, and DuckDB may not copy them to files.")
  }
  result <- reading_table(engine, DBI::dbSendQuery(engine$con, query))
  on.exit(DBI::dbClearResult(result))
  parts <- list()
  while (nrow(rows <- reading_table(engine, DBI::dbFetch(result, most))) > 0) {
    parts <- c(parts, list(visit(rows)))
  }
  parts
}

# The same study in memory, for `rows` that have its score_fields(), and its groups or their `id`.
rows_study <- function(study, rows) {
  groups <- list(keys = study$keys)
  if (length(study$backend$groups) > 0) {
    group <- if ("id" %in% names(rows)) id_cells(study, rows$id) else match_cells(study, rows)
    groups$order <- order(group) - 1L
    groups$starts <- c(0L, cumsum(tabulate(group, nrow(study$keys))))
  }
  scores <- rlang::set_names(lapply(rows[score_fields(study)], as.double), study$predictors)
  weights <- if (study$backend$weighted) as.double(rows$weight)
  part <- range_study(study, scores, as.logical(rows$positive), weights, groups)
  derive_study(part, outcome = changed(part$outcome, common_rows = TRUE),
               design = changed(part$design, weight_type = study$design$weight_type))
}

# A study whose rows stay in a database. Its back end also holds the connection, the `source`
# query, the `census`, and by predictor the `cells` that the census found.

is_arrow <- function(data) {
  inherits(data, c("ArrowObject", "arrow_dplyr_query"))
}

is_remote <- function(data) {
  inherits(data, "tbl_lazy") || is_arrow(data)
}

read_table_study <- function(call, needs, frame) {
  check_flag(call$na_rm, "na_rm")
  table <- open_table(if (is_arrow(call$data)) arrow_as_table(call$data, frame) else call$data)
  backend <- table_backend(table$dialect)
  check_backend(backend, needs)
  columns <- read_table_columns(table, call$truth, call$score, call$weights, call$by)
  predictors <- names(columns$scores)
  direction <- read_direction(call$direction, predictors)
  engine <- list(
    con = table$con, dialect = table$dialect, source = source_query(table, columns),
    predictors = predictors, groups = sprintf("g%d", seq_along(columns$by)),
    weighted = !is.null(columns$weights), weight = if (!is.null(columns$weights)) "weight"
  )
  census <- take_census(engine, census_columns(engine, direction))
  census$used <- census[["used"]] %||% census$n
  engine$census <- census
  weights <- if (engine$weighted) census_weights(census, columns$weights$name)
  truth <- census_truth(census, call$positive, columns$truth)
  groups <- group_rows(rlang::set_names(as.list(census[engine$groups]), names(columns$by)),
                       nrow(census))
  engine$whole <- weights$exact %||% TRUE
  engine$is_positive <- truth$is_positive
  engine$cells <- lapply(rlang::set_names(seq_along(predictors), predictors), function(i) {
    census_cells(engine, i, group_ids(groups, nrow(census)), nrow(groups$keys), truth$is_positive)
  })
  scores <- list(values = lapply(columns$scores, `[[`, "values"), direction = direction)
  new_study(truth, scores, read_design(weights, NULL, call), groups["keys"], c(backend, engine),
            n = NULL, call$na_rm)
}

read_table_columns <- function(table, truth, score, weights, by) {
  truth <- read_table_column(table, truth, "truth") %||% stop_argument("truth", "a column", NULL)
  read_score_columns(table$prototype, score)
  scores <- table_columns(table, select_columns(table$prototype, score, "score"), "score")
  weights <- read_table_column(table, weights, "weights")
  list(
    truth = truth, scores = lapply(scores, as_number_column, "score", table$dialect),
    weights = if (!is.null(weights)) as_number_column(weights, "weights", table$dialect),
    by = table_columns(table, group_columns(table$prototype, by), "by")
  )
}

# From here on, `study` has one predictor, so that its cells are its groups.

remote_cells <- function(study) {
  study$backend$cells[[study$predictors]]
}

kept_rows <- function(study) {
  remote_cells(study)$units_pos + remote_cells(study)$units_neg
}

is_higher <- function(study) {
  study$scores$direction[[1]] == "higher"
}

# The rows that count, as a subquery: the groups, `score`, `positive` and any `weight`.
rows_query <- function(study) {
  engine <- study$backend
  score <- paste0("s", match(study$predictors, engine$predictors))
  labelled <- function(classes) {
    labels <- unique(engine$census$label[engine$is_positive %in% classes])
    tests <- if (length(labels) > 0) paste("label =", sql_literal(labels, engine)) else "0 = 1"
    paste0("(", paste(tests, collapse = " OR "), ")")
  }
  sql_nested(sql_select(
    c(engine$groups, score = score, positive = labelled(TRUE), weight = engine[["weight"]]),
    sql_nested(engine$source),
    c(
      sprintf(engine$dialect$is_number, score), if (engine$weighted) "weight > 0",
      # In a form that DuckDB does not hand to Arrow, which can't take it.
      if (anyNA(engine$is_positive)) sprintf("COALESCE(%s, 0 = 1)", labelled(c(TRUE, FALSE)))
    )
  ))
}

row_weight <- function(engine) {
  if (engine$weighted) "weight" else "1"
}

# The cell of each row of a query's result.
match_cells <- function(study, found) {
  if (length(study$backend$groups) == 0) {
    return(rep(1L, nrow(found)))
  }
  keys <- rlang::set_names(study$keys, study$backend$groups)
  cell <- if (nrow(found) > 0) vctrs::vec_match(found[names(keys)], keys) else integer()
  if (anyNA(cell)) stop_changed() else cell
}

# About `size` of the scores, drawn at random and sorted. They only decide where ranges are cut.
sample_scores <- function(study, size) {
  dialect <- study$backend$dialect
  drawn <- paste(dialect$random, "<", sql_number(min(size / sum(kept_rows(study)), 1), dialect))
  sort(as.double(run_query(study$backend, sql_select("score", rows_query(study), drawn))$score))
}

# The scores that cut a sorted sample into `ranges` equal parts. A common one appears repeatedly.
sample_cuts <- function(sample, ranges) {
  sample[ceiling(seq_len(ranges - 1) * length(sample) / ranges)]
}

# In bytes.
memory_budget <- function() {
  check_number(getOption("exactroc.memory", 6e8), 1e4, arg = "options(exactroc.memory)")
}

# The most points of curves, or groups, that one call may bring into R.
fetch_limit <- function() {
  floor(min(memory_budget() / 200, limits$rows))
}

# A study whose rows stay in a database. Its back end, or `engine`, also holds:
#
# * the connection `con`, its `dialect`, and the `source` query (see backend-table-census.R);
# * the source's columns that are `groups`, `levels` (of `between`) and `strata` (of `within`);
# * the `census`, with each of its rows' `group` and whether it `is_positive`;
# * the groups' `keys` as the engine sends them, and by predictor the `cells` that the census found;
# * the `scores` whose copies were `verified` against the census; see check_unchanged().

read_table_study <- function(call, needs, frame) {
  check_flag(call$na_rm, "na_rm")
  table <- call$table %||% open_table(call$data, frame)
  backend <- c(table_backend(table$dialect), list(unfetched = call$unfetched))
  check_backend(backend, c(as.list(needs), row_needs(call)))
  columns <- read_table_columns(table, call)
  direction <- read_direction(call$direction, names(columns$scores))
  engine <- survey_table(new_engine(table, columns, direction))
  census <- engine$census
  weights <- if (engine$weighted) census_weights(census, engine$weights)
  truth <- census_truth(census, call$positive, engine$key_columns$label)
  by <- Map(restore_keys, census[engine$groups], engine$key_columns[engine$groups])
  groups <- group_rows(rlang::set_names(by, names(columns$by)), nrow(census))
  check_result_rows(as.double(nrow(groups$keys)) * length(direction))
  warn_about_compositions(groups$keys)
  engine$whole <- weights$exact %||% TRUE
  engine$is_positive <- truth$is_positive
  engine$group <- group_ids(groups, nrow(census))
  engine$keys <- vctrs::vec_slice(
    census[engine$groups], match(seq_len(nrow(groups$keys)), engine$group)
  )
  engine <- with_cells(engine)
  lapply(engine$scores, check_distinct_as_doubles, table)
  groups <- list(
    keys = groups$keys, within = if (length(columns$within) > 0) columns$within,
    between = columns$between
  )
  scores <- list(values = lapply(engine$scores, `[[`, "values"), direction = direction)
  new_study(truth, scores, read_design(weights, NULL, call), groups, c(backend, engine), n = NULL,
            call$na_rm)
}

# The arguments that need the rows, whatever the verb.
row_needs <- function(call) {
  given <- Filter(is_given, call[names(call) %in% column_arguments])
  timed <- any(c("event_by", "Surv", "Surv2") %in% all.names(call$truth))
  known <- c("truth", "score", "weights", "by", "within", "between")
  rlang::rep_named(c(if (timed) "truth", setdiff(names(given), known)), list("rows"))
}

new_engine <- function(table, columns, direction) {
  keys <- function(prefix, columns) {
    numbered(prefix, lapply(columns, as_key_column, table$dialect))
  }
  groups <- keys("g", columns$by)
  levels <- keys("level", if (!is.null(columns$between)) list(columns$between))
  strata <- keys("stratum", columns$within)
  label <- as_key_column(columns$truth, table$dialect, is_label = TRUE)
  numbers <- c(columns$scores, if (!is.null(columns$weights)) list(columns$weights))
  sources <- function(columns) unlist(lapply(columns, `[[`, "sources"), use.names = FALSE)
  key_columns <- c(groups, levels, list(label = label), strata)
  computed <- Filter(function(column) !is.null(column$is_test), numbers)
  list(
    con = table$con, dialect = table$dialect,
    query = table_query(table, sources(c(key_columns, numbers))), key_columns = key_columns,
    scores = lapply(columns$scores, as_number_column, "score", table),
    weights = if (!is.null(columns$weights)) as_number_column(columns$weights, "weights", table),
    mixable = mixable_columns(sources(c(key_columns, computed)), table),
    predictors = names(direction), direction = direction, groups = as.character(names(groups)),
    levels = names(levels), strata = names(strata), weighted = !is.null(columns$weights),
    weight = if (!is.null(columns$weights)) "weight", verified = new.env(parent = emptyenv())
  )
}

with_cells <- function(engine) {
  cells <- lapply(seq_along(engine$predictors), census_cells, engine = engine)
  changed(engine, cells = rlang::set_names(cells, engine$predictors))
}

# The source's columns for the scores of `study`.
score_fields <- function(study) {
  paste0("s", match(study$predictors, study$backend$predictors))
}

# The rows that count, as a subquery: the groups, any strata, the `scores`, `positive` and any
# `weight`. Several scores must have common rows. With `complete`, no score is tested for a value.
rows_query <- function(study, scores = c(score = score_fields(study)), complete = FALSE) {
  engine <- study$backend
  labelled <- function(classes) {
    labels <- unique(engine$census$label[engine$is_positive %in% classes])
    tests <- if (length(labels) > 0) paste("label =", sql_literal(labels, engine)) else "0 = 1"
    paste0("(", paste(tests, collapse = " OR "), ")")
  }
  sql_nested(sql_select(
    c(engine$groups, engine$strata, scores, positive = labelled(TRUE), weight = engine[["weight"]]),
    sql_nested(engine$source),
    c(
      if (!complete) sprintf(engine$dialect$is_number, scores[[1]]),
      if (engine$weighted) "weight > 0",
      # In a form that DuckDB does not hand to Arrow, which can't take it.
      if (anyNA(engine$is_positive)) sprintf("COALESCE(%s, 0 = 1)", labelled(c(TRUE, FALSE)))
    )
  ))
}

row_weight <- function(engine) {
  if (engine$weighted) "weight" else "1"
}

# The group of each row of a query's result.
match_cells <- function(study, found) {
  keys <- study$backend$keys
  if (length(keys) == 0 || nrow(found) == 0) {
    return(rep(1L, nrow(found)))
  }
  cell <- vctrs::vec_match(found[names(keys)], keys)
  if (anyNA(cell)) stop_changed() else cell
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

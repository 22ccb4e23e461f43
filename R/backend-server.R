# Servers: one statement adds up tied scores into runs, cuts the runs into ordered ranges, and walks
# along each range with a window. No window or sum spans ranges, so no task sees all the data.

# The last score of every range but the last.
server_cuts <- function(study) {
  engine <- study$backend
  ranges <- check_count(getOption("exactroc.ranges"), 2, 2048, TRUE, "options(exactroc.ranges)")
  if (is.null(ranges) && !engine$dialect$partitioned) {
    return(double())
  }
  ranges <- ranges %||% min(max(ceiling(max(kept_rows(study), 0) / 1e6), 16), 1024)
  # Spark would see through a range number that is constant, and gather the data.
  unique(c(sample_cuts(sample_scores(study, 100 * ranges), ranges), 0))
}

# A row for each group and distinct score, with its range as `part`: the weight (`pos`, `neg`) and
# the rows of each class, `runs` = 1, and with a `unit` the squared weights.
runs_query <- function(study, cuts, unit = NULL) {
  engine <- study$backend
  dialect <- engine$dialect
  sql_select(
    c(
      engine$groups, "score", part = sql_range_number(cuts, is_higher(study), dialect), runs = "1",
      class_sums(row_weight(engine), dialect), class_sums("1", dialect, "_rows"),
      if (!is.null(unit)) class_sums(squared_weight(unit, dialect), dialect, "_squares")
    ),
    rows_query(study), by = c(engine$groups, "score")
  )
}

range_keys <- function(study) {
  c(study$backend$groups, "part")
}

# `value` is an aggregate, taken over the whole of a run's range.
over_range <- function(value, study) {
  sprintf("%s OVER (PARTITION BY %s)", value, sql_list(range_keys(study)))
}

# For each of the `counts`, `<count>_within`: its sum over the earlier runs of the range.
within_columns <- function(counts, study, keys = range_keys(study)) {
  sums <- sprintf(
    "COALESCE(SUM(%s) OVER (PARTITION BY %s ORDER BY score %s %s), 0)",
    counts, sql_list(keys), if (is_higher(study)) "DESC" else "ASC",
    "ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING"
  )
  rlang::set_names(sums, paste0(counts, "_within"))
}

# The runs with their place on the whole curve, as a subquery. For `pos` and `neg` it adds
# `_within`, `_total`, and the sums `_before` and `_after` the run; for `runs`, `_total`.
curve_query <- function(study, cuts, unit = NULL) {
  counts <- c("pos", "neg", "runs", if (!study$backend$whole) c("pos_rows", "neg_rows"))
  carried <- c("pos", "neg", "runs", "pos_rows", "neg_rows",
               if (!is.null(unit)) c("pos_squares", "neg_squares"))
  context <- paste0(rep(counts, each = 2), c("_above", "_total"))
  zeros <- function(names) rlang::rep_named(names, "0")
  # A range learns its context from one extra row, which unlike a join also finds NULL groups.
  stacked <- paste(
    sql_select(c(range_keys(study), "score", carried, zeros(context)), "exactroc_runs"),
    "UNION ALL", context_query(study, counts, c(score = "0", zeros(carried)))
  )
  shared <- rlang::set_names(over_range(sprintf("MAX(%s)", context), study), context)
  walked <- sql_select(
    c(range_keys(study), "score", carried, within_columns(counts, study), shared),
    sql_nested(stacked)
  )
  sql_nested(paste0(
    "WITH exactroc_runs AS (", runs_query(study, cuts, unit), "), ",
    "exactroc_parts(target) AS (VALUES ", sql_list(sprintf("(%d)", seq(0L, length(cuts)))), ") ",
    sql_select(c("*", position_columns(study)), sql_nested(walked), "runs = 1")
  ))
}

# For each group and range, the `counts` above the range and in the whole group, after `padding`.
context_query <- function(study, counts, padding) {
  groups <- study$backend$groups
  sums <- rlang::set_names(sprintf("SUM(%s)", counts), counts)
  ranges <- sql_select(c(range_keys(study), sums), "exactroc_runs", by = range_keys(study))
  above <- sprintf("SUM(%s)", sql_if("part < target", counts, "0"))
  sql_select(
    c(groups, "target", padding, rbind(above, sums)),
    paste(sql_nested(ranges), "CROSS JOIN exactroc_parts"), by = c(groups, "target")
  )
}

position_columns <- function(study) {
  position <- function(side, own) {
    reached <- function(count) {
      paste0(count, "_above + (", count, "_within", if (own) paste(" +", count), ")")
    }
    if (study$backend$whole) {
      return(reached(side))
    }
    # Sums of fractions must end on their total, in whatever order they were added.
    rows <- paste0(side, "_rows")
    total <- paste0(side, "_total")
    sql_if(paste0(reached(rows), " = ", rows, "_total"), total,
           sprintf("%s(%s, %s)", study$backend$dialect$least, reached(side), total))
  }
  c(
    pos_before = position("pos", FALSE), pos_after = position("pos", TRUE),
    neg_before = position("neg", FALSE), neg_after = position("neg", TRUE)
  )
}

# `value` as a share of the class on `side`, or `otherwise` where the group lacks that class.
sql_share <- function(value, side, otherwise = "0") {
  sql_if(paste0(side, "_total > 0"), sprintf("(%s) / %s_total", value, side), otherwise)
}

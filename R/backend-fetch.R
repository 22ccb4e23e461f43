# A table whose columns fit the budget is fetched by one statement, and is then a data frame.

# The `call` with a data frame for its table. Otherwise the call gains the open `table`, which lasts
# as long as `frame`, and the reason why it is `unfetched`. Other calls come back as they are.
fetch_if_fits <- function(call, frame) {
  if (!is_remote(call$data) || !is.null(call$table)) {
    return(call)
  }
  call$table <- table <- open_table(call$data, frame)
  stay <- function(reason) changed(call, unfetched = cli::format_inline(reason, .envir = here))
  here <- environment()
  if (!check_flag(getOption("exactroc.fetch", TRUE), "options(exactroc.fetch)")) {
    return(stay("{.code options(exactroc.fetch = FALSE)} keeps the rows where they are."))
  }
  uses <- column_uses(table$prototype, call, frame)
  if (length(uses$foreign) > 0) {
    return(stay("They were not fetched, since R can't compute {.fn {uses$foreign[[1]]}}."))
  }
  columns <- lapply(uses$columns, function(name) {
    table_column(table, match(name, names(table$prototype)), name, "data")
  })
  rows <- fetch_columns(table, rlang::set_names(columns, uses$columns), uses)
  if (is.null(rows)) {
    return(stay(paste(
      "The columns {.var {uses$columns}} take more than {.code options(exactroc.memory)}, which is",
      "{show_count(memory_budget())} bytes."
    )))
  }
  if (nrow(rows) > 1 && nrow(rows) %in% uses$sizes) {
    return(stay("They were not fetched: they have no order in which to match a vector in R."))
  }
  changed(call, data = among_unfetched(rows, table$prototype), table = NULL)
}

# The other columns keep their places and types, so that a selection means what it did. They have no
# values, so that any use of one is an error.
among_unfetched <- function(rows, prototype) {
  columns <- replace(as.list(prototype), names(rows), as.list(rows))
  `attributes<-`(columns, changed(attributes(prototype), row.names = .set_row_names(nrow(rows))))
}

# A data frame, or NULL if it would not fit.
fetch_columns <- function(table, columns, uses) {
  dialect <- table$dialect
  most <- floor(min(memory_budget() / row_bytes(columns, dialect), limits$rows - 1))
  sql <- numbered("c", vapply(columns, `[[`, "", "sql"))
  # One row more than would fit is enough to tell, however large the table is.
  first_rows <- function(sql) {
    sprintf("%s LIMIT %.0f", sql_select(sql, sql_nested(table_query(table, names(columns)))),
            most + 1)
  }
  survey <- survey_columns(table, columns, sql_nested(first_rows(sql)))
  if (survey$n > most || survey$bytes > memory_budget()) {
    return(NULL)
  }
  columns <- Map(function(column, wide) {
    if (column$name %in% uses$scores) {
      check_distinct_as_doubles(column, table)
    }
    if (wide || (!column$name %in% uses$scores && merges_as_doubles(column, table))) {
      return(spelt_key(as_key_column(column, dialect)))
    }
    changed(column, key = fetched_sql(column, dialect))
  }, columns, survey$wide)
  sql[] <- vapply(columns, `[[`, "", "key")
  found <- run_query(table, first_rows(sql))
  if (nrow(found) != survey$n) {
    stop_changed()
  }
  values <- Map(restore_values, columns, found, names(columns) %in% uses$keys)
  vctrs::new_data_frame(values, n = nrow(found))
}

# Without the length of any text.
row_bytes <- function(columns, dialect) {
  types <- vapply(columns, function(column) typeof(column$values), "")
  sum(ifelse(types %in% c("logical", "integer") & !dialect$untyped, 4, 8))
}

# For the first rows of the `columns`, which are `c1`... in `from`: their number `n`, their `bytes`,
# and which columns have whole numbers too `wide` for a double.
survey_columns <- function(table, columns, from) {
  dialect <- table$dialect
  fields <- sprintf("c%d", seq_along(columns))
  whole <- dialect$untyped | vapply(columns, function(one) type_kind(one$type) == "integer", NA)
  text <- vapply(columns, function(one) is.character(one$values), NA)
  totals <- c(
    n = "COUNT(*)", numbered("wide", sql_count(sql_too_wide(fields[whole], dialect))),
    numbered("text", sprintf("SUM(LENGTH(%s))", fields[text])),
    mixing_totals(sql_kind(fields[dialect$untyped]))
  )
  totals[] <- sql_double(totals, dialect)
  found <- lapply(run_query(table, sql_select(totals, from)), as_totals)
  check_unmixed(names(columns)[dialect$untyped], found)
  totalled <- function(prefix) as.double(unlist(found[startsWith(names(found), prefix)]))
  list(n = found$n, bytes = found$n * row_bytes(columns, dialect) + sum(totalled("text")),
       wide = replace(whole, whole, totalled("wide") > 0))
}

# Drivers have their own ideas of long numbers, some of them lossy.
fetched_sql <- function(column, dialect) {
  sql <- column$sql
  if (dialect$untyped) {
    long <- sprintf("typeof(%1$s) = 'integer' AND %1$s NOT BETWEEN -2147483647 AND 2147483647", sql)
    sql_if(long, sql_double(sql, dialect), sql)
  } else if (type_kind(column$type) %in% c("integer", "decimal")) {
    sql_double(sql, dialect)
  } else {
    sql
  }
}

# Whole numbers stay doubles, since bit64 rounds their products, unless they only name groups.
restore_values <- function(column, values, is_key) {
  like <- column$values
  if (length(values) == 0) {
    return(like)
  }
  if (!rlang::is_bare_vector(like) || isTRUE(column$spelt)) {
    values <- restore_keys(values, column)
  }
  if (inherits(like, "hardhat_case_weights")) {
    `attributes<-`(as.vector(values, typeof(like)), attributes(like))
  } else if (inherits(like, "integer64") && is_key && is.numeric(values)) {
    bit64::as.integer64(values)
  } else {
    values
  }
}

# Expressions are translated by dbplyr, but for the places where its SQL would differ from R.

exact_sql <- function(expression, table, arg) {
  mended <- mend_expression(expression, table, arg)
  as.character(dbplyr::translate_sql(!!mended, con = table$con, window = FALSE))
}

mend_expression <- function(expression, table, arg) {
  sql <- if (is.call(expression)) {
    call_sql(expression, table, arg)
  } else if (is.symbol(expression)) {
    symbol_sql(named_column(expression, table, arg), table$dialect)
  } else if (needs_all_digits(expression)) {
    sql_number(expression, table$dialect)
  }
  if (!is.null(sql)) {
    return(dbplyr::sql(sql))
  }
  if (is.call(expression) && !rlang::is_call(expression, c("c", ":"))) {
    expression[-1] <- lapply(expression[-1], mend_expression, table, arg)
  }
  expression
}

call_sql <- function(call, table, arg) {
  name <- if (rlang::is_call_simple(call)) rlang::call_name(call) else ""
  mend <- call_mender(name)
  sql <- if (!is.null(mend)) {
    mend(as.list(call)[-1], function(x) paste0("(", exact_sql(x, table, arg), ")"),
         list(table = table, arg = arg, name = name, dialect = table$dialect))
  }
  if (!is.null(sql)) paste0("(", sql, ")")
}

symbol_sql <- function(column, dialect) {
  if (may_be_nan(column)) sql_without_nan(column$sql, dialect) else column$sql
}

# dbplyr would send 15.
needs_all_digits <- function(x) {
  rlang::is_bare_double(x, 1) && isTRUE(x != trunc(x) || abs(x) >= 1e15)
}

named_column <- function(expression, table, arg) {
  position <- if (is.symbol(expression)) match(as.character(expression), names(table$prototype))
  if (isTRUE(position > 0)) table_column(table, position, as.character(expression), arg)
}

# Text in sql() could name any column.
expression_sources <- function(expression, table) {
  has_sql <- function(x) {
    inherits(x, "sql") || rlang::is_call(x, "sql") ||
      (is.call(x) && any(vapply(as.list(x)[-1], has_sql, NA)))
  }
  names <- names(table$prototype)
  if (has_sql(expression)) names else intersect(all.vars(expression), names)
}

is_test <- function(expression) {
  rlang::is_call(without_parentheses(expression), c(
    "==", "!=", "<", "<=", ">", ">=", "!", "&", "|", "%in%", "is.na", "between", "xor"
  ))
}

# A mender takes a call's arguments, a function that gives the `sql` of one, and the `context`. It
# returns the call's SQL, or NULL to leave it to dbplyr.
call_mender <- function(name) {
  switch(name,
    as.double = , as.numeric = , as.integer = mend_conversion,
    `+` = , `-` = , `*` = mend_arithmetic,
    `/` = mend_division,
    `%%` = mend_remainder,
    log = mend_log,
    plogis = mend_logistic,
    pmin = , pmax = mend_extremes,
    `<` = , `<=` = , `>` = , `>=` = mend_ordering,
    `%in%` = mend_membership,
    sum = , mean = , min = , max = mend_aggregate,
    median = , quantile = , sd = , var = , n = , length = , rank = , cumsum = , scale = , any = ,
    all = , prod = , ntile = , n_distinct = refuse_aggregate
  )
}

# As a double: a factor by its codes, and a logical as 0 or 1.
operand_sql <- function(x, sql, context) {
  values <- named_column(x, context$table, context$arg)$values
  template <- if (is_test(x)) "CAST(%s AS INTEGER)" else number_template(values, context$table)
  sql_double(gsub("%s", sql(x), template, fixed = TRUE), context$dialect)
}

mend_conversion <- function(args, sql, context) {
  number <- if (length(args) == 1) operand_sql(args[[1]], sql, context)
  if (context$name == "as.integer" && !is.null(number)) {
    # Most engines would round.
    sprintf("CAST(SIGN(%1$s) * FLOOR(ABS(%1$s)) AS INTEGER)", number)
  } else {
    number
  }
}

# Narrow integers overflow, on Spark silently, and few engines do sums with logicals.
mend_arithmetic <- function(args, sql, context) {
  operands <- lapply(args, function(x) named_column(x, context$table, context$arg)$values)
  narrow <- vapply(operands, function(x) rlang::is_bare_integer(x) || is.logical(x), NA) |
    vapply(args, is_test, NA)
  timed <- vapply(c(operands, args), inherits, NA, clock_classes)
  if (any(narrow) && !any(timed) && !context$dialect$untyped) {
    parts <- Map(function(x, cast) if (cast) operand_sql(x, sql, context) else sql(x), args, narrow)
    paste(c(if (length(args) == 1) "0", unlist(parts)), collapse = paste0(" ", context$name, " "))
  }
}

mend_division <- function(args, sql, context) {
  parts <- lapply(args, operand_sql, sql, context)
  quotient <- paste(parts[[1]], "/", parts[[2]])
  if (is.numeric(args[[2]]) && isTRUE(args[[2]] != 0)) {
    return(quotient)
  }
  infinite <- sql_number(c(Inf, -Inf), context$dialect)
  sprintf(
    "CASE WHEN %1$s <> 0 THEN %2$s WHEN %1$s = 0 AND %3$s > 0 THEN %4$s
     WHEN %1$s = 0 AND %3$s < 0 THEN %5$s END",
    parts[[2]], quotient, parts[[1]], infinite[[1]], infinite[[2]]
  )
}

# With the sign of the divisor. Wide integers must not pass through doubles.
mend_remainder <- function(args, sql, context) {
  column <- named_column(args[[1]], context$table, context$arg)
  whole <- inherits(column$values, "integer64") || identical(type_kind(column$type), "integer")
  if (whole && rlang::is_scalar_integerish(args[[2]], finite = TRUE) && args[[2]] > 0) {
    return(sprintf("((%1$s %% %2$.0f) + %2$.0f) %% %2$.0f", sql(args[[1]]), as.double(args[[2]])))
  }
  parts <- lapply(args, operand_sql, sql, context)
  x <- parts[[1]]
  y <- sprintf("NULLIF(%s, 0)", parts[[2]])
  # R takes the product with extra digits. Here the divisor is split into halves (Veltkamp), whose
  # products with a quotient below 2^26 are exact.
  high <- sprintf("(%1$s * 134217729 - (%1$s * 134217729 - %1$s))", y)
  times <- sprintf("(SIGN(%1$s / %2$s) * FLOOR(ABS(%1$s / %2$s)))", x, y)
  rest <- sprintf("(%1$s - %2$s * %3$s - %2$s * (%4$s - %3$s))", x, times, high, y)
  sprintf("%1$s - FLOOR(%1$s / %2$s) * %2$s", rest, y)
}

mend_log <- function(args, sql, context) {
  if (length(args) == 1) {
    x <- operand_sql(args[[1]], sql, context)
    sprintf("CASE WHEN %1$s > 0 THEN %2$s WHEN %1$s = 0 THEN %3$s END", x,
            sprintf(context$dialect$log, x), sql_number(-Inf, context$dialect))
  }
}

mend_logistic <- function(args, sql, context) {
  if (length(args) == 1) sql_logistic(operand_sql(args[[1]], sql, context))
}

# Most engines skip a missing value here.
mend_extremes <- function(args, sql, context) {
  if (length(args) > 1 && !any(nzchar(rlang::names2(args)))) {
    parts <- vapply(args, sql, "")
    extreme <- context$dialect[[if (context$name == "pmin") "least" else "greatest"]]
    sql_if(paste(parts, "IS NOT NULL", collapse = " AND "),
           sprintf("%s(%s)", extreme, sql_list(parts)))
  }
}

# An ordered factor compares by its levels, not as text.
mend_ordering <- function(args, sql, context) {
  operands <- lapply(args, function(x) named_column(x, context$table, context$arg)$values)
  ordered <- Find(is.ordered, operands)
  if (!is.null(ordered)) {
    codes <- vapply(args, function(x) {
      if (is.language(x)) {
        gsub("%s", sql(x), number_template(ordered, context$table), fixed = TRUE)
      } else {
        sub("NA", "NULL", sprintf("%d", match(as.character(x), levels(ordered))), fixed = TRUE)
      }
    }, "")
    paste(codes[[1]], context$name, codes[[2]])
  }
}

# In R the answer is never missing.
mend_membership <- function(args, sql, context) {
  if (length(all.vars(args[[2]])) > 0) {
    return(NULL)
  }
  set <- eval(args[[2]], baseenv())
  values <- named_column(args[[1]], context$table, context$arg)$values
  if (is.factor(set) || is.character(values) || is.factor(values)) {
    set <- as.character(set)
  }
  members <- vapply(as.list(unique(set[!is.na(set)])), sql, "")
  x <- sql(args[[1]])
  found <- if (length(members) > 0) sprintf("%s IN (%s)", x, sql_list(members)) else "0 = 1"
  sprintf("CASE WHEN %s IS NULL THEN %s = 1 ELSE %s END", x, as.integer(anyNA(set)), found)
}

# Found first, by a query of its own. As a window it would send every row to one task.
mend_aggregate <- function(args, sql, context) {
  table <- context$table
  data <- args[rlang::names2(args) != "na.rm"]
  values <- if (length(data) == 1) named_column(data[[1]], table, context$arg)$values
  if (length(data) != 1 || !(is.null(values) || is.numeric(values) || is.logical(values))) {
    refuse_aggregate(args, sql, context)
  }
  x <- operand_sql(data[[1]], sql, context)
  found <- run_query(table, sql_select(
    c(total = sprintf("%s(%s)", sub("mean", "avg", context$name), x),
      absent = sprintf("COUNT(*) - COUNT(%s)", x)),
    sql_nested(table_query(table, expression_sources(data[[1]], table)))
  ))
  known <- !is.na(found$total) && (found$absent == 0 || isTRUE(args[["na.rm"]]))
  if (known) sql_number(found$total, table$dialect) else sql_double("NULL", table$dialect)
}

refuse_aggregate <- function(args, sql, context) {
  stop_backend(c(
    "In {.arg {context$arg}}, this call of {.fn {context$name}} can't be computed in
     {context$dialect$name} as it would be in R.",
    i = "Work it out first, with {.fn dplyr::summarise} or {.fn dplyr::mutate}."
  ))
}

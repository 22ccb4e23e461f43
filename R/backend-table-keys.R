# Columns whose distinct values come back to R: the outcome's labels, and groups.
#
# A driver may hand over two long numbers, or two times, as one double. Such a key is `spelt`: it
# travels as text, and is restored once the census has been taken.

# Adds the `key` to select, and its `spelling` if it may need one.
as_key_column <- function(column, dialect, is_label = FALSE) {
  kind <- type_kind(column$type)
  column$key <- column$sql
  if (may_be_nan(column) && !dialect$untyped) {
    # A label must also survive the way out again.
    widened <- if (is_label && kind == "other") sql_double(column$sql, dialect) else column$sql
    column$key <- sql_without_nan(widened, dialect)
  }
  always <- is_label & (kind == "decimal" | inherits(column$values, c(clock_classes, "factor")))
  if (any(always, kind != "other", dialect$untyped)) {
    text <- sql_text("%1$s", dialect)
    column$spelling <- if (kind == "decimal") sprintf(dialect$decimal_text, text) else text
  }
  if (always) spelt_key(column) else column
}

spelt_key <- function(column) {
  changed(column, key = sprintf(column$spelling, column$key), spelling = NULL, spelt = TRUE)
}

# Whether `values`, as the driver gave them, fail to stand for their `spellings`.
loses_keys <- function(values, spellings, column) {
  if (is.character(values)) {
    return(FALSE)
  }
  if (type_kind(column$type) %in% c("decimal", "time")) {
    return(vctrs::vec_unique_count(values) < vctrs::vec_unique_count(spellings))
  }
  long <- grepl("^-?[0-9]{10,}$", spellings)
  numbers <- as.double(spellings[long])
  any(abs(numbers) >= 2^53) || !identical(as.double(values[long]), numbers)
}

# The keys of a census as they would be in memory.
restore_keys <- function(keys, column) {
  like <- column$values
  # sparklyr gives NaN for a missing time.
  is.na(keys) <- is.na(keys)
  if (is.factor(like)) {
    factor(as.character(keys), levels(like), ordered = is.ordered(like))
  } else if (isTRUE(column$spelt)) {
    if (inherits(like, clock_classes)) keys else spelt_numbers(keys)
  } else if (is_labelled(like)) {
    `attributes<-`(as.vector(keys, typeof(like)), attributes(like))
  } else if (isTRUE(column$is_test)) {
    # SQLite answers a comparison with 1 or 0.
    as.logical(keys)
  } else {
    keys
  }
}

# Doubles where they tell the numbers apart, else integer64 where that does, else the text.
spelt_numbers <- function(text) {
  numbers <- as.double(text)
  if (all(abs(numbers) < 2^53, na.rm = TRUE)) {
    return(if (vctrs::vec_unique_count(numbers) == vctrs::vec_unique_count(text)) numbers else text)
  }
  if (all(grepl("^-?[0-9]+$", text) | is.na(text)) && rlang::is_installed("bit64")) {
    # bit64 warns of numbers that are too wide for it.
    whole <- suppressWarnings(bit64::as.integer64(text))
    if (identical(as.character(whole), text)) {
      return(whole)
    }
  }
  text
}

# SQLite lets a column hold both numbers and text, which its driver would turn into zeros and its
# comparisons rank above every number. Returns SQL for the kind of value in each of those `sources`.
mixable_columns <- function(sources, table) {
  if (!table$dialect$untyped) {
    return(character())
  }
  vapply(rlang::set_names(unique(sources)), function(name) {
    sql_kind(table_column(table, match(name, names(table$prototype)), name, "data")$sql)
  }, "")
}

sql_kind <- function(sql) {
  sprintf("CASE typeof(%s) WHEN 'null' THEN NULL WHEN 'text' THEN 2 WHEN 'blob' THEN 3 ELSE 1 END",
          sql)
}

mixing_totals <- function(kinds) {
  c(numbered("most_kind", sprintf("MAX(%s)", kinds)),
    numbered("least_kind", sprintf("MIN(%s)", kinds)))
}

# `census` has the mixing_totals() of the columns that are `named`.
check_unmixed <- function(named, census) {
  for (i in seq_along(named)) {
    kinds <- setdiff(unlist(census[paste0(c("most_kind", "least_kind"), i)]), 0)
    if (length(kinds) > 1) {
      stop_backend(c(
        "Column {.var {named[[i]]}} holds text among its numbers.",
        i = "Set that text to NULL, or convert the column, as in
             {.code mutate(x = as.character(x))}."
      ))
    }
  }
}

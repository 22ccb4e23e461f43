# Arguments that take several columns: `score`, `by`, `within` and `over`. Each is a tidy selection
# whose parts may also be expressions to compute.
#
# They are read into named lists of items. An item is a column's `position`, or an expression's
# `quo` and `values`. With `lazy`, `data` is the empty prototype of a table, and expressions of its
# columns are left for the database to compute.

# `columns` are the call's single columns (truth, weights and so on), as far as they are read.
read_selections <- function(data, call, columns, lazy = FALSE) {
  # Only a helper or an exclusion asks for these.
  delayedAssign("used", used_columns(data, call, columns))
  items <- list(by = read_by(data, call$by, used, lazy))
  taken <- function() c(used, item_columns(data, unlist(unname(items), recursive = FALSE)))
  for (arg in c("within", "over", "score")) {
    if (if (arg == "score") is.null(call$values$score) else is_given(call[[arg]])) {
      items[[arg]] <- select_some(data, call[[arg]], arg, taken(), lazy)
    }
  }
  items
}

# Whether the verb has this column argument, and it is not NULL.
is_given <- function(quo) {
  !is.null(quo) && !rlang::quo_is_null(quo)
}

# Positions of the columns that those arguments name or compute from. The truth's are named "truth".
used_columns <- function(data, call, columns) {
  positions <- lapply(names(columns), function(arg) {
    found <- which(names(data) %in% c(columns[[arg]]$name, all.vars(call[[arg]])))
    rlang::set_names(found, rep(arg, length(found)))
  })
  unlist(positions)
}

item_columns <- function(data, items) {
  unlist(lapply(unname(items), function(item) {
    item$position %||% which(names(data) %in% all.vars(item$quo))
  }))
}

item_values <- function(data, items) {
  lapply(items, function(item) {
    if (is.null(item$position)) item$values else .subset2(data, item$position)
  })
}

column_items <- function(positions) {
  lapply(positions, function(position) list(position = position))
}

# From `by`, or from group_by().
read_by <- function(data, by, used = NULL, lazy = FALSE) {
  chosen <- if (is_given(by)) select_items(data, by, "by", used, lazy) else list()
  if (!inherits(data, "grouped_df")) {
    return(chosen)
  }
  grouped <- setdiff(names(attr(data, "groups")), ".rows")
  if (length(chosen) > 0) {
    stop_column(c(
      "{.arg data} is already grouped by {.var {grouped}}, so {.arg by} can't be used.",
      i = "Leave {.arg by} out, or call {.fn dplyr::ungroup} first."
    ))
  }
  column_items(rlang::set_names(match(grouped, names(data)), grouped))
}

select_some <- function(data, quo, arg, used = NULL, lazy = FALSE) {
  items <- select_items(data, quo, arg, used, lazy)
  if (length(items) == 0) {
    stop_column(c(
      "{.arg {arg}} must select at least one column.", i = columns_hint(names(data)),
      i = if (length(select_columns(data, quo, arg)) > 0) {
        "A helper or an exclusion leaves out the columns that other arguments use."
      }
    ))
  }
  items
}

select_items <- function(data, quo, arg, used, lazy) {
  check_present(quo, arg)
  plain <- bare_columns(data, quo)
  if (!is.null(plain)) {
    return(column_items(plain))
  }
  parts <- lapply(selection_parts(quo, nrow(data)), without_pronouns, names(data))
  computed <- Map(computed_item, parts, nzchar(names(parts)), MoreArgs = list(data, arg, lazy))
  selects <- vapply(computed, is.null, NA)
  positions <- select_parts(data, parts[selects], arg)
  if (any(selects)) {
    positions <- positions[!positions %in% swept_in(data, parts[selects], positions, used, arg)]
    # A table's columns are first listed without knowing what the other arguments use.
    if (!lazy || !is.null(used)) check_negations(data, parts[selects], used, arg)
    check_unions(data, parts[selects], arg)
  }
  if (all(selects)) {
    return(column_items(positions))
  }
  names(computed) <- ifelse(nzchar(names(parts)), names(parts), vapply(parts, expression_text, ""))
  # Each expression stands after the columns that were selected before it.
  places <- vapply(which(!selects), function(i) {
    sum(positions %in% select_parts(data, parts[selects & seq_along(parts) < i], arg)) + 0.5
  }, 0)
  items <- c(column_items(positions), computed[!selects])[order(c(seq_along(positions), places))]
  check_item_names(names(items), arg)
  items
}

# The commonest selections, NULL, `a`, `"a"` and `c(a, b)`, without tidyselect's milliseconds.
bare_columns <- function(data, quo) {
  expression <- rlang::quo_get_expr(quo)
  if (is.null(expression)) {
    return(integer())
  }
  if (!is.call(expression) || !identical(expression[[1]], quote(c))) {
    return(bare_column(data, expression))
  }
  parts <- as.list(expression)[-1]
  positions <- unlist(lapply(parts, bare_column, data = data))
  if (is.null(names(parts)) && length(positions) == length(parts) && !anyDuplicated(positions)) {
    positions
  }
}

# The arguments of c(), as a named list of quosures. A number for each of the `n` rows is one part.
selection_parts <- function(quo, n) {
  expression <- rlang::quo_get_expr(quo)
  if (!rlang::is_call(expression, "c") || is_typed_vector(expression, n)) {
    return(rlang::set_names(list(quo), ""))
  }
  capture <- as.call(c(rlang::quos, as.list(expression)[-1], .ignore_empty = "all"))
  parts <- as.list(eval(capture, rlang::quo_get_env(quo)))
  nested <- lapply(seq_along(parts), function(i) {
    if (nzchar(names(parts)[[i]])) parts[i] else selection_parts(parts[[i]], n)
  })
  do.call(c, c(list(rlang::set_names(list(), character())), nested))
}

is_typed_vector <- function(expression, n) {
  n > 1 && length(expression) == n + 1 && all(all.names(expression) %in% c("c", "-")) &&
    !any(vapply(as.list(expression), is.character, NA))
}

select_parts <- function(data, parts, arg) {
  if (length(parts) == 0) integer() else select_columns(data, rlang::quo(c(!!!parts)), arg)
}

check_item_names <- function(names, arg) {
  if (anyDuplicated(names)) {
    stop_column(c(
      "{.arg {arg}} has more than one column called {show_text(names[duplicated(names)][[1]])}.",
      i = "Name each, as in {.code c(old = p, new = log(q))}."
    ))
  }
}

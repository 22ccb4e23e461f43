# Selections that do not spell out their columns: helpers, ranges and exclusions. Also those
# that read like logic or arithmetic.

# Whether a selection can bring in columns that it does not spell out.
sweeps <- function(expression, columns) {
  if (rlang::is_call(expression, c("(", "c", "|"))) {
    return(any(vapply(as.list(expression)[-1], sweeps, NA, columns)))
  }
  !rlang::is_call(expression, c("all_of", "any_of", "one_of")) &&
    (is_negation(expression) || is_column_set(expression))
}

# Those of the selected `positions` that other arguments use, and that no part asks for by name.
swept_in <- function(data, parts, positions, used, arg) {
  clashes <- intersect(positions, used)
  if (length(clashes) == 0) {
    return(clashes)
  }
  expressions <- lapply(parts, rlang::quo_squash)
  sweeping <- vapply(expressions, sweeps, NA, names(data))
  ends <- unlist(lapply(Filter(function(x) rlang::is_call(x, ":"), expressions), all.vars))
  setdiff(clashes, c(select_parts(data, parts[!sweeping], arg), match(ends, names(data))))
}

# `-x` and `!x` leave a column out, but read as if they turned it round.
check_negations <- function(data, parts, used, arg) {
  expressions <- lapply(unname(parts), function(part) without_parentheses(rlang::quo_squash(part)))
  negated <- vapply(expressions, is_negation, NA)
  excluded <- match(unlist(lapply(expressions[negated], all.vars)), names(data))
  if (any(used[names(used) == "truth"] %in% excluded)) {
    return(invisible())
  }
  for (i in which(negated)) {
    column <- reversible_column(expressions[[i]], data, arg)
    earlier <- parts[!negated & seq_along(parts) < i]
    if (!is.na(column) && !column %in% c(used, select_parts(data, earlier, arg))) {
      stop_negation(expression_text(expressions[[i]]), names(data)[column], arg)
    }
  }
}

stop_negation <- function(text, name, arg) {
  stop_column(c(
    "In {.arg {arg}}, {.code {text}} could reverse {.var {name}} or leave it out.",
    i = if (arg == "score") {
      "If low values point to the positive class, give {.code 1 - {as_code(name)}} for a
       probability, and select any other score with {.code direction = \"lower\"}."
    },
    i = "To compute it, give it a name: {.code c(reversed = {text})}. For all other columns, write
         {.code -c({as_code(name)})}."
  ))
}

# The position of the one column that a negation could be meant to reverse, or NA.
reversible_column <- function(negation, data, arg) {
  operand <- without_parentheses(negation[[2]])
  column <- if (is.symbol(operand)) match(as.character(operand), names(data)) else NA
  minus <- rlang::is_call(negation, "-")
  if (!is.na(column) && (if (minus) arg == "score" else holds_flags(.subset2(data, column)))) {
    column
  } else {
    NA
  }
}

# A table's prototype has no values to tell flags from other numbers.
holds_flags <- function(x) {
  is.logical(x) || (is.numeric(x) && length(x) > 0 && all(unclass(x) %in% c(0, 1, NA)))
}

# `a | b` selects both columns, but between flags it reads as "either".
check_unions <- function(data, parts, arg) {
  for (part in parts) {
    expression <- without_parentheses(rlang::quo_squash(part))
    columns <- if (rlang::is_call(expression, "|") && !is_column_set(expression)) {
      intersect(all.vars(expression), names(data))
    }
    if (length(columns) > 1 && all(vapply(.subset(data, columns), holds_flags, NA))) {
      stop_column(c(
        "In {.arg {arg}}, {.code {expression_text(expression)}} could mean either flag, or select
         each.",
        i = "For one column, give it a name: {.code c(either = {expression_text(expression)})}.",
        i = "For each, write {.code c({toString(as_code(columns))})}."
      ))
    }
  }
}

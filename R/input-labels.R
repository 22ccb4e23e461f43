# From a truth column to its distinct labels.

# A data frame with a row for each distinct stored value: the first `row` that has it, its `label`
# as text (NA where missing), and the `alias` that a labelled column gives it. The C++ scan spares a
# copy of the column, and gives up on columns that clearly are not labels.
distinct_labels <- function(values) {
  most <- 200
  rows <- native(cpp_first_rows(values, most, machine()))
  if (length(rows) == most) {
    rows <- vctrs::vec_unique_loc(stored_values(values))
  }
  vctrs::data_frame(
    row = rows, label = label_text(values, rows), alias = label_aliases(values, rows)
  )
}

label_aliases <- function(values, rows) {
  aliases <- attr(values, "labels", exact = TRUE)
  as_utf8(as.character(names(aliases))[match(.subset(values, rows), aliases)])
}

stored_values <- function(values) {
  if (inherits(values, "integer64")) as.character(values) else as.vector(unclass(values))
}

label_text <- function(values, rows) {
  if (is.factor(values) || inherits(values, c("integer64", "Date", "POSIXct"))) {
    values <- as.character(values[rows])
  } else {
    values <- as.vector(.subset(values, rows))
  }
  if (is.numeric(values)) {
    return(number_text(values))
  }
  text <- as_utf8(values)
  replace(text, which(trim_text(text) == ""), NA)
}

# The shortest text that tells a number from every other.
number_text <- function(numbers) {
  numbers <- as.double(numbers) + 0
  text <- replace(sprintf("%.15g", numbers), is.na(numbers), NA)
  inexact <- which(as.double(text) != numbers)
  replace(text, inexact, sprintf("%.17g", numbers[inexact]))
}

present_labels <- function(labels) {
  unique(labels$label[!is.na(labels$label)])
}

# Where more than two labels remain, spellings of one label take the first of them.
merge_spellings <- function(labels, name) {
  present <- present_labels(labels)
  if (length(present) <= 2) {
    return(labels)
  }
  plain <- plain_spelling(labels$label)
  labels$label <- labels$label[match(plain, plain)]
  if (length(present_labels(labels)) <= 2) {
    labels$label <- trim_text(labels$label)
    inform_exactroc(
      "Merged labels of {.var {name}} that differ only by case, white space or Unicode composition:
       {show_spellings(present)}."
    )
  }
  labels
}

# Groups are never merged, but two that look the same should not pass unremarked.
warn_about_compositions <- function(keys) {
  for (name in names(keys)) {
    key <- .subset2(keys, name)
    text <- if (is.character(key) || is.factor(key)) as.character(key)
    text <- text[which(nchar(text, "bytes") > nchar(text, "chars", allowNA = TRUE))]
    text <- if (length(text) > 1) unique(text)
    if (length(text) > 1 && anyDuplicated(composed(text))) {
      twins <- text[composed(text) == composed(text)[[anyDuplicated(composed(text))]]]
      warn_twin_groups(name, show_some(show_text(twins)))
    }
  }
}

warn_twin_groups <- function(name, twins) {
  warn_exactroc(c(
    "Groups of {.var {name}} differ only in Unicode composition: {twins}.",
    i = "To merge them, group by {.code utf8::utf8_normalize(as.character({as_code(name)}))}."
  ), "call")
}

show_spellings <- function(text) {
  spellings <- split(show_text(text), factor(plain_spelling(text), unique(plain_spelling(text))))
  paste(vapply(spellings[lengths(spellings) > 1], paste, "", collapse = " = "), collapse = "; ")
}

# For each row, its position in `labels`.
label_positions <- function(values, labels) {
  stored <- stored_values(values)
  vctrs::vec_match(stored, stored[labels$row])
}

# `counts` gives the number of rows for each row of `labels`.
stop_extra_labels <- function(labels, counts, name) {
  present <- present_labels(labels)
  counts <- rowsum(counts, match(labels$label, present, nomatch = 0))
  counts <- counts[rownames(counts) != "0", 1]
  like_a_score <- length(present) > 20 || max(counts) == 1
  stop_outcome(c(
    "{.arg truth} {.var {name}} must have two labels, but has {show_count(length(present))}.",
    x = "Labels, with their rows: {show_commonest(present, counts)}.",
    i = if (like_a_score) {
      "Are {.arg truth} and {.arg score} swapped? The outcome comes first: {.code auc_exact(y, p)}."
    },
    i = if (!like_a_score) {
      "For one class against the rest, give {.code {as_code(name)} == {show_text(present[[1]])}},
       with that class's score."
    },
    i = "Recode or remove the other rows, or give an expression such as {.code grade >= 3}.",
    i = if (all(is_plain_number(present))) "For an ordered outcome, use {.fn c_index}.",
    i = if (!like_a_score) "With a score for each class, use {.fn auc_multiclass}."
  ))
}

show_commonest <- function(text, counts) {
  top <- utils::head(order(-counts), 6)
  show_some(paste0(show_text(text[top]), " (", show_count(counts[top]), ")"), 6, length(text))
}

# Small calls often sit in a loop, where reading the labels would cost more than the statistic. So
# what read_truth() made of a pair of labels is remembered. No rule is written here: labels that it
# has not yet read, and whatever else needs a rule, give NULL and take the general path.

remembered <- new.env(parent = emptyenv())
remembered$readings <- list()

# Besides the stored values, all that decides how a column of labels is read.
reading_key <- function(values, positive) {
  marks <- attributes(values)
  if (!is.null(marks$names)) {
    marks <- if (length(marks) > 1) marks[names(marks) != "names"]
  }
  list(marks, positive)
}

# The `positive` and `negative` labels, and the `rows` of one of each, or NULL.
recall_classes <- function(values, positive) {
  found <- cpp_recall(values, reading_key(values, positive), remembered$readings)
  if (!is.null(found)) c(remembered$readings[[found[[1]]]]$classes, list(rows = found[2:3]))
}

# `truth` is what read_truth() returned. An integer64 has another NA than the shortcut knows.
remember_classes <- function(truth, positive) {
  values <- truth$values
  rows <- truth$truths[[1]]$rows
  if (is.null(rows) || inherits(values, "integer64")) {
    return(invisible())
  }
  key <- reading_key(values, positive)
  latest <- list(list(.subset(values, rows), key, classes = truth[c("positive", "negative")]))
  if (!is.null(cpp_recall(values, key, latest))) {
    remembered$readings <- c(latest, utils::head(remembered$readings, 7))
  }
}

# The AUC of a score with no attributes but names, or NULL.
shortcut_auc <- function(truth, score, positive, direction, na_rm) {
  if (is.vector(score)) {
    key <- reading_key(truth, positive)
    .Call(`_exactroc_cpp_plain_auc`, truth, key, remembered$readings, score, direction, na_rm)
  }
}

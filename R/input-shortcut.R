# Small calls often sit in a loop, where reading the labels would cost more than the statistic. So
# what read_truth() made of a pair of labels is remembered. No rule is written here: labels that it
# has not yet read, and whatever else needs a rule, give NULL and take the general path.

remembered <- new.env(parent = emptyenv())
remembered$classes <- list()

# All that decides how a column is read, if its two `rows` hold all of its values. The bits of an
# integer64 are not those of its values, so only factors may have a class.
labels_key <- function(values, rows, positive) {
  if (!is.null(rows) && (!is.object(values) || inherits(values, "factor"))) {
    marks <- attributes(values)
    marks$names <- NULL
    list(.subset2(values, rows[[1]]), .subset2(values, rows[[2]]), marks, positive)
  }
}

# The `positive` and `negative` labels, and the `rows` of one of each, or NULL.
recall_classes <- function(values, positive) {
  rows <- .Call(`_exactroc_cpp_two_values`, values)
  key <- labels_key(values, rows, positive)
  for (known in remembered$classes) {
    if (identical(known$key, key)) {
      return(list(positive = known$positive, negative = known$negative, rows = rows[known$order]))
    }
  }
  NULL
}

# `truth` is what read_truth() returned.
remember_classes <- function(truth, positive) {
  rows <- cpp_two_values(truth$values)
  key <- labels_key(truth$values, rows, positive)
  order <- match(truth$truths[[1]]$rows, rows)
  if (!is.null(key) && length(order) == 2 && !anyNA(order)) {
    latest <- list(key = key, positive = truth$positive, negative = truth$negative, order = order)
    remembered$classes <- c(list(latest), utils::head(remembered$classes, 7))
  }
}

# The AUC of a score with no attributes but names, or NULL.
shortcut_auc <- function(truth, score, positive, direction, na_rm) {
  higher <- identical(direction, "higher")
  plain <- is.vector(score) && (higher || identical(direction, "lower")) &&
    (identical(na_rm, FALSE) || identical(na_rm, TRUE))
  rows <- if (plain) recall_classes(truth, positive)$rows
  if (!is.null(rows)) .Call(`_exactroc_cpp_plain_auc`, truth, rows, score, higher, na_rm)
}

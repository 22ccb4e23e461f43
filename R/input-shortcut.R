# Small calls often sit in a loop, where reading the labels would cost more than the statistic. So
# what read_truth() made of a pair of labels is remembered. No rule is written here: labels that it
# has not yet read, and whatever else needs a rule, give NULL and take the general path.

remembered <- new.env(parent = emptyenv())
remembered$readings <- list()

# The `positive` and `negative` labels, and the `rows` of one of each, or NULL.
recall_classes <- function(values, positive) {
  found <- cpp_recall(values, attributes(values), positive, remembered$readings)
  if (!is.null(found)) c(remembered$readings[[found[[1]]]]$classes, list(rows = found[2:3]))
}

# `truth` is what read_truth() returned. An integer64 has another NA than the shortcut knows.
remember_classes <- function(truth, positive) {
  values <- truth$values
  rows <- truth$truths[[1]]$rows
  if (is.null(rows) || inherits(values, "integer64")) {
    return(invisible())
  }
  # Besides the stored values, these and `positive` are all that decides how labels are read.
  marks <- attributes(values)
  marks$names <- NULL
  latest <- list(list(.subset(values, rows), marks, positive,
                      classes = truth[c("positive", "negative")]))
  if (!is.null(cpp_recall(values, marks, positive, latest))) {
    remembered$readings <- c(latest, utils::head(remembered$readings, 7))
  }
}

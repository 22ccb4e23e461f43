# `cbind(events, non_events)` as the outcome, as in a glm.

holds_counts <- function(values) {
  is.matrix(values) && is.numeric(values) && ncol(values) == 2 && !holds_times(values)
}

# As check_column(). Of `counts`, the `values` are the two classes.
check_outcome <- function(values, name, arg, n) {
  if (holds_counts(values)) count_column(values, name, n) else check_column(values, name, arg, n)
}

count_column <- function(counts, name, n) {
  check_column_size(counts, name, "truth", n)
  known <- counts[stats::complete.cases(counts), , drop = FALSE]
  # Times with their status pass for counts, but for these signs.
  like_times <- all(known[, 2] <= 2) && any(known[, 1] > 2) && stats::var(rowSums(known)) > 0 &&
    !identical(colnames(counts), c("events", "non_events"))
  if (isTRUE(like_times) || !all(is.finite(known) & known >= 0 & known == round(known))) {
    stop_outcome(c(
      "{.arg truth} {.var {name}} does not look like counts of events and of non-events.",
      i = "For times and their status, use {.code survival::Surv(time, status)}, not {.fn cbind}.",
      i = "For counts, give whole numbers as {.code cbind(events = k, non_events = n - k)}."
    ))
  }
  list(name = name, values = c(TRUE, FALSE), counts = unname(counts))
}

# Each row of `columns` becomes one of events and one of non-events, weighted by their counts.
with_counts_as_rows <- function(columns) {
  truth <- columns$truth
  rows <- seq_len(nrow(truth$counts))
  known <- stats::complete.cases(truth$counts)
  weights <- as.vector(truth$counts) * (read_weights(columns$weights)$values %||% 1)
  # A row with a missing count is reported once.
  weights[!c(known, known)] <- rep(1:0, each = sum(!known))
  changed(
    slice_columns(changed(columns, truth = NULL), c(rows, rows)),
    truth = list(name = truth$name, values = c(ifelse(known, TRUE, NA), logical(length(rows)))),
    weights = list(name = "counts", values = weights, type = "frequency")
  )
}

# Follow-up, from the matrix that survival::Surv() makes. The package itself is not needed.

# Returns each row's `time`, its `start` (NULL unless the rows are start-stop), its `status` (0 if
# censored, else a position among the `causes`), and the `causes` (NULL for one unnamed kind of
# event). A row with any part missing has NA as its status.
read_surv <- function(surv, name) {
  type <- attr(surv, "type", exact = TRUE)
  if (!isTRUE(type %in% c("right", "mright", "counting", "mcounting"))) {
    stop_outcome(c(
      "{.var {name}} has {type} censoring, but only right censoring can be allowed for.",
      i = "Give the time of the event or of the last contact, as in {.code Surv(time, event)}."
    ))
  }
  n <- NROW(surv)
  column <- function(j) as.vector(.subset(surv, seq_len(n), j))
  start <- if (NCOL(surv) == 3) column(1)
  time <- column(NCOL(surv) - 1)
  if (min(time, start, 0, na.rm = TRUE) < 0) {
    stop_negative_times(which(pmin(time, start %||% 0) < 0), name)
  }
  status <- as.integer(column(NCOL(surv)))
  if (anyNA(time) || anyNA(start)) {
    status[is.na(time) | is.na(start %||% 0)] <- NA
  }
  causes <- attr(surv, "states", exact = TRUE)
  list(time = time, start = start, status = status, causes = if (!is.null(causes)) as_utf8(causes))
}

stop_negative_times <- function(rows, name) {
  stop_outcome(c(
    "{.var {name}} has a negative time in {length(rows)} row{?s}, first in row {rows[[1]]}.",
    i = "Count time from the start of follow-up, and set codes for an unknown time to {.code NA}."
  ))
}

# `efficiency` is, by cell, Kish's effective size under the censoring weights as a share of that
# without them.
warn_dominant_weights <- function(study, efficiency) {
  warn_cells(study, efficiency < 0.5, c(
    "A few censoring weights dominate {where}: few rows are followed that long.",
    i = "The estimate and its interval are unreliable there. Choose an earlier {.arg horizon}."
  ), "inference")
}

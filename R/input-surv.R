# Follow-up, from the matrix that survival::Surv() makes. The package itself is not needed.

# Returns each row's `time`, its `start` (NULL unless the rows are start-stop), its `status` (0 if
# censored, else a position among the `causes`), the `causes` (NULL for one unnamed kind of event),
# and the level that means `censored`. A row with any part missing has NA as its status. Near ties
# are made equal, and the `horizon` that is returned is to be compared with these times.
read_surv <- function(surv, name, horizon = NULL) {
  follow_up <- unpack_surv(surv, name)
  if (is.null(follow_up$start)) {
    tied <- tie_times(follow_up$time, horizon)
    return(changed(follow_up, time = tied$times, horizon = tied$horizons))
  }
  tied <- tie_times(c(follow_up$time, follow_up$start), horizon)
  rows <- seq_along(follow_up$time)
  changed(follow_up, time = tied$times[rows], start = tied$times[-rows], horizon = tied$horizons)
}

# See src/core/design/near-ties.h.
tie_times <- function(times, horizons = NULL) {
  native(cpp_tie_times(as.double(times), as.double(horizons), machine()))
}

# The same with the times as they were given.
unpack_surv <- function(surv, name) {
  check_surv_type(surv, name)
  found <- native(cpp_unpack_surv(surv, machine()))
  if (found$negative) {
    stop_negative_times(which(pmin(found$time, found$start %||% 0) < 0), name)
  }
  levels <- read_status_levels(surv, name)
  if (is.null(levels$causes)) {
    check_lost_statuses(found$lost, NROW(surv), name)
  }
  c(found[c("time", "start", "status")], levels)
}

check_surv_type <- function(surv, name) {
  if (inherits(surv, "Surv2")) {
    stop_outcome(c(
      "{.var {name}} is made by {.fn Surv2}, whose rows are visits and not spans of follow-up.",
      i = "With one row for each subject use {.code Surv(time, event)}. Otherwise give each span
           from a visit to the next, as {.code Surv(time, next_time, next_event)}."
    ))
  }
  type <- attr(surv, "type", exact = TRUE)
  if (!isTRUE(type %in% c("right", "mright", "counting", "mcounting"))) {
    stop_outcome(c(
      "{.var {name}} has {type} censoring, but only right censoring can be allowed for.",
      i = "Give the time of the event or of the last contact, as in {.code Surv(time, event)}."
    ))
  }
  if ("Period" %in% surv_time_classes(surv)) {
    stop_outcome(c(
      "The times of {.var {name}} were a lubridate period, of which {.fn Surv} keeps only the
       seconds.",
      i = "Give numbers, as in {.code Surv(lubridate::time_length(time, \"days\"), event)}."
    ))
  }
}

surv_time_classes <- function(surv) {
  given <- attr(surv, "inputAttributes", exact = TRUE)
  c(given[["time"]][["class"]], given[["time2"]][["class"]])
}

# lubridate's spans are numbers of seconds underneath, which suits only times of the same kind.
check_time_units <- function(horizon, surv) {
  seconds <- c("Duration", "Interval")
  if (inherits(horizon, c("Period", if (!any(seconds %in% surv_time_classes(surv))) seconds))) {
    stop_call(c(
      "{.arg horizon} is a lubridate span, which would be read as seconds.",
      i = "Give a number in the units of the times, as in
           {.code lubridate::time_length(horizon, \"days\")}."
    ))
  }
}

stop_negative_times <- function(rows, name) {
  stop_outcome(c(
    "{.var {name}} has a negative time in {length(rows)} row{?s}, first in row {rows[[1]]}.",
    i = "Count time from the start of follow-up, and set codes for an unknown time to {.code NA}."
  ))
}

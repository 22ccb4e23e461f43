# A C-index weighs early and late pairs as follow-up does, so cohorts that were followed for
# different times estimate different things.

# `study` has a group for each cohort, and `parent` says which are compared with one another.
warn_unequal_follow_up <- function(study, parent) {
  follow_up <- study$outcome$follow_up
  if (!follow_up$high_is_late) {
    return(invisible())
  }
  rows <- vctrs::data_frame(
    cohort = row_groups(study), time = follow_up$time, start = follow_up$start,
    horizon = follow_up$horizon, ended = study$outcome$truths[[1]]$values,
    weight = study$design$weights$values %||% 1
  )
  rows <- vctrs::vec_slice(rows, !is.na(rows$ended) & rows$weight > 0)
  by_parent <- function(values) sum_by(values, parent, max(parent, 0))[parent]
  total <- function(values) sum_by(values, rows$cohort, length(parent))
  present <- total(rows$weight) > 0
  reaches <- total(rows$time >= rows$horizon) > 0

  # On a clock that runs from 0 to 1 as the events go by, a row censored at u misses 1 - u of them.
  # `loss` is then about the censoring hazard that has accrued by the average event.
  clock <- event_clock(parent[rows$cohort], rows$time, rows$weight * rows$ended, rows$start)
  missed <- (1 - clock$time) * (!rows$ended) - (1 - clock$start) * (clock$start > 0)
  exposure <- total(rows$weight * ((1 - clock$start)^2 - (1 - clock$time)^2))
  lost <- total(rows$weight * missed)
  noise <- total(rows$weight^(2 - counts_copies(study)) * missed^2)
  others <- by_parent(exposure) - exposure
  gap <- abs(lost / exposure - (by_parent(lost) - lost) / others)
  error <- sqrt(noise / exposure^2 + (by_parent(noise) - noise) / others^2)
  clear <- gap > 0.08 & gap > critical_value(1 - 0.01 / pmax.int(by_parent(present), 1)) * error
  differs <- present & clear & by_parent(present & !reaches) > 0
  warn_cells(study, differs[cell_group(study)], c(
    "Follow-up is clearly longer or shorter than in the other levels {where}.",
    i = "The C-index depends on the length of follow-up, so that alone can make a difference.",
    i = "Give a {.arg horizon} that every level reaches, and {.code method = \"uno\"}."
  ), "inference")
}

# The share of the `events` of each row's `set` that have happened by its `time`, and its `start`.
event_clock <- function(set, time, events, start = NULL) {
  n <- length(time)
  sets <- rep_len(set, n + length(start))
  events <- c(events / sum_by(events, set, max(set, 0))[set], numeric(length(start)))
  events[is.na(events)] <- 0
  sorted <- order(sets, c(time, start), events == 0)
  passed <- cumsum(events[sorted])
  before <- (passed - events[sorted])[match(sets[sorted], sets[sorted])]
  clock <- replace(events, sorted, passed - before)
  list(time = clock[seq_len(n)], start = if (is.null(start)) 0 else zapsmall(clock[-seq_len(n)], 9))
}

# Where follow-up leaves a C-index, or its variance, without meaning.

# Takes the `cells` and `moments` that were `found` for an ordered study, and makes those NA, with
# the reason. In a comparison of cohorts, `parent` says which groups are compared with one another.
withhold_pairs <- function(study, found, rule, parent = NULL) {
  follow_up <- study$outcome$follow_up
  if (!follow_up$high_is_late) {
    return(found)
  }
  defined <- !is.na(found$cells$c_index)
  unsound <- rule$method == "uno" & defined
  if (any(unsound)) {
    unsound <- unsound_pair_weights(study, found$cells, defined)
  }
  if (!is.null(parent)) {
    unsound <- unsound | unequal_follow_up(study, rule, parent)
  }
  found$cells$c_index[unsound] <- NA
  # Rows that all start at once can't be parts of one subject.
  if (is.null(study$design$cluster) && length(unique(stats::na.omit(follow_up$start))) > 1) {
    warn_exactroc(c(
      "Standard errors and tests are NA: {.var {study$outcome$name}} has start-stop rows, of which a
       subject may have several.",
      i = "Name the subject in {.arg cluster}, even if each has only one row."
    ), "inference")
    found$moments$squares_pos[] <- NA
  }
  found
}

unsound_pair_weights <- function(study, cells, defined) {
  faulty <- warn_faulty_weights(study, list(
    dominated = FALSE, stranded = defined & cells$lost > 0.05,
    converged = !defined | cells$converged == 1
  ))
  warn_related_censoring(study, list(
    statistic = cells$censoring_statistic, log_ratio = cells$censoring_log_ratio,
    censored = cells$censored
  ), defined & !faulty)
  faulty
}

# Harrell's C weighs early and late pairs as follow-up does, and Uno's counts those up to its end.
# So cohorts that were followed for different times estimate different things.
unequal_follow_up <- function(study, rule, parent) {
  follow_up <- study$outcome$follow_up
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
  events <- rows$weight * (rows$ended & rows$time <= rows$horizon)
  clock <- event_clock(parent[rows$cohort], rows$time, events, rows$start)
  missed <- (1 - clock$time) * (!rows$ended) - (1 - clock$start) * (clock$start > 0)
  exposure <- total(rows$weight * ((1 - clock$start)^2 - (1 - clock$time)^2))
  lost <- total(rows$weight * missed)
  noise <- total(rows$weight^(2 - counts_copies(study)) * missed^2)
  others <- by_parent(exposure) - exposure
  gap <- abs(lost / exposure - (by_parent(lost) - lost) / others)
  error <- sqrt(noise / exposure^2 + (by_parent(noise) - noise) / others^2)
  clear <- gap > 0.08 & gap > critical_value(1 - 0.01 / pmax.int(by_parent(present), 1)) * error
  differs <- present & clear & (rule$method == "harrell" | by_parent(present & !reaches) > 0)
  differs <- differs[cell_group(study)] %in% TRUE
  warn_cells(study, differs, c(
    "Follow-up is clearly longer or shorter than in the other levels {where}.",
    i = "That alone makes C-indices differ, so the comparison is NA.",
    i = "Compare Uno's C, up to a {.arg horizon} that every level reaches."
  ), "undefined")
  differs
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

# An outcome that puts rows in order, perhaps with censoring. Its truth tells events of any kind
# from censored rows. Its `follow_up` has each row's `time` and `start` as doubles, and whether a
# `high_is_late`; an outcome that is no time counts as one at which high values come first. Times
# also have a `horizon` (one, or one for each row), whether each event is `of_interest` (NULL if all
# are), and what outcome-event-censoring.R needs.

# `events` has the values of the call's `horizon`, `cause`, `censoring` and `censoring_weights`.
# `weighs` says whether pairs may be weighed for censoring.
ordered_study <- function(columns, call, events = list(), weighs = TRUE) {
  memory_study(columns, call, function(weights, scores) {
    truth <- columns$truth
    if (inherits(truth$values, "exactroc_event")) {
      stop_outcome(c(
        "{.arg truth} {.var {truth$name}} is an event by a horizon, which has an AUC.",
        i = "Use {.fn auc_interval} for that, or give the {.fn Surv} object itself and
             {.arg horizon}."
      ))
    }
    if (inherits(truth$values, c("Surv", "Surv2"))) {
      outcome <- censored_outcome(truth, call$positive, events)
      outcome$settings$censoring <- if (weighs) outcome$settings$censoring
      return(outcome)
    }
    check_needs_no_times(events, truth$name)
    uncensored_outcome(truth, call$positive, weights)
  })
}

check_needs_no_times <- function(events, name) {
  given <- names(Filter(function(value) !is.null(value) && !identical(value, Inf), events))
  if (length(given) > 0) {
    stop_call(c(
      "{.arg {given[[1]]}} needs times to an event, but {.arg truth} {.var {name}} has none.",
      i = "Give them as {.code Surv(time, event)}, or as {.code Surv(time)} if none is censored."
    ))
  }
}

censored_outcome <- function(truth, positive, events) {
  if (!is.null(positive)) {
    stop_outcome(c(
      "{.arg positive} names one of two classes, but {.var {truth$name}} holds times to an event.",
      i = "Say what an event is inside {.fn Surv}, and use {.arg direction} to reverse a score."
    ))
  }
  check_time_units(events$horizon, truth$values)
  surv <- read_surv(truth$values, truth$name, events$horizon %||% Inf)
  chosen <- read_cause(events$cause, surv$causes, truth$name)
  if (length(chosen) > 1) {
    surv$status <- c(0L, 2L - chosen)[surv$status + 1L]
  }
  surv$terms <- read_censoring(events[["censoring"]], events[["censoring_weights"]],
                               length(surv$time))
  surv$by_score <- is.null(events[["censoring"]]) && is.null(surv$terms)
  surv$fits <- rlang::new_environment()
  check_known_weights(c(surv[c("time", "terms")], tied_horizon = surv$horizon, controls = "all"),
                      surv$status, seq_along(surv$time))
  timed_outcome(truth$name, surv, level_settings(surv, chosen))
}

# `times` is as event_follow_up() gives it.
timed_outcome <- function(name, times, settings = NULL) {
  lacking <- lacks_terms(times$terms)
  status <- if (is.null(lacking)) times$status else replace(times$status, lacking, NA)
  list(
    name = name, truths = list(flag_truth(as.logical(status))),
    required = if (!is.null(lacking)) "censoring",
    settings = c(settings, list(censoring = if (is.null(times$start)) censoring_method(times))),
    follow_up = list(
      time = times$time, start = times$start, high_is_late = TRUE, horizon = times$horizon,
      of_interest = if (max(status, 0, na.rm = TRUE) > 1) status == 1, terms = times$terms,
      by_score = times$by_score, fits = times$fits
    )
  )
}

# The order of the times behind an event study, up to the `k`th of its horizons.
follow_up_study <- function(study, k = 1) {
  study <- at_horizon(study, k)
  outcome <- timed_outcome(study$outcome$name, event_follow_up(study))
  outcome$required <- union(outcome$required, study$outcome$required)
  derive_study(study, changed(outcome, common_rows = study$outcome$common_rows,
                              compared = study$outcome$compared))
}

uncensored_outcome <- function(truth, positive, weights) {
  values <- mask_user_missing(truth$values)
  if (is.character(values) && is.null(positive) && has_many_numbers(values)) {
    values <- parse_numbers(values, truth$name, "truth")
  }
  has_order <- is.ordered(values) || !(is.factor(values) || is.character(values))
  if (has_order && is.null(positive) && !names_two_classes(values, weights)) {
    outcome <- list(name = truth$name)
    time <- order_values(read_score(list(name = truth$name, values = values)))
  } else {
    outcome <- two_class_order(truth, positive, weights)
    time <- as.double(positive_flags(outcome$truths[[1]]))
  }
  changed(outcome, truths = list(flag_truth(time == time)),
          follow_up = list(time = time, start = NULL, high_is_late = FALSE, horizon = Inf,
                           of_interest = NULL, terms = NULL))
}

# Whether there are two labels that say which is positive, whatever their order or their codes.
names_two_classes <- function(values, weights) {
  if (!is.factor(values) && is.null(attr(values, "labels", exact = TRUE))) {
    return(FALSE)
  }
  if (any(weights == 0)) {
    values[weights == 0] <- NA
  }
  labels <- distinct_labels(values)
  labels <- labels[!is.na(labels$label), ]
  any(vapply(labels[c("label", "alias")], function(text) {
    text <- unique(plain_spelling(text))
    length(text) == 2 && !is.null(conventional_positive(text))
  }, NA))
}

has_many_numbers <- function(text) {
  sum(is_plain_number(trim_text(as_utf8(unique(text))))) > 2
}

# Doubles in the same order, though they cannot tell all 64-bit integers apart.
order_values <- function(values) {
  if (inherits(values, "integer64")) {
    values <- vctrs::vec_rank(values, ties = "dense", incomplete = "na")
  }
  as.double(unclass(values))
}

two_class_order <- function(truth, positive, weights) {
  rlang::try_fetch(read_truth(truth, positive, weights), exactroc_error_outcome = function(error) {
    if (is.null(positive) && vctrs::vec_unique_count(stats::na.omit(truth$values)) > 2) {
      stop_outcome(c(
        "{.arg truth} {.var {truth$name}} has more than two labels, and no order among them.",
        i = "Give the order with {.code ordered(x, levels = ...)}, lowest first.",
        i = "For classes without an order, use {.fn auc_multiclass}."
      ))
    }
    rlang::zap()
  })
}

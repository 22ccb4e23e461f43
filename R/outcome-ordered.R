# An outcome that puts rows in order, perhaps with censoring. Its truth tells events from censored
# rows, and its `follow_up` has each row's `time` and `start` as doubles, and whether a
# `high_is_late`. An outcome that is no time counts as one at which high values come first.

ordered_study <- function(columns, call) {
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
      censored_outcome(truth, call$positive)
    } else {
      uncensored_outcome(truth, call$positive, weights)
    }
  })
}

censored_outcome <- function(truth, positive) {
  if (!is.null(positive)) {
    stop_outcome(c(
      "{.arg positive} names one of two classes, but {.var {truth$name}} holds times to an event.",
      i = "Say what an event is inside {.fn Surv}, and use {.arg direction} to reverse a score."
    ))
  }
  surv <- read_surv(truth$values, truth$name)
  if (length(surv$causes) > 1) {
    stop_outcome(c(
      "{.arg truth} {.var {truth$name}} has several causes: {show_some(show_text(surv$causes))}.",
      i = "Choose one, as in {.code Surv(time, status == {show_text(surv$causes[[1]])})}, which
           counts the others as censoring.",
      i = "To allow for competing risks, use {.fn event_by} and its {.arg cause}."
    ))
  }
  timed_outcome(truth$name, surv$time, surv$status > 0, NULL, start = surv$start)
}

# A row has `ended` in an event of any kind, or is dropped where that is NA.
timed_outcome <- function(name, time, ended, of_interest, censoring = NULL, start = NULL) {
  list(name = name, truths = list(flag_truth(ended)), follow_up = list(
    time = time, start = start, high_is_late = TRUE, of_interest = of_interest,
    censoring = censoring
  ))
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
          follow_up = list(time = time, start = NULL, high_is_late = FALSE))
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

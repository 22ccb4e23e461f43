# Scores that are read as probabilities of the positive class.

# As read_study(), for the verbs of calibration and net benefit.
read_risk_study <- function(needs, level, frame = parent.frame()) {
  check_risk_study(read_study(needs, interval = !is.null(level), frame = frame))
}

# Refuses a study whose scores can't be checked as risks, and otherwise returns it.
check_risk_study <- function(study) {
  if (any(study$scores$direction == "lower")) {
    stop_call(c(
      "{.arg direction} can't be \"lower\": a score is the probability of the positive class.",
      i = "If {.code p} is that of the other class, give {.code 1 - p}, or name that class in
           {.arg positive}."
    ))
  }
  if (isTRUE(study$outcome$leaves_out_competing)) {
    stop_outcome(c(
      "A risk can't be checked with {.code controls = \"event_free\"}, which leaves out those who
       had a competing event.",
      i = "They were at risk too. Use {.code controls = \"all\"} in {.fn event_by}."
    ))
  }
  for (i in seq_along(study$predictors)) {
    check_probability(study$scores$values[[i]], study$predictors[[i]], score_span(study, i))
  }
  repeated <- study$predictors[horizon_count(study) > 1 & !varies_by_horizon(study)]
  if (length(repeated) > 0) {
    stop_call(c(
      "{.var {repeated}} can't be checked at {horizon_count(study)} horizons: a risk is for one
       horizon.",
      i = "Give that one, or as {.arg score} a matrix with a column of risks for each horizon."
    ))
  }
  study
}

# Whether check_risk_study() accepts the study.
has_risks <- function(study) {
  refused <- function(error) NULL
  !is.null(tryCatch(check_risk_study(study), exactroc_error_argument = refused,
                    exactroc_error_outcome = refused, exactroc_error_score = refused))
}

score_span <- function(study, predictor) {
  compute(only_predictor(study, predictor), "score_span")
}

# `span` is read only if `score` is a number.
check_probability <- function(score, name, span) {
  if (has_score_labels(score)) {
    stop_score(c(
      "{.arg score} {.var {name}} must be a probability, not
       {.obj_type_friendly {score}}.",
      i = "Give the risk that a model predicts for each row, as a number from 0 to 1."
    ))
  }
  if (span[[1]] >= 0 && span[[2]] <= 1) {
    return(invisible())
  }
  stop_score(c(
    "{.arg score} {.var {name}} must be a probability, but runs from
     {show_risk(span[[1]])} to {show_risk(span[[2]])}.",
    i = probability_remedy(span),
    i = "For a marker on a scale of its own, fit a model first and give its predicted risks."
  ))
}

# With every digit where rounding would hide that it is over 1.
show_risk <- function(risk) {
  format(risk, digits = if (risk > 1 && risk < 1.001) 17 else 4)
}

probability_remedy <- function(span) {
  if (span[[1]] > -1e-6 && span[[2]] < 1 + 1e-6) {
    "If that is rounding error, remove it with {.code pmin(pmax({name}, 0), 1)}."
  } else if (span[[1]] < 0) {
    "If these are log-odds, give {.code plogis({name})}, or use
     {.code type = \"response\"} in {.fn predict}."
  } else if (span[[2]] <= 100) {
    "If these are percentages, give {.code {name} / 100}."
  }
}

# The lowest and highest score of rows that have a weight; Inf and -Inf if there is none.
score_span_in_memory <- function(study) {
  span_of(study$scores$values[[1]], study$design$weights$values)
}

span_of <- function(x, weights = NULL) {
  native(cpp_span(if (is.double(x)) x else as.double(unclass(x)), weights, machine()))
}

# The cells in which nothing is known about risks: those without rows and, with censoring, those in
# which nobody is followed to the horizon although some outcomes are unknown.
lacks_risks <- function(study, cells) {
  cells$n_neg == 0 & (cells$n_pos == 0 | !outcomes_known(study))
}

# Checks and returns `thresholds`, which are as read_thresholds() gives them.
check_risk_thresholds <- function(thresholds) {
  threshold <- unique(unlist(thresholds))
  outside <- threshold[which(threshold < 0 | threshold >= 1)]
  if (length(outside) > 0) {
    stop_call(c(
      "{.arg threshold} must hold risks from 0 and below 1, not {show_some(outside, 3)}.",
      i = if (max(outside) > 1) "Divide percentages by 100.",
      i = if (max(outside) == 1) "At 1 a false positive would cost infinitely much: stop at 0.99."
    ))
  }
  thresholds
}

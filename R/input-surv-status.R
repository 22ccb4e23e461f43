# Which status means censored. Surv() takes a factor's first level, whatever it says.

# Returns the `causes` and the `censored` level; NULL where the status was no factor.
read_status_levels <- function(surv, name) {
  causes <- attr(surv, "states", exact = TRUE)
  if (is.null(causes)) {
    return(list(causes = NULL, censored = NULL))
  }
  first <- attr(surv, "inputAttributes", exact = TRUE)[["event"]][["levels"]][1]
  levels <- list(causes = as_utf8(causes), censored = if (!is.null(first)) as_utf8(first))
  check_status_levels(levels$censored, levels$causes, name)
  levels
}

status_patterns <- list(
  event = paste0(
    "^(dead|death|died|deceased|event|yes|true|y|t|case|positive|fail(ed|ure)?|relapsed?|",
    "recurr(ed|ence)|progress(ed|ion))($| (?!free))|^(un|non ?|not )(alive|living|surviv|censor)"
  ),
  # Labels that may well mean censored, and those that can hardly mean anything else.
  censored = paste0(
    "cens|alive|living|surviv|lost|free$|at risk|^(0|c|n|f|ok|well|healthy|active|ongoing)$|",
    "^(no|non|not|none|never|without|false|neg|negative|control|still|noevent)( |$)"
  ),
  no_event = "censor|^(alive|living|surviv(ed|or)|0|no|none|false|no event|event free|control)$"
)

# Whether each label is of a `kind` in `status_patterns`. cBioPortal writes "0:LIVING".
says_status <- function(labels, kind) {
  words <- sub("^[0-9]+[^a-z0-9]+(?=[a-z])", "", plain_spelling(labels), perl = TRUE)
  words <- trimws(gsub("[^a-z0-9]+", " ", words))
  says <- function(kind) grepl(status_patterns[[kind]], words, perl = TRUE)
  says(kind) & (kind == "event" | !says("event"))
}

# `censored` is NULL where Surv() made the factor itself, and kept no trace of its first level.
check_status_levels <- function(censored, causes, name) {
  reading <- paste(
    "{.fn Surv} takes the status's first", if (is.null(censored)) "value" else "level",
    if (!is.null(censored)) "{show_text(censored)}",
    "as censored, and {show_some(show_text(causes))} as {cli::qty(causes)}{?the event/events}."
  )
  remedy <- "Put first a level that is called censored, even if no row has it, as in
             {.code factor(status, c(\"L\", \"D\"), c(\"censored\", \"dead\"))}. Or say what an
             event is, as in {.code Surv(time, status == \"D\")}."
  if (if (is.null(censored)) "1" %in% causes else says_status(censored, "censored")) {
    again <- causes[grepl("censor|lost to", plain_spelling(causes)) & !says_status(causes, "event")]
    if (length(again) > 0) {
      stop_outcome(c(
        "{.var {name}} counts {show_some(show_text(again))} as an event: only its first level is
         taken as censored.",
        i = "Merge all levels that mean censored into the first."
      ))
    }
  } else if (any(says_status(censored %||% "", "event"), says_status(causes, "no_event"))) {
    stop_outcome(c("{.var {name}} has its levels in the wrong order.", x = reading, i = remedy))
  } else if (length(causes) != 1 || !says_status(causes, "event")) {
    stop_outcome(c("It is not plain which level of {.var {name}} means censored.", x = reading,
                   i = remedy))
  }
}

status_remedy <- c(
  i = "Say which code is the event, as in {.code Surv(time, status == 2)}. For competing risks use
       {.code Surv(time, factor(status))} and {.arg cause}."
)

# Evaluates `expr`. Given 0, 1 and 2, Surv() warns, drops every 0 and takes 1 as censored.
with_valid_statuses <- function(expr) {
  withCallingHandlers(expr, simpleWarning = function(warning) {
    if (startsWith(conditionMessage(warning), "Invalid status value")) {
      stop_outcome(c(
        "The status in {.fn Surv} has codes other than 0 and 1, or 1 and 2, and those rows would be
         lost.", status_remedy
      ))
    }
  })
}

# The trace of that in an object that was made earlier.
check_lost_statuses <- function(lost, n, name) {
  if (lost >= 10 && lost > n / 5) {
    stop_outcome(c(
      "{.var {name}} has a time but no status in {show_count(lost)} of {show_count(n)} rows, as
       {.fn Surv} leaves it when the codes are 0, 1 and 2.", status_remedy,
      i = "If those statuses really are unknown, remove their rows."
    ))
  }
}

# A result's settings for the levels of read_surv(), of whose causes the `chosen` are the event.
level_settings <- function(surv, chosen) {
  if (!is.null(surv$causes)) {
    list(status_event = surv$causes[chosen],
         status_competing = if (!all(chosen)) surv$causes[!chosen], status_censored = surv$censored)
  }
}

# Lines for the head of a printed result.
describe_follow_up <- function(settings) {
  listed <- function(levels) if (!is.null(levels)) show_some(show_text(levels))
  role <- c(all = "controls", event_free = "left out")[settings[["controls"]]]
  competing <- c(listed(settings[["status_competing"]]), unname(role))
  c(
    Event = if (is.null(settings[["event"]])) listed(settings[["status_event"]]),
    `Competing events` = if (length(competing) > 0) paste(competing, collapse = ", "),
    Censored = listed(settings[["status_censored"]]),
    `Censoring weights` = settings[["censoring"]]
  )
}

# For each of `causes`, whether it is the event. A number is matched as a label, never by position.
read_cause <- function(cause, causes, name) {
  if (is.null(cause) && length(causes) <= 1) {
    return(TRUE)
  }
  if (is.null(causes)) {
    stop_outcome(c(
      "{.arg cause} is given, but {.var {name}} has only one kind of event.",
      i = "For competing risks, make its status a factor whose first level means censored."
    ))
  }
  wanted <- if (is.atomic(cause) && length(cause) > 0) label_text(cause, seq_along(cause))
  if (is.null(wanted) || !all(wanted %in% causes)) {
    stop_outcome(c(
      "{.arg cause} must say which kind of event in {.var {name}} makes a case.",
      x = "Its kinds are {show_some(show_text(causes))}.",
      i = "Name one, as in {.code cause = {show_text(causes[[length(causes)]])}}. The first level of
           the status means censored, and is not a kind."
    ))
  }
  causes %in% wanted
}

#' An event by a horizon, as an outcome
#'
#' Give `event_by()` as `truth` to ask how well a score tells those who have an event by a given
#' time from those who do not, when some rows were not followed that long. For the order of all the
#' times, see [c_index()].
#'
#' @section Cases and controls:
#' Cases have the event at or before the horizon. Controls are followed past it or, unless
#' `controls = "event_free"`, have had a competing event by then. Where nobody is followed past the
#' horizon, as when a study ends there, the rows censored on it are the controls, and a message says
#' so.
#'
#' The class of a row censored earlier is unknown. The others stand in for it: each is divided by
#' its chance of staying uncensored until its class was known. That chance is the Kaplan-Meier
#' estimate within each group, in which events leave before censored rows at a tied time. This
#' assumes that, within a group, censoring is unrelated to the score and to the outcome. A warning
#' says when a few such weights dominate.
#'
#' @section Results:
#' Results gain the column `horizon`. Their counts, such as `n_pos` and `tp`, are estimates of what
#' complete follow-up would have shown; beside `n_pos`, the rows observed are `n_cases` and
#' `n_controls`. A horizon without cases or without controls gives `NA`, with a warning.
#'
#' Standard errors allow for the estimated weights, and a bootstrap estimates them again in each
#' replicate. The rows must be in memory. Functions that list single rows, [auc_pairs()] and
#' [auc_influence()], do not take this outcome.
#'
#' @param surv (`Surv`) Right-censored times, from [survival::Surv()]. For competing risks its
#'   status is a factor, whose first level means censored.
#' @param horizon (numeric vector) One or several times, in the units of `surv`.
#' @param cause (character vector or `NULL`) With competing risks, the level of the status that
#'   makes a case. Several levels count as one event.
#' @param controls (string) `"all"` counts rows with a competing event as controls, and
#'   `"event_free"` leaves them out.
#' @return An outcome with a row for each row of `surv`. It can be stored as a column.
#' @examplesIf requireNamespace("survival", quietly = TRUE)
#' library(survival)
#' auc_interval(pbc, event_by(Surv(time, status == 2), c(1, 5, 10) * 365), bili)
#'
#' # A transplant is a competing event, not censoring.
#' pbc$fate <- factor(pbc$status, 0:2, c("alive", "transplant", "death"))
#' curves <- roc_points(pbc, event_by(Surv(time, fate), c(365, 1825), cause = "death"), bili)
#' autoplot(curves)
#' @export
event_by <- function(surv, horizon, cause = NULL, controls = "all", censoring = NULL,
                     censoring_weights = NULL) {
  name <- rlang::as_label(substitute(surv))
  if (missing(surv) || !inherits(with_valid_statuses(surv), c("Surv", "Surv2"))) {
    stop_argument("surv", "made by survival::Surv(time, event)", if (!missing(surv)) surv)
  }
  follow_up <- unpack_surv(surv, name)
  if (!is.null(follow_up$start)) {
    stop_outcome(c(
      "{.var {name}} has start and stop times, but {.fn event_by} needs one time for each subject.",
      i = "Keep one row for each, with time counted from when the score was known.",
      i = "{.fn c_index} takes start-stop rows as they are."
    ))
  }
  n <- length(follow_up$time)
  chosen <- read_cause(cause, follow_up$causes, name)
  horizon <- read_horizons(if (!missing(horizon)) horizon, surv)
  by_row <- n > 1 && length(horizon) == n
  terms <- read_censoring(censoring, censoring_weights, n, if (!by_row) horizon)
  # 0 is censored, 1 the event and 2 a competing one.
  status <- replace(c(0, 2 - chosen)[follow_up$status + 1L], lacks_terms(terms), NA)
  new_event(cbind(time = follow_up$time, status, horizon = if (by_row) horizon, terms), list(
    horizon = if (!by_row) sort(unique(horizon)), cause = follow_up$causes[chosen],
    competing = !all(chosen), controls = check_choice(controls, c("all", "event_free")),
    as_given = if (!by_row) horizon, levels = level_settings(follow_up, chosen)
  ))
}

read_horizons <- function(horizon, surv) {
  check_time_units(horizon, surv)
  if (!is.numeric(horizon) || length(horizon) == 0 || !all(is.finite(horizon) & horizon >= 0)) {
    stop_argument("horizon", "finite times of at least 0, as numbers in the units of follow-up",
                  horizon)
  }
  as.double(horizon)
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

#' An event by a horizon, as an outcome
#'
#' Give `event_by()` as `truth` to ask, say, whether a score tells who dies within five years, when
#' not everyone was followed that long. For the order of all the times, see [c_index()].
#'
#' Cases have the event by the horizon, and controls are followed past it. Each is divided by its
#' chance of staying uncensored, estimated within each group, to stand in for rows censored earlier.
#' By default that chance may depend on the score, through a Cox model; compared scores share one.
#' Intervals allow for its fit. `vignette("censored")` has the rules.
#'
#' Results gain the column `horizon`. Counts such as `n_pos` estimate those of complete follow-up;
#' `n_cases` and `n_controls` are the rows observed. A score may be a matrix with a column for each
#' horizon, or tidymodels' `.pred`.
#'
#' @param surv (`Surv`) Right-censored times, from [survival::Surv()]. For competing risks its
#'   status is a factor, whose first level means censored.
#' @param horizon (numeric vector) Times in the units of `surv`: one, several, or one for each row.
#' @param cause (character vector or `NULL`) With competing risks, the levels that make a case.
#' @param controls (string) `"all"` counts rows with a competing event as controls, and
#'   `"event_free"` leaves them out.
#' @param censoring (`NULL`, string, vector, matrix or data frame) `"independent"` for one
#'   Kaplan-Meier curve, as in other packages. Or up to 100 columns on which censoring depends in
#'   place of the score: labels each get a curve, and numbers enter a Cox model. A warning says
#'   where the data belie your choice.
#' @param censoring_weights (numeric vector, matrix or `NULL`) Your own inverse chances instead,
#'   taken as known: a column for each horizon, `NA` allowed where censored before it.
#' @return An outcome that can be stored as a column.
#' @examplesIf requireNamespace("survival", quietly = TRUE)
#' library(survival)
#' auc_interval(pbc, event_by(Surv(time, status == 2), c(1, 5, 10) * 365), bili)
#'
#' # A transplant competes with death, and the young may be censored sooner.
#' pbc$fate <- factor(pbc$status, 0:2, c("alive", "transplant", "death"))
#' autoplot(roc_points(pbc, event_by(Surv(time, fate), 1825, "death", censoring = age), bili))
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
    as_given = if (!by_row) horizon, levels = level_settings(follow_up, chosen),
    independent = is_independent(censoring)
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

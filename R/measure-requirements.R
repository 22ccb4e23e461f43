# What a measure may need of an analysis: whether that is `met`, and how to `refuse` the measure of
# this `name` where it is not.

requirement <- function(met, ...) {
  message <- c(...)
  list(met = met, refuse = function(analysis, name) stop_call(message))
}

requirements <- list(
  classes = requirement(
    function(analysis) is.null(analysis$study$outcome$follow_up),
    "{.val {name}} needs two classes, but {.arg truth} holds times to an event.",
    i = "Say by when the event counts: {.code event_by({analysis$study$outcome$name}, horizon)}."
  ),
  times = requirement(function(analysis) {
    !is.null(analysis$study$outcome$follow_up) || has_horizons(analysis$study)
  }),
  one_row_each = requirement(
    function(analysis) is.null(analysis$study$outcome$follow_up$start),
    "{.val {name}} is not defined for start-stop rows.", i = "Use {.val harrell_c}."
  ),
  horizons = requirement(
    function(analysis) !is.null(horizon_grid(analysis$study)),
    "{.val {name}} needs two or more horizons, the same in every group.",
    i = "Use {.code event_by(surv, c(1, 2, 3))}. Give risks as a matrix with a column for each
         horizon, or as tidymodels' {.var .pred} column."
  ),
  threshold = requirement(
    function(analysis) !is.null(analysis$thresholds),
    "{.val {name}} needs a {.arg threshold}.",
    i = "Give the score from which a row is called positive. {.fn roc_cutoff} can choose one, on
         other rows."
  ),
  risks = list(
    met = function(analysis) has_risks(analysis$study),
    refuse = function(analysis, name) check_risk_study(analysis$study)
  ),
  # A test that says yes or no lies in [0, 1] too, but has no calibration to speak of.
  graded = requirement(function(analysis) all(is.na(yes_values(analysis)))),
  risk_threshold = list(
    met = function(analysis) {
      thresholds <- unlist(analysis$thresholds)
      all(thresholds >= 0 & thresholds < 1) %in% TRUE
    },
    refuse = function(analysis, name) check_risk_thresholds(analysis$thresholds)
  ),
  same_threshold = requirement(
    function(analysis) {
      set <- compared_with(analysis)
      identical(analysis$thresholds, analysis$thresholds[match(set, set)])
    },
    "{.val {name}} can be compared only at one {.arg threshold} for all that are compared.",
    i = "The threshold says what a false positive costs, so other thresholds give other units."
  ),
  variance = requirement(
    function(analysis) !identical(analysis$over$type$name, "centres"),
    "{.val {name}} has no variance, so centres can't be weighted by it.",
    i = "Put the centre in {.arg by} to see each one's."
  )
)

is_yes_no <- function(score) {
  only_ends <- function(values) all(values %in% c(0, 1, NA))
  length(score) > 0 && only_ends(.subset(score, seq_len(min(length(score), 100)))) &&
    only_ends(unclass(score))
}

# By score: the value that says yes, if the score says only yes or no; otherwise NA.
yes_values <- function(analysis) {
  shared(analysis, "yes", unlist(each_score(analysis, function(study, cells) {
    score <- study$scores$values[[1]]
    ranked <- is.ordered(score) && nlevels(score) == 2
    flag <- !has_score_labels(score) && if (has_rows(analysis)) is_yes_no(score) else
      all(score_span(study, 1) %in% 0:1) &&
        all(compute_points(study, pick_curve(3, origin = FALSE))$points$threshold %in% 0:1)
    if (ranked || flag) ranked + (study$scores$direction[[1]] == "higher") else NA
  })))
}

# Such scores need no threshold. NULL where there is none, or where one would be compared with a
# score of another kind.
yes_thresholds <- function(analysis) {
  yes <- as.double(yes_values(analysis))
  if (!(if (analysis$task == "paired") anyNA(yes) else all(is.na(yes)))) {
    rep_len(lapply(yes, function(value) value[!is.na(value)]), cell_count(analysis$study))
  }
}

# From a call of score_summary() or score_compare() to its studies.

# Returns a list with one entry or, where `case` pairs the levels of `between`, one for each score.
# An entry has its `study`; each row's `case`, if known; `over`, which is NULL or has the `type`,
# the columns' `names` and each row's sampling `unit`; and for paired levels `score` and `between`.
read_measured <- function(over_type, frame = parent.frame()) {
  given <- eval(quote(rlang::enquos(over = over, case = case)), frame)
  type <- read_over_type(over_type, given$over, given$case)
  read <- read_study(list(), interval = TRUE, frame = frame,
                     build = function(columns, call) measured_studies(columns, call, type))
  if (is.environment(read)) list(list(study = read)) else read
}

measured_studies <- function(columns, call, type) {
  numbered <- if (is.data.frame(call$data)) row_number_column(call$data)
  parts <- with_parts(changed(columns, numbered = numbered), type)
  check_cases(parts, type)
  if (!pairs_cases(parts, type)) {
    entry <- measured_study(parts, call, type)
    guard_call(call, columns, entry$study)
    return(list(entry))
  }
  direction <- read_direction(call$direction, names(parts$scores))
  Map(function(paired, score) {
    entry <- measured_study(paired, changed(call, direction = direction[[score]]), type)
    guard_call(call, changed(columns, scores = columns$scores[score]),
               list(outcome = entry$study$outcome, scores = list(direction = direction)))
    c(entry, list(score = score, between = columns$between$name))
  }, paired_columns(parts), names(parts$scores))
}

measured_study <- function(columns, call, type) {
  timed <- inherits(columns$truth$values, c("Surv", "Surv2"))
  if (timed && length(attr(columns$truth$values, "states")) > 1) {
    stop_outcome(c(
      "{.arg truth} {.var {columns$truth$name}} has several kinds of event.",
      i = "Say which counts, and by when: {.code event_by({columns$truth$name}, horizon, cause)}."
    ))
  }
  study <- if (timed) ordered_study(columns, call) else binary_study(columns, call)
  in_study <- function(column) {
    if (!is.null(column)) {
      as.integer(vctrs::vec_group_id(column$values))[study$outcome$row_order %||% TRUE]
    }
  }
  unit <- if (identical(type$name, "readers")) in_study(columns$cluster %||% columns$case)
  list(study = study, case = in_study(columns$case %||% columns$numbered),
       over = if (!is.null(type)) {
         list(type = type, types = type$name, names = names(columns$over), unit = unit)
       })
}

# Where levels stand as the scores, thresholds that were given for the score or by level are theirs.
thresholds_of_levels <- function(threshold, entry) {
  if (is.null(entry$score)) {
    return(threshold)
  }
  levels <- entry$study$predictors
  if (!is.data.frame(threshold)) {
    own <- names(threshold) %in% entry$score
    return(if (any(own)) unname(do.call(c, as.list(unname(threshold[own])))) else threshold)
  }
  check_result_columns(threshold, c("predictor", "threshold"), "roc_cutoff", "threshold")
  own <- vctrs::vec_slice(threshold, threshold$predictor == entry$score)
  if (nrow(own) == 0) {
    return(threshold)
  }
  level <- own[[entry$between]]
  own[[entry$between]] <- NULL
  if (is.null(level)) {
    own <- vctrs::vec_rep_each(own, length(levels))
  }
  own$predictor <- rep_len(if (is.null(level)) levels else level_names(level, seq_along(level)),
                           nrow(own))
  own
}

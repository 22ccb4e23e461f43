# The arguments that c_index() and c_compare() add for times to an event.

# The `build` of read_study(), for a verb that has the arguments of c_index().
pair_study_builder <- function(rule, horizon, cause, censoring, censoring_weights) {
  quos <- rlang::enquos(censoring = censoring, censoring_weights = censoring_weights)
  function(columns, call) {
    events <- Map(function(quo, arg) censoring_values(call$data, quo, arg), quos, names(quos))
    study <- ordered_study(columns, call, c(list(horizon = horizon, cause = cause), events),
                           weighs = rule$method == "uno")
    if (rule$method == "uno") {
      check_model_count(study$outcome$follow_up, length(study$predictors))
    }
    terms <- study$outcome$follow_up$terms
    if (!is.null(terms) && rule$method != "uno") {
      stop_call(c("Harrell's C makes no allowance for censoring, and so takes no model or weights.",
                  i = "Add {.code method = \"uno\"} to use {.arg censoring} or its weights."))
    }
    if ("weight" %in% colnames(terms) && is.infinite(rule$horizon)) {
      stop_call("{.arg censoring_weights} need the {.arg horizon} that they were made for.")
    }
    study
  }
}

# An expression in the columns, or a selection of some.
censoring_values <- function(data, quo, arg) {
  if (lists_names(quo) || is_selection(quo, arg)) {
    return(list2DF(.subset(data, select_columns(data, quo, arg))))
  }
  values <- evaluate_column(data, quo, rlang::as_label(quo), arg)
  is_name <- rlang::is_string(values) && values %in% names(data) && !is_independent(values)
  if (is_name) column_named(data, values, arg) else values
}

# As in c(age, site), where c(0.5, 2) would be values.
lists_names <- function(quo) {
  rlang::quo_is_call(quo, "c") && all(vapply(rlang::call_args(quo), is.symbol, NA))
}

# The `follow_up` that src/bind-c-index.cpp reads.
pair_follow_up <- function(study, rule) {
  follow_up <- study$outcome$follow_up
  if (rule$method == "uno" && !is.null(follow_up$start)) {
    stop_call(c(
      "Uno's weights are not defined for the start-stop rows of {.var {study$outcome$name}}.",
      i = "Use {.code method = \"harrell\"}."
    ))
  }
  if (rule$method != "uno" || !follow_up$high_is_late) {
    return(c(follow_up, list(models = NULL, tested = FALSE)))
  }
  strata <- if (is.null(study$groups$within)) study else split_within(study)$study
  sample <- censoring_samples(strata, follow_up, core_input(strata), 1)[[1]]
  c(follow_up, list(models = sample$models, tested = is_chosen_model(follow_up)))
}

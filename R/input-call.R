# The other ways to call a verb, each rewritten as `verb(data, truth, score)`. `call` is what
# capture_call() has. A rewritten one may hold `values`: for an argument, a named list of what
# stands for it. If `counted`, its weights count rows unless `weight_type` says otherwise. `bare`
# says that it had no data, and `own_rows` that they are those of its model.

rewrite_call <- function(call, frame) {
  if (rlang::is_formula(call$data)) {
    return(formula_call(call, call$data, rows = given_value(call$truth, "data")))
  }
  call <- table_call(call)
  data <- call$data
  if (is_remote(data) || is.data.frame(data) && !holds_resamples(data)) {
    return(if (rlang::quo_is_missing(call$score)) unscored_call(call) else call)
  }
  typed <- list(substitute(data, frame))
  object_call(call, if (!rlang::is_missing(typed[[1]])) expression_text(typed[[1]]), frame)
}

# `data` is no table, and `label` is how it was typed; NULL if it was left out.
object_call <- function(call, label, frame) {
  data <- call$data
  check_unpacked(data, label)
  if (inherits(data, "exactroc_columns")) {
    call
  } else if (holds_resamples(data)) {
    resamples_call(call, label)
  } else if (is_model(data)) {
    model_call(call, label)
  } else if (rlang::is_bare_list(data) && any(vapply(data, is_model, NA))) {
    stop_several_models()
  } else if (is.null(label) || is.atomic(data)) {
    vector_call(call, label, frame)
  } else {
    call
  }
}

# Other packages' objects that hold the rows, and what to give in their place.
unpacking_lines <- c(
  mids = 'mice::complete(%s, "long")', roc = "%s$response, %s$predictor",
  Prediction = "%s$truth, %s$prob", resamples = "list(old = train1, new = train2)"
)

check_unpacked <- function(data, label) {
  kind <- intersect(class(data), names(unpacking_lines))
  if (length(kind) > 0) {
    stop_call(c(
      "{.arg data} can't be {.obj_type_friendly {data}}.",
      i = "In its place, give
           {.code {gsub('%s', label, unpacking_lines[[kind[[1]]]], fixed = TRUE)}}."
    ))
  }
}

given_value <- function(quo, arg) {
  if (!rlang::quo_is_missing(quo)) {
    evaluate_column(vctrs::new_data_frame(), quo, expression_text(quo), arg)
  }
}

# Sets the arguments that the verb has and the user left out.
with_defaults <- function(call, ...) {
  defaults <- without_nulls(list(...))
  for (arg in intersect(names(defaults), names(call))) {
    if (is.null(call[[arg]]) || identical(call[[arg]], null_quosure)) {
      call[[arg]] <- defaults[[arg]]
    }
  }
  call
}

# A data frame without `score`: `truth` may be a formula.
unscored_call <- function(call) {
  if (is_result(call$data)) {
    stop_result_as_data(call$data)
  }
  if (rlang::quo_is_call(call$truth, "~")) {
    return(formula_call(call, rlang::quo_get_expr(call$truth), rlang::quo_get_env(call$truth)))
  }
  formula <- attempt(rlang::eval_tidy(call$truth))
  if (rlang::is_formula(formula)) formula_call(call, formula) else call
}

stop_result_as_data <- function(result) {
  stop_call(c(
    "{.arg data} is a result, which does not keep the rows that it came from.",
    i = "Give the rows again: {.code {call_code(verb_call(), stored_settings(result))}}.",
    i = "For vectors, leave {.code data} out."
  ))
}

# The verb of `call` on the columns behind a result with these `settings`.
call_code <- function(call, settings) {
  labels <- c(settings$positive, settings$negative)
  lower <- settings$direction[settings$direction == "lower"]
  by <- setdiff(settings$by, "horizon")
  verb <- if (is.null(call)) "auc_interval" else rlang::call_name(call)
  scores <- names(settings$direction) %||% "p"
  if (endsWith(verb, "_compare") && length(scores) == 1) {
    scores <- c(scores, "other")
  }
  sprintf("%s(%s)", verb, toString(c(
    "data", as_code(settings$truth %||% "y"), columns_code(scores),
    if (is.null(c(settings$event, conventional_positive(labels)))) {
      paste("positive =", show_text(settings$positive, 200))
    },
    if (length(lower) > 0) paste("direction =", deparse1(lower)),
    sprintf("weights = %s", settings$weights), if (length(by) > 0) paste("by =", columns_code(by))
  )))
}

formula_call <- function(call, formula, env = environment(formula), rows = call$data) {
  if (length(formula) != 3 || !rlang::quo_is_missing(call$score)) {
    stop_call(c("A formula needs the outcome on its left, and takes the place of {.arg score}.",
                i = "Write {.code auc_exact(y ~ a + b, data)}, and name any further argument."))
  }
  call$truth <- rlang::new_quosure(formula[[2]], env)
  call$score <- rlang::new_quosure(as.call(c(quote(c), formula_terms(formula[[3]]))), env)
  if (!is.null(rows)) {
    return(table_call(changed(call, data = rows)))
  }
  bare_outcome(call, with_valid_statuses(given_value(call$truth, "truth")),
               expression_text(call$truth))
}

# The right side of a formula as the parts of a selection.
formula_terms <- function(side) {
  if (rlang::is_call(side, c("+", "("))) {
    return(do.call(c, lapply(as.list(side)[-1], formula_terms)))
  }
  if (identical(side, quote(.))) {
    return(list(quote(tidyselect::everything())))
  }
  if (rlang::is_call(side, "-", n = 2) && "." %in% all.vars(side[[2]])) {
    return(c(formula_terms(side[[2]]), call("-", as.call(c(quote(c), formula_terms(side[[3]]))))))
  }
  operators <- c("-", "*", "/", ":", "^", "|", "%in%", "strata", "cluster", "offset")
  if (is.numeric(side) || rlang::is_call(side, operators)) {
    stop_call(c(
      "Each term of a formula is a score, which {.code {deparse1(side)}} is not.",
      i = "To compute one, wrap it in {.fn I}. For groups, use {.arg by} or {.arg within}.",
      i = "To combine terms, fit a model: {.code score_summary(glm(y ~ a * b, binomial, data))}."
    ))
  }
  list(side)
}

bare_outcome <- function(call, outcome, label) {
  call$data <- vctrs::new_data_frame(n = NROW(outcome))
  call$values$truth <- rlang::set_names(list(outcome), label)
  call
}

vector_call <- function(call, label, frame) {
  given <- typed_vectors(call, label, frame)
  read <- function(x, arg) {
    if (is.list(x)) x else list(value = given_value(x, arg), label = expression_text(x))
  }
  outcome <- with_valid_statuses(read(given[[1]], "truth"))
  call <- bare_outcome(call, outcome$value, outcome$label)
  score <- read(given[[2]], "score")
  # c(a, b) is two scores, unless it joins the parts of one.
  if (NROW(score$value) != NROW(outcome$value) && lists_expressions(given[[2]])) {
    return(changed(call, score = given[[2]]))
  }
  call$values$score <- rlang::set_names(list(score$value), score$label)
  changed(call, bare = TRUE)
}

# The outcome and the scores, each a quosure or a `value` with its `label`. By position they fill
# whichever of `data`, `truth` and `score` were not named.
typed_vectors <- function(call, label, frame) {
  given <- c(if (!is.null(label)) list(data = list(value = call$data, label = label)),
             Filter(Negate(rlang::quo_is_missing), call[c("truth", "score")]))
  if (length(given) != 2 || identical(given$data, list(value = NULL, label = label))) {
    stop_not_vectors(call$data)
  }
  turned <- is.null(given$score) && "truth" %in% names(rlang::frame_call(frame))
  if (turned) rev(given) else given
}

lists_expressions <- function(quo) {
  is.call(quo) && rlang::quo_is_call(quo, "c") && length(all.vars(quo)) > 0
}

stop_not_vectors <- function(data) {
  stop_call(c(
    "{.arg data} must be a data frame, not {.obj_type_friendly {data}}.",
    i = "Without one, give the outcome and then the scores: {.code auc_exact(y, p)} or
         {.code auc_compare(y, list(old = p, new = q))}. Name any further argument."
  ))
}

# A table's dimensions become columns. Their labels have an order only where they show one.
table_call <- function(call) {
  if (!inherits(call$data, "table") || length(dim(call$data)) < 2) {
    return(call)
  }
  cells <- as.data.frame(call$data)
  cells[] <- lapply(cells, function(column) {
    labels <- levels(column)
    positive <- if (length(labels) == 2) conventional_positive(labels)
    if (is.factor(column) && all(is_plain_number(labels) | is.na(labels))) {
      as.double(labels)[column]
    } else if (is.null(positive)) {
      column
    } else {
      ordered(column, labels[order(positive)])
    }
  })
  with_defaults(changed(call, data = cells, counted = TRUE), weights = rlang::quo("Freq"))
}

# The data frame or table that a verb was given, if any, wherever it stands in the call.
typed_data <- function(frame) {
  given <- function(arg) if (!eval(call("missing", as.name(arg)), frame)) get(arg, frame)
  data <- given("data")
  if (rlang::is_formula(data)) {
    data <- given("truth")
  }
  if (is.data.frame(data) || is_remote(data)) data
}

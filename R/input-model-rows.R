# `verb(fit)`: a glm or Cox model on the rows and weights that it was fitted to.

model_call <- function(call, label) {
  fit <- call$data
  if (!rlang::quo_is_missing(call$score) || is_model(second <- second_argument(call))) {
    stop_several_models()
  }
  name <- if (nchar(label) > 30) "model" else label
  call$values$score <- rlang::set_names(list(fit), name)
  formula <- model_formula(fit)
  if (is.data.frame(second) && !is.null(formula)) {
    return(changed(call, data = second,
                   truth = rlang::new_quosure(formula[[2]], environment(formula))))
  }
  # Other kinds, such as a survey's, have a design that their rows and weights do not show.
  if (!(is_logistic(fit) || is_cox(fit)) || !class(fit)[[1]] %in% c("glm", "gam", "coxph", "coxph.penal")) {
    stop_call(c(
      "Only a binomial glm or a Cox model can stand alone, not {.obj_type_friendly {fit}}.",
      i = "Give rows to judge it on: {.code score_summary(data, y, {name})}."
    ))
  }
  own_rows_call(changed(call, own_rows = TRUE), fit, name, expression_text(formula[[2]]))
}

# It may also be an outcome in the model's own columns, such as event_by().
second_argument <- function(call) {
  tryCatch(suppressWarnings(rlang::eval_tidy(call$truth)), error = function(error) NULL)
}

stop_several_models <- function() {
  stop_call(c(
    "Models are compared on the rows of a data frame, best new ones.",
    i = "Write {.code score_compare(data, y, c(old = fit1, new = fit2))}."
  ))
}

own_rows_call <- function(call, fit, name, outcome) {
  frame <- own_frame(fit, name)
  source <- training_data(fit)
  rows <- match(rownames(frame), rownames(source))
  call$data <- if (anyNA(rows)) as.data.frame(as.list(frame), optional = TRUE) else source[rows, , drop = FALSE]
  response <- frame[[1]]
  weights <- stats::model.weights(frame)
  if (is.numeric(response) && is.null(dim(response)) && !all(response %in% 0:1)) {
    response <- zapsmall(cbind(response, 1 - response) * (weights %||% 1), 12)
    weights <- NULL
  }
  if (holds_counts(response)) {
    colnames(response) <- c("events", "non_events")
  }
  if (rlang::quo_is_missing(call$truth)) {
    call$values$truth <- rlang::set_names(list(response), outcome)
  }
  defaults <- without_nulls(list(
    weights = if (any(weights != 1)) weights, cluster = frame[["(cluster)"]] %||% frame[["(id)"]]
  ))
  for (arg in intersect(names(defaults), names(Filter(Negate(is_given), call[column_arguments])))) {
    call$values[[arg]] <- rlang::set_names(defaults[arg], paste0("(", arg, ")"))
  }
  # As the model's own standard errors take them.
  changed(call, counted = !is.null(call$values$weights) && all(weights == round(weights)) &&
            if (is_cox(fit)) is.null(fit$naive.var) else fit$family$family == "binomial")
}

# A Cox model does not keep its rows, and looks them up again.
own_frame <- function(fit, name) {
  if (is_cox(fit)) {
    check_package("survival", "to read a Cox model")
  }
  frame <- tryCatch(stats::model.frame(fit), error = function(error) NULL)
  same <- NROW(frame) == length(fit$linear.predictors) && (!is_cox(fit) || is.null(fit[["y"]]) ||
    isTRUE(all.equal(as.vector(unclass(frame[[1]])), as.vector(unclass(fit$y)), tolerance = 1e-6)))
  if (!same) {
    stop_score(c(
      "The rows that {.var {name}} was fitted to have changed, or are gone.",
      i = "Fit it again, with {.code model = TRUE} to keep them."
    ))
  }
  frame
}

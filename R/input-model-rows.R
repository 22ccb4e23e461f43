# `verb(fit)`: a glm or Cox model on the rows and weights that it was fitted to.

model_call <- function(call, label) {
  fit <- call$data
  # This may also be an outcome in the model's own columns, such as event_by().
  second <- attempt(rlang::eval_tidy(call$truth))
  if (!rlang::quo_is_missing(call$score) || is_model(second)) {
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
  plain <- class(fit)[[1]] %in% c("glm", "gam", "coxph", "coxph.penal")
  if (!plain || !(is_logistic(fit) || is_cox(fit))) {
    stop_call(c(
      "Only a binomial glm or a Cox model can stand alone, not {.obj_type_friendly {fit}}.",
      i = "Give rows to judge a model on, as in {.code score_summary(data, y, fit)}, or the outcome
           and its scores: {.code score_summary(y, p)}."
    ))
  }
  own_rows_call(changed(call, own_rows = TRUE), fit, name, expression_text(formula[[2]]))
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
  call$data <- if (anyNA(rows)) frame else vctrs::vec_slice(as.data.frame(source), rows)
  own <- own_columns(frame)
  left_out <- c(if (rlang::quo_is_missing(call$truth)) "truth",
                names(Filter(function(quo) identical(quo, null_quosure), call)))
  labels <- c(truth = outcome, weights = "(weights)", cluster = "(cluster)")
  for (arg in intersect(names(own), left_out)) {
    call$values[[arg]] <- rlang::set_names(own[arg], labels[[arg]])
  }
  # Weights count rows where the model's own standard errors say so.
  counts <- if (is_cox(fit)) is.null(fit$naive.var) else fit$family$family == "binomial"
  changed(call, counted = counts && !is.null(call$values$weights) && all(own$weights %% 1 == 0))
}

own_columns <- function(frame) {
  truth <- frame[[1]]
  weights <- stats::model.weights(frame)
  # Shares of events, weighted by their trials.
  if (is.numeric(truth) && is.null(dim(truth)) && !all(truth %in% 0:1)) {
    truth <- round(cbind(truth, 1 - truth) * (weights %||% 1), 6)
    weights <- NULL
  }
  if (holds_counts(truth)) {
    colnames(truth) <- c("events", "non_events")
  }
  without_nulls(list(truth = truth, weights = if (any(weights != 1)) weights,
                     cluster = frame[["(cluster)"]] %||% frame[["(id)"]]))
}

# A Cox model does not keep its rows, and looks them up again.
own_frame <- function(fit, name) {
  if (is_cox(fit)) {
    check_package("survival", "to read a Cox model")
  }
  frame <- attempt(stats::model.frame(fit))
  same <- NROW(frame) == length(fit$linear.predictors) && (!is_cox(fit) || is.null(fit[["y"]]) ||
    isTRUE(all.equal(as.vector(unclass(frame[[1]])), as.vector(unclass(fit$y)), tolerance = 1e-6)))
  if (!same) {
    stop_rows_changed(name)
  }
  frame
}

stop_rows_changed <- function(name) {
  stop_score(c(
    "The rows that {.var {name}} was fitted to have changed, or are gone.",
    i = "Fit it again, with {.code model = TRUE} to keep them."
  ))
}

# A fitted model as a score. Each is asked through its own predict().

is_model <- function(x) {
  is.object(x) && !is.atomic(x) && !is.language(x) &&
    (!vctrs::vec_is(x) && is.null(dim(x)) || holds_resamples(x))
}

# rms's models inherit from these, but predict in their own way.
is_logistic <- function(fit) {
  inherits(fit, "glm") && !inherits(fit, "rms") && endsWith(stats::family(fit)$family, "binomial")
}

is_cox <- function(fit) {
  inherits(fit, "coxph") && !inherits(fit, c("rms", "coxphms", "clogit")) &&
    is.null(attr(fit$terms, "specials")$tt)
}

# A score's `values`, whether they are `apparent`, and any `strata`. On its own rows it can `refit`.
model_score <- function(fit, name, context) {
  timed <- holds_times(context$truth$values)
  if (if (timed) is_logistic(fit) else is_cox(fit)) {
    stop_mismatched_model(fit, name)
  }
  score <- if (timed) {
    cox_score(fit, name, context)
  } else {
    predicted <- class_risks(fit, name, context)
    position <- predicted_position(predicted, truth_classes(context), fit, name)
    list(values = unname(predicted$risks[, position]), apparent = predicted$apparent,
         turned = position == 1)
  }
  refit <- list(fit = fit, call = context$call, turned = score$turned)
  c(score, if (isTRUE(context$call$own_rows)) list(refit = refit))
}

# The `risks` of each class, and where the model's outcome can be computed, the share of each class
# that was `observed` in each row.
class_risks <- function(fit, name, context) {
  data <- context$call$data
  if (is_logistic(fit)) {
    return(glm_risks(fit, name, data, isTRUE(context$call$own_rows)))
  }
  risks <- predicted_on(fit, name, data, type = "prob")
  if (NCOL(risks) < 2 || is.null(colnames(risks)) || !is.numeric(as.matrix(risks))) {
    stop_unreadable(fit, name)
  }
  response <- model_response(fit, data)
  list(
    risks = as.matrix(risks), apparent = was_fitted_to(fit, data),
    observed = if (!is.null(response)) {
      outer(as.character(response), class_names(colnames(risks)), `==`)
    }
  )
}

glm_risks <- function(fit, name, data, own) {
  risk <- if (own) fit$fitted.values else predicted_on(fit, name, data, type = "response")
  risk <- as.vector(risk)
  trained <- stats::model.frame(fit)[[1]]
  share <- success_share(if (own) trained else model_response(fit, data), trained)
  list(
    risks = `colnames<-`(cbind(1 - risk, risk), glm_classes(trained)),
    observed = if (!is.null(share)) cbind(1 - share, share),
    apparent = own || has_own_rows(risk, fit$fitted.values)
  )
}

# A glm predicts all but the first level of a factor.
glm_classes <- function(trained) {
  if (is.factor(trained)) {
    c(levels(trained)[[1]], paste(levels(trained)[-1], collapse = " or "))
  } else if (is.logical(trained) || is.matrix(trained)) {
    c("FALSE", "TRUE")
  } else {
    c("0", "1")
  }
}

success_share <- function(response, trained) {
  if (is.factor(trained)) {
    if (any(as.character(response) %in% levels(trained))) {
      as.double(match(as.character(response), levels(trained)) > 1)
    }
  } else if (holds_counts(response)) {
    response[, 1] / rowSums(response)
  } else if (is.numeric(response) || is.logical(response)) {
    as.double(response)
  }
}

model_formula <- function(fit) {
  formula <- attempt(stats::terms(fit))
  if (length(formula) == 3) formula
}

# The model's outcome in `data`, or NULL if that lacks its columns.
model_response <- function(fit, data) {
  formula <- model_formula(fit)
  if (any(looked_up(formula[[2]]) %in% names(data))) {
    response <- attempt(eval(formula[[2]], data, environment(formula)))
    if (NROW(response) == nrow(data)) response
  }
}

# The rows show which class is which, even where `truth` recodes the model's outcome. Without that
# outcome the labels must match, and TRUE for a condition such as `y == "a"` is no label.
predicted_position <- function(predicted, classes, fit, name) {
  position <- if (is.null(predicted$observed)) {
    if (!identical(colnames(predicted$risks), c("FALSE", "TRUE")) ||
          !is.call(model_formula(fit)[[2]])) {
      positive_position(colnames(predicted$risks), classes)
    }
  } else {
    which(colSums(abs(predicted$observed - classes$share) > 1e-8, na.rm = TRUE) == 0)
  }
  if (length(position) > 1) {
    position <- positive_position(colnames(predicted$risks), classes)
  }
  if (length(position) == 0) {
    stop_score(c(
      "Can't tell which class of the model {.var {name}} is {show_text(classes$positive)}: it is of
       another outcome, with the classes {show_some(show_text(colnames(predicted$risks)))}.",
      i = "Give that class's probability as {.arg score}.",
      i = if (is_logistic(fit)) {
        "That of {show_text(colnames(predicted$risks)[[2]])} is {.code {predict_code(fit, name)}}."
      }
    ))
  }
  position
}

# One prediction for each row of `data`, though the model leave out the incomplete ones.
predicted_on <- function(fit, name, data, ...) {
  if (length(data) == 0) {
    stop_score(c(
      "The model {.var {name}} needs rows to predict.",
      i = "Write {.code score_summary(data, y, {name})}, or for its own rows
           {.code score_summary({name})}."
    ))
  }
  variables <- looked_up(model_formula(fit)[[3]])
  check_predicts_data(fit, name, setdiff(variables, names(data)))
  predicted <- withCallingHandlers(
    stats::predict(fit, data, ...), error = function(error) stop_unreadable(fit, name, error)
  )
  if (NROW(predicted) == nrow(data)) {
    return(predicted)
  }
  complete <- which(vctrs::vec_detect_complete(data[intersect(variables, names(data))]))
  if (!vctrs::vec_is(predicted) || NROW(predicted) != length(complete)) {
    stop_unreadable(fit, name)
  }
  vctrs::vec_slice(predicted, match(seq_len(nrow(data)), complete))
}

# predict() falls back on the vectors that a model was fitted to, as with `d$y ~ d$x`.
check_predicts_data <- function(fit, name, absent) {
  fitted <- NROW(if (is.list(fit)) fit[["y"]])
  env <- environment(model_formula(fit))
  stale <- Filter(function(variable) fitted > 0 && NROW(get0(variable, env)) >= fitted, absent)
  if (length(stale) > 0) {
    stop_score(c(
      "The model {.var {name}} uses {.var {stale}}, which {.arg data} lacks.",
      i = "Fit it to the columns of a data frame, as in {.code glm(y ~ x, binomial, data)}."
    ))
  }
}

has_own_rows <- function(predicted, fitted) {
  predicted <- as.vector(stats::na.omit(as.vector(predicted)))
  length(predicted) == length(fitted) &&
    isTRUE(all.equal(sort(predicted), sort(as.vector(fitted)), tolerance = 1e-10))
}

# The data frame that the model's call names, which may since have changed; or NULL.
training_data <- function(fit) {
  if (is.list(fit) && is.data.frame(fit[["data"]])) {
    return(fit[["data"]])
  }
  found <- attempt(eval(stats::getCall(fit)[["data"]], environment(model_formula(fit))))
  if (is.data.frame(found)) found
}

was_fitted_to <- function(fit, data) {
  trained <- training_data(fit)
  shared <- intersect(names(trained), names(data))
  length(shared) > 1 && identical(.subset(trained, shared), .subset(data, shared))
}

# The call that gives a model's risks, where that is not `type = "prob"`.
predict_lines <- c(
  lda = "predict(%s, data)$posterior", qda = "predict(%s, data)$posterior",
  lrm = 'predict(%s, data, type = "fitted")', multinom = 'predict(%s, data, type = "probs")',
  naiveBayes = 'predict(%s, data, type = "raw")', ranger = "predict(%s, data)$predictions",
  tune_results = 'predict(tune::extract_workflow(%s), data, type = "prob")',
  Learner = 'predict(%s, data, predict_type = "prob")', survreg = "-predict(%s, data)",
  glmnet = 'predict(%s, x, type = "response")', merMod = 'predict(%s, data, type = "response")',
  coxph = "predict(%s, data)", glm = 'predict(%s, data, type = "response")',
  lm = "predict(%s, data)", svm = 'attr(predict(%s, data, probability = TRUE), "probabilities")'
)

predict_code <- function(fit, name) {
  known <- predict_lines[inherits(fit, names(predict_lines), which = TRUE) > 0]
  sprintf(c(known, "predict(%s, data, ...)")[[1]], if (name == make.names(name)) name else "fit")
}

stop_unreadable <- function(fit, name, error = NULL) {
  stop_score(c(
    "Can't get a risk for each row from {.var {name}}, {.obj_type_friendly {fit}}.",
    i = "Give as {.arg score} a number that rises with the risk of the positive class, as in
         {.code {predict_code(fit, name)}}."
  ), parent = error)
}

stop_mismatched_model <- function(fit, name) {
  stop_score(c(
    "The model {.var {name}} is of {if (is_cox(fit)) 'times, but' else 'classes, but'} {.arg truth}
     holds {if (is_cox(fit)) 'classes' else 'times'}.",
    i = if (is_cox(fit)) "Give {.code event_by(Surv(time, status), horizon)} as {.arg truth}.",
    i = "To judge it on this outcome, give {.code {predict_code(fit, name)}} as {.arg score}."
  ))
}

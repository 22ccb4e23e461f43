# Refitting a model's own design matrix. Knots and other choices that the formula made stay fixed.

# A function of the weights of the rows of `columns`, which gives the score of every row.
refitter <- function(refit, columns) {
  fit <- refit$fit
  call <- refit$call
  name <- names(columns$scores)
  plain <- identical(class(fit), "coxph") ||
    identical(class(fit), c("glm", "lm")) && identical(fit$method, "glm.fit")
  if (!plain || is_given(call$weights) || is_given(call$over)) {
    stop_call(c(
      "Optimism is corrected only for a plain {.fn glm} or {.fn survival::coxph}, with its own
       weights and without {.arg over}.",
      i = "{.code score_summary(data, y, {name})} gives the apparent estimates. For honest ones,
           give it new rows, or cross-validate."
    ))
  }
  beta <- stats::coef(fit)
  frame <- own_frame(fit, name)
  # Counts take two rows each.
  rows <- rep_len(seq_len(nrow(frame)), NROW(columns$truth$values))
  model <- list(
    x = stats::model.matrix(fit)[rows, !is.na(beta), drop = FALSE],
    offset = (stats::model.offset(frame) %||% double(nrow(frame)))[rows], start = beta[!is.na(beta)]
  )
  # A refit that failed has no coefficients, and a term that a sample can't estimate has NA.
  model$linear <- function(beta) {
    beta <- if (is.null(beta)) NA * model$start else replace(beta, is.na(beta), 0)
    as.vector(model$x %*% beta) + model$offset
  }
  if (stats::sd(model$linear(model$start) - fit$linear.predictors[rows]) > 1e-6) {
    stop_rows_changed(name)
  }
  if (is_cox(fit)) {
    return(cox_refitter(fit, model, fit[["y"]] %||% frame[[1]], call$data, columns$truth$values))
  }
  positive <- truth_classes(c(columns, list(call = call)))$share
  glm_refitter(fit, model, if (refit$turned) 1 - positive else positive, refit$turned)
}

glm_refitter <- function(fit, model, y, turned) {
  # From coefficients on their way to infinity, the iterations may not find their way back.
  start <- if (all(abs(fit$linear.predictors) < 10)) model$start
  function(weights) {
    drawn <- which(weights > 0)
    # A sample may be separated, or lack a level of a factor, as a new study could.
    refitted <- attempt(stats::glm.fit(
      model$x[drawn, , drop = FALSE], y[drawn], weights[drawn], offset = model$offset[drawn],
      start = start, family = fit$family, control = fit$control
    ))
    risk <- pmin.int(fit$family$linkinv(model$linear(refitted$coefficients)), 1)
    if (turned) 1 - risk else risk
  }
}

cox_refitter <- function(fit, model, y, data, truth) {
  strata <- as.integer(vctrs::vec_group_id(cox_strata(fit, data) %||% integer(nrow(y))))
  fitter <- if (ncol(y) == 2) survival::coxph.fit else survival::agreg.fit
  horizons <- if (inherits(truth, "exactroc_event")) event_horizons(truth)$horizons
  function(weights) {
    drawn <- which(weights > 0)
    refitted <- attempt(fitter(
      model$x[drawn, , drop = FALSE], y[drawn], strata[drawn], model$offset[drawn], model$start,
      survival::coxph.control(), weights[drawn], fit$method, NULL, resid = FALSE
    ))
    linear <- model$linear(refitted$coefficients)
    if (is.null(horizons)) {
      return(linear)
    }
    relative <- exp(linear - max(linear))
    hazards <- vapply(split(seq_along(strata), strata), function(rows) {
      breslow_hazard(unclass(y)[rows, , drop = FALSE], weights[rows], relative[rows], horizons)
    }, horizons)
    hazards <- matrix(hazards, ncol = length(horizons), byrow = TRUE,
                      dimnames = list(NULL, horizons))
    event_score_column(-expm1(-hazards[strata, , drop = FALSE] * relative), "risk", truth)$values
  }
}

# The cumulative hazard by each horizon where the `relative` hazard is 1. `y` is a Surv's matrix.
breslow_hazard <- function(y, weights, relative, horizons) {
  events <- which(y[, ncol(y)] == 1 & weights > 0)
  at <- y[events, ncol(y) - 1]
  reaching <- function(times) {
    rows <- order(times)
    from_each <- c(rev(cumsum(rev((weights * relative)[rows]))), 0)
    from_each[findInterval(at, times[rows], left.open = TRUE) + 1]
  }
  at_risk <- reaching(y[, ncol(y) - 1]) - if (ncol(y) == 3) reaching(y[, 1]) else 0
  vapply(horizons, function(horizon) sum((weights[events] / at_risk)[at <= horizon]), 0)
}

# A Cox model as a score: its linear predictor, or its risk by each horizon of an event.

cox_score <- function(fit, name, context) {
  if (!is_cox(fit)) {
    stop_unreadable(fit, name)
  }
  check_package("survival", "to predict from a Cox model")
  data <- context$call$data
  own <- isTRUE(context$call$own_rows)
  linear <- as.vector(
    if (own) fit$linear.predictors else predicted_on(fit, name, data, reference = "sample")
  )
  # Versions of survival centre an offset in different ways.
  centred <- function(x) x - min(x, Inf, na.rm = TRUE)
  apparent <- own || has_own_rows(centred(linear), centred(fit$linear.predictors))
  strata <- cox_strata(fit, data)
  event <- context$truth$values
  if (!inherits(event, "exactroc_event")) {
    return(list(values = linear, apparent = apparent, strata = strata))
  }
  horizons <- event_horizons(event)$horizons
  check_cox_event(fit, name, event, horizons)
  # One curve for each stratum gives every row's, since their hazards are proportional.
  stratum <- vctrs::vec_group_id(strata %||% integer(length(linear)))
  known <- which(!is.na(linear) & vctrs::vec_detect_complete(strata %||% linear))
  first <- known[!duplicated(stratum[known])]
  hazards <- matrix(NA_real_, length(first), length(horizons), dimnames = list(NULL, horizons))
  for (i in seq_along(first)) {
    curve <- withCallingHandlers(
      survival::survfit(fit, data[first[[i]], , drop = FALSE], se.fit = FALSE),
      error = function(error) stop_unreadable(fit, name, error)
    )
    hazards[i, ] <- c(0, curve$cumhaz)[findInterval(horizons, curve$time) + 1]
  }
  like <- match(stratum, stratum[first])
  list(values = -expm1(-hazards[like, , drop = FALSE] * exp(linear - linear[first][like])),
       apparent = apparent)
}

# A data frame with the model's strata() terms, or NULL.
cox_strata <- function(fit, data) {
  terms <- as.list(attr(fit$terms, "variables"))[1 + attr(fit$terms, "specials")$strata]
  if (length(terms) > 0) {
    names(terms) <- vapply(terms, function(term) toString(all.vars(term)), "")
    mask <- list2env(list(strata = survival::strata), parent = environment(fit$terms))
    vctrs::new_data_frame(lapply(terms, eval, data, mask))
  }
}

check_cox_event <- function(fit, name, event, horizons) {
  if (event_definition(event)$competing) {
    stop_score(c(
      "The Cox model {.var {name}} knows no competing events, and so overstates the risk.",
      i = "To rank the rows, give {.code predict({as_code(name)}, data)} as {.arg score}. For risks,
           give those of a model of all the causes."
    ))
  }
  last <- if (is.null(fit[["y"]])) Inf else max(fit$y[, ncol(fit$y) - 1])
  if (max(horizons) > last) {
    stop_score(c(
      "The Cox model {.var {name}} has no risk by {max(horizons)}: its rows end at {last}.",
      i = "Choose an earlier {.arg horizon}, in the units of the model's times."
    ))
  }
}

# A stratified model does not rank rows of different strata, so pairs are formed within them.
model_strata <- function(scores) {
  strata <- lapply(scores, `[[`, "strata")
  if (length(unique(strata)) > 1) {
    strata <- without_nulls(strata)
    stop_score(c(
      "The model {.var {names(strata)[[1]]}} ranks rows only within strata that other scores lack.",
      i = "Pair them all alike, with {.code within = c({toString(names(strata[[1]]))})} in
           {.fn c_index} or {.fn c_compare}.",
      i = "Or judge their risks, with {.fn event_by} as {.arg truth}."
    ))
  }
  if (!is.null(strata[[1]])) as.list(strata[[1]])
}

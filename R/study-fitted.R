# Scores that are a logistic model's fitted values on its own rows. Such a model's residuals sum to
# zero, alone and times its log-odds or any of its terms. On other rows each sum is about one
# standard error from zero, so both fall within 1e-4 of one in one study of 1e8.
fitted_tolerance <- 1e-4

# Log-odds are looked for in up to this many rows, where that takes no time.
most_log_odds <- 1e4

# By score, whether it is fitted to the study's rows. Past a million rows that is left to
# nested_fits(), since one pass would show in the time, and a fit flatters so many rows little.
are_fitted <- function(study) {
  fitted <- logical(length(study$scores$values))
  for (i in seq_along(fitted)) {
    score <- study$scores$values[[i]]
    fitted[[i]] <- all(is.double(score), !is.object(score), study$n < 1e6) &&
      starts_as_risks(score) && is_fitted(study, score)
  }
  fitted
}

# Unweighted, the risks sum to a whole number, which spares most scores a look at the outcomes.
is_fitted <- function(study, risk) {
  total <- abs(sum(risk, na.rm = TRUE))
  (!is.null(study$design$weights) || may_balance(study, total, round(total))) &&
    may_be_fitted(study, risk) && isTRUE(fit_residuals(study, risk, rep(1L, study$n))$fitted)
}

starts_as_risks <- function(score) {
  first <- score[seq_len(min(length(score), 50))]
  all(first >= 0 & first <= 1, na.rm = TRUE)
}

# Whether the `expected` events may be those `observed`, within the tolerance.
may_balance <- function(study, expected, observed) {
  error <- if (is.null(study$design$weights)) sqrt(2 * observed) else 2 * observed
  abs(expected - observed) < fitted_tolerance * error
}

may_be_fitted <- function(study, score) {
  outcome <- study$outcome
  all(is.double(score), !is.object(score), is.null(dim(score)), length(score) > 2,
      length(outcome$truths) == 1, is.null(outcome$follow_up), !has_horizons(study))
}

# By `group` of rows, whether the `risk` is `fitted`. `is_balanced(x)` says, likewise, whether its
# residuals are uncorrelated with `x`.
fit_residuals <- function(study, risk, group) {
  weights <- study$design$weights$values %||% 1
  risk[which(risk <= 0 | risk >= 1)] <- NA
  residuals <- weights * (positive_flags(study$outcome$truths[[1]]) - risk)
  total <- function(values) sum_by(replace(values, is.na(values), 0), group, max(group))
  is_balanced <- function(x) {
    abs(total(residuals * x)) < fitted_tolerance * sqrt(total((residuals * x)^2))
  }
  fitted <- is_balanced(1)
  if (any(fitted)) {
    # One value, or the rates of two groups, flatter no ranking.
    fitted <- fitted & is_balanced(stats::qlogis(risk)) &
      vctrs::vec_unique_count(risk[!is.na(risk)]) > 2
  }
  list(fitted = fitted, is_balanced = is_balanced)
}

# NULL, or a function that says of two cells whether one is a model on its own rows and the other is
# nested in it. The larger then wins by chance, so that no test between them is valid. `events`
# are by cell.
nested_fits <- function(study, events) {
  if (is.null(study$n)) {
    return(if (compute(study, "has_fit", fitted_tolerance, most_log_odds)) stop_fitted_table())
  }
  k <- length(study$predictors)
  pairs <- NULL
  for (i in seq_len(k)) {
    found <- nested_in(study, i, events[cell_predictor(study) == i])
    pairs <- rbind(pairs, cbind((found[, 1] - 1) * k + i, (found[, 1] - 1) * k + found[, 2]))
  }
  if (length(pairs) == 0) {
    return(NULL)
  }
  warn_cells(study, seq_len(cell_count(study)) %in% pairs, c(
    "Models are nested, and judged on the rows that they were fitted to, {where}. Their tests are
     NA, since the larger wins by chance.",
    i = "Compare them on new rows, or test the added terms with {.fn anova}."
  ), "inference")
  key <- function(a, b) paste(pmin(a, b), pmax(a, b))
  function(cell, other) key(cell, other) %in% key(pairs[, 1], pairs[, 2])
}

stop_fitted_table <- function() {
  stop_backend(c(
    "A score was fitted to the rows of {.arg data}, and no test is valid if another is nested in it.
     To tell that needs the rows in memory.",
    i = "Compare the scores on new rows, or call {.fn dplyr::collect} first."
  ))
}

# A matrix of each group and score that is nested in score `i`, which may be risks or log-odds.
nested_in <- function(study, i, events) {
  scores <- study$scores$values
  groups <- count_rows(study$keys)
  nested <- matrix(FALSE, groups, length(scores))
  if (may_be_fitted(study, scores[[i]])) {
    for (fit in own_fits(study, scores[[i]], events)) {
      nested[, -i] <- nested[, -i] | vapply(scores[-i], function(other) {
        other <- suppressWarnings(as.double(other))
        balanced <- fit$is_balanced(other) | fit$is_balanced(log_odds(other))
        rep_len((fit$fitted & balanced) %in% TRUE, groups)
      }, logical(groups))
    }
  } else if (isTRUE(study$scores$apparent[i])) {
    # Other models do not show their terms.
    nested[, -i] <- rep(study$scores$apparent[-i], each = groups)
  }
  which(nested, arr.ind = TRUE)
}

log_odds <- function(risk) {
  stats::qlogis(replace(risk, which(risk <= 0 | risk >= 1), NA))
}

# The fit_residuals() of a score that is fitted to all the rows, or to some of their groups, which
# have these `events`.
own_fits <- function(study, score, events) {
  risk <- if (starts_as_risks(score)) score else if (study$n <= most_log_odds) stats::plogis(score)
  if (is.null(risk)) {
    return(NULL)
  }
  weights <- study$design$weights$values
  expected <- if (is.null(weights)) risk else weights * risk
  groupings <- if (isTRUE(may_balance(study, sum(expected, na.rm = TRUE), sum(events)))) {
    list(rep(1L, study$n))
  }
  if (length(events) > 1) {
    group <- row_groups(study)
    expected <- sum_by(if (anyNA(risk)) replace(expected, is.na(risk), 0) else expected, group,
                       length(events))
    groupings <- c(groupings, if (any(may_balance(study, expected, events))) list(group))
  }
  lapply(groupings, fit_residuals, study = study, risk = risk)
}

# Tests of differences in one rate. ?roc_compare has the method.
#
# A reading is one rate of every cell: its `metric` and `estimate`, the place on the curve as in
# curve_at(), and how much it gains from the `tpr` there (`by_tpr`) and loses to the `fpr`.

threshold_readings <- function(study, threshold) {
  thresholds <- read_thresholds(threshold, study)
  if (any(lengths(thresholds) > 1)) {
    stop_call(c(
      "{.arg threshold} must give one cut-off for each score.",
      i = "Name them by score, as in {.code threshold = c({study$predictors[[1]]} = 1, ...)}.",
      i = if (is.data.frame(threshold)) "Keep one row of any tied optima."
    ))
  }
  curve <- points_at(study, thresholds)
  points <- vctrs::vec_slice(curve$points, match(seq_len(cell_count(study)), point_cells(curve)))
  place <- list(
    cells = curve$cells, before = points, beyond = points, part = 0, tpr = points$tpr,
    fpr = points$fpr
  )
  list(
    c(place, list(metric = "sensitivity", estimate = points$tpr, by_tpr = 1, by_fpr = 0)),
    c(place, list(metric = "specificity", estimate = compute_metrics(points, "specificity")[[1]],
                  by_tpr = 0, by_fpr = 1))
  )
}

# An error in the given rate moves the threshold, and the rate read off follows the curve's slope.
rate_reading <- function(study, at) {
  curve <- curve_at(study, at)
  n <- rate_sizes(study, curve, 0.95)[[at$given]]
  moved <- heights_at_threshold_bounds(study, at, curve, n, 0.95)
  slope <- replace((moved$high - moved$low) / moved$width, moved$width == 0, 0)
  gains <- changed(list(by_tpr = 1, by_fpr = 1), metric = at$read, estimate = curve$height)
  gains[[paste0("by_", at$along)]] <- slope
  c(curve, gains, list(is_beyond_rows = (1 - at$values) * n < 0.999))
}

# The derivative of one score's reading by the weight of each of `rows`.
reading_derivative <- function(study, rows, reading, predictor) {
  one <- only_predictor(study, predictor)
  rows <- scored_rows(one, rows)
  cells <- which(cell_predictor(study) == predictor)
  by_row <- function(by_cell) rep_len(by_cell, cell_count(study))[cells][rows$group]
  called <- is_called(one, rows, vctrs::vec_slice(reading$before, cells))
  if (any(reading$part > 0)) {
    beyond <- is_called(one, rows, vctrs::vec_slice(reading$beyond, cells))
    called <- called + (beyond - called) * by_row(reading$part)
  }
  derivative <- ifelse(
    rows$positive, by_row(reading$by_tpr / reading$cells$n_pos) * (called - by_row(reading$tpr)),
    by_row(reading$by_fpr / reading$cells$n_neg) * (by_row(reading$fpr) - called)
  )
  replace(as.double(derivative), is.na(derivative), 0)
}

# Moments by score, score and group, with the `size` of the class whose rate is read.
reading_moments <- function(study, reading, predictors = seq_along(study$predictors)) {
  own <- only_predictor(study, predictors)
  rows <- grouped_rows(own)
  derivatives <- lapply(predictors, function(i) reading_derivative(study, rows, reading, i))
  moments <- influence_moments(own, derivatives)
  weight <- rows$weight * (rows$positive == (reading$metric == "sensitivity"))
  total <- function(values) sum_by(values, rows$group, nrow(study$keys))
  size <- total(weight)
  if (identical(study$design$weight_type, "sampling")) {
    size <- kish_size(1, total((weight / size[rows$group])^2))
  }
  moments$size <- rep(size, each = length(predictors)^2)
  moments
}

# `layout` is split_between(parent), or NULL for paired scores. Returns the `group` and `columns` of
# compare_sets(), and which cells have a `lone` unit.
compare_readings <- function(parent, layout, reading, test, exact) {
  study <- layout$study %||% parent
  paired <- is.null(layout)
  moments <- if (paired) {
    reading_moments(study, reading)
  } else {
    do.call(vctrs::vec_interleave, lapply(seq_along(study$predictors), function(i) {
      reading_moments(study, reading, i)
    }))
  }
  counts <- reading$cells[c("n_pos", "n_neg")]
  sets_of <- function(spread) {
    if (paired) {
      paired_sets(study, reading$estimate, spread, counts)
    } else {
      independent_sets(parent, layout, reading$estimate, spread, counts)
    }
  }
  spread <- spread_of(moments)
  # As if each rate had one more hit and one more miss.
  padded <- spread_of(
    moments, variance = (spread$variance * moments$size^2 + 1 + paired) / (moments$size + 1)^2
  )
  table <- compare_sets(parent, sets_of(padded), test, "rate")
  if (test$contrast != "omnibus") {
    plain <- contrast_tests(sets_of(spread), test)
    table$columns$std_error <- plain$std_error
    if (exact) {
      pairs <- difference_spread(sets_of(as.list(moments)), plain$first, plain$second, plain$set)
      table$columns$p_value <- mcnemar_p(table$columns$difference, pairs, test$alternative)
      table$columns$p_adjusted <- adjust_within(table$columns$p_value, table$group, test$p_adjust)
    }
  }
  table$columns[c("conf_low", "conf_high")] <- lapply(
    table$columns[c("conf_low", "conf_high")],
    function(end) ifelse(is.finite(end), pmin(pmax(end, -1), 1), end)
  )
  c(table, list(lone = has_lone_unit(if (paired) own_spread(sets_of(spread)) else spread)))
}

# Each row that only one of two scores gets right adds one to the squares of their difference.
mcnemar_p <- function(difference, moments, alternative) {
  n <- moments$size
  split <- round(n^2 * (moments$squares_pos + moments$squares_neg) + n * difference^2)
  wins <- round((split + n * difference) / 2)
  less <- stats::pbinom(wins, split, 0.5)
  greater <- stats::pbinom(split - wins, split, 0.5)
  switch(alternative, less = less, greater = greater, pmin.int(2 * less, 2 * greater, 1))
}

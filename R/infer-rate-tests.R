# Tests of differences in one rate. ?"exactroc-inference" has the method.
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
  point_readings(list(cells = curve$cells, points = points))
}

# The sensitivity and the specificity at a fixed point for each of the curve's cells.
point_readings <- function(curve) {
  points <- curve$points
  place <- list(
    cells = curve$cells, before = points, beyond = points, part = 0, tpr = points$tpr,
    fpr = points$fpr, fixed = TRUE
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
  cells <- (seq_len(nrow(study$keys)) - 1) * length(study$predictors) + predictor
  own <- function(by_cell) by_cell[pmin.int(cells, length(by_cell))]
  by_row <- function(by_cell) own(by_cell)[rows$group]
  called <- is_called(one, rows, vctrs::vec_slice(reading$before, cells))
  if (any(own(reading$part) > 0)) {
    beyond <- is_called(one, rows, vctrs::vec_slice(reading$beyond, cells))
    called <- called + (beyond - called) * by_row(reading$part)
  }
  derivative <- ifelse(
    rows$positive,
    by_row(reading$by_tpr) / by_row(reading$cells$n_pos) * (called - by_row(reading$tpr)),
    by_row(reading$by_fpr) / by_row(reading$cells$n_neg) * (by_row(reading$fpr) - called)
  )
  replace(as.double(derivative), is.na(derivative), 0)
}

# The weights of grouped_rows() in the class whose rate is read, and 0 in the other.
class_weights <- function(rows, reading) {
  rows$weight * (rows$positive == (reading$metric == "sensitivity"))
}

# Moments by score, score and group, with the `size` of the class whose rate is read.
reading_moments <- function(study, reading, predictors) {
  own <- only_predictor(study, predictors)
  rows <- grouped_rows(own)
  derivatives <- lapply(predictors, function(i) reading_derivative(study, rows, reading, i))
  moments <- influence_moments(own, derivatives)
  weight <- class_weights(rows, reading)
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
compare_readings <- function(parent, layout, reading, test) {
  study <- layout$study %||% parent
  paired <- is.null(layout)
  counts <- reading$cells[c("n_pos", "n_neg")]
  if (paired) {
    moments <- paired_moments(study, test$contrast, function(predictors) {
      list(cells = integer(length(predictors) * nrow(study$keys)),
           moments = reading_moments(study, reading, predictors))
    })$moments
    sets_of <- function(spread) paired_sets(study, reading$estimate, spread, counts)
  } else {
    moments <- do.call(vctrs::vec_interleave, lapply(seq_along(study$predictors), function(i) {
      reading_moments(study, reading, i)
    }))
    sets_of <- function(spread) {
      independent_sets(parent, layout, reading$estimate, spread, counts, "padded",
                       size = moments$size)
    }
  }
  spread <- spread_of(moments)
  plain <- sets_of(spread)
  # As if each rate had one more hit and one more miss.
  sets <- sets_of(spread_of(
    moments, variance = (spread$variance * moments$size^2 + 1 + paired) / (moments$size + 1)^2
  ))
  if (paired && isTRUE(reading$fixed)) {
    sets$score_test <- discordance_test(study, reading, plain, moments$size)
  }
  table <- compare_sets(parent, sets, test, "rate")
  if (test$contrast != "omnibus") {
    pairs <- contrasts_of(plain, test$contrast)
    table$columns$std_error <-
      sqrt(difference_spread(plain, pairs$first, pairs$second, pairs$set)$variance)
  }
  table$columns[c("conf_low", "conf_high")] <- lapply(
    table$columns[c("conf_low", "conf_high")],
    function(end) ifelse(is.finite(end), pmin(pmax(end, -1), 1), end)
  )
  c(table, list(lone = has_lone_unit(if (paired) own_spread(plain) else spread)))
}

# The `score_test` of paired `sets` of a reading at fixed cut-offs. `size` is that of their moments.
discordance_test <- function(study, reading, sets, size) {
  function(tests, test) {
    discordant <- discordant_shares(study, reading, tests)
    rows <- size[tests$set * (length(size) / length(sets$group))]
    if (!is_simple_design(study)) {
      spread <- difference_spread(sets, tests$first, tests$second, tests$set)
      worth <- (discordant - tests$difference^2) / (spread$variance * spread$inflation)
      # Where the rows cannot show how alike a unit's are, each unit counts once.
      units <- spread[[if (reading$metric == "sensitivity") "effective_pos" else "effective_neg"]]
      rows <- pmin.int(rows, ifelse(spread$variance > 0, worth, units))
    }
    found <- tango_tests(tests, discordant, rows, test$margin)
    exact <- is_simple_design(study) && test$margin == 0
    if (exact) with_mcnemar(found, tests, discordant, rows, test$alternative) else found
  }
}

# For each of `tests`, the share of the class on which its two scores disagree.
discordant_shares <- function(study, reading, tests) {
  rows <- grouped_rows(study)
  rows$weight <- class_weights(rows, reading)
  rows <- vctrs::vec_slice(rows, rows$weight > 0)
  groups <- nrow(study$keys)
  called <- lapply(seq_along(study$predictors), function(i) {
    one <- only_predictor(study, i)
    points <- vctrs::vec_slice(reading$before, (seq_len(groups) - 1) * length(study$predictors) + i)
    is_called(one, scored_rows(one, rows), points)
  })
  total <- function(counted) sum_by(rows$weight * counted, rows$group, groups)
  pairs <- tests$set == 1
  split <- Map(function(first, second) total(called[[first]] != called[[second]]),
               tests$first[pairs], tests$second[pairs])
  c(do.call(rbind, split)) / total(TRUE)[tests$set]
}

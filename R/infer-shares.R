# How many independent rows the shares of a confusion matrix are worth, under any design.

# For each share, the counts that are its hits and those that are its misses.
confusion_shares <- list(
  sensitivity = list("tp", "fn"), specificity = list("tn", "fp"), precision = list("tp", "fp"),
  npv = list("tn", "fn"), accuracy = list(c("tp", "tn"), c("fn", "fp")),
  prevalence = list(c("tp", "fn"), c("fp", "tn"))
)

# For the points of `curve`: a size for each of `shares`, which start with sensitivity and
# specificity, and the `correlation` of those two. A size is NA where the design has too few units.
share_sizes <- function(study, curve, level, shares) {
  sizes <- lapply(confusion_shares[shares], count_of, curve$points)
  if (identical(study$design$weight_type, "sampling")) {
    squared <- square_weights(study)
    squares <- compute_points(squared$study, pick_at(cell_thresholds(study, curve)))$points
    sizes <- lapply(confusion_shares[shares], weighted_size, curve$points, squares, squared$unit)
  }
  if (!needs_influence(study)) {
    return(c(sizes, list(correlation = double(nrow(curve$points)))))
  }
  effects <- design_effects(study, curve, level, sizes)
  c(Map(`/`, sizes, effects[shares]), effects["correlation"])
}

count_of <- function(counts, points) {
  Reduce(`+`, points[unlist(counts)])
}

# Kish's size, or the linearised variance's where that is smaller: as when the misses are few and
# heavy, since low scores were seldom verified. `squares` are the points under (weight / unit)^2.
weighted_size <- function(share, points, squares, unit) {
  total <- count_of(share, points)
  odds <- count_of(share[[1]], points) / count_of(share[[2]], points)
  linearised <- count_of(share[[1]], squares) / odds + count_of(share[[2]], squares) * odds
  linearised[!is.finite(linearised)] <- 0
  kish_size(total / unit, pmax.int(count_of(share, squares), linearised))
}

# Korn and Graubard (1998): by how much each of `sizes` must shrink for a binomial interval to be as
# wide as the design's own t interval. None grows.
design_effects <- function(study, curve, level, sizes) {
  cell <- point_cells(curve)
  turn <- measuring_turns(curve$cells$size, study$n)
  effects <- matrix(NA_real_, length(cell), length(sizes) + 1,
                    dimnames = list(NULL, c(names(sizes), "correlation")))
  for (i in seq_along(study$predictors)) {
    one <- only_predictor(study, i)
    rows <- scored_rows(one)
    mine <- which(cell_predictor(study, cell) == i & !is.na(turn))
    for (at in split(mine, turn[mine])) {
      group <- cell_group(study, cell[at])
      points <- vctrs::vec_slice(curve$points, at[match(seq_len(nrow(study$keys)), group)])
      found <- measure_shares(one, rows, points, level, names(sizes))
      own <- lapply(names(sizes), function(share) sizes[[share]][at] / found[[share]][group])
      effects[at, ] <- c(pmax.int(unlist(own), 1), found$correlation[group])
    }
  }
  measured <- which(!is.na(turn))
  if (length(measured) < length(turn)) {
    effects[] <- apply(effects[measured, ], 2, function(effect) {
      stats::approx(measured, effect, seq_along(turn), na.rm = FALSE)$y
    })
  }
  vctrs::new_data_frame(lapply(asplit(effects, 2), as.double))
}

# For each point, the pass over the rows that measures it. A long curve is measured at some of its
# points, more of them near the ends, and the others are NA.
measuring_turns <- function(sizes, n) {
  most <- max(2e7 %/% n, 101)
  unlist(lapply(sizes, function(size) {
    chosen <- if (size > most) unique(round(1 + (size - 1) * (1 - cospi(rate_grid(most))) / 2))
    match(seq_len(size), chosen %||% seq_len(size))
  }))
}

# `points` has one for each group of `study`, which has one score.
measure_shares <- function(study, rows, points, level, shares) {
  counts <- c("tp", "fn", "fp", "tn")
  entry <- (3L - 2L * rows$positive - is_called(study, rows, points)) * nrow(points) + rows$group
  values <- lapply(confusion_shares[shares], function(share) {
    ratio(count_of(share[[1]], points), count_of(share, points))
  })
  derivatives <- Map(function(value, share) {
    table <- outer(1 - value, counts %in% share[[1]]) - outer(value, counts %in% share[[2]])
    replace(table / count_of(share, points), is.na(table), 0)[entry]
  }, unname(values), confusion_shares[shares])
  # Class sizes are fixed for the two rates, but they are part of what the other shares estimate.
  rates <- spread_of(influence_moments(study, derivatives[1:2]))
  pair <- function(at) slice_spread(rates, 4 * seq_len(nrow(points)) - 4 + at)
  spreads <- c(list(pair(1), pair(4)), lapply(derivatives[-(1:2)], function(derivative) {
    spread_of(influence_moments(study, list(derivative), by_class = FALSE))
  }))
  units <- pair(1)[c("effective_pos", "effective_neg")]
  units <- c(units, rep(list(do.call(pmax.int, units)), length(shares) - 2))
  sizes <- Map(function(value, spread, units) {
    size <- equivalent_rows(value, spread, 0, level)
    # At 0 or 1 the rows cannot show how alike a unit's are, so each unit counts once.
    ifelse(value %in% 0:1 & !is.na(spread$variance), units, size)
  }, values, spreads, units)
  own <- lapply(spreads[1:2], `[[`, "variance")
  correlation <- ratio(own[[1]] + own[[2]] - pair(2)$variance, 2 * sqrt(own[[1]] * own[[2]]))
  correlation[is.na(correlation)] <- 0
  c(sizes, list(correlation = pmin.int(pmax.int(correlation, -1), 1)))
}

# Points whose classes both have rows, but too few units for a size.
warn_without_size <- function(study, curve, sizes) {
  lacking <- point_cells(curve)[is.na(sizes$sensitivity + sizes$specificity)]
  warn_too_few(study, seq_len(cell_count(study)) %in% lacking & has_both_classes(curve$cells))
}

# How many independent rows the shares of a confusion matrix are worth, under any design.

# For each share, the counts that are its hits and those that are its misses.
confusion_shares <- list(
  sensitivity = list("tp", "fn"), specificity = list("tn", "fp"), precision = list("tp", "fp"),
  npv = list("tn", "fn"), accuracy = list(c("tp", "tn"), c("fn", "fp"))
)

# For the points of `curve`: a size for each of `shares`, which start with sensitivity and
# specificity, and the `correlation` of those two. A size is NA where the design has too few units.
share_sizes <- function(study, curve, level, shares = names(confusion_shares)) {
  count <- function(points, share) Reduce(`+`, points[unlist(confusion_shares[[share]])])
  sizes <- lapply(rlang::set_names(shares), count, points = curve$points)
  if (identical(study$design$weight_type, "sampling")) {
    squared <- square_weights(study)
    squares <- compute_points(squared$study, pick_at(cell_thresholds(study, curve)))$points
    sizes[] <- lapply(shares, function(share) {
      ratio((sizes[[share]] / squared$unit)^2, count(squares, share))
    })
  }
  if (!needs_influence(study)) {
    return(c(sizes, list(correlation = double(nrow(curve$points)))))
  }
  effects <- design_effects(study, curve, level, sizes)
  c(Map(`/`, sizes, effects[shares]), effects["correlation"])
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
      own <- lapply(names(sizes), function(share) pmax.int(sizes[[share]][at] / found[[share]][group], 1))
      effects[at, ] <- c(unlist(own), found$correlation[group])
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
  kind <- 4L - 2L * rows$positive - is_called(study, rows, points)
  entry <- (kind - 1L) * nrow(points) + rows$group
  estimates <- lapply(confusion_shares[shares], function(share) {
    total <- Reduce(`+`, points[unlist(share)])
    value <- ratio(Reduce(`+`, points[share[[1]]]), total)
    table <- (outer(1 - value, counts %in% share[[1]]) - outer(value, counts %in% share[[2]])) / total
    list(value = value, derivative = replace(table, is.na(table), 0)[entry])
  })
  # Class sizes are fixed for the two rates, but they are part of what the other shares estimate.
  derivatives <- unname(lapply(estimates, `[[`, "derivative"))
  rates <- spread_of(influence_moments(study, derivatives[1:2]))
  others <- if (length(shares) > 2) spread_of(influence_moments(study, derivatives[-(1:2)], FALSE))
  pair <- function(spread, k, a, b = a) {
    slice_spread(spread, (seq_len(nrow(points)) - 1) * k^2 + (a - 1) * k + b)
  }
  spreads <- c(
    lapply(1:2, function(a) pair(rates, 2, a)),
    lapply(seq_len(length(shares) - 2), function(a) pair(others, length(shares) - 2, a))
  )
  units <- c(spreads[[1]][c("effective_pos", "effective_neg")], lapply(spreads[-(1:2)], function(spread) {
    pmax.int(spread$effective_pos, spread$effective_neg)
  }))
  sizes <- Map(function(estimate, spread, units) {
    value <- estimate$value
    size <- value * (1 - value) * (critical_value(level) / margin_of_error(spread, level))^2
    # At 0 or 1 the rows cannot show how alike a unit's are, so each unit counts once.
    ifelse(value %in% 0:1 & !is.na(spread$variance), units, size)
  }, estimates, spreads, units)
  variances <- list(spreads[[1]]$variance, spreads[[2]]$variance, pair(rates, 2, 1, 2)$variance)
  correlation <- ratio(variances[[1]] + variances[[2]] - variances[[3]],
                       2 * sqrt(variances[[1]] * variances[[2]]))
  c(sizes, list(correlation = pmin.int(pmax.int(replace(correlation, is.na(correlation), 0), -1), 1)))
}

# grouped_rows() with each one's value of the first score.
scored_rows <- function(study, rows = grouped_rows(study)) {
  score <- study$scores$values[[1]]
  c(as.list(rows)[c("group", "positive")], list(
    score = if (inherits(score, "integer64")) score[rows$row] else .subset(score, rows$row)
  ))
}

# Whether each of scored_rows() is called positive at its group's point.
is_called <- function(study, rows, points) {
  threshold <- replace(points$threshold, points$tp + points$fp == 0, NA)[rows$group]
  if (inherits(rows$score, "integer64")) {
    bits <- structure(points$integer64[rows$group], class = "integer64")
    threshold <- replace(bits, is.na(threshold), NA)
  }
  higher <- study$scores$direction[[1]] == "higher"
  called <- if (higher) rows$score >= threshold else rows$score <= threshold
  called & !is.na(called)
}

# Points whose classes both have rows, but too few units for a size.
warn_without_size <- function(study, curve, sizes) {
  lacking <- point_cells(curve)[is.na(sizes$sensitivity + sizes$specificity)]
  warn_too_few(study, seq_len(cell_count(study)) %in% lacking & has_both_classes(curve$cells))
}

# How many independent rows the shares of a confusion matrix are worth, under any design.

# For each share, the counts that are its hits and those that are its misses.
confusion_shares <- list(
  sensitivity = list("tp", "fn"), specificity = list("tn", "fp"), precision = list("tp", "fp"),
  npv = list("tn", "fn"), accuracy = list(c("tp", "tn"), c("fn", "fp")),
  prevalence = list(c("tp", "fn"), c("fp", "tn")), overlap = list("tp", c("fn", "fp"))
)

# For the points of `curve`: a size for each of `shares`, which start with sensitivity and
# specificity, and the `correlation` of those two. A size is NA where the design has too few units.
share_sizes <- function(study, curve, level, shares) {
  sizes <- lapply(confusion_shares[shares], count_of, curve$points)
  if (identical(study$design$weight_type, "sampling")) {
    squared <- square_weights(study)
    squares <- compute_points(squared$study, pick_at(cell_thresholds(study, curve)))$points
    sizes <- lapply(confusion_shares[shares], weighted_size, curve$points, squares, squared$unit)
    sizes <- Map(allow_for_unseen, sizes, confusion_shares[shares], list(curve$points),
                 list(unseen_weights(study, curve$cells, point_cells(curve))))
  }
  if (!needs_influence(study)) {
    return(c(sizes, list(correlation = double(nrow(curve$points)))))
  }
  predictor <- cell_predictor(study, point_cells(curve))
  at <- lapply(seq_along(study$predictors), function(i) which(predictor == i))
  found <- vctrs::list_unchop(indices = at, lapply(seq_along(at), function(i) {
    design_sizes(only_predictor(study, i), vctrs::vec_slice(curve$points, at[[i]]),
                 curve$cells$size[cell_predictor(study) == i], shares, level)
  }))
  # No design is worth more than its rows.
  c(Map(pmin.int, sizes, as.list(found)[shares]), found["correlation"])
}

# An `unseen` row is one that the score gets wrong.
allow_for_unseen <- function(rows, share, points, unseen) {
  counts <- unlist(share)
  weight <- pmax.int(unseen$pos * ("fn" %in% counts), unseen$neg * ("fp" %in% counts))
  total <- count_of(share, points)
  at <- which(weight > 0)
  replace(rows, at, with_unseen_row(rows, count_of(share[[1]], points) / total,
                                    weight / (total + weight))[at])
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

# What the design leaves of `shares` of the `points`, of which each group of `study` has `sizes`:
# the independent rows that each is worth, and the `correlation` of the first two.
design_sizes <- function(study, points, sizes, shares, level) {
  group <- rep.int(seq_along(sizes), sizes)
  squares <- share_squares(study, points, sizes, shares)
  nothing <- list(double(nrow(grouped_rows(study))))
  # Class sizes are fixed for the two rates, but they are part of what the other shares estimate.
  by_class <- influence_moments(study, nothing)
  together <- if (length(shares) > 2) influence_moments(study, nothing, by_class = FALSE)
  spreads <- c(
    list(spread_of_squares(by_class, "squares_pos", group, squares[[1]]),
         spread_of_squares(by_class, "squares_neg", group, squares[[2]])),
    lapply(squares[seq_along(shares)[-(1:2)]], spread_of_squares, moments = together,
           stratum = "squares_pos", at = group)
  )
  units <- as.list(by_class)[c("effective_pos", "effective_neg")]
  units <- c(units, rep(list(do.call(pmax.int, units)), length(shares) - 2))
  rows <- Map(function(share, spread, units) {
    value <- ratio(count_of(share[[1]], points), count_of(share, points))
    rows <- equivalent_rows(value, spread, 0, level)
    # At 0 or 1 the rows cannot show how alike a unit's are, so each unit counts once.
    ends <- which((value == 0 | value == 1) & !is.na(spread$variance))
    replace(rows, ends, units[group[ends]])
  }, confusion_shares[shares], spreads, units)
  covariance <- unbias(by_class$units)[group] *
    (squares[[1]] + squares[[2]] - squares[[length(squares)]]) / 2
  correlation <- ratio(covariance, sqrt(spreads[[1]]$variance * spreads[[2]]$variance))
  correlation[is.na(correlation)] <- 0
  vctrs::new_data_frame(c(rows, list(correlation = pmin.int(pmax.int(correlation, -1), 1))))
}

# The sums over units of the squared influence on each of `shares`, and then on the first less the
# second. For the passes that censoring takes, see src/core/stats/share-sweep.h.
share_squares <- function(study, points, sizes, shares) {
  counts <- c("tp", "fn", "fp", "tn")
  roles <- vapply(confusion_shares[shares], function(share) {
    (counts %in% share[[1]]) - (counts %in% share[[2]])
  }, double(4))
  passes <- if (isTRUE(study$outcome$reweighted)) max(1e6 %/% max(study$n, 1), 101) else 0
  unname(native(cpp_share_squares(core_input(study), machine(), points, sizes, roles, passes)))
}

# Points whose classes both have rows, but too few units for a size.
warn_without_size <- function(study, curve, sizes) {
  lacking <- point_cells(curve)[is.na(sizes$sensitivity + sizes$specificity)]
  warn_too_few(study, seq_len(cell_count(study)) %in% lacking & has_both_classes(curve$cells))
}

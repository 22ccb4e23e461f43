# Calibration, from the tally of each score in turn.

# `summarise(rows)` takes a study in memory with one score. It returns `cells` and, if these have a
# `size`, that many `points` for each. Both come back in the order of the cells of `study`. For
# `pool`, see on_tally_in_table().
summarise_tallies <- function(study, summarise, pool = NULL) {
  scores <- length(study$predictors)
  parts <- lapply(seq_len(scores), function(i) {
    compute(only_predictor(study, i), "on_tally", summarise, pool)
  })
  if (scores == 1) {
    return(parts[[1]])
  }
  points <- vctrs::vec_rbind(!!!lapply(parts, `[[`, "points"))
  group <- unlist(lapply(parts, function(part) rep(seq_along(part$cells$size), part$cells$size)))
  list(
    cells = vctrs::vec_interleave(!!!lapply(parts, `[[`, "cells")),
    points = vctrs::vec_slice(points, order(group, method = "radix"))
  )
}

# A corner of the whole hull is also a corner of its own range's.
pool_along_hull <- function(runs, above, total) {
  unlist(use.names = FALSE, lapply(split(seq_len(nrow(runs)), runs$cell), function(at) {
    corners <- native(cpp_hull(c(0, cumsum(runs$neg[at])), c(0, cumsum(runs$pos[at]))))
    findInterval(seq_along(at), corners)
  }))
}

# Runs at or next to the end of a bin stay apart, so that the core decides where it falls.
pool_within_bins <- function(bins) {
  function(runs, above, total) {
    weight <- runs$pos + runs$neg
    through <- above[runs$cell] + stats::ave(weight, runs$cell, FUN = cumsum)
    bin <- function(reached, slack) floor((reached / total[runs$cell] + slack) * bins)
    first <- bin(through - weight, -1e-9)
    ifelse(first == bin(through, 1e-9), first, -seq_along(first))
  }
}

# Each bin holds its upper break, as in cut().
break_bin <- function(score, breaks) {
  findInterval(score, breaks, left.open = TRUE)
}

# Every edge that a bar can have; see src/core/stats/risk-bars.h.
histogram_edges <- sort(unique(c(outer(outer(1:80, c(10, 25, 50)), 10^(3:8), `/`))))

# How the runs of a long tally may be pooled for a `curve`, or NULL if they may not.
curve_pool <- function(curve) {
  if (is_regression(curve$method)) {
    return(NULL)
  }
  pool <- if (curve$method == "isotonic") {
    pool_along_hull
  } else if (is.null(curve$breaks)) {
    pool_within_bins(curve$bins)
  } else {
    function(runs, above, total) break_bin(runs$score, curve$breaks)
  }
  function(runs, above, total) {
    vctrs::vec_identify_runs(vctrs::data_frame(
      block = pool(runs, above, total), bar = break_bin(runs$score, histogram_edges)
    ))
  }
}

is_regression <- function(method) {
  method %in% c("spline", "logistic")
}

# A block is level from its lowest score to its highest.
block_steps <- function(points) {
  steps <- vctrs::vec_rep_each(points, 2)
  steps$predicted <- as.double(rbind(points$score_min, points$score_max))
  steps
}

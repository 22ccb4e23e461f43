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

calibration_blocks <- function(study, method, bins, level) {
  spline <- method == "spline"
  found <- native(cpp_calibration_blocks(
    core_input(study), machine(), method, bins, spline && !is.null(level)
  ))
  found <- lapply(found, vctrs::new_data_frame)
  cells <- found$cells
  blocks <- found$blocks
  blocks$cell <- rep.int(seq_len(nrow(cells)), cells$size)
  blocks <- with_pooled_ends(blocks, study)
  blocks$n <- blocks$pos + blocks$neg
  blocks$observed <- if (spline) stats::plogis(blocks$log_odds) else blocks$pos / blocks$n
  points <- blocks[c("predicted", "observed", "score_min", "score_max", "n")]
  if (!is.null(level) && spline) {
    spread <- spline_spread(blocks, found$moments, cells$lightest)
    cells <- vctrs::vec_cbind(cells, class_units(moments_of(found$moments, nrow(cells), 1, 1)))
    points[c("conf_low", "conf_high")] <-
      lapply(validation_interval(blocks$log_odds, spread, level, "identity"), stats::plogis)
  } else if (!is.null(level)) {
    points[c("conf_low", "conf_high")] <- block_intervals(study, cells, blocks, method, level)
  }
  rates <- intersect(c("observed", "conf_low", "conf_high"), names(points))
  points[lacks_risks(study, cells)[blocks$cell], rates] <- NA_real_
  list(cells = cells, points = points)
}

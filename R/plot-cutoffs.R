# Cut-offs from another result, on the curves that they belong to.

# For each curve, the rows of `cutoff` that are for it. `arg` is the argument that gave them.
curve_cutoffs <- function(curves, cutoff, arg) {
  check_result_columns(cutoff, c("predictor", "threshold"), "roc_cutoff", arg)
  pairs <- shared_rows(curves, cutoff, arg)
  if (nrow(pairs) == 0 && length(curves$rows) > 0) {
    stop_unmatched("roc_cutoff", arg)
  }
  turned <- other_direction(curves, cutoff)
  if (length(turned) > 0) {
    warn_exactroc(c(
      "{.arg {arg}} was chosen for the opposite direction of {.var {turned}}.",
      i = "Compute both with the same {.arg direction}."
    ), "call")
  }
  pairs <- vctrs::vec_slice(pairs, !is.na(cutoff$threshold[pairs$row]))
  lapply(seq_along(curves$rows), function(i) {
    vctrs::vec_slice(plain_tibble(cutoff), pairs$row[pairs$curve == i])
  })
}

# A level may have another code in these `points` than in the rows that it was `chosen` on.
cutoff_codes <- function(chosen, points) {
  labelled <- match(own_labels(chosen), own_labels(points), incomparables = NA)
  as.double(ifelse(is.na(labelled), chosen$threshold, points$threshold[labelled]))
}

# The thresholds of `cutoff` where they fall on these curves, whichever rows they were chosen on.
cutoff_points <- function(curves, cutoff, arg = "cutoff") {
  each <- curve_cutoffs(curves, cutoff, arg)
  curve_data(curves, c("fpr", "tpr", threshold_names, "tp", "fn", "fp", "tn"), function(points, i) {
    chosen <- if (nrow(points) > 0) each[[i]] else vctrs::vec_slice(plain_tibble(cutoff), 0)
    at <- place_cutoffs(curves$points, points, chosen)
    vctrs::data_frame(fpr = at$fpr, tpr = at$tpr, .label = show_thresholds(chosen))
  })
}

place_cutoffs <- function(result, points, chosen) {
  if (nrow(chosen) == 0) {
    return(vctrs::vec_slice(points, 0))
  }
  if ("threshold" %in% names(points) && is_whole_curve(points) && !has_gaps(result)) {
    return(point_at(points, cutoff_codes(chosen, points), is_theory(result)))
  }
  if (!from_same_rows(points, chosen)) {
    stop_short_curve("Marking a cut-off that was chosen on other rows")
  }
  list(fpr = chosen$fpr, tpr = chosen$sensitivity)
}

# Whether cut-offs have the class sizes of a curve that lacks points, and fall between its own.
from_same_rows <- function(points, chosen) {
  counts <- c("tp", "fn", "fp", "tn")
  if (!all(c("fpr", "sensitivity") %in% names(chosen))) {
    return(FALSE)
  }
  if (!all(c(counts, "threshold") %in% names(points), counts %in% names(chosen))) {
    return(all(chosen$fpr %in% points$fpr, chosen$sensitivity %in% points$tpr))
  }
  sizes <- function(rows) c(rows$tp[[1]] + rows$fn[[1]], rows$fp[[1]] + rows$tn[[1]])
  sign <- curve_sign(points)
  between <- vapply(seq_len(nrow(chosen)), function(i) {
    side <- sign(sign * (chosen$threshold[[i]] - points$threshold))
    gained <- cbind(points$tpr - chosen$sensitivity[[i]], points$fpr - chosen$fpr[[i]])
    all(side * gained > -1e-9, abs(gained[side == 0]) < 1e-9, na.rm = TRUE)
  }, NA)
  all(between) && isTRUE(all.equal(sizes(points), sizes(chosen)))
}

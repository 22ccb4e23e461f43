# Thresholds in the scores' own terms.

# The `threshold` column, and `threshold_label` if any score needs one, for a computed curve.
threshold_columns <- function(study, curve) {
  threshold <- curve$points$threshold
  labelled <- vapply(study$scores$values, has_score_labels, NA)
  if (!any(labelled)) {
    return(list(threshold = threshold))
  }
  predictor <- rep.int(cell_predictor(study), curve$cells$size)
  label <- rep(NA_character_, length(threshold))
  for (i in seq_along(study$scores$values)) {
    rows <- which(predictor == i & is.finite(threshold))
    label[rows] <-
      threshold_text(study$scores$values[[i]], threshold[rows], curve$points$integer64[rows])
  }
  list(threshold = threshold, threshold_label = label)
}

threshold_text <- function(score, threshold, bits) {
  if (is.ordered(score)) {
    levels(score)[match(threshold, seq_along(levels(score)))]
  } else if (inherits(score, "integer64")) {
    as.character(structure(bits, class = "integer64"))
  } else if (inherits(score, "Date")) {
    format(.Date(threshold))
  } else if (inherits(score, "POSIXct")) {
    fractional <- any(threshold != round(threshold))
    format(.POSIXct(threshold, attr(score, "tzone")[1]), digits = 6 * fractional, usetz = TRUE)
  } else if (inherits(score, "difftime")) {
    paste(number_text(threshold), rep_len(units(score), length(threshold)))
  } else {
    number_text(threshold)
  }
}

# A `threshold` argument on the scale of each score: a double vector, or integer64 for such scores.
read_thresholds <- function(threshold, study) {
  if (inherits(threshold, "POSIXlt")) {
    threshold <- as.POSIXct(threshold)
  }
  if (!is.atomic(threshold) || length(threshold) == 0 || anyNA(threshold)) {
    stop_argument("threshold", "one or more values, none of them NA", threshold)
  }
  Map(threshold_on_scale, list(threshold), study$scores$values, study$predictors)
}

threshold_on_scale <- function(threshold, score, name) {
  alike <- function(types) any(types %in% intersect(class(threshold), class(score)))
  if (alike("integer64")) {
    threshold
  } else if (alike("difftime")) {
    as.double(threshold, units = units(score))
  } else if (is.ordered(score) && inherits(threshold, c("character", "factor"))) {
    level_codes(threshold, score, name)
  } else if (alike(c("Date", "POSIXct")) || is.numeric(threshold) || is.logical(threshold)) {
    as.double(threshold)
  } else {
    stop_call(
      "{.arg threshold} must be a number or of the same type as {.var {name}}, not
       {.obj_type_friendly {threshold}}."
    )
  }
}

level_codes <- function(threshold, score, name) {
  codes <- match(as_utf8(threshold), as_utf8(levels(score)))
  if (anyNA(codes)) {
    stop_call(c(
      "{.arg threshold} {show_text(threshold[is.na(codes)][[1]])} is not a level of {.var {name}}.",
      i = "Its levels are {show_some(show_text(levels(score)), 8)}."
    ))
  }
  as.double(codes)
}

# The thresholds of a curve's points, cell by cell, as pick_at() takes them.
cell_thresholds <- function(study, curve) {
  ends <- cumsum(curve$cells$size)
  lapply(seq_along(ends), function(cell) {
    rows <- ends[[cell]] - curve$cells$size[[cell]] + seq_len(curve$cells$size[[cell]])
    threshold <- curve$points$threshold[rows]
    exact <- inherits(study$scores$values[[cell_predictor(study, cell)]], "integer64")
    if (exact) structure(curve$points$integer64[rows], class = "integer64") else threshold
  })
}

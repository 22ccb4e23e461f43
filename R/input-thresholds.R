# Thresholds in the scores' own terms.

# The `threshold` column, and `threshold_label` if any score needs one, for a computed curve.
threshold_columns <- function(study, curve) {
  threshold <- curve$points$threshold
  labelled <- vapply(study$scores$values, has_score_labels, NA)
  if (!any(labelled)) {
    return(list(threshold = threshold))
  }
  predictor <- predictor_factor(study, rep.int(cell_predictor(study), curve$cells$size))
  finite <- which(is.finite(threshold))
  rows_of <- split(finite, predictor[finite])
  label <- rep(NA_character_, length(threshold))
  for (i in seq_along(study$scores$values)) {
    rows <- rows_of[[i]]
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

# The value of an argument such as `threshold = quantile(risk, 0.9)`, which may use the columns of
# the calling verb's data. A verb starts with `threshold <- in_data({{ threshold }})`.
in_data <- function(value, arg = "threshold", frame = parent.frame()) {
  quo <- rlang::enquo(value)
  variables <- if (rlang::quo_is_call(quo)) looked_up(rlang::quo_squash(quo))
  data <- if (length(variables) > 0) typed_data(frame)
  names <- if (inherits(data, "tbl_lazy")) colnames(data) else names(data)
  columns <- intersect(variables, if (!is.null(data)) c(".data", names))
  if (length(columns) == 0) {
    return(if (length(variables) == 0) rlang::eval_tidy(quo) else given_value(quo, arg))
  }
  fetched <- fetch_if_fits(list(data = data, truth = quo), frame)
  check_data(fetched$data, fetched$unfetched)
  delayedAssign("inside", evaluate_column(fetched$data, quo, expression_text(quo), arg))
  outside <- if (all(is_variable(columns, quo))) attempt(rlang::eval_tidy(quo))
  if (length(outside) == 0) {
    return(inside)
  }
  # A value for each row, as `cuts[i]` gives where `i` is also a column, was not meant.
  found <- attempt(inside)
  if (!NROW(found) %in% c(0, nrow(fetched$data)) && !isTRUE(all.equal(found, outside))) {
    stop_call(c(
      "In {.arg {arg}}, {.var {columns[[1]]}} is both a column and a variable, and they differ.",
      i = "Write {.code .data${as_code(columns[[1]])}} or {.code .env${as_code(columns[[1]])}}."
    ))
  }
  outside
}

is_variable <- function(names, quo) {
  found <- mget(names, rlang::quo_get_env(quo), ifnotfound = list(identity), inherits = TRUE)
  !vapply(found, is.function, NA) & names != ".data"
}

# The points of the curves at a `threshold` argument.
points_at_thresholds <- function(study, threshold) {
  points_at(study, read_thresholds(threshold, study))
}

# `thresholds` are as read_thresholds() returns them.
points_at <- function(study, thresholds) {
  curve <- compute_points(study, pick_at(thresholds))
  # The core moves a threshold between two integer64 scores onto one of them; show it as given.
  given <- lapply(thresholds, function(x) suppressWarnings(as.double(x)))
  curve$points$threshold <- as.double(unlist(rep_len(given, cell_count(study))))
  curve
}

# A `threshold` argument as pick_at() takes it: for each score, or for each cell if it is a result
# with groups, a double vector, or integer64 for such scores.
read_thresholds <- function(threshold, study, arg = "threshold") {
  thresholds <- if (is.data.frame(threshold)) {
    read_cutoffs(threshold, study, arg)
  } else {
    given <- thresholds_by_score(threshold, study$predictors, arg)
    Map(function(threshold, score, name) {
      if (is.ordered(score) && is.numeric(threshold)) {
        check_level_codes(as.double(threshold), levels(score), name, arg)
      }
      values <- threshold_on_scale(threshold, score, name, arg)
      if (has_score_labels(score)) values else as_typed(values, study, name)
    }, given, study$scores$values, study$predictors)
  }
  copies <- cell_count(study) / max(length(thresholds), 1)
  check_result_rows(sum(as.double(lengths(thresholds))) * copies,
                    "Pass fewer thresholds, groups or scores at a time.")
  unname(thresholds)
}

# Names count only if they are scores' names, since quantile() and others also name their values.
thresholds_by_score <- function(threshold, predictors, arg) {
  given <- if (!inherits(threshold, "POSIXlt")) names(threshold)
  if (!any(given %in% predictors) && !(rlang::is_bare_list(threshold) && length(given) > 0)) {
    return(rep(list(check_thresholds(threshold, arg)), length(predictors)))
  }
  if (!all(predictors %in% given) || !all(nzchar(given))) {
    stop_call(c(
      "{.arg {arg}} has names, so every score needs a value, and every value a name.",
      x = "The scores are {show_some(show_text(predictors))}; its names are
           {show_some(show_text(given))}."
    ))
  }
  lapply(split(seq_along(given), factor(given, predictors)), function(at) {
    own <- threshold[at]
    check_thresholds(if (is.list(own)) do.call(c, unname(own)) else own, arg)
  })
}

check_thresholds <- function(threshold, arg) {
  if (inherits(threshold, "POSIXlt")) {
    threshold <- as.POSIXct(threshold)
  }
  if (!is.atomic(threshold) || holds_times(threshold) || length(threshold) == 0 ||
        anyNA(threshold)) {
    stop_argument(arg, "one or more values, none of them NA", threshold)
  }
  threshold
}

# A number is the code of a level, which is easily mistaken for its label.
check_level_codes <- function(codes, labels, name, arg) {
  as_label <- match(number_text(codes), comparable_label(labels))
  counted <- identical(comparable_label(labels), as.character(seq_along(labels)))
  unclear <- which(as_label != codes | is.finite(codes) & !codes %in% seq_along(labels) & !counted)
  if (length(unclear) == 0) {
    return(invisible())
  }
  code <- codes[[unclear[[1]]]]
  example <- labels[stats::na.omit(c(as_label[unclear], length(labels)))] # nolint: object_usage.
  stop_call(c(
    if (code %in% seq_along(labels)) {
      "{.arg {arg}} = {code} is the position of the level {show_text(labels[[code]])} of
       {.var {name}}, and the label of another."
    } else {
      "{.arg {arg}} = {code} is not the position of one of the {length(labels)} levels of
       {.var {name}}."
    },
    i = "Give a level's label in quotes: {.code {arg} = {show_text(example[[1]])}}."
  ))
}

# seq() gives 0.30000000000000004 for 0.3, which would pass over the rows that score 0.3. So a
# threshold that overshoots a short decimal by rounding error is that decimal, unless it is a score
# itself. The error is under 1e-13 of each value in a sequence of some thousand steps.
as_typed <- function(threshold, study, name) {
  i <- match(name, study$predictors)
  decimal <- signif(threshold, 8)
  span <- span_of(threshold[is.finite(threshold)])
  decimal[abs(threshold) < 1e-13 * min(-span[[1]], span[[2]], 1)] <- 0
  over <- (threshold - decimal) * if (study$scores$direction[[i]] == "higher") 1 else -1
  near <- which(over > 0 & (decimal == 0 | over < 1e-13 * abs(threshold) & threshold %% 1 != 0))
  if (length(near) > 0) {
    score <- study$scores$values[[i]]
    found <- if (is.null(study$backend$computes$scores_among)) {
      .subset(score, unclass(score) %in% threshold[near])
    } else {
      compute(only_predictor(study, i), "scores_among", threshold[near])
    }
    near <- near[!threshold[near] %in% found]
  }
  replace(threshold, near, decimal[near])
}

threshold_on_scale <- function(threshold, score, name, arg = "threshold") {
  alike <- function(types) any(types %in% intersect(class(threshold), class(score)))
  if (alike("integer64")) {
    threshold
  } else if (alike("difftime")) {
    as.double(threshold, units = units(score))
  } else if (inherits(threshold, c("character", "factor"))) {
    labelled_threshold(as.character(threshold), score, name, arg)
  } else if (alike(c("Date", "POSIXct")) || is.numeric(threshold) || is.logical(threshold)) {
    as.double(threshold)
  } else {
    stop_threshold_type(threshold, name, arg)
  }
}

labelled_threshold <- function(text, score, name, arg) {
  if (inherits(score, "integer64") && all(grepl("^[-+]?[0-9]{1,19}$", text))) {
    return(bit64::as.integer64(text))
  }
  if (!is.ordered(score)) {
    stop_threshold_type(text, name, arg)
  }
  codes <- match(composed(text), composed(levels(score)))
  if (anyNA(codes)) {
    stop_call(c(
      "{.arg {arg}} {show_text(text[is.na(codes)][[1]])} is not a level of {.var {name}}.",
      i = "Its levels are {show_some(show_text(levels(score)), 8)}."
    ))
  }
  as.double(codes)
}

stop_threshold_type <- function(threshold, name, arg) {
  stop_call(c(
    "{.arg {arg}} must be a number or of the same type as {.var {name}}, not
     {.obj_type_friendly {threshold}}.",
    i = "For scores of several types, give a list named after them."
  ))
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

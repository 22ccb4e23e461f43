# Bands and intervals from other results, on the curves that they belong to.

# Pairs of a `curve` and a `row` of `other` that agree in `predictor` and the groups that both have.
shared_rows <- function(curves, other, arg) {
  keys <- c(intersect(curves$series$groups, names(other)), "predictor")
  identify <- function(result, rows) {
    table <- vctrs::vec_slice(plain_tibble(result)[keys], rows)
    table$predictor <- as.character(table$predictor)
    table
  }
  ours <- identify(curves$points, curves$first)
  found <- with_exactroc_errors(
    vctrs::vec_match(identify(other, seq_len(nrow(other))), ours),
    "The groups of {.arg {arg}} are not of the same type as those of the curves.", "result"
  )
  rows <- split(seq_along(found), factor(found, seq_len(nrow(ours))))[vctrs::vec_match(ours, ours)]
  vctrs::data_frame(
    curve = rep(seq_along(rows), lengths(rows)), row = as.integer(unlist(rows, use.names = FALSE))
  )
}

# shared_rows() for a result that must have been made with the curves' own groups.
match_curves <- function(curves, other, columns, source, arg) {
  groups <- setdiff(curves$series$groups, unlist(curves$series$named))
  groups <- union(groups, result_groups(curves$points))
  check_result_columns(other, c(groups, "predictor", columns), source, arg)
  if (!all(result_groups(other) %in% curves$series$groups)) {
    stop_unmatched(source, arg)
  }
  shared_rows(curves, other, arg)
}

stop_unmatched <- function(source, arg) {
  stop_result(c(
    "{.arg {arg}} does not have the scores and groups of the curves.",
    i = "Call {.fn {source}} with the same {.arg score} and {.arg by}."
  ))
}

# The layer for a `band` argument, a result of the verb `source`. `axes` names the x and y columns,
# which the band and the curves share.
matched_band <- function(curves, band, axes, source) {
  columns <- c(axes[[1]], "conf_low", "conf_high")
  pairs <- match_curves(curves, band, columns, source, "band")
  numbers <- plain_tibble(band)[intersect(c(columns, axes[[2]]), names(band))]
  data <- with_keys(vctrs::vec_slice(curves$keys, pairs$curve),
                    vctrs::vec_slice(numbers, pairs$row))
  if (nrow(data) == 0 && length(curves$rows) > 0) {
    warn_exactroc(c(
      "{.arg band} was made for other scores or groups than the curves, and is left out.",
      i = "Call {.fn {source}} with the same {.arg score} and {.arg by}."
    ), "call")
    return(NULL)
  }
  stray <- union(other_direction(curves, band), stray_bands(curves, data, axes))
  if (length(stray) > 0) {
    warn_exactroc(c(
      "{.arg band} was not made for the curve{cli::qty(stray)}{?s} of {.var {stray}}.",
      i = "Compute both from the same rows and scores, with the same {.arg positive},
           {.arg direction} and {.arg weights}."
    ), "call")
  }
  band_layer(data)
}

# The scores of the curves that `other` read in the opposite direction.
other_direction <- function(curves, other) {
  ours <- result_settings(curves$points)$direction
  theirs <- result_settings(other)$direction
  shared <- intersect(intersect(names(ours), names(theirs)), curves$points$predictor[curves$first])
  shared[ours[shared] != theirs[shared]]
}

# The scores whose band is centred off their curve. Each point of a band lies on a step of the exact
# curve, and so within the range of the points at that step's ends.
stray_bands <- function(curves, data, axes) {
  if (!axes[[2]] %in% names(data) || !has_every_step(curves$points)) {
    return(NULL)
  }
  stray <- vapply(vctrs::vec_split(data, data$.curve)$val, function(band) {
    points <- curve_points(curves, band$.curve[[1]], axes)
    x <- band[[axes[[1]]]]
    from <- findInterval(x - 1e-9, points[[1]])
    to <- findInterval(x + 1e-9, points[[1]]) + 1
    y <- band[[axes[[2]]]]
    any(vapply(which(from >= 1 & to <= nrow(points)), function(i) {
      heights <- points[[2]][from[[i]]:to[[i]]]
      isTRUE(y[[i]] < min(heights) - 1e-9 || y[[i]] > max(heights) + 1e-9)
    }, NA))
  }, NA)
  unique(as.character(data$predictor[!duplicated(data$.curve)][stray]))
}

describe_band <- function(band) {
  settings <- result_settings(band)
  if (!is.null(settings$type)) {
    sprintf("Shaded: %s%% %s confidence band.", 100 * settings$level, settings$type)
  }
}

# The `title` and `notes` of curve_plot() for a `measure`, from `interval`: a result of
# score_summary() or of the verb `source`. `area` is each curve's own, where its points give that.
interval_legend <- function(curves, interval, measure, source, area = NULL) {
  bounds <- c("conf_low", "conf_high")
  estimate <- measure
  if (inherits(interval, "exactroc_score_summary")) {
    interval <- interval[interval[["measure"]] %in% measure, ]
    estimate <- "estimate"
  } else if (paste0(measure, "_low") %in% names(interval)) {
    bounds <- paste0(measure, c("_low", "_high"))
  }
  pairs <- match_curves(curves, interval, estimate, source, "interval")
  found <- pairs$row[match(seq_along(curves$rows), pairs$curve)]
  rows <- vctrs::vec_slice(plain_tibble(interval), found)
  pooled <- !is.null(stored_settings(interval)[["over"]])
  on_these_rows <- if (!pooled) rows[[if (is_corrected(interval)) "apparent" else estimate]]
  title <- measure_title(measure)
  if (anyNA(found) || any(abs(on_these_rows - area) > 1e-9, na.rm = TRUE)) {
    stop_result(c(
      "{.arg interval} does not have the {in_sentence(title)} of every curve.",
      i = "Compute both from the same rows and scores, with the same {.arg positive},
           {.arg direction} and {.arg weights}."
    ))
  }
  if (pooled || is_corrected(interval)) {
    title <- paste(if (pooled) "Pooled" else "Corrected", in_sentence(title))
  }
  if (has_intervals(rows, bounds[[1]], bounds[[2]])) {
    title <- interval_title(title, result_settings(interval)$level)
  }
  list(title = title,
       notes = interval_text(rows[[estimate]], rows[[bounds[[1]]]], rows[[bounds[[2]]]]))
}

# Estimates against a date, a horizon or another group that has an order.

# The group that goes along the x axis, if any. `along` is the user's choice.
trend_column <- function(series, along) {
  if (!is.null(along)) {
    return(if (!isFALSE(along)) check_trend(series, along))
  }
  result <- plain_tibble(series$result)
  free <- setdiff(series$groups, series$named)
  dated <- Filter(function(name) inherits(result[[name]], c("Date", "POSIXct")), free)
  candidates <- Filter(function(name) {
    vctrs::vec_unique_count(result[[name]]) > 1 && all(is.finite(result[[name]]))
  }, c(dated, intersect(horizon_column(series$result), free)))
  if (length(candidates) > 0 && !has_repeats(series, candidates[[1]])) candidates[[1]]
}

has_repeats <- function(series, along) {
  keys <- intersect(c(series$groups, along, "predictor"), names(series$result))
  vctrs::vec_duplicate_any(plain_tibble(series$result)[keys])
}

check_trend <- function(series, along) {
  if (along %in% c("predictor", series$named) || has_repeats(series, along)) {
    stop_call(c(
      "Can't draw a trend along {.var {along}}.",
      i = "{.arg along} must be a group that has each value once for each line, and that is not the
           {.arg colour} or {.arg linetype}."
    ))
  }
  along
}

# `numbers` is as in estimate_plot().
trend_plot <- function(series, along, numbers, title, span) {
  series$groups <- union(series$groups, along)
  lines <- replace(series, "groups", list(setdiff(series$groups, along)))
  lines <- assign_aesthetics(lines, prefer = lines$groups)
  series[c("colour", "linetype", "panels")] <- lines[c("colour", "linetype", "panels")]
  data <- vctrs::vec_cbind(plot_keys(series), numbers, .along = trend_positions(series, along))
  data$.curve <- as.integer(vctrs::vec_group_id(data[c("panel", ".colour", ".linetype")]))
  keys <- vctrs::vec_slice(data, !duplicated(data$.curve))
  data <- vctrs::vec_slice(data, order(data$.curve, data$.along))
  curve_plot(list(series = series, keys = keys), data, ".along", ".estimate", list(
    if (".low" %in% names(data)) trend_intervals(data),
    trend_chance(data),
    if (anyDuplicated(data$.curve)) ggplot2::geom_path(linewidth = 0.6, na.rm = TRUE),
    ggplot2::geom_point(size = if (max(table(data$.curve)) > 40) 0.6 else 1.6, na.rm = TRUE,
                        show.legend = FALSE),
    if (!is.null(span)) ggplot2::expand_limits(y = span),
    ggplot2::guides(x = sparse_axis()),
    ggplot2::labs(x = if (along %in% horizon_column(series$result)) "Horizon" else as_utf8(along),
                  y = title)
  ))
}

trend_positions <- function(series, along) {
  column <- series$result[[along]]
  continuous <- is.numeric(column) || inherits(column, c("Date", "POSIXct"))
  if (continuous && is.null(attr(column, "labels"))) column else value_labels(column)
}

# A band, broken where an interval is missing. An interval with no neighbour is a bar.
trend_intervals <- function(data) {
  known <- !is.na(data$.low) & !is.na(data$.high)
  data$.curve <- cumsum(!known | !duplicated(data$.curve))
  data <- vctrs::vec_slice(data, known)
  lone <- !vctrs::vec_duplicate_detect(data$.curve)
  list(
    band_layer(vctrs::vec_slice(data, !lone), ".low", ".high"),
    if (any(lone)) {
      ggplot2::geom_linerange(ggplot2::aes(ymin = .data$.low, ymax = .data$.high),
                              vctrs::vec_slice(data, lone), show.legend = FALSE)
    }
  )
}

trend_chance <- function(data) {
  chance <- unique(data$.chance[!is.na(data$.chance)])
  if (length(chance) == 1) {
    guide_line(ggplot2::geom_hline, yintercept = chance)
  } else if (length(chance) > 1) {
    guide_line(ggplot2::geom_path, ggplot2::aes(y = .data$.chance), na.rm = TRUE)
  }
}

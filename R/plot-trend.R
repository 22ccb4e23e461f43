# Estimates against a date, a horizon or another group that has an order.

# The group that goes along the x axis, if any. `along` is the user's choice.
trend_column <- function(series, along) {
  if (!is.null(along)) {
    return(if (!isFALSE(along)) check_trend(series, along))
  }
  Find(function(name) {
    times <- time_positions(series$result[[name]], name)
    length(unique(times)) > 1 && all(is.finite(times)) && !has_repeats(series, name)
  }, setdiff(series$groups, series$named))
}

# A column that tells the time, as something to put on an axis; otherwise NULL.
time_positions <- function(column, name) {
  if (inherits(column, c("Date", "POSIXct"))) {
    return(column)
  }
  timely <- grepl("(^|[._ ])(horizon|year|quarter|month|week|day)s?$", name, ignore.case = TRUE)
  if (inherits(column, c("difftime", "yearmon", "yearqtr"))) {
    as.double(column)
  } else if (is.character(column) || is.factor(column)) {
    text_times(as.character(column), is.factor(column), timely, value_labels(column))
  } else if (timely && is.numeric(column)) {
    plain_positions(column)
  }
}

# Months' names, dates such as "2024-03" or "2024 Q1", and numbers that a `timely` column holds as
# text. A factor keeps the order of its levels, unless that is just the alphabet's.
text_times <- function(text, is_factor, timely, labels) {
  month <- match(tolower(text), tolower(c(month.abb, month.name))) %% 12
  number <- suppressWarnings(as.double(text))
  if (is_factor && is.unsorted(levels(labels)) && (timely || !anyNA(month))) {
    labels
  } else if (!anyNA(month)) {
    factor(text, unique(text[order((month - 1) %% 12)]))
  } else if (all(grepl("^[12][0-9]{3}([-/][01][0-9]([-/][0-3][0-9])?|[- ]?Q[1-4]|-?W[0-9]{2})$",
                       text))) {
    factor(text)
  } else if (timely && !anyNA(number)) {
    number
  }
}

plain_positions <- function(column) {
  plain <- is.numeric(column) && is_plain_column(column) && is.null(attr(column, "labels"))
  if (plain) column else value_labels(column)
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

# `numbers` and `is_test` are as in estimate_plot().
trend_plot <- function(series, along, numbers, title, is_test) {
  series$groups <- union(series$groups, along)
  lines <- replace(series, "groups", list(setdiff(series$groups, along)))
  lines <- assign_aesthetics(lines, prefer = setdiff(lines$groups, ".measure"))
  series[c("colour", "linetype", "panels")] <- lines[c("colour", "linetype", "panels")]
  column <- series$result[[along]]
  data <- vctrs::vec_cbind(plot_keys(series), numbers,
                           .along = time_positions(column, along) %||% plain_positions(column))
  data$.curve <- as.integer(vctrs::vec_group_id(data[c("panel", ".colour", ".linetype")]))
  keys <- vctrs::vec_slice(data, !duplicated(data$.curve))
  data <- vctrs::vec_slice(data, order(data$.curve, data$.along))
  faceted <- ".measure" %in% series$groups
  plot <- curve_plot(list(series = series, keys = keys), data, ".along", ".estimate", list(
    if (".low" %in% names(data)) trend_intervals(data),
    reference_layers(
      if (is_test) data else near_references(data), "y", if (faceted) "panel",
      guide_line(ggplot2::geom_path, ggplot2::aes(y = .data$.chance), na.rm = TRUE)
    ),
    if (anyDuplicated(data$.curve)) ggplot2::geom_path(linewidth = line_widths$main, na.rm = TRUE),
    ggplot2::geom_point(size = if (max(table(data$.curve)) > 40) 0.6 else 1.8, na.rm = TRUE,
                        show.legend = FALSE),
    time_axis(data$.along),
    ggplot2::labs(x = if (along %in% horizon_column(series$result)) "Horizon" else as_utf8(along),
                  y = wrap_text(title, 30))
  ), scales = if (faceted) "free_y" else "fixed")
  with_ratio_axis(plot, "y", data)
}

time_axis <- function(times) {
  if (!is.numeric(times)) {
    scale <- switch(class(times)[[1]], factor = ggplot2::scale_x_discrete,
                    POSIXct = ggplot2::scale_x_datetime, ggplot2::scale_x_date)
    return(scale(guide = sparse_axis()))
  }
  # Whole months and years get no fractions.
  whole <- all(times == round(times), na.rm = TRUE)
  breaks <- function(span) Filter(function(at) !whole || at == round(at), pretty(span, 5))
  ggplot2::scale_x_continuous(breaks = breaks, guide = sparse_axis())
}

# A line of chance far from the estimates would flatten their trend, so it is left out.
near_references <- function(data) {
  values <- unlist(data[intersect(c(".estimate", ".low", ".high"), names(data))])
  measure <- data[[".measure"]] %||% rep("", nrow(data))
  for (rows in split(seq_len(nrow(data)), measure, drop = TRUE)) {
    own <- values[measure == measure[[rows[[1]]]] & is.finite(values)]
    span <- if (length(own) > 0) grDevices::extendrange(own, f = 0.25) else c(-Inf, Inf)
    near <- data$.ratio[rows] | data$.chance[rows] >= span[[1]] & data$.chance[rows] <= span[[2]]
    if (!any(near, na.rm = TRUE)) {
      data$.chance[rows] <- NA
    }
  }
  data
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
                              vctrs::vec_slice(data, lone), linewidth = line_widths$thin,
                              show.legend = FALSE)
    }
  )
}

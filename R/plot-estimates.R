# Plots of one number for each row of a result.

# `estimate`, `low` and `high` name columns of the result; the bounds are drawn if it has them.
# `chance` is where to put a dashed line: one number, or one for each row. `span` is what the axis
# must include, `notes` add to each row's numbers, and `along` is the user's embraced argument.
estimate_plot <- function(series, estimate, title, low = "conf_low", high = "conf_high",
                          chance = NULL, span = NULL, notes = "", along = NULL) {
  result <- series$result
  numbers <- vctrs::data_frame(
    .estimate = result[[estimate]], .chance = rep_len(chance %||% NA_real_, nrow(result))
  )
  if (all(c(low, high) %in% names(result))) {
    numbers[c(".low", ".high")] <- list(result[[low]], result[[high]])
    title <- interval_title(title, result_settings(result)$level)
  }
  along <- trend_column(series, series_column(rlang::enquo(along), result, "along"))
  if (is.null(along)) {
    forest_plot(series, numbers, title, span, notes)
  } else {
    trend_plot(series, along, numbers, title, span)
  }
}

# For a result with the columns of auc_compare(). `source` is its verb, and `...` are lines for the
# caption.
comparison_plot <- function(series, title, source, ..., along = NULL) {
  result <- series$result
  columns <- c("first", "second", "difference", "conf_low", "conf_high", "p_adjusted")
  check_result_columns(result, columns, source, "object")
  settings <- result_settings(result)
  if (identical(settings$contrast, "omnibus")) {
    stop_result(c(
      "An omnibus test has no differences to draw.",
      i = "Plot {.fn {source}} with {.code contrast = \"pairwise\"}."
    ))
  }
  pair <- sprintf("%s - %s", as_utf8(result$first), as_utf8(result$second))
  if (!is.null(settings$between)) {
    pair <- sprintf("%s: %s", as_utf8(settings$between), pair)
  }
  estimate_plot(
    relabel_series(series, join_labels(plot_keys(series)$predictor, pair), c("first", "second")),
    "difference", title, chance = needed_setting(result, "margin"), along = {{ along }},
    notes = p_value_notes(result)
  ) +
    plot_caption(..., adjustment_caption(result))
}

p_value_notes <- function(result) {
  p <- result$p_adjusted
  ifelse(!is.na(p) & p < 0.001, "p < 0.001", sprintf("p = %.3f", p))
}

adjustment_caption <- function(result) {
  if (isTRUE(any(result$p_adjusted != result[["p_value"]]))) {
    paste0("P-values adjusted", sprintf(" (%s)", result_settings(result)$p_adjust), ".")
  }
}

# A line for each row, with its name on the left and its numbers on the right.
forest_plot <- function(series, numbers, title, span, notes) {
  series$panels <- series$groups
  keys <- plot_keys(series)
  data <- vctrs::vec_cbind(keys, numbers, .line = -keys$.curve)
  # Two short lines leave more room for the intervals than one long one.
  roomy <- nrow(data) <= 8
  left <- join_labels(keys$panel, keys$predictor, ": ")
  if (roomy && any(nchar(left) > 16)) {
    left <- wrap_label(left)
  }
  right <- show_estimate(data$.estimate, data[[".low"]], data[[".high"]])
  if (roomy && any(nchar(left) > 10) && all(notes == "")) {
    right <- sub(" (", "\n(", right, fixed = TRUE)
  }
  right <- join_labels(right, notes, if (roomy) "\n" else ", ")
  series$plain[["linetype"]] <- is.null(series$named$linetype)
  legend <- plan_legend(series, keys, NULL, NULL)
  legend$shown <- !is.null(series$legend)
  mapping <- series_mapping(series, x = .data$.estimate, y = .data$.line)
  plot <- restylable(ggplot2::ggplot(data, mapping) + list(
    plot_theme(),
    forest_chance(data),
    if (".low" %in% names(data)) {
      ggplot2::geom_linerange(
        ggplot2::aes(xmin = .data$.low, xmax = .data$.high), linewidth = 0.6, na.rm = TRUE
      )
    },
    ggplot2::geom_point(size = 2.2, na.rm = TRUE),
    if (!is.null(span)) ggplot2::expand_limits(x = span),
    ggplot2::scale_x_continuous(breaks = function(span) pretty(span, 3), guide = sparse_axis()),
    if (nrow(data) > 0) forest_axis(data$.line, left, right),
    legend_layers(series, keys, legend),
    ggplot2::labs(x = if (nchar(title) > 36) wrap_label(title) else title, y = NULL),
    ggplot2::theme(
      axis.ticks.y = ggplot2::element_blank(),
      axis.text.y = ggplot2::element_text(colour = plot_ink$text)
    )
  ))
  plot$exactroc$twins <- legend$twins
  plot
}

# Breaks each text near its middle: after a colon or comma or, if it is long, at any space.
wrap_label <- function(text) {
  vapply(text, function(one) {
    at <- gregexpr("[:,] ", one)[[1]] + 1
    if (at[[1]] == 0 && nchar(one) > 16) {
      at <- gregexpr(" ", one, fixed = TRUE)[[1]]
    }
    if (at[[1]] > 0) {
      at <- at[[which.min(abs(at - nchar(one) / 2))]]
      substr(one, at, at) <- "\n"
    }
    one
  }, "", USE.NAMES = FALSE)
}

forest_chance <- function(data) {
  chance <- unique(data$.chance[!is.na(data$.chance)])
  if (length(chance) == 1) {
    guide_line(ggplot2::geom_vline, xintercept = chance)
  } else if (length(chance) > 1) {
    mapping <- ggplot2::aes(.data$.chance, ymin = .data$.line - 0.5, ymax = .data$.line + 0.5)
    guide_line(ggplot2::geom_linerange, mapping, inherit.aes = FALSE, na.rm = TRUE)
  }
}

forest_axis <- function(line, left, right) {
  ggplot2::scale_y_continuous(
    breaks = line, labels = left, expand = ggplot2::expansion(add = 0.6), guide = sparse_axis(),
    sec.axis = ggplot2::dup_axis(name = NULL, breaks = line, labels = right, guide = sparse_axis())
  )
}

# Putting a plot together from its layers.

# `layers` in our theme. Its scales are only defaults, so replacing one is not remarked on.
styled_plot <- function(data, mapping, linewidth, layers) {
  plot <- ggplot2::ggplot(data, mapping) + plot_theme() + layers
  scales <- plot$scales
  plot$scales <- ggplot2::ggproto(NULL, scales, add = function(self, scale) {
    suppressMessages(ggplot2::ggproto_parent(scales, self)$add(scale))
  })
  if (is.null(linewidth)) plot else with_linewidth(plot, linewidth)
}

# The thickest line gets the user's `linewidth`. The others, the dots and the keys grow with it.
with_linewidth <- function(plot, linewidth) {
  if (!is.numeric(linewidth) || !isTRUE(linewidth > 0 & linewidth < Inf)) {
    stop_argument("linewidth", "a positive number", linewidth)
  }
  widths <- unlist(lapply(plot$layers, function(layer) layer$aes_params$linewidth))
  for (layer in plot$layers) {
    if (!is.null(layer$aes_params$linewidth)) {
      layer$aes_params$linewidth <- linewidth * (layer$aes_params$linewidth / max(widths))
    } else if (inherits(layer$geom, "GeomPoint") && is.null(layer$mapping$size)) {
      layer$aes_params$size <- dot_size(layer$aes_params$size %||% 1.5, linewidth)
    }
  }
  growth <- max(linewidth / line_widths$main, 1)
  plot + ggplot2::theme(legend.key.width = plot$theme$legend.key.width * growth)
}

dot_size <- function(size, linewidth) {
  size * ((linewidth %||% line_widths$main) / line_widths$main)^0.75
}

# A panel for each in `keys`, even one with nothing to draw. `...` go to ggplot2::facet_wrap().
panel_plot <- function(keys, data, mapping, layers, ..., linewidth = NULL) {
  check_panel_count(nlevels(keys$panel))
  styled_plot(data, mapping, linewidth, list(
    layers,
    if (any(keys$panel != "")) {
      list(
        ggplot2::geom_blank(data = keys, inherit.aes = FALSE),
        ggplot2::facet_wrap("panel", labeller = wrap_titles(nlevels(keys$panel)), ...)
      )
    }
  ))
}

check_panel_count <- function(count) {
  if (count > plot_limits$panels) {
    stop_limit(c(
      "The plot would have {show_count(count)} panels; the limit is {plot_limits$panels}.",
      i = "Filter the result to the groups, scores or thresholds of interest."
    ))
  }
}

# Dense ranks of `score`, then `row`, from 1 in each `panel`.
rank_in_panel <- function(panel, score, row) {
  table <- vctrs::data_frame(panel = panel, score = score, row = row)
  rank <- vctrs::vec_rank(table, ties = "dense")
  rank - as.vector(tapply(rank, panel, min))[panel] + 1
}

# Breaks a long title at its commas, and sooner where several panels share the page's width.
wrap_titles <- function(panels) {
  ggplot2::as_labeller(function(titles) {
    longest <- max(0, nchar(unlist(strsplit(titles, "\n", fixed = TRUE))))
    long <- longest > if (panels > 1) 20 else 42
    if (long) gsub(", ", ",\n", titles, fixed = TRUE) else titles
  })
}

# A plot of the columns `x` and `y` of `data`, which is from curve_data(). `curves` has the `series`
# and the `keys`. `notes` has a text, such as an area, for each curve, and `title` says what they
# are. `corner` is where the curves leave room: "right" or "left" below, or "top" on the right.
# A `square` plot is drawn so beside others.
curve_plot <- function(curves, data, x, y, layers, notes = NULL, title = NULL, corner = "right",
                       square = FALSE, ...) {
  legend <- plan_legend(curves$series, curves$keys, notes, title)
  mapping <- series_mapping(curves$series, x = .data[[x]], y = .data[[y]],
                            group = if_present(.data$.curve))
  noted <- if (legend$place != "none") note_layer(curves$keys, legend, notes, title, corner)
  plot <- panel_plot(curves$keys, data, mapping, list(
    layers, if (legend$place %in% c("curves", "panels")) noted,
    legend_layers(curves$series, curves$keys, legend, corner), plot_caption(curves$series$caveats)
  ), ..., linewidth = curves$series$linewidth)
  movable <- legend$place == "legend" && is.null(curves$series$legend) &&
    length(notes) <= plot_limits$panel_notes
  restylable(plot, legend, square = square, corner_notes = if (movable) {
    list(noted, do.call(ggplot2::labs, plan_legend(curves$series, curves$keys, NULL, NULL)$titles))
  })
}

# A layer that the user adds may have data of its own, such as another result, without our keys.
series_mapping <- function(series, ...) {
  ggplot2::aes(
    ...,
    colour = if_present(.data$.colour, value_labels(.data[[series$colour]])),
    linetype = if_present(.data$.linetype, value_labels(.data[[series$linetype]]))
  )
}

# ggplot2 drops an aesthetic that is NULL.
if_present <- function(column, otherwise = NULL) {
  tryCatch(column, error = function(error) tryCatch(otherwise, error = function(error) NULL))
}

# Points in the order given, so that a block of ties is a diagonal. A lone point is a dot.
curve_line <- function(data) {
  lone <- !vctrs::vec_duplicate_detect(data$.curve)
  list(
    ggplot2::geom_path(data = vctrs::vec_slice(data, !lone), linewidth = line_widths$main,
                       linejoin = "round"),
    if (any(lone)) ggplot2::geom_point(data = vctrs::vec_slice(data, lone), show.legend = FALSE)
  )
}

# The band between the columns `low` and `high`, along the plot's x.
band_layer <- function(data, low = "conf_low", high = "conf_high") {
  shade(
    ggplot2::geom_ribbon, vctrs::vec_slice(data, !is.na(data[[low]]) & !is.na(data[[high]])),
    y = NULL, ymin = .data[[low]], ymax = .data[[high]]
  )
}

# An area in its curve's colour, whichever scale gives that. `...` are further aesthetics.
shade <- function(geom, data, ...) {
  mapping <- ggplot2::aes(..., fill = ggplot2::after_scale(.data$colour))
  geom(mapping, data, alpha = 0.18, linetype = "blank", show.legend = FALSE)
}

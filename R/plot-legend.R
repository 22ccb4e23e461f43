# The legend of a plot of curves, and its scales.

# The palette of Okabe and Ito without its yellow, which is faint on white. The first few also
# differ in lightness.
safe_colours <- c("#0072B2", "#E69F00", "#000000", "#009E73", "#D55E00", "#56B4E9", "#CC79A7")
line_types <- c("solid", "31", "11", "5111", "72", "311111", "13")

# A named colour for each value in the factor `values`. While the palette lasts a level keeps its
# colour when others are filtered out; beyond it the colours run from dark to light.
series_colours <- function(values) {
  used <- levels(droplevels(values))
  if (length(used) > length(safe_colours)) {
    colours <- grDevices::hcl.colors(ceiling(length(used) * 1.1))
    return(rlang::set_names(colours[seq_along(used)], used))
  }
  place <- if (nlevels(values) <= length(safe_colours)) levels(values) else used
  rlang::set_names(safe_colours[match(used, place)], used)
}

series_linetypes <- function(values, series) {
  used <- levels(droplevels(values))
  many <- length(used) > length(line_types)
  if (many && !is.null(series$named$linetype)) {
    stop_limit(c(
      "{.arg linetype} can tell {length(line_types)} values apart, but {.var {series$linetype}} has
       {show_count(length(used))}.",
      i = "Give it to {.arg colour}, or leave it to the panels."
    ))
  }
  solid <- many || series$plain[["linetype"]]
  rlang::set_names(line_types[if (solid) rep(1, length(used)) else seq_along(used)], used)
}

# A scale for the named `values`.
manual_scale <- function(aesthetic, values, labels = NULL, legend = TRUE) {
  if (length(values) > 0) {
    ggplot2::scale_discrete_manual(
      aesthetic, values = values, limits = names(values), breaks = names(values),
      labels = labels %||% ggplot2::waiver(), guide = if (legend) "legend" else "none"
    )
  }
}

# The `place` of the `notes` is the "legend" of colours if each of its entries is one curve.
# Otherwise they follow the curves' `names` and stand in for that legend: in one of "curves" if
# there is one panel, or else in the "panels". A series may have `titles` and `labels`: lists, by
# column, of what the legend calls it and its values.
plan_legend <- function(series, keys, notes, title) {
  twins <- series$colour == series$linetype
  place <- if (is.null(notes)) "none" else note_place(series, keys, twins)
  titles <- lapply(series[c("colour", "linetype")], function(name) {
    own <- setdiff(series$titles[[name]] %||% as_utf8(name), "predictor")
    words <- c(if (place == "legend") title, own)
    if (any(nzchar(words))) paste(words, collapse = " by ")
  })
  list(
    twins = twins, titles = titles, place = place, entries = levels(droplevels(keys$.colour)),
    shown = switch(place, curves = FALSE, panels = isTRUE(series$legend != "inside"), TRUE),
    notes = if (place == "legend") rlang::set_names(notes, keys$.colour),
    names = join_labels(keys$.colour, if (twins) "" else keys$.linetype)
  )
}

note_place <- function(series, keys, twins) {
  most <- max(0, table(keys$panel))
  if (twins && !anyDuplicated(keys$.colour)) {
    "legend"
  } else if (most == 0 || identical(series$legend, "none")) {
    "none"
  } else if (most == nrow(keys) && most <= plot_limits$legend) {
    "curves"
  } else if (most <= plot_limits$panel_notes) {
    "panels"
  } else {
    "none"
  }
}

legend_layers <- function(series, keys, legend, corner = "right") {
  colours <- series_colours(keys$.colour)
  if (series$plain[["colour"]]) {
    colours[] <- "black"
  }
  shown <- legend$shown && length(colours) <= plot_limits$legend && any(names(colours) != "")
  series_scale <- function(aesthetic, values) {
    scale <- manual_scale(aesthetic, values, series$labels[[series[[aesthetic]]]], shown)
    if (!is.null(scale)) {
      noted <- with_notes(scale, legend$notes)
      ggplot2::ggproto(NULL, noted, is_series = TRUE,
                       without_notes = list(ggplot2::ggproto(NULL, scale, is_series = TRUE)))
    }
  }
  list(
    series_scale("colour", colours),
    series_scale("linetype", series_linetypes(keys$.linetype, series)),
    do.call(ggplot2::labs, legend$titles),
    legend_theme(series$legend %||% if (length(colours) > 8) "right" else "bottom", corner)
  )
}

legend_theme <- function(position, corner) {
  if (position != "inside") {
    return(ggplot2::theme(legend.position = position))
  }
  at <- c(if (corner == "left") 0 else 1, if (corner == "top") 1 else 0)
  place <- if (utils::packageVersion("ggplot2") >= "3.5.0") {
    list(legend.position = "inside", legend.position.inside = abs(at - 0.01))
  } else {
    list(legend.position = abs(at - 0.01))
  }
  do.call(ggplot2::theme, c(place, list(
    legend.justification = at, legend.box.just = "left",
    legend.margin = ggplot2::margin(2, 4, 2, 4),
    legend.background = ggplot2::element_rect(fill = "#FFFFFFB3", colour = NA)
  )))
}

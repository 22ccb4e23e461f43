# A legend with an entry for each curve, where colour and line type show different columns. ggplot2
# would give each a legend, and neither could hold the curves' areas.

# Draws nothing. It has the scale `curve`, whose keys are given the look of the curves.
key_geom <- ggplot2::ggproto(
  "GeomRocKey", ggplot2::Geom,
  required_aes = "label",
  default_aes = ggplot2::aes(colour = "black", linetype = "solid", linewidth = 0.6, alpha = NA,
                             curve = NA),
  extra_params = c("na.rm", "title", "corner"),
  draw_panel = function(data, panel_params, coord) ggplot2::zeroGrob(),
  draw_key = function(data, params, size) ggplot2::draw_key_path(data, list(), size)
)

# `plot` is ready to build. Only building it tells what the user's scales make of each curve.
with_curve_legend <- function(plot) {
  at <- which(vapply(plot$layers, function(layer) inherits(layer$geom, "GeomRocKey"), NA))
  if (length(at) != 1) {
    return(plot)
  }
  layer <- plot$layers[[at]]
  keys <- layer$data
  text <- keys$.label
  keys$.label <- in_order(as.character(seq_along(text)))
  plot$layers[[at]] <- remake_layer(layer, keys)
  look <- suppressMessages(suppressWarnings(ggplot2::ggplot_build(plot)))$data[[at]]
  look <- look[match(keys$.label, look$label), c("colour", "linetype", "linewidth")]
  plot$layers[[at]] <- ggplot2::layer(
    geom = key_geom, stat = "identity", position = "identity", data = keys, inherit.aes = FALSE,
    mapping = ggplot2::aes(label = .data$.label, curve = .data$.label), show.legend = NA
  )
  wide <- isTRUE(plot$theme$legend.position %in% wide_places)
  plot + ggplot2::scale_discrete_manual(
    "curve", name = users_title(plot) %||% layer$geom_params$title, values = seq_along(text),
    labels = text, guide = ggplot2::guide_legend(
      override.aes = as.list(look), ncol = if (wide) columns_for(text) else 1
    )
  )
}

# What the user called the legend of colours or line types, through a scale or labs().
users_title <- function(plot) {
  for (aesthetic in c("colour", "linetype")) {
    name <- plot$scales$get_scales(aesthetic)$name
    if (!is.null(name) && !inherits(name, "waiver")) {
      return(name)
    }
    if (!identical(plot$labels[[aesthetic]], plot$exactroc$labels[[aesthetic]])) {
      return(plot$labels[[aesthetic]])
    }
  }
}

# Whether notes say all that the legend of `scale` would. They can't hold a mathematical expression,
# and in the panels they have no room for the user's title.
is_legend_spare <- function(plot, scale) {
  in_legend <- any(vapply(plot$layers, function(layer) inherits(layer$geom, "GeomRocKey"), NA))
  isFALSE(plot$exactroc$shown) && identical(scale$guide, "legend") &&
    !is.language(scale$labels) && !(is.list(scale$labels) && length(scale$labels) > 0) &&
    (in_legend || is.null(users_title(plot)))
}

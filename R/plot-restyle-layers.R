# Layers that follow the user's axes and theme. A layer is shared by all copies of its plot, so it
# is made again rather than changed.

# A layer like `layer`, with other `data` or further parameters.
remake_layer <- function(layer, data = layer$data, ...) {
  params <- c(list(...), layer$aes_params, layer$geom_params)
  ggplot2::layer(
    geom = layer$geom, stat = "identity", position = "identity", data = data,
    mapping = layer$mapping, params = params[!duplicated(names(params))],
    show.legend = layer$show.legend, inherit.aes = layer$inherit.aes
  )
}

# The line of chance and a block of ties are straight in the rates, so they bend on a log axis.
bend_layer <- function(layer) {
  data <- layer$data
  if (!is.data.frame(data) || nrow(data) == 0) {
    layer
  } else if (".slope" %in% names(data)) {
    guide_line(ggplot2::geom_function, data = data, inherit.aes = FALSE, na.rm = TRUE,
               fun = function(x) data$.intercept + data$.slope * x,
               linewidth = layer$aes_params$linewidth)
  } else if (all(c("fpr", "tpr", ".curve") %in% names(data)) &&
               class(layer$geom)[[1]] %in% c("GeomPath", "GeomPolygon", "GeomRocLabel") &&
               inherits(layer$stat, "StatIdentity")) {
    remake_layer(layer, fill_diagonals(data))
  } else {
    layer
  }
}

# Adds points along each step of a `.curve` that moves both rates. Marks are not joined.
fill_diagonals <- function(data, pieces = 32) {
  following <- c(seq_len(nrow(data))[-1], nrow(data))
  on_line <- is.na(data[[".label"]] %||% rep(NA, nrow(data)))
  across <- data$fpr[following] - data$fpr
  up <- data$tpr[following] - data$tpr
  long <- on_line & on_line[following] & data$.curve == data$.curve[following] & across * up > 1e-6
  count <- ifelse(long %in% TRUE, pieces, 1)
  from <- rep(seq_along(count), count)
  part <- (sequence(count) - 1) / count[from]
  data <- vctrs::vec_slice(data, from)
  added <- which(part > 0)
  data$fpr[added] <- (data$fpr + part * across[from])[added]
  data$tpr[added] <- (data$tpr + part * up[from])[added]
  data
}

# Text inside a panel does a legend's job, and takes its font.
with_legend_font <- function(layer, theme) {
  if (!inherits(layer$geom, c("GeomRocLabel", "GeomRocNote"))) {
    return(layer)
  }
  font <- ggplot2::calc_element("legend.text", ggplot2::theme_get() + theme)
  if (!inherits(font, c("element_text", "ggplot2::element_text"))) {
    return(layer)
  }
  remake_layer(layer, font = list(size = font$size, family = font$family, colour = font$colour))
}

panel_font <- function(font) {
  grid::gpar(fontsize = font$size %||% text_size, fontfamily = font$family %||% "",
             col = font$colour %||% plot_ink$text)
}

# In points, for the grob that is being drawn.
font_size <- function() {
  grid::get.gpar("fontsize")[[1]]
}

# Notes call each curve what the user's scales, which are `given`, call it.
relabel_notes <- function(layer, plot, given) {
  if (!inherits(layer$geom, c("GeomRocNote", "GeomRocKey")) || is.null(layer$data[[".note"]])) {
    return(layer)
  }
  keys <- layer$data
  name <- function(aesthetic, values) {
    own <- is_own_mapping(aesthetic, plot) && given$has_scale(aesthetic)
    if (own) scale_labels(given$get_scales(aesthetic), values) else values
  }
  colour <- name("colour", keys$.colour)
  linetype <- name("linetype", keys$.linetype)
  names <- if (!isTRUE(plot$exactroc$twins)) {
    join_labels(colour, linetype)
  } else if (identical(colour, keys$.colour)) {
    linetype
  } else {
    colour
  }
  keys$.label <- join_labels(names, keys$.note, ": ")
  remake_layer(layer, keys)
}

# The factor `values` as `scale` labels them, if it has text of its own for that.
scale_labels <- function(scale, values) {
  if (!scale$is_discrete() || inherits(scale$labels, "waiver")) {
    return(values)
  }
  scale <- scale$clone()
  scale$train(values)
  labels <- scale$get_labels()
  if (!is.character(labels)) {
    return(values)
  }
  found <- labels[match(values, scale$get_breaks())]
  ifelse(is.na(found), as.character(values), found)
}

# A key in the corner of each panel: a piece of each curve's line, with its name and its note. It is
# laid out on the page, so it stays in its corner whatever the axes and facets. Notes that have left
# a legend leave the names to it.

note_layer <- function(keys, legend, notes, title, corner) {
  keys$.note <- if (legend$place != "legend") notes
  keys$.label <- if (legend$place != "legend") join_labels(legend$names, notes, ": ") else notes
  ggplot2::layer(
    geom = if (legend$place == "curves") key_geom else note_geom, stat = "identity",
    position = "identity", show.legend = FALSE,
    data = vctrs::vec_slice(keys, order(keys$.colour, keys$.linetype)),
    mapping = ggplot2::aes(x = NULL, y = NULL, label = .data$.label),
    params = list(title = title, corner = corner, linewidth = line_widths$main)
  )
}

# The most text that a corner of a panel holds, as notes or a legend, for labels to avoid.
corner_text <- function(curves, notes, title) {
  legend <- plan_legend(curves$series, curves$keys, notes, title)
  if (legend$place == "panels" || identical(curves$series$legend, "inside")) {
    text <- join_labels(legend$names, notes, ": ")
    lines <- max(0, table(curves$keys$panel))
    c(title, if (legend$place != "panels") "", utils::head(text[order(-nchar(text))], lines))
  }
}

note_geom <- ggplot2::ggproto(
  "GeomRocNote", ggplot2::Geom,
  required_aes = "label",
  default_aes = ggplot2::aes(colour = "black", linetype = "solid", linewidth = 0.6),
  draw_panel = function(data, panel_params, coord, title = NULL, corner = "right", font = NULL) {
    notes <- list(lines = data, title = title, corner = corner)
    grid::gTree(notes = notes, children = note_grobs(notes, text_size), gp = panel_font(font),
                cl = "exactroc_notes")
  }
)

#' @exportS3Method grid::makeContent exactroc_notes
makeContent.exactroc_notes <- function(x) { # nolint: object_name.
  size <- note_box(c(x$notes$title, x$notes$lines$label))$size
  grid::setChildren(x, note_grobs(x$notes, size))
}

# In the current panel, the font `size` at which lines of `text` fit, and their extent in mm.
note_box <- function(text) {
  em <- font_size() / ggplot2::.pt
  extent <- c(max(text_widths(text)) + 3.5 * em, (1.25 * length(text) + 0.5) * em)
  shrink <- max(min(1, c(0.85, 0.45) * panel_size() / extent), 0.6)
  list(size = font_size() * shrink, extent = extent * shrink)
}

text_widths <- function(text) {
  vapply(text, function(one) {
    grid::convertWidth(grid::stringWidth(one), "mm", valueOnly = TRUE)
  }, 0)
}

panel_size <- function() {
  whole <- grid::unit(1, "npc")
  c(grid::convertWidth(whole, "mm", TRUE), grid::convertHeight(whole, "mm", TRUE))
}

note_grobs <- function(notes, size) {
  em <- function(n) grid::unit(n * size, "pt")
  text <- c(notes$title, notes$lines$label)
  keyed <- seq_along(text) > length(notes$title)
  left <- if (notes$corner == "left") {
    em(0.5)
  } else {
    grid::unit(1, "npc") - max(grid::stringWidth(text)) - em(3)
  }
  y <- if (notes$corner == "top") {
    grid::unit(1, "npc") - em(1.25 * seq_along(text) - 0.4)
  } else {
    em(1.25 * rev(seq_along(text)) - 0.4)
  }
  grid::gList(
    grid::segmentsGrob(left, y[keyed], left + em(2.1), y[keyed], gp = grid::gpar(
      col = notes$lines$colour, lty = notes$lines$linetype, lineend = "butt", fontsize = size,
      lwd = notes$lines$linewidth * ggplot2::.pt
    )),
    grid::textGrob(text, left + em(2.5), y, hjust = 0, gp = grid::gpar(fontsize = size))
  )
}

# A plot as one part of a figure. patchwork joins plots by adding one to the other, whichever of its
# operators or functions is used.

#' @exportS3Method ggplot2::ggplot_add exactroc_plot
ggplot_add.exactroc_plot <- function(object, plot, ...) { # nolint: object_name.
  if (isTRUE(object$exactroc$in_figure)) {
    return(NextMethod())
  }
  ggplot2::ggplot_add(as_figure_part(object), as_figure_part(plot), ...)
}

# patchwork collects legends into one only if they read alike, so the areas move from the legend
# into the panel. Type and caption are made to fit a third of a page, unless the user set them.
as_figure_part <- function(plot) {
  if (!inherits(plot, "exactroc_plot") || isTRUE(plot$exactroc$in_figure)) {
    return(plot)
  }
  own <- plot$exactroc
  if (!is.null(own$corner_notes) && identical(plot$labels$colour, own$labels$colour)) {
    plot <- plot + own$corner_notes
    plot$scales <- plot$scales$clone()
    plot$scales$scales <- lapply(plot$scales$scales, function(one) one$without_notes[[1]] %||% one)
    own[c("notes", "labels")] <- list(NULL, plot$labels)
  }
  plot$exactroc <- changed(own, in_figure = TRUE)
  caption <- plot$labels$caption
  plot + list(
    if (isTRUE(own$square) && is.null(plot$theme$aspect.ratio)) ggplot2::theme(aspect.ratio = 1),
    if (identical(plot$theme$text, plot_theme()$text)) {
      ggplot2::theme(text = ggplot2::element_text(size = 9))
    },
    if (is.character(caption) && identical(caption, own$labels$caption)) {
      ggplot2::labs(caption = wrap_text(gsub("([^.])\n", "\\1 ", caption), 36))
    }
  )
}

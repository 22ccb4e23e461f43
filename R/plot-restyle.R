# A plot is complete as it stands, for packages such as plotly that build it themselves. Only a plot
# of curves or labels has a class, through which its areas, notes and lines follow what a user adds.

# The element `exactroc` holds the `mapping` and `labels` as they were made and, from plan_legend(),
# the legend's `entries` and `notes`, whether it is `shown`, and whether colour and line type are
# `twins`. `...` are for as_figure_part().
restylable <- function(plot, legend = NULL, ...) {
  plot$exactroc <- c(list(mapping = plot$mapping, labels = plot$labels, ...),
                     legend[c("entries", "notes", "twins", "shown")])
  class(plot) <- c("exactroc_plot", class(plot))
  plot
}

#' @exportS3Method ggplot2::ggplot_build exactroc_plot
ggplot_build.exactroc_plot <- function(plot, ...) { # nolint: object_name.
  class(plot) <- setdiff(class(plot), "exactroc_plot")
  ours <- vapply(plot$scales$scales, function(scale) isTRUE(scale$is_series), NA)
  defaults <- plot$scales$scales[ours]
  given <- plot$scales$clone()
  given$scales <- given$scales[!ours]
  plot <- fit_axes(plot)
  plot$layers <- lapply(plot$layers, with_legend_font, plot$theme)
  plot$layers <- lapply(plot$layers, relabel_notes, plot, given)
  plot$scales <- given$clone()
  for (scale in defaults) {
    if (is_own_mapping(scale$aesthetics[[1]], plot) && !any(given$has_scale(scale$aesthetics))) {
      plot$scales$add(scale$clone())
    }
  }
  ggplot2::ggplot_build(with_curve_legend(finish_legend(plot, given)), ...)
}

is_own_mapping <- function(aesthetic, plot) {
  identical(plot$mapping[[aesthetic]], plot$exactroc$mapping[[aesthetic]])
}

# Fixed limits yield to a scale that has its own, or that cannot show them, as a log scale cannot 0.
fit_axes <- function(plot) {
  scales <- lapply(c(x = "x", y = "y"), function(axis) plot$scales$get_scales(axis))
  bent <- vapply(scales, function(scale) isTRUE(scale$trans$name != "identity"), NA)
  free <- bent | !vapply(scales, function(scale) is.null(scale$limits), NA)
  if (any(free) && isTRUE(plot$coordinates$default) && !is.null(plot$coordinates$ratio)) {
    limits <- replace(plot$coordinates$limits, free, list(NULL))
    plot <- plot + ggplot2::coord_cartesian(limits$x, limits$y) +
      ggplot2::theme(aspect.ratio = plot$theme$aspect.ratio %||% 1)
  }
  if (any(bent)) {
    plot$layers <- lapply(plot$layers, bend_layer)
  }
  plot
}

# `given` are the user's scales. ggplot2 merges two legends only if they read alike, so where colour
# and line type show one column, what the user did to either is done to both.
finish_legend <- function(plot, given) {
  own <- Filter(function(aesthetic) {
    is_own_mapping(aesthetic, plot) && isTRUE(plot$scales$get_scales(aesthetic)$is_discrete())
  }, intersect(c("colour", "linetype"), plot$scales$input()))
  if (length(own) == 2 && isTRUE(plot$exactroc$twins)) {
    plot <- match_legends(plot, own[order(!vapply(own, given$has_scale, NA))], given)
  }
  for (aesthetic in own) {
    scale <- with_notes(plot$scales$get_scales(aesthetic), plot$exactroc$notes)
    wide <- isTRUE(plot$theme$legend.position %in% wide_places)
    if (is_legend_spare(plot, scale)) {
      scale$guide <- "none"
    } else if (wide && identical(scale$guide, "legend")) {
      scale$guide <- ggplot2::guide_legend(ncol = legend_columns(plot, scale))
    }
    plot$scales$scales <- c(plot$scales$scales[!plot$scales$find(aesthetic)], list(scale))
  }
  plot
}

wide_places <- c("bottom", "top")

# The scale of the first of two `aesthetics` leads.
match_legends <- function(plot, aesthetics, given) {
  if (!given$has_scale(aesthetics[[2]])) {
    first <- plot$scales$get_scales(aesthetics[[1]])
    second <- plot$scales$get_scales(aesthetics[[2]])
    for (field in c("name", "breaks", "labels", "limits", "guide")) {
      second[[field]] <- first[[field]]
    }
  }
  titles <- lapply(aesthetics, function(aesthetic) plot$labels[[aesthetic]])
  changed <- !vapply(titles, identical, NA, plot$exactroc$labels[["colour"]])
  if (sum(changed) == 1) {
    plot <- plot + do.call(ggplot2::labs, rlang::set_names(titles[changed], aesthetics[!changed]),
                           quote = TRUE)
  }
  # From ggplot2 3.5, the list of guides is inside an object.
  all_guides <- plot$guides$guides %||% plot$guides
  guides <- lapply(aesthetics, function(aesthetic) all_guides[[aesthetic]])
  unset <- vapply(guides, is.null, NA)
  if (sum(unset) == 1 && !identical(guides[!unset], list("none"))) {
    plot <- plot + do.call(ggplot2::guides, rlang::set_names(guides[!unset], aesthetics[unset]))
  }
  plot
}

# A scale whose labels, whatever they are, end in the `notes` named for its values.
with_notes <- function(scale, notes) {
  if (is.null(notes) || isTRUE(scale$is_series)) {
    return(scale)
  }
  ggplot2::ggproto(NULL, scale, get_labels = function(self, breaks = self$get_breaks()) {
    labels <- ggplot2::ggproto_parent(scale, self)$get_labels(breaks)
    note <- notes[match(breaks, names(notes))]
    if (is.character(labels)) join_labels(labels, ifelse(is.na(note), "", note), ": ") else labels
  })
}

# Two legends stand side by side.
legend_columns <- function(plot, scale) {
  entries <- if (is.character(scale$labels)) scale$labels else plot$exactroc$entries
  if (isFALSE(plot$exactroc$twins)) 1 else columns_for(entries, plot$exactroc$notes)
}

# As many as fit across a journal's column, which holds about 48 characters.
columns_for <- function(entries, notes = NULL) {
  width <- max(0, nchar(entries)) + max(0, nchar(notes) + 2) + 7
  max(1, min(length(entries), 48 %/% width))
}

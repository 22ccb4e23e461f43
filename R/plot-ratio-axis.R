# Log axes, on which a ratio and its inverse are equally far from 1.

# `plot` with a log `axis` in the panels of the rows of `data` that are a `.ratio`.
with_ratio_axis <- function(plot, axis, data) {
  if (!any(data$.ratio)) {
    return(plot)
  }
  if (all(data$.ratio)) {
    return(plot + ratio_scale(axis))
  }
  plot + ratio_facet(plot$facet, axis, unique(as.character(data$panel[data$.ratio])))
}

# A ratio of 0 is at the panel's edge, which needs no warning.
ratio_scale <- function(axis) {
  scale <- switch(axis, x = ggplot2::scale_x_log10, y = ggplot2::scale_y_log10)
  log_scale <- scale(breaks = ratio_breaks, labels = show_number, guide = sparse_axis(),
                     expand = ggplot2::expansion(0.1), oob = function(x, range) x)
  ggplot2::ggproto(NULL, log_scale, transform = function(x) log10(pmax(x, 0)))
}

# Few enough that 1 is always written.
ratio_breaks <- function(span) {
  if (!all(is.finite(log(span))) || span[[1]] == span[[2]]) {
    return(1)
  }
  breaks <- grDevices::axisTicks(log10(span), log = TRUE, nint = 3)
  sort(union(1, breaks[abs(log(breaks)) > diff(log(span)) / 5]))
}

# ggplot2 transforms all panels alike. This `facet` gives some `panels` a log scale, and transforms
# their data itself, so the plot's data stay true under any facet that replaces it.
ratio_facet <- function(facet, axis, panels) {
  log_scale <- ratio_scale(axis)
  transform <- function(data, layout) {
    rows <- data$PANEL %in% layout$PANEL[layout$panel %in% panels]
    for (column in intersect(log_scale$aesthetics, names(data))) {
      data[[column]][rows] <- log_scale$transform(data[[column]][rows])
    }
    data
  }
  ggplot2::ggproto(
    NULL, facet,
    init_scales = function(layout, ...) {
      scales <- facet$init_scales(layout, ...)
      if (!is.null(scales[[axis]])) {
        at <- layout[[paste0("SCALE_", toupper(axis))]][layout$panel %in% panels]
        scales[[axis]][at] <- lapply(at, function(i) log_scale$clone())
      }
      scales
    },
    train_scales = function(x_scales, y_scales, layout, data, params) {
      facet$train_scales(x_scales, y_scales, layout, lapply(data, transform, layout), params)
    },
    finish_data = function(data, layout, ...) transform(data, layout)
  )
}

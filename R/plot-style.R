# The look that all plots share.

plot_ink <- list(text = "grey20", guide = "grey55", grid = "grey92")

# The palette of Okabe and Ito without its yellow, which is faint on white.
safe_colours <- c("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")

# A named colour for each value in the factor `series`. While the palette lasts a level keeps its
# colour when others are filtered out; beyond it the colours run from dark to light.
series_colours <- function(series) {
  used <- levels(droplevels(series))
  if (nlevels(series) <= length(safe_colours)) {
    return(rlang::set_names(safe_colours[match(used, levels(series))], used))
  }
  many <- length(used) > length(safe_colours)
  colours <- if (many) grDevices::hcl.colors(ceiling(length(used) * 1.1)) else safe_colours
  rlang::set_names(colours[seq_along(used)], used)
}

plot_theme <- function() {
  ggplot2::theme_bw(base_size = 11) + ggplot2::theme(
    panel.border = ggplot2::element_rect(colour = "grey70", fill = NA),
    panel.grid.major = ggplot2::element_line(colour = plot_ink$grid, linewidth = 0.3),
    panel.grid.minor = ggplot2::element_blank(),
    panel.spacing = ggplot2::unit(1, "lines"),
    axis.ticks = ggplot2::element_line(colour = "grey70"),
    strip.background = ggplot2::element_blank(),
    strip.text = ggplot2::element_text(size = 10, hjust = 0),
    legend.key = ggplot2::element_blank(),
    legend.title = ggplot2::element_text(size = 10),
    plot.caption = ggplot2::element_text(colour = "grey40")
  )
}

# Axes from 0 to 1, of equal length, with the titles `x` and `y`.
unit_square <- function(x = "False-positive rate (1 - specificity)",
                        y = "True-positive rate (sensitivity)") {
  margin <- ggplot2::expansion(0.02)
  list(
    ggplot2::scale_x_continuous(breaks = 0:5 / 5, labels = show_number, expand = margin),
    ggplot2::scale_y_continuous(breaks = 0:5 / 5, labels = show_number, expand = margin),
    square_coordinates(c(0, 1)),
    ggplot2::labs(x = x, y = y)
  )
}

# Marked as the default, so that a user who zooms in is not told that it has been replaced.
square_coordinates <- function(span) {
  coordinates <- ggplot2::coord_fixed(xlim = span, ylim = span)
  coordinates$default <- TRUE
  coordinates
}

# A dashed line for what a useless score would give.
chance_line <- function(intercept = 0, slope = 1) {
  ggplot2::geom_abline(
    intercept = intercept, slope = slope, linetype = "dashed", colour = plot_ink$guide,
    linewidth = 0.4
  )
}

show_area <- function(x) {
  sprintf("%.3f", x)
}

# Each number by itself, so that none is padded to suit another.
show_number <- function(x, digits = 4) {
  vapply(x, format, "", digits = digits, scientific = 3, USE.NAMES = FALSE)
}

# "0.797", or "0.797 (0.741 to 0.843)" given bounds.
show_estimate <- function(estimate, low = NULL, high = NULL) {
  text <- show_area(estimate)
  if (is.null(low) || is.null(high)) {
    return(text)
  }
  ifelse(is.na(low), text, sprintf("%s (%s to %s)", text, show_area(low), show_area(high)))
}

# "AUC (95% CI)".
interval_title <- function(measure, level) {
  paste0(measure, " (", if (!is.null(level)) paste0(100 * level, "% "), "CI)")
}

# A line under the plot for each text given.
plot_caption <- function(...) {
  if (length(c(...)) > 0) ggplot2::labs(caption = paste(c(...), collapse = "\n"))
}

# The look that all plots share.

plot_ink <- list(text = "grey20", guide = "grey55", grid = "grey92")

# In mm, for curves and intervals, and for the lines that they are compared with.
line_widths <- list(main = 0.8, thin = 0.45)

# In points, for text inside a panel.
text_size <- 8.5

# Sized to be read in a journal's column, 3.5 inches wide.
plot_theme <- function() {
  # Sizes are relative, so that they follow a user's theme(text =).
  text <- function(size, ...) ggplot2::element_text(size = ggplot2::rel(size / 11), ...)
  ggplot2::theme_bw(base_size = 11) + ggplot2::theme(
    panel.border = ggplot2::element_rect(colour = "grey70", fill = NA),
    panel.grid.major = ggplot2::element_line(colour = plot_ink$grid, linewidth = 0.3),
    panel.grid.minor = ggplot2::element_blank(),
    panel.spacing = ggplot2::unit(0.8, "lines"),
    axis.ticks = ggplot2::element_line(colour = "grey70"),
    axis.title = text(10),
    strip.clip = "off", strip.background = ggplot2::element_blank(),
    strip.text = text(9, hjust = 0, margin = ggplot2::margin(3, 0, 3, 0)),
    strip.text.y = ggplot2::element_text(margin = ggplot2::margin(0, 3, 0, 3)),
    legend.position = "bottom", legend.direction = "vertical",
    legend.key = ggplot2::element_blank(),
    legend.key.width = ggplot2::unit(22, "pt"), legend.key.height = ggplot2::unit(11, "pt"),
    legend.margin = ggplot2::margin(), legend.box.spacing = ggplot2::unit(6, "pt"),
    legend.spacing.x = ggplot2::unit(3, "pt"), legend.spacing.y = ggplot2::unit(2, "pt"),
    legend.text = text(text_size, margin = ggplot2::margin(l = 1, r = 4)),
    legend.title = text(9, margin = ggplot2::margin(b = 1)),
    plot.caption = text(8, colour = "grey40"),
    plot.caption.position = "plot", plot.margin = ggplot2::margin(5.5, 10, 5.5, 5.5)
  )
}

# An axis that leaves out labels which would overlap.
sparse_axis <- function() {
  ggplot2::guide_axis(check.overlap = TRUE)
}

# Axes from 0 to 1, of equal length, with titles `x` and `y` that fit a third of a page.
unit_square <- function(x = "False-positive rate\n(1 - specificity)",
                        y = "True-positive rate\n(sensitivity)") {
  axis <- list(labels = show_number, expand = ggplot2::expansion(0.02), guide = sparse_axis(),
               breaks = function(span) pretty(span, 5))
  list(
    do.call(ggplot2::scale_x_continuous, axis),
    do.call(ggplot2::scale_y_continuous, axis),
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

# A thin dashed layer of `geom`, for a value to compare with.
guide_line <- function(geom, ..., linewidth = line_widths$thin) {
  geom(..., linetype = "dashed", colour = plot_ink$guide, linewidth = linewidth,
       show.legend = FALSE)
}

# A line for what a useless score would give.
chance_line <- function(intercept = 0, slope = 1) {
  guide_line(
    ggplot2::geom_abline, ggplot2::aes(intercept = .data$.intercept, slope = .data$.slope),
    vctrs::data_frame(.intercept = intercept, .slope = slope)
  )
}

# Adds a line under the plot for each text given.
plot_caption <- function(...) {
  if (length(c(...)) > 0) structure(list(text = c(...)), class = "exactroc_caption")
}

#' @exportS3Method ggplot2::ggplot_add exactroc_caption
ggplot_add.exactroc_caption <- function(object, plot, ...) { # nolint: object_name.
  lines <- c(plot$labels$caption, wrap_text(object$text, 48))
  plot + ggplot2::labs(caption = paste(lines, collapse = "\n"))
}

# Breaks each text that is longer than `width`: before a bracket, or else after punctuation, at a
# space, or inside a name such as body_mass.
wrap_text <- function(text, width) {
  breaks <- c("(.{1,%d}) (?=[(])", "(.{0,%d}[:;,]) ", "(.{1,%d}) ", "(.{1,%d}[_./])(?=\\pL)")
  breaks <- sprintf(breaks, width + c(0, 2, 0, -1))
  line <- sprintf("(?=.{%d})(?|%s)", width + 1, paste(breaks, collapse = "|"))
  gsub(line, "\\1\n", text, perl = TRUE)
}

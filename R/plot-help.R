#' Lay out and restyle plots
#'
#' Every result has an `autoplot()` method, which returns a ggplot. `plot()` draws it.
#'
#' @section Layout:
#' Scores take the colour, and groups become panels. `colour` and `linetype` give either job to
#' another column, and any score or group left over becomes panels. With one score, the horizons of
#' `event_by()` take the colour. A forest plot keeps a line for each row, whatever its colour.
#'
#' The line type repeats the colour unless it has a column of its own, so up to seven curves can be
#' told apart in greyscale. Above 30 colours there is no legend, and a plot has at most 100 panels.
#' Labelled groups show their value labels.
#'
#' Results can be filtered, grouped and stacked before they are drawn. A column of text, factors or
#' dates that tells stacked results apart is a group, as is the `.id` of `dplyr::bind_rows()`.
#'
#' @section Restyling:
#' Add scales, facets, coordinates and themes as to any ggplot.
#'
#' * The values of the colour scale are the scores' names or the group's labels. A new scale keeps
#'   the areas in the legend, after its own labels, and bands follow it.
#' * Every layer's data have `predictor` and the groups under their own names, for facets. The
#'   default panels are the levels of `panel`, so `+ ggplot2::facet_wrap("panel", ncol = 1)`
#'   rearranges them; a group that is itself called `panel` is kept as `panel_group`.
#' * Areas written inside several panels take the scales' labels and the legend's font. They stay
#'   under `ggplot2::theme(legend.position = "none")`; `legend = "none"` removes them.
#' * On a log axis, ties and the line of chance bend with the axis. A rate of 0 is at the panel's
#'   edge, and ggplot2 warns of it.
#' * A layer with data of its own inherits the colour and line type if it has their columns.
#'
#' @param x (data frame) Any result.
#' @param ... (named arguments) For the result's `autoplot()` method, such as `colour`, `linetype`,
#'   `legend` and `along`; see [autoplot-estimates].
#'
#' @return `plot()` returns the ggplot invisibly.
#' @family plots
#' @examples
#' curves <- roc_points(infert, case, c(spontaneous, induced), by = education)
#' autoplot(curves, linetype = education)
#' autoplot(curves, colour = education) + ggplot2::scale_colour_grey()
#' plot(roc_points(mtcars, am, c(drat, mpg)), legend = "inside")
#' @usage NULL
#' @name exactroc-plots
NULL

#' @rdname exactroc-plots
#' @export
plot.exactroc_result <- function(x, ...) {
  drawn <- autoplot(x, ...)
  print(drawn)
  invisible(drawn)
}

#' Lay out and restyle plots
#'
#' [ggplot2::autoplot()], which this package also exports, turns any result into a ggplot, and
#' `plot()` draws it. `legend` is a side, `"inside"` or `"none"`. `linewidth` is that of the
#' thickest line, 0.8 by default; for a slide, pass 2 and add a theme with larger text.
#'
#' @section Layout:
#' Scores take the colour and groups become panels. `colour` (or `color`) and `linetype` give either
#' job to another column, or to none with `FALSE`. With one score, horizons take the colour. Line
#' types repeat the colours, so seven curves can be told apart in greyscale. The limits are 30
#' colours in a legend and 100 panels. Over 100 estimates become a histogram; `along = FALSE` turns
#' that, or a trend, into a forest plot.
#'
#' Results can be filtered, grouped and stacked first. A column of text, factors or dates that tells
#' the parts apart is a group, as is the `.id` of `dplyr::bind_rows()`. A stack is not drawn if its
#' parts differ in a setting that the plot needs, such as the level or margin.
#'
#' @section Restyling:
#' Add scales, facets, coordinates and themes as to any ggplot.
#'
#' * A new colour scale keeps the areas in the legend, and bands follow it.
#' * `ggplot2::scale_y_discrete(labels = c(mpg = "Mileage"))` renames a forest plot's rows.
#' * Facet by `predictor`, any group, or `panel`, which holds the default panels. A group called
#'   `panel` becomes `panel_group`.
#' * Areas inside panels follow the legend's labels and font; `legend = "none"` removes them.
#' * Plots joined by patchwork move their areas into the panel, so `guides = "collect"` gives one
#'   legend.
#' * On a log axis, ties and the line of chance bend, and ggplot2 warns of a rate of 0.
#' * A layer with its own data inherits the colour and line type if it has their columns.
#'
#' @param x (data frame) Any result.
#' @param ... (named arguments) For its `autoplot()` method.
#' @param main,xlab,ylab (string, expression or `NULL`) Titles of the plot and its axes.
#'
#' @return `plot()` returns the ggplot invisibly.
#' @seealso For each kind of result: [autoplot-curves], [autoplot-pr], [autoplot-estimates],
#'   [autoplot-scores], [autoplot-calibration], [autoplot-metrics], [autoplot-rates],
#'   [autoplot-c-index], [autoplot-models], [autoplot-screen], [autoplot.exactroc_auc_power()] and
#'   [autoplot.exactroc_influence()]. [stat_roc_points()] is a layer for your own plots.
#' @examples
#' curves <- roc_points(infert, case, c(spontaneous, induced), by = education)
#' autoplot(curves, linetype = education)
#' autoplot(curves, colour = education) + ggplot2::scale_colour_grey()
#' plot(roc_points(mtcars, am, c(drat, mpg)), legend = "inside")
#' @usage NULL
#' @name exactroc-plots
#' @aliases autoplot
NULL

# ggplot2 is loaded with the first plot. It would double the time to load this package, and make
# each of R's full garbage collections half as long again.
#' @rawNamespace export(autoplot)
delayedAssign("autoplot", ggplot2::autoplot)

#' @rdname exactroc-plots
#' @export
plot.exactroc_result <- function(x, ..., main = NULL, xlab = NULL, ylab = NULL) {
  titles <- without_nulls(list(title = main, x = xlab, y = ylab))
  drawn <- autoplot(x, ...) + do.call(ggplot2::labs, titles, quote = TRUE)
  print(drawn)
  invisible(drawn)
}

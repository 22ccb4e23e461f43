#' Plot C-indices and their differences
#'
#' A forest plot, as in [autoplot-estimates].
#'
#' @param object (data frame) A result of [c_index()] or [c_compare()].
#' @inheritParams autoplot-estimates
#'
#' @return A ggplot.
#' @examples
#' autoplot(c_index(mtcars, mpg, c(wt, hp, carb), direction = "lower"))
#' autoplot(c_compare(mtcars, mpg, c(wt, hp, carb), direction = "lower"))
#' @name autoplot-c-index
#' @exportS3Method ggplot2::autoplot exactroc_c_index
autoplot.exactroc_c_index <- function(object, ..., along = NULL) {
  series <- read_series(object, ...)
  check_result_columns(object, c("predictor", "c_index"), "c_index")
  estimate_plot(series, "c_index", "C-index", chance = 0.5, span = c(0.5, 1), along = {{ along }}) +
    plot_caption(pair_caption(object))
}

#' @rdname autoplot-c-index
#' @exportS3Method ggplot2::autoplot exactroc_c_compare
autoplot.exactroc_c_compare <- function(object, ..., along = NULL) {
  series <- read_series(object, ...)
  comparison_plot(series, "Difference in C-index", "c_compare", pair_caption(object),
                  along = {{ along }})
}

pair_caption <- function(result) {
  pairs <- result_settings(result)$pairs
  if (!is.null(pairs)) sprintf("Pairs: %s.", describe_pair_rule(pairs))
}

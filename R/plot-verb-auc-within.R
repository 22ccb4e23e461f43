#' @rdname autoplot-models
#' @exportS3Method ggplot2::autoplot exactroc_auc_within
autoplot.exactroc_auc_within <- function(object, ..., colour = NULL, linetype = NULL, legend = NULL,
                                         along = NULL, linewidth = NULL) {
  series <- read_series(object, ..., colour = {{ colour }}, linetype = {{ linetype }},
                        legend = legend, linewidth = linewidth)
  within <- toString(as_utf8(result_settings(object)$within %||% "groups"))
  auc_plot(series, "auc_within", along = {{ along }}, title = paste("AUC within", within))
}

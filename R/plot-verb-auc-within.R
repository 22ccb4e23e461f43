#' @rdname autoplot-models
#' @exportS3Method ggplot2::autoplot exactroc_auc_within
autoplot.exactroc_auc_within <- function(object, ..., along = NULL) {
  series <- read_series(object, ...)
  within <- toString(as_utf8(result_settings(object)$within %||% "groups"))
  auc_plot(series, "auc_within", along = {{ along }}, title = paste("AUC within", within))
}

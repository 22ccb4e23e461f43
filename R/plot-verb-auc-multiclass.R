#' Plot multiclass, within-group and fold-averaged results
#'
#' [roc_average()] gives the mean curve with its band, and each fold's curve faintly behind it.
#' [auc_multiclass()] and [auc_within()] give forest plots.
#'
#' @param object (data frame) The result.
#' @param folds (logical) Whether to draw each part's curve.
#' @inheritParams autoplot-estimates
#' @inheritParams autoplot-curves
#'
#' @return A ggplot.
#' @examples
#' folds <- transform(infert, fold = stratum %% 4 + 1)
#' points <- roc_points(folds, case, spontaneous, by = fold)
#' autoplot(roc_average(points, over = fold, over_type = "folds"))
#' autoplot(auc_within(infert, case, c(spontaneous, induced), within = stratum, level = 0.95))
#' @name autoplot-models
#' @exportS3Method ggplot2::autoplot exactroc_auc_multiclass
autoplot.exactroc_auc_multiclass <- function(object, ..., along = NULL) {
  series <- read_series(object, ...)
  check_result_columns(object, c("method", "auc"), "auc_multiclass")
  titles <- c(
    hand_till = "Hand-Till", macro = "Macro average", weighted = "Weighted average",
    micro = "Micro average"
  )
  name <- as.character(object$method)
  name <- ifelse(name %in% names(titles), titles[name], name)
  class <- as.character(object[["class"]] %||% rep(NA, nrow(object)))
  series <- relabel_series(series, ifelse(is.na(class), name, class), "method")
  auc_plot(series, "auc_multiclass", along = {{ along }})
}

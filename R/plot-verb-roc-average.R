#' @rdname autoplot-models
#' @exportS3Method ggplot2::autoplot exactroc_roc_average
autoplot.exactroc_roc_average <- function(object, ..., folds = TRUE, interval = NULL) {
  series <- read_series(object, ...)
  check_flag(folds)
  check_result_columns(object, c("predictor", "fpr", "tpr"), "roc_average")
  curves <- read_curves(series)
  data <- curve_data(curves, c("fpr", "tpr", "conf_low", "conf_high"))
  columns <- if (folds) setdiff(grep("^tpr_", names(object), value = TRUE), series$groups)
  title <- if (is_coarse(object)) "Area of mean curve" else "Mean AUC"
  areas <- area_legend(curves, interval, title)
  curve_plot(curves, data, "fpr", "tpr", notes = areas$notes, title = areas$title, list(
    if (has_intervals(data)) band_layer(data),
    if (length(columns) > 0) fold_layer(curves, columns),
    chance_line(),
    curve_line(data),
    unit_square(),
    plot_caption(average_caption(object, length(columns) > 0))
  ), square = TRUE)
}

average_caption <- function(average, with_parts) {
  settings <- stored_settings(average)
  parts <- if (is.null(settings[["over_type"]])) {
    paste("each", toString(as_utf8(settings[["over"]] %||% "part")))
  } else {
    paste("the", listed(unique(settings$over_type)))
  }
  c(
    if (with_parts) sprintf("Thin lines: %s.", parts),
    if (has_intervals(average)) {
      paste0(interval_title("Shaded: pointwise band", result_settings(average)$level), ".")
    }
  )
}

# `...` are for curve_data().
fold_layer <- function(curves, columns, axes = c("fpr", "tpr"), ...) {
  data <- vctrs::list_unchop(lapply(seq_along(columns), function(fold) {
    one <- curve_data(curves, c(axes[[1]], columns[[fold]]), ...)
    names(one)[[ncol(one)]] <- axes[[2]]
    one$.curve <- (one$.curve - 1L) * length(columns) + fold
    one
  }))
  ggplot2::geom_path(data = data, linewidth = 0.3, alpha = 0.4, linetype = "solid",
                     show.legend = FALSE)
}

#' @rdname autoplot-models
#' @exportS3Method ggplot2::autoplot exactroc_roc_average
autoplot.exactroc_roc_average <- function(object, ..., folds = TRUE, colour = NULL, linetype = NULL,
                                          legend = NULL, linewidth = NULL) {
  series <- read_series(object, ..., colour = {{ colour }}, linetype = {{ linetype }},
                        legend = legend, linewidth = linewidth)
  check_flag(folds)
  check_result_columns(object, c("predictor", "fpr", "tpr"), "roc_average")
  curves <- read_curves(series)
  data <- curve_data(curves, c("fpr", "tpr", "conf_low", "conf_high"))
  banded <- all(c("conf_low", "conf_high") %in% names(data))
  columns <- if (folds) setdiff(grep("^tpr_", names(object), value = TRUE), series$groups)
  areas <- area_legend(curves, NULL)
  settings <- result_settings(object)
  exact <- areas$title == "AUC" && is.null(settings[["n"]])
  title <- if (exact) "Mean AUC" else "Area of mean curve"
  curve_plot(curves, data, "fpr", "tpr", notes = areas$notes, title = title, list(
    if (banded) band_layer(data),
    if (length(columns) > 0) fold_layer(curves, columns),
    chance_line(),
    curve_line(data),
    unit_square(),
    plot_caption(
      if (length(columns) > 0) "Thin lines: the folds.",
      if (banded) paste0(interval_title("Shaded: pointwise band", settings$level), ".")
    )
  ))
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

#' Plot multiclass, within-group and fold-averaged results
#'
#' [roc_average()] gives the mean curve with its band and, faintly behind it, each fold's curve from
#' the `tpr_<fold>` columns. [auc_multiclass()] and [auc_within()] give a dot for each AUC, with its
#' interval if it has one.
#'
#' @param object (data frame) A result of [roc_average()], [auc_multiclass()] or [auc_within()].
#' @param ... (empty) Anything here is an error.
#' @param folds (logical) Whether to draw the folds.
#'
#' @return A ggplot.
#' @family plots
#' @examples
#' folds <- transform(infert, fold = stratum %% 4 + 1)
#' autoplot(roc_average(roc_points(folds, case, spontaneous, by = fold), over = fold))
#' autoplot(auc_within(infert, case, c(spontaneous, induced), within = stratum, level = 0.95))
#' @name autoplot-models
#' @export
autoplot.exactroc_roc_average <- function(object, ..., folds = TRUE) {
  check_dots(...)
  check_flag(folds)
  check_result_columns(object, c("predictor", "fpr", "tpr"), "roc_average")
  curves <- read_curves(object)
  data <- curve_data(curves, c("fpr", "tpr", "conf_low", "conf_high"))
  banded <- all(c("conf_low", "conf_high") %in% names(data))
  columns <- if (folds) setdiff(grep("^tpr_", names(object), value = TRUE), result_groups(object))
  legend <- area_legend(curves, NULL)
  settings <- result_settings(object)
  exact <- legend$title == "AUC" && is.null(settings[["n"]])
  curve_plot(data, "fpr", "tpr") + list(
    if (banded) band_layer(data),
    if (length(columns) > 0) fold_layer(curves, columns),
    chance_line(),
    curve_line(data),
    unit_square(),
    series_layers(curves$keys, legend$notes, if (exact) "Mean AUC" else "Area of mean curve"),
    plot_caption(
      if (length(columns) > 0) "Thin lines: the folds.",
      if (banded) paste0(interval_title("Shaded: pointwise band", settings$level), ".")
    )
  )
}

fold_layer <- function(curves, columns) {
  data <- vctrs::list_unchop(lapply(seq_along(columns), function(fold) {
    one <- curve_data(curves, c("fpr", columns[[fold]]))
    names(one)[[ncol(one)]] <- "tpr"
    one$curve <- (one$curve - 1L) * length(columns) + fold
    one
  }))
  ggplot2::geom_path(data = data, linewidth = 0.25, alpha = 0.4, show.legend = FALSE)
}

#' @rdname autoplot-models
#' @export
autoplot.exactroc_auc_multiclass <- function(object, ...) {
  check_dots(...)
  check_result_columns(object, c("method", "auc"), "auc_multiclass")
  titles <- c(
    hand_till = "Hand-Till", macro = "Macro average", weighted = "Weighted average",
    micro = "Micro average"
  )
  name <- as.character(object$method)
  name <- ifelse(name %in% names(titles), titles[name], name)
  class <- as.character(object[["class"]] %||% rep(NA, nrow(object)))
  name <- in_order(ifelse(is.na(class), name, class))
  groups <- union(names(object)[seq_len(match("method", names(object)) - 1)], result_groups(object))
  numbers <- intersect(c("auc", "conf_low", "conf_high"), names(object))
  table <- plain_tibble(object)
  columns <- c(table[setdiff(groups, "predictor")], list(predictor = name), table[numbers])
  auc_plot(as_result(columns, "auc", result_settings(object)), "auc_multiclass")
}

#' @rdname autoplot-models
#' @export
autoplot.exactroc_auc_within <- function(object, ...) {
  check_dots(...)
  check_result_columns(object, c("predictor", "auc"), "auc_within")
  within <- toString(as_utf8(result_settings(object)$within %||% "groups"))
  estimate_plot(object, "auc", paste("AUC within", within), chance = 0.5, span = c(0.5, 1))
}

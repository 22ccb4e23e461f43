#' Plot metrics at thresholds
#'
#' Draws a result of [roc_metrics()] or [roc_cutoff()], as a confusion matrix for each row or as
#' metrics against the threshold, with their intervals if it has them. To mark the thresholds on a
#' ROC curve, pass the result as the `cutoff` of [autoplot-curves].
#'
#' @param object (data frame) The metrics.
#' @param type (string or `NULL`) `"confusion"` or `"threshold"`. By default cut-offs and single
#'   thresholds are drawn as confusion matrices.
#' @inheritParams autoplot-curves
#'
#' @return A ggplot.
#' @family plots
#' @examples
#' autoplot(roc_cutoff(mtcars, am, drat))
#' autoplot(roc_metrics(mtcars, am, mpg), metrics = c("precision", "recall", "f_score"))
#' @name autoplot-metrics
#' @export
autoplot.exactroc_roc_metrics <- function(object, type = NULL, ..., metrics = NULL) {
  check_dots(...)
  check_result_columns(object, c("predictor", "threshold"), "roc_metrics")
  keys <- plot_keys(object)
  single <- inherits(object, "exactroc_roc_cutoff") || !vctrs::vec_duplicate_any(keys)
  type <- type %||% if (single && is.null(metrics)) "confusion" else "threshold"
  taken <- list(confusion = NULL, threshold = "metrics")
  check_choice(type, names(taken))
  check_plot_options(list(metrics = metrics), type, taken)
  if (type == "confusion") confusion_plot(object, keys) else result_metrics_plot(object, metrics)
}

confusion_plot <- function(object, keys) {
  counts <- c("tp", "fn", "fp", "tn")
  check_result_columns(object, counts, "roc_metrics")
  shown <- show_thresholds(object)
  keys <- own_panels(keys, ifelse(is.na(object$tp), "no threshold", paste("threshold", shown)))
  panels <- panel_layers(keys)
  data <- vctrs::vec_rep(keys, 4)
  data$count <- unlist(plain_tibble(object)[counts], use.names = FALSE)
  data[c("region", "x", "y")] <- vctrs::vec_rep_each(
    vctrs::data_frame(region = toupper(counts), x = c(1, 2, 1, 2), y = c(2, 2, 1, 1)), nrow(keys)
  )
  class_size <- c(rep(object$tp + object$fn, 2), rep(object$fp + object$tn, 2))
  share <- ratio(data$count, class_size)
  data$label <- join_labels(
    paste(data$region, show_amount(data$count)),
    ifelse(is.na(share), "", sprintf("%.1f%%", 100 * share)), "\n"
  )
  data$ink <- c(plot_ink$text, "white")[data$region %in% c("TP", "TN") + 1]
  classes <- c("Positive", "Negative")
  ggplot2::ggplot(data, ggplot2::aes(.data$x, .data$y)) + list(
    ggplot2::geom_tile(ggplot2::aes(fill = .data$region), width = 0.98, height = 0.98),
    ggplot2::geom_text(ggplot2::aes(label = .data$label, colour = .data$ink), fontface = "bold"),
    ggplot2::scale_colour_identity(),
    if (nrow(data) > 0) colour_scale(region_colours, legend = FALSE, aesthetics = "fill"),
    ggplot2::scale_x_continuous(breaks = 1:2, labels = classes, expand = c(0, 0)),
    ggplot2::scale_y_continuous(breaks = 2:1, labels = classes, expand = c(0, 0)),
    ggplot2::coord_fixed(xlim = c(0.5, 2.5), ylim = c(0.5, 2.5)),
    ggplot2::labs(x = "Predicted", y = "Truth"),
    plot_caption("Percentages are of the true class."),
    panels,
    ggplot2::theme(
      panel.border = ggplot2::element_blank(), panel.grid.major = ggplot2::element_blank(),
      axis.ticks = ggplot2::element_blank()
    )
  )
}

# A confusion matrix for each row of a result.

confusion_plot <- function(series) {
  object <- series$result
  counts <- c("tp", "fn", "fp", "tn")
  check_result_columns(object, counts, "roc_metrics")
  check_panel_count(nrow(object))
  shown <- ifelse(is.na(object$tp), "no threshold", paste("threshold", show_thresholds(object)))
  keys <- own_panels(plot_keys(series), shown)
  data <- vctrs::vec_rep(keys, 4)
  data[c(".region", ".x", ".y")] <- vctrs::vec_rep_each(
    vctrs::data_frame(region = toupper(counts), x = c(1, 2, 1, 2), y = c(2, 2, 1, 1)), nrow(keys)
  )
  count <- unlist(plain_tibble(object)[counts], use.names = FALSE)
  share <- ratio(count, c(rep(object$tp + object$fn, 2), rep(object$fp + object$tn, 2)))
  data$.label <- join_labels(
    paste(data$.region, show_amount(count)),
    ifelse(is.na(share), "", sprintf("%.1f%%", 100 * share)), "\n"
  )
  data$.ink <- c(plot_ink$text, "white")[data$.region %in% c("TP", "TN") + 1]
  classes <- c("Positive", "Negative")
  panel_plot(keys, data, ggplot2::aes(.data$.x, .data$.y), list(
    ggplot2::geom_tile(ggplot2::aes(fill = .data$.region), width = 0.98, height = 0.98),
    ggplot2::geom_text(
      ggplot2::aes(label = .data$.label, colour = .data$.ink), fontface = "bold",
      size = if (nrow(keys) > 1) 3 else 3.9
    ),
    ggplot2::scale_colour_identity(),
    if (nrow(data) > 0) manual_scale("fill", region_colours, legend = FALSE),
    ggplot2::scale_x_continuous(breaks = 1:2, labels = classes, expand = c(0, 0)),
    ggplot2::scale_y_continuous(breaks = 2:1, labels = classes, expand = c(0, 0)),
    ggplot2::coord_fixed(xlim = c(0.5, 2.5), ylim = c(0.5, 2.5)),
    ggplot2::labs(x = "Predicted", y = "Truth"),
    plot_caption("Percentages are of the true class.", series$caveats),
    ggplot2::theme(
      panel.border = ggplot2::element_blank(), panel.grid.major = ggplot2::element_blank(),
      axis.ticks = ggplot2::element_blank(),
      axis.text.y = ggplot2::element_text(angle = 90, hjust = 0.5)
    )
  ), linewidth = series$linewidth)
}

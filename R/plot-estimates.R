# Dot and forest plots: a line for each row of a result, with its numbers in the right margin.

# `estimate`, `low` and `high` name columns of `result`; the bounds are drawn if it has them.
# `chance` is where to put a dashed line, `span` what the axis must include, and `labels` and
# `notes` replace the text on the left and add to that on the right.
estimate_plot <- function(result, estimate, title, low = "conf_low", high = "conf_high",
                          chance = NULL, span = NULL, labels = NULL, notes = "") {
  data <- plot_keys(result)
  data$estimate <- result[[estimate]]
  data$line <- -seq_len(nrow(data))
  bounded <- all(c(low, high) %in% names(result))
  if (bounded) {
    data[c("low", "high")] <- list(result[[low]], result[[high]])
    title <- interval_title(title, result_settings(result)$level)
  }
  left <- join_labels(data$panel, labels %||% data$predictor, ": ")
  right <- join_labels(show_estimate(data$estimate, data[["low"]], data[["high"]]), notes)
  ggplot2::ggplot(data, ggplot2::aes(.data$estimate, .data$line, colour = .data$predictor)) +
    list(
      if (!is.null(chance)) {
        ggplot2::geom_vline(
          xintercept = chance, linetype = "dashed", colour = plot_ink$guide, linewidth = 0.4
        )
      },
      if (bounded) {
        ggplot2::geom_linerange(
          ggplot2::aes(xmin = .data$low, xmax = .data$high), linewidth = 0.7, na.rm = TRUE
        )
      },
      ggplot2::geom_point(size = 2.4, na.rm = TRUE),
      if (!is.null(span)) ggplot2::expand_limits(x = span),
      if (nrow(data) > 0) estimate_axis(data$line, left, right),
      colour_scale(series_colours(data$predictor), legend = FALSE),
      ggplot2::labs(x = title, y = NULL),
      plot_theme(),
      ggplot2::theme(
        axis.ticks.y = ggplot2::element_blank(),
        axis.text.y = ggplot2::element_text(size = 9.5, colour = plot_ink$text)
      )
    )
}

estimate_axis <- function(line, left, right) {
  guide <- ggplot2::guide_axis(check.overlap = TRUE)
  ggplot2::scale_y_continuous(
    breaks = line, labels = left, limits = range(line) + c(-0.6, 0.6), expand = c(0, 0),
    guide = guide,
    sec.axis = ggplot2::dup_axis(name = NULL, breaks = line, labels = right, guide = guide)
  )
}

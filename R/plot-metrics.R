# Metrics against the threshold.

metric_titles <- c(
  sensitivity = "Sensitivity", specificity = "Specificity", precision = "Precision",
  recall = "Recall", accuracy = "Accuracy", npv = "NPV", fpr = "False-positive rate",
  f_score = "F-score", mcc = "MCC", youden = "Youden's J", lr_pos = "LR+", lr_neg = "LR-"
)

check_metrics <- function(metrics) {
  metrics <- metrics %||% c("sensitivity", "specificity")
  if (!is.character(metrics) || length(metrics) == 0 || !all(metrics %in% names(metric_titles))) {
    wanted <- paste("among", show_some(show_text(names(metric_titles)), Inf))
    stop_argument("metrics", wanted, metrics)
  }
  unique(metrics)
}

# From ROC points, which have the counts that the metrics come from.
curve_metrics_plot <- function(curves, metrics, threshold) {
  metrics <- check_metrics(metrics)
  smooth <- is_theory(curves$points)
  counts <- if (!smooth) c("tp", "fp", "tn", "fn")
  check_curve_columns(curves, c("threshold", counts))
  prevalence <- if (smooth) result_settings(curves$points)$prevalence
  stepped <- !smooth && !is_thinned(curves$points) && !inherits(curves$points, "exactroc_roc_hull")
  curves$keys <- own_panels(curves$keys)
  columns <- c("fpr", "tpr", threshold_names, counts)
  data <- curve_data(curves, columns, function(points, i) {
    points <- thin_thresholds(points)
    if (smooth) {
      points[c("tp", "fp")] <- points[c("tpr", "fpr")]
      points[c("fn", "tn")] <- list(1 - points$tpr, 1 - points$fpr)
    }
    metric_lines(points$threshold, metric_columns(points, prevalence, 1), metrics, stepped)
  })
  metrics_plot(curves, data, metrics) + if (!is.null(threshold)) {
    threshold_line(curve_data(curves, columns, function(points, i) {
      vctrs::data_frame(threshold = plot_thresholds(threshold, points)[nrow(points) > 0])
    }))
  }
}

# From roc_metrics(), which has every threshold only if it starts with nobody predicted positive.
result_metrics_plot <- function(object, metrics) {
  metrics <- check_metrics(metrics)
  check_result_columns(object, c("tp", "fp", metrics), "roc_metrics")
  curves <- read_curves(object, c("fp", "tp"))
  curves$keys <- own_panels(curves$keys)
  columns <- c("fp", "tp", "threshold", outer(metrics, c("", "_low", "_high"), paste0))
  data <- curve_data(curves, columns, function(points, i) {
    stepped <- nrow(points) > 0 && points$tp[[1]] + points$fp[[1]] == 0 &&
      !is.finite(points$threshold[[1]])
    if (!stepped) {
      points <- vctrs::vec_slice(points, order(points$threshold))
    }
    points <- thin_thresholds(points)
    lines <- metric_lines(points$threshold, points, metrics, stepped)
    vctrs::vec_cbind(lines, dotted = !stepped && nrow(points) <= 30)
  })
  metrics_plot(curves, data, metrics) +
    ggplot2::geom_point(data = vctrs::vec_slice(data, data$dotted), show.legend = FALSE)
}

thin_thresholds <- function(points) {
  thin_points(vctrs::vec_slice(points, is.finite(points$threshold)), 1:3)
}

# Long data. With `stepped`, each value holds from its own threshold until the next admits a row.
metric_lines <- function(threshold, values, metrics, stepped) {
  held <- at <- seq_along(threshold)
  if (stepped) {
    at <- rep(at, each = 2)[-1]
    held <- utils::head(rep(held, each = 2), -1)
  }
  lines <- vctrs::list_unchop(lapply(metrics, function(metric) {
    column <- function(suffix) values[[paste0(metric, suffix)]][held] %||% NA_real_
    vctrs::data_frame(
      threshold = threshold[at], value = column(""), low = column("_low"), high = column("_high"),
      metric = metric
    )
  }))
  vctrs::vec_slice(lines, !is.na(lines$value))
}

metrics_plot <- function(curves, data, metrics) {
  colours <- series_colours(in_order(metrics))
  line <- vctrs::vec_duplicate_detect(data[c("curve", "metric")])
  ggplot2::ggplot(data, ggplot2::aes(.data$threshold, .data$value, colour = .data$metric)) + list(
    # A ribbon would sort its points, and lose the order of the two at each step.
    ggplot2::geom_polygon(
      ggplot2::aes(fill = .data$metric), interval_outline(data), colour = NA, alpha = 0.18,
      show.legend = FALSE
    ),
    ggplot2::geom_path(data = vctrs::vec_slice(data, line), linewidth = 0.7),
    ggplot2::expand_limits(y = c(0, 1)),
    if (nrow(data) > 0) colour_scale(colours, unname(metric_titles[metrics])),
    score_axis(curves$points),
    ggplot2::labs(x = "Threshold", y = NULL),
    panel_layers(curves$keys, scales = "free_x")
  )
}

# Out along the lower bounds and back along the upper.
interval_outline <- function(data) {
  low <- vctrs::vec_slice(data, !is.na(data$low) & !is.na(data$high))
  high <- vctrs::vec_slice(low, rev(seq_len(nrow(low))))
  low$value <- low$low
  high$value <- high$high
  vctrs::vec_rbind(low, high)
}

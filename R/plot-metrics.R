# Metrics against the threshold.

metric_titles <- c(
  sensitivity = "Sensitivity", specificity = "Specificity", precision = "Precision",
  recall = "Recall", accuracy = "Accuracy", npv = "NPV", fpr = "False-positive rate",
  f_score = "F-score", mcc = "MCC", youden = "Youden's J", lr_pos = "LR+", lr_neg = "LR-"
)

ratio_metrics <- c("lr_pos", "lr_neg")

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
  stepped <- has_every_step(curves$points)
  columns <- c("fpr", "tpr", threshold_names, counts)
  lines <- metric_curves(curves, metrics)
  data <- curve_data(lines, columns, function(points, i) {
    points <- thin_thresholds(points)
    if (smooth) {
      points[c("tp", "fp")] <- points[c("tpr", "fpr")]
      points[c("fn", "tn")] <- list(1 - points$tpr, 1 - points$fpr)
    }
    metric_line(points$threshold, metric_columns(points, prevalence, 1), lines$metric[i], stepped)
  })
  metrics_plot(lines, data, if (!is.null(threshold)) {
    cuts <- curve_thresholds(lines, threshold)
    threshold_line(curve_data(lines, columns, function(points, i) {
      vctrs::data_frame(threshold = as.double(unlist(cuts[i])))
    }))
  })
}

# `curves` with a copy of each for each `metric`. The metric takes the colour and the line type,
# but for what the user gave to a score or a group.
metric_curves <- function(curves, metrics) {
  each <- rep(seq_along(curves$rows), each = length(metrics))
  series <- curves$series
  name <- if ("metric" %in% series$groups) ".metric" else "metric"
  series$result <- vctrs::vec_slice(plain_tibble(curves$points), curves$first[each])
  series$result[[name]] <- factor(rep_len(metrics, length(each)), metrics)
  series$groups <- c(series$groups, name)
  series$colour <- series$named$colour %||% name
  series$linetype <- series$named$linetype %||% name
  series$panels <- setdiff(c("predictor", series$groups), c(series$colour, series$linetype))
  series$titles[[name]] <- ""
  series$labels[[name]] <- metric_titles[metrics]
  list(
    series = series, points = curves$points, rows = curves$rows[each], keys = plot_keys(series),
    metric = rep_len(metrics, length(each))
  )
}

# From roc_metrics(), which has every threshold only if it starts with nobody predicted positive.
result_metrics_plot <- function(series, metrics) {
  metrics <- check_metrics(metrics)
  check_result_columns(series$result, c("tp", "fp", metrics), "roc_metrics", "object")
  curves <- metric_curves(read_curves(series, c("fp", "tp")), metrics)
  columns <- c("fp", "tp", "threshold", outer(metrics, c("", "_low", "_high"), paste0))
  data <- curve_data(curves, columns, function(points, i) {
    stepped <- nrow(points) > 0 && points$tp[[1]] + points$fp[[1]] == 0 &&
      !is.finite(points$threshold[[1]])
    if (!stepped) {
      points <- vctrs::vec_slice(points, order(points$threshold))
    }
    points <- thin_thresholds(points)
    metric_line(points$threshold, points, curves$metric[i], stepped)
  })
  metrics_plot(curves, data)
}

thin_thresholds <- function(points) {
  thin_points(vctrs::vec_slice(points, is.finite(points$threshold)), 1:3)
}

# With `stepped`, each value holds from its own threshold until the next admits a row. Where
# thresholds are few, a dot shows which side of a step holds at each.
metric_line <- function(threshold, values, metric, stepped) {
  held <- at <- seq_along(threshold)
  if (stepped) {
    at <- rep(at, each = 2)[-1]
    held <- utils::head(rep(held, each = 2), -1)
  }
  column <- function(suffix) values[[paste0(c(metric, "")[[1]], suffix)]][held] %||% NA_real_
  line <- vctrs::data_frame(
    threshold = threshold[at], .value = column(""), .low = column("_low"), .high = column("_high"),
    .dotted = at == held & length(threshold) <= if (stepped) 12 else 30
  )
  vctrs::vec_slice(line, !is.na(line$.value))
}

metrics_plot <- function(curves, data, layer = NULL) {
  line <- vctrs::vec_duplicate_detect(data$.curve)
  all_ratios <- nrow(data) > 0 && all(curves$metric %in% ratio_metrics)
  curve_plot(curves, data, "threshold", ".value", scales = "free_x", list(
    # A ribbon would sort its points, and lose the order of the two at each step.
    shade(ggplot2::geom_polygon, interval_outline(data)),
    ggplot2::geom_path(data = vctrs::vec_slice(data, line), linewidth = line_widths$main),
    ggplot2::geom_point(data = vctrs::vec_slice(data, data$.dotted), show.legend = FALSE),
    layer,
    if (all_ratios) {
      list(guide_line(ggplot2::geom_hline, yintercept = 1), ratio_scale("y"))
    } else {
      ggplot2::expand_limits(y = c(0, 1))
    },
    score_axis(curves, if (all_ratios) 0 else -0.1),
    ggplot2::labs(x = "Threshold", y = NULL)
  ))
}

# Out along the lower bounds and back along the upper.
interval_outline <- function(data) {
  low <- vctrs::vec_slice(data, !is.na(data$.low) & !is.na(data$.high))
  high <- vctrs::vec_slice(low, rev(seq_len(nrow(low))))
  low$.value <- low$.low
  high$.value <- high$.high
  vctrs::vec_rbind(low, high)
}

#' Plot metrics at thresholds
#'
#' Draws [roc_metrics()] or [roc_cutoff()], with any intervals. Likelihood ratios get a log axis.
#'
#' | `type` | Shows | Default for |
#' |---|---|---|
#' | `"estimates"` | The `metrics` as a forest plot or a trend | One threshold by date or horizon |
#' | `"confusion"` | A confusion matrix for each row | Other cut-offs and single thresholds |
#' | `"threshold"` | The `metrics` against the threshold | The rest |
#'
#' @param object (data frame) The metrics.
#' @param type (string or `NULL`) What to draw; see the table.
#' @inheritParams autoplot-curves
#' @inheritParams autoplot-estimates
#'
#' @return A ggplot.
#' @examples
#' autoplot(roc_cutoff(mtcars, am, drat))
#' autoplot(roc_metrics(mtcars, am, mpg), metrics = c("precision", "recall", "f_score"))
#' @name autoplot-metrics
#' @exportS3Method ggplot2::autoplot exactroc_roc_metrics
autoplot.exactroc_roc_metrics <- function(object, type = NULL, ..., metrics = NULL, along = NULL) {
  series <- read_series(object, ..., prefer = NULL)
  check_result_columns(object, c("predictor", "threshold"), "roc_metrics")
  single <- !has_repeats(series, NULL)
  along <- series_column(rlang::enquo(along), object, "along")
  type <- type %||% metrics_plot_type(series, single, metrics, along)
  taken <- list(
    confusion = NULL, threshold = c("metrics", series_options),
    estimates = c("metrics", "along", series_options)
  )
  check_choice(type, names(taken))
  check_plot_options(list(metrics = metrics, along = along), series, type, taken)
  switch(type,
    confusion = confusion_plot(series),
    threshold = result_metrics_plot(series, metrics),
    estimates = metric_estimates_plot(series, metrics, single, !!along)
  )
}

metrics_plot_type <- function(series, single, metrics, along) {
  if (!is.null(along) || !is.null(trend_column(series, NULL))) {
    "estimates"
  } else if (is.null(metrics) && (single || inherits(series$result, "exactroc_roc_cutoff"))) {
    "confusion"
  } else {
    "threshold"
  }
}

# A line for each of the `metrics` of each row. Its label has the threshold only where rows need it.
metric_estimates_plot <- function(series, metrics, single, along) {
  metrics <- check_metrics(metrics)
  check_result_columns(series$result, metrics, "roc_metrics", "object")
  rows <- rep(seq_len(nrow(series$result)), each = length(metrics))
  wide <- plain_tibble(series$result)
  long <- function(suffix) {
    columns <- paste0(metrics, suffix)
    if (any(columns %in% names(wide))) {
      vctrs::vec_interleave(!!!lapply(columns, function(name) wide[[name]] %||% NA_real_))
    }
  }
  name <- as.character(plot_keys(series)$predictor)
  if (!single) {
    name <- paste(name, "at", show_thresholds(wide))
  }
  # Ratios can't share an axis with shares, so then each metric has a panel.
  ratios <- metrics %in% ratio_metrics
  group <- if (any(ratios) && !all(ratios)) ".measure" else ".metric"
  count <- function(a, b) if (all(c(a, b) %in% names(wide))) (wide[[a]] + wide[[b]])[rows]
  columns <- c(vctrs::vec_slice(wide[series$groups], rows), list(
    predictor = in_order(name[rows]), .value = long(""), .low = long("_low"), .high = long("_high"),
    .n_pos = count("tp", "fn"), .n_neg = count("fp", "tn")
  ))
  columns[[group]] <- in_order(rep_len(unname(metric_titles[metrics]), length(rows)))
  series$result <- as_result(without_nulls(columns), "metrics_long",
                             stored_settings(series$result))
  series$groups <- c(series$groups, group)
  series$titles$.metric <- ""
  estimate_plot(assign_aesthetics(series), ".value", "Estimate", ".low", ".high",
                span = if (!any(ratios)) c(0, 1), along = {{ along }},
                ratio = rep_len(ratios, length(rows)))
}

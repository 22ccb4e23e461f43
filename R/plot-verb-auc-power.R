#' @rdname autoplot-others
#' @export
autoplot.exactroc_auc_power <- function(object, ..., colour = NULL, linetype = NULL,
                                        legend = NULL) {
  titles <- c(n_pos = "Number of positives", auc = "AUC", power = "Power")
  check_result_columns(object, c(names(titles), "auc_null", "n_neg", "alpha"), "auc_power")
  design <- vctrs::data_frame(
    auc_null = object$auc_null, ratio = signif(object$n_neg / object$n_pos), alpha = object$alpha
  )
  axes <- power_axes(object)
  held <- setdiff(names(titles), axes)
  varies <- vapply(design, vctrs::vec_unique_count, 0L) > 1
  table <- vctrs::vec_cbind(
    signif(plain_tibble(object)[held], 6), design, predictor = in_order(""), plain_tibble(object)[axes]
  )
  lone <- vctrs::vec_unique_count(table[[held]]) == 1
  series <- read_series(table, ..., colour = {{ colour }}, linetype = {{ linetype }},
                        legend = legend, prefer = c(if (lone) names(design)[varies], held))
  series$titles <- c(as.list(titles), ratio = "Negatives per positive")
  curves <- read_curves(series, axes[[1]])
  data <- curve_data(curves, axes, function(points, i) points)
  corner <- if (held == "power") "top" else "right"
  curve_plot(curves, data, axes[[1]], axes[[2]], corner = corner, list(
    curve_line(data),
    if (nrow(data) <= 20) ggplot2::geom_point(show.legend = FALSE),
    ggplot2::expand_limits(y = c(0, if (held != "power") 1)),
    ggplot2::labs(x = titles[[axes[[1]]]], y = titles[[axes[[2]]]])
  ))
}

# The x and y columns. The third, which has the fewest values, tells the lines apart.
power_axes <- function(object) {
  distinct <- vapply(plain_tibble(object)[c("auc", "power", "n_pos")], vctrs::vec_unique_count, 0L)
  switch(names(which.min(distinct)),
    auc = c("n_pos", "power"), power = c("auc", "n_pos"), n_pos = c("auc", "power")
  )
}

#' @rdname autoplot-others
#' @exportS3Method ggplot2::autoplot exactroc_auc_power
autoplot.exactroc_auc_power <- function(object, ...) {
  check_result_columns(object, c("auc", "auc_null", "n_pos", "n_neg", "power", "alpha"),
                       "auc_power")
  plan <- plain_tibble(object)[c("auc", "power", "n_pos", "auc_null", "alpha")]
  plan$ratio <- signif(object$n_neg / object$n_pos)
  axes <- power_axes(plan)
  held <- plan[setdiff(names(plan), axes)]
  held[] <- lapply(held, signif, 6)
  varies <- vapply(held, vctrs::vec_unique_count, 0L) > 1
  groups <- held[varies | seq_along(held) == 1 & !any(varies)]
  series <- read_series(vctrs::vec_cbind(groups, predictor = in_order(""), plan[axes]), ...,
                        prefer = names(groups))
  series$titles <- as.list(power_titles)
  curves <- read_curves(series, axes[[1]])
  data <- curve_data(curves, axes, function(points, i) points)
  fixed <- utils::head(held[setdiff(names(held), names(groups))], 1)
  corner <- if (axes[[2]] == "power") "right" else "top"
  curve_plot(curves, data, axes[[1]], axes[[2]], corner = corner, list(
    curve_line(data),
    if (nrow(data) <= 20) ggplot2::geom_point(show.legend = FALSE),
    ggplot2::expand_limits(y = switch(axes[[2]], power = 0:1, auc = 0.5, 0)),
    ggplot2::labs(x = power_titles[[axes[[1]]]], y = power_titles[[axes[[2]]]]),
    plot_caption(if (length(unlist(fixed)) > 0) toString(paste(names(fixed), "=", fixed)))
  ))
}

power_titles <- c(
  n_pos = "Number of positives", auc = "AUC", power = "Power", ratio = "Negatives per positive"
)

# The x and y columns. What was solved for has the most values, and is drawn against the ratio if
# that has more than the other two. Otherwise the one with the fewest tells the lines apart.
power_axes <- function(plan) {
  distinct <- vapply(plan[c("auc", "power", "n_pos")], vctrs::vec_unique_count, 0L)
  if (vctrs::vec_unique_count(plan$ratio) > sort(distinct)[[2]]) {
    return(c("ratio", names(which.max(distinct))))
  }
  switch(names(which.min(distinct)),
    auc = c("n_pos", "power"), power = c("auc", "n_pos"), n_pos = c("auc", "power")
  )
}

# More estimates than a forest plot has room for, as a histogram.

is_crowd <- function(series) {
  max(0, table(crowd_keys(series)$panel)) > plot_limits$rows
}

# A panel for each measure, each of a few scores, and each value of a column that the user named.
crowd_keys <- function(series) {
  few <- vctrs::vec_unique_count(series$result[["predictor"]] %||% "") <= plot_limits$panel_notes
  series$panels <- union(if (few) "predictor",
                         intersect(series$groups, c(".measure", ".metric", unlist(series$named))))
  plot_keys(series)
}

# `numbers` is as in estimate_plot().
crowd_plot <- function(series, numbers, title) {
  data <- vctrs::vec_cbind(crowd_keys(series), numbers)
  known <- is.finite(data$.estimate)
  faceted <- ".measure" %in% series$groups
  panel_plot(data, vctrs::vec_slice(data, known), ggplot2::aes(.data$.estimate), list(
    ggplot2::geom_histogram(bins = 40, fill = safe_colours[[1]]),
    reference_layers(data, "x", if (faceted) "panel", NULL),
    ggplot2::scale_x_continuous(labels = show_number, guide = sparse_axis()),
    ggplot2::labs(x = wrap_text(title, 48), y = "Number of estimates"),
    plot_caption(
      sprintf("%s estimates; part of their spread is chance.", show_count(sum(known))),
      if (!all(known)) sprintf("Another %s could not be computed.", show_count(sum(!known))),
      series$caveats
    )
  ), scales = if (faceted) "free" else "fixed", linewidth = series$linewidth)
}

#' @rdname autoplot-others
#' @exportS3Method ggplot2::autoplot exactroc_roc_gains
autoplot.exactroc_roc_gains <- function(object, type = "gain", ...) {
  series <- read_series(object, ...)
  check_choice(type, c("gain", "lift", "ks", "rate"))
  columns <- unique(c(type, "bin", if (type != "rate") c("n", "gain", "lift")))
  check_result_columns(object, c("predictor", columns), "roc_gains")
  curves <- read_curves(series, "bin")
  data <- curve_data(curves, columns, function(points, i) gains_line(points, type))
  share <- "Share of rows taken"
  curve_plot(curves, data, ".x", ".y", corner = if (type == "gain") "right" else "top", list(
    switch(type, gain = chance_line(), lift = chance_line(1, 0)),
    curve_line(data),
    if (max(0, object$bin) <= 50) ggplot2::geom_point(size = 1.4, show.legend = FALSE),
    switch(type,
      gain = unit_square(share, "Share of positives found"),
      lift = list(ggplot2::expand_limits(x = 0, y = 0:1), ggplot2::labs(x = share, y = "Lift")),
      ks = list(ggplot2::expand_limits(x = 0:1), ggplot2::labs(x = share, y = "KS gap")),
      rate = list(
        ggplot2::expand_limits(y = 0), bin_axis(object), ggplot2::labs(y = "Rate of positives")
      )
    )
  ))
}

# Fixed bands that every line shares are named by their breaks, and other bins by their numbers.
bin_axis <- function(gains) {
  columns <- intersect(c("bin", threshold_names), names(gains))
  bands <- vctrs::vec_unique(plain_tibble(gains)[columns])
  open <- is.infinite(bands[["threshold"]] %||% 0)
  if (anyDuplicated(bands$bin) || !identical(bands$bin[open], max(0L, bands$bin))) {
    return(list(
      ggplot2::scale_x_continuous(breaks = function(span) unique(round(pretty(span, 8)))),
      ggplot2::labs(x = "Bin, most positive first")
    ))
  }
  end <- if (bands$threshold[open] < 0) "lowest" else "highest"
  labels <- replace(show_thresholds(bands), open, "rest")
  list(
    ggplot2::scale_x_continuous(breaks = bands$bin, labels = labels, guide = sparse_axis()),
    ggplot2::labs(x = paste("Band, by its", end, "score"))
  )
}

gains_line <- function(points, type) {
  if (type == "rate") {
    return(vctrs::data_frame(.x = as.double(points$bin), .y = points$rate))
  }
  # Gain over lift is the share of rows, except in first bins without a positive, where it is 0 / 0.
  share <- ratio(points$gain, points$lift)
  first <- match(FALSE, is.na(share))
  if (!is.na(first) && points$bin[[first]] == first) {
    share[seq_len(first)] <- share[[first]] * cumsum(points$n[1:first]) / sum(points$n[1:first])
  }
  line <- vctrs::data_frame(.x = share, .y = points[[type]])
  origin <- type != "lift" && 1 %in% points$bin
  vctrs::vec_rbind(if (origin) c(.x = 0, .y = 0), vctrs::vec_slice(line, !is.na(share)))
}

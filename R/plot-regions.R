# The threshold in a plot of the distributions: its line, its arrows and the four regions' names.

# A row for each `.region`, with the `.side` of the threshold it is on (1 is right) and the
# `.reach` of the scores, which sets the length of the arrows.
region_labels <- function(points, cut, smooth) {
  scores <- points$threshold[is.finite(points$threshold)]
  if (length(scores) == 0 || length(cut) == 0) {
    return(vctrs::data_frame(
      .region = character(), .label = character(), threshold = double(), .side = double(),
      .reach = double(), .y = double()
    ))
  }
  if (!is.finite(cut)) {
    stop_argument("threshold", "finite in a plot of the distributions", cut)
  }
  at <- point_at(points, cut, smooth)
  amounts <- if (smooth) {
    sprintf("%.1f%%", 100 * c(at$tpr, 1 - at$tpr, at$fpr, 1 - at$fpr))
  } else {
    all <- points[nrow(points), ]
    show_amount(c(at$tp, all$tp - at$tp, at$fp, all$fp - at$fp))
  }
  region <- c("TP", "FN", "FP", "TN")
  span <- diff(range(scores, cut))
  vctrs::data_frame(
    .region = region, .label = paste(region, amounts), threshold = cut,
    .side = curve_sign(points) * c(1, -1, 1, -1), .reach = if (span > 0) span else 1,
    .y = c(lane, lane, 0, 0) + 1.13
  )
}

region_layers <- function(regions) {
  regions$.x <- regions$threshold + 0.02 * regions$.side * regions$.reach
  regions$.end <- regions$threshold + 0.27 * regions$.side * regions$.reach
  arrows <- vctrs::vec_slice(regions, regions$.region %in% c("TP", "FN"))
  arrows$.label <- c(TP = "Predicted\npositive", FN = "Predicted\nnegative")[arrows$.region]
  arrows$.y <- arrows$.y + 0.22
  text <- ggplot2::aes(label = .data$.label, hjust = (1 - .data$.side) / 2)
  list(
    threshold_line(vctrs::vec_slice(regions, regions$.region == "TP")),
    ggplot2::geom_text(text, regions, size = 3.3, fontface = "bold", colour = plot_ink$text),
    ggplot2::geom_segment(
      ggplot2::aes(x = .data$threshold, xend = .data$.end, yend = .data$.y), arrows,
      colour = plot_ink$text, linewidth = 0.4,
      arrow = ggplot2::arrow(length = ggplot2::unit(5, "pt"), type = "closed")
    ),
    ggplot2::geom_text(text, arrows, vjust = -0.3, size = 3, lineheight = 0.9,
                       colour = plot_ink$text),
    ggplot2::expand_limits(y = lane + 1.75)
  )
}

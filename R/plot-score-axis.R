# Axes in the score's own terms.

# An x axis that names the levels, dates or times of a score. Panels share an axis's labels, so
# where scores differ in theirs, they are written inside each panel, which is extended to `floor`.
score_axis <- function(curves, floor) {
  plain <- ggplot2::scale_x_continuous(guide = sparse_axis())
  if (!"threshold_label" %in% names(curves$points)) {
    return(plain)
  }
  known <- curve_data(curves, threshold_names, function(points, i) {
    vctrs::vec_slice(points, is.finite(points$threshold))
  })
  labelled <- unique(known$predictor[!is.na(own_labels(known))])
  if (length(labelled) == 0) {
    return(plain)
  }
  distinct <- vctrs::vec_unique(known[threshold_names])
  if (all(known$predictor %in% labelled) && !anyDuplicated(distinct$threshold)) {
    ticks <- few_ticks(distinct)
    return(ggplot2::scale_x_continuous(
      breaks = ticks$threshold, labels = ticks$threshold_label, guide = sparse_axis()
    ))
  }
  known <- vctrs::vec_slice(known, known$predictor %in% labelled)
  list(plain, ggplot2::geom_text(
    ggplot2::aes(.data$threshold, floor, label = .data$threshold_label),
    vctrs::list_unchop(lapply(vctrs::vec_split(known, known$.curve)$val, few_ticks)),
    inherit.aes = FALSE, check_overlap = TRUE, size = text_size / ggplot2::.pt, vjust = 0,
    colour = plot_ink$text
  ))
}

few_ticks <- function(known) {
  known <- vctrs::vec_slice(known, order(known$threshold))
  if (nrow(known) <= 12) {
    return(known)
  }
  at <- known$threshold
  vctrs::vec_slice(known, unique(findInterval(seq(min(at), max(at), length.out = 6)[2:5], at)))
}

threshold_line <- function(data) {
  ggplot2::geom_vline(
    ggplot2::aes(xintercept = .data$threshold), data, colour = plot_ink$text, linewidth = 0.5
  )
}

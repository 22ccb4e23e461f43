#' Plot pairs and influence
#'
#' * [auc_pairs()]: a tile for each pair, whatever its weight; concordant pairs lie under the ROC
#'   curve. For weights or many rows, use `type = "pairs"` in [autoplot-curves].
#' * [auc_influence()]: each row's influence against its score, by class.
#'
#' @param object (data frame) The result.
#' @param labels (whole number) How many of the most influential rows to number in each panel.
#' @param ... (empty) Must be empty.
#' @param linewidth (number or `NULL`) Of the thickest line.
#'
#' @return A ggplot.
#' @examples
#' autoplot(auc_pairs(mtcars, am, mpg))
#' autoplot(auc_influence(mtcars, am, mpg))
#' @name autoplot-rows
NULL

#' @rdname autoplot-rows
#' @exportS3Method ggplot2::autoplot exactroc_pairs
autoplot.exactroc_pairs <- function(object, ..., linewidth = NULL) {
  check_dots(...)
  columns <- c("pos_row", "neg_row", "pos_score", "neg_score", "outcome")
  check_result_columns(object, c("predictor", columns), "auc_pairs")
  data <- row_panels(read_series(object, prefer = NULL))
  data$.outcome <- object$outcome
  # The pairs show the direction: in a concordant one the positive has the more positive score.
  higher <- (object$pos_score > object$neg_score) - (object$pos_score < object$neg_score)
  agrees <- higher * ((object$outcome == "concordant") - (object$outcome == "discordant"))
  sign <- ifelse(data$panel %in% data$panel[agrees < 0], -1, 1)
  data$.x <- rank_in_panel(data$panel, -sign * object$neg_score, object$neg_row)
  data$.y <- rank_in_panel(data$panel, -sign * object$pos_score, object$pos_row)
  few <- max(0, data$.x, data$.y) <= 80
  mapping <- ggplot2::aes(.data$.x, .data$.y, fill = .data$.outcome)
  panel_plot(vctrs::vec_slice(data, !duplicated(data$panel)), data, mapping, scales = "free", list(
    if (few) {
      ggplot2::geom_tile(colour = "white", width = 1, height = 1, linewidth = 0.3)
    } else {
      ggplot2::geom_raster()
    },
    if (nrow(data) > 0) pair_scale(),
    pair_axis(ggplot2::scale_x_continuous, data, ".x", object$neg_score),
    pair_axis(ggplot2::scale_y_continuous, data, ".y", object$pos_score),
    ggplot2::labs(x = "Negatives, by score", y = "Positives, by score"),
    plot_caption(if ("weight" %in% names(object)) "Tiles are not scaled by weight.",
                 caveat_sentences(object)),
    ggplot2::theme(aspect.ratio = 1, panel.grid.major = ggplot2::element_blank())
  ), linewidth = linewidth)
}

# Panels share a scale's labels, so scores are written only where there is one.
pair_axis <- function(scale, data, axis, score) {
  shown <- if (nlevels(data$panel) == 1) which(!duplicated(data[[axis]]))
  shown <- shown[order(data[[axis]][shown])]
  scale(
    breaks = if (length(shown) > 0) data[[axis]][shown],
    labels = if (length(shown) > 0) show_number(score[shown]), expand = c(0, 0),
    guide = sparse_axis()
  )
}

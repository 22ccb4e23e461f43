#' Plot pairs and influence
#'
#' * [auc_pairs()]: a tile for each pair, with both classes in order from the most positive score,
#'   so that the concordant pairs lie under the ROC curve. Tiles are of one size whatever their
#'   weight; `type = "pairs"` in [autoplot-curves] scales them, and suits more rows.
#' * [auc_influence()]: each row's influence against its score, by class.
#'
#' @param object (data frame) The result.
#' @param ... (empty) Anything here is an error.
#' @param labels (whole number) How many of the most influential rows to number in each panel.
#'
#' @return A ggplot.
#' @family plots
#' @examples
#' autoplot(auc_pairs(mtcars, am, mpg))
#' autoplot(auc_influence(mtcars, am, mpg))
#' @name autoplot-rows
NULL

#' @rdname autoplot-rows
#' @export
autoplot.exactroc_pairs <- function(object, ...) {
  check_dots(...)
  columns <- c("pos_row", "neg_row", "pos_score", "neg_score", "outcome")
  check_result_columns(object, c("predictor", columns), "auc_pairs")
  data <- row_panels(object)
  data$outcome <- object$outcome
  # The pairs show the direction: in a concordant one the positive has the more positive score.
  higher <- (object$pos_score > object$neg_score) - (object$pos_score < object$neg_score)
  agrees <- higher * ((object$outcome == "concordant") - (object$outcome == "discordant"))
  sign <- ifelse(data$panel %in% data$panel[agrees < 0], -1, 1)
  data$x <- rank_in_panel(data$panel, -sign * object$neg_score, object$neg_row)
  data$y <- rank_in_panel(data$panel, -sign * object$pos_score, object$pos_row)
  few <- max(0, data$x, data$y) <= 80
  ggplot2::ggplot(data, ggplot2::aes(.data$x, .data$y, fill = .data$outcome)) + list(
    if (few) {
      ggplot2::geom_tile(colour = "white", width = 1, height = 1, linewidth = 0.3)
    } else {
      ggplot2::geom_raster()
    },
    if (nrow(data) > 0) pair_scale(),
    pair_axis(ggplot2::scale_x_continuous, data, "x", object$neg_score),
    pair_axis(ggplot2::scale_y_continuous, data, "y", object$pos_score),
    ggplot2::labs(x = "Negatives, by score", y = "Positives, by score"),
    plot_caption(if ("weight" %in% names(object)) "Tiles are not scaled by weight."),
    panel_layers(data, scales = "free"),
    ggplot2::theme(aspect.ratio = 1, panel.grid.major = ggplot2::element_blank())
  )
}

# plot_keys() with a panel for each score in each group, for results with many rows in each.
row_panels <- function(result) {
  keys <- plot_keys(result)
  vctrs::vec_slice(own_panels(vctrs::vec_unique(keys)), vctrs::vec_group_id(keys))
}

rank_in_panel <- function(panel, score, row) {
  table <- vctrs::data_frame(panel = panel, score = score, row = row)
  rank <- vctrs::vec_rank(table, ties = "dense")
  rank - as.vector(tapply(rank, panel, min))[panel] + 1
}

# Panels share a scale's labels, so scores are written only where there is one.
pair_axis <- function(scale, data, axis, score) {
  shown <- if (nlevels(data$panel) == 1) which(!duplicated(data[[axis]]))
  shown <- shown[order(data[[axis]][shown])]
  scale(
    breaks = if (length(shown) > 0) data[[axis]][shown],
    labels = if (length(shown) > 0) show_number(score[shown]), expand = c(0, 0),
    guide = ggplot2::guide_axis(check.overlap = TRUE)
  )
}

#' @rdname autoplot-rows
#' @export
autoplot.exactroc_influence <- function(object, ..., labels = 3) {
  check_dots(...)
  check_count(labels, 0, Inf)
  columns <- c("row", "score", "influence")
  check_result_columns(object, c("predictor", "truth", columns), "auc_influence")
  keys <- row_panels(object)
  data <- vctrs::vec_cbind(keys, plain_tibble(object)[columns], class = row_classes(object))
  data <- vctrs::vec_slice(data, !is.na(data$influence))
  rank <- rank_in_panel(data$panel, -abs(data$influence), data$row)
  ggplot2::ggplot(data, ggplot2::aes(.data$score, .data$influence, colour = .data$class)) + list(
    chance_line(0, 0),
    ggplot2::geom_point(size = 1.6, alpha = 0.7),
    ggplot2::geom_text(
      ggplot2::aes(label = .data$row), vctrs::vec_slice(data, rank <= labels), size = 3,
      vjust = -0.8, check_overlap = TRUE, show.legend = FALSE
    ),
    colour_scale(series_colours(data$class), title = result_settings(object)$truth),
    ggplot2::scale_y_continuous(
      labels = show_number, expand = ggplot2::expansion(c(0.05, 0.08))
    ),
    ggplot2::labs(x = "Score", y = "AUC minus AUC without the row"),
    panel_layers(keys, scales = "free_x")
  )
}

# The labels of `truth` as the verb read them, negative first, so that spellings are merged.
row_classes <- function(object) {
  settings <- result_settings(object)
  classes <- stats::na.omit(c(settings$negative, settings$positive))
  values <- vctrs::vec_unique(object$truth)
  text <- label_text(values, seq_along(values))
  merged <- classes[match(plain_spelling(text), plain_spelling(classes))]
  text <- ifelse(text %in% classes | is.na(merged), text, merged)
  factor(text, union(intersect(classes, text), sort(text)))[vctrs::vec_match(object$truth, values)]
}

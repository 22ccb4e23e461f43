#' @rdname autoplot-rows
#' @exportS3Method ggplot2::autoplot exactroc_influence
autoplot.exactroc_influence <- function(object, ..., labels = 3, linewidth = NULL) {
  check_dots(...)
  labels <- check_count(labels, 0, Inf)
  columns <- c("row", "score", "influence")
  check_result_columns(object, c("predictor", "truth", columns), "auc_influence")
  keys <- row_panels(read_series(object, prefer = NULL))
  data <- vctrs::vec_cbind(keys, plain_tibble(object)[columns], .class = row_classes(object))
  data <- vctrs::vec_slice(data, !is.na(data$influence))
  rank <- rank_in_panel(data$panel, -abs(data$influence), data$row)
  marks <- vctrs::vec_slice(data, order(rank)[sort(rank) <= labels])
  marks$.label <- as.character(marks$row)
  classes <- series_colours(data$.class)
  truth <- result_settings(object)$truth
  mapping <- ggplot2::aes(.data$score, .data$influence, colour = .data$.class)
  plot <- panel_plot(vctrs::vec_unique(keys), data, mapping, scales = "free_x", list(
    chance_line(0, 0),
    ggplot2::geom_point(ggplot2::aes(shape = .data$.class), size = 1.6, alpha = 0.7),
    label_layer(marks, vctrs::vec_slice(data, order(data$score))),
    manual_scale("colour", classes),
    manual_scale("shape", rlang::set_names(rep_len(c(16, 2, 0), length(classes)), names(classes))),
    ggplot2::scale_y_continuous(
      labels = show_number, expand = ggplot2::expansion(c(0.05, 0.08))
    ),
    ggplot2::labs(x = "Score", y = "AUC minus AUC without the row", colour = truth, shape = truth),
    ggplot2::theme(legend.direction = "horizontal"), plot_caption(caveat_sentences(object))
  ), linewidth = linewidth)
  restylable(plot)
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

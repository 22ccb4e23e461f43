#' Plot the top markers of each group, and tests against chance
#'
#' For [auc_screen()], each group's markers with the smallest p-values; a dot's size is the share of
#' the group that is not zero. For [auc_test()], each AUC beside its adjusted p-value.
#'
#' @param object (data frame) A result of [auc_screen()] or [auc_test()].
#' @param top (whole number) How many features to show for each group.
#' @param linewidth (number or `NULL`) Of the thickest line.
#' @inheritParams autoplot-estimates
#'
#' @return A ggplot.
#' @examples
#' autoplot(auc_screen(mtcars[-2], mtcars$cyl), top = 3)
#' autoplot(auc_test(mtcars, am, c(drat, mpg, qsec)))
#' @name autoplot-screen
#' @exportS3Method ggplot2::autoplot exactroc_auc_screen
autoplot.exactroc_auc_screen <- function(object, ..., top = 5, linewidth = NULL) {
  check_dots(...)
  top <- check_count(top, 1, Inf)
  check_result_columns(object, c("group", "feature", "auc", "p_value", "nonzero_pos"), "auc_screen")
  keys <- marker_keys(object)
  rows <- top_markers(keys$panel, object, top)
  data <- vctrs::vec_cbind(
    vctrs::vec_slice(keys, rows), plain_tibble(object)[rows, c("feature", "auc", "nonzero_pos")],
    .line = factor(seq_along(rows), rev(seq_along(rows)))
  )
  names <- as_utf8(data$feature)
  mapping <- ggplot2::aes(.data$auc, .data$.line)
  panel_plot(data, data, mapping, scales = "free_y", linewidth = linewidth, list(
    guide_line(ggplot2::geom_vline, xintercept = 0.5),
    ggplot2::geom_segment(ggplot2::aes(xend = 0.5, yend = .data$.line), colour = plot_ink$guide,
                          linewidth = line_widths$thin, na.rm = TRUE),
    ggplot2::geom_point(ggplot2::aes(size = .data$nonzero_pos), colour = safe_colours[[1]],
                        na.rm = TRUE),
    ggplot2::scale_size(limits = c(0, 1), range = c(0.6, 3.5), breaks = c(0.1, 0.5, 1),
                        labels = function(share) paste0(100 * share, "%")),
    ggplot2::scale_x_continuous(breaks = function(span) pretty(span, 3), labels = show_number,
                                expand = ggplot2::expansion(c(0.08, 0.16)), guide = sparse_axis()),
    if (nrow(data) > 0) {
      ggplot2::scale_y_discrete(labels = function(line) names[as.integer(line)],
                                guide = sparse_axis())
    },
    ggplot2::geom_blank(ggplot2::aes(x = 1)),
    ggplot2::labs(x = marker_axis(result_settings(object)), y = NULL, size = "Share not zero"),
    ggplot2::theme(legend.position = "bottom", legend.direction = "horizontal",
                   axis.ticks.y = ggplot2::element_blank())
  ))
}

# The columns before `feature`, such as the `.id` of bind_rows(), and a panel for each combination.
marker_keys <- function(result) {
  groups <- union(names(result)[seq_len(match("feature", names(result)) - 1)], "group")
  keys <- plain_tibble(result)[setdiff(groups, c("auc", "p_value", "nonzero_pos"))]
  shown <- lapply(keys, value_labels)
  panel <- if (length(shown) == 1) droplevels(shown[[1]]) else panel_labels(shown, nrow(keys))
  with_keys(keys, vctrs::data_frame(panel = panel))
}

marker_axis <- function(settings) {
  paste0("AUC against ", settings$against %||% "all other groups",
         if (isTRUE(settings$batched)) ", within batches")
}

# The `top` rows of each panel, by the evidence for a marker. A high AUC alone may rest on a few
# observations. Only a test for low AUCs takes those as markers.
top_markers <- function(panel, result, top) {
  lead <- (result$auc - 0.5) * if (identical(result_settings(result)$alternative, "less")) -1 else 1
  log10_p <- result[["log10_p"]] %||% log10(result$p_value)
  ranked <- order(panel, ifelse(lead > 0, log10_p, Inf), -lead)
  ranked[sequence(tabulate(panel, nlevels(panel))) <= top]
}

#' @rdname autoplot-screen
#' @exportS3Method ggplot2::autoplot exactroc_auc_test
autoplot.exactroc_auc_test <- function(object, ..., along = NULL) {
  series <- read_series(object, ...)
  check_result_columns(object, c("predictor", "auc", "p_adjusted"), "auc_test")
  estimate_plot(series, "auc", "AUC", chance = 0.5, span = c(0.5, 1), along = {{ along }},
                notes = p_value_notes(object)) +
    plot_caption(adjustment_caption(object))
}

#' Plot a table of measures
#'
#' Draws [score_summary()] or [score_compare()] with a panel for each measure. Centres and readers
#' each get a row, above the pooled estimate. Filter to one measure for a forest plot with numbers.
#'
#' @param object (data frame) The result.
#' @inheritParams autoplot-estimates
#'
#' @return A ggplot.
#' @family plots
#' @examples
#' autoplot(score_summary(mtcars, am, c(drat, mpg), measures = c("auc", "average_precision")))
#' @name autoplot-scores
#' @exportS3Method ggplot2::autoplot exactroc_score_summary
autoplot.exactroc_score_summary <- function(object, ..., colour = NULL, linetype = NULL,
                                            legend = NULL, along = NULL, linewidth = NULL) {
  series <- read_series(object, ..., colour = {{ colour }}, linetype = {{ linetype }},
                        legend = legend, linewidth = linewidth)
  check_result_columns(object, c("predictor", "measure", "estimate", "conf_low", "conf_high"),
                       "score_summary")
  measures <- lapply(as.character(object$measure), find_measure)
  series$result$.chance <- vapply(measures, function(one) one$ideal %||% NA_real_, 0)
  series$result$.ratio <- object$measure == "observed_expected"
  measures_plot(series, "estimate", series_column(rlang::enquo(along), object, "along"))
}

#' @rdname autoplot-scores
#' @exportS3Method ggplot2::autoplot exactroc_score_compare
autoplot.exactroc_score_compare <- function(object, ..., colour = NULL, linetype = NULL,
                                            legend = NULL, along = NULL, linewidth = NULL) {
  series <- read_series(object, ..., colour = {{ colour }}, linetype = {{ linetype }},
                        legend = legend, linewidth = linewidth)
  check_result_columns(object, c("measure", contrast_columns), "score_compare")
  series <- contrast_series(series, "score_compare")
  series$result$.chance <- rep_len(series$margin, nrow(object))
  series$result$.note <- p_value_notes(object)
  measures_plot(series, "difference", series_column(rlang::enquo(along), object, "along")) +
    plot_caption(adjustment_caption(object))
}

# The result of `series` has a `.chance` for each row, and may have a `.ratio` and a `.note`.
measures_plot <- function(series, column, along) {
  is_test <- column == "difference"
  series$groups <- setdiff(series$groups, setdiff(c("measure", "threshold"), series$named))
  titles <- measure_titles(series, along)
  title <- if (is_test) "Difference" else "Estimate"
  if (nlevels(titles) == 1) {
    title <- if (is_test) paste("Difference in", in_sentence(levels(titles))) else levels(titles)
  } else if (nlevels(titles) > 1) {
    series$result$.measure <- titles
    series$groups <- c(series$groups, ".measure")
  }
  if (!is.character(along) && is.list(series$result[["parts"]]) && length(titles) > 0) {
    series <- with_part_rows(series, column)
    along <- FALSE
  }
  rows <- series$result
  plot <- estimate_plot(
    assign_aesthetics(series), column, title, chance = rows$.chance, span = if (is_test) 0,
    notes = rows[[".note"]] %||% "", along = !!along, ratio = rows[[".ratio"]] %||% FALSE,
    is_test = is_test
  )
  plot + if (".pooled" %in% names(rows)) pooled_layer(plot$data[rows$.pooled, ], series$linewidth)
}

in_sentence <- function(title) {
  sub("^(?!Brier|Gini|Harrell|Uno)([A-Z])(?=[a-z])", "\\L\\1", title, perl = TRUE)
}

# What to call each row's measure, with its threshold unless that only follows the score or group.
measure_titles <- function(series, along) {
  result <- plain_tibble(series$result)
  titles <- vapply(as.character(result$measure), function(name) {
    find_measure(name)$title %||% name
  }, "", USE.NAMES = FALSE)
  threshold <- result[["threshold"]]
  cut <- which(!is.na(threshold))
  needed <- vctrs::vec_unique_count(threshold[cut] %||% NA) == 1 ||
    vctrs::vec_duplicate_any(result[c(series$groups, "predictor", "measure")])
  if (needed && !"threshold" %in% c(along, series$named)) {
    titles[cut] <- paste(titles[cut], "at", show_thresholds(result[cut, ]))
  }
  in_order(titles)
}

# `series` with a row for each centre or reader, then the pooled row and its prediction interval.
with_part_rows <- function(series, column) {
  result <- plain_tibble(series$result)
  bounds <- c("conf_low", "conf_high")
  block <- function(rank, name, from, numbers) {
    numbers <- rlang::set_names(numbers, c(column, bounds, "n_pos", "n_neg")[seq_along(numbers)])
    keys <- intersect(c(series$groups, "predictor", ".chance", ".ratio"), names(result))
    vctrs::vec_cbind(result[from, keys], numbers, .part = name, .rank = rank)
  }
  sizes <- vapply(result$parts, NROW, 0L)
  parts <- vctrs::vec_rbind(!!!as.list(result$parts))
  all <- seq_len(nrow(result))
  rows <- vctrs::vec_rbind(
    block(match(parts$part, parts$part), parts$part, rep(all, sizes),
          parts[c("estimate", bounds, "n_pos", "n_neg")]),
    block(sum(sizes) + 1, "Pooled", all,
          result[intersect(c(column, bounds, "n_pos", "n_neg"), names(result))]),
    if (all(c("pred_low", "pred_high") %in% names(result))) {
      block(sum(sizes) + 2, "Prediction interval", all,
            vctrs::vec_cbind(none = NA_real_, result[c("pred_low", "pred_high")]))
    }
  )
  rows$.pooled <- rows$.rank == sum(sizes) + 1
  rows$.note <- replace(character(nrow(rows)), rows$.pooled, result[[".note"]] %||% "")
  group <- vctrs::vec_group_id(rows[setdiff(series$groups, ".measure")])
  series$result <- as_result(rows[order(group, rows$.rank), ], "parts",
                             stored_settings(series$result))
  series$groups <- c(series$groups, ".part")
  series$by <- c(series$by, stored_settings(series$result)[["over"]])
  series
}

pooled_layer <- function(data, linewidth) {
  ggplot2::geom_point(data = data, shape = 18, size = 2 * dot_size(2.2, linewidth), na.rm = TRUE,
                      show.legend = FALSE)
}

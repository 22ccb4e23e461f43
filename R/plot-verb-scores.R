#' Plot a table of measures
#'
#' Draws [score_summary()] or [score_compare()] with a panel for each measure. Centres and readers
#' each get a row, above the pooled estimate. Filter to one measure for a forest plot with numbers.
#'
#' @param object (data frame) The result.
#' @inheritParams autoplot-estimates
#'
#' @return A ggplot.
#' @examples
#' autoplot(score_summary(mtcars, am, c(drat, mpg), measures = c("auc", "average_precision")))
#' @name autoplot-scores
#' @exportS3Method ggplot2::autoplot exactroc_score_summary
autoplot.exactroc_score_summary <- function(object, ..., along = NULL) {
  series <- read_series(object, ...)
  check_result_columns(object, c("predictor", "measure", "estimate"), "score_summary")
  series$result$.chance <- measure_field(object$measure, "ideal", NA_real_)
  series$result$.ratio <- is_ratio(object$measure)
  measures_plot(series, "estimate", series_column(rlang::enquo(along), object, "along"))
}

#' @rdname autoplot-scores
#' @exportS3Method ggplot2::autoplot exactroc_score_compare
autoplot.exactroc_score_compare <- function(object, ..., along = NULL) {
  series <- read_series(object, ...)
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
    is_test = is_test, fewest = measure_field(rows$measure, "digits", 3)
  )
  plot + if (".pooled" %in% names(rows)) pooled_layer(plot$data[rows$.pooled, ], series$linewidth)
}

in_sentence <- function(title) {
  sub("^(?!Brier|Gini|Harrell|Uno)([A-Z])(?=[a-z])", "\\L\\1", title, perl = TRUE)
}

# What to call each row's measure, with its threshold unless that only follows the score or group.
measure_titles <- function(series, along) {
  result <- plain_tibble(series$result)
  titles <- measure_title(result$measure)
  threshold <- result[["threshold"]]
  cut <- which(!is.na(threshold) & is.null(stored_settings(series$result)[["yes_no"]]))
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
  sizes <- vapply(result$parts, NROW, 0L)
  parts <- vctrs::vec_rbind(!!!as.list(result$parts))
  names(parts)[names(parts) == "estimate"] <- column
  # With censoring, `n_pos` is a sum of weights and not the events that were seen.
  censored <- !is.null(stored_settings(series$result)[["event"]])
  numbers <- intersect(names(parts), c(
    column, "conf_low", "conf_high", "n_cases", "n_controls", if (!censored) c("n_pos", "n_neg")
  ))
  block <- function(rank, name, from, table) {
    keys <- intersect(c(series$groups, "predictor", "measure", ".chance", ".ratio"), names(result))
    vctrs::vec_cbind(result[from, keys], table[intersect(numbers, names(table))], .part = name,
                     .rank = rank)
  }
  all <- seq_len(nrow(result))
  rows <- vctrs::vec_rbind(
    block(match(parts$part, parts$part), parts$part, rep(all, sizes), parts),
    block(sum(sizes) + 1, "Pooled", all, result),
    if (all(c("pred_low", "pred_high") %in% names(result))) {
      block(sum(sizes) + 2, "Prediction interval", all,
            vctrs::data_frame(conf_low = result$pred_low, conf_high = result$pred_high))
    }
  )
  rows$.pooled <- rows$.rank == sum(sizes) + 1
  rows$.note <- replace(character(nrow(rows)), rows$.pooled, result[[".note"]] %||% "")
  group <- vctrs::vec_group_id(rows[setdiff(series$groups, ".measure")])
  series$result <- as_result(rows[order(group, rows$.rank), ], "parts",
                             stored_settings(series$result))
  series$groups <- c(series$groups, ".part")
  settings <- stored_settings(series$result)
  series$by <- c(series$by, settings[["over"]][settings[["over_type"]] != "imputations"])
  series
}

pooled_layer <- function(data, linewidth) {
  ggplot2::geom_point(data = data, shape = 18, size = 2 * dot_size(2.2, linewidth), na.rm = TRUE,
                      show.legend = FALSE)
}

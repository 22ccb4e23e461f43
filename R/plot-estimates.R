# Plots of one number for each row of a result.

# `estimate`, `low` and `high` name columns of the result; the bounds are drawn if it has them.
# `chance` is where to put a dashed line and `ratio` whether the axis is logarithmic: one value, or
# one for each row. `span` is what a forest plot's axis must include, `notes` add to each row's
# numbers, and `along` is the user's embraced argument. With `is_test`, `chance` is the margin.
# `fewest` is for decimals(). A group called `.measure` gives panels, each with its own axis.
estimate_plot <- function(series, estimate, title, low = "conf_low", high = "conf_high",
                          chance = NULL, span = NULL, notes = "", along = NULL, ratio = FALSE,
                          is_test = FALSE, fewest = 3) {
  result <- series$result
  numbers <- vctrs::data_frame(
    .estimate = result[[estimate]], .chance = chance %||% NA_real_, .ratio = ratio, .note = notes,
    .size = nrow(result)
  )
  numbers$.chance[numbers$.ratio] <- 1
  numbers$.margin <- is_test & !numbers$.chance %in% c(0, NA)
  numbers$.digits <- decimals(numbers$.estimate, result[[low]], result[[high]], fewest)
  asked <- series_column(rlang::enquo(along), result, "along")
  along <- trend_column(series, asked)
  if (is.null(c(asked, along)) && is_crowd(series)) {
    return(crowd_plot(series, numbers, title))
  }
  if (has_intervals(result, low, high)) {
    numbers[c(".low", ".high")] <- list(result[[low]], result[[high]])
    settings <- result_settings(result)
    title <- interval_title(title, settings$level, if (is_test) settings$alternative)
  }
  if (is.null(along)) {
    forest_plot(series, numbers, title, span)
  } else {
    trend_plot(series, along, numbers, title, is_test)
  }
}

# For a result with the columns of auc_compare(). `source` is its verb, and `...` are lines for the
# caption.
comparison_plot <- function(series, title, source, ..., along = NULL) {
  result <- series$result
  check_result_columns(result, contrast_columns, source, "object")
  series <- contrast_series(series, source)
  estimate_plot(series, "difference", title, along = {{ along }}, is_test = TRUE,
                chance = series$margin, span = 0, notes = p_value_notes(result)) +
    plot_caption(..., adjustment_caption(result))
}

contrast_columns <- c("first", "second", "difference")

# `series` with its contrasts in place of scores, and their `margin`.
contrast_series <- function(series, source) {
  result <- series$result
  series$margin <- needed_setting(result, "margin")
  if (anyNA(result$first) || identical(stored_settings(result)$contrast, "omnibus")) {
    stop_result(c(
      "An omnibus test has no differences to draw.",
      i = "Plot {.fn {source}} with {.code contrast = \"pairwise\"}."
    ))
  }
  pair <- sprintf("%s - %s", as_utf8(result$first), as_utf8(result$second))
  series$by <- result_settings(result)$between
  scores <- as.character(plot_keys(series)$predictor)
  if (vctrs::vec_unique_count(scores) == 1) {
    series$score <- scores[[1]]
  } else {
    pair <- join_labels(scores, pair, ": ")
  }
  relabel_series(series, pair, c("first", "second"))
}

p_value_notes <- function(result) {
  text <- p_text(result[["p_adjusted"]] %||% rep(NA, nrow(result)))
  replace(sub("= <", "< ", sprintf("p = %s", text), fixed = TRUE), text == "", "")
}

adjustment_caption <- function(result) {
  if (isTRUE(any(result[["p_adjusted"]] != result[["p_value"]]))) {
    paste0("P-values adjusted", sprintf(" (%s)", result_settings(result)$p_adjust), ".")
  }
}

# The dashed lines at `.chance` on an `axis`, where each panel has one. `otherwise` is the layer for
# a value that differs from row to row. `panel` names the column that the panels follow, if any.
reference_layers <- function(data, axis, panel, otherwise) {
  data <- vctrs::vec_slice(data, !is.na(data$.chance))
  lines <- vctrs::vec_unique(data[c(panel, ".chance", ".margin")])
  if (nrow(lines) == 0) {
    return(NULL)
  }
  if (vctrs::vec_duplicate_any(lines[panel])) {
    return(otherwise)
  }
  margins <- vctrs::vec_slice(lines, lines$.margin)
  margins$.label <- sprintf(" Margin %s ", show_number(margins$.chance))
  label <- function(mapping, ...) {
    if (nrow(margins) > 0) {
      ggplot2::geom_text(mapping, margins, inherit.aes = FALSE, colour = plot_ink$text,
                         size = text_size / ggplot2::.pt, ...)
    }
  }
  if (axis == "x") {
    list(guide_line(ggplot2::geom_vline, ggplot2::aes(xintercept = .data$.chance), lines),
         label(ggplot2::aes(.data$.chance, Inf, label = .data$.label), hjust = "inward",
               vjust = 1.4))
  } else {
    list(guide_line(ggplot2::geom_hline, ggplot2::aes(yintercept = .data$.chance), lines),
         label(ggplot2::aes(sort(data$.along)[[1]], .data$.chance, label = .data$.label), hjust = 0,
               vjust = -0.4))
  }
}

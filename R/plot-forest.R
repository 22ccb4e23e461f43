# The forest plot: a line for each row of a result, on a discrete axis of their names.

# `numbers` is as in estimate_plot().
forest_plot <- function(series, numbers, title, span) {
  faceted <- ".measure" %in% series$groups
  series$panels <- if (faceted) ".measure" else series$groups
  rows <- forest_rows(series)
  data <- vctrs::vec_cbind(plot_keys(series), numbers, .row = rows$names)
  tiers <- if (faceted) ceiling(nlevels(data$panel) / panel_columns(data)) else 1
  # Whether each row has room for two lines of text.
  roomy <- nlevels(data$.row) * tiers^2 <= 12
  counts <- forest_counts(series$result, data$.row)
  mapping <- series_mapping(series, x = .data$.estimate, y = .data$.row)
  if (is.null(series$named$linetype)) {
    mapping$linetype <- NULL
  }
  plot <- styled_plot(data, mapping, series$linewidth, list(
    reference_layers(data, "x", if (faceted) "panel", row_references()),
    if (".low" %in% names(data)) {
      ggplot2::geom_linerange(ggplot2::aes(xmin = .data$.low, xmax = .data$.high),
                              linewidth = line_widths$main, na.rm = TRUE)
    },
    ggplot2::geom_point(size = 2.2, na.rm = TRUE),
    if (!is.null(span) && !any(data$.ratio)) ggplot2::expand_limits(x = span),
    ggplot2::scale_x_continuous(breaks = function(span) pretty(span, 3), labels = show_number,
                                expand = ggplot2::expansion(if (faceted) 0.15 else 0.05),
                                guide = sparse_axis()),
    if (nrow(data) > 0) ggplot2::scale_y_discrete(expand = c(0, 0.6, 0, 0.8)),
    ggplot2::guides(y = name_axis(counts$notes, roomy)),
    if (faceted) measure_panels(data) else ggplot2::guides(y.sec = number_axis(data, roomy)),
    forest_legend(series, data),
    ggplot2::labs(x = wrap_text(title, if (faceted) 48 else 30), y = rows$title),
    plot_caption(counts$caption, series$caveats),
    ggplot2::theme(
      axis.ticks.y = ggplot2::element_blank(),
      axis.text.y = ggplot2::element_text(
        colour = plot_ink$text, lineheight = 0.85,
        size = ggplot2::rel(if (nlevels(data$.row) * tiers > 8) 0.85 else 1)
      )
    )
  ))
  with_ratio_axis(plot, "x", data)
}

# The `names` of the rows, with levels from the bottom up. The `title` has what all rows share, and
# the columns that their names come from, among them any that `series` has as `score` and `by`.
forest_rows <- function(series) {
  result <- plain_tibble(series$result)
  groups <- setdiff(series$groups, ".measure")
  score <- as.character(plot_keys(series)$predictor)
  varies <- vapply(result[groups], vctrs::vec_unique_count, 0L) > 1
  join <- function(columns, ...) {
    Reduce(join_labels, Map(row_words, result[columns], columns, ...), rep("", nrow(result)))
  }
  group <- join(groups[varies], named = FALSE)
  alone <- any(varies) && vctrs::vec_unique_count(score) == 1
  names <- as.character(if (alone) group else join_labels(group, score, ": "))
  names <- stats::ave(names, result[[".measure"]] %||% rep("", nrow(result)),
                      FUN = function(x) make.unique(x, sep = " #"))
  # Scores that come one after the other are put side by side. Any other order is the user's.
  down <- if (is.unsorted(match(score, score))) seq_along(names) else order(match(group, group))
  unnamed <- Filter(function(name) is_word_column(result[[name]]), groups[varies])
  by <- setdiff(c(unnamed[!startsWith(unnamed, ".")], series$by), row_name_columns)
  title <- join_labels(series$score %||% "", if (alone) score[[1]] else "", ": ")
  title <- join_labels(title, toString(as_utf8(by)), " by ")
  title <- join_labels(title, c(join(groups[!varies], named = TRUE), "")[[1]])
  list(names = factor(names, rev(unique(names[down]))),
       title = if (title != "") wrap_text(title, 36))
}

# Words speak for themselves unless they must be `named`; a number needs its column's name.
row_words <- function(column, name, named) {
  text <- as.character(value_labels(column))
  if (startsWith(name, ".") || is_word_column(column) && !named) {
    return(text)
  }
  text <- sprintf("%s = %s", as_utf8(name), text)
  replace(text, name == "horizon" & text == "horizon = NA", "all horizons")
}

is_word_column <- function(column) {
  !is.logical(column) && !is.numeric(column) || !is.null(attr(column, "labels"))
}

# Counts that all rows share are a `caption`; others are `notes`, named for the `rows`.
forest_counts <- function(result, rows) {
  pair <- Find(function(pair) all(pair %in% names(result)), list(
    c("n_cases", "n_controls"), c("n_pos", "n_neg"), c(".n_pos", ".n_neg"), "n"
  ))
  counts <- lapply(pair, function(name) result[[name]])
  if (length(counts) == 0 || !all(vapply(counts, is.numeric, NA))) {
    return(list())
  }
  total <- Reduce(`+`, counts)
  show <- function(x) show_amount(ifelse(x < 100, signif(x, 3), round(x)))
  text <- if (length(pair) == 2) sprintf("%s/%s", show(counts[[1]]), show(total)) else show(total)
  what <- switch(pair[[1]], n = "Total", n_cases = "Cases/known outcomes", "Positives/total")
  notes <- vctrs::vec_unique(data.frame(row = as.character(rows), text)[!is.na(total), ])
  if (nrow(notes) == 0 || anyDuplicated(notes$row)) {
    list()
  } else if (vctrs::vec_unique_count(text) == 1) {
    list(caption = sprintf("%s: %s.", what, text[[1]]))
  } else {
    list(notes = rlang::set_names(notes$text, notes$row),
         caption = sprintf("In brackets: %s.", tolower(what)))
  }
}

row_references <- function() {
  mapping <- ggplot2::aes(y = .data$.row, xmin = .data$.chance, xmax = .data$.chance)
  guide_line(ggplot2::geom_errorbar, mapping, orientation = "y", width = 1, inherit.aes = FALSE,
             na.rm = TRUE)
}

# Panels leave no margin for numbers, so a few rows have their estimates above the dots.
measure_panels <- function(data) {
  list(
    if (nlevels(data$.row) <= 4) {
      ggplot2::geom_text(ggplot2::aes(label = fixed_text(.data$.estimate, .data$.digits)),
                         vjust = -0.7, size = 7.5 / ggplot2::.pt, colour = plot_ink$text,
                         na.rm = TRUE)
    },
    ggplot2::facet_wrap("panel", scales = "free_x", ncol = panel_columns(data),
                        labeller = ggplot2::as_labeller(function(text) wrap_text(text, 15))),
    ggplot2::coord_cartesian(clip = "off", default = TRUE),
    ggplot2::theme(panel.spacing.y = ggplot2::unit(2, "pt"),
                   panel.border = ggplot2::element_rect(linewidth = 0.25))
  )
}

panel_columns <- function(data) {
  if (nlevels(data$panel) > 4) 3 else 2
}

# The colours are not named, so that they also serve a column that the user maps.
forest_legend <- function(series, keys) {
  colours <- union(series_colours(keys$.colour), safe_colours)
  colours <- rep_len(if (series$plain[["colour"]]) "black" else colours, nrow(keys) + 1)
  dashed <- !is.null(series$named$linetype)
  titles <- plan_legend(series, keys, NULL, NULL)$titles
  list(
    ggplot2::scale_colour_manual(values = colours),
    if (dashed) manual_scale("linetype", series_linetypes(keys$.linetype, series)),
    if (is.null(series$legend)) ggplot2::guides(colour = "none", linetype = "none"),
    do.call(ggplot2::labs, titles[c("colour", if (dashed) "linetype")]),
    legend_theme(series$legend %||% "bottom", "right")
  )
}

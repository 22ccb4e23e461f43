# Colours by predictor and panels by group. A plot's data has only columns of our own naming, so
# users' names and labels are never more than text in it.

plot_limits <- list(panels = 100, legend = 30, panel_notes = 7)

# For `rows` of a result, the factors `predictor` and `panel` (its group as text; "" without any).
plot_keys <- function(result, rows = seq_len(nrow(result))) {
  predictor <- result[["predictor"]][rows] %||% rep("", length(rows))
  if (!is.factor(predictor) || anyNA(predictor)) {
    predictor <- in_order(paste(predictor))
  }
  levels(predictor) <- as_utf8(levels(predictor))
  groups <- vctrs::vec_slice(plain_tibble(result)[result_groups(result)], rows)
  vctrs::data_frame(predictor = predictor, panel = group_labels(groups))
}

in_order <- function(text) {
  factor(text, unique(text))
}

# Groups that print alike, such as NA and "NA", still get a label each.
group_labels <- function(groups) {
  if (ncol(groups) == 0 || nrow(groups) == 0) {
    return(factor(rep("", nrow(groups))))
  }
  id <- vctrs::vec_group_id(groups)
  parts <- Map(function(column, name) {
    text <- if (is.atomic(column) && is.null(dim(column))) column else format(column)
    paste(as_utf8(name), "=", as_utf8(text))
  }, vctrs::vec_unique(groups), names(groups))
  labels <- make.unique(do.call(paste, c(unname(parts), sep = ", ")), sep = " #")
  factor(labels[id], labels)
}

join_labels <- function(first, second, sep = ", ") {
  paste0(first, ifelse(first == "" | second == "", "", sep), second)
}

# For plots with a panel for each row of `keys`; `detail` is a second line for its title.
own_panels <- function(keys, detail = "") {
  titles <- join_labels(join_labels(keys$predictor, keys$panel), detail, "\n")
  keys$panel <- in_order(make.unique(titles[seq_len(nrow(keys))], sep = " #"))
  keys
}

# The theme, and a panel for each group in `keys`, even one with nothing to draw.
panel_layers <- function(keys, ...) {
  if (nlevels(keys$panel) > plot_limits$panels) {
    stop_exactroc(c(
      "The plot would have {show_count(nlevels(keys$panel))} panels; the limit is
       {plot_limits$panels}.",
      i = "Filter the result to the groups, scores or thresholds of interest."
    ))
  }
  c(list(plot_theme()), if (any(keys$panel != "")) {
    list(
      ggplot2::geom_blank(data = keys["panel"], inherit.aes = FALSE),
      ggplot2::facet_wrap("panel", ...)
    )
  })
}

# The theme, panels, and colours by predictor. `notes` has a text, such as an area, for each row of
# `keys`. One legend can't speak for several panels, so there the notes go in each panel's `corner`.
series_layers <- function(keys, notes = NULL, title = NULL, corner = "right", ...) {
  colours <- series_colours(keys$predictor)
  labels <- names(colours)
  in_legend <- !is.null(notes) && nlevels(keys$panel) == 1
  if (in_legend) {
    labels <- join_labels(labels, notes[match(labels, keys$predictor)], ": ")
  }
  in_panels <- !is.null(notes) && !in_legend && length(colours) %in% 1:plot_limits$panel_notes
  legend <- length(colours) <= plot_limits$legend && !in_panels
  list(
    panel_layers(keys, ...),
    colour_scale(colours, labels, if (in_legend) title, legend),
    if (in_panels) panel_notes(keys, notes, title, corner)
  )
}

# One scale for lines and fills.
colour_scale <- function(colours, labels = names(colours), title = NULL, legend = TRUE,
                         aesthetics = c("colour", "fill")) {
  if (length(colours) == 0) {
    return(NULL)
  }
  ggplot2::scale_colour_manual(
    name = title, values = colours, limits = names(colours), labels = labels,
    aesthetics = aesthetics, guide = if (legend) "legend" else "none"
  )
}

# Lines of text stacked in a lower corner, spaced by their own height whatever the panel's size.
panel_notes <- function(keys, notes, title, corner) {
  keys <- vctrs::vec_slice(vctrs::vec_cbind(keys, note = notes), order(keys$panel, keys$predictor))
  count <- tabulate(keys$panel, nlevels(keys$panel))
  keys$label <- join_labels(keys$predictor, keys$note, ": ")
  keys$line <- count[keys$panel] - sequence(count)
  titles <- vctrs::data_frame(panel = in_order(levels(keys$panel)), label = title, line = count)
  side <- as.double(corner == "right")
  mapping <- ggplot2::aes(
    x = !!(0.01 + 0.98 * side), y = 0.02, label = .data$label, vjust = -1.5 * .data$line
  )
  text <- function(mapping, data, ...) {
    ggplot2::geom_text(
      mapping, data, ..., hjust = side, size = 3, inherit.aes = FALSE, show.legend = FALSE
    )
  }
  list(
    text(mapping, titles, colour = plot_ink$text),
    text(utils::modifyList(mapping, ggplot2::aes(colour = .data$predictor)), keys)
  )
}

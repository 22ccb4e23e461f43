# What tells the curves or estimates of a result apart: colour, line type and panels.
#
# An autoplot method reads its arguments with read_series(), and ends in one of four plots:
#
# | `curve_plot(curves, data, x, y, layers)` | lines, after read_curves() and curve_data()       |
# | `estimate_plot(series, column, title)`   | a forest plot, or a trend over dates or horizons  |
# | `comparison_plot(series, title)`         | the same for a table laid out as auc_compare()'s  |
# | `panel_plot(keys, data, mapping, layers)`| anything else, with a panel for each of `keys`    |
#
# plot-verb-roc-band.R is a short model for curves, and plot-verb-auc.R for estimates.
#
# Every layer's data carry the *keys* of plot_keys(), so that users can facet by any group. A column
# that a plot makes up starts with a dot, which leaves `x`, `class` or `region` free for a group.

plot_limits <- list(panels = 100, legend = 30, panel_notes = 8, rows = 100)

# A method passes on its `...`, which may hold only the arguments named here. With one score, the
# first group among `prefer` takes the colour unless the user chose.
read_series <- function(result, ..., colour = NULL, linetype = NULL, legend = NULL, color = NULL,
                        linewidth = NULL, prefer = several_horizons(result)) {
  check_dots(...)
  if ("verb" %in% stored_settings(result)$conflicts) {
    stop_conflict("verb")
  }
  if (!is.null(legend)) {
    check_choice(legend, c("bottom", "right", "top", "left", "inside", "none"))
  }
  colour <- series_column(rlang::enquo(colour), result, "colour") %||%
    series_column(rlang::enquo(color), result, "colour")
  asked <- list(colour = colour,
                linetype = series_column(rlang::enquo(linetype), result, "linetype"))
  named <- unlist(Filter(is.character, asked))
  stacked <- stacking_groups(result)
  series <- list(
    result = result, groups = setdiff(c(result_groups(result), stacked, named), "predictor"),
    asked = asked, named = as.list(named), plain = vapply(asked, isFALSE, NA), legend = legend,
    linewidth = linewidth, caveats = caveat_sentences(result)
  )
  assign_aesthetics(series, prefer)
}

# The column that an argument names, bare or as a string; or NULL or FALSE.
series_column <- function(quosure, result, arg) {
  text <- if (rlang::quo_is_symbol(quosure)) rlang::as_name(quosure)
  known <- c("predictor", names(result))
  name <- if (isTRUE(text %in% known)) {
    text
  } else {
    tryCatch(rlang::eval_tidy(quosure), error = function(error) rlang::as_label(quosure))
  }
  if (!is.null(name) && !isFALSE(name) && !rlang::is_string(name, known)) {
    choices <- show_some(show_text(c("predictor", result_groups(result))), Inf)
    stop_argument(arg, paste0("FALSE or the name of a column (", choices, ")"), text %||% name)
  }
  name
}

# Sets the columns that take the `colour`, the `linetype` and the `panels`. The line type repeats
# the colour unless it has a job of its own, so that a plot can be read in greyscale.
assign_aesthetics <- function(series, prefer = NULL) {
  predictor <- series$result[["predictor"]]
  several <- nlevels(predictor) != 1 && vctrs::vec_unique_count(predictor %||% "") > 1
  fallback <- if (!several) c(series$named$linetype, intersect(prefer, series$groups))
  series$colour <- c(series$named$colour, fallback, "predictor")[[1]]
  series$linetype <- series$named$linetype %||% series$colour
  series$panels <- setdiff(c(if (several) "predictor", series$groups),
                           c(series$colour, series$linetype))
  series
}

# The grouping column that event_by() adds. Stacking results can lose the setting that tells of it.
horizon_column <- function(result) {
  settings <- result_settings(result)
  censored <- !is.null(settings$event) || is.null(settings$truth)
  if (censored && is.numeric(result[["horizon"]])) intersect("horizon", result_groups(result))
}

several_horizons <- function(result) {
  if (vctrs::vec_unique_count(result[["horizon"]] %||% 0) > 1) horizon_column(result)
}

# `series` with other text in place of its result's `predictor`, made from the columns `used`.
relabel_series <- function(series, labels, used) {
  result <- series$result
  series$result <- as_result(
    c(plain_tibble(result)[names(result) != "predictor"], list(predictor = in_order(labels))),
    "relabelled", result_settings(result)
  )
  leading <- names(result)[seq_len(match(used[[1]], names(result)) - 1)]
  series$groups <- setdiff(c(leading, series$groups), c("predictor", setdiff(used, series$named)))
  assign_aesthetics(series)
}

# For `rows` of the result: its groups under their own names, `predictor`, and the factors `panel`
# ("" if there is but one), `.colour` and `.linetype`. `.curve` numbers the rows.
plot_keys <- function(series, rows = seq_len(nrow(series$result))) {
  groups <- as.list(vctrs::vec_slice(plain_tibble(series$result)[series$groups], rows))
  predictor <- series$result[["predictor"]][rows] %||% rep("", length(rows))
  shown <- lapply(c(groups, list(predictor = predictor)), value_labels)
  ours <- vctrs::data_frame(
    predictor = shown$predictor, panel = panel_labels(shown[series$panels], length(rows)),
    .colour = shown[[series$colour]], .linetype = shown[[series$linetype]], .curve = seq_along(rows)
  )
  as_text <- vapply(groups, function(x) !is_plain_column(x) || !is.null(attr(x, "labels")), NA)
  groups[as_text] <- shown[names(groups)[as_text]]
  with_keys(vctrs::new_data_frame(groups, n = length(rows)), ours)
}

# `data` beside `keys`. A group that has the name of a column of `data` becomes `<name>_group`.
with_keys <- function(keys, data) {
  vctrs::vec_cbind(free_names(keys, names(data)), data, .name_repair = make.unique)
}

is_plain_column <- function(column) {
  is.atomic(column) && is.null(dim(column)) && !inherits(column, "integer64")
}

# A column as a factor of what to show. Values that print alike, such as NA and "NA", get a label
# each, and a factor keeps its unused levels, so that a colour survives a filter.
value_labels <- function(column) {
  values <- if (is.factor(column)) {
    vctrs::vec_unique(vctrs::vec_c(factor(levels(column), levels(column), exclude = NULL,
                                          ordered = is.ordered(column)), column))
  } else {
    vctrs::vec_unique(column)
  }
  text <- if (is.atomic(values) && is.null(dim(values))) {
    labels <- attr(column, "labels", exact = TRUE)
    plain <- if (is.null(labels)) values else as.vector(unclass(values))
    alias <- as.character(names(labels))[match(unclass(plain), labels)]
    ifelse(is.na(alias), as.character(plain), alias)
  } else {
    vapply(vctrs::vec_chop(values), function(value) toString(unlist(value)), "")
  }
  text <- make.unique(paste(as_utf8(text)), sep = " #")
  factor(text[vctrs::vec_match(column, values)], text)
}

in_order <- function(text) {
  factor(text, unique(text))
}

# `shown` is a named list of factors, each of length `n`.
panel_labels <- function(shown, n) {
  if (length(shown) == 0 || n == 0) {
    return(factor(rep("", n)))
  }
  shown <- vctrs::new_data_frame(shown)
  parts <- Map(function(text, name) {
    plain <- name %in% c("predictor", ".measure", ".metric")
    if (plain) as.character(text) else paste(as_utf8(name), "=", text)
  }, vctrs::vec_unique(shown), names(shown))
  labels <- make.unique(do.call(paste, c(unname(parts), sep = ", ")), sep = " #")
  factor(labels[vctrs::vec_group_id(shown)], labels)
}

# For plots with a panel for each row of `keys`, whose series was read with `prefer = NULL`.
# `detail` is a second line for its title.
own_panels <- function(keys, detail = "") {
  titles <- join_labels(join_labels(keys$predictor, keys$panel), detail, "\n")
  keys$panel <- in_order(make.unique(titles[seq_len(nrow(keys))], sep = " #"))
  keys
}

# Keys with a panel for each score in each group, for results with many rows in each.
row_panels <- function(series) {
  id <- vctrs::vec_group_id(plain_tibble(series$result)[c(series$groups, "predictor")])
  vctrs::vec_slice(own_panels(plot_keys(series, which(!duplicated(id)))), id)
}

# An option that the plot would ignore is a sign that another type was meant. `taken` has the names
# of the `options` that each `type` takes.
check_plot_options <- function(options, series, type, taken) {
  options <- c(options, series$asked, list(legend = series$legend))
  for (option in setdiff(names(without_nulls(options)), taken[[type]])) {
    stop_call(c(
      "{.arg {option}} has no effect with {.code type = \"{type}\"}.",
      i = "Set {.arg type} to {.or {.val {names(Filter(function(x) option %in% x, taken))}}}, or
           leave {.arg {option}} out."
    ))
  }
}

series_options <- c("colour", "linetype", "legend")

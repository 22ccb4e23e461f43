# Results are tibbles with the classes `exactroc_<kind>` and `exactroc_result`, and their settings
# in the attribute "exactroc". Users store them, so settings are plain data and may be added to but
# never renamed; a statistic is never a setting, since it would go stale under filter().

# `columns` has `size` rows for each cell of `study`; `...` are further settings.
new_result <- function(study, columns, kind, size = 1L, ...) {
  each_cell <- function(x) if (all(size == 1)) x else native(cpp_repeat(x, size, machine()))
  predictor <- predictor_factor(study, each_cell(cell_predictor(study)))
  group <- if (length(study$keys) > 0) each_cell(cell_group(study)) else integer()
  if (identical(size, 1L)) {
    columns <- with_observed(columns, study)
  }
  keyed_result(study, group, c(list(predictor = predictor), columns), kind, ...)
}

predictor_factor <- function(study, codes = cell_predictor(study)) {
  attributes(codes) <- list(levels = study$predictors, class = "factor")
  codes
}

# For results that are not laid out by cell: `group` gives the group of each row.
keyed_result <- function(study, group, columns, kind, ...) {
  columns <- without_nulls(columns)
  clashes <- names(study$keys)[names(study$keys) %in% names(columns)]
  if (length(clashes) > 0) {
    stop_result(c(
      "The grouping column{?s} {.var {clashes}} would clash with a column of the result.",
      i = "Rename it in {.arg data}, or ungroup and use
           {.code by = c(group = {as_code(clashes[[1]])})}."
    ))
  }
  outcome <- study$outcome
  design <- study$design
  settings <- c(list(
    truth = outcome$name, positive = outcome$positive, negative = outcome$negative,
    direction = study$scores$direction, by = names(study$keys), weights = design$weights$name,
    weight_type = design$weight_type, cluster = design$cluster$name
  ), outcome$settings, list(...))
  keys <- if (length(study$keys) > 0) vctrs::vec_slice(study$keys, group)
  as_result(c(keys, columns), kind, settings)
}

as_result <- function(columns, kind, settings) {
  `attributes<-`(.subset(columns, seq_along(columns)), list(
    names = names(columns), row.names = .set_row_names(vctrs::vec_size(columns[[1]])),
    class = c(paste0("exactroc_", kind), "exactroc_result", "tbl_df", "tbl", "data.frame"),
    exactroc = without_nulls(settings)
  ))
}

plain_tibble <- function(result) {
  tibble::new_tibble(.subset(result, seq_along(result)), nrow = nrow(result))
}

is_result <- function(x) {
  inherits(x, "exactroc_result")
}

result_kinds <- function(result) {
  ours <- class(result)[startsWith(class(result), "exactroc_")]
  setdiff(ours, c("exactroc_grouped", "exactroc_result"))
}

# The settings to compute or draw with. Reading one in which a stack's parts differ is an error.
result_settings <- function(result) {
  settings <- stored_settings(result)
  if (!is.null(settings[["conflicts"]])) {
    class(settings) <- "exactroc_settings"
  }
  settings
}

# The settings to describe a result with, among which a conflict is just absent.
stored_settings <- function(result) {
  attr(result, "exactroc", exact = TRUE) %||% list()
}

# A setting that the verb always records. A stack stored by an earlier release may have lost it.
needed_setting <- function(result, name) {
  result_settings(result)[[name]] %||% stop_conflict(name)
}

# For functions that take a result, which dplyr verbs may have changed.
check_result_columns <- function(result, columns, source, arg = rlang::caller_arg(result)) {
  if (!is.data.frame(result)) {
    stop_argument(arg, paste0("a result of ", source, "()"), result)
  }
  lost <- setdiff(columns, names(result))
  if (length(lost) > 0) {
    stop_result(c(
      "{.arg {arg}} lacks the column{cli::qty(lost)}{?s} {.var {lost}}.",
      i = "Pass the result of {.fn {source}} with these columns kept."
    ))
  }
}

# The columns that tell one curve or estimate from another: the `by` columns and anything else that
# stands before `predictor`, such as the `.id` of bind_rows().
result_groups <- function(result) {
  own <- c("predictor", if (inherits(result, "exactroc_score_compare")) "measure")
  leading <- names(result)[seq_len(match(TRUE, names(result) %in% own, nomatch = 1) - 1)]
  union(leading, intersect(stored_settings(result)$by, names(result)))
}

#' @importFrom tibble tbl_sum
#' @export
tbl_sum.exactroc_result <- function(x, ...) {
  c(NextMethod(), describe_settings(stored_settings(x)))
}

# Named lines for the head of a printed result.
describe_settings <- function(settings) {
  lower <- names(which(settings$direction == "lower"))
  c(
    Positive = if (!is.null(settings$positive)) {
      if (!is.null(settings$event)) {
        paste(settings$event, "by the horizon")
      } else if (is.na(settings$positive)) {
        paste("no row of", settings$truth)
      } else {
        paste(settings$truth, "=", show_text(settings$positive))
      }
    },
    describe_follow_up(settings),
    `Lower is positive` = if (length(lower) > 0) show_some(lower),
    Weights = if (!is.null(settings$weights)) {
      paste0(settings$weights, sprintf(" (%s)", settings$weight_type))
    },
    Clusters = settings$cluster,
    `At prevalence` = if (!is.null(settings$prevalence)) format(settings$prevalence),
    Test = describe_test(settings),
    Level = if (!is.null(settings$level)) paste0(100 * settings$level, "%")
  )
}

describe_test <- function(settings) {
  side <- settings$alternative
  if (identical(settings$contrast, "omnibus") || is.null(c(side, settings$margin))) {
    return(NULL)
  }
  toString(c(
    if (!is.null(side)) if (side == "two.sided") "two-sided" else sprintf("one-sided (%s)", side),
    if (!is.null(settings$margin)) paste("margin", toString(show_number(settings$margin, 7)))
  ))
}

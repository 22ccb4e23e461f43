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

# For results that are not laid out by cell: `group` gives the group of each row.
keyed_result <- function(study, group, columns, kind, ...) {
  columns <- without_nulls(columns)
  by <- attr(study$keys, "names")
  clashes <- if (length(by) > 0) intersect(by, names(columns))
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
    direction = study$scores$direction, by = by, weights = design$weights$name,
    weight_type = design$weight_type, cluster = design$cluster$name,
    apparent = if (any(study$scores$apparent)) study$predictors[study$scores$apparent]
  ), outcome$settings, list(...))
  keys <- if (length(by) > 0) vctrs::vec_slice(study$keys, group)
  as_result(c(keys, columns), kind, settings)
}

as_result <- function(columns, kind, settings) {
  `attributes<-`(.subset(columns, seq_along(columns)), list(
    names = names(columns), row.names = .set_row_names(vctrs::vec_size(columns[[1]])),
    class = c(paste0("exactroc_", kind), "exactroc_result", "tbl_df", "tbl", "data.frame"),
    exactroc = without_nulls(settings)
  ))
}

#' @importFrom tibble tbl_sum
#' @export
tbl_sum.exactroc_result <- function(x, ...) {
  c(NextMethod(), describe_settings(stored_settings(x)), describe_caveats(x))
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
    Scores = if (isTRUE(settings[["risks"]])) "taken as predicted risks",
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

# The head of a printed result, in which "positive" means nothing unless there are two classes.
with_pair_lines <- function(lines, settings) {
  pairs <- settings$pairs
  if (is.null(pairs)) {
    return(lines)
  }
  if (is.null(settings$positive)) {
    meaning <- if (pairs$censored) "an early event in" else "a high"
    lower <- names(lines) == "Lower is positive"
    names(lines)[lower] <- "Reversed"
    lines <- append(lines, c(`High score` = paste(meaning, settings$truth)), 1)
  }
  c(lines, Pairs = describe_pair_rule(pairs))
}

describe_pair_rule <- function(pairs) {
  parts <- c(
    if (pairs$censored) c(harrell = "Harrell's", uno = "Uno's")[[pairs$method]],
    if (is.finite(pairs$horizon)) paste("events by", format(pairs$horizon)),
    if (!is.null(pairs$within)) paste("within", show_some(pairs$within))
  )
  if (length(parts) > 0) paste(parts, collapse = ", ")
}

# Named lines on what the numbers stand for, which go with them into every table and plot.
describe_caveats <- function(result) {
  settings <- stored_settings(result)
  scores <- .subset(result, intersect(c("predictor", "first", "second"), names(result)))
  apparent <- Filter(function(name) {
    length(scores) == 0 || any(vapply(scores, function(column) name %in% column, NA))
  }, settings[["apparent"]])
  c(
    `Pooled over` = if (!is.null(settings[["over_type"]])) {
      sprintf("%s (%s)", listed(unique(settings$over_type)), toString(as_utf8(settings[["over"]])))
    },
    Apparent = if (length(apparent) > 0) {
      paste0(show_some(as_utf8(apparent)), ", fitted to these same rows",
             if (isTRUE(settings[["partly_apparent"]])) " in some of the stacked results")
    },
    Optimism = if (is_corrected(result)) {
      paste0("corrected by ", sprintf("%s ", settings[["optimism"]]),
             "refits; a selection of variables is not repeated")
    }
  )
}

caveat_sentences <- function(result) {
  caveats <- describe_caveats(result)
  sprintf("%s: %s.", names(caveats), caveats)
}

is_corrected <- function(result) {
  inherits(result, "exactroc_score_summary") && is.numeric(result[["apparent"]]) &&
    !"apparent" %in% result_groups(result)
}

has_intervals <- function(result, low = "conf_low", high = "conf_high") {
  all(c(low, high) %in% names(result)) && !all(is.na(result[[low]]) & is.na(result[[high]]))
}

#' Sensitivity at a specificity, and the reverse
#'
#' How many cases does a score find at 90% specificity? Reads the curve at chosen rates, with an
#' interval that allows for the threshold being estimated from the same rows (see
#' [exactroc-inference]).
#'
#' The rate read off is the height of the curve of [roc_points()]: the best along a straight
#' stretch, and interpolated across ties. `threshold` is the closest cut that still reaches the
#' given rate. Inside a block of ties it delivers less than that height; [roc_metrics()] shows how
#' much.
#'
#' Where the given rate leaves out only a few rows, as 99% of 100 controls does, the lower limit
#' falls towards 0.
#'
#' @inheritParams auc_interval
#' @param specificity,sensitivity (numbers or `NULL`) The rates at which to read the curve, from 0
#'   to 1. Give exactly one of the two.
#' @param level (number or `NULL`) The confidence level, or `NULL` for no interval.
#'
#' @return A tibble with the `by` columns, `predictor`, `specificity`, `sensitivity`, `threshold`,
#'   and `conf_low` and `conf_high` for the rate that was read off.
#' @seealso [roc_compare()] tests differences between scores at a rate, and [roc_smooth()] reads a
#'   smooth curve.
#' @examples
#' roc_at(infert, case, c(spontaneous, induced), specificity = c(0.8, 0.9))
#' roc_at(mtcars, am, mpg, sensitivity = 0.75)
#' @export
roc_at <- function(data, truth, score, ..., specificity = NULL, sensitivity = NULL, level = 0.95,
                   cluster = NULL, weight_type = NULL, positive = NULL, direction = "higher",
                   weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  at <- read_rates(specificity, sensitivity)
  level <- check_share(level, allow_null = TRUE)
  study <- read_study("points", interval = !is.null(level))
  check_result_rows(as.double(length(at$rates)) * cell_count(study),
                    "Ask for fewer rates, groups or scores.")
  curve <- curve_at(study, at)
  warn_about_cells(study, curve$cells)
  rates <- rlang::set_names(curve[c("given", "height")], c(at$given, at$read))
  thresholds <- threshold_columns(study, curve)
  columns <- c(rates[c("specificity", "sensitivity")], thresholds)
  if (!is.null(level)) {
    sizes <- rate_sizes(study, curve, level)
    warn_without_size(study, curve, sizes)
    columns[c("conf_low", "conf_high")] <- rate_interval(study, at, curve, sizes, level)
  }
  new_result(study, columns, "roc_at", curve$cells$size, read = at$read, level = level)
}

#' @export
tidy.exactroc_roc_at <- function(x, ...) {
  read <- result_settings(x)$read
  check_result_columns(x, c("predictor", read), "roc_at")
  table <- NextMethod()
  names(table)[names(table) == read] <- "estimate"
  table$term <- table[["term"]] %||% rep(read, nrow(x))
  table[union(c(result_groups(x), "predictor", "term"), names(table))]
}

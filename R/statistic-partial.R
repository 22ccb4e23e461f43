# The area under part of the ROC curve.

partial_statistic <- function(fpr, tpr) {
  if (is.null(fpr) == is.null(tpr)) {
    stop_call("Give exactly one of {.arg fpr} and {.arg tpr}, as in {.code fpr = c(0, 0.2)}.")
  }
  rate <- if (is.null(tpr)) "fpr" else "tpr"
  range <- fpr %||% tpr
  if (!are_rates(range) || length(range) != 2 || range[[1]] == range[[2]]) {
    stop_argument(rate, "two different numbers from 0 to 1", range)
  }
  over <- list(rate = rate, low = as.double(min(range)), high = as.double(max(range)))
  c(over, statistic("partial", "pauc", merge = added_over_ranges("pauc"),
                    sql = function(study) partial_sql(over, study$backend$dialect)))
}

are_rates <- function(x) {
  is.numeric(x) && length(x) > 0 && isTRUE(all(x >= 0 & x <= 1))
}

# `range` is a partial_statistic().
mcclish <- function(area, range) {
  middle <- (range$low + range$high) / 2
  chance_height <- if (range$rate == "fpr") middle else 1 - middle
  (1 + (area / (range$high - range$low) - chance_height) / (1 - chance_height)) / 2
}

# See partial_area() in src/core/stats/areas.cpp.
partial_sql <- function(wanted, dialect) {
  along <- if (wanted$rate == "fpr") "neg" else "pos"
  up <- setdiff(c("pos", "neg"), along)
  bound <- function(pick, edge, rate) {
    sprintf("%1$s(%2$s_%3$s, %4$s * %2$s_total)", pick, along, edge, sql_number(rate, dialect))
  }
  middle <- sprintf("((low + high) / 2 - %1$s_before) / (%1$s_after - %1$s_before)", along)
  height <- sql_share(sprintf("%1$s_before + %1$s * (%2$s)", up, middle), up)
  complement <- if (wanted$rate == "tpr") "1 - " else ""
  area <- sprintf("(high - low) / %s_total * (%s%s)", along, complement, height)
  list(
    layers = list(c(
      low = bound(dialect$greatest, "before", wanted$low),
      high = bound(dialect$least, "after", wanted$high)
    )),
    totals = sprintf("SUM(%s)", sql_if("high > low", area, "0"))
  )
}

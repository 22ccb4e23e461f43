# Numbers as text, for plots and reports.

show_area <- function(x) {
  sprintf("%.3f", x)
}

# Each number by itself, so that none is padded to suit another.
show_number <- function(x, digits = 4) {
  vapply(x, format, "", digits = digits, scientific = 3, USE.NAMES = FALSE)
}

# A count, or a sum of weights.
show_amount <- function(x) {
  whole <- which(x == trunc(x) & x < 1e15)
  replace(show_number(x), whole, show_count(x[whole]))
}

# "0.797", or "0.797 (0.741 to 0.843)" given bounds.
show_estimate <- function(estimate, low = NULL, high = NULL) {
  text <- show_area(estimate)
  if (is.null(low) || is.null(high)) {
    return(text)
  }
  ifelse(is.na(low), text, sprintf("%s (%s to %s)", text, show_area(low), show_area(high)))
}

# "AUC (95% CI)".
interval_title <- function(measure, level, alternative = NULL) {
  side <- if (isTRUE(alternative != "two.sided")) "one-sided "
  paste0(measure, " (", side, if (!is.null(level)) paste0(100 * level, "% "), "CI)")
}

join_labels <- function(first, second, sep = ", ") {
  paste0(first, ifelse(first == "" | second == "", "", sep), second)
}

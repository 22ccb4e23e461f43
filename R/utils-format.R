# Numbers as text, for plots and reports.

# Each number by itself, so that none is padded to suit another.
show_number <- function(x, digits = 4) {
  vapply(x, format, "", digits = digits, scientific = 3, USE.NAMES = FALSE)
}

# A count, or a sum of weights.
show_amount <- function(x) {
  whole <- which(x == trunc(x) & x < 1e15)
  replace(show_number(x), whole, show_count(x[whole]))
}

# Sums of weights are rounded to whole numbers, unless all are so small that this would hide them.
show_total <- function(totals) {
  largest <- max(totals, 0, na.rm = TRUE)
  if (largest >= 1e15 || (largest < 10 && any(totals != trunc(totals), na.rm = TRUE))) {
    return(show_number(totals, 3))
  }
  replace(show_count(round(totals)), which(totals > 0 & totals < 0.5), "<1")
}

# The decimals of an estimate and its bounds, in tables and plots alike: the `fewest`, or as many as
# tell the bounds apart and show an estimate that is surely not 0. One without an interval keeps two
# significant digits. Past 8 decimals there is only rounding error.
decimals <- function(estimate, low = NULL, high = NULL, fewest = 3) {
  first_digit <- function(x) ifelse(is.finite(x) & abs(x) >= 1e-8, -floor(log10(abs(x))), 0)
  width <- (high %||% NA) - (low %||% NA)
  signed <- ((low %||% NA) > 0 | (high %||% NA) < 0) %in% TRUE
  own <- first_digit(estimate) * (signed | is.na(width)) + is.na(width)
  pmin(pmax(first_digit(2 * width) + 1, own, fewest), 8)[seq_along(estimate)]
}

# Adding 0 takes the sign from a negative number that rounds to none.
fixed_text <- function(x, digits = decimals(x)) {
  sprintf("%.*f", as.integer(digits), if (length(x) > 0) round(x, digits) + 0 else double())
}

# "0.741 to 0.843" in this `form`, or "" where there are no bounds.
bounds_text <- function(low, high, digits, form = "(%s to %s)") {
  if (is.null(low) || is.null(high)) {
    return(character(length(digits)))
  }
  replace(sprintf(form, fixed_text(low, digits), fixed_text(high, digits)), is.na(low), "")
}

# "0.797 (0.741 to 0.843)".
interval_text <- function(estimate, low = NULL, high = NULL,
                          digits = decimals(estimate, low, high)) {
  join_labels(fixed_text(estimate, digits), bounds_text(low, high, digits), " ")
}

p_text <- function(p) {
  text <- ifelse(p < 0.001, "<0.001", fixed_text(p, ifelse(p < 0.1 & !is.na(p), 3, 2)))
  replace(as.character(text), is.na(p), "")
}

# "AUC (95% CI)".
interval_title <- function(measure, level, alternative = NULL) {
  side <- if (isTRUE(alternative != "two.sided")) "one-sided "
  paste0(measure, " (", side, if (!is.null(level)) paste0(100 * level, "% "), "CI)")
}

join_labels <- function(first, second, sep = ", ") {
  paste0(first, ifelse(first == "" | second == "", "", sep), second)
}

listed <- function(text, word = "and") {
  last <- length(text)
  if (last > 1) paste(toString(text[-last]), word, text[[last]]) else text
}

# Numbers rounded as a journal sets them.

# The `fewest` decimals, or as many as tell the ends of an interval apart.
journal_digits <- function(low, high, fewest = 3) {
  digits <- 1 - floor(log10((high - low) * 2))
  pmin(pmax(replace(digits, !is.finite(digits), 0), fewest), 8)
}

# Adding 0 takes the sign from a negative number that rounds to none.
fixed_text <- function(x, digits = 3) {
  sprintf("%.*f", as.integer(digits), round(x, digits) + 0)
}

interval_text <- function(estimate, low, high, digits = journal_digits(low, high)) {
  bounds <- sprintf(" (%s to %s)", fixed_text(low, digits), fixed_text(high, digits))
  paste0(fixed_text(estimate, digits), ifelse(is.na(low), "", bounds))
}

p_text <- function(p) {
  text <- ifelse(p < 0.001, "<0.001", fixed_text(p, ifelse(p < 0.1 & !is.na(p), 3, 2)))
  replace(text, is.na(p), "")
}

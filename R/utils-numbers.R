# Arithmetic that several layers share.

# NA, not NaN or Inf, where a ratio is undefined.
ratio <- function(numerator, denominator) {
  value <- numerator / denominator
  value[is.na(value) | denominator == 0] <- NA
  value
}

# Sums of `values` for each of `n` codes, of which some may not occur.
sum_by <- function(values, codes, n) {
  cpp_sum_by(as.double(values), as.integer(codes), n)
}

# nrow() of a data frame, without the dispatch that would add up in a loop of small calls.
count_rows <- function(data) {
  .row_names_info(data, 2L)
}

# Kish's effective size: how many units of equal weight are worth as much as those whose weights sum
# to `total`, and whose squared weights to `squares`. NA where there are none.
kish_size <- function(total, squares) {
  total * ratio(total, squares)
}

max_by <- function(values, codes, n) {
  rising <- order(values)
  replace(double(n), codes[rising], values[rising])
}

# The weighted mean of each column, in which a value of no weight may be missing.
class_mean <- function(values, shares) {
  ratio(colSums(replace(values, shares == 0, 0) * shares), colSums(shares))
}

clamp <- function(x, low = 0, high = 1) {
  pmin.int(pmax.int(x, low), high)
}

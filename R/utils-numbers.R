# Arithmetic that several layers share.

# NA, not NaN or Inf, where a ratio is undefined.
ratio <- function(numerator, denominator) {
  value <- numerator / denominator
  value[is.na(value) | denominator == 0] <- NA
  value
}

# Sums of `values` for each of `n` codes, of which some may not occur.
sum_by <- function(values, codes, n) {
  known <- !is.na(codes)
  sums <- double(n)
  sums[unique(codes[known])] <- rowsum(as.double(values[known]), codes[known], reorder = FALSE)
  sums
}

# Readers: Obuchowski and Rockette (1995), with Hillis's (2007) degrees of freedom. The variance is
# that between the readers, and what their estimates have in common because they read the same
# cases.

pool_readers <- function(parts) {
  rows <- parts$rows
  found <- if (is.null(rows[["has_first"]])) paired_readers(parts) else unpaired_readers(parts)
  shared <- reader_covariance(parts, found$readers)
  variance <- found$between + shared$covariance
  hillis <- found$df * ifelse(variance > 0, variance / found$between, 1)^2
  pooled <- c(found[names(found) != "df"], shared, list(variance = variance))
  # Hillis's are too many where few readers agree by chance. Then each part of the variance takes
  # its own quantile of t (Banerjee 1961).
  cases <- pool_mean(pmin(rows$n_pos, rows$n_neg), parts)
  own <- function(df) critical_value(0.95, pmax(df, 1))^2
  banerjee <- df_of_quantile(sqrt(
    ratio(own(found$df) * found$between + own(cases - 1) * shared$covariance, variance)
  ))
  if (!is.null(rows[["first"]])) {
    return(changed(pooled, df = ifelse(found$df < 3 & variance > 0, banerjee, hillis)))
  }
  scale <- interval_scales[[parts$measure$scale]]
  changed(pooled, scale = scale, estimate = scale$to(found$estimate), df = banerjee,
          variance = ifelse(variance > 0, variance * scale$slope(found$estimate)^2, 0))
}

# The degrees of freedom at which Student's t has this quantile for a 95% interval.
df_of_quantile <- function(quantile) {
  inverse <- seq(0, 1, length.out = 1001)
  1 / stats::approx(critical_value(0.95, 1 / inverse), inverse, quantile, rule = 2)$y
}

# By pool: the `estimate`, its variance `between` readers with its `df`, and the number of `readers`
# of the `first` side, the `second` and `both`.
paired_readers <- function(parts) {
  found <- pool_moments(parts)
  list(estimate = found$estimate, between = found$between / found$number, df = found$number - 1,
       readers = list(first = found$number, second = found$number, both = found$number))
}

# The same where a reader may lack a level of `between`. A level's only reader, such as an
# algorithm, is taken as fixed.
unpaired_readers <- function(parts) {
  rows <- parts$rows
  among <- function(values, kept) {
    found <- pool_moments(list(estimate = values[kept], pool = parts$pool[kept],
                               pools = parts$pools))
    changed(found, between = replace(found$between, found$number < 2, 0))
  }
  first <- among(rows$estimate_first, rows$has_first)
  second <- among(rows$estimate_second, rows$has_second)
  both <- among(rows$estimate_first / first$number[parts$pool] -
                  rows$estimate_second / second$number[parts$pool],
                rows$has_first & rows$has_second)
  paired <- both$number * (both$number > 1)
  alone <- function(side) (side$number - paired) * side$between / side$number^2
  terms <- cbind(paired * both$between, alone(first), alone(second))
  df <- pmax(cbind(paired, first$number, second$number) - 1, 1)
  between <- rowSums(terms)
  list(
    estimate = first$estimate - second$estimate, between = between,
    df = ifelse(between > 0, between^2 / rowSums(terms^2 / df), Inf),
    readers = list(first = first$number, second = second$number, both = both$number),
    sides = list(estimate_first = rows$has_first, estimate_second = rows$has_second),
    excused = !rows$has_first | !rows$has_second
  )
}

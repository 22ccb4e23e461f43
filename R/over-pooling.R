# How the parts' estimates are pooled. ?"exactroc-repeats" has the formulas.
#
# `parts` has the number of `pools`, and for each part its `pool`, `estimate`, `variance`, `df`,
# `labels` and the size of its class with the `fewest` rows. `covariance()` gives that between two
# readers, by pool.
#
# Each function returns by pool the `estimate`, `variance` and `df`, and by part its `weights` in
# the estimate and the factor on its `counts` of rows. A `doubt` is a warning: its `message`, and
# the pools that are `affected`.

pool_sum <- function(values, parts) {
  sum_by(values, parts$pool, parts$pools)
}

pool_mean <- function(values, parts, weights = NULL) {
  weights <- weights %||% rep(1, length(values))
  ratio(pool_sum(replace(values * weights, weights == 0, 0), parts), pool_sum(weights, parts))
}

# The `number` of parts, their mean `estimate`, and their sample variance `between`.
pool_moments <- function(parts) {
  values <- replace(parts$estimate, !is.finite(parts$estimate), NA)
  number <- tabulate(parts$pool, parts$pools)
  estimate <- pool_mean(values, parts)
  deviations <- values - estimate[parts$pool]
  deviations[which(abs(deviations) < 1e-14 * abs(values))] <- 0
  list(number = number, estimate = estimate,
       between = ratio(pool_sum(deviations^2, parts), number - 1))
}

# Nadeau and Bengio (2003): folds share training rows, so their variance does not average away.
pool_folds <- function(parts) {
  found <- pool_moments(parts)
  of_repeat <- key_table(c(list(parts$pool), parts$labels[-length(parts$labels)]))
  repeats <- tabulate(vctrs::vec_unique(of_repeat)[[1]], parts$pools)
  list(
    estimate = found$estimate, df = found$number - 1, counts = 1 / repeats[parts$pool],
    variance = found$between * (1 / found$number + 1 / (found$number / repeats - 1))
  )
}

# Obuchowski and Rockette (1995), with Hillis's (2007) degrees of freedom.
pool_readers <- function(parts) {
  found <- pool_moments(parts)
  shared <- parts$covariance()
  between <- found$between / found$number
  variance <- between + shared$covariance
  list(
    estimate = found$estimate, variance = variance, counts = shared$counts[parts$pool],
    df = (found$number - 1) * ifelse(variance > 0, variance / between, 1)^2,
    doubt = list(
      affected = (found$number < 4 & shared$covariance > between) |
        are_few(pool_sum(parts$fewest, parts) * shared$counts),
      message = c(
        "There are too few readers or cases {where}.",
        i = "With under four readers who agree closely, or under 20 cases in a class, intervals may
             be too narrow and p-values too small."
      )
    )
  )
}

# Rubin's rules, with Barnard and Rubin's (1999) degrees of freedom.
pool_imputations <- function(parts) {
  found <- pool_moments(parts)
  added <- (1 + 1 / found$number) * found$between
  variance <- pool_mean(parts$variance, parts) + added
  missing <- ifelse(variance > 0, added / variance, 0)
  complete <- pool_mean(parts$df, parts)
  observed <- (complete + 1) / (complete + 3) * complete * (1 - missing)
  list(
    estimate = found$estimate, variance = variance, counts = 1 / found$number[parts$pool],
    df = 1 / (missing^2 / (found$number - 1) + 1 / observed)
  )
}

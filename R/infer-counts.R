# How many independent rows a weighted or clustered count is worth, and the intervals of counts.

# The number of independent rows that would give a share the same interval (Korn and Graubard 1998).
# `step` is what one typical row adds to it. One such row is added to the data's own, so that a
# share of few rows or none does not seem certain.
equivalent_rows <- function(share, spread, step, level) {
  rows <- (share * (1 - share) + step) / (spread$variance * spread$inflation + step^2)
  rows * (critical_value(level) / critical_value(level, spread$df))^2
}

# Jeffreys's interval, which moves to Clopper and Pearson's as either count falls from two to zero.
count_interval <- function(share, n, level) {
  tail <- (1 - level) / 2
  limit <- function(hits, misses) {
    half <- pmin(hits, misses, 2) / 4
    list(hits + half, misses + 1 - half)
  }
  low <- limit(share * n, (1 - share) * n)
  high <- limit((1 - share) * n, share * n)
  list(
    low = pmin(beta_quantiles(tail, low[[1]], low[[2]]), share),
    high = pmax(beta_quantiles(tail, high[[2]], high[[1]], lower = FALSE), share)
  )
}

# Clopper and Pearson's, for as many `rows` as the share is worth. An estimate that is a function of
# a share gives that `share`, and the way `back` from it.
proportion_interval <- function(estimate, spread, level, args) {
  lapply(clopper_pearson(args$share %||% estimate, args$rows, level), args$back %||% identity)
}

clopper_pearson <- function(share, n, level) {
  tail <- (1 - level) / 2
  hits <- share * n
  misses <- (1 - share) * n
  list(low = beta_quantiles(tail, hits, misses + 1),
       high = beta_quantiles(tail, hits + 1, misses, lower = FALSE))
}

# qbeta() is many times slower than the core, and is left the small counts and far tails.
beta_quantiles <- function(tail, shape1, shape2, lower = TRUE) {
  quantiles <- native(cpp_beta_quantiles(tail, shape1, shape2, lower, machine()))
  left <- which(is.na(quantiles))
  # Along a curve, one rate stands still while the other moves.
  shapes <- complex(real = shape1[left], imaginary = shape2[left])
  distinct <- unique(shapes)
  found <- in_batches(length(distinct), "Intervals", function(at) {
    list(stats::qbeta(tail, Re(distinct[at]), Im(distinct[at]), lower.tail = lower))
  })
  replace(quantiles, left, found[[1]][match(shapes, distinct)])
}

wilson_interval <- function(share, n, level) {
  z <- critical_value(level)
  list(low = wilson_bound(share, n, -z), high = wilson_bound(share, n, z))
}

# The share that lies `z` of its own standard errors above the one observed.
wilson_bound <- function(share, n, z) {
  pull <- z^2 / n
  (share + pull / 2 + sign(z) * sqrt(pull * share * (1 - share) + pull^2 / 4)) / (1 + pull)
}

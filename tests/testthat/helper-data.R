# Seeded data for property tests.

# Two correlated scores, `s` with ties and `z` without, and columns to weight and group by.
example_rows <- function(seed, n = 60) {
  withr::local_seed(seed)
  y <- sample(c(0, 0, 1, 1, stats::rbinom(n - 4, 1, 0.4)))
  signal <- y + stats::rnorm(n)
  tibble::tibble(
    y = y, s = round(signal * 3) / 3, z = signal + stats::rnorm(n),
    count = sample(1:4, n, replace = TRUE), w = stats::runif(n, 0.2, 3),
    site = sample(c("north", "south"), n, replace = TRUE),
    patient = sample(n %/% 3, n, replace = TRUE)
  )
}

# Each takes a normal score and bends it into a shape that stresses a path of the kernel.
score_shapes <- list(
  normal = identity,
  probability = stats::plogis,
  few = function(x) round(x, 1),
  many_ties = function(x) round(x * 3000),
  ties_with_strays = function(x) round(x * 30) + x * 1e-9 * (stats::runif(length(x)) < 0.07),
  heavy_tails = function(x) x / stats::rnorm(length(x))^3,
  clusters = function(x) sample(4, length(x), replace = TRUE) + x * 1e-11,
  mostly_zero = function(x) ifelse(stats::runif(length(x)) < 0.9, 0, x),
  saturated = function(x) stats::plogis(25 * x),
  sorted = sort,
  constant = function(x) rep(0.3, length(x)),
  one_ulp = function(x) 1 + rank(x) * 2^-52,
  extremes = function(x) {
    edges <- c(-Inf, Inf, 0, -0, 5e-324, -5e-324, .Machine$double.xmax, -.Machine$double.xmax)
    ifelse(stats::runif(length(x)) < 0.3, sample(edges, length(x), replace = TRUE), x)
  }
)

shaped_rows <- function(shape, n, seed = n) {
  withr::local_seed(seed)
  y <- sample(c(0, 1, stats::rbinom(n - 2, 1, 0.35)))
  tibble::tibble(y = y, s = shape(y + stats::rnorm(n)), w = stats::runif(n))
}

expect_refused <- function(object, regexp = NULL) {
  testthat::expect_error(object, regexp, class = "exactroc_error")
}

# The value of `object`, which must raise exactly one warning: ours, matching `regexp`.
expect_warned <- function(object, regexp = "") {
  seen <- list()
  value <- withCallingHandlers(object, warning = function(warning) {
    seen <<- c(seen, list(warning))
    invokeRestart("muffleWarning")
  })
  testthat::expect_length(seen, 1)
  testthat::expect_s3_class(seen[[1]], "exactroc_warning")
  testthat::expect_match(gsub("\\s+", " ", conditionMessage(seen[[1]])), regexp)
  value
}

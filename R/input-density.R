# Densities given as functions.

# One function of x that gives a checked column for each of the named `densities`.
read_densities <- function(densities, range) {
  each <- Map(read_density, densities, names(densities), list(range))
  function(x) do.call(cbind, lapply(each, function(density) density(x)))
}

read_density <- function(density, arg, range) {
  if (!is.function(density)) {
    stop_argument(arg, "a function", density)
  }
  vectorised <- is_vectorised(density, range)
  peak <- 0
  function(x) {
    values <- with_exactroc_errors(
      if (vectorised) density(x) else lapply(x, density), "Can't evaluate {.arg {arg}}.",
      "argument"
    )
    single <- length(values) == length(x) && (vectorised || all(lengths(values) == 1))
    values <- unlist(values, use.names = FALSE)
    if (!single || !(is.numeric(values) || is.logical(values))) {
      stop_call("{.arg {arg}} must return one number for each value of the score.")
    }
    # Where a formula meets zero, as sin() does at pi, rounding may leave it a hair below.
    peak <<- max(peak, values[is.finite(values)])
    values[values < 0 & values > -1e-14 * peak] <- 0
    check_density_values(as.double(values), x, arg)
  }
}

# A function such as `x * max(0, x - 1)` takes a vector without complaint and gives wrong values,
# so its answer to a vector is compared with its answers to the elements.
is_vectorised <- function(density, range) {
  edges <- first_edges(range, NULL)
  x <- edges[round(seq(1, length(edges), length.out = 500))]
  tryCatch(
    identical(as.double(density(x)), as.double(unlist(lapply(x, density)))),
    error = function(error) FALSE, warning = function(warning) FALSE
  )
}

check_density_values <- function(values, x, arg) {
  bad <- which(!is.finite(values) | values < 0)
  if (length(bad) > 0) {
    stop_call(c(
      "{.arg {arg}} must be finite and non-negative, but is {format(values[[bad[[1]]]])} at
       {format(x[[bad[[1]]]])}.",
      i = if (is.finite(values[[bad[[1]]]])) {
        "Narrow {.arg range}, or use {.code pmax(0, ...)} where the density should be zero."
      } else {
        "Give a finite {.arg range} on which it is finite, ends included."
      }
    ))
  }
  values
}

check_score_range <- function(range) {
  if (!is.numeric(range) || length(range) != 2 || !isTRUE(range[[1]] < range[[2]])) {
    stop_argument("range", "two increasing numbers", range)
  }
  if (is.infinite(diff(as.double(range))) && any(abs(range[is.finite(range)]) > 1e15)) {
    stop_call(c("{.arg range} is too far from 0 to integrate over.", i = "Rescale the score."))
  }
  as.double(range)
}

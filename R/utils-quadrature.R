# Integrates two densities over the same pieces. Simpson's rule samples both ends of a piece, so a
# jump inside one always shows as an error, and the piece is halved until it no longer matters.

quadrature <- list(
  pieces = 2^15, most_pieces = 2^19, tolerance = 1e-13, accepted = 1e-6, far = 1e18
)

# `densities` is a function of x that gives a matrix with a column for each. Returns the pieces in
# order: their `low` and `high` ends and the matrix of each density's `share` in them; and each
# density's `total`.
integrate_densities <- function(densities, range, breaks) {
  edges <- first_edges(range, breaks)
  pieces <- simpson_pieces(densities, edges[-length(edges)], edges[-1])
  for (round in 1:200) {
    middle <- pieces$low / 2 + pieces$high / 2
    split <- is_rough(pieces, searching = round <= 8) & middle > pieces$low & middle < pieces$high
    if (!any(split) || nrow(pieces) + sum(split) > quadrature$most_pieces) break
    halves <- simpson_pieces(
      densities, c(pieces$low[split], middle[split]), c(middle[split], pieces$high[split])
    )
    pieces <- vctrs::vec_rbind(vctrs::vec_slice(pieces, !split), halves)
  }
  check_integrals(pieces, range)
  pieces <- vctrs::vec_slice(pieces, order(pieces$low))
  list(low = pieces$low, high = pieces$high, share = shares(pieces$mass),
       total = colSums(pieces$mass))
}

# Even pieces over a finite range, and pieces that grow with the distance from 0, from its ends and
# from the user's breaks, which find a density of any scale there.
first_edges <- function(range, breaks) {
  finite <- all(is.finite(range))
  steps <- function(count) exp(seq(log(1e-12), log(quadrature$far), length.out = count))
  around <- function(x, count) outer(c(0, -steps(count), steps(count)), x, `+`)
  edges <- c(
    if (finite) seq(range[[1]], range[[2]], length.out = quadrature$pieces + 1),
    around(0, if (finite) 2^11 else quadrature$pieces),
    around(range[is.finite(range)], if (finite) 2 else quadrature$pieces / 2),
    around(as.double(breaks), 2^7)
  )
  sort(unique(edges[edges >= range[[1]] & edges <= range[[2]]]))
}

# Each piece's `mass` by Simpson's rule on its halves, and how far the rule on the whole is off.
simpson_pieces <- function(densities, low, high) {
  at <- function(part) densities(pmin(low + part * (high - low), high))
  ends <- densities(low) + densities(high)
  middle <- at(0.5)
  mass <- (ends + 4 * (at(0.25) + at(0.75)) + 2 * middle) / 12 * (high - low)
  error <- abs(mass - (ends + 4 * middle) / 6 * (high - low))
  vctrs::data_frame(low = low, high = high, mass = mass, error = error)
}

shares <- function(x, total = colSums(x)) {
  x / rep(total, each = nrow(x))
}

# Cells with much of the mass are halved too, since pairs within a piece count as ties. While
# `searching`, so is a piece whose mass is tiny but unsettled: it may be the foot of a narrow peak.
is_rough <- function(pieces, searching) {
  total <- colSums(pieces$mass)
  rough <- shares(pieces$error, total) > quadrature$tolerance | shares(pieces$mass, total) > 1e-4
  if (searching) {
    rough <- rough | pieces$error > 0.001 * pieces$mass
  }
  rowSums(rough, na.rm = TRUE) > 0
}

check_integrals <- function(pieces, range) {
  total <- colSums(pieces$mass)
  refuse <- function(failed, message) {
    if (any(failed)) {
      name <- if (failed[[1]]) "density_pos" else "density_neg"
      stop_computation(message, .envir = rlang::env(arg = name))
    }
  }
  refuse(!is.finite(total), c(
    "The integral of {.arg {arg}} is too large to hold.", i = "Divide the density by a constant."
  ))
  refuse(total < 1e-290, c(
    "{.arg {arg}} is zero, or too small to integrate, wherever it was evaluated.",
    i = "Check {.arg range}. If the density is a narrow peak, give its place in {.arg breaks}."
  ))
  far <- (range[[1]] == -Inf & pieces$low < -quadrature$far / 10) |
    (range[[2]] == Inf & pieces$high > quadrature$far / 10)
  refuse(colSums(pieces$mass[far, , drop = FALSE]) > quadrature$accepted / 100 * total, c(
    "{.arg {arg}} does not fall off fast enough to integrate over an infinite range.",
    i = "Give a finite {.arg range}."
  ))
  refuse(colSums(pieces$error) > quadrature$accepted * total, c(
    "The integral of {.arg {arg}} does not settle.",
    i = "A density must be bounded and not random, with features wider than rounding error."
  ))
}

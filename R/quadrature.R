# Integrates two densities over the same cells. Simpson's rule samples both ends of a cell, so a
# jump inside one always shows as an error, and the cell is halved until it no longer matters.

quadrature <- list(cells = 2^15, most_cells = 2^19, tolerance = 1e-13, accepted = 1e-6, far = 1e18)

# `densities` is a function of x that gives a matrix with a column for each. Returns the cells in
# order: their `low` and `high` ends and the matrix of each density's `share` in them; and each
# density's `total`.
integrate_densities <- function(densities, range, breaks) {
  edges <- first_edges(range, breaks)
  cells <- simpson_cells(densities, edges[-length(edges)], edges[-1])
  for (round in 1:200) {
    middle <- cells$low / 2 + cells$high / 2
    split <- is_rough(cells, searching = round <= 8) & middle > cells$low & middle < cells$high
    if (!any(split) || nrow(cells) + sum(split) > quadrature$most_cells) break
    halves <- simpson_cells(
      densities, c(cells$low[split], middle[split]), c(middle[split], cells$high[split])
    )
    cells <- vctrs::vec_rbind(vctrs::vec_slice(cells, !split), halves)
  }
  check_integrals(cells, range)
  cells <- vctrs::vec_slice(cells, order(cells$low))
  list(low = cells$low, high = cells$high, share = shares(cells$mass), total = colSums(cells$mass))
}

# Even cells over a finite range, and cells that grow with the distance from 0, from its ends and
# from the user's breaks, which find a density of any scale there.
first_edges <- function(range, breaks) {
  finite <- all(is.finite(range))
  steps <- function(count) exp(seq(log(1e-12), log(quadrature$far), length.out = count))
  around <- function(x, count) outer(c(0, -steps(count), steps(count)), x, `+`)
  edges <- c(
    if (finite) seq(range[[1]], range[[2]], length.out = quadrature$cells + 1),
    around(0, if (finite) 2^11 else quadrature$cells),
    around(range[is.finite(range)], if (finite) 2 else quadrature$cells / 2),
    around(as.double(breaks), 2^7)
  )
  sort(unique(edges[edges >= range[[1]] & edges <= range[[2]]]))
}

# The `mass` of each cell by Simpson's rule on its halves, and how far the rule on the whole is off.
simpson_cells <- function(densities, low, high) {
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

# Cells with much of the mass are halved too, since pairs within a cell count as ties. While
# `searching`, so is a cell whose mass is tiny but unsettled: it may be the foot of a narrow peak.
is_rough <- function(cells, searching) {
  total <- colSums(cells$mass)
  rough <- shares(cells$error, total) > quadrature$tolerance | shares(cells$mass, total) > 1e-4
  if (searching) {
    rough <- rough | cells$error > 0.001 * cells$mass
  }
  rowSums(rough, na.rm = TRUE) > 0
}

check_integrals <- function(cells, range) {
  total <- colSums(cells$mass)
  refuse <- function(failed, message) {
    if (any(failed)) {
      name <- if (failed[[1]]) "density_pos" else "density_neg"
      stop_exactroc(message, .envir = rlang::env(arg = name))
    }
  }
  refuse(!is.finite(total), c(
    "The integral of {.arg {arg}} is too large to hold.", i = "Divide the density by a constant."
  ))
  refuse(total < 1e-290, c(
    "{.arg {arg}} is zero, or too small to integrate, wherever it was evaluated.",
    i = "Check {.arg range}. If the density is a narrow peak, give its place in {.arg breaks}."
  ))
  far <- (range[[1]] == -Inf & cells$low < -quadrature$far / 10) |
    (range[[2]] == Inf & cells$high > quadrature$far / 10)
  refuse(colSums(cells$mass[far, , drop = FALSE]) > quadrature$accepted / 100 * total, c(
    "{.arg {arg}} does not fall off fast enough to integrate over an infinite range.",
    i = "Give a finite {.arg range}."
  ))
  refuse(colSums(cells$error) > quadrature$accepted * total, c(
    "The integral of {.arg {arg}} does not settle.",
    i = "A density must be bounded and not random, with features wider than rounding error."
  ))
}

# Whether there are enough independent units for a variance.

# `cells` has `units_pos` and `units_neg`: the independent units that hold each class.
has_two_of_each <- function(cells) {
  cells$units_pos >= 2 & cells$units_neg >= 2
}

has_lone_unit <- function(cells) {
  pmin.int(cells$units_pos, cells$units_neg) == 1
}

warn_too_few <- function(study, affected) {
  warn_cells(study, affected, c(
    "A class has fewer than two {if (is.null(study$design$cluster)) 'rows' else 'clusters'}
     {where}.",
    i = "No variance can be estimated from one, so intervals and tests are NA there."
  ), "inference")
}

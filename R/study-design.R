# The sampling design: what the weights mean, and which rows belong together.

# `needed` says whether the call gives an interval, and so whether the design matters.
set_design <- function(study, weight_type, data = NULL, cluster = NULL, needed = TRUE) {
  cluster <- rlang::enquo(cluster)
  study$weight_type <- read_weight_type(if (needed) study$weights, weight_type)
  study$input$frequency <- identical(study$weight_type, "frequency")
  if (rlang::quo_is_null(cluster)) {
    return(study)
  }
  check_data(data)
  set_clusters(study, read_column(data, cluster, "cluster"))
}

# Whole clusters are the sampling units, whatever the weights of their rows mean.
set_clusters <- function(study, cluster) {
  if (is.null(cluster)) {
    return(study)
  }
  unknown <- which(vctrs::vec_detect_missing(mask_user_missing(cluster$values)))
  if (length(unknown) > 0) {
    stop_exactroc(c(
      "{.arg cluster} {.var {cluster$name}} is missing in {length(unknown)} row{?s}, first in row
       {unknown[[1]]}.",
      i = "Remove those rows, or give each a cluster of its own."
    ))
  }
  units <- group_rows(c(study$by, list(.cluster = cluster$values)), study$input$n)
  study$cluster <- cluster$name
  study$cluster_values <- cluster$values
  study$input[c("order", "unit", "frequency")] <-
    list(units$order, group_ids(units, study$input$n), FALSE)
  study$input$starts <- study$input$starts %||% c(0L, study$input$n)
  study
}

# Whether each row, or each count of a frequency weight, is one independent draw of equal weight.
is_simple_design <- function(study) {
  is.null(study$cluster) && !identical(study$weight_type, "sampling")
}

# `cells` has `units_pos` and `units_neg`: the independent units that hold each class.
has_two_of_each <- function(cells) {
  cells$units_pos >= 2 & cells$units_neg >= 2
}

has_lone_unit <- function(cells) {
  pmin(cells$units_pos, cells$units_neg) == 1
}

warn_too_few <- function(study, affected) {
  warn_cells(study, affected, c(
    "A class has fewer than two {if (is.null(study$cluster)) 'rows' else 'clusters'} {where}.",
    i = "No variance can be estimated from one, so intervals and tests are NA there."
  ))
}

two_sided_z <- function(level) {
  stats::qnorm((1 - level) / 2, lower.tail = FALSE)
}

# Rounding can leave a trace of a variance that is truly zero. The smallest real one, from a single
# swapped pair, is far larger at any size that fits in memory.
is_zero_variance <- function(variance, units) {
  !is.na(variance) & variance * pmin(units, limits$rows) < 1e-28
}

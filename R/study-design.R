# The sampling design: what the weights mean, and which rows belong together.
#
# * `weights`: see read_weights(). `weight_type`: NULL unless the call gives an interval.
# * `cluster`: its column. `unit` numbers the clusters, and `order` puts each one's rows together.
# * `stratum`: by row, from 0, where the bootstrap is not to draw within the two classes.

read_design <- function(weights, cluster, call) {
  list(
    weights = weights,
    weight_type = read_weight_type(if (any(call$interval)) weights, call$weight_type,
                                   isTRUE(call$frequency_only)),
    cluster = cluster,
    unit = NULL, order = NULL, stratum = NULL
  )
}

# `unused` says of each row whether it is dropped anyway, and is evaluated only if need be.
check_clusters <- function(cluster, unused) {
  unknown <- which(lacks_value(cluster$values))
  if (length(unknown) > 0) {
    unknown <- unknown[!unused[unknown]]
  }
  if (length(unknown) > 0) {
    stop_design(c(
      "{.arg cluster} {.var {cluster$name}} is missing in {length(unknown)} row{?s}, first in row
       {unknown[[1]]}.",
      i = "Remove those rows, or give each a cluster of its own."
    ))
  }
}

lacks_value <- function(values) {
  vctrs::vec_detect_missing(mask_user_missing(values))
}

# In the order of the data, the rows that no score can use.
unused_rows <- function(columns, outcome, scores, weights) {
  no_outcome <- is.na(positive_flags(outcome$truths[[1]]))
  if (!is.null(outcome$row_order)) {
    no_outcome[outcome$row_order] <- no_outcome
  }
  keys <- c(columns$within, if (!is.null(columns$between)) list(columns$between$values))
  Reduce(`|`, lapply(keys, lacks_value), no_outcome) | (weights$values %||% 1) == 0 |
    Reduce(`&`, lapply(scores, lacks_value))
}

# A cluster with rows in several groups is a unit in each.
order_units <- function(design, groups, n) {
  if (is.null(design$cluster)) {
    return(design)
  }
  group <- if (!is.null(groups$order)) list(.group = group_ids(groups, n))
  units <- group_rows(c(group, list(.cluster = design$cluster$values)), n)
  changed(design, order = units$order, unit = units$of_row, families = units$families)
}

has_whole_weights <- function(study) {
  !any(study$outcome$reweighted) && all(study$design$weights$exact)
}

# Whole clusters are the sampling units, whatever the weights of their rows mean.
counts_copies <- function(study) {
  is.null(study$design$cluster) && identical(study$design$weight_type, "frequency")
}

# Whether each row, or each count of a frequency weight, is one independent draw of equal weight.
is_simple_design <- function(study) {
  !needs_influence(study) && !identical(study$design$weight_type, "sampling")
}

# Whether a variance must be built from each row's influence, even that of a simple proportion.
needs_influence <- function(study) {
  !is.null(study$design$cluster) || any(study$outcome$reweighted)
}

# The spread of an area's derivatives; see src/core/stats/area-derivatives.h. `area` is a
# partial_statistic(), or a pr_statistic() with one of its columns.

area_deviations_statistic <- function(area) {
  own <- function(part, side) paste(area$columns, part, side, sep = "_")
  sides <- c("pos", "neg")
  columns <- c(outer(c("weight", "centre", "squares"), sides, own), own("carried", sides))
  statistic("area_deviations", columns, area = area, merge = function(ranges, pairs) {
    total <- function(values) sum_by(values, ranges$cell, length(pairs$auc))
    merged <- lapply(ranges[columns], total)
    for (side in sides) {
      part <- function(name) ranges[[own(name, side)]]
      above <- stats::ave(part("carried"), ranges$cell, FUN = cumsum) - part("carried")
      centre <- total(part("weight") * (part("centre") + above))
      off <- part("centre") + above - centre[ranges$cell]
      merged[own(c("centre", "squares"), side)] <-
        list(centre, total(part("squares") + part("weight") * off^2))
    }
    merged
  })
}

# Of independent rows of equal weight, from `cells` with the columns of that statistic.
deviation_moments <- function(area, cells) {
  part <- function(name) cells[[paste0(area$columns, "_", name)]]
  if (!isTRUE(area$needs_prevalence)) {
    return(new_moments(part("squares_pos") / cells$n_pos, cells$n_pos,
                       part("squares_neg") / cells$n_neg, cells$n_neg))
  }
  between <- (part("centre_neg") - part("carried_neg"))^2
  squares <- (part("squares_pos") + between) / cells$n_pos +
    (part("squares_neg") + between) / cells$n_neg
  new_moments(squares, cells$n_pos, units_neg = cells$n_neg, pooled = TRUE)
}

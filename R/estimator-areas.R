# The areas that the top of the ranking decides: under part of the ROC curve, and under the
# precision-recall curve.

measures_of_areas <- function() {
  list(changed(
    area_measure("average_precision", pr_statistic()), title = "Average precision", place = 20,
    by_default = FALSE, moments = NULL,
    derivatives = function(analysis) area_derivatives(analysis, "average_precision")
  ))
}

# The column of this `name` of a `wanted` statistic. An area rests on so few rows that the noise in
# its variance counts in every design.
area_measure <- function(name, wanted) {
  most <- if (wanted$kind == "partial") wanted$high - wanted$low else 1
  measure(
    name, name, estimate = function(analysis) area_cells(analysis, wanted)[[name]],
    moments = function(analysis) {
      if (analysis$task != "interval") {
        return(bootstrap_moments(analysis, wanted))
      }
      drawn <- area_replicates(analysis, wanted, most)[[name]]
      c(drawn$moments[names(drawn$moments) != "variance"], list(variance = drawn$variance * most^2))
    },
    rule = "rarer_class", range = c(0, most), interval = "area",
    interval_args = function(analysis, spread) {
      list(drawn = area_replicates(analysis, wanted, most)[[name]])
    }
  )
}

area_cells <- function(analysis, wanted) {
  study <- analysis$study
  shared(analysis, wanted$kind, {
    cells <- compute_statistics(study, list(wanted))
    relevant <- isTRUE(wanted$needs_prevalence) & all_relevant(study, cells)
    counted(analysis, cells, defined = relevant & analysis$task == "estimate")
    if (any(relevant)) with_all_relevant(study, cells) else cells
  })
}

# For each of the statistic's numbers, as a share of `most`: what area_interval() takes as `drawn`.
area_replicates <- function(analysis, wanted, most) {
  shared(analysis, paste(wanted$kind, "bootstrap"), {
    study <- analysis$study
    drawn <- bootstrap_cells(study, wanted, analysis$times %||% default_times, function(values) {
      vctrs::new_data_frame(lapply(values, function(areas) {
        areas <- areas / most
        vctrs::data_frame(
          percentile_interval(areas, analysis$level),
          mean = colMeans(areas, na.rm = TRUE), variance = column_variances(areas)
        )
      }))
    })
    units <- unclass(auc_pass(analysis)$moments)
    found <- lapply(drawn[wanted$columns], function(area) {
      moments <- c(units, area["variance"])
      c(area, list(moments = moments, spread = spread_of(moments, "top_rows", area_reach(wanted))))
    })
    warn_cells(study, has_two_of_each(drawn) & found[[1]]$spread$variance %in% 0, c(
      "The bootstrap samples give the same area {where}, so its interval is NA there.",
      i = "An interval of no width would overstate what the rows show."
    ), "inference")
    found
  })
}

# The share of the positives, and of the negatives, that an area depends on. The rows up to the far
# end of a range count, and as many again place that end.
area_reach <- function(wanted) {
  if (wanted$kind != "partial") {
    return(c(1, 1))
  }
  pmin(2 * switch(wanted$rate, fpr = c(1, wanted$high), tpr = c(1 - wanted$low, 1)), 1)
}

# The `low` and `high` limits of each of the statistic's numbers, by name.
area_bounds <- function(analysis, wanted) {
  new_notes()$watch(lapply(rlang::set_names(wanted$columns), function(name) {
    interval <- measure_interval(area_measure(name, wanted), analysis)
    list(low = interval$conf_low, high = interval$conf_high)
  }))
}

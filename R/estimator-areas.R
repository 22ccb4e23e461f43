# The areas that the top of the ranking decides: under part of the ROC curve, and under the
# precision-recall curve. Their variance is from influence, and in small samples from a bootstrap.

measures_of_areas <- function() {
  list(changed(
    area_measure("average_precision", pr_statistic()), title = "Average precision", place = 20,
    by_default = FALSE,
    derivatives = function(analysis) area_derivatives(analysis, "average_precision"),
    test_args = function(analysis, spread) {
      # One more misplaced row while there are under ten, and less of one up to twenty.
      pass <- area_pass(analysis, pr_statistic())
      area <- pass$cells$average_precision
      rows <- pass$rows$pos
      list(padding = (area / (rows + 1))^2 * clamp(2 - rows * (1 - area) / 10))
    }
  ))
}

# The column of this `name` of a `wanted` statistic. An area rests on so few rows that the noise in
# its variance counts in every design.
area_measure <- function(name, wanted) {
  is_partial <- wanted$kind == "partial"
  most <- if (is_partial) wanted$high - wanted$low else 1
  measure(
    name, name, estimate = function(analysis) area_pass(analysis, wanted)$cells[[name]],
    moments = function(analysis) {
      pass <- area_pass(analysis, wanted)
      moments <- pass$moments[[name]]
      is_tested <- is_partial && !is.null(analysis$test)
      c(if (is_tested) tested_moments(analysis, wanted, moments) else moments, pass["reach"])
    },
    rule = if (is_partial) "top_rows" else "rarer_class", range = c(0, most), interval = "area",
    interval_args = function(analysis, spread) {
      pass <- area_pass(analysis, wanted)
      drawn <- area_replicates(analysis, wanted)[[name]]
      moments <- with_drawn_variance(pass$moments[[name]], drawn$variance)
      list(drawn = drawn, rows = deciding_rows(analysis, pass),
           spread = spread_of(c(moments, pass["reach"]), "top_rows"))
    }
  )
}

# Returns the `cells`. Unless the task is only to estimate, it adds the `moments` of each area and
# their area_sizes().
area_pass <- function(analysis, wanted) {
  shared(analysis, wanted$kind, {
    study <- analysis$study
    names <- intersect(wanted$columns, analysis$wanted %||% wanted$columns)
    areas <- lapply(rlang::set_names(names), function(name) changed(wanted, columns = name))
    found <- if (analysis$task == "estimate") {
      list(cells = compute_statistics(study, list(wanted)))
    } else if (analysis$task != "paired" && is_simple_design(study)) {
      areas_by_run(study, wanted, areas)
    } else {
      areas_by_row(analysis, areas)
    }
    cells <- found$cells
    relevant <- isTRUE(wanted$needs_prevalence) & all_relevant(study, cells)
    counted(analysis, cells, defined = relevant & analysis$task == "estimate")
    found$cells <- if (any(relevant)) with_all_relevant(study, cells) else cells
    c(found, if (analysis$task != "estimate") area_sizes(analysis, wanted, found))
  })
}

# For independent rows of equal weight, on a table too.
areas_by_run <- function(study, wanted, areas) {
  deviations <- unname(lapply(areas, area_deviations_statistic))
  check_backend(study$backend, list(level = deviations[[1]]))
  cells <- compute_statistics(study, c(list(wanted), deviations))
  list(cells = cells, moments = lapply(areas, deviation_moments, cells))
}

areas_by_row <- function(analysis, areas) {
  study <- analysis$study
  is_paired <- analysis$task == "paired"
  check_backend(study$backend, `names<-`(list("rows"), if (is_paired) "" else "weight_type"))
  found <- lapply(areas, function(area) {
    joint <- function(i) {
      found <- native(cpp_joint_area(core_input(only_predictor(study, i)), machine(), area))
      lapply(found, vctrs::new_data_frame)
    }
    if (is_paired) {
      return(paired_moments(study, analysis$test$contrast, joint))
    }
    each <- lapply(seq_along(study$predictors), function(i) vctrs::new_data_frame(joint(i)))
    vctrs::vec_interleave(!!!each)
  })
  cells <- found[[1]]$cells
  cells[names(areas)] <- Map(function(one, name) one$cells[[name]], found, names(areas))
  list(cells = cells, moments = lapply(found, `[[`, "moments"))
}

# By cell: its effective_rows(), the `reach` or share of each class that the area depends on, and
# whether it is to be `resampled`.
area_sizes <- function(analysis, wanted, found) {
  cells <- found$cells
  moments <- found$moments[[1]]
  # Paired scores have the same units in all their moments.
  units <- vctrs::vec_slice(moments, seq_len(nrow(cells)) * nrow(moments) / nrow(cells))
  rows <- effective_rows(analysis$study, cells, units)
  if (wanted$kind == "partial") {
    # The rows up to the far end of a range count, and as many again place that end.
    reach <- pmin(2 * switch(wanted$rate, fpr = c(1, wanted$high), tpr = c(1 - wanted$low, 1)), 1)
    inside <- (wanted$high - wanted$low) * switch(wanted$rate, fpr = rows$neg, tpr = rows$pos)
  } else {
    # Precision has fallen to a half once the negatives called outweigh all positives.
    prevalence <- wanted$prevalence %||% (cells$n_pos / (cells$n_pos + cells$n_neg))
    reach <- list(1, prevalence / (1 - prevalence))
    inside <- reach[[2]] * rows$neg
  }
  list(rows = rows, reach = reach, resampled = is_resampled(analysis$times, rows, units, inside))
}

# By cell, one over the share that one row has in deciding an area. With uneven weights that is a
# heavy row. One that a two-phase sample lacks is to count in full, which undoes the halving in
# area_interval() and the doubling of a range's reach.
deciding_rows <- function(analysis, pass) {
  unseen <- shared(analysis, "unseen shares", as.list(unseen_shares(analysis$study)))
  deciding <- function(side, reach) {
    rows <- pass$rows[[side]]
    if (identical(analysis$study$design$weight_type, "sampling")) {
      rows <- sqrt(rows * pass$moments[[1]][[paste0("steady_", side)]])
    }
    reach * pmin.int(rows, 1 / (ifelse(reach < 1, 4, 2) * (unseen[[side]] %||% 0)))
  }
  pmin.int(deciding("pos", pass$reach[[1]]), deciding("neg", pass$reach[[2]]))
}

# For each of the statistic's numbers: its replicates' `mean`, `variance` and percentiles, which are
# NA where a cell is not resampled. NULL where none is.
area_replicates <- function(analysis, wanted) {
  resampled <- area_pass(analysis, wanted)$resampled
  if (!any(resampled)) {
    return(NULL)
  }
  shared(analysis, paste(wanted$kind, "bootstrap"), {
    study <- only_resampled(analysis$study, resampled)
    drawn <- bootstrap_cells(study, wanted, analysis$times %||% default_times, function(values) {
      vctrs::new_data_frame(lapply(values, function(areas) {
        vctrs::data_frame(
          percentile_interval(areas, analysis$level),
          mean = colMeans(areas, na.rm = TRUE), variance = column_variances(areas)
        )
      }))
    })
    vctrs::vec_assign(drawn, !resampled, NA)
  })
}

# Those of a comparison.
tested_moments <- function(analysis, wanted, moments) {
  resampled <- area_pass(analysis, wanted)$resampled
  if (!any(resampled)) {
    return(moments)
  }
  small <- changed(analysis, study = only_resampled(analysis$study, resampled))
  variance <- bootstrap_moments(small, wanted, moments)$variance
  is_drawn <- rep(resampled, each = length(variance) / length(resampled))
  with_drawn_variance(moments, replace(variance, !is_drawn, NA))
}

# The `low` and `high` limits of each of the statistic's numbers, by name.
area_bounds <- function(analysis, wanted) {
  new_notes()$watch(lapply(rlang::set_names(wanted$columns), function(name) {
    interval <- measure_interval(area_measure(name, wanted), analysis)
    list(low = interval$conf_low, high = interval$conf_high)
  }))
}

# From bootstrap replicates to variances and intervals.

percentile_interval <- function(values, level, type = 7) {
  bounds <- vapply(seq_len(ncol(values)), function(cell) {
    stats::quantile(values[, cell], c(1 - level, 1 + level) / 2, TRUE, names = FALSE, type = type)
  }, double(2))
  vctrs::data_frame(low = bounds[1, ], high = bounds[2, ])
}

# Of the replicates that have a value.
column_variances <- function(values) {
  centred <- values - rep(colMeans(values, na.rm = TRUE), each = nrow(values))
  ratio(colSums(centred^2, na.rm = TRUE), pmax.int(colSums(!is.na(values)) - 1, 0))
}

# An interval for each of the statistic's numbers, by name: areas from 0 to `most`, which `cells`
# has. `reach` is the share of the positives, and of the negatives, that they depend on.
area_bounds <- function(study, wanted, cells, times, level, most = 1, reach = c(1, 1)) {
  drawn <- bootstrap_cells(study, wanted, times, function(values) {
    vctrs::new_data_frame(lapply(values, function(areas) {
      areas <- areas / most
      vctrs::data_frame(
        percentile_interval(areas, level),
        mean = colMeans(areas, na.rm = TRUE), variance = column_variances(areas)
      )
    }))
  })
  moments <- delong_cells(study)
  bounds <- lapply(rlang::set_names(wanted$columns), function(area) {
    spread <- spread_of(moments, "top_rows", reach = reach, unbiased = FALSE,
                        variance = drawn[[area]]$variance)
    estimate <- pmin.int(cells[[area]] / most, 1)
    margin <- margin_of_error(spread, level)
    logit <- logit_interval(estimate, replace(margin, margin == 0, NA))
    # Small samples flatter these areas, about as much as the bootstrap flatters the sample.
    bias <- pmax.int(stats::qlogis(pmin.int(drawn[[area]]$mean, 1)) - stats::qlogis(estimate), 0)
    logit$low <- stats::plogis(stats::qlogis(logit$low) - replace(bias, !is.finite(bias), 0))
    lapply(widest(logit, drawn[[area]]), `*`, most)
  })
  warn_too_few(study, has_lone_unit(drawn))
  warn_cells(study, has_two_of_each(drawn) & is.na(bounds[[1]]$low), c(
    "The bootstrap samples give the same area {where}, so its interval is NA there.",
    i = "An interval of no width would overstate what the rows show."
  ), "inference")
  bounds
}

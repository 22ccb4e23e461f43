# Intervals and comparisons, for any measure.

has_variance <- function(measure) {
  !is.null(measure$derivatives)
}

has_rows <- function(analysis) {
  !is.null(analysis$study$backend$computes$rows)
}

measure_derivatives <- function(measure, analysis) {
  check_rows(analysis)
  measure$derivatives(analysis)
}

check_rows <- function(analysis) {
  check_backend(analysis$study$backend, list(measures = "rows"))
}

# The moments of paired scores, laid out as paired_moments() are.
measure_moments <- function(measure, analysis, contrast) {
  study <- analysis$study
  moments_on <- function(rows, derivatives) {
    paired_moments(study, contrast, function(i) {
      list(cells = integer(length(i) * nrow(study$keys)),
           moments = sampled_moments(only_predictor(rows, i), derivatives[i], measure$by_class))
    })$moments
  }
  if (has_rows(analysis) || is.null(measure$own$in_batch) || !is_simple_design(study)) {
    return(moments_on(study, measure_derivatives(measure, analysis)))
  }
  # The moments of independent rows add up over a table's batches.
  batches <- compute(study, "on_batches", function(rows) {
    moments_on(rows, measure$own$in_batch(analysis, rows))
  })
  changed(Reduce(`+`, batches), clustered = batches[[1]]$clustered, pooled = batches[[1]]$pooled)
}

# The spread of each cell's estimate, on the rows that its score has.
measure_spread <- function(measure, analysis) {
  if (!is.null(measure$own$spread)) {
    return(measure$own$spread(analysis))
  }
  shortcut <- if (!is.null(measure$own$moments)) measure$own$moments(analysis)
  spread_of(shortcut %||% vctrs::vec_interleave(!!!Map(
    function(study, derivative) sampled_moments(study, list(derivative), measure$by_class),
    each_score(analysis, function(study, cells) study), measure_derivatives(measure, analysis)
  )), measure$rule)
}

# By cell: `std_error`, `conf_low` and `conf_high`.
measure_interval <- function(measure, analysis, estimate) {
  interval <- if (!has_variance(measure)) {
    no_interval(analysis)
  } else if (is.null(measure$own$interval)) {
    spread <- measure_spread(measure, analysis)
    warn_about_units(analysis$study, spread)
    estimate_interval(estimate, spread, analysis$level, measure$scale)
  } else {
    measure$own$interval(analysis)
  }
  vctrs::new_data_frame(as.list(interval)[interval_columns])
}

no_interval <- function(analysis) {
  rlang::rep_named(interval_columns, list(rep(NA_real_, cell_count(analysis$study))))
}

# The `group` and `columns` of compare_sets(), with the prefix "estimate".
measure_comparison <- function(measure, analysis, test) {
  own <- if (!is.null(measure$own$compare)) measure$own$compare(analysis, test)
  if (!is.null(own)) {
    return(own)
  }
  study <- analysis$study
  estimate <- measure$estimate(analysis)
  estimate[is.infinite(estimate)] <- NA
  paired <- is.null(analysis$layout)
  spread <- if (!has_variance(measure)) {
    unknown <- rep(NA_real_, length(estimate) * if (paired) length(study$predictors) else 1)
    spread_of(new_moments(unknown, 0))
  } else if (paired) {
    spread_of(measure_moments(measure, analysis, test$contrast), measure$rule)
  } else {
    measure_spread(measure, analysis)
  }
  sets <- if (paired) {
    paired_sets(study, estimate, spread)
  } else {
    scale <- if (measure$scale %in% c("logit", "log")) measure$scale else "identity"
    independent_sets(analysis$parent, analysis$layout, estimate, spread, scale = scale)
  }
  if (has_variance(measure)) {
    warn_about_units(study, if (paired) own_spread(sets) else spread)
  }
  compare_sets(analysis$parent, sets, test, "estimate")
}

# A table of compare_sets() under the names that every measure shares.
renamed_estimates <- function(table, prefix) {
  names(table$columns) <- sub(paste0("^", prefix, "_(first|second)$"), "estimate_\\1",
                              names(table$columns))
  table
}

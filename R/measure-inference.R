# The one way from a measure to its spread, its interval and its comparisons.

measure_derivatives <- function(measure, analysis) {
  check_rows(analysis)
  measure$derivatives(analysis)
}

# By cell or, in a paired analysis, laid out as paired_moments() are.
measure_spread <- function(measure, analysis) {
  moments <- if (!is.null(measure$moments)) measure$moments(analysis)
  spread_of(if (is.null(moments)) derived_moments(measure, analysis) else moments, measure$rule)
}

derived_moments <- function(measure, analysis) {
  study <- analysis$study
  if (analysis$task != "paired") {
    return(vctrs::vec_interleave(!!!Map(
      function(study, derivative) sampled_moments(study, list(derivative), measure$by_class),
      each_score(analysis, function(study, cells) study), measure_derivatives(measure, analysis)
    )))
  }
  moments_on <- function(rows, derivatives) {
    paired_moments(study, analysis$test$contrast, function(i) {
      list(cells = integer(length(i) * nrow(study$keys)),
           moments = sampled_moments(only_predictor(rows, i), derivatives[i], measure$by_class))
    })$moments
  }
  if (has_rows(analysis) || is.null(measure$in_batch) || !is_simple_design(study)) {
    return(moments_on(study, measure_derivatives(measure, analysis)))
  }
  # The moments of independent rows add up over a table's batches.
  batches <- compute(study, "on_batches", function(rows) {
    moments_on(rows, measure$in_batch(analysis, rows))
  })
  changed(Reduce(`+`, batches), clustered = batches[[1]]$clustered, pooled = batches[[1]]$pooled)
}

# By cell: the `estimate` and, as interval_of() gives it, its interval.
measure_interval <- function(measure, analysis) {
  estimate <- measure$estimate(analysis)
  if (!has_variance(measure)) {
    unknown <- rep(NA_real_, length(estimate))
    return(list(estimate = estimate, std_error = unknown, conf_low = unknown, conf_high = unknown))
  }
  spread <- measure_spread(measure, analysis)
  args <- if (!is.null(measure$interval_args)) measure$interval_args(analysis, spread)
  args <- c(args, list(scale = measure$scale, range = measure$range,
                       padding = unseen_variance(measure, analysis, estimate)))
  interval <- interval_of(measure$interval, estimate, spread, analysis$level, args)
  if (anyNA(interval$conf_low)) {
    measure$too_few(analysis$study, is.na(interval$conf_low) & has_lone_unit(spread))
  }
  c(list(estimate = estimate), interval)
}

# What compare_sets() returns, for an analysis from new_comparison().
measure_comparison <- function(measure, analysis, counts = class_counts(analysis)) {
  estimate <- measure$estimate(analysis)
  estimate[is.infinite(estimate)] <- NA
  paired <- analysis$task == "paired"
  spread <- if (has_variance(measure)) measure_spread(measure, analysis) else no_spread(analysis)
  sets <- if (paired) {
    paired_sets(analysis$study, estimate, spread, measure$range)
  } else {
    independent_sets(analysis$parent, analysis$layout, estimate, spread, measure$range,
                     measure$scale)
  }
  own <- if (paired) own_spread(sets) else spread
  measure$too_few(analysis$study, is.na(own$variance) & has_lone_unit(own))
  args <- if (!is.null(measure$test_args)) measure$test_args(analysis, own)
  padding <- pmax.int(args$padding %||% 0, unseen_variance(measure, analysis, estimate))
  sets <- with_padding(sets, padding)
  compare_sets(analysis$parent, with_test_method(sets, measure$test, args), analysis$test, counts,
               invalid_tests(analysis, args$is_invalid))
}

# The `is_invalid` of compare_sets(): the measure's own, and nested models on their own rows.
invalid_tests <- function(analysis, own) {
  nested <- if (analysis$task == "paired") {
    shared(analysis, "nested", list(nested_fits(analysis$study, class_counts(analysis)$n_pos)))[[1]]
  }
  if (is.null(nested) || is.null(own)) {
    return(nested %||% own)
  }
  function(cell, other) nested(cell, other) | own(cell, other)
}

# For a measure without a variance. Scores against a reference need only two moments each.
no_spread <- function(analysis) {
  each <- if (analysis$task != "paired") {
    1
  } else if (analysis$test$contrast == "reference") {
    2
  } else {
    length(analysis$study$predictors)
  }
  spread_of(new_moments(rep(NA_real_, cell_count(analysis$study) * each), 0))
}

# The `columns` of a comparison, whose two estimates a verb calls `<prefix>_first` and `_second`.
with_estimates_named <- function(columns, prefix) {
  `names<-`(columns, sub("^estimate_", paste0(prefix, "_"), names(columns)))
}

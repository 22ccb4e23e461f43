# The area under the ROC curve, and Gini's coefficient.

measures_of_auc <- function() {
  list(
    auc_measure("auc", "AUC", 10, identity, range = c(0, 1)),
    auc_measure("gini", "Gini", 11, gini, range = c(-1, 1), scale = "gini", by_default = FALSE)
  )
}

# `stretch` takes an AUC to the measure's `range`.
auc_measure <- function(name, title, place, stretch, range, ...) {
  width <- diff(range)
  args <- function(analysis, spread) {
    method <- analysis$method
    list(method = method, modes = auc_modes(analysis, scale_spread(spread, 1 / width)),
         percentiles = if (identical(method, "bootstrap")) auc_moments(analysis)[c("low", "high")],
         unseen = unseen_row(analysis), rows = clustered_rows(analysis, spread))
  }
  measure(
    name, title, place, function(analysis) stretch(auc_pass(analysis)$cells$auc),
    derivatives = function(analysis) lapply(auc_derivatives(analysis), `*`, width),
    moments = function(analysis) scale_moments(auc_moments(analysis), width),
    by_class = TRUE, range = range, interval = "pairs", interval_args = args, test = "pairs",
    test_args = args, ...
  )
}

# The `cells` with `auc` and, from the same pass, the `moments` that the task needs.
auc_pass <- function(analysis) {
  shared(analysis, "auc", {
    study <- analysis$study
    found <- if (analysis$task == "estimate") {
      list(cells = compute_pairs(study))
    } else if (analysis$task == "paired") {
      paired_moments(study, analysis$test$contrast, function(predictors) {
        compute_joint(only_predictor(study, predictors))
      })
    } else {
      cells <- delong_cells(study, analysis$also)
      list(cells = cells, moments = cells)
    }
    counted(analysis, found$cells)
    found
  })
}

auc_moments <- function(analysis) {
  if (!identical(analysis$method, "bootstrap")) {
    return(auc_pass(analysis)$moments)
  }
  shared(analysis, "auc bootstrap", bootstrap_moments(analysis, auc_statistic()))
}

# The AUC's moments with the bootstrap `variance` of a `wanted` statistic that has one number.
# Unless they are paired, they have its percentiles `low` and `high` too.
bootstrap_moments <- function(analysis, wanted, moments = auc_pass(analysis)$moments) {
  study <- analysis$study
  times <- analysis$times %||% default_times
  check_replicates(as.double(cell_count(study)) * times, times)
  moments <- unclass(moments)
  if (analysis$task != "paired") {
    return(c(moments, bootstrap_cells(study, wanted, times, function(values) {
      vctrs::data_frame(variance = column_variances(values[[1]]),
                        percentile_interval(values[[1]], analysis$level))
    })[c("variance", "low", "high")]))
  }
  values <- resample(study, wanted, times)$values[[1]]
  k <- length(study$predictors)
  every_pair <- length(moments$units) == k * ncol(values)
  others <- if (every_pair) seq_len(k) else list(1L, cell_predictor(study))
  variances <- lapply(others, function(other) {
    matrix(column_variances(values - values[, (cell_group(study) - 1L) * k + other]), nrow = k)
  })
  c(moments, list(variance = c(do.call(rbind, variances))))
}

auc_modes <- function(analysis, spread) {
  read_modes(spread, may_have_ties(auc_pass(analysis)$cells, analysis$study),
             compute_statistics(analysis$study, list(modes_statistic())))
}

auc_derivatives <- function(analysis) {
  shared(analysis, "auc derivatives", area_derivatives(analysis, "auc"))
}

area_derivatives <- function(analysis, area) {
  each_score(analysis, function(study, cells) {
    sampled_derivative(study, native(cpp_area_derivatives(core_input(study), machine(), area)))
  })
}

# The analysis of a verb that gives AUCs with intervals, and passes on its arguments of these names.
read_auc_analysis <- function(method, level, times, also = list(), frame = parent.frame()) {
  check_choice(method, c("logit", "wald", "bootstrap"))
  level <- check_share(level)
  times <- check_times(times)
  study <- read_study(
    c(list(delong_statistic(), method = if (method == "bootstrap") "bootstrap"), also),
    interval = TRUE, frame = frame
  )
  new_analysis(study, level, method = method, times = times, also = also)
}

# Cells with `auc`, its moments, and the columns of the statistics in `also`.
delong_cells <- function(study, also = list()) {
  moments <- if (!is_simple_design(study)) compute_design_moments(study)
  if (!is.null(moments[["auc"]]) && length(also) == 0) {
    return(moments)
  }
  cells <- unclass(compute_statistics(study, c(list(delong_statistic()), also)))
  if (is.null(moments)) {
    return(vctrs::new_data_frame(c(cells, simple_moments(cells))))
  }
  vctrs::new_data_frame(c(cells, moments[!names(moments) %in% names(cells)]))
}

# Of independent rows of equal weight, from the columns of delong_statistic().
simple_moments <- function(cells) {
  new_moments(cells$deviation_pos / cells$n_pos, cells$n_pos, cells$deviation_neg / cells$n_neg,
              cells$n_neg)
}

# The product of tiny weights can be zero although pairs are tied. A paired pass counts no ties, but
# a small study is quickly searched for them.
may_have_ties <- function(cells, study) {
  tied <- .subset2(cells, "tied")
  if (is.null(tied)) {
    tied <- !isTRUE(study$n < 1e4) || any(vapply(study$scores$values, has_duplicates, NA))
  }
  tied > 0 | cells$n_pos * cells$n_neg == 0
}

has_duplicates <- function(score) {
  anyDuplicated(as.vector(unclass(score))) > 0
}

# Where the units of the `spread` are clusters or sets, what the rows of each class are worth by
# themselves. An event is paired with any row, not only with the censored.
clustered_rows <- function(analysis, spread) {
  if (!any(spread$clustered == 1)) {
    return(NULL)
  }
  rows <- without_clusters(analysis$study)
  sizes <- if (is_simple_design(rows)) {
    class_counts(analysis)
  } else {
    shared(analysis, "rows", .subset(delong_cells(rows), c("effective_pos", "effective_neg")))
  }
  timed <- !is.null(rows$outcome$follow_up)
  list(effective_pos = sizes[[1]], effective_neg = sizes[[2]] + timed * sizes[[1]])
}

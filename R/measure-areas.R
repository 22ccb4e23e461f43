# The areas under the ROC and precision-recall curves.

measures_of_areas <- function() {
  list(
    measure(
      "auc", "AUC", 10, function(analysis) auc_cells(analysis)$auc, auc_derivatives,
      by_class = TRUE, spread = auc_spread, interval = auc_cells, compare = compare_aucs
    ),
    measure(
      "gini", "Gini", 11, function(analysis) gini(auc_cells(analysis)$auc),
      function(analysis) lapply(auc_derivatives(analysis), `*`, 2),
      range = c(-1, 1), scale = "gini", by_class = TRUE, usual = "name",
      spread = function(analysis) {
        spread_of(auc_cells(analysis), variance = 4 * auc_spread(analysis)$variance)
      },
      interval = function(analysis) as_gini(auc_cells(analysis), "std_error", interval_columns[-1]),
      compare = compare_ginis
    ),
    measure(
      "average_precision", "Average precision", 20,
      function(analysis) precision_cells(analysis)$average_precision,
      function(analysis) area_derivatives(analysis, "average_precision"),
      rule = "rarer_class", usual = "name", interval = precision_interval
    )
  )
}

auc_cells <- function(analysis) {
  study <- analysis$study
  shared(analysis, "auc", counted(analysis, switch(analysis$task,
    interval = interval_cells(study, "logit", analysis$level),
    spread = delong_cells(study),
    compute_pairs(study)
  )))
}

auc_spread <- function(analysis) {
  cell_spread(auc_cells(analysis))
}

auc_derivatives <- function(analysis) {
  shared(analysis, "auc derivatives", area_derivatives(analysis, "auc"))
}

area_derivatives <- function(analysis, area) {
  each_score(analysis, function(study, cells) {
    sampled_derivative(study, native(cpp_area_derivatives(core_input(study), machine(), area)))
  })
}

compare_aucs <- function(analysis, test) {
  sets <- shared(analysis, "auc sets", {
    estimator <- read_estimator("delong", NULL, NULL, 2)
    if (is.null(analysis$layout)) {
      paired <- paired_areas(analysis$study, estimator, test$contrast)
      class_counts(analysis, lapply(paired$counts, c))
      paired
    } else {
      unpaired_areas(analysis$parent, estimator, test$contrast)
    }
  })
  compare_sets(analysis$parent, sets, test, "estimate")
}

compare_ginis <- function(analysis, test) {
  table <- compare_aucs(analysis, changed(test, margin = test$margin / 2))
  table$columns <- as_gini(table$columns, c("difference", interval_columns),
                           c("estimate_first", "estimate_second"))
  table
}

# `gaps` name the columns that are distances between AUCs, and `areas` those that are AUCs.
as_gini <- function(columns, gaps, areas) {
  columns[gaps] <- lapply(columns[gaps], `*`, 2)
  columns[areas] <- lapply(columns[areas], gini)
  columns
}

precision_cells <- function(analysis) {
  study <- analysis$study
  shared(analysis, "pr", {
    counted(analysis, with_all_relevant(study, compute_statistics(study, list(pr_statistic()))))
  })
}

precision_interval <- function(analysis) {
  if (!has_rows(analysis)) {
    warn_exactroc(c(
      "The interval of {.val average_precision} needs the rows in memory, so it is NA.",
      i = "Use {.fn dplyr::collect} first, on a sample of the rows if they are too many."
    ), "inference")
    return(no_interval(analysis))
  }
  bounds <- area_bounds(analysis$study, pr_statistic(), precision_cells(analysis),
                        formals(pr_area)$times, analysis$level)$average_precision
  spread <- measure_spread(find_measure("average_precision"), analysis)
  list(std_error = sqrt(spread$variance), conf_low = bounds$low, conf_high = bounds$high)
}

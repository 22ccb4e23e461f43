# Measures at a threshold. They depend on a row only through which of the four counts it adds to.

measures_of_counts <- function() {
  list(
    share_measure("sensitivity", "Sensitivity", 50, by_class = TRUE, compare = compare_rates(1)),
    share_measure("specificity", "Specificity", 51, by_class = TRUE, compare = compare_rates(2)),
    share_measure("ppv", "PPV", 52, metric = "precision"),
    share_measure("npv", "NPV", 53),
    count_measure(
      "net_benefit", "Net benefit", 60, benefit_of_counts, range = c(-Inf, 1), scale = "identity",
      needs = c("risks", "risk_threshold", "same_threshold"), interval = benefit_interval
    )
  )
}

count_names <- c("tp", "fn", "fp", "tn")

# A ratio of two sums of the counts. `terms(points)` gives the multiples of each count that stand
# `above` and `below` the line, as matrices by point and count.
count_measure <- function(name, title, place, terms, by_class = FALSE, needs = NULL, ...) {
  value <- function(analysis) count_ratio(slot_curve(analysis)$points, terms)
  measure(
    name, title, place, function(analysis) value(analysis)$estimate,
    function(analysis) count_derivatives(analysis, value(analysis)$by_count),
    by_class = by_class, needs = c("classes", "threshold", needs), ...,
    in_batch = function(analysis, rows) count_derivatives(analysis, value(analysis)$by_count, rows),
    moments = function(analysis) count_moments(analysis, value(analysis)$by_count, by_class)
  )
}

# The `estimate` at each of `points`, and its derivative `by_count`.
count_ratio <- function(points, terms) {
  counts <- as.matrix(points[count_names])
  terms <- terms(points)
  below <- rowSums(terms$below * counts)
  estimate <- ratio(rowSums(terms$above * counts), below)
  list(estimate = estimate, by_count = (terms$above - estimate * terms$below) / below)
}

# `share` names the counts that are hits, and those that are misses.
share_terms <- function(share, points) {
  each_point <- function(names) outer(rep(1, nrow(points)), count_names %in% names)
  list(above = each_point(share[[1]]), below = each_point(unlist(share)))
}

share_measure <- function(name, title, place, metric = name, ...) {
  terms <- function(points) share_terms(confusion_shares[[metric]], points)
  count_measure(name, title, place, terms, ..., interval = function(analysis) {
    bounds <- shared(analysis, "metrics", {
      curve <- threshold_curve(analysis)
      metrics_table(analysis$study, curve, NULL, 1, analysis$level)
    })
    slot_interval(analysis, name, bounds[paste0(metric, c("_low", "_high"))])
  })
}

benefit_of_counts <- function(points) {
  one <- ifelse(points$lacks_risks, NA, 1)
  list(above = cbind(one, 0, -points$threshold / (1 - points$threshold), 0),
       below = cbind(one, 1, 1, 1))
}

benefit_interval <- function(analysis) {
  bounds <- shared(analysis, "benefit", {
    check_risk_study(analysis$study)
    points <- net_benefit_at(analysis$study, threshold_curve(analysis), analysis$level)
    warn_about_net_benefit(analysis$study, threshold_curve(analysis), points)
    points
  })
  slot_interval(analysis, "net_benefit", bounds[c("conf_low", "conf_high")])
}

# `bounds` are at every point of threshold_curve().
slot_interval <- function(analysis, name, bounds) {
  at <- slot_curve(analysis)$at
  list(
    std_error = sqrt(measure_spread(find_measure(name), analysis)$variance),
    conf_low = bounds[[1]][at], conf_high = bounds[[2]][at]
  )
}

# Each score is ranked once for all its thresholds.
threshold_curve <- function(analysis) {
  shared(analysis, "curve", {
    curve <- points_at(analysis$study, analysis$thresholds)
    counted(analysis, curve$cells)
    curve
  })
}

# The `points` of the slot, one for each cell, and where they are `at` in threshold_curve().
slot_curve <- function(analysis) {
  curve <- threshold_curve(analysis)
  size <- curve$cells$size
  at <- replace(cumsum(size) - size + analysis$slot, size < analysis$slot, NA)
  points <- vctrs::vec_slice(curve$points, at)
  points$lacks_risks <- lacks_risks(analysis$study, curve$cells)
  list(points = points, at = at)
}

# `batch` is a study of some of a table's rows.
count_derivatives <- function(analysis, by_count, batch = NULL) {
  study <- batch %||% analysis$study
  by_count[!is.finite(by_count)] <- 0
  # Most calls have one threshold. Keeping those of many would take too much memory.
  entries <- if (is.null(batch) && analysis$slot == 1) {
    shared(analysis, "count entries", count_entries(analysis, study))
  } else {
    count_entries(analysis, study)
  }
  each_score(analysis, study = study, function(one, cells) {
    sampled_derivative(one, by_count[entries[[cell_predictor(study, c(cells, 1L)[[1]])]]])
  })
}

# For each score, where each of grouped_rows() is in a matrix by cell and count.
count_entries <- function(analysis, study) {
  points <- slot_curve(analysis)$points
  each_score(analysis, study = study, function(one, cells) {
    rows <- called_rows(one, vctrs::vec_slice(points, cells))
    cells[rows$group] + nrow(points) * (3L - 2L * rows$positive - rows$called)
  })
}

# sampled_rows(), and whether each is `called` positive at its group's point.
called_rows <- function(study, points) {
  rows <- sampled_rows(study)
  # A censored row can reach a threshold that no row with a class does.
  rows$called <- is_called(study, scored_rows(study, rows), changed(points, tp = 1))
  rows
}

# Independent rows of equal weight need not be seen again, so this serves a table too.
count_moments <- function(analysis, by_count, by_class) {
  if (!is_simple_design(analysis$study)) {
    return(NULL)
  }
  cells <- threshold_curve(analysis)$cells
  squares <- as.matrix(slot_curve(analysis)$points[count_names]) * by_count^2
  first <- if (by_class) c(1, 1, 0, 0) else c(1, 1, 1, 1)
  new_moments(drop(squares %*% first), cells$n_pos, drop(squares %*% (1 - first)), cells$n_neg,
              pooled = !by_class)
}

# As roc_compare() does, for its first or second reading. A table that is too large to fetch
# has no need of its care for small counts.
compare_rates <- function(reading) {
  function(analysis, test) {
    study <- analysis$study
    if (!has_rows(analysis)) {
      return(NULL)
    }
    curve <- list(cells = threshold_curve(analysis)$cells, points = slot_curve(analysis)$points)
    table <- compare_readings(analysis$parent, analysis$layout, point_readings(curve)[[reading]],
                              test)
    warn_too_few(study, table$lone)
    renamed_estimates(table, "rate")
  }
}

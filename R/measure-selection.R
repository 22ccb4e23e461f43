# The share of rows that are called positive. It needs no outcome, so censored rows count too.

measures_of_selection <- function() {
  by_count <- function(analysis) count_ratio(slot_curve(analysis)$points, called_terms)$by_count
  list(measure(
    "selection_rate", "Selection rate", 54, function(analysis) selection(analysis)$estimate,
    selection_derivatives, needs = c("classes", "threshold"), usual = "name",
    interval = selection_interval,
    moments = function(analysis) count_moments(analysis, by_count(analysis), FALSE),
    in_batch = function(analysis, rows) count_derivatives(analysis, by_count(analysis), rows)
  ))
}

called_terms <- function(points) {
  share_terms(list(c("tp", "fp"), c("fn", "tn")), points)
}

# By cell: the `estimate`, the `total` weight, and how many `rows` of equal weight that is worth.
selection <- function(analysis) {
  points <- slot_curve(analysis)$points
  if (is_simple_design(analysis$study)) {
    total <- rowSums(points[count_names])
    return(list(estimate = count_ratio(points, called_terms)$estimate, total = total, rows = total))
  }
  check_rows(analysis)
  vctrs::vec_interleave(!!!each_score(analysis, function(study, cells) {
    rows <- called_rows(study, vctrs::vec_slice(points, cells))
    sum_of <- function(values) sum_by(values, rows$group, length(cells))
    total <- sum_of(rows$sampled)
    worth <- kish_size(1, sum_of((rows$sampled / total[rows$group])^2))
    vctrs::data_frame(estimate = ratio(sum_of(rows$sampled * rows$called), total), total = total,
                      rows = if (identical(study$design$weight_type, "frequency")) total else worth)
  }))
}

selection_derivatives <- function(analysis) {
  found <- selection(analysis)
  points <- slot_curve(analysis)$points
  each_score(analysis, function(study, cells) {
    rows <- called_rows(study, vctrs::vec_slice(points, cells))
    cell <- cells[rows$group]
    replace((rows$called - found$estimate[cell]) / found$total[cell], rows$sampled == 0, 0)
  })
}

selection_interval <- function(analysis) {
  found <- selection(analysis)
  spread <- measure_spread(find_measure("selection_rate"), analysis)
  rows <- found$rows
  if (!is.null(analysis$study$design$cluster)) {
    rows <- pmin(rows, equivalent_rows(found$estimate, spread, 1 / rows, analysis$level))
  }
  bounds <- clopper_pearson(found$estimate, rows, analysis$level)
  list(std_error = sqrt(spread$variance), conf_low = bounds$low, conf_high = bounds$high)
}

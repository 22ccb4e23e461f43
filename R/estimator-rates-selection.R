# The share of rows that are called positive. It needs no outcome, so censored rows count too.

measures_of_selection <- function() {
  list(changed(
    count_measure(
      "selection_rate", "Selection rate", 54, called_share, rule = "means", by_default = FALSE,
      interval = "proportion", interval_args = selection_rows
    ),
    estimate = function(analysis) selection(analysis)$estimate, derivatives = selection_derivatives
  ))
}

called_share <- function(points) {
  count_share(points, list(c("tp", "fp"), c("fn", "tn")))
}

# By cell: the `estimate`, the `total` weight, and how many `rows` of equal weight that is worth.
selection <- function(analysis) {
  points <- slot_curve(analysis)$points
  if (is_simple_design(analysis$study)) {
    total <- rowSums(points[count_names])
    return(list(estimate = called_share(points)$estimate, total = total, rows = total))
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

selection_rows <- function(analysis, spread) {
  found <- selection(analysis)
  rows <- found$rows
  if (!is.null(analysis$study$design$cluster)) {
    rows <- pmin(rows, equivalent_rows(found$estimate, spread, 1 / rows, analysis$level))
  }
  list(rows = rows)
}

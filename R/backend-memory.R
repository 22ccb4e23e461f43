# The back end for data frames and vectors, which can do everything.

memory_backend <- function() {
  list(
    computes = list(
      pairs = pairs_in_memory, points = points_in_memory, statistics = statistics_in_memory,
      design_moments = design_moments_in_memory, joint = joint_in_memory,
      common_rows = common_rows_in_memory, square_weights = square_weights_in_memory,
      split_within = split_within_in_memory, split_between = split_between_in_memory,
      within = within_in_memory, bootstrap = resample, rows = grouped_rows,
      score_span = score_span_in_memory,
      on_tally = function(study, summarise, pool) summarise(study),
      on_parts = function(study, summarise) list(summarise(study)),
      on_batches = function(study, summarise) list(summarise(study))
    ),
    knows = function(statistic) TRUE
  )
}

pairs_in_memory <- function(study) {
  vctrs::new_data_frame(native(cpp_pairs(core_input(study), machine())))
}

points_in_memory <- function(study, pick) {
  curve <- native(cpp_points(core_input(study), machine(), pick))
  lapply(curve[c("cells", "points")], vctrs::new_data_frame)
}

statistics_in_memory <- function(study, statistics) {
  out <- native(cpp_statistics(core_input(study), machine(), statistics))
  vctrs::new_data_frame(c(out$cells, value_columns(out$values, statistic_columns(statistics))))
}

joint_in_memory <- function(study) {
  lapply(native(cpp_joint_auc(core_input(study), machine())), vctrs::new_data_frame)
}

design_moments_in_memory <- function(study) {
  by_predictor(study, function(one) {
    joint <- joint_in_memory(one)
    vctrs::new_data_frame(c(joint$cells, joint$moments))
  })
}

common_rows_in_memory <- function(study) {
  drop_rows(study, lacks_a_score(study$scores$values))
}

square_weights_in_memory <- function(study) {
  weights <- study$design$weights$values
  unit <- max(weights, .Machine$double.xmin)
  list(study = with_weights(study, (weights / unit)^2), unit = unit)
}

within_in_memory <- function(study, average) {
  found <- within_parts(study, average)
  if (!isTRUE(study$outcome$common_rows)) {
    return(found["cells"])
  }
  k <- length(study$predictors)
  # Scores share their rows, so each group has a part for every score, in order.
  influence <- matrix(found$parts$influence, nrow = k)
  group <- cell_group(study, matrix(found$parts$cell, nrow = k)[1, ])
  pairs <- expand.grid(first = seq_len(k), second = seq_len(k))
  squares <- do.call(rbind, Map(function(first, second) {
    difference <- influence[first, ] - if (first == second) 0 else influence[second, ]
    sum_by(difference^2, group, nrow(study$keys))
  }, pairs$first, pairs$second))
  list(cells = found$cells, squares = c(squares))
}

# Returns the `cells` of `study`, and the `parts` that they sum up: one for each value of `within`
# that has both classes, with its `cell` and its `influence` on the mean.
within_parts <- function(study, average) {
  split <- split_within(study)
  parts <- compute_pairs(split$study)
  cell <- parent_cells(split, study)
  total <- function(values, codes = cell) sum_by(values, codes, cell_count(study))
  used <- has_both_classes(parts)
  cells <- vctrs::data_frame(
    n_groups = total(used), n_skipped = total(!used & parts$n_pos + parts$n_neg > 0),
    n_missing = total(parts$n_missing)
  )

  parts <- vctrs::vec_slice(parts, used)
  cell <- cell[used]
  cells$n_pos <- total(parts$n_pos)
  cells$n_neg <- total(parts$n_neg)
  # Shares, not counts, so that no product of extreme weights overflows.
  size <- switch(average,
    pairs = (parts$n_pos / cells$n_pos[cell]) * (parts$n_neg / cells$n_neg[cell]),
    equal = rep(1, nrow(parts)),
    rows = parts$n_pos + parts$n_neg,
    cases = parts$n_pos
  )
  sizes <- total(size)
  cells$auc <- if (average == "pairs" && has_whole_weights(study)) {
    ratio(total(parts$concordant + parts$tied / 2), total(parts$n_pos * parts$n_neg))
  } else {
    ratio(total(size * parts$auc), sizes)
  }
  share <- size / sizes[cell]
  influence <- share * (parts$auc - cells$auc[cell])
  cells$squares <- total(influence^2)
  cells$effective <- pmin.int(kish_size(1, total(share^2)), cells$n_groups, na.rm = TRUE)
  list(cells = cells, parts = list(cell = cell, influence = influence))
}

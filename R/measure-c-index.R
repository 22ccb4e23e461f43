# Harrell's and Uno's C. With event_by() they count the events up to each horizon.

measures_of_concordance <- function() {
  list(
    c_index_measure("harrell", "Harrell's C", 12),
    c_index_measure("uno", "Uno's C", 13, needs = "one_row_each")
  )
}

c_index_measure <- function(method, title, place, needs = NULL) {
  cells <- function(analysis) shared(analysis, method, concordance_cells(analysis, method))
  measure(
    paste0(method, "_c"), title, place, function(analysis) cells(analysis)$c_index,
    function(analysis) concordance_derivatives(analysis, method), needs = needs, usual = "times",
    spread = function(analysis) spread_of(cells(analysis), "roles"), interval = cells,
    compare = function(analysis, test) compare_concordances(analysis, method, test)
  )
}

# A list of `compute(ordered, rule, groups)` for each horizon of `study`. `groups` says which of its
# groups each one of `ordered` stands for.
for_ordered_studies <- function(study, method, compute) {
  check_backend(study$backend, list(measures = "rows"))
  count <- horizon_count(study)
  lapply(seq_len(count), function(k) {
    groups <- (seq_len(nrow(study$groups$keys)) - 1L) * count + k
    # event_by() has already said whether censoring is related to the score.
    suppressWarnings(compute(as_ordered_study(study, k), read_pair_rule(method), groups),
                     classes = "exactroc_warning_censoring"[has_horizons(study)])
  })
}

as_ordered_study <- function(study, k) {
  if (has_horizons(study)) {
    return(follow_up_study(study, k))
  }
  if (!is.null(study$outcome$follow_up)) {
    return(study)
  }
  flags <- list(name = study$outcome$name, values = positive_flags(study$outcome$truths[[1]]))
  outcome <- uncensored_outcome(flags, NULL, NULL)
  derive_study(study, changed(outcome, required = study$outcome$required))
}

in_group_order <- function(tables) {
  rows <- vctrs::list_unchop(tables)
  vctrs::vec_slice(rows, order(rows$group))
}

concordance_cells <- function(analysis, method) {
  level <- if (analysis$task == "interval") analysis$level
  in_group_order(for_ordered_studies(analysis$study, method, function(ordered, rule, groups) {
    cells <- c_index_cells(ordered, rule, function(study, cells) {
      if (!is.null(level)) c_index_interval(study, cells, rule, level)
    })
    cells$group <- groups[cell_group(ordered)]
    warn_about_pairs(ordered, cells, spread_of(cells, "roles"), rule)
    if (!is.null(level)) {
      warn_about_intervals(ordered, cells, spread_of(cells, "roles"))
    }
    cells
  }))
}

concordance_derivatives <- function(analysis, method) {
  each_score(analysis, function(study, cells) {
    rows <- grouped_rows(study)
    Reduce(`+`, for_ordered_studies(study, method, function(ordered, rule, groups) {
      c_index_influence(common_rows(ordered), rule)[[1]][rows$row] * (rows$group %in% groups)
    }))
  })
}

compare_concordances <- function(analysis, method, test) {
  indices <- if (is.null(analysis$layout)) paired_indices else unpaired_indices
  compare <- function(ordered, rule, groups) {
    table <- compare_sets(ordered, indices(ordered, rule, test$contrast), test, "estimate")
    vctrs::data_frame(group = groups[table$group], !!!table$columns)
  }
  rows <- in_group_order(for_ordered_studies(analysis$parent, method, compare))
  list(group = rows$group, columns = rows)
}

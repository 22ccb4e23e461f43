# Harrell's and Uno's C. With event_by() they count the events up to each horizon.

measures_of_concordance <- function() {
  list(
    c_index_measure("harrell", "Harrell's C", 12),
    c_index_measure("uno", "Uno's C", 13, needs = "one_row_each")
  )
}

c_index_measure <- function(method, title, place, needs = NULL) {
  args <- function(analysis, spread) {
    list(modes = concordance_modes(analysis, method, spread), unseen = unseen_row(analysis),
         matched = concordance_pass(analysis, method)$cells$matched,
         rows = clustered_rows(analysis, spread))
  }
  measure(
    paste0(method, "_c"), title, place,
    function(analysis) concordance_pass(analysis, method)$cells$c_index,
    derivatives = function(analysis) concordance_derivatives(analysis, method),
    moments = function(analysis) concordance_pass(analysis, method)$moments, rule = "roles",
    interval = "pairs", interval_args = args, test = "pairs", test_args = args,
    too_few = warn_lone_role, needs = needs, default_needs = "times"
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

# Stacks `tables`, one for each horizon, in which every group has as many rows.
in_group_order <- function(tables, study) {
  if (length(tables) == 1) {
    return(tables[[1]])
  }
  groups <- nrow(study$groups$keys)
  group <- rep(seq_len(groups), each = nrow(tables[[1]]) / max(groups, 1))
  vctrs::vec_slice(vctrs::list_unchop(tables), order(rep(group, length(tables))))
}

# The `cells` with `c_index` and, from the same pass, the `moments` that the task needs.
concordance_pass <- function(analysis, method) {
  shared(analysis, method, {
    passes <- for_ordered_studies(analysis$study, method, function(ordered, rule, groups) {
      found <- if (analysis$task == "paired") {
        ordered <- common_rows(ordered)
        paired_moments(ordered, analysis$test$contrast, function(predictors) {
          count_ordered_pairs(only_predictor(ordered, predictors), rule, joint = TRUE)
        })
      } else {
        cells <- c_index_cells(ordered, rule)
        list(cells = cells, moments = cells)
      }
      layout <- analysis$layout
      shown <- if (is.null(layout)) TRUE else !is.na(layout$level[groups][cell_group(ordered)])
      warn_about_pairs(ordered, found$cells, shown)
      parent <- if (!is.null(layout)) as.integer(vctrs::vec_group_id(layout$parent[groups]))
      withhold_pairs(ordered, found, rule, parent)
    })
    lapply(c(cells = "cells", moments = "moments"), function(part) {
      in_group_order(lapply(passes, `[[`, part), analysis$study)
    })
  })
}

# `role_study()` is made only if it is needed, which is seldom in a large study.
concordance_modes <- function(analysis, method, spread) {
  cells <- concordance_pass(analysis, method)$cells
  # The product of tiny weights can be zero although pairs are tied.
  tied <- cells$tied > 0 | cells$concordant + cells$discordant == 0
  of_roles <- function(ordered, rule, groups) {
    on_own_rows(ordered, rule, function(study) {
      compute_statistics(role_study(study, rule), list(modes_statistic()))
    })
  }
  read_modes(spread, tied,
             in_group_order(for_ordered_studies(analysis$study, method, of_roles), analysis$study))
}

concordance_derivatives <- function(analysis, method) {
  each_score(analysis, function(study, cells) {
    rows <- grouped_rows(study)
    Reduce(`+`, for_ordered_studies(study, method, function(ordered, rule, groups) {
      c_index_influence(common_rows(ordered), rule)[[1]][rows$row] * (rows$group %in% groups)
    }))
  })
}

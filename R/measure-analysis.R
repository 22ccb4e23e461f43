# An analysis is what the measures of one call share:
#
# * the `study`, and the `level` of intervals;
# * `task`: what is asked beside the estimates, so that one pass can give it all. It is "estimate"
#   for nothing, "spread", "interval" or "paired";
# * `thresholds` by cell, and the `slot`: which of each cell's thresholds is meant now;
# * `over`, `case`: see read_measured();
# * in a comparison, the `parent` study and, unless paired, the `layout` of split_between();
# * `wanted`: the names of all its measures, since related ones are found together.

new_analysis <- function(entry, task, level, threshold, study = entry$study, parent = NULL,
                         layout = NULL) {
  list(
    study = study, task = task, level = level, slot = 1L, over = entry$over, case = entry$case,
    parent = parent, layout = layout, cache = new.env(parent = emptyenv()),
    thresholds = if (!is.null(threshold)) {
      rep_len(read_thresholds(threshold, study), cell_count(study))
    }
  )
}

# `value` is computed only the first time that its `key` is asked for.
shared <- function(analysis, key, value) {
  if (!exists(key, analysis$cache, inherits = FALSE)) {
    assign(key, value, analysis$cache)
  }
  analysis$cache[[key]]
}

# The first measure to have cells leaves their counts here, which spares those a pass of their own.
class_counts <- function(analysis, cells = counted(analysis, compute_pairs(analysis$study))) {
  shared(analysis, "counts", vctrs::new_data_frame(
    with_observed(as.list(cells)[c("n_pos", "n_neg")], analysis$study)
  ))
}

# Returns `cells`, once their counts are noted and warned about.
counted <- function(analysis, cells) {
  if (is.null(analysis$study$outcome$follow_up)) {
    warn_about_rows(analysis$study, cells$n_missing)
    warn_one_class(analysis$study, is_compared(analysis) & !has_both_classes(cells))
  }
  class_counts(analysis, cells)
  cells
}

# By cell: FALSE for those that only hold the rows without a level of `between`.
is_compared <- function(analysis) {
  if (is.null(analysis$layout)) TRUE else !is.na(analysis$layout$level[cell_group(analysis$study)])
}

# A number for each cell, which it shares with the cells that it is compared with.
compared_with <- function(analysis) {
  if (!is.null(analysis$layout)) {
    parent_cells(analysis$layout, analysis$parent)
  } else if (!is.null(analysis$parent)) {
    cell_group(analysis$study)
  } else {
    seq_len(cell_count(analysis$study))
  }
}

# A list of `compute(study, cells)` for the study of each score, and the numbers of its cells.
each_score <- function(analysis, compute, study = analysis$study) {
  lapply(seq_along(study$predictors), function(i) {
    compute(only_predictor(study, i), which(cell_predictor(study) == i))
  })
}

# Stacks the tables that `tabulate(measure, analysis)` gives for each measure at each threshold.
for_measures <- function(names, analysis, tabulate) {
  measures <- choose_measures(names, analysis)
  check_parts(analysis)
  analysis$wanted <- c(names(measures), unlist(lapply(measures, `[[`, "uses")))
  vctrs::list_unchop(unlist(recursive = FALSE, lapply(unname(measures), function(measure) {
    slots <- if (has_threshold(measure)) max(lengths(analysis$thresholds), 1L) else 1L
    lapply(seq_len(slots), function(slot) {
      table <- tabulate(measure, changed(analysis, slot = slot))
      vctrs::vec_cbind(table, measure = measure$name, slot = slot)
    })
  })))
}

has_threshold <- function(measure) {
  "threshold" %in% measure$needs
}

# By cell: whether the measure has a row for it, and that row's `keys` and `threshold`.
cell_labels <- function(measure, analysis) {
  study <- analysis$study
  labels <- vctrs::data_frame(
    keys = vctrs::vec_slice(study$keys, cell_group(study)), shown = TRUE, threshold = NA_real_,
    threshold_label = NA_character_
  )
  if (has_threshold(measure)) {
    labels$shown <- lengths(analysis$thresholds) >= analysis$slot
    given <- lapply(threshold_columns(study, threshold_curve(analysis)), `[`,
                    slot_curve(analysis)$at)
    labels[names(given)] <- given
  }
  if ("horizons" %in% measure$needs) {
    labels$shown <- labels$keys$horizon == max(study$keys$horizon)
    labels$keys$horizon[] <- NA
  }
  labels
}

# An analysis is what the measures of one call share:
#
# * the `study`, and the `level` of intervals;
# * `task`: what is asked beside the estimates, so that one pass can give it all. It is "estimate"
#   for nothing, "spread", "interval" or "paired";
# * `thresholds` by cell, and the `slot`: which of each cell's thresholds is meant now;
# * `method`, `times`: the AUC's kind of interval, and the number of bootstrap samples if the user
#   gave one;
# * `wanted`: the names of all its measures, and `also` further statistics of the AUC's pass, since
#   related ones are found together;
# * `over`, `case`: see read_measured();
# * in a comparison, its `test`, the `parent` study and, unless paired, the `layout` of
#   split_between().

# `...` are further fields.
new_analysis <- function(study, level = NULL, threshold = NULL, ...,
                         task = if (is.null(level)) "estimate" else "interval") {
  list(
    study = study, task = task, level = level, slot = 1L, cache = new.env(parent = emptyenv()),
    thresholds = if (!is.null(threshold)) {
      rep_len(read_thresholds(threshold, study), cell_count(study))
    }, ...
  )
}

# Of the scores of `study` on the rows that they all have, or of the levels of its `between`. It is
# refused at once if its `repeats` comparisons would take too many pairs.
new_comparison <- function(study, test, threshold = NULL, ..., repeats = 1) {
  if (is.null(study$groups$between)) {
    check_several_scores(study)
    check_comparisons(length(study$predictors), repeats * count_rows(study$keys), test$contrast,
                      paired = TRUE)
    study <- common_rows(study)
    return(new_analysis(study, test$level, threshold, test = test, parent = study, ...,
                        task = "paired"))
  }
  layout <- split_between(study)
  check_comparisons(length(layout$names), repeats * cell_count(study), test$contrast,
                    paired = FALSE)
  if (!is.null(study$groups$within)) {
    groups <- changed(layout$study$groups, within = study$groups$within)
    layout$study <- derive_study(layout$study, groups = groups)
  }
  new_analysis(layout$study, test$level, threshold, test = test, parent = study, layout = layout,
               ..., task = "spread")
}

# `value` is computed only the first time that its `key` is asked for.
shared <- function(analysis, key, value) {
  cache <- analysis$cache
  if (is.null(cache[[key]])) {
    cache[[key]] <- value
  }
  cache[[key]]
}

# The first measure to have cells leaves their counts here, which spares those a pass of their own.
class_counts <- function(analysis) {
  cells <- analysis$cache$cells %||% counted(analysis, compute_pairs(analysis$study))
  vctrs::new_data_frame(with_observed(.subset(cells, c("n_pos", "n_neg")), analysis$study))
}

# Returns `cells`, once their counts are noted and warned about. Some may be `defined` with one
# class.
counted <- function(analysis, cells, defined = FALSE) {
  if (is.null(analysis$cache$cells)) {
    analysis$cache$cells <- cells
    if (is.null(analysis$study$outcome$follow_up)) {
      warn_about_rows(analysis$study, cells$n_missing)
      if (!all(has_both_classes(cells))) {
        warn_one_class(analysis$study, is_compared(analysis) & !has_both_classes(cells) & !defined)
      }
    }
  }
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

# A list of `compute(study, cells, ...)` for the study of each score, and the numbers of its cells.
each_score <- function(analysis, compute, ..., study = analysis$study) {
  lapply(seq_along(study$predictors), function(i) {
    compute(only_predictor(study, i), which(cell_predictor(study) == i), ...)
  })
}

has_threshold <- function(measure) {
  "threshold" %in% measure$needs
}

has_rows <- function(analysis) {
  !is.null(analysis$study$backend$computes$rows)
}

check_rows <- function(analysis) {
  check_backend(analysis$study$backend, list(measures = "rows"))
}

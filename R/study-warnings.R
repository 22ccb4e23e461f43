# Warnings about cells. Each kind is raised once for the whole call.

# `cells` has the `n_pos`, `n_neg` and `n_missing` of every cell.
warn_about_cells <- function(study, cells) {
  warn_about_rows(study, cells$n_missing)
  warn_one_class(study, !has_both_classes(cells))
}

warn_one_class <- function(study, affected) {
  if (!is.null(study$outcome$warn_one_class)) {
    return(study$outcome$warn_one_class(study, affected))
  }
  warn_cells(study, affected, c(
    "{.arg truth} {.var {study$outcome$name}} does not have both classes {where}.",
    i = "Statistics that need a positive and a negative row are NA there."
  ), "undefined")
}

has_both_classes <- function(cells) {
  cells$n_pos > 0 & cells$n_neg > 0
}

# What every verb says about its rows: that there are none, or how many were dropped.
warn_about_rows <- function(study, n_missing) {
  if (cell_count(study) == 0) {
    warn_exactroc("{.arg data} has no rows, so there are no groups and the result is empty.",
                  "undefined")
  }
  if (study$na_rm || sum(n_missing) == 0) {
    return(invisible())
  }
  # Every horizon has the same rows, so each score counts those of its worst.
  by_horizon <- rowSums(matrix(n_missing, nrow = length(study$predictors) * horizon_count(study)))
  dropped <- apply(matrix(by_horizon, nrow = length(study$predictors)), 1, max)
  counts <- paste(show_count(dropped), ifelse(dropped == 1, "row", "rows"))
  counts <- if (isTRUE(study$outcome$common_rows)) {
    paste(counts[[1]], "for all the scores compared")
  } else {
    paste0(counts, " for `", study$predictors, "`")[dropped > 0]
  }
  warn_exactroc(c(
    "Dropped rows where {.or {required_columns(study)}} is missing: {show_some(counts)}.",
    i = "Set {.code na_rm = TRUE} to drop them quietly."
  ), "missing")
}

required_columns <- function(study) {
  c(paste0("`", c(study$outcome$name, study$outcome$required), "`"), "the score")
}

# Warns if any cell is `affected`. In `message`, `{where}` counts and names the cells. The
# condition holds the keys of all their `groups`.
warn_cells <- function(study, affected, message, kind, .envir = parent.frame()) {
  if (any(affected, na.rm = TRUE)) {
    where <- describe_cells(study, which(affected))
    groups <- vctrs::vec_slice(study$keys, unique(cell_group(study, which(affected))))
    warn_exactroc(message, kind, groups = groups, .envir = rlang::env(.envir, where = where))
  }
}

describe_cells <- function(study, cells) {
  predictors <- study$predictors[unique(cell_predictor(study, cells))]
  where <- paste("for", show_some(paste0("`", predictors, "`")))
  if (ncol(study$keys) == 0) {
    return(where)
  }
  groups <- unique(cell_group(study, cells))
  named <- show_groups(vctrs::vec_slice(study$keys, utils::head(groups, 5)))
  paste0(
    where, " in ", show_count(length(groups)), if (length(groups) == 1) " group (" else " groups (",
    show_some(named, 5, length(groups)), ")"
  )
}

# Finer groups, for rows in memory. Each function returns the finer `study` and, for each of its
# groups, the `parent` group that it is part of. Rows without a value are dropped.

# A group for each value of `within` that occurs.
split_within_in_memory <- function(study) {
  within <- lapply(study$groups$within, mask_user_missing)
  group <- if (!is.null(study$groups$order)) list(.group = row_groups(study))
  groups <- group_rows(c(group, within), study$n)
  complete <- vctrs::vec_detect_complete(groups$keys)
  unknown <- if (!all(complete)) !complete[groups$of_row]
  parent <- if (is.null(group)) rep(1L, length(complete)) else groups$keys[[1]]
  finer_study(drop_rows(study, unknown, names(within)), groups, parent)
}

# A group for every level of `between`, whether it occurs there or not. Also returns the levels'
# `names`, and each group's `level` among them: NA for the group that holds the dropped rows.
split_between_in_memory <- function(study) {
  between <- study$groups$between
  values <- mask_user_missing(between$values)
  levels <- group_rows(list(level = values), study$n)
  unknown <- vctrs::vec_detect_missing(levels$keys$level)
  if (sum(!unknown) < 2) {
    stop_design("{.arg between} {.var {between$name}} must have two or more levels to compare.")
  }
  level <- group_ids(levels, study$n)
  check_clusters_nested(study, level, unknown)
  check_split_size(study, length(unknown))
  count <- nrow(study$groups$keys)
  part <- (row_groups(study) - 1L) * length(unknown) + level
  keys <- vctrs::vec_rep_each(study$groups$keys, length(unknown))
  keys[[between$name]] <- vctrs::vec_rep(levels$keys$level, count)
  groups <- list(
    keys = keys, order = order(part) - 1L, starts = c(0L, cumsum(tabulate(part, nrow(keys))))
  )
  split <- finer_study(
    drop_rows(study, if (any(unknown)) unknown[level], between$name), groups,
    parent = rep(seq_len(count), each = length(unknown)),
    level = rep(replace(cumsum(!unknown), unknown, NA), count)
  )
  if (!is.null(study$outcome$comment)) {
    study$outcome$comment(split$study)
  }
  firsts <- levels$first_rows[which(!unknown)]
  c(split, list(names = level_names(values, firsts)))
}

finer_study <- function(study, groups, parent, level = NULL) {
  horizons <- horizon_count(study)
  list(
    study = with_groups(study, groups), level = rep(level, each = horizons),
    parent = (rep(parent, each = horizons) - 1L) * horizons + seq_len(horizons)
  )
}

# For each cell of a split study, the cell of `study` that it is part of.
parent_cells <- function(split, study) {
  (split$parent[cell_group(split$study)] - 1L) * length(study$predictors) +
    cell_predictor(split$study)
}

level_names <- function(values, rows) {
  names <- label_aliases(values, rows)
  names[is.na(names)] <- label_text(values, rows)[is.na(names)]
  replace(names, is.na(names), "")
}

check_clusters_nested <- function(study, level, unknown) {
  cluster <- study$design$cluster
  if (is.null(cluster) || isTRUE(study$groups$between$may_share)) {
    return(invisible())
  }
  units <- vctrs::data_frame(group = row_groups(study), cluster = cluster$values, level = level)
  known <- !unknown[level] & !lacks_value(cluster$values)
  if (vctrs::vec_duplicate_any(vctrs::vec_unique(units[known, ])[1:2])) {
    stop_design(c(
      "The levels of {.var {study$groups$between$name}} are not independent: a cluster of
       {.var {cluster$name}} has rows in more than one.",
      i = "If each row was measured at every level, put the measurements in separate score columns
           for a paired test."
    ))
  }
}

# Every group of `study` is about to get each of `levels`, whether it occurs there or not.
check_split_size <- function(study, levels) {
  cells <- as.double(cell_count(study)) * levels
  if (cells > limits$comparisons) {
    stop_limit(c(
      "The {show_count(levels)} levels of {.arg between}, for every group and score, make
       {show_count(cells)} estimates; the limit is {show_count(limits$comparisons)}.",
      i = "Pass fewer levels or groups at a time."
    ))
  }
}

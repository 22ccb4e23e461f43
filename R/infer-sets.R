# A set is the estimates that are compared with one another: a group's scores, or one score's levels
# of `between` within a group. Both kinds are described alike:
#
# * `names`: what is compared. `estimate`: a matrix by name and set.
# * `paired`: whether the rows are shared.
# * `spread`: see spread_of(). If paired, laid out as paired_moments() are; otherwise of each
#   estimate.
# * `cell`: a matrix like `estimate`, with the cell of each.
# * `range`: that of an estimate.
# * `group`, `predictor`: by set. `set_of_cell`: by cell.
#
# A test's method may add more; see with_test_method().

check_several_scores <- function(study) {
  if (length(study$predictors) < 2) {
    stop_call(c(
      "There is nothing to compare {.var {study$predictors}} with.",
      i = "Select two or more scores, or name a column of independent groups in {.arg between}."
    ))
  }
}

# Refuses, before anything is computed, to compare `k` names in each of `sets`.
check_comparisons <- function(k, sets, contrast, paired) {
  every_pair <- contrast == "pairwise" || (paired && contrast == "omnibus")
  pairs <- (k - 1) * (if (every_pair) k / 2 else 1) * sets
  if (pairs > limits$comparisons) {
    stop_limit(c(
      "Comparing {show_count(k)} {if (paired) 'scores' else 'levels'} takes {show_count(pairs)}
       pairs; the limit is {show_count(limits$comparisons)}.",
      i = if (every_pair) "{.code contrast = \"reference\"} takes one pair for each.",
      i = "Pass fewer of them, or fewer groups, at a time."
    ))
  }
}

# The `cells` and `moments` that a paired `contrast` needs. `joint(predictors)` gives them for some
# of the scores, with the moments by score, score and group. Against a reference, many scores are
# taken a few at a time, and each group has two moments for a score: first those of every difference
# from the reference, then the scores' own.
paired_moments <- function(study, contrast, joint) {
  k <- length(study$predictors)
  groups <- nrow(study$keys)
  check_comparisons(k, groups, contrast, paired = TRUE)
  at_once <- 12
  if (contrast != "reference" || k <= at_once) {
    return(joint(seq_len(k)))
  }
  parts <- lapply_slow(split(2:k, (2:k - 2) %/% (at_once - 1)), function(others) {
    part <- joint(c(1L, others))
    m <- length(others) + 1
    kept <- if (others[[1]] == 2) seq_len(m) else 2:m
    group <- rep(seq_len(groups), each = length(kept))
    list(
      group = group, cells = vctrs::vec_slice(part$cells, (group - 1) * m + kept),
      against = vctrs::vec_slice(part$moments, (group - 1) * m^2 + kept),
      own = vctrs::vec_slice(part$moments, (group - 1) * m^2 + (kept - 1) * m + kept)
    )
  })
  all <- function(name) vctrs::list_unchop(unname(lapply(parts, `[[`, name)))
  group <- all("group")
  list(
    cells = vctrs::vec_slice(all("cells"), order(group)),
    moments = vctrs::vec_slice(vctrs::vec_c(all("against"), all("own")), order(c(group, group)))
  )
}

# `estimate` is by cell, and `spread` is that of paired_moments().
paired_sets <- function(study, estimate, spread, range = c(0, 1)) {
  arrange <- function(values) matrix(values, nrow = length(study$predictors))
  list(
    names = study$predictors, estimate = arrange(estimate), cell = arrange(seq_along(estimate)),
    paired = TRUE, spread = spread, range = range, group = seq_len(count_rows(study$keys)),
    predictor = NULL, set_of_cell = cell_group(study)
  )
}

# `layout` is split_between(study); the next arguments are by cell of its finer study. `scale` is
# that on which each estimate has its own interval, and `size` compares the levels' rows.
independent_sets <- function(study, layout, estimate, spread, range = c(0, 1), scale = "identity") {
  level <- layout$level[cell_group(layout$study)]
  by_level <- order(parent_cells(layout, study), level, na.last = NA)
  arrange <- function(values) matrix(values, nrow = length(layout$names))
  list(
    names = layout$names, estimate = arrange(estimate[by_level]), cell = arrange(by_level),
    paired = FALSE, spread = slice_spread(spread, by_level), range = range,
    scale = switch(scale, logit = , gini = "logit", log = "log", "identity"),
    size = pair_size(spread)[by_level], group = cell_group(study),
    predictor = predictor_factor(study), set_of_cell = seq_len(cell_count(study))
  )
}

# One over the variance of a difference between the means of the two classes.
pair_size <- function(spread) {
  1 / (1 / spread$effective_pos + 1 / replace(spread$effective_neg, spread$units_neg == 0, Inf))
}

# Of paired sets: how many moments each name has.
moments_by_name <- function(sets) {
  length(sets$spread$variance) / max(length(sets$estimate), 1)
}

# The spread of each estimate of paired sets, by cell.
own_spread <- function(sets) {
  k <- length(sets$names)
  name <- c(row(sets$estimate))
  difference_spread(sets, name, if (moments_by_name(sets) < k) 2 else name, c(col(sets$estimate)))
}

# The `variance`, `inflation` and `df` of the difference between two names, by number, in each
# `set`.
difference_spread <- function(sets, first, second, set) {
  k <- length(sets$names)
  if (sets$paired) {
    at <- ((set - 1) * moments_by_name(sets) + second - 1) * k + first
    return(slice_spread(sets$spread, at))
  }
  own <- sets$spread[c("variance", "inflation", "df")]
  add_spreads(slice_spread(own, (set - 1) * k + first), slice_spread(own, (set - 1) * k + second))
}

# Adds `padding`, by cell, to the variances that are tested. A paired difference gets the larger of
# its two.
with_padding <- function(sets, padding) {
  if (!any(padding > 0, na.rm = TRUE)) {
    return(sets)
  }
  padding <- array(replace(padding, is.na(padding), 0)[sets$cell], dim(sets$cell))
  if (sets$paired) {
    k <- length(sets$names)
    each <- moments_by_name(sets)
    first <- padding[rep(seq_len(k), each), , drop = FALSE]
    second <- if (each == k) rep(seq_len(k), each = k) else c(rep(1, k), seq_len(k))
    padding <- pmax.int(first, padding[second, , drop = FALSE])
  }
  changed(sets, reported = sets$reported %||% sets$spread,
          spread = raise_spread(sets$spread, c(padding)))
}

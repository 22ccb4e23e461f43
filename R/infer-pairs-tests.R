# Differences between AUCs, C-indices or any like shares of pairs. `args` are those of their
# interval; see infer-pairs.R.

# Independent levels are compared through their own limits.
with_pairs_test <- function(sets, args) {
  width <- diff(sets$range)
  share <- (c(sets$estimate) - sets$range[[1]]) / width
  if (sets$paired) {
    return(with_paired_remedies(sets, args, share, width))
  }
  spread <- scale_spread(sets$reported %||% sets$spread, 1 / width)
  args <- slice_cells(args[c("modes", "unseen", "matched", "rows")], sets$cell)
  remedy <- pair_remedies(share, spread, args)
  mend <- function(at) {
    remedied_limit(share[at], slice_spread(spread, at), slice_cells(args, at),
                   slice_cells(remedy, at))
  }
  changed(sets, mend = mend, doubt = pmax.int(remedy$few, remedy$sparse, remedy$flat),
          unseen = (args$unseen %||% double(length(share))) > 0)
}

# Of nested lists of vectors by cell.
slice_cells <- function(values, at) {
  rapply(without_nulls(values), function(by_cell) by_cell[at], how = "replace")
}

# Student's t where one small class makes the variance, for a nearly constant score one more row
# each way on which the two disagree, and a score test where both misplace few rows.
with_paired_remedies <- function(sets, args, share, width) {
  own <- own_spread(sets)
  sparse <- if (is.null(args$modes)) FALSE else is_sparse(args$modes)
  fewest <- pmin.int(own$effective_pos, own$effective_neg)
  padding <- (width / 2)^2 * pmax.int(2 * sparse / (fewest + 1)^2, (args$unseen %||% 0)^2)
  # A seventh is the least that holds the level in bench/coverage/tests.R.
  growth <- width / 7 * few_misplaced(share, own, args) / pair_size(args$rows %||% own)
  score_test <- function(tests, test) {
    cells <- lapply(tests[c("first", "second")], `+`, (tests$set - 1) * length(sets$names))
    # Scores that rank alike are one score, unless it is because both separate the classes.
    may_differ <- tests$error > 0 | share[cells$first] %in% 0:1
    growing_tests(tests, pmin.int(growth[cells$first], growth[cells$second]) * may_differ,
                  test$margin)
  }
  with_padding(changed(sets, spread = small_class_spread(sets$spread), score_test = score_test),
               padding)
}

# A difference is larger than it looks where the sample lacks the rows that one score misplaces, and
# those rows would add to its variance. So the variance at a supposed difference rises by `growth`
# for each unit by which its size passes that of the estimate. The test of no difference stays
# DeLong's. Returns what inverted_test() takes.
growing_tests <- function(tests, growth, margin) {
  at <- which(growth > 0)
  if (length(at) == 0) {
    return(NULL)
  }
  difference <- tests$difference[at]
  error <- tests$error[at]
  growth <- growth[at]
  # How far one can go from the estimate, down (-1) or up (1), before that starts.
  free <- function(way) 2 * pmax.int(-way * difference, 0)
  gap <- abs(difference - margin)
  start <- pmin.int(free(sign(margin - difference)), gap)
  size <- pmax.int(gap / sqrt(error^2 + growth * (gap - start)), start / error)
  list(at = at, statistic = sign(difference - margin) * size, limit = function(t, way) {
    half <- t^2 * growth / 2
    grown <- half + sqrt(pmax.int(half^2 + (t * error)^2 - 2 * half * free(way), 0))
    difference + way * ifelse(t * error < free(way), t * error, grown)
  })
}

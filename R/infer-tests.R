# The table of a comparison, from the sets of infer-sets.R.

# `widest` bounds the margin. With `any_level` it may be NULL.
read_test <- function(contrast, alternative, margin, level, p_adjust, widest = 1,
                      any_level = FALSE) {
  test <- list(
    contrast = check_choice(contrast, c("pairwise", "reference", "omnibus")),
    alternative = check_alternative(alternative),
    margin = check_number(margin, -widest, widest, open = TRUE),
    level = check_share(level, allow_null = any_level),
    p_adjust = check_choice(p_adjust, stats::p.adjust.methods)
  )
  if (contrast == "omnibus" && (alternative != "two.sided" || margin != 0)) {
    stop_call(c(
      "The omnibus test has no {.arg alternative} or {.arg margin}.",
      i = "Use {.code contrast = \"reference\"} or {.code \"pairwise\"} with them."
    ))
  }
  test
}

# The `sets` as the test of this name wants them. "wald" takes a difference over its standard error.
# Another may change the `spread`, keep the first as `reported`, and add `score_test(tests, test)`:
# the tests that are not to be symmetric, as inverted_test() takes them. For independent levels it
# may add `mend(at)`, as remedied_limit() gives it, with the `doubt` about each estimate's variance
# and whether it has an `unseen` row.
with_test_method <- function(sets, method, args) {
  switch(method,
    wald = sets,
    pairs = with_pairs_test(sets, args),
    rates = with_rate_test(sets, args),
    stop_computation("There is no test called {.val {method}}.")
  )
}

# Returns each test's `group`, the `cell` of its first side and the `other`, and the `columns` for
# keyed_result(). An omnibus test has the first of its set as both. `counts` are by cell, and end
# the columns as those of the rows compared. There is no test where `is_invalid(cell, other)`.
compare_sets <- function(study, sets, test, counts = list(), is_invalid = NULL) {
  omnibus <- test$contrast == "omnibus"
  tests <- if (omnibus) omnibus_tests(sets, test) else contrast_tests(sets, test)
  if (!is.null(is_invalid)) {
    tests <- without_invalid(tests, sets, if (omnibus) contrasts_of(sets, "pairwise"), is_invalid)
  }
  warn_cells(study, sets$set_of_cell %in% tests$set[tests$degenerate], c(
    "A difference has zero variance {where}, so its test is NA.",
    i = "This happens when the scores rank the rows alike, or each is constant or separates the
         classes perfectly."
  ), "inference")
  group <- sets$group[tests$set]
  sides <- lapply(tests[c("first", "second")], cbind, tests$set)
  estimates <- lapply(sides, function(at) sets$estimate[at])
  cells <- lapply(sides, function(at) sets$cell[replace(at, is.na(at), 1L)])
  rows_compared <- function(count) {
    if (omnibus && !sets$paired) {
      return(colSums(array(count[sets$cell], dim(sets$cell))))
    }
    count[cells$first] + if (sets$paired) 0 else count[cells$second]
  }
  columns <- c(
    list(
      predictor = sets$predictor[tests$set], first = sets$names[tests$first],
      second = sets$names[tests$second], difference = estimates$first - estimates$second
    ),
    tests[c("std_error", "conf_low", "conf_high", "statistic", "df", "p_value")],
    list(p_adjusted = adjust_within(tests$p_value, group, test$p_adjust),
         estimate_first = estimates$first, estimate_second = estimates$second),
    lapply(counts, rows_compared)
  )
  list(group = group, cell = cells$first, other = cells$second, columns = columns)
}

# Omnibus `tests` stand for all their `pairs`.
without_invalid <- function(tests, sets, pairs, is_invalid) {
  compared <- pairs %||% tests
  invalid <- is_invalid(sets$cell[cbind(compared$first, compared$set)],
                        sets$cell[cbind(compared$second, compared$set)])
  if (!is.null(pairs)) {
    invalid <- tests$set %in% pairs$set[invalid]
  }
  withheld <- c("std_error", "conf_low", "conf_high", "statistic", "df", "p_value")
  tests[withheld] <- lapply(tests[withheld], replace, invalid, NA)
  changed(tests, degenerate = tests$degenerate & !invalid)
}

adjust_within <- function(p_value, group, method) {
  if (!anyDuplicated(group)) {
    return(p_value)
  }
  stats::ave(p_value, group, FUN = function(p) stats::p.adjust(p, method))
}

# A row for each test: its `set`, and the numbers of the names `first` and `second`.
contrasts_of <- function(sets, contrast) {
  k <- length(sets$names)
  earlier <- seq_len(if (contrast == "pairwise") k - 1 else 1)
  set <- rep(seq_along(sets$group), each = sum(k - earlier))
  list(set = set, first = rep_len(sequence(k - earlier, from = earlier + 1L), length(set)),
       second = rep_len(rep(earlier, k - earlier), length(set)))
}

# Adds the table's columns, and whether each is `degenerate`: a difference that has no variance.
contrast_tests <- function(sets, test) {
  tests <- contrasts_of(sets, test$contrast)
  difference <- sets$estimate[cbind(tests$first, tests$set)] -
    sets$estimate[cbind(tests$second, tests$set)]
  spread <- difference_spread(sets, tests$first, tests$second, tests$set)
  flat <- spread$variance %in% 0
  alike <- flat & sets$paired & is_no_difference(difference) & test$margin == 0
  error <- replace(sqrt(spread$variance * spread$inflation), flat & !alike, NA)
  tests <- c(tests, list(difference = difference, error = error))

  t <- t_test(difference, error, spread$df, test)
  found <- if (!is.null(sets$score_test)) {
    sets$score_test(tests, test)
  } else if (!sets$paired) {
    unequal_tests(sets, tests, test$margin)
  }
  if (length(found$at) > 0) {
    t <- Map(replace, t, list(found$at), inverted_test(found, spread$df[found$at], test))
  }
  t$statistic[alike] <- 0
  t$p_value[alike] <- 1
  reported <- if (!is.null(sets$reported)) {
    difference_spread(changed(sets, spread = sets$reported), tests$first, tests$second, tests$set)
  }
  c(within_range(t, sets$range), tests, list(
    std_error = replace(sqrt((reported %||% spread)$variance), is.na(difference), NA),
    df = replace(spread$df, is.infinite(spread$df) | is.na(error), NA), degenerate = flat & !alike
  ))
}

# No difference is wider than the `range` of an estimate. The open end of a one-sided interval
# stays.
within_range <- function(tests, range) {
  widest <- range[[2]] - range[[1]]
  for (end in c("conf_low", "conf_high")) {
    beyond <- which(abs(tests[[end]]) > widest & is.finite(tests[[end]]))
    tests[[end]][beyond] <- sign(tests[[end]][beyond]) * widest
  }
  tests
}

is_no_difference <- function(difference) {
  abs(difference) < 1e-13
}

t_test <- function(estimate, std_error, df, test) {
  inverted_test(list(
    statistic = (estimate - test$margin) / std_error,
    limit = function(t, way) estimate + way * t * std_error
  ), df, test)
}

# A test and the interval that agrees with it. `found` has the `statistic`, perhaps an exact
# `p_value`, and `limit(t, way)`: the difference below (`way` -1) or above (1) the estimate at which
# the statistic would be `t` in size.
inverted_test <- function(found, df, test) {
  t <- found$statistic
  sides <- if (test$alternative == "two.sided") 2 else 1
  critical <- stats::qt((1 - test$level) / sides, df, lower.tail = FALSE)
  # A level below a half puts a one-sided limit on the other side.
  turn <- if (1 - test$level > sides / 2) -1 else 1
  limit <- function(way, open) {
    limit <- found$limit(turn * critical, turn * way)
    if (test$alternative == open) replace(limit, !is.na(limit), way * Inf) else limit
  }
  list(
    conf_low = limit(-1, "less"), conf_high = limit(1, "greater"), statistic = t,
    p_value = found$p_value %||%
      (sides * stats::pt(switch(test$alternative, less = t, greater = -t, -abs(t)), df))
  )
}

# The table of a comparison, from the sets of infer-sets.R.

# `widest` bounds the margin.
read_test <- function(contrast, alternative, margin, level, p_adjust, widest = 1) {
  test <- list(
    contrast = check_choice(contrast, c("pairwise", "reference", "omnibus")),
    alternative = check_alternative(alternative),
    margin = check_number(margin, -widest, widest, open = TRUE),
    level = check_share(level),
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

# Returns the `group` and `columns` for keyed_result(). The columns end with the two estimates, as
# `<prefix>_first` and `<prefix>_second`, and the sets' counts.
compare_sets <- function(study, sets, test, prefix) {
  check_comparisons(length(sets$names), length(sets$group), test$contrast, sets$paired)
  tests <- if (test$contrast == "omnibus") omnibus_tests(sets, test) else contrast_tests(sets, test)
  warn_cells(study, sets$set_of_cell %in% tests$set[tests$degenerate], c(
    "A difference has zero variance {where}, so its test is NA.",
    i = "This happens when each score compared is constant or separates the classes perfectly."
  ), "inference")
  group <- sets$group[tests$set]
  first <- sets$estimate[cbind(tests$first, tests$set)]
  second <- sets$estimate[cbind(tests$second, tests$set)]
  columns <- c(
    list(
      predictor = sets$predictor[tests$set], first = sets$names[tests$first],
      second = sets$names[tests$second], difference = first - second
    ),
    tests[c("std_error", "conf_low", "conf_high", "statistic", "df", "p_value")],
    list(p_adjusted = adjust_within(tests$p_value, group, test$p_adjust)),
    rlang::set_names(list(first, second), paste0(prefix, c("_first", "_second"))),
    lapply(sets$counts, rows_compared, sets$paired, tests)
  )
  list(group = group, columns = columns)
}

adjust_within <- function(p_value, group, method) {
  if (!anyDuplicated(group)) {
    return(p_value)
  }
  stats::ave(p_value, group, FUN = function(p) stats::p.adjust(p, method))
}

rows_compared <- function(count, paired, tests) {
  if (paired) {
    count[1, tests$set]
  } else if (anyNA(tests$first)) {
    colSums(count)
  } else {
    count[cbind(tests$first, tests$set)] + count[cbind(tests$second, tests$set)]
  }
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
  alike <- flat & sets$paired & is_no_difference(difference)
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
  c(t, tests, list(
    std_error = sqrt(spread$variance),
    df = replace(spread$df, is.infinite(spread$df) | is.na(error), NA), degenerate = flat & !alike
  ))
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

# For independent sets of AUCs. A small level that is nearly separated by chance has too small a
# variance as well, and a much larger level adds too little to make up for it.
warn_lopsided <- function(study, sets) {
  k <- length(sets$names)
  fewest <- matrix(pmin.int(sets$spread$effective_pos, sets$spread$effective_neg), nrow = k)
  set <- c(col(fewest))
  largest <- max_by(fewest, set, ncol(fewest))[set]
  lopsided <- fewest >= 5 & fewest < largest / 2 & has_few_misplaced(sets$estimate, sets$spread)
  varies <- colSums(matrix(sets$spread$variance, nrow = k), na.rm = TRUE) > 0
  warn_cells(study, (colSums(lopsided, na.rm = TRUE) > 0 & varies)[sets$set_of_cell], c(
    "A small level of {.var {study$groups$between$name}} is almost perfectly separated {where}.",
    i = "Its variance rests on a few pairs, so intervals and p-values against a larger level may be
         too small. Compare the intervals of {.fn auc_interval} too."
  ), "inference")
}

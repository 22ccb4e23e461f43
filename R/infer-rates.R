# Tests of differences in a sensitivity or a specificity.

# Each rate's variance gets one more hit and miss. `args` has by cell the `size` of the rate's
# class, whose `side` is "pos" or "neg". At `fixed` cut-offs a paired difference rests on the rows
# that only one score gets right, which may be few or all of one kind. Their share follows from the
# variance where rows are independent, and is otherwise `discordant(tests)`.
with_rate_test <- function(sets, args) {
  padded <- function(size, extra) {
    changed(sets, reported = sets$reported %||% sets$spread,
            spread = pad_spread(sets$spread, size, extra))
  }
  if (!sets$paired) {
    size <- args$size[sets$cell]
    # Under ten rows also misjudge the slope of a curve, which a second hit and miss make up for.
    return(changed(padded(size, 1 + (size < 10 & !args$fixed)), scale = "padded", size = size))
  }
  size <- args$size[sets$cell[1, ]]
  by_moment <- rep(size, each = length(sets$spread$variance) / max(length(size), 1))
  changed(padded(by_moment, 2), score_test = if (args$fixed) discordance_test(sets, size, args))
}

discordance_test <- function(sets, size, args) {
  function(tests, test) {
    spread <- difference_spread(sets, tests$first, tests$second, tests$set)
    rows <- size[tests$set]
    independent <- is.null(args$discordant)
    if (independent) {
      discordant <- spread$variance * (rows - 1) + tests$difference^2
    } else {
      discordant <- args$discordant(tests)
      worth <- (discordant - tests$difference^2) / (spread$variance * spread$inflation)
      # Where the rows cannot show how alike a unit's are, each unit counts once.
      units <- spread[[paste0("effective_", args$side)]]
      rows <- pmin.int(rows, ifelse(spread$variance > 0, worth, units))
      # A row that was never seen is in neither share, so the padded variance stands.
      rows[tests$set %in% sets$set_of_cell[which(args$padding > 0)]] <- NA
    }
    found <- tango_tests(tests, discordant, rows, test$margin)
    exact <- independent && test$margin == 0
    if (exact) with_mcnemar(found, tests, discordant, rows, test$alternative) else found
  }
}

# Tango's (1998) score test, as inverted_test() takes it. `discordant` is the share of such rows in
# each of the `tests`, and `rows` the number of independent rows that it is a share of.
tango_tests <- function(tests, discordant, rows, margin) {
  at <- which(!is.na(tests$error + rows))
  difference <- tests$difference[at]
  lost <- pmax.int(discordant[at] - difference, 0) / 2
  score <- function(null) {
    slope <- (2 - difference) * null - discordant[at]
    likeliest <- (sqrt(pmax.int(slope^2 + 8 * lost * null * (1 - null), 0)) - slope) / 4
    z <- (difference - null) / sqrt(pmax.int(2 * likeliest + null * (1 - null), 0) / rows[at])
    replace(z, is_no_difference(difference - null), 0)
  }
  list(at = at, statistic = score(margin), limit = function(z, way) {
    bisect(difference, way, function(null) abs(score(null)) > z)
  })
}

# Puts McNemar's exact test of no difference in the place of Tango's in `found`. Where the two
# disagree, the limit near 0 is the one that the exact test implies.
with_mcnemar <- function(found, tests, discordant, rows, alternative) {
  difference <- tests$difference[found$at]
  split <- round(rows * discordant)[found$at]
  wins <- round((split + rows[found$at] * difference) / 2)
  less <- stats::pbinom(wins, split, 0.5, log.p = TRUE)
  greater <- stats::pbinom(split - wins, split, 0.5, log.p = TRUE)
  deviate <- function(log_p) stats::qnorm(log_p, lower.tail = FALSE, log.p = TRUE)
  log_p <- switch(alternative, less = less, greater = greater, pmin.int(less, greater, log(0.5)))
  list(
    at = found$at, p_value = exp(log_p) * (1 + (alternative == "two.sided")),
    statistic = sign(difference) * deviate(pmin.int(less, greater, log(0.5))),
    limit = function(z, way) {
      limit <- found$limit(z, way)
      exact <- deviate(if (way < 0) greater else less)
      at <- which((way * limit < 0) != (exact > z) & way * difference < 0)
      limit[at] <- (difference * (1 - z / pmax.int(exact, 0)))[at]
      pmin.int(pmax.int(limit, -1), 1)
    }
  )
}

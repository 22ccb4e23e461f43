# Differences between independent levels of unequal size. A bounded estimate that errs towards its
# bound has too small a variance as well. Between equal levels that cancels; otherwise each level's
# own lopsided margins are joined in quadrature (Zou and Donner 2008).

# NULL where the symmetric test will do. Otherwise the tests `at` which it will not, as
# inverted_test() takes them.
unequal_tests <- function(sets, tests, margin) {
  if (sets$scale == "identity") {
    return(NULL)
  }
  place <- lapply(tests[c("first", "second")], `+`, (tests$set - 1) * length(sets$names))
  swap <- sets$size[place$first] > sets$size[place$second]
  trust <- lopsidedness(sets, ifelse(swap, place$second, place$first),
                        ifelse(swap, place$first, place$second))
  at <- which(trust > 0 & !is.na(tests$error))
  if (length(at) == 0) {
    return(NULL)
  }
  first <- level_reach(sets, place$first[at], trust[at])
  second <- level_reach(sets, place$second[at], trust[at])
  reach <- function(z, way) sqrt(first(z, way)^2 + second(z, -way)^2)
  gap <- tests$difference[at] - margin
  # Searched as z / (1 + z), which has an end.
  found <- bisect(0, 1, function(x) reach(x / (1 - x), -sign(gap)) >= abs(gap))
  list(at = at, statistic = sign(gap) * found / (1 - found),
       limit = function(z, way) tests$difference[at] + way * reach(z, way))
}

# From 0, where the symmetric test of a `small` level against a `large` one holds its level, to 1.
# The first term of Edgeworth's expansion has the skew of each level times its share of the variance
# to the power 1.5. The skew is read off the small level's interval, and is at least that which 1.5
# over its size gives a count. Simulated tests pass 6% from a term of 0.1, and need the whole remedy
# at 0.2.
lopsidedness <- function(sets, small, large) {
  share <- 1 / (1 + sets$size[small] / sets$size[large])
  reach <- level_reach(changed(sets, mend = NULL), small, 1)
  skew <- 2 * abs(reach(1, 1) - reach(1, -1)) / (reach(1, 1) + reach(1, -1))
  term <- (share^1.5 - (1 - share)^1.5) * pmax.int(skew, 1.5 / sets$size[small], na.rm = TRUE)
  if (is.null(sets$mend)) {
    return(clamp(10 * term - 1))
  }
  # A variance that is in doubt matters where it makes most of the sum, or comes from under ten
  # rows.
  fewest <- pmin.int(sets$spread$effective_pos, sets$spread$effective_neg)[small]
  pmax.int(clamp(10 * term - 1), clamp(pmax.int(5 * share - 3, 2 - fewest / 5)) * sets$doubt[small],
           sets$unseen[small], sets$unseen[large], na.rm = TRUE)
}

# A function that gives how far `z` standard errors reach from the estimates `at`, down (`way` -1)
# or up (1). It is symmetric at a `trust` of 0.
level_reach <- function(sets, at, trust) {
  most <- if (sets$scale == "logit") diff(sets$range) else 1
  estimate <- (sets$estimate[at] - sets$range[[1]]) / most
  if (sets$scale != "log") {
    estimate <- pmin.int(estimate, 1)
  }
  error <- sqrt(sets$spread$variance[at] * sets$spread$inflation[at]) / most
  if (sets$scale == "padded") {
    # The rows whose share, with one more hit and one more miss, would have this variance.
    binomial <- estimate * (1 - estimate)
    rows <- (binomial + sqrt(binomial^2 + 4 * error^2)) / (2 * error^2)
    counted <- seq_along(at)
  } else {
    rows <- 2 * sets$size[at]
    counted <- which(sets$scale == "logit" & (error == 0 | estimate %in% 0:1))
  }
  scale <- if (sets$scale == "padded") "identity" else sets$scale
  mend <- if (!is.null(sets$mend)) sets$mend(at)
  function(z, way) {
    step <- rep_len(way * z, length(at))
    bound <- step_on_scale(estimate, step * error, scale)
    bound[counted] <- wilson_bound(estimate[counted], rows[counted], step[counted])
    if (!is.null(mend)) {
      bound <- mend(bound, sign(step), abs(step), abs(step) * error)
    }
    own <- abs(bound - estimate)
    most * ((1 - trust) * z * error + trust * ifelse(is.na(own), z * error, own))
  }
}

# For the omnibus test: by how much each level's variance grows when it is taken between the level's
# estimate and the `centre` of its set, on the way to which it has to reach.
unequal_inflation <- function(sets, centre) {
  if (sets$scale == "identity") {
    return(1)
  }
  k <- length(sets$names)
  at <- seq_along(sets$estimate)
  largest <- max.col(t(matrix(sets$size, nrow = k)), "first") + k * (seq_along(sets$group) - 1)
  trust <- lopsidedness(sets, at, rep(largest, each = k))
  z <- critical_value(0.95)
  way <- ifelse(centre >= c(sets$estimate), 1, -1)
  grown <- (level_reach(sets, at, trust)(z, way) / level_reach(sets, at, 0)(z, way))^2
  replace(grown, !is.finite(grown), 1)
}

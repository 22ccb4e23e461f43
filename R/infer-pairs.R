# The interval of an AUC, a C-index or any like share of pairs.

# It also names the `method` that each estimate got. `args` may have:
#
# * `method`: "logit", "wald", or "bootstrap" with its `percentiles`.
# * `modes`: see read_modes().
# * `unseen`: see unseen_row().
# * `rows`: for clusters, the `effective_pos` and `effective_neg` of their rows.
# * `matched`: whether the units are matched sets.
# * `parts`: for a mean over classes, the `units_pos`, `units_neg` and `share` of each, as matrices
#   with a column for each estimate.
pairs_interval <- function(estimate, spread, level, args) {
  range <- args$range %||% c(0, 1)
  width <- range[[2]] - range[[1]]
  if (width != 1) {
    found <- pairs_interval((estimate - range[[1]]) / width, scale_spread(spread, 1 / width), level,
                            changed(args, range = NULL))
    return(lapply(found[c("low", "high")], function(limit) range[[1]] + width * limit))
  }
  asked <- args$method %||% "logit"
  margin <- margin_of_error(spread, level)
  found <- switch(asked,
    logit = margin_interval(estimate, margin, "logit"),
    wald = wald_interval(estimate, critical_value(level) * sqrt(spread$variance)),
    bootstrap = bootstrap_interval(estimate, args$percentiles, spread, level)
  )
  remedy <- pair_remedies(estimate, spread, args)
  if (asked == "wald") {
    remedy[c("sparse", "few")] <- list(FALSE, 0)
  }
  method <- rep(asked, length(margin))
  if (any(remedy$sparse, remedy$flat, remedy$few > 0)) {
    limit <- remedied_limit(estimate, spread, args, remedy)
    found <- Map(limit, found, c(-1, 1), list(critical_value(level)), list(margin))
    method[remedy$sparse] <- "wilson"
    method[remedy$flat] <- "newcombe"
  }
  found$low[is.na(margin)] <- found$high[is.na(margin)] <- NA
  c(found, list(method = method))
}

# From 0 to 1, how far an estimate rests on too few rows. In simulations the logit interval holds
# its level from about five misplaced rows, so the remedy fades out from there to ten. Clusters are
# few by nature, and their degrees of freedom allow for that, so there it is the rows that count.
few_misplaced <- function(estimate, spread, args) {
  clamp(2 - misplaced_rows(estimate, args$rows %||% spread) / 5) *
    (spread$clustered == 0 | !is.null(args$rows))
}

# Which estimates are `sparse`, which have no variance (`flat`), and how far each of the others
# rests on too `few` rows.
pair_remedies <- function(estimate, spread, args) {
  flat <- spread$variance == 0 & !is.na(spread$variance)
  sparse <- !flat & if (is.null(args$modes)) FALSE else is_sparse(args$modes)
  few <- few_misplaced(estimate, spread, args) * (!flat & !sparse)
  few[is.na(few + spread$variance)] <- 0
  few[args$unseen > 0 & !is.na(spread$variance)] <- 1
  list(flat = flat, sparse = sparse, few = few)
}

# A function that mends the `plain` limits that lie `z` standard errors, or a `margin` with its
# corrections, below (`way` -1) or above (1) the estimates.
remedied_limit <- function(estimate, spread, args, remedy) {
  sparse <- which(remedy$sparse)
  flat <- which(remedy$flat)
  few <- which(remedy$few > 0)
  of_rows <- c(args$rows, spread)[c("effective_pos", "effective_neg", "variance", "inflation")]
  few_limit <- few_row_limit(estimate[few], slice_spread(of_rows, few), args$unseen[few] %||% 0)
  function(plain, way, z, margin) {
    step <- rep_len(way * z, length(estimate))
    if (length(sparse) > 0) {
      hybrid <- sparse_interval(estimate, margin, args$modes, abs(step))
      plain[sparse] <- ifelse(step < 0, hybrid$low, hybrid$high)[sparse]
    }
    if (length(flat) > 0) {
      plain[flat] <- flat_limit(estimate, spread, args, flat, step[flat])
    }
    way <- sign(step[few])
    further <- pmax.int(way * (few_limit(step[few]) - plain[few]), 0)
    replace(plain, few, plain[few] + way * remedy$few[few] * further)
  }
}

# A few rows make the whole variance, and a sample that lacks the worst of them can't show it. The
# limit at a signed `step` of standard errors is then the further of Newcombe's, whose variance does
# not come from the sample, and that of a beta distribution. This has the estimate and variance that
# one more row would give, if it won half its pairs and had the share of one row of the smaller
# class, or of an `unseen` one.
few_row_limit <- function(estimate, spread, unseen) {
  fewest <- pmin.int(spread$effective_pos, spread$effective_neg)
  share <- pmax.int(1 / (fewest + 1), unseen)
  centre <- estimate + share * (0.5 - estimate)
  variance <- (1 - share)^2 * spread$variance * spread$inflation + (share * (0.5 - estimate))^2
  # Two to five rows of very spread scores need this much more, by simulation.
  trials <- pmax.int(centre * (1 - centre) / variance / (1 + 4 / fewest^2) - 1, 0.5)
  function(step) {
    near <- ifelse(step < 0, centre, 1 - centre)
    beta <- stats::qbeta(stats::pnorm(-pmin.int(abs(step), 20), log.p = TRUE), near * trials,
                         (1 - near) * trials, log.p = TRUE)
    score <- newcombe_limit(estimate, spread$effective_pos, spread$effective_neg, step)
    ifelse(step < 0, pmin.int(beta, score), pmax.int(1 - beta, score))
  }
}

# For the estimates `at`, whose variance is zero.
flat_limit <- function(estimate, spread, args, at, step) {
  parts <- args$parts %||%
    lapply(c(spread[c("units_pos", "units_neg")], list(share = rep(1, length(estimate)))), rbind)
  parts <- lapply(parts, function(part) part[, at, drop = FALSE])
  each <- function(values) rep(values, each = nrow(parts$share))
  score <- newcombe_limit(each(estimate[at]), c(parts$units_pos), c(parts$units_neg), each(step))
  # Newcombe's interval would pair every unit with every other, but a matched set is one trial.
  matched <- which(args$matched[at] == 1)
  replace(class_mean(score, parts$share), matched,
          wilson_bound(estimate[at], spread$effective_pos[at], step)[matched])
}

# Newcombe's (2006) method 5: the AUC whose own Hanley-McNeil variance, taken at the mean class
# size, puts it a signed `step` of standard errors from the estimate. That variance is a binomial
# one for a number of trials that changes slowly with the AUC, so Wilson's bound is iterated.
newcombe_limit <- function(auc, n_pos, n_neg, step) {
  others <- (n_pos + n_neg) / 2 - 1
  theta <- auc
  for (round in seq_len(50)) {
    trials <- n_pos * n_neg / (1 + others * ((1 - theta) / (2 - theta) + theta / (1 + theta)))
    last <- theta
    theta <- wilson_bound(auc, trials, step)
    if (!any(abs(theta - last) > 1e-14, na.rm = TRUE)) break
  }
  clamp(theta)
}

# Percentiles alone are too narrow where the misplaced pairs amount to few rows, so the interval
# there also holds the logit interval of the bootstrap's standard error.
bootstrap_interval <- function(estimate, percentiles, spread, level) {
  drawn <- widen_percentiles(estimate, percentiles, spread, level)
  wide <- widest(drawn, margin_interval(estimate, margin_of_error(spread, level), "logit"))
  few <- misplaced_rows(estimate, spread) < 15
  Map(function(wide, drawn) ifelse(few, wide, drawn), wide, drawn)
}

# How many rows of the smaller class the pairs that go against the rest amount to.
misplaced_rows <- function(estimate, spread) {
  pmin.int(spread$effective_pos, spread$effective_neg) * pmin.int(estimate, 1 - estimate)
}

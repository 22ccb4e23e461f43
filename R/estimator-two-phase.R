# Two-phase samples, in which rows with some scores were verified less often and weigh more. The few
# such rows of a class make most of its variance, and a sample that lacks them can't show it.
# Intervals and tests therefore allow for one more, which is called unseen.

# NULL where no class lacks heavy rows. Otherwise `pos` and `neg`: by cell, the share of that class
# that one more heavy row would have, or 0. `cells` are those of delong_cells(), without clusters.
unseen_shares <- function(study, cells = NULL) {
  if (!identical(study$design$weight_type, "sampling")) {
    return(NULL)
  }
  if (is.null(cells) || !is.null(study$design$cluster)) {
    cells <- delong_cells(without_clusters(study))
  }
  shares <- list(pos = unseen_share(cells, "_pos", "_neg"),
                 neg = unseen_share(cells, "_neg", "_pos"))
  if (!any(shares$pos > 0, shares$neg > 0)) {
    return(NULL)
  }
  check_backend(study$backend, list(weights = "rows"))
  shares <- Map(function(share, other) share * weights_follow_score(study, other), shares,
                c(FALSE, TRUE))
  if (any(shares$pos > 0, shares$neg > 0)) shares
}

# The `other` class shows what a heavy row weighs. Where all its rows are heavy, as in a
# case-control study, this one was taken whole. Simulated intervals hold their level from six heavy
# rows, or from so many light ones that another heavy row is lost among them.
unseen_share <- function(cells, own, other) {
  of <- function(name, side) cells[[paste0(name, side)]]
  heavy <- of("n", other) / of("effective", other)
  times <- heavy / (of("n", own) / of("units", own))
  seen <- of("units", own) * (of("units", own) / of("effective", own) - 1) / (times - 1)^2
  lacks <- times >= 2 & seen < 6 & of("units", own) < 20 * times^2 &
    of("effective", other) < 0.9 * of("units", other)
  ifelse(lacks %in% TRUE, heavy / (of("n", own) + heavy), 0)
}

# By cell, whether the score ranks the heavier rows of one class apart from the lighter:
# with an AUC beyond 0.25 or 0.75, and by as many standard errors as one heavy row can show.
weights_follow_score <- function(study, positive) {
  in_class <- positive_flags(study$outcome$truths[[1]]) %in% positive
  weights <- study$design$weights$values * in_class
  group <- row_groups(study)
  total <- function(values) sum_by(values, group, nrow(study$groups$keys))[group]
  heavy <- replace(weights > total(weights) / total(weights > 0), weights == 0, NA)
  scores <- lapply(study$scores$values, function(score) if (NCOL(score) > 1) score[, 1] else score)
  cells <- compute_pairs(derive_study(
    study, outcome = list(truths = list(flag_truth(heavy))), design = list(),
    scores = changed(study$scores, values = scores)
  ))
  lead <- abs(cells$auc - 0.5)
  clear <- lead > 0.25 & lead > 1.6 * sqrt((1 / cells$n_pos + 1 / cells$n_neg) / 12)
  earlier_groups <- (cell_group(study) - 1L) %/% horizon_count(study)
  clear[earlier_groups * length(study$predictors) + cell_predictor(study)] %in% TRUE
}

# For an analysis: by cell, the larger of the two shares, or NULL.
unseen_row <- function(analysis) {
  if (!identical(analysis$study$design$weight_type, "sampling")) {
    return(NULL)
  }
  shares <- shared(analysis, "unseen", as.list(unseen_shares(
    analysis$study, if (analysis$task != "paired") analysis$cache$auc$cells
  )))
  if (length(shares) > 0) pmax.int(shares$pos, shares$neg)
}

# By cell, the variance that an unseen row adds to a measure whose method has no remedy of its own.
# It is taken to move the estimate by twice its share, on the measure's scale.
unseen_variance <- function(measure, analysis, estimate) {
  share <- unseen_row(analysis)
  if (is.null(share)) 0 else (2 * share / interval_scales[[measure$scale]]$slope(estimate))^2
}

# The `rows` that a `rate` is worth, once an unseen row with this `share` of them goes against it.
with_unseen_row <- function(rows, rate, share) {
  step <- share * pmax.int(rate, 1 - rate)
  pmin.int(rows, (rate * (1 - rate) + step) / (rate * (1 - rate) / rows + step^2))
}

# For points that are these `cell`s: the weight of an unseen row of each class, or 0.
unseen_weights <- function(study, cells, cell) {
  shares <- unseen_shares(study) %||% list(pos = 0, neg = 0)
  totals <- cells[c("n_pos", "n_neg")]
  Map(function(share, total) (total * share / (1 - share))[cell], shares, totals)
}

# Samples as they come: cohorts of unequal size, class sizes that chance decides, two-phase weights,
# and tests that differ on few rows.
# The shared functions are in bench/coverage.R, where lintr does not look.
# nolint start: object_usage_linter.

unequal <- function(studies, n_pos, n_neg, auc) {
  arm <- function(arm, ...) cbind(binormal_studies(studies, ..., auc), arm)
  two <- rbind(arm(1, n_pos, n_neg), arm(2, 200, 200))
  compare <- function(verb, rows, ...) {
    noting_warnings(verb(rows, y, s, ..., between = arm, by = study))
  }
  rates <- compare(roc_compare, two, threshold = binormal_shift(auc) / 2)
  list(
    `auc_compare(between =), unequal` = rejects(compare(auc_compare, two)),
    `auc_compare(between =), omnibus, unequal` =
      rejects(compare(auc_compare, rbind(two, arm(3, 200, 200)), contrast = "omnibus")),
    `roc_compare(threshold, between), unequal` = rejects(rates[rates$metric == "sensitivity", ]),
    `roc_compare(specificity, between), unequal` =
      rejects(compare(roc_compare, two, specificity = 0.8))
  )
}

# The new test misses `margin` more of the cases than the old, and finds a share `gained` that the
# old one misses. `sites` that are clusters differ in how often the new one fails.
inferior <- function(studies, n_pos, margin, gained, sites) {
  rows <- binormal_studies(studies, n_pos, 2, 0.5)
  rows$site <- rep_len(seq_len(max(sites, 1)), n_pos + 2)
  site <- vctrs::vec_group_id(rows[c("study", "site")])
  effect <- stats::runif(max(site), 0, 2)[site]
  draw <- stats::runif(nrow(rows))
  rows$new <- as.integer(draw > (margin + gained) * if (sites > 0) effect else 1)
  rows$old <- as.integer(draw < 1 - gained)
  result <- noting_warnings(roc_compare(
    rows, y, c(old, new), threshold = 1, margin = -margin, alternative = "greater", by = study,
    cluster = !!if (sites > 0) rows$site
  ))
  list(`roc_compare(threshold, margin)` = rejects(result[result$metric == "sensitivity", ]))
}

by_chance <- function(studies, n, prevalence, auc) {
  y <- stats::rbinom(studies * n, 1, prevalence)
  rows <- data.frame(study = rep(seq_len(studies), each = n), y,
                     s = stats::rnorm(studies * n, y * binormal_shift(auc)))
  precision <- function(recall) {
    fpr <- stats::pnorm(stats::qnorm(recall) - binormal_shift(auc))
    recall * prevalence / (recall * prevalence + fpr * (1 - prevalence))
  }
  run <- function(verb, ...) noting_warnings(verb(rows, y, s, ..., level = 0.95, by = study))
  band <- function(type) {
    band <- run(pr_band, type = type, n = 11, times = 200)
    band$held <- band$conf_low <= precision(band$recall) & precision(band$recall) <= band$conf_high
    band[band$recall > 0 & band$recall < 1, ]
  }
  each <- band("pointwise")
  whole <- band("simultaneous")
  at <- function(recall) rate("coverage", each$held[abs(each$recall - recall) < 1e-9])
  cutoffs <- run(roc_cutoff, method = "accuracy", times = 200)
  labelled <- function(rates) stats::setNames(rates, paste0(names(rates), ", random classes"))
  labelled(list(
    `pr_band(), at recall 0.2` = at(0.2), `pr_band(), at recall 0.9` = at(0.9),
    `pr_band(), simultaneous` = rate("coverage", c(tapply(whole$held, whole$study, all))),
    `pr_area()` = covers(run(pr_area, times = 200), mean(precision(stats::ppoints(1e4))),
                         "average_precision_low", "average_precision_high"),
    `roc_metrics(), precision` = covers(run(roc_metrics, threshold = binormal_shift(auc)),
                                        precision(0.5), "precision_low", "precision_high"),
    # The error rate is least where the two weighted densities cross.
    `roc_cutoff(), accuracy` = covers(
      cutoffs[!duplicated(cutoffs$study), ],
      binormal_shift(auc) / 2 - stats::qlogis(prevalence) / binormal_shift(auc),
      "threshold_low", "threshold_high"
    )
  ))
}

# Every high score is verified, and one in `one_in` of the others.
two_phase <- function(studies, n_pos, n_neg, one_in) {
  rows <- binormal_studies(studies, n_pos, n_neg, 0.8)
  rows$w <- ifelse(rows$s > 0.5, 1, one_in)
  rows <- rows[stats::runif(nrow(rows)) < 1 / rows$w, ]
  weighted <- function(verb, ...) {
    noting_warnings(verb(rows, y, s, ..., weights = w, weight_type = "sampling", by = study))
  }
  list(
    `auc_interval(), two-phase` = covers(weighted(auc_interval), 0.8),
    `roc_metrics(), two-phase` = covers(
      weighted(roc_metrics, threshold = 0.5, level = 0.95),
      stats::pnorm(binormal_shift(0.8) - 0.5), "sensitivity_low", "sensitivity_high"
    )
  )
}

rbind(
  search_designs(
    merge(data.frame(n_pos = c(7, 20, 20, 60), n_neg = c(50, 20, 100, 60)),
          crossing(auc = c(0.6, 0.8, 0.9, 0.96))), unequal, 400, 2000, keep = 1
  ),
  search_designs(
    crossing(n_pos = c(60, 120, 400), margin = c(0.05, 0.1), gained = c(0, 0.05), sites = c(0, 12)),
    inferior, 500, 3000
  ),
  search_designs(crossing(n = c(80, 300), prevalence = c(0.15, 0.5), auc = c(0.6, 0.85)),
                 by_chance, 200, 800, keep = 1),
  search_designs(crossing(n_pos = c(50, 100, 400), n_neg = c(100, 600), one_in = c(4, 10, 20)),
                 two_phase, 400, 2000, keep = 1)
)
# nolint end

# Intervals and tests for rates: at a threshold, and read off the curve.
# The shared functions are in bench/coverage.R, where lintr does not look.
# nolint start: object_usage_linter.

true_sensitivity <- function(specificity, auc, sd_pos = 1) {
  stats::pnorm((binormal_shift(auc, sd_pos) - stats::qnorm(specificity)) / sd_pos)
}

# A second score `z` with the same curve as `s`.
with_rival <- function(rows, auc, sd_pos = 1, correlation = 0.5) {
  mean <- rows$y * binormal_shift(auc, sd_pos)
  noise <- stats::rnorm(nrow(rows), 0, 1 + rows$y * (sd_pos - 1))
  transform(rows, z = mean + correlation * (s - mean) + sqrt(1 - correlation^2) * noise)
}

independent <- function(studies, n_pos, n_neg, auc, sd_pos, specificity) {
  rows <- with_rival(binormal_studies(studies, n_pos, n_neg, auc, sd_pos), auc, sd_pos)
  halves <- rbind(cbind(rows[c("study", "y", "s")], half = 1),
                  cbind(binormal_studies(studies, n_pos, n_neg, auc, sd_pos), half = 2))
  cut <- stats::qnorm(specificity)
  paired <- noting_warnings(roc_compare(rows, y, c(s, z), threshold = cut, by = study))
  list(
    `roc_at()` = covers(noting_warnings(roc_at(rows, y, s, specificity = specificity, by = study)),
                        true_sensitivity(specificity, auc, sd_pos)),
    `roc_compare(threshold), McNemar` = rejects(paired[paired$metric == "sensitivity", ]),
    `roc_compare(threshold), interval` = covers(paired[paired$metric == "sensitivity", ], 0),
    `roc_compare(specificity)` = rejects(noting_warnings(
      roc_compare(rows, y, c(s, z), specificity = specificity, by = study)
    )),
    `roc_compare(specificity, between)` = rejects(noting_warnings(
      roc_compare(halves, y, s, specificity = specificity, between = half, by = study)
    ))
  )
}

# Each site shifts all its scores, or its cases' alone, by an effect with this share of variance.
clustered <- function(studies, sites, uneven, effect, share) {
  size <- round(200 / sites * if (uneven) seq(0.3, 1.7, length.out = sites) else rep(1, sites))
  site <- rep(seq_len(studies * sites), rep(size, studies))
  y <- stats::rbinom(length(site), 1, 0.5)
  own <- if (effect == "all") share else share * y
  draw <- function() {
    y * binormal_shift(0.8) + sqrt(own) * stats::rnorm(studies * sites)[site] +
      sqrt(1 - own) * stats::rnorm(length(y))
  }
  rows <- data.frame(study = (site - 1) %/% sites, site, y, s = draw(), z = draw())
  sensitivity <- true_sensitivity(0.8, 0.8)
  cut <- stats::qnorm(0.8)
  metrics <- noting_warnings(
    roc_metrics(rows, y, s, threshold = cut, level = 0.95, cluster = site, by = study)
  )
  metric <- function(name, truth) {
    covers(metrics, truth, paste0(name, "_low"), paste0(name, "_high"))
  }
  by_site <- function(verb, ...) {
    result <- noting_warnings(verb(rows, y, ..., cluster = site, by = study))
    result[!duplicated(result$study), ]
  }
  list(
    `roc_at(cluster)` = covers(by_site(roc_at, s, specificity = 0.8), sensitivity),
    `roc_metrics(cluster), sensitivity` = metric("sensitivity", sensitivity),
    `roc_metrics(cluster), precision` = metric("precision", sensitivity / (sensitivity + 0.2)),
    `roc_metrics(cluster), likelihood ratio` = metric("lr_pos", sensitivity / 0.2),
    `roc_compare(threshold, cluster)` = rejects(by_site(roc_compare, c(s, z), threshold = cut)),
    `roc_compare(specificity, cluster)` = rejects(by_site(roc_compare, c(s, z), specificity = 0.8))
  )
}

# Every high score is verified, and one in `one_in` of the others.
verified <- function(studies, n, one_in, specificity) {
  rows <- binormal_studies(studies, n, n, 0.8)
  rows$w <- ifelse(rows$s > 0.5, 1, one_in)
  rows <- rows[stats::runif(nrow(rows)) < 1 / rows$w, ]
  truth <- true_sensitivity(specificity, 0.8)
  weighted <- function(verb, ...) {
    noting_warnings(verb(rows, y, s, ..., weights = w, weight_type = "sampling", by = study))
  }
  list(
    `roc_at(weights)` = covers(weighted(roc_at, specificity = specificity), truth),
    `roc_metrics(weights), sensitivity` = covers(
      weighted(roc_metrics, threshold = stats::qnorm(specificity), level = 0.95), truth,
      "sensitivity_low", "sensitivity_high"
    )
  )
}

rbind(
  search_designs(
    crossing(n_pos = c(25, 100), n_neg = c(50, 200), auc = c(0.7, 0.93), sd_pos = c(1, 2),
             specificity = 0.9),
    independent, screen = 400, confirm = 1500, keep = 1
  ),
  search_designs(
    crossing(sites = c(4, 8, 25), uneven = c(FALSE, TRUE), effect = c("all", "cases"), share = 0.2),
    clustered, screen = 300, confirm = 1200, keep = 1
  ),
  search_designs(
    crossing(n = c(100, 400), one_in = c(2, 5), specificity = c(0.65, 0.9)), verified,
    screen = 400, confirm = 1500, keep = 1
  )
)
# nolint end

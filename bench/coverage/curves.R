# Intervals and tests for areas other than the AUC, and bands: from a bootstrap in small samples,
# and without one from the smallest sizes that count as large.
# The shared functions are in bench/coverage.R, where lintr does not look.
# nolint start: object_usage_linter.

as_recorded <- function(score, design) {
  if (design == "ties") round(score * 2) / 2 else score
}

# Studies with `n_pos` and `n_neg` rows on average, and two scores `s` and `z` that are equally
# good. The weights are worth three quarters of their rows. A cluster has 20 rows, and makes up a
# third of their scores' variance. A second phase keeps a tenth of the rows with low scores.
curve_studies <- function(studies, n_pos, n_neg, auc, sd_pos, design) {
  n <- round((n_pos + n_neg) * switch(design, weights = 4 / 3, `two-phase` = 5, 1))
  rows <- data.frame(study = rep(seq_len(studies), each = n), id = seq_len(studies * n))
  rows$y <- stats::rbinom(nrow(rows), 1, n_pos / (n_pos + n_neg))
  rows$w <- stats::rlnorm(nrow(rows), sdlog = sqrt(log(4 / 3)))
  if (design == "clusters") {
    rows$id <- (rows$id - 1) %/% 20 + 1
  }
  noise <- function() {
    sqrt(1 / 3) * stats::rnorm(2 * max(rows$id))[2 * rows$id - rows$y] +
      sqrt(2 / 3) * stats::rnorm(nrow(rows))
  }
  common <- noise()
  for (name in c("s", "z")) {
    score <- (common + noise()) / sqrt(2) * (1 + rows$y * (sd_pos - 1))
    rows[[name]] <- as_recorded(score + rows$y * binormal_shift(auc, sd_pos), design)
  }
  if (design == "two-phase") {
    rows$w <- ifelse(rows$s + rows$z > 1, 1, 10)
    rows <- rows[stats::runif(nrow(rows)) < 1 / rows$w, ]
  }
  rows
}

# Each class's quantiles, weighted by its size.
curve_population <- function(n_pos, n_neg, auc, sd_pos, design) {
  deviates <- stats::qnorm(stats::ppoints(1e5))
  score <- c(binormal_shift(auc, sd_pos) + sd_pos * deviates, deviates)
  data.frame(y = rep(1:0, each = 1e5), s = as_recorded(score, design),
             w = rep(c(n_pos, n_neg), each = 1e5))
}

# A function that calls a verb on every study. Small samples get a short bootstrap, to save time.
on_studies <- function(rows, design, bootstrap) {
  arguments <- c(
    switch(design, `two-phase` = , weights = list(weights = "w", weight_type = "sampling"),
           clusters = list(cluster = "id")),
    if (bootstrap) list(times = 200), by = "study"
  )
  function(verb, ..., score = "s") {
    noting_warnings(do.call(verb, c(list(rows, "y", score, ...), arguments)))
  }
}

named_by_side <- function(rates, bootstrap) {
  stats::setNames(rates, paste0(names(rates), if (bootstrap) ", bootstrap" else ", large samples"))
}

areas <- function(studies, n_pos, n_neg, bootstrap, auc, sd_pos, design) {
  run <- on_studies(curve_studies(studies, n_pos, n_neg, auc, sd_pos, design), design, bootstrap)
  population <- curve_population(n_pos, n_neg, auc, sd_pos, design)
  area <- function(verb, name, ...) {
    covers(run(verb, level = 0.95, ...), verb(population, y, s, ..., weights = w)[[name]],
           paste0(name, "_low"), paste0(name, "_high"))
  }
  # Without a bootstrap, about the narrowest ranges that need none.
  width <- if (bootstrap) c(0.2, 0.2) else 40 / c(n_pos, n_neg)
  named_by_side(bootstrap = bootstrap, list(
    `pr_area()` = area(pr_area, "average_precision"),
    `pr_area(prevalence =)` =
      area(pr_area, "interpolated", prevalence = width[[2]] / (1 + width[[2]])),
    `auc_partial(fpr =)` = area(auc_partial, "pauc", fpr = c(0, width[[2]])),
    `auc_partial(tpr =)` = area(auc_partial, "pauc", tpr = c(1 - width[[1]], 1)),
    `auc_compare(fpr =)` = rejects(run(auc_compare, fpr = c(0, width[[2]]), score = c("s", "z")))
  ))
}

bands <- function(studies, n_pos, n_neg, bootstrap, auc, sd_pos, design) {
  run <- on_studies(curve_studies(studies, n_pos, n_neg, auc, sd_pos, design), design, bootstrap)
  population <- curve_population(n_pos, n_neg, auc, sd_pos, design)
  rates <- 1:19 / 20
  tpr <- roc_at(population, y, s, specificity = 1 - rates, weights = w, weight_type = "sampling")
  fpr <- roc_at(population, y, s, sensitivity = rates, weights = w, weight_type = "sampling")
  precision <- rates * n_pos / (rates * n_pos + (1 - fpr$specificity) * n_neg)
  coverage <- function(verb, name, truth, along, at) {
    inner <- function(type) {
      band <- run(verb, type = type, n = 21)
      band[band[[3]] > 0 & band[[3]] < 1, ]
    }
    each <- inner("pointwise")
    whole <- inner("simultaneous")
    held <- tapply(whole$conf_low <= truth & truth <= whole$conf_high, whole$study, all)
    found <- lapply(at, function(rate) covers(each[each[[3]] == rate, ], truth[rates == rate]))
    found <- c(found, list(rate("coverage", c(held), width = whole$conf_high - whole$conf_low)))
    stats::setNames(found, paste0(name, ", ", c(paste("at", along, at), "simultaneous")))
  }
  c(named_by_side(coverage(roc_band, "roc_band()", tpr$sensitivity, "fpr", c(0.1, 0.5)), bootstrap),
    if (bootstrap) coverage(pr_band, "pr_band()", precision, "recall", c(0.2, 0.7)))
}

sizes <- data.frame(n_pos = c(20, 30, 100, 140, 140, 500), n_neg = c(20, 150, 30, 140, 700, 140),
                    bootstrap = rep(c(TRUE, FALSE), each = 3))
scores <- data.frame(auc = c(0.65, 0.8, 0.93, 0.99), sd_pos = c(1, 2, 1, 2))
designs <- merge(merge(sizes, scores),
                 crossing(design = c("plain", "ties", "weights", "two-phase", "clusters")))
designs <- designs[designs$design != "clusters" | designs$n_pos + designs$n_neg > 100, ]
# Two-phase samples of these sizes are all small.
designs <- designs[designs$design != "two-phase" | designs$bootstrap, ]
set.seed(1)
of_areas <- search_designs(designs, areas, screen = 100, confirm = 1000, keep = 1)
set.seed(1)
of_bands <- search_designs(designs[designs$auc %in% c(0.65, 0.93), ], bands, screen = 60,
                           confirm = 400, keep = 1)
rbind(of_areas, of_bands)
# nolint end

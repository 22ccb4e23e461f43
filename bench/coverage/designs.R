# Intervals and paired tests with clusters, sampling weights, and groups as the units.
# The shared functions are in bench/coverage.R, where lintr does not look.
# nolint start: object_usage_linter.

# `sizes` are the clusters' rows. `icc` of each score's variance is shared by a cluster's rows of
# one class. In "mixed" clusters the classes alternate; otherwise each cluster holds one.
clustered_studies <- function(studies, sizes, classes, auc, icc) {
  cluster <- rep(seq_len(studies * length(sizes)), rep(sizes, studies))
  y <- if (classes == "mixed") seq_along(cluster) %% 2 else cluster %% 2
  score <- function() {
    y * binormal_shift(auc) + stats::rnorm(length(y), sd = sqrt(1 - icc)) +
      stats::rnorm(2 * max(cluster), sd = sqrt(icc))[2 * cluster - y]
  }
  data.frame(study = rep(seq_len(studies), each = sum(sizes)), cluster, y, s = score(), z = score())
}

# Even numbers of rows, of which the largest is about `spread` times the smallest.
cluster_sizes <- function(clusters, rows, spread) {
  sizes <- spread^seq(0, 1, length.out = clusters)
  2 * ceiling(rows / 2 * sizes / sum(sizes))
}

cluster_designs <- crossing(clusters = c(4, 6, 12, 40), spread = c(1, 10),
                            classes = c("mixed", "apart"), auc = c(0.7, 0.9), icc = c(0, 0.3))
clusters <- search_designs(
  subset(cluster_designs, classes == "mixed" | clusters > 4),
  function(studies, clusters, spread, classes, auc, icc) {
    rows <- clustered_studies(studies, cluster_sizes(clusters, 240, spread), classes, auc, icc)
    rates <- list(
      covers(noting_warnings(auc_interval(rows, y, s, cluster = cluster, by = study)), auc),
      rejects(noting_warnings(auc_compare(rows, y, c(s, z), cluster = cluster, by = study)))
    )
    methods <- c("auc_interval(cluster =)", "auc_compare(cluster =)")
    stats::setNames(rates, paste0(methods, if (clusters <= 6) ", 4 or 6 clusters"))
  }, 500, 4000
)

resampled <- search_designs(
  crossing(clusters = c(4, 6, 20), spread = c(1, 10)),
  function(studies, clusters, spread) {
    rows <- clustered_studies(studies, cluster_sizes(clusters, 120, spread), "mixed", 0.8, 0.3)
    list(`auc_interval(cluster =), bootstrap` = covers(noting_warnings(
      auc_interval(rows, y, s, cluster = cluster, method = "bootstrap", times = 400, by = study)
    ), 0.8))
  }, 300, 2000, keep = 1
)

groups <- search_designs(
  crossing(groups = c(5, 10, 50), spread = c(1, 10), auc = c(0.7, 0.9),
           average = c("pairs", "equal", "cases")),
  function(studies, groups, spread, auc, average) {
    rows <- clustered_studies(studies, cluster_sizes(groups, 300, spread), "mixed", auc, 0.1)
    list(
      `auc_within()` = covers(noting_warnings(
        auc_within(rows, y, s, within = cluster, average = average, level = 0.95, by = study)
      ), auc),
      `auc_compare(within =)` = rejects(noting_warnings(
        auc_compare(rows, y, c(s, z), within = cluster, average = average, by = study)
      ))
    )
  }, 500, 4000
)

# Weights are log-normal, with `sd_log` as the standard deviation of their logarithm.
weights <- search_designs(
  crossing(n_pos = c(30, 150), sd_log = c(0.5, 1, 1.5), auc = c(0.7, 0.9)),
  function(studies, n_pos, sd_log, auc) {
    rows <- binormal_studies(studies, n_pos, 150, auc)
    rows$z <- binormal_studies(studies, n_pos, 150, auc)$s
    rows$w <- stats::rlnorm(nrow(rows), sdlog = sd_log)
    list(
      `auc_interval(weights =)` = covers(noting_warnings(
        auc_interval(rows, y, s, weights = w, weight_type = "sampling", by = study)
      ), auc),
      `auc_compare(weights =)` = rejects(noting_warnings(
        auc_compare(rows, y, c(s, z), weights = w, weight_type = "sampling", by = study)
      ))
    )
  }, 1000, 5000
)
# Few cases, each among controls in a cluster of `size` rows.
few_cases <- search_designs(
  crossing(n_pos = c(3, 10), size = c(1, 5), auc = c(0.6, 0.9)),
  function(studies, n_pos, size, auc) {
    rows <- binormal_studies(studies, n_pos, 100, auc)
    rows$cluster <- seq_len(n_pos + 100) %% (100 / size)
    list(`auc_interval(cluster =), few cases` =
           covers(noting_warnings(auc_interval(rows, y, s, cluster = cluster, by = study)), auc))
  }, 500, 3000
)
# One case and its `controls` in each set.
matched <- search_designs(
  crossing(sets = c(4, 10, 30), controls = c(1, 4, 30), auc = c(0.6, 0.8, 0.95)),
  function(studies, sets, controls, auc) {
    rows <- binormal_studies(studies * sets, 1, controls, auc)
    rows <- transform(rows, set = study, study = (study - 1) %/% sets)
    list(`auc_within(), matched sets` = covers(
      noting_warnings(auc_within(rows, y, s, within = set, level = 0.95, by = study)), auc
    ))
  }, 500, 3000
)
rbind(few_cases, matched, clusters, resampled, groups, weights)
# nolint end

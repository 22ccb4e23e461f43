# Intervals for the AUC of three classes, each of whose scores has the same AUC against any other.
# The shared functions are in bench/coverage.R, where lintr does not look.
# nolint start: object_usage_linter.

# `nested` clusters hold one class each, as a patient's images do. Others are sites, in which the
# scores work better or worse. With as many clusters as rows there are none.
three_classes <- function(studies, n, clusters, nested, auc) {
  unit <- rep(seq_len(studies * clusters), each = n / clusters)
  class <- (if (nested) unit else seq_along(unit)) %% 3 + 1
  rows <- data.frame(study = (unit - 1) %/% clusters, unit, y = letters[class])
  for (i in 1:3) {
    share <- 0.2 * (nested | class == i)
    rows[[letters[[i]]]] <- (class == i) * binormal_shift(auc) +
      sqrt(share) * stats::rnorm(max(unit))[unit] + sqrt(1 - share) * stats::rnorm(length(unit))
  }
  rows
}

independent <- function(studies, n, auc) {
  rows <- three_classes(studies, n, n, TRUE, auc)
  result <- noting_warnings(auc_multiclass(rows, y, a:c, level = 0.95, times = 200, by = study))
  list(`auc_multiclass()` = covers(result, auc))
}

clustered <- function(studies, clusters, nested, auc) {
  rows <- three_classes(studies, 180, clusters, nested, auc)
  result <- noting_warnings(auc_multiclass(rows, y, a:c, level = 0.95, cluster = unit, by = study))
  list(`auc_multiclass(cluster)` = covers(result, auc))
}

# Chance decides the class sizes, and the rarest class is the hardest to tell.
by_chance <- function(studies, n, rare) {
  draw <- function(studies, n) {
    class <- sample(3, studies * n, TRUE, c(1 - rare, 1 - rare, 2 * rare))
    scores <- lapply(c(a = 1, b = 2, c = 3), function(i) {
      stats::rnorm(length(class), (class == i) * binormal_shift(c(0.97, 0.97, 0.6)[[i]]))
    })
    data.frame(study = rep(seq_len(studies), each = n), y = letters[class], scores)
  }
  rows <- draw(studies, n)
  population <- draw(1, 1e6)
  methods <- c(`auc_multiclass(), weighted, random classes` = "weighted",
               `auc_multiclass(), micro, random classes` = "micro")
  lapply(methods, function(method) {
    covers(noting_warnings(
      auc_multiclass(rows, y, a:c, method = method, level = 0.95, times = 100, by = study)
    ), auc_multiclass(population, y, a:c, method = method)$auc)
  })
}

rbind(
  search_designs(crossing(n = c(9, 30, 90), auc = c(0.7, 0.93)), independent, 300, 1000, keep = 1),
  search_designs(crossing(clusters = c(6, 12, 30), nested = c(FALSE, TRUE), auc = c(0.7, 0.93)),
                 clustered, 300, 1500, keep = 1),
  measure_designs(crossing(n = 150, rare = c(0.15, 0.3)), by_chance, 1000)
)
# nolint end

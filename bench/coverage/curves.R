# Intervals for areas other than the AUC, and bands.
# The shared functions are in bench/coverage.R, where lintr does not look.
# nolint start: object_usage_linter.

true_fpr <- function(recall, auc, sd_pos) {
  stats::pnorm(sd_pos * stats::qnorm(recall) - binormal_shift(auc, sd_pos))
}

true_tpr <- function(fpr, auc, sd_pos) {
  stats::pnorm((binormal_shift(auc, sd_pos) + stats::qnorm(fpr)) / sd_pos)
}

true_precision <- function(recall, n_pos, n_neg, auc, sd_pos) {
  recall * n_pos / (recall * n_pos + true_fpr(recall, auc, sd_pos) * n_neg)
}

areas <- function(studies, n_pos, n_neg, auc, sd_pos) {
  rows <- binormal_studies(studies, n_pos, n_neg, auc, sd_pos)
  grid <- (seq_len(1e4) - 0.5) / 1e4
  area <- function(verb, name, truth, ...) {
    result <- noting_warnings(verb(rows, y, s, ..., level = 0.95, times = 200, by = study))
    covers(result, truth, paste0(name, "_low"), paste0(name, "_high"))
  }
  list(
    `pr_area()` = area(pr_area, "average_precision",
                       mean(true_precision(grid, n_pos, n_neg, auc, sd_pos))),
    `auc_partial()` = area(auc_partial, "pauc", 0.2 * mean(true_tpr(0.2 * grid, auc, sd_pos)),
                           fpr = c(0, 0.2))
  )
}

bands <- function(studies, n_pos, n_neg, auc, sd_pos) {
  rows <- binormal_studies(studies, n_pos, n_neg, auc, sd_pos)
  band <- function(verb, type) {
    result <- noting_warnings(verb(rows, y, s, type = type, times = 200, n = 11, by = study))
    along <- result[[3]]
    truth <- if (identical(verb, pr_band)) {
      true_precision(along, n_pos, n_neg, auc, sd_pos)
    } else {
      true_tpr(along, auc, sd_pos)
    }
    held <- result$conf_low <= truth & truth <= result$conf_high
    data.frame(result, along, held)[along > 0 & along < 1, ]
  }
  at <- function(band, value) {
    rate("coverage", band$held[band$along == value], band$warned[band$along == value])
  }
  whole <- function(band) {
    rate("coverage", c(tapply(band$held, band$study, all)), c(tapply(band$warned, band$study, any)))
  }
  roc <- band(roc_band, "pointwise")
  pr <- band(pr_band, "pointwise")
  list(
    `roc_band(), at fpr 0.1` = at(roc, 0.1), `roc_band(), at fpr 0.5` = at(roc, 0.5),
    `roc_band(), simultaneous` = whole(band(roc_band, "simultaneous")),
    `pr_band(), at recall 0.2` = at(pr, 0.2), `pr_band(), at recall 0.7` = at(pr, 0.7),
    `pr_band(), simultaneous` = whole(band(pr_band, "simultaneous"))
  )
}

sizes <- data.frame(n_pos = c(20, 30, 100), n_neg = c(20, 150, 30))
rbind(
  search_designs(merge(sizes, crossing(auc = c(0.65, 0.8, 0.93), sd_pos = c(1, 2))), areas,
                 screen = 400, confirm = 2000),
  search_designs(merge(sizes, crossing(auc = c(0.7, 0.9), sd_pos = 1)), bands,
                 screen = 200, confirm = 600, keep = 1)
)
# nolint end

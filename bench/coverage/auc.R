# Intervals for one AUC of a continuous score, on independent rows.
# The shared functions are in bench/coverage.R, where lintr does not look.
# nolint start: object_usage_linter.
measure <- function(methods) {
  function(studies, n_pos, n_neg, auc, sd_pos) {
    rows <- binormal_studies(studies, n_pos, n_neg, auc, sd_pos)
    lapply(methods, function(method) {
      result <- noting_warnings(auc_interval(rows, y, s, method = method, times = 500, by = study))
      covers(result, auc)
    })
  }
}
designs <- crossing(n_pos = c(20, 100), n_neg = c(20, 100, 500), auc = c(0.7, 0.9, 0.97),
                    sd_pos = c(1, 2))
few <- merge(data.frame(n_pos = c(2, 3, 5, 10, 2, 4, 10), n_neg = c(200, 200, 200, 200, 2, 8, 10)),
             crossing(auc = c(0.6, 0.85, 0.97), sd_pos = c(1, 2)))
rbind(
  search_designs(few, measure(c(`auc_interval(), 2 to 10 in a class` = "logit")), 1000, 5000, 3),
  search_designs(designs, measure(c(
    `auc_interval()` = "logit", `auc_interval(), Wald` = "wald"
  )), 600, 5000),
  search_designs(subset(designs, n_neg <= 100 & auc <= 0.9),
                 measure(c(`auc_interval(), bootstrap` = "bootstrap")), 300, 2000),
  measure_designs(crossing(n_pos = 20, n_neg = c(20, 100), auc = 0.95, sd_pos = 1),
                  measure(c(`auc_interval(), bootstrap` = "bootstrap")), 2000)
)
# nolint end

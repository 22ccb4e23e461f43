# Stores a result of each verb from the installed version, for test-compat-stored.R. Run it from the
# top of the package at a release that changes what a result holds, and keep the older files.
library(exactroc)
set.seed(1)
rows <- data.frame(y = rep(0:1, 20), fold = rep(1:2, each = 20), w = rep(1:4, 10))
rows$a <- round(rows$y + rnorm(40), 1)
rows$b <- round(rnorm(40) - rows$y, 1)
rows$surv <- survival::Surv(sample(40), rows$w > 1)
points <- roc_points(rows, y, a, by = fold)

results <- list(
  auc_exact = auc_exact(rows, y, c(a, b), direction = c(a = "higher", b = "lower"), weights = w),
  auc_interval = auc_interval(rows, y, a, by = fold),
  auc_compare = auc_compare(rows, y, c(a, b)),
  auc_partial = auc_partial(rows, y, a, fpr = c(0, 0.5), level = 0.9),
  auc_multiclass = auc_multiclass(rows, y, c(`1` = a, `0` = b), method = "each", level = 0.9),
  auc_within = auc_within(rows, y, a, within = fold, level = 0.9),
  auc_pairs = auc_pairs(rows[1:6, ], y, a),
  auc_influence = auc_influence(rows, y, a),
  roc_summary = roc_summary(rows, y, a),
  roc_points = points,
  roc_hull = roc_hull(points),
  roc_average = roc_average(points, fold, over_type = "folds"),
  roc_band = roc_band(rows, y, a, n = 11),
  roc_smooth = roc_smooth(rows, y, a, n = 11),
  roc_metrics = roc_metrics(rows, y, a, threshold = 0:1),
  roc_cutoff = roc_cutoff(rows, y, a, level = 0.95),
  roc_gains = roc_gains(rows, y, a, bins = 4),
  pr_points = pr_points(rows, y, a),
  pr_area = pr_area(rows, y, a),
  pr_band = pr_band(rows, y, a, n = 11),
  pr_average = roc_average(pr_points(rows, y, a, by = fold), fold, over_type = "folds"),
  roc_multiclass = roc_multiclass(rows, y, c(`1` = a, `0` = b)),
  roc_at = roc_at(rows, y, a, specificity = 0.5),
  roc_compare = roc_compare(rows, y, c(a, b), threshold = 0),
  roc_theory = roc_theory(function(x) dnorm(x, 1), dnorm, c(-5, 6), n = 11),
  auc_power = auc_power(0.8, power = 0.9, ratio = 1:2),
  auc_test = auc_test(rows, y, c(a, b)),
  auc_screen = auc_screen(as.matrix(rows[c("a", "b")]), rows$y),
  c_index = c_index(rows, surv, a),
  c_compare = c_compare(rows, surv, c(a, b)),
  event_interval = auc_interval(rows, event_by(surv, c(10, 20)), a),
  event_points = roc_points(rows, event_by(surv, c(10, 20)), a),
  calibration_points = calibration_points(rows, y, plogis(a), level = 0.9),
  calibration_summary = calibration_summary(rows, y, plogis(a), level = 0.9),
  net_benefit = net_benefit(rows, y, plogis(a), threshold = 1:5 / 10),
  calibration_fit = calibration_points(rows, y, c(risk = plogis(a)), method = "logistic"),
  score_summary = score_summary(rows, y, plogis(a), threshold = 0.5),
  score_compare = score_compare(rows, y, c(a, b), threshold = 0),
  score_centres = score_summary(rows, y, a, over = ceiling(seq_along(y) / 10),
                                over_type = "centres"),
  score_event = score_summary(rows, event_by(surv, c(10, 20)), a),
  score_optimism = score_summary(glm(y ~ a + w, binomial, rows), times = 20),
  band_centres = roc_band(rows, y, a, n = 11, over = fold, over_type = "centres"),
  benefit_folds = net_benefit(rows, y, plogis(a), threshold = 1:5 / 10, level = 0.9, over = fold,
                              over_type = "folds"),
  cutoff_cost = roc_cutoff(rows, y, a, method = "cost", cost_fn = 2, times = 50)
)
file <- sprintf("tests/testthat/fixtures/results-%s.rds", packageVersion("exactroc"))
saveRDS(results, file, compress = "xz")

test_that("tune's predictions for several models are taken as they come", {
  for (package in c("parsnip", "rsample", "tune", "workflows")) skip_if_not_installed(package)
  withr::local_seed(1)
  rows <- transform(example_rows(1, 200), y = factor(y, 0:1, c("no", "yes")))
  folds <- rsample::vfold_cv(rows, v = 4, repeats = 2)
  predictions <- lapply(list(large = y ~ s + z, small = y ~ z), function(formula) {
    fits <- tune::fit_resamples(workflows::workflow(formula, parsnip::logistic_reg()), folds,
                                control = tune::control_resamples(save_pred = TRUE))
    tune::collect_predictions(fits)
  })
  stacked <- vctrs::vec_rbind(!!!predictions, .names_to = "wflow_id")
  got <- expect_silent(score_compare(stacked, y, .pred_yes, between = wflow_id, case = .row,
                                     over = c(id, id2), over_type = "folds", measures = "auc"))
  each <- lapply(predictions, function(one) {
    vapply(split(one, one[c("id", "id2")]),
           function(fold) oracle_auc(fold$y == "yes", fold$.pred_yes), 0)
  })
  gain <- each$small - each$large
  expect_equal(c(got$difference, got$std_error),
               c(mean(gain), sqrt(stats::var(gain) * (1 / 8 + 1 / 3))))
  expect_refused(auc_interval(predictions$large, y, .pred_yes), "over")
})

test_that("censored differences agree with riskRegression", {
  skip_if_not_installed("riskRegression")
  rows <- as.data.frame(two_risk_rows(1, 400)[c("time", "status", "old", "new")])
  # Without tied times, on which the two differ by convention.
  rows$time <- rows$time + withr::with_seed(1, stats::runif(400))
  formula <- stats::as.formula("Hist(time, status) ~ 1", asNamespace("riskRegression"))
  peer <- riskRegression::Score(as.list(rows[c("old", "new")]), formula, rows, times = 6, cause = 1,
                                null.model = FALSE)
  got <- score_compare(rows, km_event_by(survival::Surv(time, factor(status)), 6, cause = 1),
                       c(old, new),
                       measures = c("auc", "brier"))
  expect_equal(got$difference, c(peer$AUC$contrasts$delta.AUC, peer$Brier$contrasts$delta.Brier))
  expect_equal(got$std_error, c(peer$AUC$contrasts$se, peer$Brier$contrasts$se), tolerance = 0.005)
})

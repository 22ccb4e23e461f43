skip_if_not_installed("MASS")
pima <- MASS::Pima.tr
measures <- c("auc", "brier")

# The same from a plain frame of held-out predictions.
expect_pooled <- function(result, y, p, resample, row) {
  expected <- score_summary(data.frame(y, p, resample, row), y, p, measures = measures,
                            over = resample, over_type = "folds", case = row)
  found <- score_summary(result, measures = measures)
  testthat::expect_equal(found$estimate, expected$estimate)
  testthat::expect_equal(found$conf_low, expected$conf_low)
}

test_that("tune's and workflowsets' results are pooled over their resamples", {
  for (package in c("tune", "workflowsets", "parsnip", "rsample")) skip_if_not_installed(package)
  folds <- withr::with_seed(1, rsample::vfold_cv(pima, 2, repeats = 2))
  set <- workflowsets::workflow_map(
    workflowsets::workflow_set(list(a = type ~ age, b = type ~ glu),
                               list(lr = parsnip::logistic_reg())),
    "fit_resamples", resamples = folds, control = tune::control_grid(save_pred = TRUE),
    metrics = yardstick::metric_set(yardstick::roc_auc)
  )
  one <- set$result[[2]]
  with(tune::collect_predictions(one), expect_pooled(one, type, .pred_Yes, paste(id2, id), .row))
  means <- tune::collect_metrics(set)$mean
  expect_equal(score_summary(set, measures = "auc")$estimate, means)
  expect_equal(score_compare(set, measures = "auc")$difference, diff(means))
  both <- score_summary(list(old = set$result[[1]], new = one), measures = "auc")
  expect_identical(levels(both$predictor), c("old", "new"))
  expect_equal(auc_exact(one, by = Resample)$auc,
               tune::collect_metrics(one, summarize = FALSE)$.estimate)
  expect_error(auc_interval(one), "score_summary", class = "exactroc_error_design")
  one$.predictions <- NULL
  expect_error(score_summary(one), "save_pred = TRUE", class = "exactroc_error_score")
})

test_that("caret's results are, for each candidate, whatever the resampling", {
  for (package in c("caret", "rpart")) skip_if_not_installed(package)
  train <- function(method, ..., seed = 1, saved = TRUE) {
    control <- caret::trainControl(..., classProbs = TRUE, savePredictions = saved)
    withr::with_seed(seed, suppressMessages(
      caret::train(type ~ ., pima, method = method, trControl = control, tuneLength = 2)
    ))
  }
  for (scheme in c("cv", "boot", "LGOCV")) {
    fit <- train("glm", scheme, 4)
    with(fit$pred, expect_pooled(fit, obs, Yes, Resample, rowIndex))
  }
  tree <- train("rpart", "LGOCV", 4)
  compared <- score_summary(list(glm = fit, tree = tree), measures = "auc")
  expect_identical(levels(compared$predictor),
                   c("glm", paste("tree cp =", signif(unique(tree$pred$cp), 4))))
  expect_error(score_compare(list(a = fit, b = train("glm", "LGOCV", 4, seed = 2))),
               "same resamples")
  expect_error(score_summary(train("glm", "cv", 2, saved = FALSE)), "savePredictions = TRUE")
})

test_that("mlr3's results are too", {
  for (package in c("mlr3", "rpart")) skip_if_not_installed(package)
  learners <- mlr3::lrns(c("classif.featureless", "classif.rpart"), predict_type = "prob")
  utils::capture.output(results <- withr::with_seed(1, mlr3::benchmark(mlr3::benchmark_grid(
    mlr3::as_task_classif(pima, target = "type"), learners, mlr3::rsmp("cv", folds = 3)
  ))))
  one <- results$resample_result(2)
  saved <- one$prediction()
  fold <- rep(1:3, vapply(one$predictions(), function(part) length(part$row_ids), 0))
  expect_pooled(one, saved$truth, saved$prob[, "Yes"], fold, saved$row_ids)
  expect_error(auc_compare(results), "score_compare", class = "exactroc_error_design")
  expect_equal(score_compare(results, measures = "auc")$difference,
               score_summary(one, measures = "auc")$estimate - 0.5)
})

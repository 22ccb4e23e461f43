test_that("the event is the level that event_level names", {
  rows <- transform(example_rows(1), outcome = factor(y))
  auc <- oracle_auc(rows$y, rows$s)
  expect_equal(
    roc_auc_exact(rows, outcome, s, event_level = "second"),
    tibble::tibble(.metric = "roc_auc_exact", .estimator = "binary", .estimate = auc)
  )
  expect_equal(roc_auc_exact_vec(rows$outcome, rows$s), 1 - auc)
  expect_equal(
    roc_auc_exact_vec(rows$outcome, -rows$s, case_weights = rows$w),
    oracle_auc(rows$y, rows$s, rows$w)
  )
  rows$.pred_1 <- rows$s
  expect_warned(roc_auc_exact(rows, outcome, .pred_1), "event_level")
})

test_that("missing values are dropped quietly, or give NA", {
  rows <- transform(example_rows(2), y = factor(y, 1:0))
  rows$s[1] <- NA
  rows$w[2] <- NA
  expect_equal(
    expect_silent(roc_auc_exact(rows, y, s, case_weights = w))$.estimate,
    with(rows[-(1:2), ], oracle_auc(y, s, w))
  )
  expect_identical(roc_auc_exact_vec(rows$y, rows$s, na_rm = FALSE), NA_real_)
  expect_true(is.na(roc_auc_exact_vec(rows$y, rows$z, case_weights = rows$w, na_rm = FALSE)))
})

test_that("several classes match by name, and bad input is refused", {
  rows <- transform(class_rows(1), y = factor(y))
  scores <- as.matrix(rows[rev(class_levels)])
  expect_equal(roc_auc_exact_vec(rows$y, scores), oracle_multiclass(rows, "hand_till"))
  expect_equal(
    roc_auc_exact(rows, y, ash, elm:yew, estimator = "hand_till", case_weights = w)$.estimate,
    oracle_multiclass(rows, "hand_till", rows$w)
  )
  expect_refused(roc_auc_exact_vec(rows$y, unname(scores)), "no names")
  expect_refused(roc_auc_exact(rows, y, ash), "column per class")
  expect_refused(roc_auc_exact(rows, y, ash, estimator = "binary"), "estimator")
  expect_refused(roc_auc_exact(rows, count, ash), "factor")
  expect_refused(roc_auc_exact(rows, y, ash:yew, weights = w), "weights")
})

test_that("it agrees with yardstick in a metric set", {
  skip_if_not_installed("yardstick")
  metrics <- yardstick::metric_set(roc_auc_exact, yardstick::roc_auc)
  expect_agreement <- function(result) {
    ours <- result$.metric == "roc_auc_exact"
    others <- names(result) != ".metric"
    expect_equal(result[ours, others], result[!ours, others])
  }
  rows <- transform(class_rows(2, 200), y = factor(y), is_oak = factor(y == "oak"))
  rows$w <- hardhat::importance_weights(rows$w)
  for (data in list(rows, dplyr::group_by(rows, site))) {
    expect_agreement(metrics(data, is_oak, oak))
    expect_agreement(metrics(data, is_oak, oak, event_level = "second", case_weights = w))
    expect_agreement(metrics(data, y, ash:yew))
    expect_agreement(metrics(data, y, ash:yew, case_weights = w))
    expect_agreement(metrics(data, y, ash:yew, estimator = "macro_weighted", case_weights = w))
  }
  micro <- yardstick::metric_tweak("micro", roc_auc_exact, estimator = "micro")
  expect_equal(yardstick::metric_set(micro)(rows, y, ash:yew)$.estimate,
               oracle_multiclass(rows, "micro"))
})

test_that("it works in fit_resamples()", {
  for (package in c("tune", "parsnip", "rsample", "workflows", "yardstick")) {
    skip_if_not_installed(package)
  }
  withr::local_seed(1)
  rows <- transform(example_rows(3, 150), y = factor(y))
  rows$count <- hardhat::frequency_weights(rows$count)
  model <- workflows::add_case_weights(workflows::workflow(y ~ z, parsnip::logistic_reg()), count)
  for (event_level in c("first", "second")) {
    fits <- tune::fit_resamples(
      model, rsample::vfold_cv(rows, 3),
      metrics = yardstick::metric_set(roc_auc_exact, yardstick::roc_auc, yardstick::accuracy),
      control = tune::control_resamples(event_level = event_level)
    )
    means <- with(tune::collect_metrics(fits), rlang::set_names(mean, .metric))
    expect_equal(means[["roc_auc_exact"]], means[["roc_auc"]])
    expect_gt(means[["roc_auc_exact"]], 0.5)
    expect_equal(tune::show_best(fits, metric = "roc_auc_exact")$n, 3)
  }
})

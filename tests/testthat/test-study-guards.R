tuned_rows <- function(repeats) {
  one <- example_rows(1, 100) # nolint: object_usage. It is in a helper.
  one <- vctrs::data_frame(one, .row = 1:100, id2 = rep(1:5, 20))
  vctrs::data_frame(vctrs::vec_rep(one, repeats), id = rep(seq_len(repeats), each = 100))
}

test_that("an interval or test on tune's repeated rows is refused, and names `over`", {
  rows <- tuned_rows(3)
  expect_refused(auc_interval(rows, y, s), "over = c\\(id, id2\\)")
  expect_refused(auc_compare(rows, y, c(s, z), within = c(id, id2)), "`.row` repeats")
  expect_refused(auc_compare(rows, y, s, between = id), "`.row` repeats")
  expect_refused(roc_metrics(rows, y, s, threshold = 0, level = 0.9), "`.row` repeats")
  expect_refused(c_index(rows, y, s), "`.row` repeats")
  expect_refused(auc_test(rows, y, s), "`.row` repeats")
  expect_refused(score_summary(rows, y, s), "`.row` repeats")
  expect_refused(auc_interval(rows, y, s, cluster = 10 * id + id2), "`.row` repeats")
})

test_that("a call that allows for the repeats, or has no interval, is quiet", {
  rows <- tuned_rows(3)
  expect_silent(auc_exact(rows, y, s))
  expect_silent(auc_interval(rows, y, s, by = id))
  expect_silent(auc_interval(rows, y, s, cluster = .row))
  expect_silent(auc_interval(rows, y, s, cluster = patient))
  expect_silent(auc_compare(tuned_rows(1), y, c(s, z), within = id2))
  # rbindlist() and plyr call their groups `.id`.
  expect_silent(auc_interval(changed(example_rows(1, 100), .id = 1), y, s))
})

test_that("the other class's probability is refused, under any name", {
  rows <- example_rows(2, 100)
  rows <- tibble::tibble(y = factor(rows$y, 0:1, c("no", "yes")), .pred_yes = stats::plogis(rows$z),
                         .pred_no = 1 - .pred_yes, prob.no = .pred_no)
  expect_refused(auc_exact(rows, y, .pred_no), "`.pred_no` is the probability of the negative")
  expect_refused(roc_points(rows[-3], y, c(model = prob.no)), "prob.no")
  expect_refused(calibration_summary(rows, y, .pred_yes, positive = "no"), ".pred_yes")
  expect_refused(auc_exact(rows, y, .pred_yes, direction = "lower"), "direction")
  expect_refused(auc_exact(rows$y, rows$.pred_no), "yes")
  classes <- cbind(no = rows$.pred_no, yes = rows$.pred_yes)
  expect_refused(auc_exact(rows, y, classes[, "no"]), "yes")
  expect_refused(auc_exact(rows$y, classes[, 1]), "yes")
  expect_silent(auc_exact(rows, y, classes[, 2]))
  expect_refused(auc_exact(data.frame(y = rows$y, classes), y, c(risk = no)), "yes")
  expect_silent(auc_exact(data.frame(y = rows$y, no = 1:100, yes = 1), y, no))
  expect_silent(auc_exact(rows, y, .pred_yes))
  expect_silent(auc_exact(rows, y, .pred_no, direction = "lower"))
  expect_silent(auc_multiclass(rows, y, c(.pred_no, .pred_yes)))
})

test_that("a predicted survival or time is refused where it is taken as a risk", {
  rows <- followed_rows(3, 300)
  rows$.pred_survival <- stats::plogis(-rows$s)
  rows$.pred_time <- exp(-rows$s)
  rows$event <- event_by(rows$surv, 5, cause = "ill")
  expect_refused(auc_exact(rows, event, .pred_survival), "1 - .pred_survival")
  expect_refused(c_index(rows, surv, .pred_time, cause = "ill"), "lower")
  expect_silent(auc_exact(rows, event, 1 - .pred_survival))
  expect_silent(c_index(rows, surv, .pred_time, cause = "ill", direction = "lower"))
  expect_refused(c_index(rows, surv, c(.pred_linear_pred = -s), cause = "ill"), "lower")
  expect_refused(auc_exact(rows, time > 3, .pred_time), "I\\(.pred_time\\)")
  expect_silent(auc_exact(rows, time > 3, I(.pred_time)))
  expect_silent(c_index(rows, time, .pred_time))
})

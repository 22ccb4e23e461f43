skip_if_not_installed("survival")

horizons <- c(6, 2.5)
rows <- followed_rows(1, 200)
rows$risks <- stats::plogis(cbind(rows$s, rows$z))
rows$.pred <- lapply(1:200, function(i) {
  tibble::new_tibble(list(.eval_time = c(horizons, 9), .pred_survival = c(1 - rows$risks[i, ], 0)))
})
long <- rows[c(1:200, 1:200), ]
long$at <- rep(horizons, each = 200)
long$p <- c(rows$risks)

test_that("a risk for each horizon is read from a matrix, a list or long rows", {
  verbs <- list(
    auc_interval, roc_points, function(...) calibration_summary(..., level = 0.95),
    function(...) net_benefit(..., threshold = 0.4, level = 0.95),
    function(...) roc_metrics(..., threshold = 0.4, level = 0.95),
    function(...) auc_compare(..., between = site), function(...) roc_at(..., specificity = 0.8)
  )
  values <- function(result) as.list(result)[setdiff(names(result), "predictor")]
  for (verb in verbs) {
    apart <- lapply(2:1, function(k) {
      plain_tibble(verb(rows, event_by(surv, horizons[[k]], "ill", censoring = z), risks[, k]))
    })
    wanted <- values(vctrs::vec_rbind(!!!apart))
    rows$event <- event_by(rows$surv, horizons, "ill", censoring = rows$z)
    expect_equal(values(verb(rows, event, risks)), wanted)
    expect_equal(values(verb(rows, event, .pred)), wanted)
    expect_equal(values(verb(long, event_by(surv, at, "ill", censoring = z), p)), wanted)
  }
})

test_that("columns are matched to horizons by name, or refused", {
  auc <- function(data, at, ...) auc_exact(data, event_by(data$surv, at, "ill"), ...)$auc
  wanted <- auc(rows, horizons, risks)
  named <- `colnames<-`(cbind(0, rows$risks[, 2:1]), c(1, 2.5, 6))
  expect_equal(auc(rows, horizons, named), wanted)
  expect_equal(auc(rows, 6, .pred, direction = "lower"), wanted[[2]])
  expect_equal(auc(long, long$at, .pred), wanted)
  expect_equal(auc(long, long$at * (1 + c(0, 1e-15)), p), wanted)
  expect_refused(auc(rows, 1:3, risks), "each of the 3 horizons")
  expect_refused(auc(rows, c(1, 2.5, 7), named), "each of the 3 horizons")
  expect_refused(auc(rows, 4, .pred), "no prediction for the horizon 4")
  expect_refused(auc(rows, 1:200, s), "different in each")
  expect_equal(auc_exact_vec(event_by(rows$surv, 6, "ill"), rows$risks)[[1]], wanted[[2]])
})

test_that("a risk that is missing at one horizon drops its row there", {
  rows$risks[1:7, 1] <- NA
  found <- expect_warned(auc_exact(rows, km_event_by(surv, horizons, "ill"), risks), "7 rows")
  expect_equal(found$auc, c(oracle_event_auc(rows, 2.5, s = rows$z),
                            oracle_event_auc(rows[-(1:7), ], 6)))
})

test_that("columns that are named after times are never taken by position", {
  rising <- cbind(rows$risks[, 1] / 2, rows$risks[, 1] / 2 + rows$risks[, 2] / 2)
  auc <- function(names, columns = 1:2, at = c(2.5, 6), times = rows$surv) {
    named <- `colnames<-`(rising[, columns, drop = FALSE], names)
    auc_exact(rows, event_by(times, at, "ill"), named)
  }
  wanted <- auc(NULL)$auc
  for (names in list(c("6", "2.5"), c("risk_6y", "risk_2.5y"), c("t = 6", "t = 2.5"))) {
    expect_equal(auc(names, 2:1)$auc, wanted)
  }
  days <- survival::Surv(rows$time * 365, factor(rows$status, 0:2, c("lost", "ill", "other")))
  expect_equal(auc(c("y6", "y2.5"), 2:1, c(2.5, 6) * 365, days)$auc, wanted)
  expect_equal(auc(c("V1", "V2"))$auc, wanted)
  expect_equal(auc("ca125", 2, 6)$auc, wanted[[2]])
  expect_refused(auc(c("3", "10")), "names are 3, 10")
  expect_refused(auc(c("p3", "p10")), "names are")
  expect_refused(auc("10", 2, 6), "names are 10")
})

test_that("risks that fall with the horizon are refused, unless lower is positive", {
  rising <- 1 - exp(-outer(exp(rows$s), c(2.5, 4, 6) / 8))
  auc <- function(given, ...) auc_exact(rows, event_by(surv, c(2.5, 4, 6), "ill"), given + 0, ...)
  expect_refused(auc(1 - rising), "one minus")
  expect_refused(auc(rising[, c(1, 3, 2)]), "order of `horizon`")
  expect_equal(auc(1 - rising, direction = "lower")$auc, auc(rising)$auc)
})

test_that("a clustered multiclass AUC has the variance of its clusters' influence", {
  rows <- class_rows(1, 48)
  rows$patient <- rep(1:12, 4)
  for (method in c("hand_till", "macro", "weighted", "micro")) {
    result <- auc_multiclass(rows, y, ash:yew, method = method, level = 0.9, cluster = patient,
                             weights = w, weight_type = "sampling")
    expect_equal(result$auc, oracle_multiclass(rows, method, rows$w))
    expect_equal(result$std_error^2, tolerance = 1e-6, oracle_cluster_variance(
      function(w) oracle_multiclass(rows, method, w), rows$w, rows$patient
    ))
  }
  each <- auc_multiclass(rows, y, ash:yew, method = "each", level = 0.9, cluster = patient)
  expect_equal(each$conf_low[[2]],
               auc_interval(rows, y == "elm", elm, level = 0.9, cluster = patient)$conf_low)
})

test_that("groups are apart, and a class in one cluster gives no interval", {
  rows <- class_rows(2, 160)
  rows$patient <- rep(1:20, each = 8)
  rows$oak[[1]] <- NA
  for (method in c("hand_till", "micro")) {
    low <- function(rows, ...) {
      auc_multiclass(rows, y, ash:yew, method = method, level = 0.9, cluster = patient,
                     na_rm = TRUE, ...)$conf_low
    }
    expect_equal(low(rows, by = site), unname(sapply(split(rows[-1, ], rows$site[-1]), low)))
  }
  rows$patient[rows$y == "yew"] <- 0
  expect_identical(expect_warned(low(rows), "two clusters"), NA_real_)
})

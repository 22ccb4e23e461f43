rows <- example_rows(1, 60)
y <- rows$y
s <- rows$s
z <- rows$z

test_that("bare vectors are read as columns, however they are matched to arguments", {
  expected <- auc_interval(rows, y, s)
  expect_identical(auc_interval(y, s), expected)
  expect_identical(auc_interval(truth = y, score = s), expected)
  expect_identical(auc_interval(y, score = s), expected)
  expect_identical(auc_interval(truth = y, s), expected)
  expect_identical(auc_interval(y ~ s), expected)
  expect_identical(roc_points(y, s, by = c(site = rows$site))$tpr,
                   roc_points(rows, y, s, by = site)$tpr)
  expect_identical(auc_exact(y, s, weights = rows$w)$auc, auc_exact(rows, y, s, weights = w)$auc)
  expect_identical(auc_exact(c(0, 1, 1), c(2, 1, 3))$auc, 0.5)
})

test_that("several bare scores come as a list, data frame, matrix or c()", {
  expected <- auc_compare(rows, y, c(s, z))
  expect_identical(auc_compare(y, list(s = s, z = z)), expected)
  expect_identical(auc_compare(y, rows[c("s", "z")]), expected)
  expect_identical(auc_compare(y, cbind(s, z)), expected)
  expect_identical(auc_compare(y, c(s, z)), expected)
  expect_identical(auc_compare(rows, y, list(s = s, z = z)), expected)
  expect_identical(auc_compare(y, list(s, z))$difference, expected$difference)
  cases <- s[y == 1]
  controls <- s[y == 0]
  expect_identical(auc_exact(sort(y), c(controls, cases))$auc, auc_exact(y, s)$auc)
})

test_that("vectors that do not fit are refused", {
  expect_error(auc_exact(y, s[1:2]), "60 rows, not 2", class = "exactroc_error_column")
  expect_error(auc_compare(y, s, z), "list\\(old", class = "exactroc_error_argument")
  expect_error(auc_exact(rows[["absent"]], s), "not NULL", class = "exactroc_error_argument")
  expect_error(auc_exact(), class = "exactroc_error_argument")
})

test_that("each term of a formula is a score", {
  expected <- auc_interval(rows, y, c(s, z), by = site)
  model <- y ~ s + z
  expect_identical(auc_interval(y ~ s + z, rows, by = site), expected)
  expect_identical(auc_interval(y ~ s + z, data = rows, by = site), expected)
  expect_identical(auc_interval(rows, y ~ s + z, by = site), expected)
  expect_identical(auc_interval(rows, model, by = site), expected)
  expect_identical(auc_interval(y ~ ., rows[c("site", "y", "s", "z")], by = site), expected)
  expect_identical(auc_interval(y ~ . - w, rows[c("site", "y", "s", "w", "z")], by = site),
                   expected)
  expect_identical(auc_exact(z > 0 ~ I(s - w) + log(w), rows)$auc,
                   auc_exact(rows, z > 0, c(s - w, log(w)))$auc)
  for (formula in c(y ~ s * z, y ~ s:z, y ~ 1 - s, y ~ -s, y ~ s | site, y ~ 1, ~s)) {
    expect_error(auc_exact(formula, rows), "formula", class = "exactroc_error_argument")
  }
})

test_that("a formula reaches a table in a database", {
  skip_if_not_installed("RSQLite")
  skip_if_not_installed("dbplyr")
  table <- dbplyr::memdb_frame(y = y, s = s, z = z)
  expect_equal(auc_exact(y ~ s + z, table), auc_exact(rows, y, c(s, z)))
  expect_equal(auc_exact(table, y, -y), auc_exact(rows, y, c(s, z)))
  expect_equal(roc_metrics(table, y, s, threshold = median(z)),
               roc_metrics(rows, y, s, threshold = median(z)))
  withr::local_options(exactroc.fetch = FALSE)
  expect_error(roc_metrics(table, y, s, threshold = median(z)), class = "exactroc_error_backend")
})

test_that("counts and tables equal the rows that they stand for", {
  doses <- data.frame(dose = 1:6, k = c(1, 0, 6, 9, 12, 7), n = c(15, 9, 15, 11, 12, 9), arm = 1:2)
  each <- doses[rep(1:6, doses$n), ]
  each$y <- sequence(doses$n) <= each$k
  same <- c("auc", "conf_low", "n_pos", "n_neg")
  expected <- as.list(auc_interval(each, y, dose, by = arm))[same]
  expect_equal(as.list(auc_interval(doses, cbind(k, n - k), dose, by = arm))[same], expected)
  expect_equal(as.list(auc_interval(cbind(k, n - k) ~ dose, doses, by = arm))[same], expected)
  expect_equal(as.list(auc_interval(xtabs(~ y + dose + arm, each), y, dose, by = arm))[same],
               expected)
  expect_equal(auc_exact(cbind(doses$k, doses$n - doses$k), doses$dose)$auc,
               auc_exact(each, y, dose)$auc)
  doses$k[[2]] <- NA
  expect_equal(expect_warned(auc_exact(doses, cbind(k, n - k), dose), "1 ")$auc,
               auc_exact(each[each$dose != 2, ], y, dose)$auc)
  expect_error(auc_exact(rows, cbind(patient + 9, y), s), "Surv", class = "exactroc_error_outcome")
  expect_error(auc_exact(rows, cbind(w, count), s), "whole", class = "exactroc_error_outcome")
})

test_that("a table's words have an order only if they are a known pair", {
  counts <- as.table(matrix(c(40, 10, 15, 85), 2,
                            dimnames = list(test = c("pos", "neg"), ill = c("yes", "no"))))
  expect_equal(auc_interval(ill ~ test, counts)$auc, 0.825)
  expect_equal(auc_interval(counts[2:1, ], ill, test)$auc, 0.825)
  dimnames(counts)$test <- c("high", "low")
  expect_error(auc_exact(counts, ill, test), "unordered", class = "exactroc_error_score")
})

test_that("of a column for each class, the positive class's is the score", {
  label <- c("no", "yes")[y + 1]
  risk <- stats::plogis(z)
  for (names in list(c("no", "yes"), c(".pred_no", ".pred_yes"), c("prob.No", "prob.Yes"))) {
    both <- `colnames<-`(cbind(1 - risk, risk), names)
    expected <- calibration_summary(y, risk)$brier
    expect_equal(calibration_summary(label, both)$brier, expected)
    expect_equal(calibration_summary(rows, label, both[, 2:1])$brier, expected)
    expect_equal(calibration_summary(label, data.frame(both, .pred_class = label))$brier, expected)
    expect_equal(auc_exact(label, both, positive = "no")$auc, auc_exact(y, z)$auc)
    expect_error(auc_exact(y, both), "not named", class = "exactroc_error_score")
  }
  expect_equal(auc_exact(y, data.frame(`0` = 1 - risk, `1` = risk))$auc, auc_exact(y, z)$auc)
  expect_error(auc_exact(y, unname(both)), "not named", class = "exactroc_error_score")
})

test_that("a column's name may come from a string", {
  name <- "s"
  outcome <- "y"
  withr::local_options(lifecycle_verbosity = "error")
  expect_identical(auc_exact(rows, .data[[outcome]], .data[[name]], by = .data$site),
                   auc_exact(rows, y, s, by = site))
  expect_identical(auc_exact(rows, y, c(a = .data[[name]], z)), auc_exact(rows, y, c(a = s, z)))
  expect_error(auc_exact(rows, y, .data[["outcome"]]), class = "exactroc_error_column")
})

test_that("a threshold is computed in the data, and a variable keeps its meaning", {
  data <- data.frame(y, risk = stats::plogis(z), threshold = 1, i = 2)
  top <- stats::quantile(data$risk[y == 0], 0.9)
  expected <- roc_metrics(data, y, risk, threshold = top)
  expect_identical(roc_metrics(data, y, risk, threshold = quantile(risk[y == 0], 0.9)), expected)
  expect_identical(roc_metrics(y ~ risk, data, threshold = quantile(risk[y == 0], 0.9)), expected)
  threshold <- top
  i <- 1
  expect_identical(roc_metrics(data, y, risk, threshold = threshold), expected)
  expect_identical(roc_metrics(data, y, risk, threshold = threshold[i]), expected)
  risk <- 1:3 / 4
  expect_error(roc_metrics(data, y, risk, threshold = median(risk)), ".env$risk", fixed = TRUE)
  expect_identical(roc_metrics(data, y, risk, threshold = median(.env$risk))$threshold, 0.5)
  expect_identical(roc_metrics(data, y, risk, threshold = max(.data$risk))$threshold,
                   max(data$risk))
})

test_that("a threshold from seq() is the decimal that was meant", {
  for (steps in list(-10:10 / 10, 1:99 / 100, -300:300 / 100)) {
    data <- data.frame(y = rep_len(0:1, length(steps)), s = steps)
    by_seq <- seq(min(steps), max(steps), by = round(steps[[2]] - steps[[1]], 2))
    for (direction in c("higher", "lower")) {
      called <- function(at) {
        with(roc_metrics(data, y, s, threshold = at, direction = direction), tp + fp)
      }
      expect_identical(called(by_seq), called(steps))
    }
  }
  close <- data.frame(y = 0:1, s = c(0.3, 0.1 + 0.2))
  expect_identical(roc_metrics(close, y, s, threshold = 0.1 + 0.2)$fp, 0)
  expect_identical(roc_metrics(0:1, c(0, 1), threshold = c(1e-20, 1))$fp, c(0, 0))
})

test_that("DeLong's published comparisons are reproduced", {
  result <- auc_compare(delong_1988, popind, c(kg, alb, tp), contrast = "reference")
  expect_identical(paste(result$first, result$second), c("alb kg", "tp kg"))
  expect_equal(round(result$difference, 4), c(0.0108, -0.0780))
  expect_equal(round(result$std_error, 4), c(0.0953, 0.1046))
  expect_equal(round(result$p_value, 4), c(0.9102, 0.4561))
  omnibus <- auc_compare(delong_1988, popind, c(kg, alb, tp), contrast = "omnibus")
  expect_equal(c(round(omnibus$statistic, 4), omnibus$df), c(2.5340, 2))
  expect_gt(omnibus$p_value, pchisq(omnibus$statistic, 2, lower.tail = FALSE))
})

test_that("paired tests use the rows complete on all scores, and adjust within groups", {
  rows <- example_rows(1, 90)
  rows$w[1:2] <- NA
  result <- expect_warned(auc_compare(rows, y, c(s, z, w), by = site), "2 rows for all")
  south <- rows[rows$site == "south" & !is.na(rows$w), ]
  wins <- oracle_wins(south$y, south$z) - oracle_wins(south$y, south$s)
  expect_identical(paste(result$first, result$second)[4:6], c("z s", "w s", "w z"))
  expect_equal(result$statistic[[4]], mean(wins) / sqrt(oracle_variance(wins)))
  expect_equal(result$p_adjusted[4:6], p.adjust(result$p_value[4:6], "holm"))
})

test_that("the alternative and margin shape the test and its interval", {
  rows <- example_rows(2)
  test <- function(...) auc_compare(rows, y, c(s, z), margin = -0.1, level = 0.9, ...)
  greater <- test(alternative = "greater")
  z <- (greater$difference + 0.1) / greater$std_error
  reach <- qnorm(0.9) * greater$std_error
  columns <- c("statistic", "p_value", "conf_low", "conf_high")
  expect_equal(unlist(greater[columns], use.names = FALSE),
               c(z, pnorm(-z), greater$difference - reach, Inf))
  expect_equal(unlist(test(alternative = "less")[columns], use.names = FALSE),
               c(z, pnorm(z), -Inf, greater$difference + reach))
  expect_refused(test(contrast = "omnibus"), "omnibus")
})

test_that("unpaired tests add the levels' variances", {
  rows <- example_rows(3, 150)
  rows$arm <- factor(rep(c("c", "a", "b"), 50), c("c", "b", "a"))
  each <- auc_interval(rows, y, c(s, z), by = c(site, arm))
  each <- each[each$site == "south" & each$predictor == "z", ]
  result <- auc_compare(rows, y, c(s, z), between = arm, by = site)
  result <- result[result$site == "south" & result$predictor == "z", ]
  expect_identical(paste(result$first, result$second), c("b c", "a c", "a b"))
  expect_equal(result$difference, each$auc[c(2, 3, 3)] - each$auc[c(1, 1, 2)])
  expect_equal(result$std_error^2, each$std_error[c(2, 3, 3)]^2 + each$std_error[c(1, 1, 2)]^2)
  two <- function(...) auc_compare(rows, y, c(s, z), between = site, ...)
  expect_equal(two(contrast = "omnibus")$statistic, two()$statistic^2)
  expect_equal(two(contrast = "omnibus")$p_value, two()$p_value)
})

test_that("pairing is never guessed", {
  rows <- example_rows(4)
  expect_refused(auc_compare(rows, y, s), "between")
  expect_refused(auc_compare(rows[rows$site == "north", ], y, s, between = site), "two or more")
  expect_refused(auc_compare(rows, y, s, between = site, cluster = patient), "not independent")
  rows$patient <- paste(rows$site, rows$patient)
  expect_equal(auc_compare(rows, y, s, between = site, cluster = patient)$std_error^2,
               sum(auc_interval(rows, y, s, by = site, cluster = patient)$std_error^2))
  rows$site[[1]] <- NA
  expect_identical(expect_warned(auc_compare(rows, y, s, between = site), "1 row"),
                   auc_compare(rows[-1, ], y, s, between = site))
})

test_that("a level absent from a group gives NA there and keeps the reference", {
  rows <- transform(example_rows(5, 120), arm = ifelse(site == "north", 1:3, 2:3))
  result <- expect_warned(auc_compare(rows, y, s, between = arm, by = site, contrast = "reference"))
  expect_identical(result$second, rep("1", 4))
  expect_identical(is.na(result$p_value), c(FALSE, FALSE, TRUE, TRUE))
})

test_that("degenerate differences are told apart", {
  rows <- transform(example_rows(6), same = exp(s), perfect = y, constant = 1)
  for (method in c("delong", "bootstrap")) {
    compare <- function(...) auc_compare(rows, y, ..., method = method)
    expect_identical(compare(c(s, same))$p_value, 1)
    expect_identical(compare(c(s, same), weights = w, weight_type = "sampling")$p_value, 1)
    expect_identical(compare(c(s, same), contrast = "omnibus")$p_value, 1)
    expect_identical(compare(c(s, z, same), contrast = "omnibus")$df, 1)
    flat <- expect_warned(compare(c(constant, perfect)), "zero variance")
    expect_identical(c(flat$difference, flat$p_value), c(0.5, NA))
    flat <- expect_warned(compare(c(s, constant, perfect), contrast = "omnibus"), "zero variance")
    expect_identical(flat$p_value, NA_real_)
  }
  expect_equal(auc_compare(rows, y, c(s, z, same), contrast = "omnibus")$p_value,
               auc_compare(rows, y, c(s, z))$p_value)
})

test_that("frequency weights equal repeated rows", {
  rows <- example_rows(7)
  expect_equal(plain_tibble(
    auc_compare(rows, y, c(s, z), weights = count, weight_type = "frequency")
  ),
               plain_tibble(auc_compare(rows[rep(1:60, rows$count), ], y, c(s, z))))
})

test_that("tests agree with pROC", {
  skip_if_not_installed("pROC")
  rows <- example_rows(8, 120)
  curve <- function(rows, score, ...) {
    pROC::roc(rows$y, rows[[score]], direction = "<", quiet = TRUE, ...)
  }
  expect_equal(auc_compare(rows, y, c(s, z))$p_value,
               pROC::roc.test(curve(rows, "z"), curve(rows, "s"))$p.value)
  sites <- lapply(split(rows, rows$site), curve, "s")
  expect_equal(auc_compare(rows, y, s, between = site)$statistic,
               unname(pROC::roc.test(sites$south, sites$north, paired = FALSE)$statistic))
  withr::local_seed(1)
  partial <- lapply(c("z", "s"), curve, rows = rows, partial.auc = c(1, 0.7))
  theirs <- suppressWarnings(
    pROC::roc.test(partial[[1]], partial[[2]], boot.n = 400, progress = "none")
  )
  expect_equal(auc_compare(rows, y, c(s, z), fpr = c(0, 0.3))$statistic, unname(theirs$statistic),
               tolerance = 0.15)
  expect_refused(auc_compare(rows, y, c(s, z), fpr = c(0, 0.3), method = "delong"), "bootstrap")
})

test_that("a comparison shows its two areas and the rows compared", {
  rows <- transform(example_rows(9, 90), arm = rep(c("a", "b", "c"), 30))
  shown <- function(result) {
    unlist(result[1, c("auc_first", "auc_second", "n_pos", "n_neg")], use.names = FALSE)
  }
  counts <- function(rows) c(sum(rows$y), sum(1 - rows$y))
  expect_equal(shown(auc_compare(rows, y, s, between = arm)),
               c(auc_exact(rows, y, s, by = arm)$auc[2:1], counts(rows[rows$arm != "c", ])))
  expect_equal(shown(auc_compare(rows, y, s, between = arm, contrast = "omnibus")),
               c(NA, NA, counts(rows)))
  rows$z[1:5] <- NA
  expect_equal(shown(auc_compare(rows, y, c(s, z), na_rm = TRUE)),
               c(auc_exact(rows[-(1:5), ], y, c(z, s))$auc, counts(rows[-(1:5), ])))
})

test_that("partial areas are tested with Student's t", {
  rows <- example_rows(11)
  test <- auc_compare(rows, y, c(s, z), fpr = c(0, 0.3), times = 100)
  expect_true(test$df >= min(table(rows$y)) - 1 && test$df <= 58)
  expect_equal(test$p_value, 2 * pt(-abs(test$difference) / test$std_error, test$df))
})

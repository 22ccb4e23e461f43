test_that("pairs are listed with the rows as given", {
  rows <- example_rows(1, 25)
  rows$s[[3]] <- NA
  pairs <- auc_pairs(rows, y, c(s, z), weights = w, by = site, direction = "lower", na_rm = TRUE)
  score <- function(row) ifelse(pairs$predictor == "s", rows$s[row], rows$z[row])
  expect_identical(pairs$pos_score, score(pairs$pos_row))
  expect_identical(pairs$neg_score, score(pairs$neg_row))
  expect_true(all(rows$y[pairs$pos_row] == 1 & rows$y[pairs$neg_row] == 0))
  expect_true(all(rows$site[pairs$pos_row] == pairs$site & rows$site[pairs$neg_row] == pairs$site))
  expect_identical(pairs$outcome == "concordant", pairs$pos_score < pairs$neg_score)
  counts <- auc_exact(rows, y, c(s, z), weights = w, by = site, direction = "lower", na_rm = TRUE)
  expect_equal(
    as.vector(tapply(pairs$weight, pairs[c("predictor", "site", "outcome")], sum, default = 0)),
    c(counts$concordant, counts$tied, counts$discordant)
  )
})

test_that("too many pairs are refused", {
  rows <- data.frame(y = 0:1, s = 1:6)
  expect_identical(nrow(auc_pairs(rows, y, s, max_pairs = 9)), 9L)
  expect_refused(auc_pairs(rows, y, s, max_pairs = 8), "max_pairs")
})

test_that("influence is the AUC minus the AUC without the row", {
  rows <- example_rows(2, 30)
  for (w in list(rep(1, 30), rows$w, replace(rows$w, 4, 1e20))) {
    result <- auc_influence(rows, y, s, weights = !!w)
    without <- vapply(1:30, function(i) oracle_auc(rows$y[-i], rows$s[-i], w[-i]), 0)
    expect_equal(result$influence, oracle_auc(rows$y, rows$s, w) - without)
  }
  result <- auc_influence(rows, y, s)
  expect_equal(result$placement[rows$y == 1], rowMeans(oracle_wins(rows$y, rows$s)))
  expect_equal(result$placement[rows$y == 0], colMeans(oracle_wins(rows$y, rows$s)))
  expect_identical(result[c("row", "truth", "score")],
                   tibble::tibble(row = 1:30, truth = rows$y, score = rows$s), ignore_attr = TRUE)
})

test_that("placements are right on the partitioned path", {
  rows <- shaped_rows(score_shapes$many_ties, 70001)
  placement <- auc_influence(rows, y, s)$placement[rows$y == 1]
  below <- rank(rows$s)[rows$y == 1] - rank(rows$s[rows$y == 1])
  expect_equal(placement, below / sum(rows$y == 0))
})

test_that("the only row of a class has no influence to report", {
  result <- auc_influence(data.frame(y = c(0, 1, 0), s = 1:3), y, s)
  expect_identical(result$influence, c(0.5, NA, -0.5))
})

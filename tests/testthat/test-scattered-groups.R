# Enough shuffled rows and groups that the core moves them into families.
scattered_rows <- function() {
  withr::with_seed(1, {
    n <- 70000
    rows <- data.frame(y = rbinom(n, 1, 0.4), g = sample(c(NA, -300:300), n, TRUE), w = runif(n))
    cbind(rows, s = replace(round(rnorm(n, rows$y), 3), 1:50, NA), z = rnorm(n, rows$y),
          site = sample(letters, n, TRUE))
  })
}

test_that("scattered groups give what the same rows give in order", {
  rows <- scattered_rows()
  sorted <- rows[order(rows$g), ]
  expect_type(group_rows(rows["g"], nrow(rows))$families, "list")
  expect_null(group_rows(sorted["g"], nrow(rows))$families)
  for (verb in list(auc_exact, pr_area)) {
    expect_identical(verb(rows, y, c(s, z), by = g, weights = w, na_rm = TRUE),
                     verb(sorted, y, c(s, z), by = g, weights = w, na_rm = TRUE))
  }
  expect_identical(auc_within(rows, y, s, within = g, by = site, na_rm = TRUE),
                   auc_within(sorted, y, s, within = g, by = site, na_rm = TRUE))
  one <- rows[rows$g %in% 7 & !is.na(rows$s), ]
  found <- auc_exact(rows, y, s, by = g, na_rm = TRUE)
  pairs <- outer(one$s[one$y == 1], one$s[one$y == 0], "-")
  expect_equal(found$auc[found$g %in% 7], mean((sign(pairs) + 1) / 2))
})

test_that("scattered clusters give what the same rows give in order", {
  rows <- scattered_rows()
  rows <- rows[!is.na(rows$g), ]
  sorted <- rows[order(rows$g), ]
  expect_identical(auc_compare(rows, y, c(s, z), cluster = g, na_rm = TRUE),
                   auc_compare(sorted, y, c(s, z), cluster = g, na_rm = TRUE))
  expect_identical(auc_interval(rows, y, z, cluster = g, by = site),
                   auc_interval(sorted, y, z, cluster = g, by = site))
})

test_that("influence on many rows is the change in the AUC without the row", {
  rows <- scattered_rows()
  rows$w[[99]] <- 1e9
  found <- auc_influence(rows, y, s, weights = w, na_rm = TRUE)
  expect_identical(found$row, 51:70000)
  expect_identical(found$score, rows$s[found$row])
  auc <- function(kept) auc_exact(rows[kept, ], y, s, weights = w, na_rm = TRUE)$auc
  for (row in c(51, 99, 100, 70000)) {
    expect_lt(abs(found$influence[[row - 50]] - (auc(TRUE) - auc(-row))), 1e-12)
  }
})

test_that("groups keep their type and sort in the C locale, with NA last", {
  keys <- list(
    c("B", "a", "b", NA), c(-1.5, 0, 10, NA), c(FALSE, TRUE, NA), .Date(c(1, 2, NA)),
    factor(c("z", "a", NA), c("z", "unused", "a"))
  )
  for (key in keys) {
    rows <- tibble::tibble(g = rep(rev(key), each = 2), y = rep(0:1, length(key)), s = 1)
    expect_identical(auc_exact(rows, y, s, by = g)$g, key)
  }
})

test_that("equal keys that are stored differently are one group", {
  accent <- "\u00e9"
  rows <- tibble::tibble(a = c(accent, iconv(accent, "UTF-8", "latin1")), b = c(0, -0), y = 0:1)
  expect_identical(auc_exact(rows, y, y, by = c(a, b))$auc, 1)
})

test_that("grouped results equal separate calls, across slices of rows", {
  withr::local_seed(1)
  n <- 2^20 + 5000
  rows <- tibble::tibble(
    y = rbinom(n, 1, 0.5), s = runif(n), a = sample(c("x", "y"), n, TRUE, c(0.9, 0.1)),
    b = sample(400L, n, TRUE, c(100, rep(1, 399)))
  )
  result <- auc_exact(rows, y, s, by = c(a, b))
  parts <- split(seq_len(n), rows[c("b", "a")])
  expect_identical(paste(result$b, result$a, sep = "."), names(parts))
  expect_identical(result$auc,
                   unname(vapply(parts, function(i) auc_exact_vec(rows$y[i], rows$s[i]), 0)))
})

test_that("rows are ordered as order() does it, for any number of groups", {
  withr::local_seed(1)
  n <- 2e5
  for (count in c(1, 7, 3000, 1e5, 1e9)) {
    keys <- list(a = sample.int(count, n, TRUE), b = sample(c(0, -0, 2.5), n, TRUE))
    # Some slices are in runs of equal rows, which recur, and some are not.
    keys <- lapply(keys, function(key) replace(key, 1:1e5, rep(key[c(1:5000, 1:5000)], each = 10)))
    groups <- group_rows(keys, n)
    expect_true(identical(groups$order + 1L, order(keys$a, keys$b)))
    expect_identical(diff(groups$starts), rle(paste(keys$a, keys$b)[groups$order + 1L])$lengths)
  }
})

test_that("integers, factors and logicals are ordered as order() does it, gaps and all", {
  withr::local_seed(1)
  for (n in c(50, 2e5)) {
    draw <- function(values) sample(values, n, TRUE)
    keys <- list(draw(c(-3:9, 14L, NA)), factor(draw(c("a", "z")), c("z", "unused", "a")),
                 draw(c(TRUE, FALSE, NA)), sample(n), draw(c(-2e9L, 2e9L)))
    for (chosen in list(1, 2, 4, 1:3, 3:1, c(5, 2), c(2, 4))) {
      groups <- group_rows(numbered("key", keys[chosen]), n)
      expected <- do.call(order, keys[chosen])
      expect_true(identical(groups$order + 1L, expected))
      firsts <- expected[!duplicated(do.call(paste, keys[chosen])[expected])]
      expect_true(identical(groups$first_rows, firsts))
    }
  }
})

test_that("tiny groups among larger ones have the pairs of their own rows", {
  withr::local_seed(1)
  sizes <- sample(c(1:40, 250:260, 5000), 700, TRUE, c(rep(20, 51), 10))
  n <- sum(sizes)
  rows <- data.frame(g = rep(seq_along(sizes), sizes), y = sample(c(0, 0, 1, 1, NA), n, TRUE),
                     s = sample(c(1:30, NA), n, TRUE), z = stats::rnorm(n))
  for (shown in list(rows, rows[sample(n), ])) {
    cells <- compute_pairs(study_of(shown, y, c(s, z), by = g))
    expected <- vapply(split(rows, rows$g), function(own) {
      vapply(own[c("s", "z")], function(score) {
        lead <- outer(score[which(own$y == 1)], score[which(own$y == 0)], "-")
        c(sum(lead > 0, na.rm = TRUE), sum(lead == 0, na.rm = TRUE), sum(lead < 0, na.rm = TRUE),
          sum(is.na(own$y + score)))
      }, double(4))
    }, double(8))
    expect_identical(c(t(cells[c("concordant", "tied", "discordant", "n_missing")])), c(expected))
  }
})

test_that("group_by() acts as `by`, but not together with it", {
  skip_if_not_installed("dplyr")
  rows <- example_rows(1)
  grouped <- dplyr::group_by(rows, site)
  expect_identical(auc_exact(grouped, y, s), auc_exact(rows, y, s, by = site))
  expect_refused(auc_exact(grouped, y, s, by = count), "already grouped")
})

test_that("a group named like a result column is refused, and can be renamed", {
  rows <- transform(example_rows(1), auc = site, predictor = site)
  expect_refused(auc_exact(rows, y, s, by = auc), "clash")
  expect_refused(roc_points(rows, y, s, by = predictor), "clash")
  expect_identical(auc_exact(rows, y, s, by = c(group = auc))$group, c("north", "south"))
})

test_that("one warning names the groups with one class, and spares the rest", {
  rows <- data.frame(y = c(0, 1, 0, 0, 1, 1), s = 1:6, site = rep(c("a", "b", "c"), each = 2))
  result <- expect_warned(auc_exact(rows, y, s, by = site),
                          "2 groups \\(site = \"b\", site = \"c\"")
  expect_identical(result$auc, c(1, NA, NA))
})

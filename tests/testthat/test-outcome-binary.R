rows <- example_rows(1, 20)
expected <- oracle_auc(rows$y, rows$s)
labelled_as <- function(no, yes) ifelse(rows$y == 1, yes, no)
auc_of <- function(truth, ...) auc_exact(tibble::tibble(y = truth, s = rows$s), y, s, ...)$auc

test_that("conventional labels need no `positive`, in any case and type", {
  pairs <- list(
    c(FALSE, TRUE), c(0L, 1L), c(-1, 1), c("F", "T"), c("false", "True"), c("0", "1"),
    c("-1", "+1"), c("0.0", "1.0"), c("NO", "yes "), c("n", "Y"), c("Negative", "Positive"),
    c("neg", "POS"), c("control", "case")
  )
  for (pair in pairs) {
    truth <- labelled_as(pair[[1]], pair[[2]])
    expect_equal(auc_of(truth), expected)
    expect_equal(auc_of(factor(truth, pair)), expected)
    expect_equal(auc_of(factor(truth, c(rev(pair), "unused"))), expected)
  }
  expect_equal(auc_of(replace(rows$y, which(rows$y == 0)[[1]], -0)), expected)
})

test_that("other labels are never guessed", {
  for (pair in list(c("well", "ill"), c(1, 2), c("no", "1"), c("Yes", "yes"))) {
    truth <- labelled_as(pair[[1]], pair[[2]])
    expect_refused(auc_of(truth), "positive")
    expect_equal(auc_of(truth, positive = pair[[2]]), expected)
    expect_equal(auc_of(truth, positive = pair[[1]]), 1 - expected)
  }
  expect_refused(auc_of(labelled_as("well", "ill"), positive = "sick"), "sick")
  expect_refused(auc_of(rows$y, positive = c(0, 1)), "one label")
  expect_refused(auc_of(rows$y, positive = NA), "one label")
})

test_that("`positive` may be of another type or case than the labels", {
  expect_equal(auc_of(rows$y, positive = TRUE), expected)
  expect_equal(auc_of(rows$y == 1, positive = 1), expected)
  expect_equal(auc_of(factor(rows$y + 1), positive = 2), expected)
  expect_equal(auc_of(labelled_as("Well", "Ill"), positive = factor("ill")), expected)
})

test_that("spellings of a label merge, with a message", {
  truth <- labelled_as("No", "Yes")
  truth[which(truth == "Yes")[1:3]] <- c("YES", "\u00a0yes", "Yes\u3000")
  expect_message(auc <- auc_of(truth), "u00a0yes", class = "exactroc_message")
  expect_equal(auc, expected)
})

test_that("labels are compared as UTF-8", {
  truth <- labelled_as("sain", "d\u00e9c\u00e8s")
  latin1 <- iconv(truth, "UTF-8", "latin1")
  expect_equal(auc_of(c(truth[1:10], latin1[11:20]), positive = "d\u00e9c\u00e8s"), expected)
  skip_if_not(l10n_info()[["UTF-8"]])
  Encoding(latin1) <- "unknown"
  expect_refused(auc_of(latin1, positive = "d\u00e9c\u00e8s"), "d<e9>c<e8>s")
})

test_that("a third label is an error that counts the labels", {
  expect_refused(auc_of(replace(rows$y, 1:2, 9)), "\"9\" \\(2\\)")
  expect_refused(auc_of(replace(labelled_as("no", "yes"), 1, "{x}\n")), "\\{x\\}\\\\n")
  expect_refused(auc_of(replace(rows$y, 1, 1 + 2^-52)), "1.0000000000000002")
  expect_refused(auc_exact(data.frame(y = 1:300 / 7, s = 0:1), y, s), "swapped")
  late <- data.frame(y = c(rep(0:1, 3e5), 2L), s = 1)
  expect_refused(auc_exact(late, y, s), "\"2\" \\(1\\)")
})

test_that("a label seen only at zero weight vanishes", {
  more <- data.frame(y = c(rows$y, 9), s = c(rows$s, 1), w = rep(1:0, c(20, 1)))
  expect_equal(auc_exact(more, y, s, weights = w)$auc, expected)
})

test_that("blank labels are missing", {
  truth <- replace(labelled_as("no", "yes"), 1:3, c("", " ", NA))
  without <- oracle_auc(rows$y[-(1:3)], rows$s[-(1:3)])
  expect_equal(expect_warned(auc_of(truth), "3 rows"), without)
  expect_equal(auc_of(addNA(factor(truth)), na_rm = TRUE), without)
})

test_that("labelled columns are read by value or by label", {
  skip_if_not_installed("haven")
  expect_equal(auc_of(haven::labelled(2 - rows$y, c(Yes = 1, No = 2))), expected)
  truth <- haven::labelled(rows$y + 1, c(well = 1, ill = 2))
  expect_refused(auc_of(truth), "ill")
  expect_equal(auc_of(truth, positive = "ill"), expected)
  expect_equal(auc_of(truth, positive = 2), expected)
  expect_refused(auc_of(haven::labelled(rows$y, c(Yes = 0, No = 1))), "positive")
  refused <- haven::labelled_spss(replace(rows$y, 1, 9), c(refused = 9), na_range = c(8, 9))
  expect_equal(auc_of(refused, na_rm = TRUE), oracle_auc(rows$y[-1], rows$s[-1]))
})

test_that("integer64 labels work", {
  skip_if_not_installed("bit64")
  expect_equal(auc_of(bit64::as.integer64(2 * rows$y - 1)), expected)
  truth <- bit64::as.integer64(replace(rows$y, 1, NA))
  expect_equal(auc_of(truth, na_rm = TRUE), oracle_auc(rows$y[-1], rows$s[-1]))
})

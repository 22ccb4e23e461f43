rows <- example_rows(1, 20)
expected <- oracle_auc(rows$y, rows$count)
auc_of <- function(score, ...) auc_exact(tibble::tibble(y = rows$y, s = score), y, s, ...)$auc

test_that("every ranked type is a score", {
  scores <- list(
    rows$count, rows$count / 7, ordered(letters[5 - rows$count], letters[4:1]), .Date(rows$count),
    .POSIXct(rows$count), as.POSIXlt(.POSIXct(rows$count)), scale(rows$count), I(rows$count),
    as.difftime(rows$count, units = "mins")
  )
  for (score in scores) {
    expect_equal(auc_of(score), expected)
  }
  expect_equal(auc_of(rows$count > 2), oracle_auc(rows$y, rows$count > 2))
})

test_that("integer64 is ranked exactly, up to its extremes", {
  skip_if_not_installed("bit64")
  top <- bit64::as.integer64("9223372036854775807")
  for (score in list(top - (4L - rows$count), -top + (rows$count - 1L))) {
    expect_equal(auc_of(score), expected)
    expect_equal(auc_of(score, direction = "lower"), 1 - expected)
    score[1] <- NA
    expect_equal(auc_of(score, na_rm = TRUE), oracle_auc(rows$y[-1], rows$count[-1]))
  }
})

test_that("plain numbers in text are converted, and other text is refused", {
  text <- c(paste0(" ", rows$count[1:19], "e0\u00a0"), "")
  expect_message(auc <- auc_of(text, na_rm = TRUE), "text", class = "exactroc_message")
  expect_equal(auc, oracle_auc(rows$y[-20], rows$count[-20]))
  expect_refused(auc_of(replace(text, 4, "0,5")), "0,5.*comma")
  expect_refused(auc_of(replace(text, 4, "<0.01")), "<0.01.*detection")
  for (odd in c("0x1A", "12%", "1-2", "high", ".")) {
    expect_refused(auc_of(replace(text, 4, odd)), "row\\s4")
  }
})

test_that("what has no order is refused", {
  expect_refused(auc_of(factor(rows$count)), "unordered factor")
  expect_refused(auc_of(cbind(rows$s, rows$z)), "matrix with 2 columns")
  expect_refused(auc_of(as.list(rows$s)), "single values")
  expect_refused(auc_of(rows$s * 1i), "complex")
})

test_that("missing scores of any kind drop the row", {
  without <- oracle_auc(rows$y[-1], rows$count[-1])
  missing <- replace(rows$count, 1, NA)
  expect_equal(expect_warned(auc_of(missing), "1 row for `s`"), without)
  expect_equal(auc_of(addNA(ordered(missing)), na_rm = TRUE), without)
  skip_if_not_installed("haven")
  spss <- haven::labelled_spss(replace(rows$count, 1, 99L), na_values = 99L)
  expect_equal(auc_of(spss, na_rm = TRUE), without)
})

test_that("a named direction is for the scores it names", {
  both <- function(direction) auc_exact(rows, y, c(count, z), direction = direction)$auc
  expect_equal(both(c(z = "higher", count = "lower")), c(1 - expected, oracle_auc(rows$y, rows$z)))
  expect_equal(both(c(count = "lower")), c(1 - expected, oracle_auc(rows$y, rows$z)))
  expect_refused(both(c(cuont = "lower")), "cuont")
  expect_refused(both(c("lower", "higher")), "each score")
  expect_refused(both("auto"), "higher")
})

test_that("long whole numbers in text keep their digits", {
  skip_if_not_installed("bit64")
  expect_equal(suppressMessages(auc_of(paste0("900719925474099300", rows$count))), expected)
  expect_refused(suppressMessages(auc_of(paste0(strrep("9", 25), rows$count))), "digits")
})

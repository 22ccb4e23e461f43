rows <- data.frame(
  y = c(0, 1, 0, 1), s = c(1, 3, 2, 4), z = c(4, NA, 2, 1), label = c("a", "b", "a", "b"),
  text = c("1,5", "2", "3", "4"), w = c(1, -1, 1, 1), grade = ordered(0:3)
)

# Only our own words and class: the frame around a message changes with rlang and testthat.
said <- function(expr) {
  condition <- tryCatch(expr, condition = identity)
  text <- gsub("\\s+", " ", cli::ansi_strip(conditionMessage(condition)))
  writeLines(c(class(condition)[[1]], strwrap(text, 90)))
}

test_that("errors name the column, the cause and the remedy", {
  expect_snapshot({
    said(auc_exact(rows$y, y, s))
    said(auc_exact(rows, y))
    said(auc_exact(rows, y, s, z))
    said(auc_exact(rows, y, s, weight = w))
    said(auc_exact(rows, "outcome", s))
    said(auc_exact(rows, y, starts_with("y")))
    said(auc_exact(rows, y, mean(s)))
    said(auc_exact(rows, label, s))
    said(auc_exact(rows, label, s, positive = "c"))
    said(auc_exact(rows, s, y))
    said(auc_exact(rows, y, text))
    said(auc_exact(rows, y, factor(label)))
    said(auc_exact(rows, y, s, direction = c(t = "lower")))
    said(auc_exact(rows, y, s, weights = w))
    said(auc_interval(rows, y, s, weights = s))
    said(auc_interval(rows, y, s, level = 95))
    said(auc_multiclass(rows, label, c(s, z)))
    said(roc_metrics(rows, y, c(s, z), threshold = c(s = 1)))
    said(roc_metrics(rows, y, grade, threshold = "4"))
    said(roc_gains(rows, y, s, bins = 2, breaks = 2))
    said(roc_report(rows, y, s, "report.pdf"))
  })
})

test_that("warnings say what was done, and how to do otherwise", {
  expect_snapshot({
    said(auc_exact(rows, y, z))
    said(auc_exact(rows, y, s, by = label))
  })
})

test_that("a condition has its general class too, and names the user's call", {
  error <- tryCatch(auc_interval(rows, y, s, method = "logti"), error = identity)
  expect_identical(class(error)[1:2], c("exactroc_error_argument", "exactroc_error"))
  expect_match(conditionMessage(error), "Did you mean \"logit\"")
  expect_identical(conditionCall(error)[[1]], quote(auc_interval))
  expect_warning(auc_exact(rows, y, z), class = "exactroc_warning")
})

test_that("an argument and its column are not both named where they have one name", {
  expect_refused(auc_exact_vec(1:3, 1:3), "^`truth` must have two labels")
  expect_refused(auc_exact(transform(rows, score = label), y, score), "^`score` is text")
  expect_refused(auc_exact(rows, y, label), "^`score` `label` is text")
  expect_message(auc_exact_vec(0:1, c("1", "2")), "Converted `score` from")
})

test_that("only a misspelt argument is taken for one", {
  expect_refused(auc_exact(rows, y, s, level = 0.9), "`level` belongs to other functions")
  expect_refused(auc_exact(rows, y, s, narm = TRUE), "Did you mean `na_rm`")
  expect_refused(auc_exact(rows, y, s, na.rm = TRUE), "Here that is `na_rm = TRUE`")
  expect_refused(auc_exact(rows, y, s, `{stop()}` = 1), "The arguments are data, truth")
})

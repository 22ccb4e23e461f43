printed <- function(x, ...) {
  utils::capture.output(print(x, ...))
}

test_that("print() shows every row of a summary or comparison as a paper's table", {
  rows <- two_risk_rows(9, 200)
  got <- score_summary(rows, y, c(old, new), threshold = 0.3)
  auc <- got[got$measure == "auc", ]
  cells <- sprintf("%.3f \\(%.3f to %.3f\\)", auc$estimate, auc$conf_low, auc$conf_high)
  expect_match(printed(got), paste0("^AUC +", cells[[1]], " +", cells[[2]], "$"), all = FALSE)
  expect_match(printed(got), "^Net benefit at 0.3 ", all = FALSE)
  expect_match(printed(got, n = 2), "22 more rows", all = FALSE)
  expect_match(printed(score_compare(rows, y, c(old, new))), "^Measure +old +new", all = FALSE)
  expect_output(expect_invisible(print(got)))
  got$note <- "kept"
  expect_match(printed(got, width = 200), "kept", all = FALSE)
})

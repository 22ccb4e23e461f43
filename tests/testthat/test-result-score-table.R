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

test_that("score_table() is plain text, with a column for each score and what is printed", {
  got <- score_summary(two_risk_rows(9, 200), y, c(old, new), threshold = 0.3)
  table <- score_table(got)
  expect_identical(class(table), "data.frame")
  expect_named(table, c("Measure", "old", "new"))
  expect_equal(strsplit(utils::tail(printed(got), nrow(table)), "  +"),
               unname(lapply(split(table, seq_len(nrow(table))), unlist, use.names = FALSE)))
  expect_equal(score_table(got, digits = 1)$old[[1]],
               with(got[1, ], sprintf("%.1f (%.1f to %.1f)", estimate, conf_low, conf_high)))
  bare <- got[setdiff(names(got), c("std_error", "conf_low", "conf_high"))]
  expect_equal(score_table(bare)$old[[1]], sprintf("%.3f", got$estimate[[1]]))
  expect_match(printed(bare), "^Measure +old +new$", all = FALSE)
  expect_equal(nrow(score_table(got[0, ])), 0)
  expect_refused(score_table(auc_exact(mtcars, am, mpg)), "score_summary")
  expect_refused(score_table(got[names(got) != "estimate"]), "estimate")
  expect_refused(score_table(got, digits = -1), "digits")
})

test_that("subgroups keep their counts, in every layout", {
  sizes <- with(mtcars, paste(tapply(am, vs, sum), tapply(1 - am, vs, sum), sep = "/"))
  got <- unwarned(score_summary(mtcars, am, c(drat, mpg), by = vs))
  table <- score_table(got)
  expect_equal(table$mpg[table$Measure == "Positives/negatives"], sizes)
  expect_match(printed(got, width = 30), paste("drat +", sizes[[2]]), all = FALSE)
  expect_equal(score_table(unwarned(score_compare(mtcars, am, c(drat, mpg), by = vs)))$`Pos/neg`,
               sizes)
})

test_that("two thresholds stand in the order of the columns", {
  got <- score_compare(example_rows(1, 200), y, c(p = s, z), threshold = c(p = 1, z = 2),
                       measures = "sensitivity")
  expect_named(score_table(got), c("Measure", "p", "z", "z - p (95% CI)", "p-value"))
  expect_equal(score_table(got)$Measure, "Sensitivity at 1 and 2")
  expect_match(printed(got, width = 30), "^Sensitivity at 2 and 1 ", all = FALSE)
})

test_that("digits follow the width of the interval, and hide no estimate that is surely not 0", {
  expect_equal(interval_text(0.7971, 0.7404, 0.8441), "0.797 (0.740 to 0.844)")
  expect_equal(interval_text(0.00019, -0.00049, 0.00087), "0.0002 (-0.0005 to 0.0009)")
  expect_equal(interval_text(0.0004, 0.0001, 0.02), "0.0004 (0.0001 to 0.0200)")
  expect_equal(interval_text(-0.0001, -0.05, 0.05), "0.000 (-0.050 to 0.050)")
  expect_equal(interval_text(c(0.00042, 1e-16, 0, NA)), c("0.00042", "0.000", "0.000", "NA"))
  expect_equal(interval_text(double(), double(), double()), character())
})

test_that("a table knits as one in HTML, Word and LaTeX, and users' text stays text", {
  skip_if_not_installed("rmarkdown")
  skip_if_not(rmarkdown::pandoc_available("2.0"), "pandoc is missing")
  markup <- c("*a* | <b>b</b> $x^2$ \\textbf{c} 5% -- `d`", "(a) [e](f) @g _h_ 1. ~i~")
  rows <- rlang::set_names(example_rows(1)[c("y", "s", "z")], c("y", markup))
  got <- score_summary(rows, y, 2:3, measures = "auc")
  folder <- withr::local_tempdir()
  page <- file.path(folder, "page.md")
  knitr::knit(text = c("```{r, echo = FALSE}", "got", "```"), output = page, quiet = TRUE,
              envir = list2env(list(got = got), parent = globalenv()))
  convert <- function(from, format, ...) {
    to <- tempfile(tmpdir = folder, fileext = paste0(".", format))
    rmarkdown::pandoc_convert(from, format, ..., output = to, options = "--wrap=none")
    to
  }
  read <- function(file) paste(readLines(file, warn = FALSE), collapse = " ")
  dialect <- rmarkdown::from_rmarkdown()
  html <- c(convert(page, "html", dialect), convert(convert(page, "docx", dialect), "html", "docx"))
  for (text in lapply(html, read)) {
    cells <- regmatches(text, gregexpr("<t[hd][ >].*?</t[hd]>", text, perl = TRUE))[[1]]
    cells <- gsub("&gt;", ">", gsub("&lt;", "<", gsub("</?t[hd][^>]*>", "", cells)))
    expect_equal(cells, c("Measure", markup, unlist(score_table(got), use.names = FALSE)))
  }
  expect_match(read(convert(page, "latex", dialect)), "longtable.*\\\\textbackslash.*5\\\\%")
})

test_that("a corrected table has the apparent values beside it, and says what was not repeated", {
  fit <- stats::glm(y ~ s + z, stats::binomial, example_rows(1, 100))
  got <- withr::with_seed(1, score_summary(fit, measures = "auc"))
  expect_equal(score_table(got)$Apparent, sprintf("%.3f", auc_exact(fit)$auc))
  expect_match(printed(got), "a selection of variables is not repeated", all = FALSE)
})

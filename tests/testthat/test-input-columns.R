rows <- example_rows(1, 20)

test_that("columns may be named in every usual way", {
  expected <- oracle_auc(rows$y, rows$s)
  name <- "y"
  y <- rev(rows$y)
  wrapper <- function(data, outcome, marker) auc_exact(data, {{ outcome }}, {{ marker }})$auc
  expect_equal(auc_exact(rows, y, s)$auc, expected)
  expect_equal(auc_exact(rows, "y", "s")$auc, expected)
  expect_equal(auc_exact(rows, tidyselect::all_of(name), 2)$auc, expected)
  expect_equal(auc_exact(rows, .data[[name]], s)$auc, expected)
  expect_equal(auc_exact(rows, y > 0.5, s)$auc, expected)
  expect_equal(wrapper(rows, y, s), expected)
  expect_identical(levels(auc_exact(rows, y, c(new = z, s))$predictor), c("new", "s"))
})

test_that("mistakes in a call name their cause", {
  expect_refused(auc_exact(rows, outcome, s), "outcome")
  expect_refused(auc_exact(rows, "outcome", s), "outcome")
  expect_refused(auc_exact(rows, class, s), "class")
  expect_refused(auc_exact(rows, y, marker), "marker")
  expect_refused(auc_exact(rows, y), "score")
  expect_refused(auc_exact(rows, y, tidyselect::starts_with("q")), "at least one")
  expect_refused(auc_exact(rows, y, s, z), "c\\(a, b\\)")
  expect_refused(auc_exact(rows, y, s, na.rm = TRUE), "na.rm")
  expect_refused(auc_exact(rows, y, s, na_rm = NA), "na_rm")
  expect_refused(auc_exact(as.list(rows), y, s), "data frame")
  expect_refused(auc_exact(stats::setNames(rows[1:3], c("y", "y", "s")), y, s), "2 columns")
})

test_that("an error names the verb that was called", {
  error <- expect_refused(roc_points(rows, count, s))
  expect_identical(rlang::call_name(conditionCall(error)), "roc_points")
})

test_that("files as people save them give the result or the cause", {
  read <- function(text, reader = utils::read.csv) reader(text = text)
  tidy <- "y,s\nno,0.1\nyes,0.3\nno,0.5\nyes,0.7"
  semicolons <- chartr(",.", ";,", tidy)
  expect_identical(auc_exact(read(semicolons, utils::read.csv2), y, s)$auc, 0.75)
  expect_identical(expect_warned(auc_exact(read(paste0(tidy, "\n,\n,")), y, s), "2 rows")$auc, 0.75)
  expect_refused(auc_exact(read(gsub(",", "\t", tidy)), y, s), "separator")
  expect_refused(auc_exact(read(sub("y,s", "Y,S", tidy)), y, s), "\"Y\", \"S\"")
  expect_refused(auc_exact(read(paste0(tidy, "\nTotal,1.6")), y, s), "Total")
})

test_that("every verb takes empty input and a single class with one warning", {
  verbs <- list(
    auc_exact, roc_points, auc_pairs, auc_influence, roc_metrics, roc_cutoff, pr_points, pr_area,
    roc_gains, auc_interval, roc_summary, roc_band, roc_smooth, auc_compare,
    function(...) auc_partial(..., fpr = c(0, 0.5), level = 0.9),
    function(...) auc_compare(..., contrast = "omnibus", method = "bootstrap"),
    function(...) roc_cutoff(..., level = 0.9, times = 10)
  )
  for (verb in verbs) {
    columns <- names(suppressWarnings(verb(rows, y, c(s, z))))
    expect_named(expect_warned(verb(rows[0, ], y, c(s, z)), "both classes"), columns)
    expect_named(expect_warned(verb(rows[rows$y == 0, ], y, c(s, z)), "both classes"), columns)
    expect_named(expect_warned(verb(rows[0, ], y, c(s, z), by = site), "no rows"),
                 c("site", columns))
  }
})

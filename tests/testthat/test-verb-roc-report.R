skip_without_pandoc <- function() {
  testthat::skip_if_not_installed("rmarkdown")
  testthat::skip_if_not(rmarkdown::pandoc_available("2.0"), "pandoc is missing")
}

read_page <- function(file) {
  paste(readLines(file, encoding = "UTF-8", warn = FALSE), collapse = " ")
}

# What a reader sees of HTML or of Word's XML.
visible_text <- function(page) {
  text <- gsub("<[^>]*>", "", page)
  entities <- c(`&lt;` = "<", `&gt;` = ">", `&quot;` = "\"", `&#39;` = "'", `&amp;` = "&")
  for (entity in names(entities)) {
    text <- gsub(entity, entities[[entity]], text, fixed = TRUE)
  }
  text
}

expect_phrases <- function(file, ...) {
  text <- visible_text(read_page(file))
  phrases <- c(...)
  found <- vapply(phrases, grepl, NA, text, fixed = TRUE)
  testthat::expect_equal(phrases[!found], character())
}

test_that("a report has the results, warns once, and needs no other file", {
  skip_without_pandoc()
  rows <- example_rows(1)
  rows$s[1:2] <- NA
  folder <- withr::local_tempdir()
  file <- file.path(folder, "it's 100% a report.html")
  devices <- grDevices::dev.list()
  expect_warned(roc_report(rows, y, c(s, z), file), "2 rows for `s`")
  expect_equal(list.files(folder, all.files = TRUE, no.. = TRUE), basename(file))
  expect_equal(grDevices::dev.list(), devices)

  area <- auc_interval(rows, y, z)
  expect_phrases(
    file, sprintf("%.3f (%.3f to %.3f)", area$auc, area$conf_low, area$conf_high),
    sprintf("%.2f", auc_compare(rows, y, c(s, z), na_rm = TRUE)$statistic),
    sprintf("%.3f", roc_cutoff(rows, y, z)$sensitivity), "2 rows for `s`", "logit", "Youden", "Holm"
  )
  page <- read_page(file)
  expect_length(gregexpr("src=\"data:image/png", page)[[1]], 2)
  expect_false(grepl("<script|<link|https?://", page))
})

test_that("the methods state the conventions that were used", {
  skip_without_pandoc()
  file <- withr::local_tempfile(fileext = ".html")
  roc_report(
    example_rows(2), y, c(s, z), file, positive = 0, direction = "lower", weights = w, level = 0.9,
    weight_type = "sampling", cluster = patient, method = "bootstrap", times = 100, by = site,
    cutoff = list(method = "specificity", target = 0.5), contrast = "reference"
  )
  expect_phrases(
    file, "positive class is \u201c0\u201d", "Lower values", "sampling weights", "90% confidence",
    "100 bootstrap samples of clusters", "specificity of at least 0.5", "rows are clustered",
    "compared with \u201cs\u201d", "Each group of"
  )
  expect_false(grepl("DeLong|Youden|Clopper|Higher values", visible_text(read_page(file))))
})

test_that("markup in names, labels and the title stays text", {
  skip_without_pandoc()
  markup <- c(
    "<b>bold</b> &amp; <script>1</script>", "*a* _b_ | [c](d) ![e](f.png) @g",
    "`r 1 + 1` $x^2$ \\textbf{h}", "\"i\": 'j' --- {k} $title$ \u00e9"
  )
  rows <- example_rows(3)
  rows <- rlang::set_names(
    data.frame(markup[rows$y + 1], rows$s, rows$z, markup[(rows$site == "north") + 3]), markup
  )
  title <- paste(markup, collapse = " ")
  folder <- withr::local_tempdir()
  for (file in file.path(folder, c("report.html", "report.docx"))) {
    roc_report(rows, 1, 2:3, file, by = 4, positive = markup[[2]], title = title)
    if (endsWith(file, "docx")) {
      file <- utils::unzip(file, "word/document.xml", exdir = folder)
    }
    expect_phrases(file, title, paste0("\u201c", markup, "\u201d"))
    expect_false(grepl("<b>|<script|<em>|<code|<a |oMath|w:hyperlink", read_page(file)))
  }
})

test_that("a file is replaced only on request, and never by a failed run", {
  skip_without_pandoc()
  rows <- example_rows(4)
  folder <- withr::local_tempdir()
  file <- file.path(folder, "report.html")
  writeLines("mine", file)
  before <- list.files(tempdir(), recursive = TRUE, all.files = TRUE)
  expect_refused(roc_report(rows, y, s, file), "overwrite")
  expect_refused(roc_report(rows, site, s, file, overwrite = TRUE), "positive")
  expect_equal(readLines(file), "mine")
  roc_report(rows, y, s, file, overwrite = TRUE, cutoff = NULL)
  expect_false(grepl("Cut-offs|Comparisons|Notes", visible_text(read_page(file))))
  expect_equal(list.files(tempdir(), recursive = TRUE, all.files = TRUE), before)
})

test_that("rows with one class, or none, still give a report", {
  skip_without_pandoc()
  rows <- example_rows(5)
  for (kept in list(rows$y == 1, FALSE)) {
    file <- withr::local_tempfile(fileext = ".html")
    expect_warned(roc_report(rows[kept, ], y, c(s, z), file), "both classes")
    expect_phrases(file, "both classes")
  }
})

test_that("bad arguments are refused before any work", {
  report <- function(...) roc_report(mtcars, am, mpg, ...)
  file <- withr::local_tempfile(fileext = ".html")
  expect_refused(report(), "file")
  expect_refused(report(sub("html$", "pdf", file)), "docx")
  expect_refused(report(file.path(file, "report.html")), "folder")
  expect_refused(report(file, cutoff = list(targt = 0.9)), "cutoff")
  expect_refused(report(file, cutoff = "sensitivity"), "target")
})

test_that("a missing pandoc is named", {
  skip_if_not_installed("rmarkdown")
  skip_if_not_installed("callr")
  message <- callr::r(function(file) {
    loadNamespace("exactroc")
    Sys.setenv(PATH = "", RSTUDIO_PANDOC = "")
    if (!rmarkdown::pandoc_available()) {
      tryCatch(exactroc::roc_report(mtcars, "am", "mpg", file), exactroc_error = conditionMessage)
    }
  }, list(withr::local_tempfile(fileext = ".html")))
  skip_if(is.null(message), "pandoc can't be hidden")
  expect_match(message, "Install pandoc")
})

test_that("a shortened cut-off classifies every score as the exact one does", {
  expect_equal(short_thresholds(0.123456, c(0.1, 0.123456), TRUE), "0.1234")
  expect_equal(short_thresholds(0.123456, c(0.123451, 0.123456), TRUE), "0.123456")
  expect_equal(short_thresholds(0.123412, c(0.123412, 0.2), FALSE), "0.1235")
  expect_equal(short_thresholds(c(0, 128, Inf, NA), c(0, 128, Inf), TRUE), c("0", "128", "Inf", NA))
})

test_that("the template knits", {
  skip_without_pandoc()
  file <- file.path(withr::local_tempdir(), "report.Rmd")
  rmarkdown::draft(file, "roc-report", package = "exactroc", edit = FALSE)
  page <- rmarkdown::render(file, quiet = TRUE, envir = new.env())
  expect_phrases(page, sprintf("%.3f", auc_exact_vec(mtcars$am, mtcars$drat)), "lower wt")
})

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

# The cells of each table of an HTML report, as data frames of text.
report_tables <- function(...) {
  file <- withr::local_tempfile(fileext = ".html")
  roc_report(..., file = file)
  inside <- function(tag, text) {
    regmatches(text, gregexpr(sprintf("<%s[ >].*?</%s>", tag, tag), text, perl = TRUE))[[1]]
  }
  lapply(inside("table", read_page(file)), function(table) {
    titles <- visible_text(inside("th", table))
    cells <- matrix(visible_text(inside("td", table)), ncol = length(titles), byrow = TRUE)
    rlang::set_names(as.data.frame(cells), titles)
  })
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
    with(auc_compare(rows, y, c(s, z), na_rm = TRUE),
         interval_text(difference, conf_low, conf_high)),
    "out of bag", "Gini", "2 rows for `s`", "logit", "Youden",
    "DeLong"
  )
  expect_false(grepl("Holm|McNemar|Harrell|apparent|pooled", read_page(file)))
  page <- read_page(file)
  expect_length(gregexpr("src=\"data:image/png", page)[[1]], 2)
  expect_false(grepl("<script|<link|https?://", page))
})

test_that("the methods state the conventions that were used", {
  skip_without_pandoc()
  file <- withr::local_tempfile(fileext = ".html")
  roc_report(
    example_rows(2), y, c(s, z, count), file, positive = 0, direction = "lower", weights = w,
    level = 0.9, weight_type = "sampling", cluster = patient, method = "bootstrap", times = 100,
    by = site,
    cutoff = list(method = "specificity", target = 0.5), contrast = "reference"
  )
  expect_phrases(
    file, "positive class is \u201c0\u201d", "Lower values", "sampling weights", "90% confidence",
    "100 bootstrap samples of clusters", "specificity of at least 0.5", "effective sample size",
    "compared with \u201cs\u201d", "Each group of", "Holm"
  )
  expect_false(grepl("DeLong|Youden|Higher values", visible_text(read_page(file))))
})

test_that("the counts of rows reconcile from the data to each table", {
  skip_without_pandoc()
  rows <- example_rows(6)
  rows$y[1:4] <- rows$s[3:9] <- rows$z[8:12] <- NA
  rows$count[c(1, 9, 20)] <- 0
  tables <- report_tables(rows, y, c(s, z), weights = count, weight_type = "frequency", by = site,
                          na_rm = TRUE, sections = c("rows", "summary", "comparisons"))
  counts <- lapply(tables[[4]][-(1:2)], as.integer)
  expected <- lapply(split(rows, rows$site), function(part) {
    vapply(list("s", "z", c("s", "z")), function(scores) {
      fate <- ifelse(part$count == 0, 1, ifelse(is.na(part$y), 2, ifelse(
        !stats::complete.cases(part[scores]), 3, 5 - part$y
      )))
      tabulate(fate, 5)
    }, integer(5))
  })
  expect_identical(unname(do.call(rbind, counts[c(2:4, 6:7)])), do.call(cbind, unname(expected)))
  expect_identical(counts$Rows, Reduce(`+`, counts[2:5]))
  expect_identical(counts$Analysed, counts$Positives + counts$Negatives)
  sizes <- auc_exact(rows, y, c(s, z), weights = count, by = site, na_rm = TRUE)
  expect_identical(c(t(tables[[1]][tables[[1]]$Measure == "Positives/negatives", c("s", "z")])),
                   paste(sizes$n_pos, sizes$n_neg, sep = "/"))
})

test_that("the tables have the AUC's intervals and tests by the report's method", {
  skip_without_pandoc()
  rows <- example_rows(6, 200)
  tables <- report_tables(rows, y, c(s, z), method = "wald", sections = c("summary", "comparisons"))
  expect_equal(c(tables[[1]]$s, tables[[1]]$z),
               with(auc_interval(rows, y, c(s, z), method = "wald"),
                    interval_text(auc, conf_low, conf_high)))
  drawn <- withr::with_seed(1, report_tables(rows, y, c(s, z), method = "bootstrap", times = 100,
                                             sections = "comparisons"))
  expected <- withr::with_seed(1, auc_compare(rows, y, c(s, z), method = "bootstrap", times = 100))
  expect_equal(drawn[[1]][[4]], with(expected, interval_text(difference, conf_low, conf_high)))
})

test_that("rates at a cut-off that was searched for are out of bag", {
  skip_without_pandoc()
  rows <- example_rows(7, 120)
  tables <- withr::with_seed(1, report_tables(rows, y, z, sections = "cutoffs", times = 200))
  found <- withr::with_seed(1, roc_cutoff(rows, y, z, level = 0.95, times = 200))
  expect_equal(as.double(tables[[1]]$TP), found$tp)
  hits <- found$sensitivity_oob * sum(rows$y)
  misses <- sum(rows$y) - hits
  exact <- range(stats::qbeta(c(0.025, 0.975), hits + 0:1, misses + 1:0), found$sensitivity_low,
                 found$sensitivity_high)
  expect_equal(tables[[2]][[3]], interval_text(found$sensitivity_oob, exact[[1]], exact[[2]]))
  alarms <- (1 - found$specificity_oob) * sum(1 - rows$y)
  expect_equal(substr(tables[[3]][[3]], 1, 5), sprintf("%.3f", hits / (hits + alarms)))
})

test_that("a risk model's report leads with discrimination, calibration and net benefit", {
  skip_without_pandoc()
  rows <- two_risk_rows(1, 300)
  file <- withr::local_tempfile(fileext = ".html")
  page <- read_page(roc_report(rows, y, c(old, new), file))
  headings <- visible_text(regmatches(page, gregexpr("<h2.*?</h2>", page, perl = TRUE))[[1]])
  expect_equal(headings, c("Discrimination", "Calibration", "Net benefit", "Comparisons", "Rows",
                           "Methods"))
  expect_false(grepl("Gini|KS|recision|cut-off", visible_text(page)))
  roc_report(rows, y, old, file, overwrite = TRUE, sections = c("ranking", "cutoffs"), times = 50)
  expect_phrases(file, "Gini", "out of bag")
})

test_that("fitted values are called apparent", {
  skip_without_pandoc()
  fit <- stats::glm(y ~ s + z, stats::binomial, example_rows(1, 200))
  file <- withr::local_tempfile(fileext = ".html")
  expect_phrases(roc_report(fit, file = file, sections = "summary"), "are apparent")
})

test_that("a repeated study is pooled as in the table", {
  skip_without_pandoc()
  rows <- transform(two_risk_rows(1, 600), centre = c("A", "B", "C", "D"))
  pooled <- function(verb, ...) verb(rows, y, ..., over = centre, over_type = "centres")
  tables <- pooled(report_tables, new, cutoff = 0.3)
  table <- score_table(pooled(score_summary, new, threshold = 0.3))
  shown <- do.call(rbind, tables[c(1, 2, 4)])
  expect_equal(shown$new, table$new[table$Measure != "Net benefit at 0.3"])
  expect_equal(tables[[3]][[3]], table$new[table$Measure == "Net benefit at 0.3"])
  file <- withr::local_tempfile(fileext = ".html")
  expect_phrases(pooled(roc_report, c(old, new), file, sections = c("comparisons", "methods")),
                 "pooled over centres", "random-effects")
  expect_refused(pooled(report_tables, new, cutoff = "youden"), "fixed in advance")
  expect_refused(pooled(report_tables, new, sections = "pr"), "can't be pooled")
})

test_that("cut-offs fixed in advance are applied, and not called optimistic", {
  skip_without_pandoc()
  rows <- example_rows(7)
  at <- function(cutoff) report_tables(rows, y, c(s, z), cutoff = cutoff, sections = "cutoffs")
  tables <- at(c(z = 0.123456, s = 99))
  expect_identical(tables[[1]]$`Positive if`, paste("\u2265", c(99, 0.123456)))
  expect_identical(as.integer(tables[[1]]$TP), c(0L, sum(rows$y == 1 & rows$z >= 0.123456)))
  expected <- roc_metrics(rows, y, z, threshold = 0.123456, level = 0.95)
  expect_identical(tables[[4]]$`LR+ (95% CI)`[[2]],
                   with(expected, sprintf("%.2f (%.2f to %.2f)", lr_pos, lr_pos_low, lr_pos_high)))
  chosen <- roc_cutoff(example_rows(8), y, c(z, s), method = "specificity", target = 0.8)
  expect_identical(as.double(at(chosen)[[1]]$FP),
                   roc_metrics(rows, y, c(s, z), threshold = chosen)$fp)

  file <- withr::local_tempfile(fileext = ".html")
  roc_report(rows, y, ordered(letters[count]), file, cutoff = "c",
             sections = c("cutoffs", "methods"))
  expect_phrases(file, "fixed in advance", "\u2265 c")
  expect_false(grepl("optimistic|Youden|AUC|<img", read_page(file)))
})

test_that("groups and cut-offs show their value labels", {
  skip_without_pandoc()
  skip_if_not_installed("haven")
  rows <- example_rows(7)
  rows$scan <- haven::labelled(rows$count, c(faint = 2L, clear = 3L))
  rows$cohort <- haven::labelled(rep(1:2, 30), c(Early = 1L, Late = 2L))
  table <- report_tables(rows, y, scan, by = cohort, cutoff = 3, sections = "cutoffs")[[1]]
  expect_identical(table$cohort, c("Early", "Late"))
  expect_identical(table$`Positive if`, rep("\u2265 3 (clear)", 2))
})

test_that("predictive values stay within 0 and 1 where a count is zero", {
  skip_without_pandoc()
  rows <- data.frame(y = rep(0:1, each = 5), s = 1:10)
  for (prevalence in list(NULL, 0.01)) {
    tables <- report_tables(rows, y, s, cutoff = list(threshold = 5:7, prevalence = prevalence),
                            sections = "cutoffs")
    numbers <- as.double(unlist(strsplit(unlist(tables[[3]][3:4]), "[ ()to]+")))
    expect_length(numbers, 18)
    expect_true(all(numbers >= 0 & numbers <= 1))
    expect_match(tables[[4]]$`LR+ (95% CI)`[[2]], "^\u221e [(][0-9.]+ to \u221e[)]$")
  }
})

test_that("every section sees the same scores", {
  skip_without_pandoc()
  rows <- example_rows(9)[c("y", "s", "patient")]
  computed <- 0
  counted <- function(x) {
    computed <<- computed + 1
    x
  }
  tables <- report_tables(rows, y, c(everything(), twice = counted(2 * s)), cluster = patient,
                          sections = c("summary", "gains"))
  expect_identical(unique(tables[[3]]$Score), c("s", "twice"))
  expect_identical(computed, 1)
})

test_that("a figure in Word has 300 dots to the inch", {
  skip_without_pandoc()
  folder <- withr::local_tempdir()
  file <- roc_report(example_rows(1), y, s, file.path(folder, "report.docx"), sections = "roc")
  picture <- grep("[.]png$", utils::unzip(file, exdir = folder), value = TRUE)
  expect_length(picture, 1)
  width <- readBin(picture, "integer", 5, size = 4, endian = "big")[[5]]
  expect_gte(width / 6.5, 300)
})

test_that("an event by a horizon is counted and described", {
  skip_without_pandoc()
  skip_if_not_installed("survival")
  rows <- followed_rows(1)
  rows$s[1:3] <- NA
  outcome <- event_by(rows$surv, c(3, 6), cause = "ill", censoring = "independent")
  counts <- report_tables(rows, outcome, c(s, z), na_rm = TRUE, by = site,
                          sections = c("rows", "comparisons"))[[2]]
  north <- counts[counts$site == "north" & counts$horizon == "6", c("Cases", "Controls", "Neither")]
  fate <- with(rows, ifelse(time <= 6 & status == 1, 1, ifelse(time > 6 | status == 2, 2, 3)))
  fates <- function(kept) as.character(tabulate(fate[kept & rows$site == "north"], 3))
  expect_identical(unname(as.matrix(north)),
                   rbind(fates(!is.na(rows$s)), fates(TRUE), fates(!is.na(rows$s))))

  file <- withr::local_tempfile(fileext = ".html")
  roc_report(rows, outcome, s, file, na_rm = TRUE, sections = c("summary", "cutoffs", "methods"))
  expect_phrases(file, "horizon of 3 or 6", "Kaplan-Meier", "controls too", "3 for \u201cs\u201d",
                 fixed_text(auc_exact(rows, outcome, s, na_rm = TRUE)$auc))
  expect_false(grepl("DeLong", read_page(file)))
  roc_report(rows, event_by(surv, 6, cause = "ill"), z, file, overwrite = TRUE,
             sections = "methods")
  expect_phrases(file, "Cox model of censoring")
})

test_that("scores that are probabilities get calibration and net benefit", {
  skip_without_pandoc()
  rows <- transform(example_rows(1, 300), risk = stats::plogis(z / 2), flag = as.double(z > 0))
  file <- withr::local_tempfile(fileext = ".html")
  roc_report(rows, y, c(z, risk, flag), file, cutoff = NULL)
  treated <- rows$risk >= 0.2
  expect_phrases(
    file, "Values of \u201crisk\u201d were taken", fixed_text(mean((rows$y - rows$risk)^2)),
    fixed_text(mean(treated * rows$y) - mean(treated * !rows$y) / 4)
  )
  expect_length(gregexpr("src=\"data:image/png", read_page(file))[[1]], 4)
  expect_false(are_risks(study_of(rows, y, risk, direction = "lower")))
  expect_refused(report_tables(rows, y, z, sections = "calibration"), "probability")
})

test_that("risks are tabled and compared, with net benefit at the user's threshold", {
  skip_without_pandoc()
  rows <- two_risk_rows(1, 300)
  rows$event <- event_by(rows$surv, 6, cause = "ill")
  tables <- unwarned(report_tables(rows, event, c(old, new), cutoff = 0.35, sections = c(
    "summary", "comparisons", "cutoffs", "calibration", "net_benefit"
  )))
  text_of <- function(verb, name, estimate) {
    found <- unwarned(verb(rows, event, c(old, new), measures = name, threshold = 0.35))
    interval_text(found[[estimate]], found$conf_low, found$conf_high)
  }
  expect_named(tables[[1]], c("Measure", "old", "new"))
  expect_equal(unlist(tables[[1]][tables[[1]]$Measure == "Uno's C", 2:3], use.names = FALSE),
               text_of(score_summary, "uno_c", "estimate"))
  expect_equal(tables[[4]]$Measure, c(
    "AUC", "Harrell's C", "Uno's C", "Brier score", "Scaled Brier score", "Net benefit at 0.35",
    "Sensitivity at 0.35", "Specificity at 0.35"
  ))
  expect_equal(tables[[4]][[4]][[6]], text_of(score_compare, "net_benefit", "difference"))
  expect_match(tables[[5]]$TP, "^[0-9]+$")
  expect_equal(tables[[3]]$`Net benefit (95% CI)`,
               text_of(score_summary, "net_benefit", "estimate"))
})

test_that("tests are compared on sensitivity and specificity unless a cut-off was searched for", {
  skip_without_pandoc()
  compared <- function(...) {
    report_tables(example_rows(2, 200), y, ..., sections = c("comparisons", "cutoffs"))[[1]]$Measure
  }
  expect_equal(sub(" at .*", "", compared(c(a = s > 0.5, b = z > 0.5))),
               c("AUC", "Sensitivity", "Specificity"))
  expect_equal(compared(c(s, z)), "AUC")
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
  expect_refused(report(file, cutoff = "youdon"), "youden")
  expect_refused(report(file, cutoff = NA), "cutoff")
  expect_refused(report(file, cutoff = list(threshold = 20, method = "youden")), "prevalence")
  expect_refused(report(file, sections = "sumary"), "summary")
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
  expect_equal(short_thresholds(0.123456, c(0.1, 0.123456), TRUE), "0.123")
  expect_equal(short_thresholds(0.123456, c(0.123451, 0.123456), TRUE), "0.123456")
  expect_equal(short_thresholds(0.123412, c(0.123412, 0.2), FALSE), "0.124")
  expect_equal(short_thresholds(0.04588031, c(0.04, 0.05), TRUE, 6), "0.0459")
  expect_equal(short_thresholds(c(0, 128, Inf, NA), c(0, 128, Inf), TRUE), c("0", "128", "Inf", NA))
})

test_that("the template knits", {
  skip_without_pandoc()
  file <- file.path(withr::local_tempdir(), "report.Rmd")
  rmarkdown::draft(file, "roc-report", package = "exactroc", edit = FALSE)
  page <- rmarkdown::render(file, quiet = TRUE, envir = new.env())
  expect_phrases(page, sprintf("%.3f", auc_exact_vec(mtcars$am, mtcars$drat)), "lower wt")
})

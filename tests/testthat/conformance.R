# One suite for every `engine`, run by conform(): its answers must be those given in memory.

# `edge` has every awkward double, and `tied` one very common score. `site` has a missing group, one
# with a single class, and one that is perfectly separated.
awkward <- local({
  n <- 900
  rows <- example_rows(1, n)
  withr::local_seed(2)
  edges <- c(
    -Inf, Inf, 0, -0, 5e-324, -5e-324, .Machine$double.xmax, NaN, NA,
    1 + 0:3 * 2^-52, 0.1 + 0.2, 0.3
  )
  rows$edge <- ifelse(stats::runif(n) < 0.6, sample(edges, n, replace = TRUE), rows$z)
  rows$tied <- ifelse(stats::runif(n) < 0.7, 0.25, rows$z)
  rows$site[1:100] <- NA
  rows$site[101:120] <- ifelse(rows$y[101:120] == 1, "only", "north")
  rows$site[abs(rows$z - 0.5) > 2 & (rows$z > 0) == (rows$y == 1)] <- "apart"
  rows$y[121:125] <- NA
  rows$count[126:140] <- 0L
  rows$huge <- rows$count * 2^41 + rows$patient
  rows$tiny <- rows$w * 1e-200
  rows
})
same <- comparer(engine, awkward)

test_that("pair counts are exact for awkward scores, in groups and both directions", {
  same(auc_exact, "y", c("edge", "tied"), by = "site",
       direction = c(edge = "higher", tied = "lower"))
  same(auc_exact, "y", "edge", direction = "lower", na_rm = TRUE)
})

test_that("pair counts are exact where products of weights pass 2^63", {
  result <- same(auc_exact, "y", "edge", weights = "huge")
  expect_gt(result$tied, 2^90)
})

test_that("group_by(), expressions and extreme weights work", {
  same(auc_exact, .data$edge >= !!(0.1 + 0.2), "patient", weights = .data$count / 3L,
       prepare = function(data) dplyr::group_by(data, .data$site), tolerance = 1e-13)
  same(auc_exact, "y", "s", weights = "tiny", tolerance = 1e-13)
})

test_that("a table with no rows gives NA", {
  same(roc_summary, "y", "s", prepare = function(data) dplyr::filter(data, .data$w < 0))
})

test_that("intervals agree, with zero variance under perfect separation", {
  result <- same(roc_summary, "y", "z", by = "site", tolerance = 1e-12)
  expect_identical(result$std_error[result$site %in% "apart"], 0)
  same(auc_interval, "y", "edge", weights = "count", weight_type = "frequency",
       direction = "lower", tolerance = 1e-12)
  same(auc_interval, "y", "tied", weights = "w", weight_type = "sampling", by = "site",
       tolerance = 1e-12)
})

test_that("areas agree", {
  same(pr_area, "y", "tied", prevalence = 0.01, weights = "w", by = "site", tolerance = 1e-12)
  same(auc_partial, "y", "s", fpr = c(0.1, 0.35), by = "site", tolerance = 1e-12)
  same(auc_partial, "y", "edge", tpr = c(0.8, 1), weights = "w", tolerance = 1e-12)
})

test_that("curves and their subsets are the same points", {
  same(roc_points, "y", "s", by = "site")
  same(roc_points, "y", c("edge", "s"), by = "site", max_points = 15)
  same(pr_points, "y", "z", max_points = 7, weights = "w", direction = "lower", tolerance = 1e-12)
})

test_that("metrics at given thresholds agree", {
  same(roc_metrics, "y", c("edge", "z"), threshold = c(1 + 2^-52, Inf, 0.3, 5e-324, -Inf, 0),
       direction = c(edge = "higher", z = "lower"), by = "site")
})

test_that("every kind of cut-off agrees", {
  cutoff <- function(...) same(roc_cutoff, "y", "z", by = "site", ...)
  cutoff()
  cutoff(method = "closest", norm = 3)
  cutoff(method = "cost", cost_fp = 30, prevalence = 0.2)
  cutoff(method = "f_score", beta = 2, weights = "count")
  cutoff(method = "specificity", target = 0.9, direction = "lower")
  cutoff(method = "precision", target = 0.8)
  cutoff(method = "selection_rate", target = 0.3)
  cutoff(method = "sensitivity", target = 1, weights = "w", weight_type = "sampling", level = 0.9,
         tolerance = 1e-10)
})

test_that("paired comparisons agree, on the rows that every score has", {
  same(auc_compare, "y", c("z", "edge", "tied"), by = "site", tolerance = 1e-10,
       direction = c(edge = "lower"))
  same(auc_compare, "y", c("z", "s"), weights = "w", weight_type = "sampling", tolerance = 1e-10)
  if (!isTRUE(engine$costly)) {
    withr::local_options(exactroc.ranges = NULL)
    same(auc_compare, "y", c("edge", "z"), weights = "w", weight_type = "sampling", by = "site",
         direction = c(z = "lower"), tolerance = 1e-10)
    same(auc_compare, "y", c("z", "s", "tied"), weights = "count", weight_type = "frequency",
         contrast = "omnibus", tolerance = 1e-10)
    alike <- same(auc_compare, "y", c("z", twice = 2 * z), tolerance = 1e-10)
    expect_identical(alike$std_error, 0)
  }
})

test_that("batches share the rows between them", {
  totals <- function(data, truth = "y", score = c("z", "edge"), by = "site", weights = "count",
                     direction = "higher", na_rm = TRUE) {
    study <- common_rows(read_study("on_batches"))
    Reduce(`+`, compute(study, "on_batches", function(part) {
      positive <- positive_flags(part$outcome$truths[[1]])
      ahead <- positive * part$design$weights$values * do.call(`>`, part$scores$values)
      sum_by(replace(ahead, is.na(ahead), 0), row_groups(part), nrow(part$keys))
    }))
  }
  if (engine$name == "spark") {
    expect_refused(totals(engine$load(awkward)), "rows in memory")
  } else {
    expect_identical(totals(engine$load(awkward)), totals(awkward))
  }
})

test_that("comparisons between groups agree", {
  same(auc_compare, "y", "z", between = "site", by = c(odd = patient %% 2 == 1), tolerance = 1e-10)
})

test_that("AUCs within strata agree, and so do their differences", {
  same(auc_within, "y", "edge", within = "patient", by = "site", level = 0.9, tolerance = 1e-10)
  same(auc_compare, "y", c("z", "edge"), within = c("patient", "site"), average = "cases",
       weights = "w", weight_type = "sampling", direction = c(z = "lower"), tolerance = 1e-10)
  for (average in if (!isTRUE(engine$costly)) c("equal", "rows")) {
    same(auc_within, "y", c("edge", "s"), within = "site", average = average, weights = "huge",
         weight_type = "sampling", level = 0.9, tolerance = 1e-10)
  }
})

test_that("gains agree", {
  same(roc_gains, "y", "tied", by = "site", bins = 7, weights = "count")
  same(roc_gains, "y", "edge", breaks = c(0, 0.3, 1), direction = "lower")
})

test_that("rates read off the curve agree", {
  same(roc_at, "y", "s", specificity = c(0.9, 1, 0.35), by = "site", tolerance = 1e-12)
  if (!isTRUE(engine$costly)) {
    same(roc_at, "y", c("edge", "z"), sensitivity = c(0, 0.8, 1), weights = "w", tolerance = 1e-10,
         weight_type = "sampling", direction = c(z = "lower"))
  }
})

test_that("a score that is nearly always one value gets the same interval", {
  same(auc_interval, "y", c(rare = z > 2.2), tolerance = 1e-10)
})

odd <- engine$odd_names %||% c("it's \"the\" {truth}", "p`; DROP TABLE x --", "r\u00e9gion ?")
labels <- c("o'clock \\ \"${x}\" %s ?", "NO'); -- ", "no'); --", "")
rows <- example_rows(3)[c("y", "z", "site")]
rows$y <- labels[ifelse(rows$y == 1, 1, 2 + (cumsum(rows$y == 0) - 1) %% 3)]
same <- comparer(engine, rlang::set_names(rows, odd))

test_that("odd names and labels stay text", {
  result <- same(auc_exact, !!odd[[1]], !!odd[[2]], by = !!odd[[3]], positive = labels[[1]])
  expect_equal(sum(result$n_pos), sum(rows$y == labels[[1]]))
})

rows <- awkward
table <- engine$load(rows, "changing")
before <- engine$tables()

test_that("what cannot be done is refused, and leaves nothing behind", {
  expect_refused(roc_points(table, "y", "z"), "max_points")
  expect_refused(auc_exact(table, "count", "z"), "two labels")
  expect_refused(auc_exact(table, "y", "site"), "must be numeric")
  expect_refused(auc_exact(table, "y", "z", weights = "edge"), "non-negative")
  expect_identical(engine$tables(), before)
})

test_that("what needs the rows is refused before any is read", {
  local_query_hook(function(query) expect_match(query, "0 = 1|extra_float_digits"))
  expect_refused(auc_pairs(table, "y", "z"), "rows in memory")
  expect_refused(auc_compare(table, "y", c("s", "z"), method = "bootstrap"), "rows in memory")
  expect_refused(auc_exact(table, event_by(Surv(w, y), 1), "z"), "`truth`")
})

test_that("a table that changes between passes is an error", {
  rows$z[[500]] <- rows$z[[500]] + 1e-6
  surveyed <- FALSE
  local_query_hook(function(query) {
    if (surveyed) engine$load(rows, "changing")
    surveyed <<- !surveyed && grepl("AS kept1", query)
  })
  expect_refused(auc_exact(table, "y", "z"), "changed while|could not read")
})

if (!isFALSE(engine$has_times)) {
  rows <- example_rows(5)
  rows <- tibble::tibble(
    y = rows$y == 1, day = as.Date("2020-03-01") + rows$patient, flag = rows$z > 0,
    time = as.POSIXct("2020-03-01", tz = "UTC") + rows$patient / 4
  )
  table <- engine$load(rows)

  test_that("dates, times and logicals are scores", {
    points <- function(data) roc_points(data, "y", c("day", "time", "flag"))[c("threshold", "tp")]
    expect_identical(points(table), points(rows))
  })
}

# This ends the connection, so it comes last.
if (!is.null(engine$drop)) {
  table <- engine$load(example_rows(1))

  test_that("a dropped connection is an error", {
    local_query_hook(function(query) if (grepl("AS score", query)) engine$drop())
    expect_refused(auc_exact(table, "y", "z"), "could not read")
  })
}

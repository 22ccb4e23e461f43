large_rows <- function(n = 1500) example_rows(4, n)

test_that("large samples get their intervals without a bootstrap, and much the same ones", {
  rows <- large_rows()
  designs <- list(list(), list(weights = "w", weight_type = "sampling"), list(cluster = "patient"))
  calls <- list(
    list(pr_area, level = 0.9), list(pr_area, level = 0.9, prevalence = 0.1),
    list(auc_partial, level = 0.9, fpr = c(0, 0.3)), list(auc_partial, level = 0.9, tpr = c(0.7, 1))
  )
  withr::local_seed(1)
  for (call in calls) {
    for (design in designs) {
      run <- function(...) {
        rlang::exec(call[[1]], rows, "y", c("s", "z"), !!!call[-1], !!!design, ...)
      }
      widths <- function(x) unlist(x[endsWith(names(x), "_high")] - x[endsWith(names(x), "_low")])
      seed <- .Random.seed
      found <- expect_silent(run())
      expect_identical(.Random.seed, seed)
      expect_equal(widths(found), widths(run(times = 400)), tolerance = 0.12)
      expect_false(identical(.Random.seed, seed))
    }
  }
})

test_that("the sums over runs are those over rows, and counts are repeated rows", {
  rows <- large_rows(7e4)
  rows$one <- 1
  copies <- rows[rep(seq_len(nrow(rows)), rows$count), ]
  for (call in list(list(pr_area), list(pr_area, prevalence = 0.02),
                    list(auc_partial, fpr = c(0.1, 0.3)))) {
    run <- function(rows, ...) {
      found <- rlang::exec(call[[1]], rows, "y", c("s", "z"), level = 0.95, !!!call[-1], ...)
      unlist(found[-1])
    }
    expect_equal(run(rows, weights = "one", weight_type = "sampling"), run(rows), tolerance = 1e-10)
    expect_equal(run(rows, weights = "count", weight_type = "frequency"), run(copies))
  }
})

test_that("the partial area over every rate has DeLong's errors", {
  rows <- large_rows()
  for (between in list(NULL, "site")) {
    run <- function(...) auc_compare(rows, y, c(s, z), between = !!between, ...)$std_error
    expect_equal(run(fpr = c(0, 1)), run())
    expect_equal(run(tpr = c(0, 1), cluster = count * 1e4 + patient * 2 + (site == "north")),
                 run(cluster = count * 1e4 + patient * 2 + (site == "north")))
  }
})

test_that("only small groups are resampled, and no group changes another's result", {
  rows <- large_rows()
  rows$part <- ifelse(seq_len(nrow(rows)) <= 80, "a", "b")
  verbs <- list(
    function(rows, ...) pr_area(rows, y, c(s, z), level = 0.95, by = part, ...),
    function(rows, ...) auc_compare(rows, y, c(s, z), fpr = c(0, 0.2), by = part, ...),
    function(rows, ...) roc_band(rows, y, c(s, z), n = 6, by = part, ...)
  )
  for (verb in verbs) {
    run <- function(rows, part, ...) {
      found <- withr::with_seed(1, verb(rows, ...))
      as.list(tibble::as_tibble(found)[found$part == part, ])[names(found)]
    }
    expect_equal(run(rows, "a"), run(rows, "a", times = 2000))
    expect_equal(run(rows, "b"), run(rows[rows$part == "b", ], "b"))
  }
})

test_that("a narrow range, or a low stated prevalence, makes a sample small", {
  rows <- large_rows(500)
  same <- function(verb, ...) {
    run <- function(...) withr::with_seed(1, verb(rows, y, z, level = 0.95, ...))
    identical(run(...), run(..., times = 2000))
  }
  expect_true(same(auc_partial, fpr = c(0, 0.02)))
  expect_true(same(pr_area, prevalence = 0.01))
  expect_false(same(auc_partial, fpr = c(0, 0.2)))
})

test_that("a perfect score's limit is about the exact one for no misplaced positive", {
  for (n in c(20, 400)) {
    rows <- data.frame(y = rep(0:1, each = n), s = seq_len(2 * n))
    found <- expect_silent(pr_area(rows, y, s, level = 0.95))
    expect_equal(1 - found$average_precision_low, 1 - 0.025^(1 / n), tolerance = 0.1)
    expect_identical(found$average_precision_high, 1)
    band <- expect_silent(roc_band(rows, y, s, n = 3))
    expect_lte(band$conf_low[[2]], 0.025^(1 / n) + 1e-9)
  }
})

test_that("a large sample's band is that of roc_at(), and wider to hold the whole curve", {
  rows <- large_rows()
  band <- roc_band(rows, y, c(s, z), n = 5)
  inner <- band$fpr > 0 & band$fpr < 1
  at <- roc_at(rows, y, c(s, z), specificity = 3:1 / 4)
  expect_equal(c(band$conf_low[inner], band$conf_high[inner]), c(at$conf_low, at$conf_high))
  whole <- roc_band(rows, y, c(s, z), n = 5, type = "simultaneous")
  expect_true(all((whole$conf_low < band$conf_low & whole$conf_high > band$conf_high)[inner]))
  # The largest of a Brownian bridge at 1,001 points, in standard errors.
  withr::local_seed(1)
  t <- 1:999 / 1000
  largest <- replicate(1000, {
    walk <- cumsum(rnorm(1000, sd = sqrt(1e-3)))
    max(abs(walk[-1000] - t * walk[[1000]]) / sqrt(t * (1 - t)))
  })
  expect_equal(critical_value(equal_precision_level(0.9, 1001)), unname(quantile(largest, 0.9)),
               tolerance = 0.06)
})

test_that("a table past the budget gets the same intervals, or a refusal", {
  engine <- local_arrow()
  rows <- large_rows(3e4)
  table <- engine$load_files(rows)
  withr::local_options(exactroc.fetch = FALSE, exactroc.memory = 5e5)
  for (call in list(list(pr_area, level = 0.95), list(auc_partial, level = 0.95, fpr = c(0.1, 0.6)),
                    list(pr_area, level = 0.95, prevalence = 0.05), list(roc_band, n = 6),
                    list(score_summary, measures = "average_precision"))) {
    run <- function(data, ...) {
      rlang::exec(call[[1]], data, "y", c("s", "z"), by = "site", !!!call[-1], ...)
    }
    expect_equal(run(table), run(rows))
  }
  expect_refused(pr_area(table, y, z, level = 0.95, times = 100), "collect")
  expect_refused(auc_partial(table, y, z, fpr = c(0, 1e-4), level = 0.95), "collect")
  expect_refused(pr_area(table, y, z, level = 0.95, weights = w, weight_type = "sampling"),
                 "collect")
  expect_refused(auc_compare(table, y, c(s, z), fpr = c(0, 0.2)), "collect")
})

test_that("in clusters too, counts are repeated rows for the calibration's fits", {
  rows <- example_rows(5, 80)
  rows$p <- plogis(rows$z)
  run <- function(rows, ...) {
    found <- score_summary(rows, y, p, measures = c("intercept", "slope"), cluster = patient, ...)
    c(found$std_error, found$conf_low)
  }
  expect_equal(run(rows, weights = count, weight_type = "frequency"),
               run(rows[rep(seq_len(nrow(rows)), rows$count), ]))
})

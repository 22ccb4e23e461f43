# What calibration_points(), calibration_summary() and net_benefit() have in common.

test_that("a score that is no probability is refused, with its likely cure", {
  rows <- risk_rows(50)
  for (verb in validation_verbs()[c("isotonic", "summary", "benefit")]) {
    refuses <- function(values, cure) {
      expect_error(verb(transform(rows, risk = values), y, c(p, risk)), paste0("risk.*", cure),
                   class = "exactroc_error_score")
    }
    refuses(100 * rows$p, "percentages")
    refuses(qlogis(rows$p), "log-odds")
    refuses(c(1 + 1e-15, rows$p[-1]), "rounding")
    refuses(c(Inf, rows$p[-1]), "fit a model")
    refuses(ordered(rows$y), "probability")
    expect_error(verb(rows, y, p, direction = "lower"), "1 - p", class = "exactroc_error_argument")
  }
})

test_that("whole weights equal repeated rows, and only ratios of sampling weights matter", {
  rows <- risk_rows(digits = 2)
  for (verb in validation_verbs()) {
    expect_equal(
      result_numbers(verb(rows, y, p, weights = copies, weight_type = "frequency", level = 0.9)),
      result_numbers(verb(rows[rep(1:300, rows$copies), ], y, p, level = 0.9))
    )
    scaled <- function(by) {
      found <- verb(transform(rows, w = w * by), y, p, weights = w, weight_type = "sampling",
                    level = 0.9)
      result_numbers(found[setdiff(names(found), c("n", "tp", "fp"))])
    }
    expect_equal(scaled(1e200), scaled(1e-200))
  }
})

test_that("each score in each group is as it would be alone", {
  rows <- risk_rows(500)
  rows$q[1:20] <- NA
  for (verb in validation_verbs()) {
    expect_warning(all <- verb(rows, y, c(p, q), by = g, cluster = id, level = 0.9),
                   "20 rows for `q`")
    alone <- verb(rows[rows$g == "b" & !is.na(rows$q), ], y, q, cluster = id, level = 0.9)
    expect_equal(result_numbers(all[all$g == "b" & all$predictor == "q", ]), result_numbers(alone))
    expect_false(is.unsorted(all$g))
  }
})

test_that("copies of a row in one cluster do not narrow an interval", {
  rows <- transform(risk_rows(1000), id = 1:1000)
  for (verb in validation_verbs()[-1]) {
    width <- function(result) {
      ends <- function(suffix) unlist(result[endsWith(names(result), suffix)])
      median(ends("_high") - ends("_low"))
    }
    copied <- verb(rows[rep(1:1000, 4), ], y, p, cluster = id, level = 0.9)
    expect_equal(width(copied) / width(verb(rows, y, p, level = 0.9)), 1, tolerance = 0.04)
  }
})

test_that("no rows, and groups without any, give empty or missing results", {
  rows <- risk_rows(400)
  rows$p[rows$g == "a"] <- NA
  for (verb in validation_verbs()) {
    expect_warning(none <- verb(rows[0, ], y, p, by = g, cluster = id, level = 0.9), "no rows")
    expect_identical(nrow(none), 0L)
    expect_warning(some <- verb(rows, y, p, by = g, cluster = id, level = 0.9, na_rm = TRUE),
                   "both classes")
    expect_identical(names(some), names(none))
    expect_false(anyNA(some[some$g == "b", ]))
    expect_false(any(is.nan(unlist(result_numbers(some)))))
  }
})

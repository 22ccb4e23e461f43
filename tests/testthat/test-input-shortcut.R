outcome_of <- function(call) {
  seen <- character()
  value <- withCallingHandlers(
    tryCatch(call, error = class),
    warning = function(warning) {
      seen <<- c(seen, class(warning))
      invokeRestart("muffleWarning")
    }
  )
  list(value, seen)
}

afresh <- function(call) {
  known <- remembered$readings
  withr::defer(assign("readings", known, remembered))
  remembered$readings <- list()
  outcome_of(call)
}

test_that("labels that were read before give the result and the messages of a first reading", {
  withr::local_seed(1)
  rlang::local_options(rlang_trace_top_env = environment()) # backtraces would take most of the time
  labels <- list(
    0:1, c(1, 0), c(-1, 1), c(FALSE, TRUE), c("no", "yes"), c("yes", ""), c("a", "b"), c(0, NaN),
    factor(c("control", "case")), factor(c("case", "control"), c("control", "case")),
    factor(c("no", NA), exclude = NULL), c(0, -0), as.Date(c("2020-01-01", "2021-01-01"))
  )
  marks <- list(NULL, list(na_values = 1), list(labels = c(yes = 0, no = 1)), list(names = "n"))
  marked <- function(x) {
    chosen <- if (is.numeric(x)) sample(marks, 1, prob = c(5, 1, 1, 1))[[1]]
    `attributes<-`(x, c(attributes(x), chosen))
  }
  for (pair in labels) {
    for (case in 1:8) {
      n <- sample(c(3, 40), 1, prob = c(1, 4))
      y <- marked(replace(sample(pair, n, replace = TRUE), if (case %% 7 == 0) 2, NA))
      s <- marked(replace(round(stats::rnorm(n)), if (case %% 5 == 0) 1, NA))
      others <- list(
        direction = sample(c("higher", "lower"), 1), na_rm = case %% 2 == 0,
        positive = if (case %% 3 > 0) sample(pair, 1)
      )
      read <- function() rlang::inject(auc_exact_vec(y, s, !!!others))
      expect_identical(outcome_of(read()), afresh(read()))
    }
  }
})

test_that("the shortcut takes labels that were read before, and nothing that needs a rule", {
  y <- c("well", "ill", "well", "ill")
  shortcut <- function(truth = y, score = c(1, 2, 3, 4), positive = "ill", direction = "higher") {
    cpp_plain_auc(truth, attributes(truth), positive, remembered$readings, score,
                  attributes(score), direction, FALSE)
  }
  remembered$readings <- list()
  expect_null(shortcut())
  auc_exact_vec(y, 1:4, positive = "ill")
  expect_identical(shortcut(), 0.75)
  expect_identical(shortcut(rev(y), c(a = 1L, b = 2L, c = 3L, d = 4L)), 0.25)
  expect_identical(shortcut(direction = "lower"), 0.25)
  expect_null(shortcut(positive = "well"))
  expect_null(shortcut(replace(y, 3, "Well")))
  expect_null(shortcut(score = structure(1:4, na_values = 4)))
  expect_null(shortcut(score = c(1, 2, NA, 4)))
  expect_null(shortcut(score = 1:3))
  expect_null(shortcut(score = list(1, 2, 3, 4)))
  expect_null(shortcut(direction = c(other = "higher")))
  again <- auc_exact(data.frame(y, s = 1:4), y, s, positive = "ill")
  expect_identical(result_settings(again)$negative, "well")
})

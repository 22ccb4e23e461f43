# Columns named by strings take the general path.
outcome_of <- function(call) {
  seen <- character()
  value <- withCallingHandlers(
    tryCatch(call, error = conditionMessage),
    warning = function(warning) {
      seen <<- c(seen, conditionMessage(warning))
      invokeRestart("muffleWarning")
    }
  )
  list(value, seen)
}

test_that("a plain call gives the result and the messages of the general path", {
  withr::local_seed(1)
  labels <- list(0:1, c(FALSE, TRUE), c("no", "yes"), factor(c("control", "case")), c("a", "b"))
  for (case in 1:200) {
    n <- sample(c(3, 8, 40, 300), 1)
    y <- stats::rbinom(n, 1, sample(c(0.1, 0.5), 1))
    s <- sample(score_shapes, 1)[[1]](stats::rnorm(n) + y * sample(c(1, 4), 1))
    rows <- data.frame(y = sample(labels, 1)[[1]][y + 1], s = replace(s, if (case %% 5 == 0) 1, NA))
    others <- list(
      method = sample(c("logit", "wald"), 1), direction = sample(c("higher", "lower"), 1),
      level = stats::runif(1), na_rm = case %% 2 == 0, positive = if (case %% 3 == 0) rows$y[[1]]
    )
    expect_identical(outcome_of(rlang::inject(auc_interval(rows, y, s, !!!others))),
                     outcome_of(rlang::inject(auc_interval(rows, "y", "s", !!!others))))
  }
})

test_that("only two bare columns of an ungrouped data frame are plain", {
  read <- function(data, truth, score, weights = NULL, by = NULL, cluster = NULL) {
    plain_columns(data)
  }
  rows <- example_rows(1)
  expect_s3_class(plain_interval(read(rows, y, s), "logit", 0.9, NULL, "higher", FALSE), "tbl_df")
  expect_null(read(rows, y, -s))
  expect_null(read(rows, y))
  expect_null(read(rows, y, absent))
  expect_null(read(rows, y, s, by = site))
  expect_null(read(cbind(rows, s = 1), y, s))
  expect_null(read(structure(rows, class = c("grouped_df", class(rows))), y, s))
})

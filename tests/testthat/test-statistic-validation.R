risk_study <- function(data, truth, score, weights = NULL, by = NULL, weight_type = "sampling",
                       direction = "higher", na_rm = TRUE) {
  read_study("on_tally", interval = TRUE)
}

# `y` and `w` are at the horizon, and `sampled` the weights of every row.
oracle_sums <- function(y, p, w, sampled = w) {
  rate <- weighted.mean(y, w)
  brier <- weighted.mean((y - p)^2, w)
  c(brier = brier, scaled_brier = 1 - brier / (rate * (1 - rate)),
    log_loss = weighted.mean(-dbinom(y, 1, p, log = TRUE), w),
    observed_expected = rate / weighted.mean(p, sampled))
}

test_that("the sums and their derivatives equal their definitions, censored or not", {
  expect_sums <- function(study, oracle, w) {
    wanted <- names(oracle(w))
    found <- validate_risks(study, wanted, derivatives = TRUE)
    expect_equal(unlist(found$cells[wanted]), oracle(w))
    at <- study$outcome$row_order %||% seq_along(w)
    for (name in wanted) {
      influence <- oracle_influence(function(w) oracle(w)[[name]], w)
      expect_equal(found$derivatives[[name]] * w[at], influence[at], tolerance = 1e-5)
    }
  }
  rows <- risk_rows(40)
  expect_sums(risk_study(rows, y, p, w), function(w) oracle_sums(rows$y, rows$p, w), rows$w)

  skip_if_not_installed("survival")
  rows <- followed_rows(1, 40)
  rows$p <- plogis(rows$z / 2 - 0.5)
  expect_sums(risk_study(rows, km_event_by(surv, 6, cause = "ill"), p, w), function(w) {
    known <- oracle_classes(rows$time, rows$status, 6, w)
    oracle_sums(known$y, rows$p, known$w, w)
  }, rows$w)
})

test_that("an estimate does not depend on what else is wanted", {
  rows <- risk_rows(digits = 2)
  rows$p[1:3] <- NA
  study <- risk_study(rows, y, p, w, by = g)
  every <- c(varying_estimates, "ici")
  together <- validate_risks(study, every, TRUE)$cells
  for (name in every) {
    alone <- validate_risks(study, name, TRUE)$cells
    columns <- setdiff(names(alone), "moments")
    expect_equal(alone[columns], together[columns])
    expect_equal(alone$moments[[name]], together$moments[[name]])
  }
  expect_equal(sum(together$n_missing), 3)
})

test_that("the ICI is the mean distance to the spline", {
  rows <- risk_rows(400)
  x <- qlogis(rows$p)
  knots <- quantile(x, c(0.05, 0.35, 0.65, 0.95), type = 1)
  fit <- glm(rows$y ~ splines::ns(x, knots = knots[2:3], Boundary.knots = knots[-2:-3]), binomial)
  ici <- function(rows) validate_risks(risk_study(rows, y, p), "ici")$cells$ici
  expect_equal(ici(rows), mean(abs(fitted(fit) - rows$p)), tolerance = 1e-6)
  certain <- tibble::tibble(y = c(0, 0, 0, 1), p = 0)
  expect_equal(ici(rbind(rows[c("y", "p")], certain)) * 404, ici(rows) * 400 + 1)
})

test_that("a study that is already read can be asked whether it holds risks", {
  rows <- risk_rows()
  expect_true(has_risks(risk_study(rows, y, c(p, q))))
  expect_false(has_risks(risk_study(rows, y, c(p, w))))
  expect_false(has_risks(risk_study(rows, y, p, direction = "lower")))
})

test_that("a table past the memory budget gives the same sums, part by part", {
  rows <- risk_rows(3000)
  rows$p[1:5] <- NA
  rows$q[rows$g == "a"] <- rows$q[rows$g == "a"] / 100
  rows[6, c("y", "q")] <- list(1L, 0)
  table <- local_sqlite()$load(rows)
  withr::local_options(exactroc.fetch = FALSE, exactroc.memory = 8e4)
  of <- function(data, with_moments) {
    study <- risk_study(data, y, c(p, q), copies, by = g, weight_type = "frequency")
    validate_risks(study, summed_estimates, with_moments)$cells
  }
  expect_equal(of(table, TRUE), of(rows, TRUE))
  expect_equal(of(table, FALSE), of(rows, FALSE))
})

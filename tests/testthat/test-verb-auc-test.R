test_that("the test is wilcox.test()'s, for every shape of score and alternative", {
  for (shape in score_shapes[c("normal", "few", "mostly_zero", "saturated")]) {
    rows <- shaped_rows(shape, 80)
    for (alternative in c("two.sided", "less", "greater")) {
      peer <- with(rows, stats::wilcox.test(rank(s)[y == 1], rank(s)[y == 0], alternative,
                                            exact = FALSE))
      result <- auc_test(rows, y, s, alternative = alternative, method = "normal")
      expect_equal(log(result$p_value), log(peer$p.value), tolerance = 1e-10)
      expect_identical(result$statistic, unname(peer$statistic))
    }
  }
})

test_that("directions, groups and adjustment work", {
  rows <- example_rows(1)
  result <- auc_test(rows, y, c(s, z, w), by = site)
  expect_identical(result$auc, auc_exact(rows, y, c(s, z, w), by = site)$auc)
  expect_identical(result$p_adjusted[4:6], stats::p.adjust(result$p_value[4:6]))
  expect_equal(auc_test(rows, y, s, direction = "lower", alternative = "less")$p_value,
               auc_test(rows, y, s, alternative = "greater")$p_value)
  expect_identical(tidy(result)$estimate, result$auc)
  expect_text(autoplot(result), "P-values adjusted (holm).")
})

test_that("frequency weights are copies, and other weights are refused", {
  rows <- example_rows(2)
  expect_equal(plain_tibble(auc_test(rows, y, s, weights = count, weight_type = "frequency")),
               plain_tibble(auc_test(rows[rep(seq_len(nrow(rows)), rows$count), ], y, s)))
  expect_refused(auc_test(rows, y, s, weights = w, weight_type = "sampling"), "auc_interval")
  expect_refused(auc_test(rows, y, s, alternative = "bigger"), "alternative")
  skip_if_not_installed("survival")
  expect_refused(auc_test(rows, event_by(survival::Surv(w, y), 1), s), "auc_interval")
})

test_that("a huge tie costs no digits", {
  rows <- data.frame(y = c(1, 0, 1), s = c(0, 0, 1), count = c(1e12, 3e12, 4))
  result <- auc_test(rows, y, s, weights = count, weight_type = "frequency", method = "normal")
  expect_equal(result$p_value, 2 * stats::pnorm(-(4 - 1) / sqrt(4 * 3 / 16)), tolerance = 1e-9)
  result <- auc_test(rows, y, s, weights = count, weight_type = "frequency")
  expect_equal(result$p_value / (2 / 4^4), 1, tolerance = 0.15)
})

test_that("a constant score gives 1, and one class NA", {
  rows <- data.frame(y = c(0, 1, 1), s = 2)
  expect_identical(auc_test(rows, y, s)$p_value, 1)
  expect_identical(auc_test(rows, y, s, alternative = "greater")$p_value, 1)
  one <- expect_warned(auc_test(rows[-1, ], y, s), "both classes")
  expect_identical(unlist(one[-1], use.names = FALSE), rep(NA_real_, 4))
})

test_that("a database gives the same test", {
  skip_if_not_installed("dbplyr")
  skip_if_not_installed("RSQLite")
  withr::local_options(exactroc.fetch = FALSE)
  rows <- example_rows(3, 300)
  rows$z <- pmax(rows$z, 1.5)
  connection <- DBI::dbConnect(RSQLite::SQLite())
  withr::defer(DBI::dbDisconnect(connection))
  expect_equal(auc_test(dplyr::copy_to(connection, rows), y, c(s, z), by = site),
               auc_test(rows, y, c(s, z), by = site))
})

# Every way to draw `drawn` positives from ties of these sizes, with its chance and p-value.
every_draw <- function(ties, drawn, ...) {
  others <- as.matrix(expand.grid(lapply(pmin(ties[-1], drawn), seq.int, from = 0)))
  counts <- rbind(drawn - rowSums(others), t(others))
  chance <- exp(colSums(lchoose(ties, counts)) - lchoose(sum(ties), drawn))
  counts <- counts[, chance > 0]
  rows <- data.frame(draw = rep(seq_len(ncol(counts)), each = 2 * length(ties)),
                     y = rep(1:0, each = length(ties)), s = as.double(names(ties)),
                     count = c(rbind(counts, ties - counts)))
  result <- auc_test(rows, "y", "s", weights = "count", weight_type = "frequency", by = "draw", ...)
  list(chance = chance[chance > 0], p_value = result$p_value)
}

test_that("the level holds down to 1e-5, however the scores are tied", {
  shapes <- list(c(`0` = 1990, `1` = 7, `2` = 3), c(`0` = 1600, `1` = 380, `2` = 20),
                 c(`0` = 1950, `-1` = 30, `1` = 20), c(`9` = 1900, `1` = 50, `2` = 50))
  for (ties in shapes) {
    for (drawn in c(3, 20, 200)) {
      for (alternative in c("two.sided", "greater", "less")) {
        found <- every_draw(ties, drawn, alternative = alternative)
        excess <- vapply(c(0.05, 10^(-2:-5)), function(alpha) {
          sum(found$chance[found$p_value <= alpha]) / alpha
        }, 0)
        expect_lt(max(excess), 1.25)
      }
    }
  }
})

test_that("a score with two values gets nearly Fisher's p-value", {
  for (drawn in c(20, 200, 1900)) {
    found <- every_draw(c(`0` = 1950, `1` = 50), drawn, alternative = "greater")
    exact <- rev(cumsum(rev(found$chance)))
    small <- exact < 0.1 & exact > 1e-20
    expect_lt(max(abs(log(found$p_value / exact)[small])), 0.2)
  }
})

test_that("light ties keep the normal p-value", {
  skip_if_not_installed("MASS")
  expect_identical(auc_test(MASS::Pima.te, type, 1:7),
                   auc_test(MASS::Pima.te, type, 1:7, method = "normal"))
  expect_refused(auc_test(MASS::Pima.te, type, bp, method = "exact"), "method")
})

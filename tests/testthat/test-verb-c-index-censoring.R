skip_if_not_installed("survival")
surv <- survival::Surv

# A third of the events compete.
fated_rows <- function(seed, ...) {
  rows <- follow_up_rows(seed, ...) # nolint: object_usage_linter.
  rows$competing <- rows$event & seq_len(nrow(rows)) %% 3 == 0
  rows$fate <- factor(rows$event + rows$competing, 0:2, c("alive", "death", "transplant"))
  rows
}

weighted_c <- function(rows, ...) {
  suppressWarnings(c_index(rows, surv(time, fate), s, cause = "death", weights = w, # nolint
                           weight_type = "sampling", ...))
}

oracle_of <- function(rows, ...) {
  oracle_c_index(rows$time, rows$event, rows$s, rows$w, competing = rows$competing, ...) # nolint
}

test_that("competing risks follow their definition", {
  for (seed in 1:3) {
    rows <- fated_rows(seed)
    rows$w[1:4] <- 0
    for (horizon in c(3, Inf)) {
      expect_c_index(weighted_c(rows, horizon = horizon), oracle_of(rows, horizon = horizon))
      expect_c_index(weighted_c(rows, horizon = horizon, method = "uno", within = site,
                                censoring = "independent"),
                     oracle_of(rows, horizon = horizon, uno = TRUE, stratum = rows$site))
    }
    expect_c_index(
      c_index(rows, surv(start, time, fate), s, cause = "death", cluster = patient),
      with(rows, oracle_c_index(time, event, s, start = start, cluster = patient,
                                competing = competing))
    )
  }
  expect_c_index(c_index(rows, surv(time, fate), s, cause = c("transplant", "death")),
                 c_index(rows, surv(time, event), s))
})

test_that("each row of a pair is weighed by the curve of its own label", {
  for (seed in 1:3) {
    rows <- fated_rows(seed)
    curves <- with(rows, kaplan_meier_of(time, event, w, site))
    expect_c_index(weighted_c(rows, method = "uno", horizon = 4, censoring = site),
                   oracle_of(rows, horizon = 4, uno = TRUE, uncensored = curves))
  }
  run <- function(...) c_index(rows, surv(time, event), s, method = "uno", horizon = 4, ...)
  expect_c_index(run(censoring = rep("all", 70)), run(censoring = "independent"))
})

test_that("a Cox model gives each pair the weight that survival's fit implies", {
  rows <- fated_rows(1, 150, 50)
  rows$x <- log(rows$time) + 2 * sin(1:150)
  fit <- survival::coxph(surv(time - event / 2, !event) ~ x + z, rows, weights = w,
                         control = survival::coxph.control(1e-13, 1e-14))
  curves <- survival::survfit(fit, rows, se.fit = FALSE)
  chance <- function(at, own) rbind(1, curves$surv)[sum(curves$time < at) + 1, own]
  for (horizon in c(30, Inf)) {
    expect_c_index(weighted_c(rows, method = "uno", horizon = horizon, censoring = cbind(x, z)),
                   oracle_of(rows, horizon = horizon, uno = TRUE, uncensored = chance), 1e-6)
  }
  expect_identical(weighted_c(rows, method = "uno", censoring = c(x, z)),
                   weighted_c(rows, method = "uno", censoring = cbind(x, z)))
})

test_that("the user's weights multiply, among the rows whose fate is known", {
  rows <- fated_rows(2)
  rows$given <- ifelse(rows$event | rows$time > 3, rows$count, NA)
  known <- replace(rows$w * rows$given, is.na(rows$given), 0)
  expect_c_index(weighted_c(rows, method = "uno", horizon = 3, censoring_weights = given),
                 oracle_of(rows, horizon = 3, weight = outer(known, known)))
  expect_refused(weighted_c(rows, method = "uno", horizon = 1, censoring_weights = given),
                 "missing")
  expect_refused(weighted_c(rows, method = "uno", censoring_weights = count), "`horizon`")
})

test_that("labels undo censoring that depends on them exactly", {
  rows <- follow_up_rows(2)
  copies <- merge(rows, data.frame(early = c(1, 1, 2, 1000), late = c(2.5, 1000, 1000, 1000)))
  copies$lost <- ifelse(copies$s > 0.5, copies$early, copies$late)
  run <- function(...) {
    c_index(copies, surv(pmin(time, lost), time <= lost), s, method = "uno", horizon = 4, ...)
  }
  expect_warning(run(censoring = "independent"), class = "exactroc_warning_censoring")
  expect_equal(expect_silent(run(censoring = s > 0.5))$c_index,
               c_index(rows, surv(time), s, horizon = 4)$c_index)
  copies$lost[copies$s < 0.5] <- 1
  expect_true(is.na(expect_warned(run(censoring = s > 0.5), "Under some label")$c_index))
})

test_that("a difference with a model of censoring has that of the influence", {
  rows <- fated_rows(3, 90)
  result <- c_compare(rows, surv(time, fate), c(s, z), method = "uno", horizon = 3,
                      cause = "death", censoring = site)
  each <- lapply(rows[c("z", "s")], function(score) {
    with(rows, oracle_c_index(time, event, score, horizon = 3, uno = TRUE, competing = competing,
                              uncensored = kaplan_meier_of(time, event, w^0, site)))
  })
  expect_equal(result$difference, each$z$c_index - each$s$c_index)
  expect_equal(result$std_error, sqrt(sum((each$z$influence - each$s$influence)^2)))
})

test_that("times that differ by rounding tie, and meet the horizon", {
  rows <- transform(follow_up_rows(1), entry = 60 + 1:70 / 10)
  expect_gt(length(unique(with(rows, entry + time - entry))), length(unique(rows$time)))
  expect_c_index(c_index(rows, surv(entry + time - entry, event), s, horizon = 3),
                 c_index(rows, surv(time, event), s, horizon = 3))
})

test_that("an event study gives the order of its times, at each horizon", {
  rows <- fated_rows(1)
  read <- function(data, truth, score, direction = "higher", na_rm = FALSE) read_study("rows")
  found <- function(study, ...) {
    c_index_cells(follow_up_study(study, ...), read_pair_rule("uno"))$c_index
  }
  expected <- vapply(2:3, function(horizon) {
    weighted_c(transform(rows, w = 1), method = "uno", horizon = horizon, censoring = site)$c_index
  }, 0)
  study <- read(rows, event_by(surv(time, fate), 2:3, "death", censoring = site), s)
  expect_equal(c(found(study, 1), found(study, 2)), expected)
  long <- merge(rows, data.frame(at = 3:2))
  expect_equal(found(read(long, event_by(surv(time, fate), at, "death", censoring = site), s)),
               expected)
})

test_that("the header names the levels, and arguments that cannot act are refused", {
  rows <- fated_rows(1)
  header <- format(weighted_c(rows, method = "uno", censoring = z))
  for (line in c("Event: +.death", "Competing events: +.transplant", "Censored: +.alive", "Cox")) {
    expect_match(header, line, all = FALSE)
  }
  expect_refused(weighted_c(rows, censoring = z), "uno")
  expect_refused(c_index(rows, y, s, cause = 1), "`cause` needs times")
  expect_refused(c_index(rows, y, s, censoring = z), "`censoring` needs times")
  rows$z[1:3] <- NA
  expect_warned(c_index(rows, surv(time, event), s, method = "uno", horizon = 3, censoring = z),
                "`censoring`.*3 rows")
})

skip_if_not_installed("survival")
surv <- survival::Surv
lung <- transform(survival::lung, dead = status == 2)

test_that("Harrell's and Uno's C match their definition, with ties everywhere", {
  for (seed in 1:4) {
    rows <- follow_up_rows(seed)
    for (horizon in c(3, Inf)) {
      for (method in c("harrell", "uno")) {
        run <- function(...) {
          suppressWarnings(
            c_index(rows, surv(time, event), s, method = method, horizon = horizon, ...,
                    censoring = "independent")
          )
        }
        oracle <- function(s = rows$s, ...) {
          oracle_c_index(rows$time, rows$event, s, horizon = horizon, uno = method == "uno", ...)
        }
        expect_c_index(run(), oracle())
        expect_c_index(run(direction = "lower", within = site),
                       oracle(-rows$s, stratum = rows$site))
        expect_c_index(
          run(weights = w * (count > 1), weight_type = "sampling", within = site,
              cluster = patient),
          oracle(w = rows$w * (rows$count > 1), stratum = rows$site, cluster = rows$patient)
        )
      }
    }
  }
})

test_that("start-stop rows are compared only while they are at risk", {
  for (seed in 1:4) {
    rows <- follow_up_rows(seed)
    result <- c_index(rows, surv(start, time, event), s, cluster = seq_along(s))
    alone <- expect_warned(c_index(rows, surv(start, time, event), s), "`cluster`")
    expect_equal(c(alone$c_index, alone$std_error, alone$conf_low), c(result$c_index, NA, NA))
    expect_c_index(result, with(rows, oracle_c_index(time, event, s, start = start)))
    expect_c_index(
      c_index(rows, surv(start, time, event), z, weights = w, weight_type = "sampling",
              cluster = patient, horizon = 4, within = site),
      with(rows, oracle_c_index(time, event, z, w, 4, FALSE, start, site, patient))
    )
  }
})

test_that("splitting follow-up into start-stop rows changes no count or standard error", {
  rows <- transform(follow_up_rows(1), id = seq_along(y), start = 0)
  long <- rows$time > 2
  pieces <- rbind(transform(rows, event = event & !long, time = pmin(time, 2)),
                  transform(rows[long, ], start = 2))
  expect_c_index(c_index(pieces, surv(start, time, event), s, cluster = id),
                 c_index(rows, surv(time, event), s))
})

test_that("survival's published values are met", {
  expect_c_index(c_index(lung, surv(time, dead), age), tolerance = 1e-9, list(
    c_index = 0.5502398321, std_error = 0.0251421116, concordant = 10717, tied = 591,
    discordant = 8706
  ))
  uno <- c_index(lung, surv(time, dead), age, method = "uno", horizon = 363,
                 censoring = "independent")
  expect_equal(c(uno$c_index, uno$std_error), c(0.5505577515, 0.0257366740))
})

test_that("survival agrees at sizes that take several sweeps, slices and long ties", {
  for (steps in c(20, 1e6)) {
    rows <- transform(follow_up_rows(steps, 70000, steps), flag = z > 3)
    result <- c_index(rows, surv(time, event), c(z, flag))
    for (i in 1:2) {
      peer <- survival::concordancefit(surv(rows$time, rows$event),
                                       as.double(rows[[c("z", "flag")[i]]]), reverse = TRUE)
      expect_identical(unlist(result[i, c("concordant", "discordant", "tied")], use.names = FALSE),
                       unname(peer$count[1:3]))
      expect_equal(result$std_error[[i]], sqrt(peer$var[[1]]), tolerance = 1e-10)
    }
  }
})

test_that("Uno's weights undo censoring that is exactly independent", {
  rows <- follow_up_rows(2)
  copies <- merge(rows, data.frame(lost = c(1, 2, 2.5, 4, 1000)))
  expect_equal(
    c_index(copies, surv(pmin(time, lost), time <= lost), s, method = "uno", horizon = 4,
            censoring = "independent")$c_index,
    c_index(rows, surv(time), s, horizon = 4)$c_index
  )
})

test_that("ordered and numeric outcomes put high values first", {
  rows <- follow_up_rows(3)
  expected <- oracle_c_index(-rows$count, rep(TRUE, nrow(rows)), rows$s)
  expect_c_index(c_index(rows, count, s), expected)
  expect_c_index(c_index(rows, ordered(letters[5 - count], letters[4:1]), s), expected)
  expect_c_index(c_index(rows, as.Date("2020-01-01") + count, s, method = "uno"), expected)
  expect_c_index(c_index(rows, z, s), oracle_c_index(-rows$z, rep(TRUE, nrow(rows)), rows$s))
})

test_that("two classes give the AUC, to the bit and with any whole weights", {
  rows <- transform(example_rows(1), huge = count * 2^41 + patient, label = c("ok", "ill")[y + 1])
  columns <- c("concordant", "tied", "discordant")
  for (weights in list(NULL, rows$huge)) {
    auc <- auc_exact(rows, y, s, weights = !!weights)
    result <- c_index(rows, label, s, positive = "ill", weights = !!weights,
                      weight_type = "frequency")
    expect_identical(result$c_index, auc$auc)
    expect_identical(unlist(result[columns]), unlist(auc[columns]))
    expect_equal(result$somers_d, auc$gini)
  }
  expect_identical(c_index(rows, y, s)$c_index, auc_exact_vec(rows$y, rows$s))
})

test_that("frequency weights stand for copies, and the scale of sampling weights is immaterial", {
  rows <- follow_up_rows(1)
  run <- function(rows, ...) c_index(rows, surv(time, event), s, method = "uno", horizon = 4, ...)
  expect_equal(plain_tibble(run(rows, weights = count, weight_type = "frequency")),
               plain_tibble(run(rows[rep(seq_len(nrow(rows)), rows$count), ])))
  scaled <- function(by) unlist(run(rows, weights = w * by, weight_type = "sampling")[2:5])
  expect_equal(scaled(1e-200), scaled(1))
  expect_equal(scaled(1e200), scaled(1))
  expect_equal(run(rows, weights = w^0, weight_type = "sampling")$conf_low, run(rows)$conf_low)
})

test_that("each group and score is computed on its own rows", {
  rows <- follow_up_rows(4, 120)
  rows$s[1:9] <- NA
  rows$time[10] <- NA
  rows$y[11] <- NA
  run <- function(rows, ...) {
    c_index(rows, surv(time, event), ..., method = "uno", horizon = 3, within = y)
  }
  result <- expect_warned(run(rows, c(s, z), by = site), "11 rows for `s`, 2 rows for `z`")
  for (i in 1:4) {
    score <- as.character(result$predictor[[i]])
    own <- stats::na.omit(rows[rows$site == result$site[[i]], c("time", "event", "y", score)])
    expect_equal(unlist(result[i, -(1:2)]), unlist(run(own, all_of(score))[-1]))
  }
})

test_that("no pairs give NA, and a perfect score keeps an interval", {
  none <- expect_warned(c_index(lung, surv(time, dead), age, horizon = 2), "from 5 to 1022")
  expect_identical(c(none$c_index, none$conf_low, none$concordant), c(NA, NA, 0))
  expect_identical(expect_warned(c_index(lung[0, ], time, age), "No pair")$c_index, NA_real_)
  expect_identical(nrow(expect_warned(c_index(lung[0, ], time, age, by = sex), "no rows")), 0L)
  lone <- expect_warned(c_index(lung, surv(time, dead), age, horizon = 5), "in every pair")
  expect_identical(is.na(c(lone$c_index, lone$conf_low)), c(FALSE, TRUE))
  perfect <- expect_silent(c_index(transform(lung, s = dead / 2 - time), surv(time, dead), s))
  expect_equal(c(perfect$c_index, perfect$conf_high), c(1, 1))
  expect_true(perfect$conf_low > 0.9 && perfect$conf_low < 1)
})

test_that("outcomes that have no C-index are refused", {
  rows <- follow_up_rows(1)
  expect_refused(c_index(rows, surv(time, event, type = "left"), s), "left censoring")
  expect_refused(c_index(rows, surv(start, time, type = "interval2"), s), "interval censoring")
  expect_refused(c_index(rows, surv(time - 2, event), s), "negative time")
  expect_refused(c_index(rows, surv(time, factor(count - 1)), s), "`cause`")
  expect_refused(c_index(rows, letters[count], s), "no order")
  expect_refused(c_index(rows, surv(time, event), s, positive = 1), "positive")
  expect_refused(c_index(rows, event_by(surv(time, event), 3), s), "auc_interval")
  expect_refused(c_index(rows, time, s, horizon = 3), "needs times")
  expect_refused(c_index(rows, surv(time, event), s, horizon = 1:2), "one number")
  expect_refused(c_index(rows, surv(time, event), s, horizon = -1), "horizon")
  expect_refused(c_index(rows, surv(start, time, event), s, method = "uno"), "start-stop")
  expect_refused(c_index(rows, s, surv(time, event)), "can only be `truth`")
  expect_refused(c_index(rows, time, s, weights = w), "weight_type")
})

test_that("results are the same to the bit on any number of threads", {
  rows <- follow_up_rows(1, 150000, 1e5)
  run <- function(threads, ...) {
    withr::local_options(exactroc.threads = threads)
    c_index(rows, surv(time, event), c(s, z), method = "uno", horizon = 2e5, weights = w,
            weight_type = "sampling", cluster = patient, ...)
  }
  expect_identical(run(2), run(1))
  rows <- rows[1:70000, ]
  expect_identical(run(2, censoring = site), run(1, censoring = site))
})

test_that("the result prints, tidies and plots what it is", {
  result <- c_index(lung, surv(time, dead), age, method = "uno", horizon = 363, within = sex,
                    censoring = "independent")
  expect_output(print(result), "Uno's, events by 363, within sex")
  expect_identical(tidy(result)$estimate, result$c_index)
  expect_identical(tidy(result)$term, "age")
  plot <- autoplot(result)
  expect_text(plot, "C-index (95% CI)")
  expect_match(page_text(plot), "Pairs: Uno's, events by 363, within sex.", all = FALSE)
  expect_equal(drawn(plot, "Linerange")$xmin, result$conf_low)
})

test_that("a rare flag that no event has gets an interval that reaches 0.5", {
  rows <- data.frame(time = 1:1000, event = 1:1000 <= 20, flag = 1:1000 %% 50 == 0, s = sin(1:1000))
  result <- c_index(rows, surv(time, event), flag)
  expect_lt(result$c_index + 3 * result$std_error, 0.5)
  expect_gt(result$conf_high, 0.5)
  twice <- rbind(transform(rows, site = 2), transform(rows, site = 1, flag = !flag))
  expect_equal(unlist(c_index(twice, surv(time, event), flag, by = site)[2, -1]), unlist(result))
})

test_that("each row's influence is the derivative of its group's C-index by its weight", {
  rows <- follow_up_rows(2)
  events <- list(horizon = 4, censoring = "independent")
  read <- function(data, truth, score, weights, by, direction = "higher", na_rm = FALSE) {
    read_study("rows", build = function(...) ordered_study(..., events = events))
  }
  study <- read(rows, surv(time, event), c(s, z), w, site)
  found <- c_index_influence(study, read_pair_rule("uno", 4))
  for (own in split(seq_len(nrow(rows)), rows$site)) {
    expected <- with(rows[own, ], oracle_c_index(time, event, z, w, 4, uno = TRUE))
    expect_equal(found$z[own] * rows$w[own], expected$influence)
  }
})

test_that("two labels that name their classes are read as auc_exact() reads them", {
  rows <- example_rows(1)
  auc <- auc_exact_vec(rows$y, rows$s)
  run <- function(truth, ...) c_index(rows, !!truth, s, ...)$c_index
  coded <- function(..., other = 2) {
    structure(ifelse(rows$y == 1, 1, other), labels = c(...), class = "haven_labelled")
  }
  expect_identical(run(ordered(c("control", "case")[rows$y + 1])), auc)
  expect_identical(run(ordered(c("no", "yes")[rows$y + 1], c("yes", "maybe", "no"))), auc)
  expect_identical(run(coded(yes = 1, no = 2)), auc)
  expect_equal(run(coded(mild = 1, severe = 2)), 1 - auc)
  expect_identical(run(ordered(c("low", "high")[rows$y + 1], c("low", "high"))), auc)
  expect_refused(run(coded(yes = 0, no = 1, other = 0)), "positive class")
})

test_that("a heavy start-stop row that is in no pair changes nothing", {
  rows <- transform(follow_up_rows(1), id = seq_along(y))
  run <- function(rows) {
    c_index(rows, surv(start, time, event), s, weights = w, weight_type = "sampling", cluster = id)
  }
  last <- max(rows$time)
  # Between two events, after the last, and an event with nobody else at risk.
  idle <- transform(rows[1:3, ], start = c(2.2, last, last + 2), time = c(2.7, last + 1, last + 3),
                    event = c(FALSE, FALSE, TRUE), id = -1:-3)
  for (heavy in c(1e9, 1e30) / 3) {
    expect_c_index(run(rbind(rows, transform(idle, w = heavy))), run(rows))
  }
  rows$w[which.max(rows$event & rows$start > 0)] <- 1e9 / 3
  expect_c_index(run(rows), with(rows, oracle_c_index(time, event, s, w, start = start)), 1e-7)
})

test_that("a pair inside one unit enters its influence once", {
  rows <- transform(follow_up_rows(1, 120), set = rep(1:40, 3), ward = rep(1:4, 30), id = 1:120)
  run <- function(...) c_index(rows, surv(time, event), z, ...)
  oracle <- function(...) oracle_c_index(rows$time, rows$event, rows$z, ...)
  # The variance of a ratio of two sums over independent units.
  by_unit <- function(stratum, unit) {
    parts <- vapply(split(rows, unit), function(own) {
      pairs <- with(own, oracle_c_index(time, event, z, stratum = own[[stratum]]))
      with(pairs, c(concordant + tied / 2, concordant + tied + discordant))
    }, c(0, 0))
    sqrt(sum((parts[1, ] - parts[2, ] * sum(parts[1, ]) / sum(parts[2, ]))^2)) / sum(parts[2, ])
  }
  expect_equal(run(within = ward, cluster = ward)$std_error, by_unit("ward", rows$ward))
  expect_equal(run(within = set, cluster = ward)$std_error, by_unit("set", rows$ward))
  expect_equal(run(within = set)$std_error, by_unit("set", rows$set))
  expect_equal(run(within = set, cluster = id)[2:5], run(within = set, cluster = set)[2:5],
               ignore_attr = TRUE)
  expect_c_index(run(within = ward), oracle(stratum = rows$ward))
  expect_c_index(run(within = set, cluster = id %% 7),
                 oracle(stratum = rows$set, cluster = rows$id %% 7))

  both <- rbind(transform(rows, part = 1, stratum = set), transform(rows, part = 2, stratum = ward))
  expect_equal(c_index(both, surv(time, event), z, within = stratum, by = part)$std_error,
               c(run(within = set)$std_error, run(within = ward)$std_error))
})

test_that("matched pairs that all agree get the interval of as many trials", {
  rows <- data.frame(y = 0:1, s = 1:40, pair = rep(1:20, each = 2))
  result <- expect_silent(c_index(rows, y, s, within = pair))
  expect_equal(result$conf_low, stats::prop.test(20, 20, correct = FALSE)$conf.int[[1]])
})

test_that("few events that are nearly separated get a wider interval", {
  rows <- data.frame(time = 1:300, event = 1:300 <= 14, s = -(1:300) + 9 * sin(1:300))
  result <- expect_silent(c_index(rows, surv(time, event), s))
  expect_lt(result$conf_low, result$c_index - 4 * result$std_error)
})

# Intervals and tests for the C-index.

# `s` and `z` are equally good scores of a risk that multiplies the hazard by exp(`effect`) for each
# standard deviation. Half of the rows would have had their event by time 1, and censoring is
# exponential at the rate `loss`. `shared` of the risk's variance is common to a `cluster`.
followed_studies <- function(studies, n, effect, loss, cluster_size = 1, shared = 0) {
  rows <- studies * n
  cluster <- (seq_len(rows) - 1) %/% cluster_size + 1
  normal <- function() {
    stats::rnorm(rows, sd = sqrt(1 - shared)) +
      stats::rnorm(max(cluster), sd = sqrt(shared))[cluster]
  }
  risk <- normal()
  end <- stats::rexp(rows, log(2) * exp(effect * risk))
  lost <- stats::rexp(rows) / loss
  data.frame(
    study = rep(seq_len(studies), each = n), cluster, end, time = pmin(end, lost),
    event = end <= lost, s = risk + normal() / 4, z = risk + normal() / 4
  )
}

surv <- survival::Surv
# The true values come from one study of this size.
population <- 2e5

# At the heaviest loss and the weakest effect, 60 rows have about 8 events.
harrell <- search_designs(
  crossing(n = c(60, 200), effect = c(0.3, 1, 3), loss = c(0.3, 2, 5)),
  function(studies, n, effect, loss) {
    rows <- followed_studies(studies, n, effect, loss)
    rows$arm <- seq_len(nrow(rows)) %% 3 == 0
    truth <- c_index(followed_studies(1, population, effect, loss), surv(time, event), s)$c_index
    compare <- function(...) {
      rejects(noting_warnings(c_compare(rows, surv(time, event), ..., by = study)))
    }
    list(
      `c_index()` = covers(noting_warnings(c_index(rows, surv(time, event), s, by = study)), truth),
      `c_compare()` = compare(c(s, z)),
      `c_compare(between =)` = compare(s, between = arm)
    )
  }, 600, 4000
)

# At the heaviest loss, one row in 20 would be followed to the horizon.
uno <- search_designs(
  crossing(n = c(60, 200), effect = c(0.3, 2), loss = c(0.5, 1.5, 3)),
  function(studies, n, effect, loss) {
    rows <- followed_studies(studies, n, effect, loss)
    truth <- c_index(followed_studies(1, population, effect, 0), surv(end), s, horizon = 1)$c_index
    run <- function(verb, ...) {
      noting_warnings(verb(rows, surv(time, event), ..., method = "uno", horizon = 1, by = study))
    }
    list(`c_index(), Uno` = covers(run(c_index, s), truth),
         `c_compare(), Uno` = rejects(run(c_compare, c(s, z))))
  }, 600, 4000
)

ordinal <- search_designs(
  crossing(n = c(20, 100), effect = c(0.3, 3), grades = c(3, 1000)),
  function(studies, n, effect, grades) {
    run <- function(studies, n) {
      rows <- followed_studies(studies, n, effect, 0)
      noting_warnings(c_index(rows, floor(grades * exp(-end)), s, by = study))
    }
    list(`c_index(), ordered` = covers(run(studies, n), run(1, population)$c_index))
  }, 600, 4000
)

# The score is a flag that a `share` of the rows have.
flags <- search_designs(
  crossing(n = c(100, 400), effect = c(0, 1), loss = c(0.3, 8), share = c(0.02, 0.15, 0.9)),
  function(studies, n, effect, loss, share) {
    draw <- function(studies, n) {
      rows <- followed_studies(studies, n, effect, loss)
      cut <- stats::qnorm(1 - share, sd = sqrt(17 / 16))
      transform(rows, s = rows$s > cut, z = rows$z > cut)
    }
    rows <- draw(studies, n)
    run <- function(verb, ...) noting_warnings(verb(rows, surv(time, event), ..., by = study))
    truth <- c_index(draw(1, population), surv(time, event), s)$c_index
    list(`c_index(), heavy ties` = covers(run(c_index, s), truth),
         `c_compare(), heavy ties` = rejects(run(c_compare, c(s, z))))
  }, 400, 3000
)

clusters <- search_designs(
  crossing(clusters = c(4, 8, 40), effect = c(0.5, 2), loss = c(0.3, 3)),
  function(studies, clusters, effect, loss) {
    rows <- followed_studies(studies, 160, effect, loss, 160 / clusters, shared = 0.2)
    rows$w <- stats::rlnorm(nrow(rows))
    truth <- c_index(followed_studies(1, population, effect, loss), surv(time, event), s)$c_index
    run <- function(verb, ...) {
      noting_warnings(verb(rows, surv(time, event), ..., cluster = cluster, by = study))
    }
    list(
      `c_index(cluster =)` = covers(run(c_index, s), truth),
      `c_index(cluster =, weights =)` =
        covers(run(c_index, s, weights = w, weight_type = "sampling"), truth),
      `c_compare(cluster =)` = rejects(run(c_compare, c(s, z)))
    )
  }, 500, 3000
)

weights <- search_designs(
  crossing(effect = c(0.5, 2), loss = c(0.3, 3), sd_log = c(0.5, 1.2)),
  function(studies, effect, loss, sd_log) {
    rows <- followed_studies(studies, 160, effect, loss)
    rows$w <- stats::rlnorm(nrow(rows), sdlog = sd_log)
    truth <- c_index(followed_studies(1, population, effect, loss), surv(time, event), s)$c_index
    run <- function(verb, ...) {
      noting_warnings(
        verb(rows, surv(time, event), ..., weights = w, weight_type = "sampling", by = study)
      )
    }
    list(`c_index(weights =)` = covers(run(c_index, s), truth),
         `c_compare(weights =)` = rejects(run(c_compare, c(s, z))))
  }, 500, 3000
)

# Pairs are formed inside `sets` of a `size`. Sets that are small are the units by themselves.
strata <- search_designs(
  crossing(sets = c(15, 40), size = c(2, 5, 25), effect = c(0.5, 3)),
  function(studies, sets, size, effect) {
    draw <- function(studies, sets) {
      followed_studies(studies, sets * size, effect, 0.3, size, shared = 0.2)
    }
    rows <- draw(studies, sets)
    truth <- c_index(draw(1, population / size), surv(time, event), s, within = cluster)$c_index
    run <- function(verb, ...) {
      noting_warnings(verb(rows, surv(time, event), ..., within = cluster, by = study))
    }
    list(`c_index(within =)` = covers(run(c_index, s), truth),
         `c_index(within =, cluster =)` = covers(run(c_index, s, cluster = cluster), truth),
         `c_compare(within =)` = rejects(run(c_compare, c(s, z))))
  }, 400, 2000
)

# Follow-up closes when about so many `events` have happened, in 300 rows.
few_events <- search_designs(
  crossing(events = c(3, 8, 25), effect = c(1, 2, 4)),
  function(studies, events, effect) {
    everyone <- followed_studies(1, population, effect, 0)
    closes <- stats::quantile(everyone$end, events / 300)
    run <- function(rows) {
      noting_warnings(c_index(rows, surv(pmin(end, closes), end <= closes), s, by = study))
    }
    truth <- run(everyone)$c_index
    list(`c_index(), few events` = covers(run(followed_studies(studies, 300, effect, 0)), truth))
  }, 600, 3000
)

# Each standard deviation of `s` multiplies the hazard of censoring by `ratio`. A `competing` event
# comes at that rate. The labels are three steps of `s`, which then alone decide censoring.
dependent <- search_designs(
  crossing(n = c(150, 500), ratio = c(1.5, 2.5), competing = c(0, 0.5)),
  function(studies, n, ratio, competing) {
    draw <- function(studies, n, loss, labels = FALSE) {
      rows <- followed_studies(studies, n, 1, 0)
      rows$step <- findInterval(rows$s, c(-0.5, 0.5)) - 1
      hazard <- loss * ratio^(if (labels) rows$step else rows$s)
      lost <- stats::rexp(nrow(rows)) / hazard
      other <- stats::rexp(nrow(rows)) / competing
      rows$time <- pmin(rows$end, lost, other)
      rows$fate <- factor((rows$time < lost) + (rows$time == other), 0:2)
      rows$given <- exp(hazard * pmin(rows$time, 1))
      rows
    }
    run <- function(rows, ..., verb = c_index) {
      noting_warnings(
        verb(rows, surv(time, fate), ..., cause = 1, method = "uno", horizon = 1, by = study)
      )
    }
    truth <- run(draw(1, population, 0), s)$c_index
    rows <- draw(studies, n, 0.5)
    list(
      `c_index(censoring =), Cox` = covers(run(rows, s, censoring = s), truth),
      `c_index(censoring =), labels` =
        covers(run(draw(studies, n, 0.5, TRUE), s, censoring = factor(step)), truth),
      `c_index(censoring_weights =)` = covers(run(rows, s, censoring_weights = given), truth),
      `c_compare(censoring =)` = rejects(run(rows, c(s, z), censoring = s, verb = c_compare))
    )
  }, 300, 1000, keep = 1
)

competing <- search_designs(
  crossing(n = c(60, 200), effect = c(0.3, 2), rate = c(0.3, 2)),
  function(studies, n, effect, rate) {
    run <- function(studies, n, method, loss = 1) {
      rows <- followed_studies(studies, n, effect, loss)
      other <- stats::rexp(nrow(rows), rate)
      rows$fate <- factor(ifelse(other < rows$time, 2, rows$event), 0:2)
      noting_warnings(c_index(rows, surv(pmin(time, other), fate), s, cause = 1, method = method,
                              horizon = 1, by = study))
    }
    list(
      `c_index(cause =)` =
        covers(run(studies, n, "harrell"), run(1, population, "harrell")$c_index),
      `c_index(cause =), Uno` = covers(run(studies, n, "uno"), run(1, population, "uno", 0)$c_index)
    )
  }, 500, 2000, keep = 1
)

# Two cohorts that differ only in when follow-up `closes`: at 5 in the first.
cohorts <- search_designs(
  crossing(n = c(100, 800), closes = c(0.3, 1.5, 5)),
  function(studies, n, closes) {
    rows <- followed_studies(studies, 2 * n, 1, 0.1)
    rows$arm <- 1:2
    rows$last <- c(5, closes)
    list(`c_compare(between =), unequal follow-up` = rejects(noting_warnings(
      c_compare(rows, surv(pmin(time, last), event & time <= last), s, between = arm, by = study)
    )))
  }, 300, 1000, keep = 1
)
rbind(harrell, uno, ordinal, flags, clusters, weights, strata, few_events, dependent, competing,
      cohorts)

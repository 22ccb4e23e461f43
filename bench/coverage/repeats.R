# Studies that were repeated over folds, readers, imputations or centres.
# The shared functions are in bench/coverage.R, where lintr does not look.
# nolint start: object_usage_linter.

usual <- c("auc", "brier", "scaled_brier", "log_loss", "observed_expected", "intercept", "slope",
           "sensitivity", "specificity", "ppv", "npv", "net_benefit")
unbiased <- c("auc", "brier", "sensitivity", "specificity", "net_benefit")

by_measure <- function(label, result, judge) {
  each <- split(result, result$measure)
  stats::setNames(Map(judge, each, names(each)), paste0(label, ", ", names(each)))
}

# The intervals of the score `a`, and the tests against `b`, which is as good.
judged <- function(label, rows, truth, ..., tests = names(truth)) {
  run <- function(verb, score, measures) {
    suppressWarnings(verb(rows, "y", all_of(score), ..., measures = measures, by = "study"))
  }
  c(by_measure(paste0("score_summary(), ", label), run(score_summary, "a", names(truth)),
               function(result, name) covers(result, truth[[name]])),
    if (length(tests) > 0) {
      by_measure(paste0("score_compare(), ", label), run(score_compare, c("a", "b"), tests),
                 function(result, name) rejects(result))
    })
}

# The mean of each measure over the groups that `by` makes.
mean_values <- function(rows, measures, threshold, by = NULL, score = "a") {
  found <- suppressWarnings(score_summary(rows, "y", all_of(score), measures = measures,
                                          threshold = threshold, by = all_of(by)))
  c(tapply(found$estimate, found$measure, mean, na.rm = TRUE))
}

# Two equally good risks, which are calibrated where `shift` is 0.
risk_rows <- function(n, risk, shift = 0) {
  x <- replicate(2, stats::rnorm(n, sd = 0.8))
  data.frame(y = stats::runif(n) < stats::plogis(stats::qlogis(risk) + rowSums(x) + shift),
             a = stats::plogis(stats::qlogis(risk) + x[, 1] + 0.7 * x[, 2]),
             b = stats::plogis(stats::qlogis(risk) + x[, 2] + 0.7 * x[, 1]))
}

# For each of `times` draws, the rows held out and their `part`, and the `weight` of every row in
# training. Folds are stratified.
resamples <- function(scheme, study, y, times) {
  n <- sum(study == 1)
  lapply(seq_len(times), function(time) {
    shuffled <- order(study, if (scheme == "folds") y else study, stats::runif(length(y)))
    place <- replace(study, shuffled, rep_len(seq_len(n), length(y)))
    drawn <- tabulate((study - 1) * n + sample.int(n, length(y), TRUE), length(y))
    switch(scheme,
      folds = list(part = 5 * time - place %% 5, weight = 1),
      splits = list(part = ifelse(place <= n / 4, time, NA), weight = place > n / 4),
      bootstrap = list(part = ifelse(drawn == 0, time, NA), weight = drawn)
    )
  })
}

# Two learners, each a linear discriminant on its own three equally good features.
learners <- function(studies, n, scheme, times) {
  y <- rep_len(c(TRUE, FALSE), studies * n)
  study <- rep(seq_len(studies), each = n)
  features <- replicate(2, matrix(stats::rnorm(3 * length(y), 0.5 * (y - 0.5)), ncol = 3), FALSE)
  rows <- vctrs::list_unchop(lapply(resamples(scheme, study, y, times), function(drawn) {
    own <- vctrs::vec_group_id(data.frame(study, drawn$part))
    risks <- lapply(features, function(x) {
      signed <- cbind(x * (2 * y - 1), 1) * drawn$weight
      training <- rowsum(signed, study)[study, ] - rowsum(signed, own)[own, ]
      stats::plogis(rowSums(x * training[, 1:3]) * 2 / training[, 4])
    })
    data.frame(study, id = seq_len(n), part = drawn$part, y, a = unname(risks[[1]]),
               b = unname(risks[[2]]))[!is.na(drawn$part), ]
  }))
  truth <- c(mean_values(rows, unbiased, 0.5, c("study", "part")), mean_values(rows, "slope", NULL))
  judged("folds", rows, truth, threshold = 0.5, over = "part", over_type = "folds", case = "id")
}

# Risks that no fold was fitted to, as from a learner with far more rows. Stratified folds hide how
# the number of events varies, and windows slide by a tenth of their width.
rare_events <- function(studies, risk, scheme, times) {
  rows <- cbind(risk_rows(studies * 500, risk), crossing(id = 1:500, study = seq_len(studies)))
  rows <- rows[stats::ave(rows$y, rows$study, FUN = sum) >= 8, ]
  rows$study <- match(rows$study, unique(rows$study))
  parts <- if (scheme == "folds") {
    lapply(resamples(scheme, rows$study, rows$y, times), `[[`, "part")
  } else {
    lapply(seq_len(times), function(time) ifelse((rows$id - 10 * time + 9) %in% 1:100, time, NA))
  }
  rows <- vctrs::list_unchop(lapply(parts, function(part) cbind(rows, part)[!is.na(part), ]))
  judged(scheme, rows, mean_values(risk_rows(2e6, risk), usual, 1.5 * risk), threshold = 1.5 * risk,
         over = "part", over_type = "folds", case = "id")
}

# Cases and readers each have an effect that both scores share, and one for each score.
reader_rows <- function(studies, cases, readers, skill) {
  rows <- crossing(case = seq_len(cases), reader = seq_len(readers), study = seq_len(studies))
  by_case <- function(sd) {
    stats::rnorm(studies * cases, sd = sd)[(rows$study - 1) * cases + rows$case]
  }
  rows$y <- by_case(1) > 0
  by_reader <- function() rep(stats::rnorm(studies * readers, sd = skill), each = cases)
  shared <- by_case(0.6) + rows$y * (1.3 + by_reader()) - 0.65
  rate <- function() {
    stats::plogis(shared + by_case(0.4) + rows$y * by_reader() + stats::rnorm(nrow(rows), sd = 0.7))
  }
  cbind(rows, a = rate(), b = rate())
}

readers <- function(studies, cases, readers, skill) {
  truth <- mean_values(reader_rows(20000, 10, 2, skill), unbiased, 0.5)
  judged("readers", reader_rows(studies, cases, readers, skill), truth, threshold = 0.5,
         over = "reader", over_type = "readers", case = "case")
}

partly_paired <- function(studies, readers, design) {
  wide <- reader_rows(studies, 100, readers, 0.2)
  rows <- rbind(cbind(wide, scan = 1), cbind(transform(wide, a = b), scan = 2))
  kept <- with(rows, switch(design,
    crossover = (case + reader + scan) %% 2 == 0, `other readers` = (reader + scan) %% 2 == 0,
    `other cases` = (case + scan) %% 2 == 0, `some readers` = reader != scan
  ))
  by_measure("score_compare(), readers partly paired", suppressWarnings(score_compare(
    rows[kept, ], y, a, between = scan, measures = unbiased, threshold = 0.5, over = reader,
    over_type = "readers", case = case, by = study
  )), function(result, name) rejects(result))
}

# `a` is missing at random, and drawn from the posterior of its normal distribution in each class.
# With `also`, the rows are of ten alike centres, or five repeats of five folds.
imputations <- function(studies, n, missing, times, also) {
  draw <- function(studies, n) {
    y <- stats::runif(studies * n) < 0.4
    data.frame(study = rep(seq_len(studies), each = n), id = seq_len(n), y,
               a = stats::rnorm(length(y), 1.2 * y - 0.9),
               b = stats::rnorm(length(y), 1.2 * y - 0.9))
  }
  as_risks <- function(rows) transform(rows, a = stats::plogis(a), b = stats::plogis(b))
  whole <- draw(studies, n)
  seen <- stats::runif(nrow(whole)) > missing
  class <- 2 * whole$study - whole$y
  count <- c(rowsum(seen + 0, class))
  centre <- c(rowsum(seen * whole$a, class)) / count
  squares <- c(rowsum(seen * (whole$a - centre[class])^2, class))
  rows <- as_risks(vctrs::list_unchop(lapply(seq_len(times), function(imputation) {
    sd <- sqrt(squares / stats::rchisq(length(count), count - 1))
    mean <- stats::rnorm(length(count), centre, sd / sqrt(count))
    cbind(transform(whole, a = ifelse(seen, a, stats::rnorm(length(a), mean[class], sd[class]))),
          imputation, part = whole$id %% 10)
  })))
  if (also == "folds") {
    rows <- vctrs::list_unchop(lapply(resamples("folds", whole$study, whole$y, 3), function(drawn) {
      replace(rows, "part", list(rep(drawn$part, times)))
    }))
  }
  types <- c("imputations", setdiff(also, "none"))
  judged(paste(types, collapse = " and "), rows,
         mean_values(as_risks(draw(1, 1e6)), c(unbiased, "slope"), 0.5), threshold = 0.5,
         over = all_of(c("imputation", "part")[seq_along(types)]), over_type = types, case = "id")
}

# A centre's size is from a half to twice `n`.
centre_numbers <- function(studies, centres, n) {
  size <- rep(round(n * 2^seq(-1, 1, length.out = centres)), studies)
  rep(seq_along(size), size)
}

alike_centres <- function(studies, centres, n, risk) {
  centre <- centre_numbers(studies, centres, n)
  rows <- cbind(risk_rows(length(centre), risk), centre, study = (centre - 1) %/% centres + 1)
  judged("alike centres", rows, mean_values(risk_rows(2e6, risk), usual, 1.5 * risk),
         threshold = 1.5 * risk, over = "centre", over_type = "centres")
}

# The logit of each centre's AUC is normal, and so is the log of its observed over expected.
unlike_centres <- function(studies, centres, n, tau) {
  centre <- centre_numbers(studies, centres, n)
  effects <- function() stats::rnorm(studies * centres)[centre]
  shifts <- function(normal) binormal_shift(stats::plogis(stats::qlogis(0.78) + tau * normal))
  y <- stats::runif(length(centre)) < 0.3
  risk <- function() stats::plogis(stats::rnorm(length(y), y * shifts(effects())) - 1.3)
  rows <- data.frame(study = (centre - 1) %/% centres + 1, centre, y, a = risk(), b = risk())
  sensitivity <- stats::pnorm(shifts(stats::qnorm(stats::ppoints(1000))) - 1.3 - stats::qlogis(0.3))
  truth <- c(auc = 0.78, sensitivity = stats::plogis(mean(stats::qlogis(sensitivity))))
  found <- suppressWarnings(score_summary(rows, y, a, measures = "auc", over = centre,
                                          over_type = "centres", by = study))
  new <- stats::plogis(stats::rnorm(studies, stats::qlogis(0.78), tau))
  rare <- transform(rows, a = a / 6,
                    y = stats::runif(length(y)) < a / 6 * 0.9 * exp(tau * effects()))
  c(judged("centres", rows, truth, threshold = 0.3, over = "centre", over_type = "centres",
           tests = unbiased),
    judged("centres", rare, c(observed_expected = 0.9), over = "centre", over_type = "centres",
           tests = NULL),
    list(`score_summary(), a new centre, auc` = covers(found, new, "pred_low", "pred_high")))
}

# The curves of `a`, whose true calibration is known, at a few points. The parts are alike.
curves <- function(studies, type, parts, n) {
  rows <- cbind(risk_rows(studies * n, 0.25), crossing(id = seq_len(n), study = seq_len(studies)))
  rows$y <- stats::runif(nrow(rows)) < rows$a
  rows$part <- rows$id %% parts
  population <- transform(risk_rows(1e6, 0.25), y = stats::runif(1e6) < a)
  run <- function(verb, ...) {
    suppressWarnings(verb(rows, y, a, ..., level = 0.95, over = part, over_type = type, by = study))
  }
  band <- run(roc_band, n = 6, times = 200)
  band <- band[band$fpr %in% c(0.2, 0.8), ]
  tpr <- roc_at(population, y, a, specificity = c(0.8, 0.2))$sensitivity
  benefit <- run(net_benefit, threshold = c(0.1, 0.7))
  gained <- net_benefit(population, y, a, threshold = c(0.1, 0.7))$net_benefit
  rates <- list(
    `roc_band()` = covers(band, tpr),
    `net_benefit()` = covers(benefit, gained)
  )
  for (method in c("bins", "logistic", "spline", "isotonic")) {
    found <- run(calibration_points, method = method)
    rates[[paste("calibration_points(),", method)]] <- covers(found, found$predicted)
  }
  stats::setNames(rates, paste0(names(rates), ", pooled"))
}

# Each has its own seed, so that a change to one leaves the others' figures as they were.
simulated <- function(designs, measure, studies) {
  set.seed(1)
  measure_designs(designs, measure, studies)
}

rbind(
  simulated(data.frame(type = c("folds", "centres", "centres"), parts = c(10, 5, 30),
                       n = c(500, 1500, 2400)), curves, 60),
  simulated(data.frame(n = c(120, 120, 300, 120, 120), times = c(1, 5, 5, 20, 25),
                       scheme = c("folds", "folds", "folds", "splits", "bootstrap")),
            learners, 1000),
  simulated(data.frame(risk = c(0.03, 0.03, 0.3), scheme = c("folds", "folds", "windows"),
                       times = c(1, 5, 41)), rare_events, 600),
  simulated(cbind(crossing(readers = c(2, 3, 4, 8), cases = c(30, 120)),
                  skill = c(0.3, 0.1, 0.1, 0.3, 0.1, 0.3, 0.3, 0.1)), readers, 2000),
  simulated(crossing(readers = 4, design = c("crossover", "other readers", "other cases",
                                             "some readers")), partly_paired, 6000),
  simulated(rbind(crossing(n = c(60, 300), missing = 0.5, times = c(5, 20), also = "none"),
                  crossing(n = 400, missing = 0.5, times = 5, also = c("centres", "folds"))),
            imputations, 1500),
  simulated(data.frame(centres = c(5, 30, 60, 30), n = c(100, 100, 50, 100),
                       risk = c(0.2, 0.2, 0.2, 0.03)), alike_centres, 400),
  simulated(rbind(crossing(centres = c(4, 20), n = c(50, 300), tau = 0.4), c(60, 50, 0.4)),
            unlike_centres, 1000)
)
# nolint end

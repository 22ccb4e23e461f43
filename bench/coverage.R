# A seeded simulation of the coverage of 95% intervals and the size of 5% tests. Writes
# vignettes/figures/coverage.csv, coverage-other.csv and test-size.csv.
# Usage, from the top of the checkout: Rscript bench/coverage.R
library(exactroc)
source("bench/timing.R")
set.seed(1)
options(cli.progress_show_after = Inf)
studies <- 2000
times <- 500

# Binormal scores: positives are shifted by `shift`, and a row's two scores correlate at 0.5.
# * tied: rounded to whole numbers, which leaves five to eight distinct values.
# * unbalanced: five times the negatives.
# * weighted: rows whose scores tend to be high are drawn three times as often, and weighted down.
# * clustered: `n` patients in each class, with three rows each that correlate at 0.5.
simulate <- function(design, n, shift) {
  n_neg <- if (design == "unbalanced") 5 * n else n
  repeats <- if (design == "clustered") 3 else 1
  patients <- studies * (n + n_neg)
  rows <- data.frame(study = rep(seq_len(studies), each = n + n_neg), y = rep(1:0, c(n, n_neg)))
  rows$patient <- seq_len(patients)
  shared <- rnorm(patients)
  if (design == "weighted") {
    shared <- abs(shared) * ifelse(runif(patients) < 0.75, 1, -1)
  }
  rows$w <- ifelse(shared > 0, 1, 3)
  rows <- vctrs::vec_slice(rows, rep(rows$patient, repeats))
  score <- function() {
    x <- shift * rows$y + (shared[rows$patient] + rnorm(nrow(rows))) / sqrt(2)
    if (design == "tied") round(x) else x
  }
  cbind(rows, s = score(), z = score())
}

true_auc <- function(design, shift) {
  if (design != "tied") {
    return(pnorm(shift / sqrt(2)))
  }
  edges <- seq(-12.5, 12.5)
  sum(diff(pnorm(edges - shift)) * (pnorm(edges[-1]) - diff(pnorm(edges)) / 2))
}

analyse <- function(verb, rows, design, score, ...) {
  options <- switch(design,
    weighted = list(weights = "w", weight_type = "sampling"),
    clustered = list(cluster = "patient")
  )
  suppressWarnings(rlang::inject(verb(rows, "y", !!score, by = "study", ..., !!!options)))
}

# A missing interval counts as a miss.
percent <- function(held) round(100 * mean(held %in% TRUE), 1)
covers <- function(low, high, truth) percent(low <= truth & truth <= high)

designs <- c("plain", "tied", "unbalanced", "weighted", "clustered")
for_each_case <- function(cases, measure) {
  cbind(cases, do.call(rbind, Map(function(design, n, auc) {
    shift <- uniroot(function(shift) true_auc(design, shift) - auc, c(0, 6), tol = 1e-10)$root
    measure(function() simulate(design, n, shift), design, auc, shift)
  }, cases$design, cases$n, cases$auc, USE.NAMES = FALSE)))
}
cases <- function(...) rev(expand.grid(..., stringsAsFactors = FALSE))

coverage <- for_each_case(
  cases(auc = c(0.7, 0.9, 0.95), n = c(20, 30, 100), design = designs),
  function(draw, design, auc, shift) {
    batches <- replicate(10, draw(), simplify = FALSE)
    covered <- function(method, batches) {
      results <- lapply(batches, function(rows) {
        analyse(auc_interval, rows, design, "s", method = method, times = times)
      })
      results <- do.call(rbind, results)
      covers(results$conf_low, results$conf_high, auc)
    }
    c(logit = covered("logit", batches), wald = covered("wald", batches),
      bootstrap = covered("bootstrap", batches[1]))
  }
)
save_figures(coverage, "coverage.csv")

size <- for_each_case(
  cases(auc = 0.8, n = c(20, 30, 100), design = designs),
  function(draw, design, auc, shift) {
    rejects <- function(rows, ...) {
      percent(analyse(auc_compare, rows, design, ..., times = times)$p_value < 0.05)
    }
    rows <- draw()
    other <- transform(draw(), patient = -patient)
    arms <- rbind(cbind(rows, arm = 1), cbind(other, arm = 2))
    c(
      delong = rejects(rows, c("s", "z")),
      bootstrap = rejects(rows, c("s", "z"), method = "bootstrap"),
      partial = rejects(rows, c("s", "z"), fpr = c(0, 0.3)),
      unpaired = rejects(arms, "s", between = "arm"),
      omnibus = rejects(transform(rows, x = other$s), c("s", "z", "x"), contrast = "omnibus")
    )
  }
)
save_figures(size, "test-size.csv")

other <- for_each_case(
  cases(auc = 0.8, n = c(20, 30, 100), design = c("plain", "unbalanced")),
  function(draw, design, auc, shift) {
    rows <- draw()
    tpr <- function(fpr) pnorm(shift + qnorm(fpr))
    odds <- mean(rows$y) / mean(1 - rows$y)
    precision <- function(recall) odds * recall / (odds * recall + pnorm(qnorm(recall) - shift))
    run <- function(verb, ...) analyse(verb, rows, design, "s", level = 0.95, times = times, ...)
    pr <- run(pr_area)
    partial <- run(auc_partial, fpr = c(0, 0.3))
    point <- run(roc_band, n = 11)
    band <- run(roc_band, type = "simultaneous", n = 41)
    held <- band$conf_low <= tpr(band$fpr) & tpr(band$fpr) <= band$conf_high
    at <- function(rate) with(point[point$fpr == rate, ], covers(conf_low, conf_high, tpr(rate)))
    c(
      average_precision = with(pr, covers(average_precision_low, average_precision_high,
                                          integrate(precision, 0, 1)$value)),
      partial = covers(partial$pauc_low, partial$pauc_high, integrate(tpr, 0, 0.3)$value),
      pointwise_0.2 = at(0.2), pointwise_0.8 = at(0.8),
      simultaneous = percent(tapply(held, band$study, all))
    )
  }
)
save_figures(other, "coverage-other.csv")

# Times exactroc beside its peers, compares their answers, and writes vignettes/figures/speed.csv.
# Usage, from the top of the checkout, on an idle machine: Rscript bench/speed.R [pattern of works]
# Needs cutpointr, data.table, fbroc, lightAUC, MetricsWeighted, precrec, pROC and Rfast.
library(exactroc)
bench <- new.env()
source("bench/timing.R", bench)
data.table::setDTthreads(2)
set.seed(1)
only <- c(commandArgs(trailingOnly = TRUE), "")[[1]]
results <- list()

# `ours` and each of `peers` return comparable numbers. `read` touches the input once: the floor.
race <- function(work, ours, peers, read = NULL, tolerance = 1e-9, calls = 1) {
  if (!grepl(only, work)) {
    return(invisible())
  }
  on_threads <- function(threads) function() bench$with_threads(threads, ours())
  # The first call after a peer's is slow, so it goes to the series with calls to spare.
  timed <- bench$time_in_turns(c(list(two = on_threads(2), one = on_threads(1)), peers),
                               repeats = c(3, 1, rep(1, length(peers))), turns = 3, patience = 3)
  one <- timed$one
  two <- timed$two
  floor <- if (is.null(read)) NA else bench$time_median(read, 3)$seconds
  for (peer in names(peers)) {
    theirs <- timed[[peer]]
    agrees <- length(theirs$answer) == length(two$answer) &&
      max(abs(theirs$answer - two$answer)) <= tolerance
    results[[length(results) + 1]] <<- data.frame(
      work, peer, agrees, ratio = signif(theirs$seconds / two$seconds, 3),
      lapply(list(peer_s = theirs$seconds, one_thread_s = one$seconds, two_threads_s = two$seconds,
                  read_s = floor), function(seconds) signif(seconds / calls, 3))
    )
  }
  message(work)
}

rank_sum_auc <- function(y, s) {
  n_pos <- as.double(sum(y))
  (sum(data.table::frank(s) * y) - n_pos * (n_pos + 1) / 2) / (n_pos * (length(y) - n_pos))
}

# The package's scan for labels, which is bound by memory, over as many bytes as the input has.
read_once <- function(data) {
  bytes <- rep_len(0:1, as.double(object.size(data)) / 4)
  function() exactroc:::cpp_first_rows(bytes, 3, list(threads = 2, simd = TRUE))
}

race_auc <- function(work, s) {
  data <- data.frame(y = rows$y, s = s)
  race(work, function() auc_exact(data, "y", "s")$auc, read = read_once(data), list(
    `data.table::frank` = function() rank_sum_auc(data$y, data$s),
    lightAUC = function() lightAUC::lightAUC(data$s, data$y, parallel = TRUE, cores = 2)
  ))
}

n <- 1e7
rows <- bench$scored_rows(n)
z <- qlogis(rows$s)
race_auc("AUC, 1e7 distinct scores", rows$s)
race_auc("AUC, 1e7 rows, 100 distinct scores", round(rows$s, 2))
race_auc("AUC, 1e7 rows, five decimals", round(rows$s, 5))
race_auc("AUC, 1e7 rows, heavy tails", z / abs(rnorm(n)))
race_auc("AUC, 1e7 rows, tight clusters", sample(5, n, replace = TRUE) + z * 1e-9)
race_auc("AUC, 1e7 rows, 90% zeros", exp(z) * (runif(n) < 0.1))
race_auc("AUC, 1e7 rows, saturated probabilities", plogis(20 * z))

weighted <- cbind(rows, w = runif(n))
race("Weighted AUC, 1e7 rows", function() auc_exact(weighted, y, s, weights = w)$auc, list(
  MetricsWeighted = function() MetricsWeighted::AUC(rows$y, rows$s, weighted$w)
), read_once(weighted))

# Curves are compared at 101 evenly spaced points, which costs neither side any time.
some_of <- function(tpr) tpr[round(seq(1, length(tpr), length.out = 101))]
race("ROC points, 1e7 rows", function() some_of(roc_points(rows, y, s)$tpr), list(
  cutpointr = function() some_of(cutpointr::roc(rows, s, y, 1, 0, silent = TRUE)$tpr)
), read_once(rows))

proc_curve <- function(data, ...) pROC::roc(data$y, data$s, levels = 0:1, direction = "<", ...)
bounds <- function(result) c(result$conf_low, result$conf_high)
race("DeLong interval, 1e7 rows", function() bounds(auc_interval(rows, y, s, method = "wald")),
     list(pROC = function() as.double(pROC::ci.auc(proc_curve(rows)))[-2]), read_once(rows))
race("Youden's cut-off, 1e7 rows", function() roc_cutoff(rows, y, s)$youden, list(
  cutpointr = function() {
    cutpointr::cutpointr(rows, s, y, pos_class = 1, direction = ">=", metric = cutpointr::youden,
                         tol_metric = 0, silent = TRUE)$youden
  }
), read_once(rows))
race("Precision-recall area, 1e7 rows", function() pr_area(rows, y, s)$interpolated, list(
  precrec = function() precrec::auc(precrec::evalmod(scores = rows$s, labels = rows$y))$aucs[[2]]
), read_once(rows), tolerance = 1e-6)
million <- rows[1:1e6, ]
race("Partial AUC, 1e6 rows", function() auc_partial(million, y, s, fpr = c(0, 0.2))$pauc, list(
  pROC = function() as.double(proc_curve(million, partial.auc = c(1, 0.8))$auc)
), read_once(million))

few <- rows[1:1e4, ]
bootstrap <- function() bounds(auc_interval(few, y, s, method = "bootstrap"))
race("Bootstrap, 1e4 rows x 2,000", bootstrap,
     tolerance = 2e-3, list(fbroc = function() {
       fbroc::perf(fbroc::boot.roc(few$s, few$y == 1, n.boot = 2000), "auc")$CI.Performance
     }))

grouped <- data.table::data.table(g = rep(1:1e5, each = 20), y = rep(0:1, 1e6))
grouped$s <- rnorm(2e6, grouped$y)
light_auc <- lightAUC::lightAUC
shuffled <- grouped[sample(2e6)]
race("1e5 groups of 20 rows, shuffled", function() auc_exact(shuffled, y, s, by = g)$auc, list(
  `data.table with lightAUC` = function() shuffled[, light_auc(s, y), keyby = g]$V1
), read_once(shuffled))
race("1e5 groups of 20 rows, in order", function() auc_exact(grouped, y, s, by = g)$auc, list(
  `data.table with lightAUC` = function() grouped[, light_auc(s, y), by = g]$V1
), read_once(grouped))

labels <- rows$y[1:500]
scores <- matrix(rnorm(n, labels / 2), 500)
race("Matrix of 500 x 20,000", function() auc_exact_vec(labels, scores),
     list(`Rfast::colaucs` = function() Rfast::colaucs(labels, scores)), read_once(list(scores)))

looped <- function(auc, first, second) {
  function() {
    for (call in seq_len(1e5)) answer <- auc(first, second)
    answer
  }
}
race("200 rows, each call in a loop", looped(auc_exact_vec, rows$y[1:200], rows$s[1:200]),
     list(lightAUC = looped(light_auc, rows$s[1:200], rows$y[1:200])), calls = 1e5)

results <- do.call(rbind, results)
results$version <- vapply(sub("::.*|.* with ", "", results$peer), function(package) {
  as.character(packageVersion(package))
}, "")
if (nzchar(only)) print(results, row.names = FALSE) else bench$save_figures(results, "speed.csv")

# Brute-force definitions that the fast routines are held to. `y` is 0/1, `s` a score, `w` weights.

# Positives by negatives: 1 where the pair is ranked correctly, 1/2 where it ties.
oracle_wins <- function(y, s) {
  outer(s[y == 1], s[y == 0], function(pos, neg) (pos > neg) + (pos == neg) / 2)
}

oracle_pairs <- function(y, s, w = rep(1, length(y))) {
  wins <- oracle_wins(y, s)
  weight <- outer(w[y == 1], w[y == 0])
  c(concordant = sum(weight[wins == 1]), tied = sum(weight[wins == 0.5]),
    discordant = sum(weight[wins == 0]))
}

oracle_auc <- function(y, s, w = rep(1, length(y))) {
  pairs <- oracle_pairs(y, s, w)
  (pairs[["concordant"]] + pairs[["tied"]] / 2) / sum(pairs)
}

# The confusion matrix and rates at each threshold; by default the distinct scores, descending.
oracle_curve <- function(y, s, w = rep(1, length(y)), threshold = rev(sort(unique(s[w > 0])))) {
  tp <- vapply(threshold, function(cut) sum(w[y == 1 & s >= cut]), 0)
  fp <- vapply(threshold, function(cut) sum(w[y == 0 & s >= cut]), 0)
  n_pos <- sum(w[y == 1])
  n_neg <- sum(w[y == 0])
  data.frame(threshold, tp, fp, tn = n_neg - fp, fn = n_pos - tp, tpr = tp / n_pos,
             fpr = fp / n_neg)
}

# The same by base R's sort, for sizes at which listing pairs is too slow.
sorted_curve <- function(y, s, w = rep(1, length(y))) {
  ranked <- order(s, decreasing = TRUE)
  last <- !duplicated(s[ranked], fromLast = TRUE)
  data.frame(
    threshold = s[ranked][last], tp = cumsum((w * y)[ranked])[last],
    fp = cumsum((w * (1 - y))[ranked])[last]
  )
}

oracle_area <- function(x, y) {
  sum(diff(x) * (y[-1] + y[-length(y)])) / 2
}

# DeLong's variance of the mean of a matrix of wins, or of a difference of two.
oracle_variance <- function(wins) {
  stats::var(rowMeans(wins)) / nrow(wins) + stats::var(colMeans(wins)) / ncol(wins)
}

# The rows of one bootstrap sample, drawn within each class.
oracle_resample <- function(y) {
  c(sample(which(y == 1), replace = TRUE), sample(which(y == 0), replace = TRUE))
}

# The test of auc_screen() and auc_test() on sparse noise, far into its tail: 2,000 observations in
# groups of one `size`, and features that are seen in 0.1% to 10% of them. At each level, the share
# rejected is scaled so that 5% is exact.

sparse_noise <- function(features, n, values) {
  seen <- stats::rbinom(features, n, exp(stats::runif(features, log(0.001), log(0.1))))
  x <- switch(values, counts = 1 + stats::rpois(sum(seen), 0.5), signed = stats::rnorm(sum(seen)))
  Matrix::sparseMatrix(sample.int(n, sum(seen), TRUE), rep(seq_len(features), seen), x = x,
                       dims = c(n, features))
}

designs <- rbind(
  crossing(size = c(20, 200), values = c("counts", "signed"), against = "rest"),
  crossing(size = 50, values = "counts", against = c("rest in 3 batches", "reference"))
)

measure_designs(designs, studies = 2e6, function(studies, size, values, against) {
  n <- 2000
  group <- rep_len(seq_len(n / size), n)
  # The reference is five groups.
  group[against == "reference" & group <= 5] <- 1
  p_value <- auc_screen(
    sparse_noise(studies * size / n, n, values), group, p_adjust = "none",
    within = if (against == "rest in 3 batches") sample(3, n, TRUE, 1:3),
    reference = if (against == "reference") 1
  )$p_value
  levels <- c(0.05, 1e-3, 1e-5)
  rates <- lapply(levels, function(level) {
    percent <- round(5 * mean(p_value < level) / level, 2)
    data.frame(kind = "size", studies = round(length(p_value) * level / 0.05), percent,
               answered = 100, warned = 0, width = NA_real_)
  })
  stats::setNames(rates, paste0("auc_screen(): sparse, at ", levels, c("", ", scaled", ", scaled")))
})

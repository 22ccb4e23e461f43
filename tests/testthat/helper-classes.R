# Seeded rows of four unequal classes, with a tied score for each, and the plain definitions.

class_levels <- c("ash", "elm", "oak", "yew")

class_rows <- function(seed, n = 80) {
  withr::local_seed(seed)
  rows <- tibble::tibble(
    count = sample(4, n, replace = TRUE), w = stats::runif(n, 0.2, 3),
    site = rep_len(c("north", "south"), n)
  )
  rows$y <- sample(class_levels, n, replace = TRUE, prob = 5:2)
  for (class in class_levels) {
    rows[[class]] <- round((rows$y == class) * match(class, class_levels) / 2 + stats::rnorm(n), 1)
  }
  rows
}

oracle_multiclass <- function(rows, method, w = rep(1, nrow(rows)), auc = oracle_auc) {
  present <- intersect(class_levels, rows$y)
  against <- function(class, rivals) {
    kept <- rows$y %in% c(class, rivals)
    auc(rows$y[kept] == class, rows[[class]][kept], w[kept])
  }
  each <- vapply(present, against, 0, present, USE.NAMES = FALSE)
  switch(method,
    each = each,
    macro = mean(each),
    weighted = stats::weighted.mean(each, tapply(w, rows$y, sum)),
    micro = auc(c(outer(rows$y, class_levels, "==")), unlist(rows[class_levels]), rep(w, 4)),
    hand_till = mean(utils::combn(present, 2, function(pair) {
      c(against(pair[[1]], pair[[2]]), against(pair[[2]], pair[[1]]))
    }))
  )
}

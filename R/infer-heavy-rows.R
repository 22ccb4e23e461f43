# Two-phase samples, in which rows with some scores were verified less often and weigh more. The few
# such rows of a class make most of its variance, and a sample that lacks them can't show it.

# A row is heavy from `ratio` times the lightest weight, and a class needs `enough` of them.
heavy_limits <- list(ratio = 3, enough = 6)

warn_heavy_rows <- function(study) {
  if (!identical(study$design$weight_type, "sampling")) {
    return(invisible())
  }
  weights <- study$design$weights$values
  lightest <- min(Inf, weights, na.rm = TRUE)
  if (lightest == 0) {
    lightest <- min(Inf, weights[weights > 0], na.rm = TRUE)
  }
  if (glimpses_enough(study, heavy_limits$ratio * lightest)) {
    return(invisible())
  }
  heavy <- weights >= heavy_limits$ratio * lightest
  if (!isTRUE(mean(heavy, na.rm = TRUE) > 0 && mean(heavy, na.rm = TRUE) < 0.95)) {
    return(invisible())
  }
  rows <- grouped_rows(study)
  rows <- vctrs::vec_slice(rows, rows$weight > 0)
  rows$heavy <- heavy[rows$row]
  # Each level of `between` has a variance of its own.
  level <- study$groups$between$values
  rows$part <- if (is.null(level)) {
    rows$group
  } else {
    vctrs::vec_group_id(vctrs::data_frame(rows$group, vctrs::vec_slice(level, rows$row),
                                          .name_repair = "minimal"))
  }
  lacking <- lacks_heavy_rows(rows, mean(weights[which(heavy)]) / lightest)
  if (!any(lacking)) {
    return(invisible())
  }
  rows <- vctrs::vec_slice(rows, lacking[rows$part])
  groups <- lapply(seq_along(study$predictors), function(i) {
    rows$group[weights_follow_score(rows, scored_rows(only_predictor(study, i), rows)$score)]
  })
  affected <- unlist(Map(function(group, i) (unique(group) - 1) * length(groups) + i, groups,
                         seq_along(groups)))
  warn_cells(study, seq_len(cell_count(study)) %in% affected, c(
    "The weights follow the score, and a class has fewer than {heavy_limits$enough} heavy rows
     {where}.",
    i = "As when low scores are seldom verified, those few make much of the variance, so intervals
         and p-values may be too small."
  ), "inference")
}

# Whether some of a large study's rows already show enough in each class that are this `heavy`.
# Looking at them all would take longer than the interval itself.
glimpses_enough <- function(study, heavy) {
  divided <- nrow(study$keys) > 1 || !is.null(study$groups$between)
  if (divided || has_horizons(study) || !isTRUE(study$n > 1e5)) {
    return(FALSE)
  }
  at <- seq.int(1, study$n, by = 101)
  at <- at[study$design$weights$values[at] >= heavy & !is.na(study$scores$values[[1]][at])]
  truth <- study$outcome$truths[[1]]
  some <- list(values = truth$values[c(truth$rows, at)], rows = if (!is.null(truth$rows)) 1:2)
  positive <- utils::tail(positive_flags(some), length(at))
  min(tabulate(positive + 1L, 2)) >= heavy_limits$enough
}

# By part. A class that was taken whole beside one that was sampled, as in a case-control study,
# lacks nothing: the other class then has no light rows. `ratio` is that of a heavy row's weight.
lacks_heavy_rows <- function(rows, ratio) {
  counts <- matrix(nrow = 4, tabulate(
    4L * rows$part - 3L + rows$heavy + 2L * rows$positive, 4 * max(rows$part, 0)
  ))
  lacks <- function(own, other) {
    light <- counts[own, ]
    heavy <- counts[own + 1, ]
    heavy < heavy_limits$enough & 2 * heavy < light & light < 20 * ratio^2 &
      9 * counts[other, ] > counts[other + 1, ]
  }
  lacks(1, 3) | lacks(3, 1)
}

# For each row, whether the score clearly ranks the heavy rows of its part apart from the light.
weights_follow_score <- function(rows, score) {
  total <- function(values) sum_by(values, rows$part, max(rows$part, 0))
  ranked <- vctrs::data_frame(part = rows$part, score = score)
  ranks <- vctrs::vec_rank(ranked, ties = "min") + as.double(vctrs::vec_rank(ranked, ties = "max"))
  n <- total(rep(1, nrow(rows)))
  heavy <- total(rows$heavy)
  centred <- (ranks - (total(ranks) / n)[rows$part]) / 2
  lead <- abs(total(centred * rows$heavy))
  pairs <- heavy * (n - heavy)
  clear <- lead > pairs / 4 & lead^2 > 3.3^2 * pairs / n / (n - 1) * total(centred^2)
  clear[rows$part] %in% TRUE
}

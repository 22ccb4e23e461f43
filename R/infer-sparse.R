# Scores that are nearly always one value in a class. The variance then rests on a few rows, and is
# smallest when the estimate is furthest off. ?"exactroc-inference" has the formulas.

# A value is `dominant` with this share of a class, and the class is sparse with fewer than `others`
# rows elsewhere.
sparse_limits <- list(dominant = 0.75, others = 30)
share_rounding <- 1e-9

# NULL where no cell can be sparse. Otherwise the classes `pos` and `neg`, as sparse_class() gives
# them. `spread` is by cell, and `tied` says which cells may have a tied pair. `cells`, those of
# modes_statistic(), are computed only if need be.
read_modes <- function(spread, tied, cells) {
  if (!any(tied, na.rm = TRUE)) {
    return(NULL)
  }
  variances <- lapply(list(pos = spread$share, neg = 1 - spread$share), `*`, spread$variance)
  effective <- list(pos = spread$effective_pos, neg = spread$effective_neg)
  # No row moves a placement by more than 1, which spares most studies a second look at the rows.
  possible <- lapply(c(pos = "pos", neg = "neg"), function(side) {
    fewest_others <- variances[[side]] * (effective[[side]] - 1)^2
    tied & spread$variance > 0 & fewest_others < sparse_limits$others
  })
  if (!any(possible$pos, possible$neg, na.rm = TRUE)) {
    return(NULL)
  }
  lapply(c(pos = "pos", neg = "neg"), function(side) {
    mode <- rlang::set_names(as.list(cells)[paste0(mode_columns, "_", side)], mode_columns)
    class <- sparse_class(mode, side, effective[[side]], variances[[side]], spread$clustered == 1)
    c(class, list(possible = possible[[side]]))
  })
}

# By cell: the share of the class at its `common` value (0 unless the other class has that value
# too), the `rows` that the class is worth, its placements' `dispersion`, and the jumps() `up` and
# `down` from there.
sparse_class <- function(mode, side, effective, variance, clustered) {
  place <- mode$median_first / mode$median_share
  total <- function(power) Reduce(`+`, mode[paste0(c("earlier_", "median_", "later_"), power)])
  dispersion <- total("second") - total("first")^2
  worth <- dispersion / variance
  borrowed <- which(clustered & dispersion > 1e-12 & is.finite(worth) & worth > effective)
  parts <- if (side == "pos") c("earlier_", "later_") else c("later_", "earlier_")
  list(
    common = mode$median_share * (mode$other > 0), dispersion = pmax.int(dispersion, 0),
    rows = replace(effective, borrowed, worth[borrowed]),
    up = jumps(mode, parts[[1]], place, mode$most_won - place),
    down = jumps(mode, parts[[2]], place, mode$most_lost - (1 - place))
  )
}

# The `mean` and mean `square`, over a class, of how far the rows of one `part` lie from `place`.
jumps <- function(mode, part, place, longest) {
  sums <- mode[paste0(part, c("share", "first", "second"))]
  mean <- abs(sums[[2]] - place * sums[[1]])
  longest <- pmax.int(longest, 0)
  square <- sums[[3]] - 2 * place * sums[[2]] + place^2 * sums[[1]]
  list(mean = mean, square = pmax.int(pmin.int(square, mean * longest), mean^2), longest = longest)
}

is_sparse <- function(modes) {
  sparse <- lapply(modes, function(class) {
    class$possible & class$common >= sparse_limits$dominant - share_rounding &
      (1 - class$common) * class$rows < sparse_limits$others - share_rounding
  })
  (sparse$pos | sparse$neg) %in% TRUE
}

# Wilson's intervals for the rows on each side of a dominant value, joined in quadrature as in
# Newcombe's (1998) interval for a difference. They say by how much `margin` is to be stretched.
sparse_interval <- function(estimate, margin, modes, z) {
  reaches <- lapply(modes, class_reach, estimate, z)
  usual <- z^2 * Reduce(`+`, lapply(modes, function(class) class$dispersion / (class$rows - 1)))
  reach <- function(way) margin * sqrt((reaches$pos[[way]] + reaches$neg[[way]]) / usual)
  list(low = pmax.int(estimate - reach("down"), 0), high = pmin.int(estimate + reach("up"), 1))
}

# The squares of how far `down` and `up` one class could move the estimate.
class_reach <- function(class, estimate, z) {
  k <- z^2 / class$rows
  # More rows might jump, as far as any can; or fewer, of the kind seen.
  more <- function(jump) score_shift(jump, jump$longest, k, 1)
  fewer <- function(jump) {
    score_shift(jump, ifelse(jump$mean > 0, jump$square / jump$mean, 0), k, -1)
  }
  either <- 2 * k * class$up$mean * class$down$mean
  plain <- margin_interval(estimate, z * sqrt(class$dispersion / (class$rows - 1)), "logit")
  dominated <- class$common >= sparse_limits$dominant - share_rounding
  list(
    down = ifelse(dominated, more(class$down)^2 + fewer(class$up)^2 + either,
                  (estimate - plain$low)^2),
    up = ifelse(dominated, more(class$up)^2 + fewer(class$down)^2 + either,
                (plain$high - estimate)^2)
  )
}

# The shift d of the mean jump, made of jumps of one `size`, that is z standard errors at its own
# variance: a root of d^2 = k (square + size d - (mean + d)^2).
score_shift <- function(jump, size, k, sign) {
  slope <- k * (size - 2 * jump$mean)
  (slope + sign * sqrt(slope^2 + 4 * (1 + k) * k * (jump$square - jump$mean^2))) / (2 * (1 + k))
}

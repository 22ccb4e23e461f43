# Intervals for calibration and net benefit. `study` has one score.

class_units <- function(moments) {
  moments[c("units_pos", "units_neg", "effective_pos", "effective_neg", "clustered")]
}

validation_interval <- function(estimate, spread, level, scale) {
  if (scale == "log_complement") {
    rest <- validation_interval(1 - estimate, spread, level, "log")
    return(list(low = 1 - rest$high, high = 1 - rest$low))
  }
  interval <- estimate_interval(replace(estimate, is.infinite(estimate), NA), spread, level, scale)
  lapply(list(low = interval$conf_low, high = interval$conf_high), function(bound) {
    replace(bound, is.na(bound), NA)
  })
}

# Observed over expected can't pass what it would be if all were events. Under ten rows of a class
# leave Student's t too few degrees of freedom to say more than that, so there the observed risk
# gets the interval of a count, from as many rows as the ratio's variance is worth.
ratio_interval <- function(cells, moments, bounds, level) {
  rare <- pmin(moments$effective_pos, moments$effective_neg)
  few <- which(rare < 10 & moments$clustered == 0 & !is.na(bounds$low))
  expected <- cells$expected[few]
  risk <- (cells$n_pos / (cells$n_pos + cells$n_neg))[few]
  spread <- spread_of(new_moments(moments$squares_pos[few] * expected^2, moments$units[few]))
  rows <- equivalent_rows(risk, spread, pmin(risk, 1 - risk) / rare[few], level)
  counted <- count_interval(risk, rows, level)
  list(low = replace(bounds$low, few, counted$low / expected),
       high = pmin(replace(bounds$high, few, counted$high / expected), 1 / cells$expected))
}

block_intervals <- function(study, cells, blocks, method, level) {
  rate <- blocks$observed
  rows <- blocks$n
  if (!is_simple_design(study)) {
    derivatives <- rbind((1 - rate) / blocks$n, -rate / blocks$n, 0 * rate, 0 * rate)
    found <- range_moments(study, cells$size, blocks$score_min, blocks$score_max, list(derivatives),
                           "range")
    step <- ifelse(rate < 0.5, found$typical$pos, found$typical$neg)
    step <- ifelse(step > 0, step, found$typical$pos + found$typical$neg) / blocks$n
    rows <- pmin(equivalent_rows(rate, spread_of(found$moments), step, level), 1 / step)
    rows[is.na(rows)] <- 1
  }
  if (method == "bins") {
    return(count_interval(rate, rows, level))
  }
  isotonic_interval(blocks, rows, level)
}

# A long block with next to no positives says little about the risk at its upper end, which may
# already be that of the next block. The same holds for negatives and the lower end.
isotonic_interval <- function(blocks, rows, level) {
  rate <- blocks$observed
  bounds <- clopper_pearson(rate, rows, isotonic_level(level))
  long <- blocks$score_max > blocks$score_min
  up <- which(long & rate * rows < 1.5 & duplicated(blocks$cell, fromLast = TRUE))
  down <- which(long & (1 - rate) * rows < 1.5 & duplicated(blocks$cell))
  bounds$high[up] <- pmax(bounds$high[up], rate[up + 1])
  bounds$low[down] <- pmin(bounds$low[down], rate[down - 1])
  bounds
}

# An isotonic block is chosen by its outcomes, so the error of its rate, over the binomial standard
# error, is not normal. Deng, Han and Zhang (2021) found its limit, whose quantiles those of 0.9 t
# on 7 degrees of freedom follow closely. Returns the level at which a normal interval reaches as
# far.
isotonic_level <- function(level) {
  1 - 2 * stats::pnorm(-0.9 * critical_value(level, 7))
}

warn_about_units <- function(study, cells, fitted = TRUE) {
  warn_too_few(study, has_lone_unit(cells) & fitted)
  few <- are_few(pmin(cells$effective_pos, cells$effective_neg))
  warn_few_events(study, few & has_two_of_each(cells) & fitted)
}

# A few events say little about a variance, and no correction makes up for that.
are_few <- function(effective) {
  effective < 20
}

warn_few_events <- function(study, affected) {
  warn_cells(study, affected, c(
    "A class has fewer than 20 {if (is.null(study$design$cluster)) 'rows' else 'clusters'}, or
     their worth at equal weights, {where}.",
    i = "The intervals there may be too narrow."
  ), "inference")
}

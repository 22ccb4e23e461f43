# A calibration curve with its intervals. `study` has one score.

# `curve` is as read_calibration_curve() gives it.
calibration_blocks <- function(study, curve, level) {
  method <- curve$method
  regression <- is_regression(method)
  found <- native(cpp_calibration_blocks(
    core_input(study), machine(), method, curve$bins %||% 100, as.double(curve$breaks),
    regression && !is.null(level)
  ))
  found <- lapply(found, vctrs::new_data_frame)
  cells <- found$cells
  blocks <- found$blocks
  blocks$cell <- rep.int(seq_len(nrow(cells)), cells$size)
  blocks <- with_pooled_ends(blocks, study)
  blocks$n <- blocks$pos + blocks$neg
  blocks$observed <- if (regression) stats::plogis(blocks$log_odds) else blocks$pos / blocks$n
  points <- blocks[c("predicted", "observed", "score_min", "score_max", "n")]
  if (!is.null(level) && regression) {
    cells <- vctrs::vec_cbind(cells, class_units(moments_of(found$moments, nrow(cells), 1, 1)))
    points[c("conf_low", "conf_high")] <- fit_intervals(cells, blocks, found$moments, method, level)
  } else if (!is.null(level)) {
    points[c("conf_low", "conf_high")] <- block_intervals(study, cells, blocks, method, level)
  }
  if (method == "logistic") {
    points[c("intercept", "slope")] <- vctrs::vec_slice(cells[c("intercept", "slope")], blocks$cell)
  }
  rates <- intersect(c("observed", "conf_low", "conf_high"), names(points))
  points[lacks_risks(study, cells)[blocks$cell], rates] <- NA_real_
  points$histogram <- blocks$histogram
  list(cells = cells, points = points)
}

class_units <- function(moments) {
  moments[c("units_pos", "units_neg", "effective_pos", "effective_neg", "clustered")]
}

block_intervals <- function(study, cells, blocks, method, level) {
  rate <- blocks$observed
  rows <- blocks$n
  if (!is_simple_design(study)) {
    derivatives <- rbind((1 - rate) / blocks$n, -rate / blocks$n, 0 * rate, 0 * rate)
    found <- range_moments(study, cells$size, blocks$score_min, blocks$score_max, list(derivatives),
                           "range")
    typical <- Map(pmax, found$typical, unseen_weights(study, cells, blocks$cell))
    step <- ifelse(rate < 0.5, typical$pos, typical$neg)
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

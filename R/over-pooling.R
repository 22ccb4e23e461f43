# How the parts' estimates are pooled. vignette("repeated-studies") has the formulas.
#
# `parts` is as weighed_parts() gives it. Each type's `pool(parts)` returns by pool the `estimate`,
# `variance` and `df`, and by part its `weights` in the estimate and the factor on its `counts` of
# rows. It may add `limits` to replace the symmetric ones, or rows of the `whole` repeats, whose
# limits these must reach.

pool_sum <- function(values, parts) {
  sum_by(values, parts$pool, parts$pools)
}

pool_mean <- function(values, parts, weights = NULL) {
  weights <- weights %||% rep(1, length(values))
  ratio(pool_sum(replace(values * weights, weights == 0, 0), parts), pool_sum(weights, parts))
}

# The `number` of parts, their mean `estimate`, and their sample variance `between`.
pool_moments <- function(parts) {
  values <- replace(parts$estimate, !is.finite(parts$estimate), NA)
  number <- tabulate(parts$pool, parts$pools)
  estimate <- pool_mean(values, parts)
  deviations <- values - estimate[parts$pool]
  deviations[which(abs(deviations) < 1e-14 * abs(values))] <- 0
  list(number = number, estimate = estimate,
       between = ratio(pool_sum(deviations^2, parts), number - 1))
}

# Rubin's rules, with Barnard and Rubin's (1999) degrees of freedom.
pool_imputations <- function(parts) {
  found <- pool_moments(parts)
  rows <- parts$rows
  level <- parts$analysis$level
  if (!is.null(rows[["first"]]) && length(parts$analysis$over$kinds) == 1) {
    # A difference's own test may allow for more than its standard error.
    implied <- (rows$conf_high - rows$conf_low) / 2 / critical_value(level, parts$own_df)
    parts$variance <- pmax(parts$variance, implied^2 * (implied > 1e-10), na.rm = TRUE)
  }
  added <- (1 + 1 / found$number) * found$between
  within <- pool_mean(parts$variance, parts)
  missing <- ifelse(within + added > 0, added / (within + added), 0)
  complete <- pool_mean(parts$df, parts)
  observed <- (complete + 1) / (complete + 3) * complete * (1 - missing)
  # Imputations that all agree are one study.
  df <- ifelse(added > 0, pmax(1 / (missing^2 / (found$number - 1) + 1 / observed), 1),
               pool_mean(parts$own_df, parts))
  # The parts' own limits allow for small counts. They move out by what Rubin's rules add, which
  # makes symmetric ones Rubin's own.
  reach <- critical_value(level, df) * sqrt(within + added)
  growth <- reach - pool_mean(critical_value(level, parts$own_df) * sqrt(parts$variance), parts)
  limits <- Map(function(limit, way) {
    own <- pool_mean(parts$scale$to(limit), parts)
    own <- ifelse(is.finite(own), own, parts$scale$to(pool_mean(limit, parts)))
    found$estimate + way * pmax(way * (own - found$estimate) + pmax(growth, 0, na.rm = TRUE), 0)
  }, rows[c("conf_low", "conf_high")], c(-1, 1))
  list(estimate = found$estimate, variance = within + added, df = df, limits = limits,
       counts = 1 / found$number[parts$pool])
}

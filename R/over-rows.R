# From the rows that a measure has in each part (see measure-tables.R) to its pooled rows.

# Returns `first`, the first part's row of each pool with the pool's keys and counts; the `pooled`
# numbers of the type's `pool()`; and the `parts` that it was given. `estimate` and `variance` are
# by row, on the scale on which they are pooled.
pool_rows <- function(rows, measure, analysis, estimate, variance) {
  over <- analysis$over
  labels <- rows$keys[over$names]
  rows$keys <- rows$keys[setdiff(names(rows$keys), over$names)]
  pool <- vctrs::vec_group_id(rows[c("keys", series_columns(rows))])
  first <- vctrs::vec_slice(rows, !duplicated(pool))
  parts <- list(
    pool = as.integer(pool), pools = nrow(first), estimate = estimate, variance = variance,
    df = pmin(rows[["df"]] %||% NA, rows$n_pos + rows$n_neg - 1, na.rm = TRUE), labels = labels,
    fewest = pmin(rows[["n_cases"]] %||% rows$n_pos, rows[["n_controls"]] %||% rows$n_neg),
    covariance = function() reader_covariance(rows, pool, measure, analysis)
  )
  pooled <- over$type$pool(parts)
  counts <- intersect(c("n_pos", "n_neg", "n_cases", "n_controls"), names(rows))
  first[counts] <- lapply(rows[counts], function(count) pool_sum(count * pooled$counts, parts))
  for (name in intersect(c("threshold", "threshold_second", "threshold_label"), names(rows))) {
    first[[name]][pool[which(rows[[name]] != first[[name]][pool])]] <- NA
  }
  warn_about_parts(first, parts, pooled, measure, analysis)
  list(first = first, pooled = pooled, parts = parts)
}

# What tells apart the rows of one measure in one group.
series_columns <- function(rows) {
  intersect(c("predictor", "first", "second"), names(rows))
}

warn_about_parts <- function(first, parts, pooled, measure, analysis) {
  part <- analysis$over$type$part
  pools <- list(keys = first$keys, predictors = measure$name)
  lacking <- !is.finite(parts$estimate)
  warn_cells(pools, pool_sum(lacking, parts) > 0, c(
    "A {part} has no estimate {where}:
     {show_some(unique(show_groups(vctrs::vec_slice(parts$labels, lacking))), 3)}.",
    i = if (part == "centre") "It is left out there." else "The pooled estimate is NA there."
  ), "undefined")
  warn_cells(pools, pooled$doubt$affected & has_variance(measure), pooled$doubt$message,
             "inference")
}

pooled_summary <- function(rows, measure, analysis) {
  type <- analysis$over$type
  scale <- interval_scales[[if (isTRUE(type$weighs)) measure$scale else "identity"]]
  moved <- if (isTRUE(type$weighs)) off_the_edge(rows, measure, analysis$level) else rows
  found <- pool_rows(rows, measure, analysis, scale$to(moved$estimate),
                     (moved[["variance"]] %||% NA) * scale$slope(moved$estimate)^2)
  pooled <- found$pooled
  pooled$variance[!has_variance(measure) | pooled$variance %in% 0] <- NA
  limit <- function(x) pmin(pmax(scale$back(x), measure$range[[1]]), measure$range[[2]])
  reach <- critical_value(analysis$level, pooled$df) * sqrt(pooled$variance)
  estimate <- scale$back(pooled$estimate)
  result <- changed(
    found$first, estimate = estimate, std_error = sqrt(pooled$variance) / scale$slope(estimate),
    conf_low = limit(pooled$estimate - reach), conf_high = limit(pooled$estimate + reach),
    df = replace(pooled$df, is.na(reach) | is.infinite(pooled$df), NA)
  )
  for (end in 1:2) {
    # Where every part is at the edge, so is their pool.
    at_edge <- which(pool_sum(!rows$estimate %in% measure$range[[end]], found$parts) == 0)
    result[at_edge, c("estimate", c("conf_low", "conf_high")[[end]])] <- measure$range[[end]]
  }
  with_part_columns(result, found, rows, "estimate", analysis, limit)
}

# A share of 0 or 1 has no logit. It gets half a hit and half a miss, among as many trials as would
# give it the interval that it has.
off_the_edge <- function(rows, measure, level) {
  width <- diff(measure$range)
  if (!is.finite(width) || !has_variance(measure)) {
    return(rows)
  }
  at <- which(rows$estimate %in% measure$range)
  trials <- log((1 - level) / 2) / log1p(-(rows$conf_high - rows$conf_low)[at] / width)
  share <- ((rows$estimate[at] - measure$range[[1]]) / width * trials + 0.5) / (trials + 1)
  rows$estimate[at] <- measure$range[[1]] + width * share
  rows$variance[at] <- width^2 * share * (1 - share) / (trials + 1)
  rows
}

pooled_comparison <- function(rows, measure, analysis, test) {
  found <- pool_rows(rows, measure, analysis, rows$difference, rows$std_error^2)
  pooled <- found$pooled
  result <- found$first
  # With the difference's own weights, so that it stays the first less the second.
  for (name in c("estimate_first", "estimate_second")) {
    result[[name]] <- pool_mean(rows[[name]], found$parts, pooled$weights)
  }
  std_error <- sqrt(replace(pooled$variance, !has_variance(measure), NA))
  flat <- std_error %in% 0
  alike <- flat & is_no_difference(pooled$estimate) & test$margin == 0
  tests <- t_test(pooled$estimate, replace(std_error, flat & !alike, NA), pooled$df, test)
  tests$statistic[alike] <- 0
  tests$p_value[alike] <- 1
  result[c("difference", "std_error", names(tests))] <- c(list(pooled$estimate, std_error), tests)
  result$df <- replace(pooled$df, is.na(std_error) | flat | is.infinite(pooled$df), NA)
  with_part_columns(result, found, rows, "difference", analysis, identity)
}

# `limit` takes numbers back from the scale on which they were pooled.
with_part_columns <- function(result, found, rows, estimate, analysis, limit) {
  pooled <- found$pooled
  if (!is.null(pooled$tau2)) {
    reach <- critical_value(analysis$level, pooled$df - 1) * sqrt(pooled$variance + pooled$tau2)
    result[c("tau2", "i2", "pred_low", "pred_high")] <- list(
      pooled$tau2, pooled$i2, limit(pooled$estimate - reach), limit(pooled$estimate + reach)
    )
  }
  if (isTRUE(analysis$over$type$shows)) {
    names <- lapply(unname(found$parts$labels), level_names, seq_len(nrow(rows)))
    parts <- tibble::tibble(
      part = do.call(paste, c(names, sep = ", ")), estimate = rows[[estimate]],
      !!!rows[c("conf_low", "conf_high", "n_pos", "n_neg")]
    )
    result$parts <- vctrs::new_list_of(
      vctrs::vec_chop(parts, unname(split(seq_len(nrow(rows)), found$parts$pool))), parts[0, ]
    )
  }
  result
}

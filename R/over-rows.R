# From a measure's rows in each part to its pooled rows. A row has its `keys`, `estimate`,
# `variance`, `df`, limits and counts; that of a difference has the `side_columns` too.

pooled_counts <- c("n_pos", "n_neg", "n_cases", "n_controls", "tp", "fp")

# What an estimate is set against is pooled with its weights, so that the two stay comparable.
side_columns <- c("estimate_first", "estimate_second", "treat_all")

# `rows` are those of rows_of_parts().
pooled_summary <- function(rows, measure, analysis) {
  result <- pool_kinds(lapply(without_nulls(rows), function(rows) {
    column <- function(name, default) rows[[name]] %||% rep_len(default, nrow(rows))
    changed(rows, variance = column("variance", column("std_error", NA)^2), df = column("df", Inf))
  }), measure, analysis)
  result$std_error[result$std_error %in% 0] <- NA
  changed(result, df = replace(result$df, is.na(result$std_error) | is.infinite(result$df), NA))
}

pooled_comparison <- function(rows, measure, analysis, test) {
  range <- measure$range
  measure <- changed(measure, scale = "identity", range = c(-1, 1) * diff(range))
  if (!is.null(analysis$over$unit) && !is.null(analysis$layout)) {
    rows$parts <- with_shared_cases(rows$parts, measure, analysis)
  }
  result <- pool_kinds(lapply(without_nulls(rows), as_differences), measure, analysis)
  flat <- result$std_error %in% 0
  alike <- flat & result$estimate %in% 0 & test$margin == 0
  tests <- t_test(result$estimate, replace(result$std_error, flat & !alike, NA), result$df, test)
  tests$statistic[alike] <- 0
  tests$p_value[alike] <- 1
  result[c("difference", names(tests))] <- c(list(result$estimate), within_range(tests, range))
  changed(result, df = replace(result$df, is.na(result$std_error) | flat | is.infinite(result$df),
                               NA))
}

# A fit that converges leaves a trace of a difference, which must not be tested against a trace of a
# variance.
as_differences <- function(rows) {
  noise <- 1e-10 * pmax(abs(rows$estimate_first), 1e-3)
  rounded <- function(x) replace(x, which(abs(x) < noise), 0)
  changed(rows, estimate = rounded(rows$difference), std_error = rounded(rows$std_error),
          variance = rounded(rows$std_error)^2, df = replace(rows$df, is.na(rows$df), Inf))
}

in_range <- function(x, measure) {
  pmin(pmax(x, measure$range[[1]]), measure$range[[2]])
}

# Centres are weighted by variances that hold the imputations' part, so these are pooled first. The
# variance over folds or readers rests on how they differ, which a mean over imputations would
# smooth away, so there they are pooled last.
pool_kinds <- function(rows, measure, analysis) {
  kinds <- analysis$over$kinds
  analysis$repeats <- if (!is.null(rows$repeats)) mean_of_repeats(rows$repeats)
  rows <- rows$parts
  pool <- function(rows, kind) pool_kind(rows, kind, measure, analysis)
  type <- kinds[[1]]
  each <- if (length(kinds) > 1 && isTRUE(type$shows)) pool(rows, kinds[[2]]) else rows
  if (type$name == "centres") {
    analysis$imputed <- if (length(kinds) > 1) as_parts(rows, kinds[[2]]$columns)
    result <- pool(each, type)
  } else {
    first <- if (is.null(rows)) analysis$repeats else pool(rows, type)
    result <- Reduce(pool, kinds[-1], first)
  }
  shown <- isTRUE(type$shows) && is.null(rows[["point"]])
  if (shown) changed(result, parts = part_tables(each, type)) else result
}

# `rows` as the parts of pools, in which they differ by the keys named in `columns`: each row's
# `pool` and `labels`, the number of `pools`, and the `first` row of each, without those keys.
as_parts <- function(rows, columns) {
  bare <- rows
  bare$keys <- rows$keys[setdiff(names(rows$keys), columns)]
  pool <- vctrs::vec_group_id(pool_keys(bare))
  list(rows = rows, labels = rows$keys[columns], pool = as.integer(pool), pools = attr(pool, "n"),
       first = vctrs::vec_slice(bare, !duplicated(pool)))
}

pool_keys <- function(rows) {
  rows[c("keys", series_columns(rows))]
}

# What tells apart the rows of one measure in one group.
series_columns <- function(rows) {
  intersect(c("predictor", "first", "second", "point"), names(rows))
}

# Adds what a type's `pool()` needs: the `measure` and `analysis`; each part's `estimate` and
# `variance` on the `scale` on which they are pooled; and its `own_df`, and `df` for small samples.
weighed_parts <- function(rows, kind, measure, analysis) {
  weighs <- isTRUE(kind$weighs)
  scale <- interval_scales[[if (weighs) measure$scale else "identity"]]
  moved <- if (weighs && is.null(rows[["first"]])) off_the_edge(rows, measure, analysis$level)
  moved <- moved %||% rows
  own_df <- replace(rows$df, is.na(rows$df), Inf)
  c(as_parts(rows, kind$columns), list(
    measure = measure, analysis = analysis, scale = scale, estimate = scale$to(moved$estimate),
    variance = moved$variance * scale$slope(moved$estimate)^2, own_df = own_df,
    df = pmin(own_df, pmax(rows$n_pos + rows$n_neg - 1, 1))
  ))
}

pool_kind <- function(rows, kind, measure, analysis) {
  parts <- weighed_parts(rows, kind, measure, analysis)
  pooled <- kind$pool(parts)
  warn_lacking_parts(parts, pooled, kind)
  scale <- pooled$scale %||% parts$scale
  limit <- function(x) in_range(scale$back(x), measure)
  variance <- replace(pooled$variance, !has_variance(measure) | is.na(pooled$estimate), NA)
  reach <- critical_value(analysis$level, pooled$df) * sqrt(replace(variance, variance == 0, NA))
  limits <- lapply(pooled$limits %||% list(pooled$estimate - reach, pooled$estimate + reach), limit)
  # Parts that are all alike show no variance, but their pool is no less sure than one of them.
  flat <- which(variance == 0 & is.na(limits[[1]]))
  for (end in seq_len(2 * isTRUE(kind$shows))) {
    limits[[end]][flat] <- pool_mean(rows[[c("conf_low", "conf_high")[[end]]]], parts)[flat]
  }
  estimate <- scale$back(pooled$estimate)
  std_error <- sqrt(variance) / scale$slope(estimate)
  result <- changed(
    pooled_labels(parts, pooled), estimate = estimate, std_error = std_error,
    variance = std_error^2, df = pooled$df, mean = pool_mean(rows$estimate, parts),
    conf_low = pmin(limits[[1]], pooled$low %||% NA, na.rm = TRUE),
    conf_high = pmax(limits[[2]], pooled$high %||% NA, na.rm = TRUE)
  )
  if (!is.null(pooled$tau2)) {
    result[c("tau2", "i2", "pred_low", "pred_high")] <- list(
      pooled$tau2, pooled$i2, pmin(limit(pooled$new_low), result$conf_low),
      pmax(limit(pooled$new_high), result$conf_high)
    )
  }
  for (end in 1:2) {
    # Where every part is at the edge, so is their pool.
    there <- pool_mean(rows$estimate == measure$range[[end]], parts, 1 - is.na(rows$estimate))
    at_edge <- which(there == 1 & !is.na(estimate))
    result[at_edge, c("estimate", c("conf_low", "conf_high")[[end]])] <- measure$range[[end]]
  }
  result[is.na(estimate) | !has_variance(measure), c("conf_low", "conf_high")] <- NA_real_
  result
}

# The `first` rows, with the pools' counts and thresholds, and the two sides of a difference.
pooled_labels <- function(parts, pooled) {
  rows <- parts$rows
  first <- parts$first
  for (name in intersect(pooled_counts, names(rows))) {
    first[[name]] <- pooled$whole[[name]] %||%
      pool_sum(rows[[name]] * factor_on(name, pooled), parts)
  }
  for (name in intersect(c("threshold", "threshold_second", "threshold_label"), names(rows))) {
    first[[name]][parts$pool[which(rows[[name]] != first[[name]][parts$pool])]] <- NA
  }
  # With the difference's own weights, so that it stays the first less the second.
  for (name in intersect(side_columns, names(rows))) {
    first[[name]] <- pool_mean(rows[[name]], parts, pooled$sides[[name]] %||% pooled$weights)
    first[[name]][pooled$replaced] <- pooled$whole[[name]][pooled$replaced] %||% double()
  }
  first
}

factor_on <- function(count, factors) {
  (if (count %in% c("n_neg", "n_controls", "fp")) factors$negatives) %||% factors$counts
}

warn_lacking_parts <- function(parts, pooled, kind) {
  left_out <- if (kind$name == "centres") !pooled$counts else is.na(pooled$estimate)[parts$pool]
  # A centre need not have scores all along a calibration curve.
  excused <- pooled$excused %||%
    (parts$analysis$over$type$name == "centres" && parts$measure$name == "calibration")
  lacking <- !is.finite(parts$rows$estimate) & left_out & !excused
  pools <- list(keys = parts$first$keys, predictors = parts$measure$name)
  warn_cells(pools, pool_sum(lacking, parts) > 0, c(
    "There is no estimate {where} in the {kind$part} with
     {show_some(unique(show_groups(vctrs::vec_slice(parts$labels, lacking))), 3)}.",
    i = if (kind$name == "centres") "It is left out there." else "The pooled estimate is NA there."
  ), "undefined")
}

# A share of 0 or 1 has no logit. It gets half a hit and half a miss, among as many trials as would
# give it the interval that it has.
off_the_edge <- function(rows, measure, level) {
  width <- diff(measure$range)
  if (!is.finite(width) || !has_variance(measure)) {
    return(rows)
  }
  at <- which(rows$estimate %in% measure$range)
  trials <- pmin(log((1 - level) / 2) / log1p(-(rows$conf_high - rows$conf_low)[at] / width), 1e12)
  share <- ((rows$estimate[at] - measure$range[[1]]) / width * trials + 0.5) / (trials + 1)
  rows$estimate[at] <- measure$range[[1]] + width * share
  rows$variance[at] <- width^2 * share * (1 - share) / (trials + 1)
  rows
}

# For each pool, a table of its parts.
part_tables <- function(rows, type) {
  parts <- as_parts(rows, type$columns)
  names <- lapply(unname(parts$labels), level_names, seq_len(nrow(rows)))
  columns <- c("estimate", "conf_low", "conf_high", "n_pos", "n_neg", "std_error", "n_cases",
               "n_controls")
  table <- tibble::tibble(part = do.call(paste, c(names, sep = ", ")),
                          !!!rows[intersect(columns, names(rows))])
  vctrs::new_list_of(vctrs::vec_chop(table, unname(split(seq_len(nrow(rows)), parts$pool))),
                     table[0, ])
}

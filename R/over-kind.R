# Pools a measure's rows over one kind of part; see over-rows.R.

pooled_counts <- c("n_pos", "n_neg", "n_cases", "n_controls", "tp", "fp")

# What an estimate is set against is pooled with its weights, so that the two stay comparable.
side_columns <- c("estimate_first", "estimate_second", "treat_all")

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
  estimate <- scale$back(pooled$estimate)
  unknown <- !has_variance(measure) | is.na(estimate) | lacks_tests(parts, pooled, kind)
  variance <- replace(pooled$variance, unknown, NA)
  reach <- critical_value(analysis$level, pooled$df) * sqrt(replace(variance, variance == 0, NA))
  std_error <- sqrt(variance) / scale$slope(estimate)
  result <- changed(pooled_labels(parts, pooled), estimate = estimate, std_error = std_error,
                    variance = std_error^2, df = pooled$df, mean = pool_mean(rows$estimate, parts))
  for (end in 1:2) {
    name <- c("conf_low", "conf_high")[[end]]
    outermost <- list(pmin, pmax)[[end]]
    found <- limit(pooled$limits[[name]] %||% (pooled$estimate + c(-1, 1)[[end]] * reach))
    # Parts that are all alike show no variance, but their pool is no less sure than one of them.
    found <- ifelse(is.na(found), pool_mean(rows[[name]] %||% (NA * rows$estimate), parts), found)
    found <- outermost(found, pooled$whole[[name]] %||% NA, na.rm = TRUE)
    # Where every part is at the edge, so is their pool.
    there <- pool_mean(rows$estimate == measure$range[[end]], parts, 1 - is.na(rows$estimate))
    at_edge <- which(there == 1 & !is.na(estimate))
    result$estimate[at_edge] <- found[at_edge] <- measure$range[[end]]
    result[[name]] <- as.double(replace(found, unknown, NA))
    if (!is.null(pooled$tau2)) {
      result[[c("pred_low", "pred_high")[[end]]]] <- outermost(limit(pooled$new[[end]]),
                                                               result[[name]])
    }
  }
  result$tau2 <- pooled$tau2
  result$i2 <- pooled$i2
  result
}

# By pool. A comparison that is valid in no part, as that of nested models on their own rows, is not
# made valid by pooling.
lacks_tests <- function(parts, pooled, kind) {
  if (is.null(parts$rows[["first"]]) || !has_variance(parts$measure)) {
    return(FALSE)
  }
  lacking <- is.null(pooled$sides) & !is.na(pooled$estimate) &
    is.na(pooled$whole$std_error %||% NA) & pool_sum(!is.na(parts$rows$std_error), parts) == 0
  warn_pools(parts, lacking & kind$name != "imputations", c(
    "No {kind$part} has a valid test {where}, so the pooled one is NA.",
    i = "To see why, name the {kind$part} in {.arg by} and leave {.arg over} out."
  ), "inference")
  lacking
}

warn_pools <- function(parts, affected, message, kind, .envir = parent.frame()) {
  warn_cells(list(keys = parts$first$keys, predictors = parts$measure$name), affected, message,
             kind, .envir)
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
  warn_pools(parts, pool_sum(lacking, parts) > 0, c(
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

in_range <- function(x, measure) {
  pmin(pmax(x, measure$range[[1]]), measure$range[[2]])
}

# A model looks better on its own rows than on new ones. Harrell's bootstrap estimates by how much:
# the model is refitted to each sample, and judged on that sample and on the original rows.

default_refits <- 200

# Corrects the `result` of score_summary() for a `refit` of model_score().
without_optimism <- function(result, refit, threshold, times) {
  times <- times %||% default_refits
  judged <- refitted_estimates(result, refit, threshold, times)
  gains <- judged$drawn - judged$original
  optimism <- mean_of_most(gains)
  columns <- c(as.list(plain_tibble(result)), list(apparent = result$estimate))
  columns$estimate <- result$estimate - optimism
  settings <- changed(stored_settings(result), apparent = NULL, optimism = times)
  if (!is.null(settings[["level"]])) {
    columns[interval_columns] <- corrected_interval(result, gains, judged$left_out, settings$level)
  }
  ranges <- vapply(unname(all_measures()[result$measure]), `[[`, double(2), "range")
  for (name in intersect(c("estimate", "conf_low", "conf_high"), names(columns))) {
    columns[[name]] <- pmin.int(pmax.int(columns[[name]], ranges[1, ]), ranges[2, ])
  }
  lost <- unique(result$measure[is.na(optimism) & !is.na(result$estimate)])
  if (length(lost) > 0) {
    warn_exactroc(c(
      "Most bootstrap samples give no {.val {lost}}, so {?its/their} corrected estimate is NA.",
      i = "The model has too many terms for its events, or a group has too few of them."
    ), "undefined")
  }
  as_result(columns, "score_summary", settings)
}

mean_of_most <- function(values) {
  replace(colMeans(values, na.rm = TRUE), colMeans(is.na(values)) > 0.5, NA)
}

# The apparent interval, shifted (Noma and others 2021), covers too little in two ways. It takes the
# model as given, which the spread of the `gains` does not. And as a sample overlaps the original
# rows, a weak model keeps some optimism; the rows `left_out` err the other way, so it spans both.
corrected_interval <- function(result, gains, left_out, level) {
  optimism <- mean_of_most(gains)
  cautious <- result$estimate - mean_of_most(left_out)
  cautious[is.na(cautious)] <- optimism[is.na(cautious)]
  spread <- replace(sqrt(column_variances(gains)), is.na(optimism), NA)
  margin <- stats::qt((1 + level) / 2, nrow(gains) - 1) * spread
  list(
    std_error = pmax.int(result$std_error, spread),
    conf_low = pmin.int(result$conf_low, result$estimate - margin) - pmax.int(optimism, cautious),
    conf_high = pmax.int(result$conf_high, result$estimate + margin) - pmin.int(optimism, cautious)
  )[interval_columns]
}

# By refit and row of `result`: the estimates on the rows `drawn`, on the `original` ones, and
# on those `left_out`. The samples of a batch are the groups of one study.
refitted_estimates <- function(result, refit, threshold, times) {
  columns <- read_columns(refit$call)
  design <- resampling_design(columns, refit$call)
  predict_all <- refitter(refit, columns)
  labels <- c(setdiff(names(result)[seq_len(match("measure", names(result)))], "predictor"),
              "threshold")
  first <- vctrs::vec_duplicate_id(plain_tibble(result)[labels])
  estimates <- matrix(NA_real_, nrow(result), 3 * times)
  show_progress <- progress_bar("Refitting", times)
  # A batch holds about a million rows.
  per_batch <- max(5e5 %/% length(design$weights), 1)
  for (batch in split(seq_len(times), (seq_len(times) - 1) %/% per_batch)) {
    samples <- unlist(recursive = FALSE, lapply(batch, function(b) {
      drawn <- design$draw()
      score <- predict_all(drawn$weights)
      show_progress(b)
      lapply(list(drawn$weights, design$weights, drawn$left_out), function(weights) {
        rows <- which(weights > 0)
        list(rows = rows, weights = weights[rows], score = vctrs::vec_slice(score, rows))
      })
    }))
    found <- stacked_summary(columns, refit$call, samples, unique(result$measure), threshold)
    row <- vctrs::vec_match(plain_tibble(found)[labels], plain_tibble(result)[labels])
    at <- cbind(row, 3 * (batch[[1]] - 1) + found$.sample)
    known <- !is.na(row) & is.finite(found$estimate)
    estimates[at[known, , drop = FALSE]] <- found$estimate[known]
  }
  lapply(c(drawn = 1, original = 2, left_out = 3), function(i) {
    t(estimates[first, seq(i, by = 3, length.out = times), drop = FALSE])
  })
}

# Each row's `weights`, and a function to `draw()` clusters, counted rows, or else rows. It gives
# the `weights` of a sample and of what that `left_out`.
resampling_design <- function(columns, call) {
  weights <- read_weights(columns$weights)
  counted <- is.null(columns$cluster) && "frequency" %in% c(weights$type, call$weight_type)
  weights <- weights$values %||% rep(1, NROW(columns$truth$values))
  unit <- vctrs::vec_group_id(columns$cluster$values %||% seq_along(weights))
  units <- attr(unit, "n")
  draw_units <- function() {
    copies <- tabulate(sample.int(units, replace = TRUE), units)[unit]
    list(weights = weights * copies, left_out = weights * (copies == 0))
  }
  draw_counts <- function() {
    copies <- as.double(stats::rmultinom(1, sum(weights), weights))
    # The number of a row's subjects that its copies are expected to miss.
    list(weights = copies, left_out = weights * (1 - 1 / pmax.int(weights, 1))^copies)
  }
  list(weights = weights, draw = if (counted) draw_counts else draw_units)
}

stacked_summary <- function(columns, call, samples, measures, threshold) {
  part <- function(name) vctrs::list_unchop(lapply(samples, `[[`, name))
  sample <- rep(seq_along(samples), lengths(lapply(samples, `[[`, "rows")))
  stacked <- slice_columns(columns[c("truth", "by", "within")], part("rows"))
  stacked$scores <- lapply(columns$scores, function(score) changed(score, values = part("score")))
  stacked$weights <- list(name = "weights", values = part("weights"))
  stacked$by$.sample <- sample
  # What there was to say has been said of the original rows.
  suppressWarnings(classes = "exactroc_warning", suppressMessages({
    build <- if (inherits(stacked$truth$values, "Surv")) ordered_study else binary_study
    study <- build(stacked, changed(call, interval = FALSE))
    summary_result(list(list(study = study)), measures, threshold, NULL)
  }))
}

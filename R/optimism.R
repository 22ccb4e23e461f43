# A model looks better on its own rows than on new ones. Harrell's bootstrap estimates by how much:
# the model is refitted to each sample, and judged on that sample and on the original rows.

default_refits <- 200

# Corrects the `result` of score_summary() for a `refit` of model_score().
without_optimism <- function(result, refit, threshold, times) {
  times <- times %||% default_refits
  judged <- refitted_estimates(result, refit, threshold, times)
  mean_of <- function(values) {
    values[!is.finite(values)] <- NA
    replace(rowMeans(values, na.rm = TRUE), rowMeans(is.na(values)) > 0.5, NA)
  }
  optimism <- mean_of(judged$drawn - judged$original)
  ranges <- vapply(all_measures()[as.character(result$measure)], `[[`, double(2), "range")
  clip <- function(x) unname(pmin.int(pmax.int(x, ranges[1, ]), ranges[2, ]))
  columns <- c(as.list(plain_tibble(result)), list(apparent = result$estimate))
  columns$estimate <- clip(result$estimate - optimism)
  settings <- changed(stored_settings(result), apparent = NULL, optimism = times, times = times)
  if (!is.null(settings[["level"]])) {
    # The original rows overlap a sample, so a weak model keeps some optimism. The rows left out of
    # a sample err the other way, and the interval spans both (bench/coverage/optimism.R).
    shifts <- cbind(optimism, result$estimate - mean_of(judged$left_out))
    shifts[is.na(shifts[, 2]), 2] <- optimism[is.na(shifts[, 2])]
    columns$conf_low <- clip(result$conf_low - pmax.int(shifts[, 1], shifts[, 2]))
    columns$conf_high <- clip(result$conf_high - pmin.int(shifts[, 1], shifts[, 2]))
    columns$std_error[is.na(optimism)] <- NA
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

# For the rows of `result` by refits: the estimates on the rows `drawn`, on the `original` ones, and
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
    estimates[at[!is.na(row), , drop = FALSE]] <- found$estimate[!is.na(row)]
  }
  lapply(c(drawn = 1, original = 2, left_out = 3), function(i) {
    estimates[first, seq(i, by = 3, length.out = times), drop = FALSE]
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
  rows <- part("rows")
  sliced <- function(keys) if (!is.null(keys)) lapply(keys, vctrs::vec_slice, rows)
  sample <- rep(seq_along(samples), lengths(lapply(samples, `[[`, "rows")))
  stacked <- list(
    truth = reorder_values(columns$truth, rows), within = sliced(columns$within),
    scores = lapply(columns$scores,
                    function(score) list(name = score$name, values = part("score"))),
    weights = list(name = "weights", values = part("weights")),
    by = c(sliced(columns$by), list(.sample = sample))
  )
  # What there was to say has been said of the original rows.
  suppressWarnings(classes = "exactroc_warning", suppressMessages({
    build <- if (inherits(stacked$truth$values, "Surv")) ordered_study else binary_study
    study <- build(stacked, changed(call, interval = FALSE))
    summary_result(list(list(study = study)), as.character(measures), threshold, NULL)
  }))
}

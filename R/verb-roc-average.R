#' Mean curve over folds
#'
#' One curve for all the folds: at each false-positive rate, the mean of their true-positive rates.
#' Each curve counts once, and scores are never compared across folds. By default the area under it
#' is exactly the mean of the folds' AUCs. A fold that lacks a class is left out, with a warning.
#'
#' Curves from [pr_points()] give the mean precision at each recall, interpolated as in [pr_area()],
#' with a point at least every 0.005. If the folds differ in prevalence, give [pr_points()] one
#' `prevalence` for all.
#'
#' The band holds at one point at a time, and needs `over_type`. For resamples that overlap, weights
#' or clusters, use [roc_band()].
#'
#' @param points (data frame) A result of [roc_points()], [roc_multiclass()] or [pr_points()], with
#'   the folds among its `by` columns.
#' @param over (tidy selection) The column or columns that tell the folds apart. Other `by` columns
#'   are kept, each value with its own mean.
#' @param level (number or `NULL`) The confidence level of the band, or `NULL` for none.
#' @param n (whole number or `NULL`) A number of evenly spaced false-positive rates (or recalls) at
#'   which to take the mean, or `NULL` for the exact mean.
#' @param over_type (string or `NULL`) What the curves are of, as in [score_summary()].
#' @inheritParams auc_exact
#'
#' @return A tibble with the remaining `by` columns, `predictor`, `fpr`, `tpr`, `conf_low` and
#'   `conf_high`. Then a column `tpr_<fold>` for each fold gives the rates that were averaged, which
#'   `autoplot()` draws behind the mean. Precision-recall curves give `recall`, `precision` and
#'   `precision_<fold>` in their place.
#' @examples
#' folds <- transform(infert, fold = stratum %% 4 + 1)
#' points <- roc_points(folds, case, spontaneous, by = fold)
#' roc_average(points, over = fold, over_type = "folds")
#' roc_average(pr_points(folds, case, spontaneous, by = fold), over = fold, level = NULL, n = 11)
#' @export
roc_average <- function(points, over, ..., level = 0.95, n = NULL, over_type = NULL) {
  check_dots(...)
  kind <- curve_kind(points)
  rates <- union(c(kind$x, kind$y), kind$along)
  check_result_columns(points, c("predictor", rates), kind$source)
  level <- check_share(level, allow_null = TRUE)
  grid <- if (!is.null(n)) rate_grid(n)
  over <- read_folds(points, rlang::enquo(over))
  by <- setdiff(result_groups(points), over)
  table <- plain_tibble(points)[c(by, over, "predictor", rates)]
  curves <- whole_curves(table, c(by, over, "predictor"), kind)
  first <- vctrs::vec_slice(table, vapply(curves, `[[`, 1L, 1))
  folds <- group_rows(as.list(first)[over], nrow(first))
  fold <- group_ids(folds, nrow(first))
  fold_names <- fold_columns(folds$keys, by, kind$y)
  sets <- group_rows(as.list(first)[c(by, "predictor")], nrow(first))
  members <- split(seq_along(curves), group_ids(sets, nrow(first)))
  type <- read_average_type(over_type, first[over], level)
  sizes <- curve_sizes(points, curves, kind, if (!is.null(level)) type)
  means <- lapply(unname(members), function(i) {
    band <- function(curve, heights) {
      average_band(curve, heights, type, vctrs::vec_slice(first[over], i), sizes[i, ], level)
    }
    mean_curve(table, rlang::set_names(curves[i], fold_names[fold[i]]), grid, kind,
               if (!is.null(level)) band)
  })
  if (!is.null(level) && !is.null(type) && any(lengths(members) == 1)) {
    warn_exactroc(c(
      "There is only one curve to average for
       {show_some(show_groups(sets$keys[lengths(members) == 1, , drop = FALSE]))}.",
      i = "No variance can be estimated from one, so the band is NA there."
    ), "inference")
  }
  columns <- c(kind$x, kind$y, if (!is.null(level)) c("conf_low", "conf_high"), fold_names)
  empty <- vctrs::new_data_frame(lapply(rlang::set_names(columns), function(name) double()))
  keys <- vctrs::vec_rep_each(sets$keys, vctrs::list_sizes(means))
  settings <- result_settings(points)
  settings[c("by", "over", "level", "n")] <- list(by, over, level, plain_number(n))
  settings$over_type <- type
  as_result(c(keys, vctrs::vec_rbind(empty, !!!means)), kind$result, settings)
}

read_folds <- function(points, over) {
  over <- names(points)[select_columns(points, over, "over")]
  rates <- c("predictor", "threshold", "tp", "fp", "tn", "fn", "tpr", "fpr", "recall", "precision")
  if (length(over) == 0 || any(over %in% rates)) {
    stop_call(c(
      "{.arg over} must select the columns that tell the folds apart.",
      i = "Make the points with them, as in {.code roc_points(data, truth, score, by = fold)}."
    ))
  }
  over
}

read_average_type <- function(over_type, labels, level) {
  if (is.null(over_type)) {
    if (!is.null(level)) {
      inform_exactroc(c(
        "The band is NA, since its width depends on what the curves are of.",
        i = "Give {.arg over_type}: {.or {.val {names(over_types())}}}. Or set
             {.code level = NULL}."
      ))
    }
    return(NULL)
  }
  type <- read_over_type(over_type, labels, case = TRUE)
  if (any(type$given != type$name)) {
    stop_call(c("A band over two kinds of repeat needs the rows, not only their curves.",
                i = "Use {.fn roc_band} with this {.arg over} and {.arg over_type}."))
  }
  type$name
}

# The rows of each class behind each ROC curve, where its counts are of rows. Imputations and
# readers share theirs, so how their curves differ does not show their uncertainty.
curve_sizes <- function(points, curves, kind, type) {
  settings <- result_settings(points)
  counted <- kind$x == "fpr" && all(c("tp", "fp") %in% names(points)) &&
    is.null(c(settings[["weights"]], settings[["event"]]))
  if (!counted && isTRUE(type %in% c("imputations", "readers"))) {
    stop_result(c(
      "A band over {type} needs ROC curves that count rows, without weights or censoring.",
      i = "Use {.fn roc_band} on the rows with {.arg over}, or set {.code level = NULL}."
    ))
  }
  total <- function(name) {
    vapply(curves, function(rows) if (counted) max(points[[name]][rows]) else NA, 0)
  }
  vctrs::data_frame(n_pos = total("tp"), n_neg = total("fp"))
}

fold_columns <- function(folds, taken, prefix) {
  labels <- do.call(paste, c(unname(lapply(folds, as_utf8)), sep = "_"))
  utils::tail(make.unique(c(taken, sprintf("%s_%s", prefix, labels))), length(labels))
}

# The rows of each curve that has both rates.
whole_curves <- function(table, keys, kind) {
  curves <- curve_rows(table, along = kind$along)
  undefined <- vapply(curves, function(rows) kind$is_undefined(vctrs::vec_slice(table, rows)), NA)
  cut <- !undefined & vapply(curves, function(rows) {
    min(table[[kind$x]][rows]) > kind$start || max(table[[kind$x]][rows]) != 1
  }, NA)
  if (any(cut)) {
    stop_result(c(
      "The curve of {show_curves(table[keys], curves[cut])} does not span {.var {kind$x}} 0 to 1.",
      i = "Average whole curves, and filter the result."
    ))
  }
  if (any(undefined)) {
    warn_exactroc(c(
      "Left out {sum(undefined)} curve{?s} without both classes:
       {show_curves(table[keys], curves[undefined])}.",
      i = "Stratify the folds by the outcome to give each a curve."
    ), "undefined")
  }
  curves[!undefined]
}

show_curves <- function(keys, curves) {
  show_some(show_groups(vctrs::vec_slice(keys, vapply(curves, `[[`, 1L, 1))))
}

# `band(curve, heights)` gives the limits, if any are wanted.
mean_curve <- function(table, curves, grid, kind, band) {
  at <- grid %||% sort(unique(c(table[[kind$x]][unlist(curves, use.names = FALSE)], kind$bends)))
  if (2 * length(at) * length(curves) > limits$replicate_values) {
    stop_limit(c(
      "The mean of {show_count(length(curves))} curves at {show_count(length(at))} rates is too
       large to keep.",
      i = "Take it at fewer rates, as in {.code n = 1001}."
    ))
  }
  heights <- vapply(curves, function(rows) {
    kind$heights(vctrs::vec_slice(table, rows), at)
  }, double(2 * length(at)))
  foot <- c(TRUE, FALSE)
  steps <- rowSums(heights[foot, , drop = FALSE] != heights[!foot, , drop = FALSE]) > 0
  kept <- as.vector(rbind(steps, TRUE))
  heights <- heights[kept, , drop = FALSE]
  curve <- vctrs::data_frame(x = rep(at, each = 2)[kept], y = rowMeans(heights))
  names(curve) <- c(kind$x, kind$y)
  if (!is.null(band)) {
    curve[c("conf_low", "conf_high")] <- band(curve, heights)
  }
  vctrs::vec_cbind(curve, tibble::as_tibble(heights))
}

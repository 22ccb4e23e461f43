#' AUC within groups
#'
#' One AUC over the positive-negative pairs that share a user, site or stratum. It measures ranking
#' where ranking is used, and gives a score no credit for telling the groups apart. Recommender
#' systems know it as the group AUC; in a matched study it is the matched concordance.
#'
#' | `average` | A group's AUC counts in proportion to |
#' |---|---|
#' | `"pairs"` | its pairs, which gives the share of all such pairs ranked correctly |
#' | `"equal"` | nothing: each group counts once |
#' | `"rows"` | its rows, or the sum of their weights |
#'
#' A group with one class has no pairs and is skipped. Rows where `within` is missing are dropped,
#' like those with a missing score.
#'
#' @section Intervals:
#' The groups are the independent units, whatever the `weight_type`. The variance is the linearised
#' one of a weighted mean of their AUCs, and the interval is on the logit scale, with Student's t on
#' `n_groups - 1` degrees of freedom. It is too short where a few groups hold most of the pairs. At
#' zero variance it is Newcombe's score interval for `n_groups` units of each class, and with one
#' group it is `NA`, each with a warning.
#'
#' @inheritParams auc_multiclass
#' @inheritParams auc_exact
#' @param truth (column or expression) The outcome, with two labels.
#' @param score (tidy selection) One or more score columns.
#' @param within (tidy selection) The column or columns whose values a pair must share.
#' @param average (string) `"pairs"`, `"equal"` or `"rows"`; see Details.
#'
#' @return A tibble with the `by` columns, `predictor`, `auc`, `n_groups` (groups used) and
#'   `n_skipped` (groups with one class). `level` adds `std_error`, `conf_low` and `conf_high`.
#' @examples
#' auc_within(infert, case, c(spontaneous, induced), within = stratum, level = 0.95)
#' @export
auc_within <- function(data, truth, score, ..., within, average = "pairs", level = NULL,
                       weight_type = NULL, positive = NULL, direction = "higher", weights = NULL,
                       by = NULL, na_rm = FALSE) {
  check_dots(...)
  check_choice(average, c("pairs", "equal", "rows"))
  check_share(level, allow_null = TRUE)
  study <- read_rows(data, {{ truth }}, {{ score }}, positive, direction, {{ weights }}, {{ by }},
                     na_rm)
  study <- set_design(study, weight_type, needed = !is.null(level))
  within <- select_some_columns(data, rlang::enquo(within), "within")
  study$also_required <- names(within)
  cells <- within_cells(study, lapply(within, mask_user_missing), average)
  warn_about_rows(study, cells$n_missing)
  warn_no_pairs(study, cells, names(within))
  columns <- c(
    cells[c("auc", "n_groups", "n_skipped")],
    if (!is.null(level)) within_interval(study, cells, level)
  )
  new_result(study, columns, "auc_within", within = names(within), average = average, level = level)
}

# The cells of `study`, each summing up its parts: one for each value of `within`.
within_cells <- function(study, within, average) {
  n <- study$input$n
  unknown <- !vctrs::vec_detect_complete(vctrs::new_data_frame(within))
  group <- list(.group = group_ids(study$input, n))
  split <- set_groups(drop_rows(study, unknown), group_rows(c(group, within), n))
  parts <- compute_pairs(split)
  cell <- (split$keys[[1]][cell_group(split)] - 1L) * length(study$predictors) +
    cell_predictor(split)
  total <- function(values, codes = cell) sum_by(values, codes, cell_count(study))
  used <- has_both_classes(parts)
  cells <- vctrs::data_frame(
    n_groups = total(used), n_skipped = total(!used & parts$n_pos + parts$n_neg > 0),
    n_missing = total(parts$n_missing)
  )

  parts <- vctrs::vec_slice(parts, used)
  cell <- cell[used]
  # Shares, not counts, so that no product of extreme weights overflows.
  share <- function(values) values / total(values)[cell]
  size <- switch(average,
    pairs = share(parts$n_pos) * share(parts$n_neg),
    equal = rep(1, nrow(parts)),
    rows = parts$n_pos + parts$n_neg
  )
  cells$auc <- if (average == "pairs" && study$input$whole) {
    ratio(total(parts$concordant + parts$tied / 2), total(parts$n_pos * parts$n_neg))
  } else {
    ratio(total(size * parts$auc), total(size))
  }
  spread <- total((share(size) * (parts$auc - cells$auc[cell]))^2)
  cells$variance <- ratio(spread * cells$n_groups, pmax(cells$n_groups - 1, 0))
  cells
}

warn_no_pairs <- function(study, cells, within) {
  warn_cells(study, cells$n_groups == 0, c(
    "No group of {.var {within}} has both classes of {.var {study$truth$name}} {where}.",
    i = "There are no pairs to count, so the AUC is NA there."
  ))
}

within_interval <- function(study, cells, level) {
  flat <- is_zero_variance(cells$variance, cells$n_groups)
  std_error <- sqrt(replace(cells$variance, flat, 0))
  bounds <- logit_interval(cells$auc, two_sided_t(level, cells$n_groups) * std_error)
  units <- cells$n_groups[flat]
  bounds[flat, ] <- newcombe_interval(cells$auc[flat], units, units, level)
  warn_cells(study, cells$n_groups == 1, c(
    "Only one group has both classes {where}.",
    i = "No variance can be estimated from one, so the interval is NA there."
  ))
  warn_cells(study, flat, c(
    "Every group has the same AUC {where}, so its variance is zero.",
    i = "Its interval there is Newcombe's score interval."
  ))
  list(std_error = std_error, conf_low = bounds$low, conf_high = bounds$high)
}

# For the mean of `n` units; NA for fewer than two.
two_sided_t <- function(level, n) {
  stats::qt((1 - level) / 2, replace(n - 1, n < 2, NA), lower.tail = FALSE)
}

#' Screen many features for markers of each group
#'
#' Finds the features that mark a group, such as the genes of each cluster of cells. It gives the
#' AUC and the test of [auc_test()] for every feature of a matrix, each group against the rest. A
#' sparse matrix is never made dense.
#'
#' The p-values take the observations as independent. If the groups come from clustering the same
#' matrix, or many cells from one donor, use them only to rank features.
#'
#' @param x (matrix) A base matrix, a data frame, or any matrix of the Matrix package.
#' @param group (vector) Each observation's group. If it has the names of `x` in another order, they
#'   are matched.
#' @param features (string) Whether the features are the `"columns"` or the `"rows"` of `x`.
#' @param within (vector, data frame or `NULL`) Each observation's batch. Only pairs that share one
#'   count, as in [auc_within()], and the test shuffles within batches.
#' @param reference (value or `NULL`) A group to compare the others with, in place of the rest.
#' @param p_adjust (string) A method of [p.adjust()], applied within each group.
#' @param direction (character) `"higher"` or `"lower"`: which values point to the group. A named
#'   vector sets it by feature.
#' @param na_rm (logical) Whether to drop missing groups, batches and values without a warning.
#' @inheritParams auc_test
#'
#' @return A tibble with `group`, `feature`, `auc`, `p_value`, `p_adjusted`, `statistic`, and
#'   `log10_p`, which still ranks where `p_value` is 0. The group (`_pos`) and those it is compared
#'   with (`_neg`) each have their size (`n_`), share that is not zero (`nonzero_`) and `mean_`,
#'   over all batches.
#' @examples
#' markers <- auc_screen(iris[1:4], iris$Species)
#' autoplot(markers, top = 2)
#' auc_screen(mtcars[3:5], mtcars$cyl, within = mtcars$am, reference = 4)
#' @export
auc_screen <- function(x, group, ..., features = "columns", alternative = "two.sided",
                       p_adjust = "BH", direction = "higher", na_rm = FALSE, within = NULL,
                       reference = NULL, method = "auto") {
  check_dots(...)
  if (missing(x) || missing(group)) {
    stop_call("Both {.arg x} and {.arg group} are needed.")
  }
  check_choice(features, c("columns", "rows"))
  test <- rank_test(alternative, method)
  check_choice(p_adjust, stats::p.adjust.methods)
  matrix <- read_matrix(x, features, "x")
  groups <- read_screen_groups(group, within, reference, matrix)
  study <- screen_study(matrix, groups$keys, direction, !is.null(within), check_flag(na_rm))
  screened <- native(cpp_screen(
    matrix$stored, machine(), groups$core, study$scores$direction == "higher", test,
    progress_bar("Screening", matrix$size)
  ))
  cells <- screened$cells
  warn_about_screen(study, is.na(cells$auc), matrix$n - screened$features$used, reference)
  p_value <- rank_p_value(cells$deviate, test)
  columns <- c(
    list(
      group = vctrs::vec_rep_each(study$keys$group, matrix$size),
      feature = rep(study$predictors, nrow(study$keys)), auc = cells$auc, p_value = p_value,
      p_adjusted = adjust_within(p_value, cell_group(study), p_adjust)
    ),
    cells[c("n_pos", "n_neg", "nonzero_pos", "nonzero_neg", "statistic")],
    list(log10_p = rank_log10_p(p_value, cells$deviate, test)), cells[c("mean_pos", "mean_neg")]
  )
  lower <- study$scores$direction[study$scores$direction == "lower"]
  as_result(columns, "auc_screen", list(
    by = "group", direction = lower, alternative = alternative, p_adjust = p_adjust,
    against = groups$reference, batched = if (!is.null(within)) TRUE
  ))
}

# A study without rows, to label cells and warnings: its scores are the features.
screen_study <- function(matrix, keys, direction, batched, na_rm) {
  check_result_rows(as.double(matrix$size) * nrow(keys))
  direction <- read_direction(direction, matrix$names %||% as.character(seq_len(matrix$size)))
  new_study(list(name = "group", required = if (batched) "within"), list(direction = direction),
            NULL, list(keys = keys), NULL, NULL, na_rm)
}

warn_about_screen <- function(study, unpaired, n_missing, reference) {
  if (cell_count(study) == 0) {
    return(warn_exactroc(
      "{.arg x} has no features, or no observation has a {.arg group}, so the result is empty.",
      "undefined"
    ))
  }
  warn_about_rows(study, n_missing)
  others <- if (is.null(reference)) "outside it" else "in {.arg reference}"
  warn_cells(study, unpaired, c(
    if (is.null(study$outcome$required)) {
      paste0("There are no observations inside the group, or none ", others, ", {where}.")
    } else {
      paste("No batch has observations both inside the group and", others, "{where}.")
    },
    i = "The AUC and its test are NA there."
  ), "undefined")
}

#' @export
tbl_sum.exactroc_auc_screen <- function(x, ...) {
  settings <- stored_settings(x)
  c(NextMethod(), Against = settings$against,
    Pairs = if (isTRUE(settings$batched)) "within batches")
}

#' @export
tidy.exactroc_auc_screen <- function(x, ...) {
  table <- NextMethod()
  if (!"term" %in% names(table)) {
    names(table)[names(table) == "feature"] <- "term"
  }
  table
}

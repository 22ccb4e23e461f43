#' Screen many features for markers of each group
#'
#' The AUC and the Mann-Whitney test of every feature of a matrix, for each group against all other
#' rows. Each feature is ranked once for all groups. Its zeros are one tie, which is counted and
#' never stored, so time and memory grow with the values that a sparse matrix holds.
#'
#' The p-values are those of [auc_test()], and take the observations as independent. They are too
#' small if the groups were found by clustering the same matrix, or if many cells come from one
#' donor: then use them only to rank features.
#'
#' A long run shows its progress, and can be interrupted.
#'
#' @param x (matrix) Numbers: a base matrix, a data frame, or a dense or sparse matrix of the Matrix
#'   package.
#' @param group (vector) The group of each observation, in the order of `x`.
#' @param features (string) Whether the features are the `"columns"` or the `"rows"` of `x`. Genes
#'   are usually its rows.
#' @param p_adjust (string) A method of [p.adjust()], applied within each group.
#' @param direction (character) `"higher"` if high values point to the group, `"lower"` if low ones
#'   do. A named vector sets it by feature.
#' @param na_rm (logical) An observation without a group is always dropped, and one with a missing
#'   value is dropped for that feature; `TRUE` drops them without a warning.
#' @inheritParams auc_test
#'
#' @return A tibble with a row for each group and feature, ordered by group and then as in `x`:
#'   `group`, `feature` (its name, or its position as text), `auc`, `p_value`, `p_adjusted`, the
#'   observations in the group and outside it (`n_pos`, `n_neg`), and the share of each that is not
#'   zero (`nonzero_pos`, `nonzero_neg`).
#' @seealso [auc_exact_vec()] for two classes with weights.
#' @examples
#' markers <- auc_screen(iris[1:4], iris$Species)
#' markers
#' autoplot(markers, top = 2)
#' @export
auc_screen <- function(x, group, ..., features = "columns", alternative = "two.sided",
                       p_adjust = "BH", direction = "higher", na_rm = FALSE) {
  check_dots(...)
  if (missing(x) || missing(group)) {
    stop_call("Both {.arg x} and {.arg group} are needed.")
  }
  check_choice(features, c("columns", "rows"))
  check_alternative(alternative)
  check_choice(p_adjust, stats::p.adjust.methods)
  matrix <- read_matrix(x, features, "x")
  groups <- read_screen_groups(group, matrix, features)
  study <- screen_study(matrix, groups, direction, check_flag(na_rm))
  screened <- native(cpp_screen(
    matrix$stored, machine(), groups$of_row, groups$sizes, study$scores$direction == "higher",
    progress_bar("Screening", matrix$size)
  ))
  cells <- screened$cells
  warn_about_screen(study, cells, matrix$n)
  p_value <- rank_test_p_value(cells$lead, cells$n_pos, cells$n_neg, screened$features$rank_spread,
                               alternative)
  columns <- c(
    list(
      group = vctrs::vec_rep_each(study$keys$group, matrix$size),
      feature = rep(study$predictors, nrow(study$keys)), auc = cells$auc, p_value = p_value,
      p_adjusted = adjust_within(p_value, cell_group(study), p_adjust)
    ),
    cells[c("n_pos", "n_neg", "nonzero_pos", "nonzero_neg")]
  )
  lower <- study$scores$direction[study$scores$direction == "lower"]
  settings <- list(by = "group", direction = lower, alternative = alternative, p_adjust = p_adjust)
  as_result(columns, "auc_screen", settings)
}

# The sorted `keys`, their `sizes`, and each observation's number among them from 0, which is one
# past the last where its group is missing.
read_screen_groups <- function(group, matrix, features) {
  if (NROW(group) != matrix$n) {
    stop_column(c(
      "{.arg group} must have one value for each of the {show_count(matrix$n)} {other} of {.arg x},
       not {show_count(NROW(group))}.",
      i = if (NROW(group) == matrix$size) {
        "If the features are its {other}, use {.code features = \"{other}\"}."
      }
    ), .envir = rlang::env(other = setdiff(c("columns", "rows"), features)))
  }
  group <- mask_user_missing(check_column(group, "group", "group", matrix$n)$values)
  dim(group) <- NULL
  groups <- group_rows(list(group = unname(group)), matrix$n)
  known <- !is.na(label_text(groups$keys$group, seq_len(nrow(groups$keys))))
  list(
    keys = vctrs::vec_slice(groups$keys, known), sizes = diff(groups$starts)[known],
    of_row = replace(cumsum(known) - 1L, !known, sum(known))[group_ids(groups, matrix$n)]
  )
}

# A study without rows, to label cells and warnings: its scores are the features.
screen_study <- function(matrix, groups, direction, na_rm) {
  check_result_rows(as.double(matrix$size) * length(groups$sizes))
  direction <- read_direction(direction, matrix$names %||% as.character(seq_len(matrix$size)))
  new_study(list(name = "group"), list(direction = direction), NULL, groups, NULL, NULL, na_rm)
}

warn_about_screen <- function(study, cells, n) {
  if (cell_count(study) == 0) {
    return(warn_exactroc(
      "{.arg x} has no features, or no observation has a {.arg group}, so the result is empty.",
      "undefined"
    ))
  }
  first_group <- seq_along(study$predictors)
  warn_about_rows(study, n - cells$n_pos[first_group] - cells$n_neg[first_group])
  warn_cells(study, !has_both_classes(cells), c(
    "There are no observations inside the group, or none outside it, {where}.",
    i = "The AUC and its test are NA there."
  ), "undefined")
}

#' @export
tidy.exactroc_auc_screen <- function(x, ...) {
  table <- NextMethod()
  if (!"term" %in% names(table)) {
    names(table)[names(table) == "feature"] <- "term"
  }
  table
}

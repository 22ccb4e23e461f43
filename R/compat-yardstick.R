#' Exact AUC as a tidymodels metric
#'
#' Use it in place of `yardstick::roc_auc()`, as in `metric_set(roc_auc_exact)`. It follows
#' yardstick's conventions, not those of [auc_exact()]. Unlike yardstick it matches columns to
#' classes by name, warns if a column is named after the level that is not the event, and can give
#' Hand and Till's AUC with case weights.
#'
#' @param data (data frame) The rows. Each [dplyr::group_by()] group gets a result.
#' @param truth (column or vector) The outcome, a factor.
#' @param ... (tidy selection) The column of the event's scores or, with more than two levels, a
#'   column for each. In `roc_auc_exact_vec()` it must be empty.
#' @param estimate (vector or matrix) The event's scores, or a matrix or data frame with a named
#'   column for each level.
#' @param estimator (string or `NULL`) `"binary"`, `"hand_till"`, `"macro"`, `"macro_weighted"` or
#'   `"micro"`. `NULL` means `"binary"` for two levels, and for more `"hand_till"`,
#'   or `"macro"` if there are case weights.
#' @param na_rm (logical) Whether to drop rows with missing values. If not, they make the AUC `NA`.
#' @param event_level (string) `"first"` or `"second"`: the positive one of two levels.
#' @param case_weights (column, vector or `NULL`) Finite, non-negative weights, plain or hardhat's.
#'
#' @return A tibble with the grouping columns, `.metric`, `.estimator` and `.estimate`.
#'   `roc_auc_exact_vec()` returns a number.
#' @examples
#' cars <- transform(mtcars, gearbox = factor(am, labels = c("automatic", "manual")))
#' roc_auc_exact(cars, gearbox, drat, event_level = "second")
#' roc_auc_exact_vec(cars$gearbox, cars$wt)
#' @examplesIf requireNamespace("yardstick", quietly = TRUE)
#' metrics <- yardstick::metric_set(roc_auc_exact, yardstick::pr_auc)
#' metrics(cars, gearbox, drat, event_level = "second")
#' @export
roc_auc_exact <- function(data, truth, ..., estimator = NULL, na_rm = TRUE, event_level = "first",
                          case_weights = NULL) {
  check_data(data)
  columns <- rlang::enquos(...)
  if (any(nzchar(names(columns)))) {
    check_dots(...)
  }
  read <- read_columns(by_class = TRUE, list(
    data = data, truth = rlang::enquo(truth), score = rlang::quo(c(!!!columns)),
    case_weights = rlang::enquo(case_weights)
  ))
  metric <- yardstick_auc(read$truth, read$scores, read$case_weights, read$by, estimator, na_rm,
                          event_level)
  tibble::tibble(
    !!!metric$keys, .metric = "roc_auc_exact", .estimator = metric$estimator, .estimate = metric$auc
  )
}

# What yardstick::new_prob_metric() would add, so that the package loads without yardstick.
roc_auc_exact <- structure(
  roc_auc_exact,
  direction = "maximize", range = c(0, 1), class = c("prob_metric", "metric", "function")
)

#' @rdname roc_auc_exact
#' @export
roc_auc_exact_vec <- function(truth, estimate, ..., estimator = NULL, na_rm = TRUE,
                              event_level = "first", case_weights = NULL) {
  check_dots(...)
  column <- function(values, name, arg = name) check_column(values, name, arg, length(truth))
  scores <- class_columns(list(estimate = estimate), "estimate")
  if (length(colnames(estimate)) == 1) {
    names(scores) <- colnames(estimate)
  }
  yardstick_auc(
    column(truth, "truth"), Map(column, scores, names(scores), "estimate"),
    if (!is.null(case_weights)) column(case_weights, "case_weights"),
    list(), estimator, na_rm, event_level
  )$auc
}

# The `estimator` used, and the `keys` and `auc` of each group.
yardstick_auc <- function(truth, scores, weights, by, estimator, na_rm, event_level) {
  check_flag(na_rm)
  check_choice(event_level, c("first", "second"))
  estimator <- read_yardstick_estimator(estimator, truth, length(scores), !is.null(weights))
  if (anyNA(weights$values)) {
    unknown <- is.na(weights$values)
    weights$values <- replace(unclass(weights$values), unknown, 0)
    is.na(truth$values) <- unknown
  }
  columns <- list(truth = truth, scores = scores, weights = weights, by = by)
  call <- list(direction = "higher", na_rm = TRUE)
  if (estimator == "binary") {
    columns$truth <- event_level_truth(truth, names(scores), event_level)
    study <- binary_study(columns, call)
    cells <- compute_pairs(study)
    warn_about_cells(study, cells)
    auc <- cells$auc
  } else {
    study <- class_study(columns, call)
    auc <- multiclass_auc(study, sub("macro_weighted", "weighted", estimator, fixed = TRUE))
  }
  if (!na_rm) {
    incomplete <- Reduce(`|`, lapply(study$scores$values, is.na), is.na(truth$values))
    auc[row_groups(study)[incomplete]] <- NA
  }
  list(estimator = estimator, keys = study$keys, auc = auc)
}

read_yardstick_estimator <- function(estimator, truth, columns, weighted) {
  levels <- nlevels(truth$values)
  if (levels < 2) {
    stop_call(c(
      "{.arg truth} {.var {truth$name}} must be a factor with two or more levels.",
      i = "For other outcomes use {.fn auc_exact} or {.fn auc_multiclass}."
    ))
  }
  estimator <- estimator %||% if (levels == 2) "binary" else if (weighted) "macro" else "hand_till"
  check_choice(estimator, c(if (levels == 2) "binary", "hand_till", "macro", "macro_weighted",
                            "micro"))
  if ((estimator == "binary") != (columns == 1)) {
    stop_call(c(
      "The {.val {estimator}} estimator can't use {columns} score column{?s}.",
      i = "Select the event's column for two classes, and otherwise a column per class."
    ))
  }
  estimator
}

# The outcome as TRUE for the event.
event_level_truth <- function(truth, column, event_level) {
  event <- match(event_level, c("first", "second"))
  levels <- as_utf8(levels(truth$values))
  if (class_names(column) %in% levels[-event]) {
    warn_exactroc(c(
      "The event is {show_text(levels[[event]])}, the {event_level} level of {.var {truth$name}},
       but the scores are {.var {column}}.",
      i = "Change {.arg event_level} or the column, or the AUC will be reversed."
    ), "call")
  }
  list(name = truth$name, values = as.integer(truth$values) == event)
}

#' AUC for several classes
#'
#' The AUC of a model that gives a score to each of several classes. Columns are matched to classes
#' by name, never by position.
#'
#' | `method` | AUC |
#' |---|---|
#' | `"hand_till"` | The mean over all ordered pairs of classes; class sizes do not move it |
#' | `"macro"` | The mean over classes, each against the rest |
#' | `"weighted"` | The same, weighted by the classes' shares of the rows |
#' | `"micro"` | One AUC of all the scores pooled, a row's own class being positive |
#' | `"each"` | A row for each class against the rest |
#'
#' @section Classes and columns:
#' A class's column is called `<class>` or `.pred_<class>`; rename others as you select them, as in
#' `c(oak = p1, elm = p2)`. A label with no exact match may differ from its column by case or white
#' space, and a labelled (haven) outcome matches by value or by label. The `.pred_class` column of
#' tidymodels is passed over, so `starts_with(".pred_")` works.
#'
#' A class with no column is an error. A class with no rows is left out of the means, with a
#' warning. A row that lacks any score is dropped for all classes.
#'
#' @section Intervals:
#' `level` adds a bootstrap interval or, with `cluster`, that of [auc_interval()]. Every class needs
#' two rows, or clusters. See [exactroc-inference].
#'
#' @inheritParams auc_interval
#' @param truth (column or expression) The outcome, with two or more labels.
#' @param score (tidy selection) A score column for each class.
#' @param method (string) How the classes are combined; see Details.
#' @param level (number or `NULL`) The confidence level, or `NULL` for no interval.
#'
#' @return A tibble with the `by` columns, `method`, `class` (for `"each"`) and `auc`. `level` adds
#'   `std_error`, `conf_low` and `conf_high`.
#' @references Hand DJ, Till RJ (2001). A simple generalisation of the area under the ROC curve for
#'   multiple class classification problems. *Machine Learning* 45, 171-186.
#' @seealso [roc_multiclass()] for the curves.
#' @examples
#' flowers <- transform(
#'   iris, setosa = -Sepal.Length, versicolor = -abs(Sepal.Length - 6), virginica = Sepal.Length
#' )
#' auc_multiclass(flowers, Species, c(setosa, versicolor, virginica))
#' auc_multiclass(flowers, Species, setosa:virginica, method = "each", level = 0.95)
#' @export
auc_multiclass <- function(data, truth, score, ..., method = "hand_till", level = NULL,
                           times = 2000, cluster = NULL, weight_type = NULL, direction = "higher",
                           weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  check_choice(method, c("hand_till", "macro", "weighted", "micro", "each"))
  check_share(level, allow_null = TRUE)
  times <- check_times(times)
  study <- read_study("rows", interval = !is.null(level), build = class_study)
  auc <- multiclass_auc(study, method)
  each <- method == "each"
  columns <- c(
    list(method = rep(method, length(auc)), class = if (each) predictor_factor(study), auc = auc),
    if (!is.null(level)) multiclass_interval(study, method, auc, level, times)
  )
  group <- if (each) cell_group(study) else seq_along(auc)
  keyed_result(study, group, columns, "auc_multiclass", level = level)
}

#' @export
tidy.exactroc_auc_multiclass <- function(x, ...) {
  table <- NextMethod()
  term <- as.character(x[["class"]] %||% x[["method"]])
  if (length(term) != nrow(x) || "term" %in% names(table)) {
    return(table)
  }
  tibble::add_column(table, term = term, .after = length(result_groups(x)))
}

#' ROC curves of several classes
#'
#' The curve of each class against the rest, as ordinary ROC points. Their areas are those of
#' `auc_multiclass(method = "each")`, and columns are matched to classes as in [auc_multiclass()].
#'
#' @inheritParams auc_multiclass
#' @inheritParams roc_points
#'
#' @return A tibble like that of [roc_points()], in which `predictor` is the class.
#' @examples
#' flowers <- transform(
#'   iris, setosa = -Sepal.Length, versicolor = -abs(Sepal.Length - 6), virginica = Sepal.Length
#' )
#' roc_multiclass(flowers, Species, setosa:virginica)
#' @export
roc_multiclass <- function(data, truth, score, ..., max_points = NULL, direction = "higher",
                           weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  pick <- pick_curve(max_points)
  study <- read_study("rows", build = class_study)
  curve <- compute_points(study, pick)
  warn_absent_classes(study, curve$cells, "Rates that need such rows are NA there.")
  points_result(study, curve, plain_number(max_points))
}

#' Convex hull of a ROC curve
#'
#' The thresholds that are the best choice for some costs and prevalence. Every other threshold is
#' matched or beaten by choosing at random between two of these.
#'
#' @param points (data frame) A result of [roc_points()].
#'
#' @return The rows of `points` that are corners of each curve's upper convex hull, from (0, 0) to
#'   (1, 1). A point in the middle of a straight edge is not a corner.
#' @examples
#' roc_hull(roc_points(mtcars, am, drat))
#' @export
roc_hull <- function(points) {
  check_result_columns(points, c("predictor", "tp", "fp"), "roc_points")
  corners <- lapply(curve_rows(points), function(rows) {
    rows[native(cpp_hull(points$fp[rows], points$tp[rows]))]
  })
  hull <- vctrs::vec_slice(plain_tibble(points), unlist(corners))
  as_result(hull, c("roc_hull", "roc_points"), result_settings(points))
}

# summary() of a curve: a row for each, with its area.

#' @export
summary.exactroc_roc_points <- function(object, ...) {
  check_dots(...)
  check_result_columns(object, c("predictor", "fpr", "tpr"), "roc_points")
  # A smooth or pooled curve brings its area, which is not that under its points.
  own <- c(auc = "auc", conf_low = "auc_low", conf_high = "auc_high")
  own <- own[own %in% names(object)]
  band <- inherits(object, "exactroc_roc_band")
  curve_summary(object, c("fpr", if (!band) "tpr"), "auc", function(points) {
    if (length(own) > 0) {
      rlang::set_names(points[1, own], names(own))
    } else {
      # A band has no point at the origin.
      origin <- if (band) c(fpr = 0, tpr = 0)
      area_column(object, "auc", roc_area(vctrs::vec_rbind(origin, points[c("fpr", "tpr")])))
    }
  })
}

#' @export
summary.exactroc_roc_average <- summary.exactroc_roc_points

#' @export
summary.exactroc_roc_band <- summary.exactroc_roc_points

#' @export
summary.exactroc_roc_smooth <- summary.exactroc_roc_points

#' @export
summary.exactroc_pr_points <- function(object, ...) {
  check_dots(...)
  check_result_columns(object, c("predictor", "recall", "precision", "tp", "fp"), "pr_points")
  curve_summary(object, c("fp", "tp"), "pr_area", function(points) {
    last <- points[nrow(points), ]
    vctrs::data_frame(area_column(object, "average_precision", stepped_area(points)),
                      prevalence = ifelse(last$recall == 1, last$precision, NA_real_))
  })
}

# `describe(points)` gives a curve's row of a result of this `kind`.
curve_summary <- function(object, along, kind, describe) {
  groups <- union(result_groups(object), stacking_groups(object))
  rows <- curve_rows(object, along, groups)
  points <- plain_tibble(object)
  keys <- vctrs::vec_slice(points[c(groups, "predictor")], vapply(rows, `[[`, 0L, 1))
  areas <- vctrs::list_unchop(lapply(vctrs::vec_chop(points, rows), describe))
  as_result(c(keys, areas), kind, stored_settings(object))
}

area_column <- function(object, name, area) {
  vctrs::new_data_frame(rlang::set_names(list(area), if (is_coarse(object)) "rough_area" else name))
}

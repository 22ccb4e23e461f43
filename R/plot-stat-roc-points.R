#' A ROC curve as a ggplot2 layer
#'
#' Draws a ROC curve for each group of a plot's raw data: by `group` if it is mapped, and otherwise
#' by the discrete aesthetics. Data are read as in [exactroc-conventions].
#'
#' @section Aesthetics:
#' `truth` and `score` are required, and `weight` is optional. The layer computes `fpr` and `tpr`,
#' which go to `x` and `y`, and `threshold`, `tp`, `fp`, `tn`, `fn` and the curve's `auc`, for use
#' with [ggplot2::after_stat()].
#'
#' @param mapping,data,geom,position,show.legend,inherit.aes (various) As in [ggplot2::layer()].
#' @param ... (named values) Fixed aesthetics and other arguments of the geom, such as `linewidth`.
#' @param direction (string) Whether `"higher"` or `"lower"` scores point to the positive class.
#' @param na.rm (logical) `TRUE` drops rows with missing values without a warning.
#' @inheritParams auc_exact
#'
#' @return A ggplot2 layer.
#' @examples
#' library(ggplot2)
#' ggplot(infert, aes(truth = case, score = spontaneous, colour = age > 30)) +
#'   geom_abline(linetype = "dashed") +
#'   stat_roc_points() +
#'   coord_fixed()
#' @export
stat_roc_points <- function(mapping = NULL, data = NULL, geom = "path", position = "identity", ...,
                            positive = NULL, direction = "higher",
                            # nolint start: object_name_linter. These names are ggplot2's.
                            na.rm = FALSE, show.legend = NA, inherit.aes = TRUE) {
  # nolint end
  check_choice(direction, c("higher", "lower"))
  check_flag(na.rm)
  ggplot2::layer(
    stat = roc_stat, data = data, mapping = mapping, geom = geom, position = position,
    show.legend = show.legend, inherit.aes = inherit.aes,
    params = list(positive = positive, direction = direction, na.rm = na.rm, ...)
  )
}

# Unless `group` is mapped, ggplot2 groups by every discrete aesthetic, `truth` and `score` among
# them. Groups that are split in just that way are put together again. No mapped `group` with a
# curve to show is: each of its values would have one class or one score.
curve_groups <- function(data) {
  discrete <- vapply(data, function(x) is.factor(x) || is.character(x) || is.logical(x), NA)
  columns <- setdiff(names(data)[discrete], c("label", "PANEL"))
  kept <- setdiff(columns, c("truth", "score", "weight"))
  partition <- function(columns) vctrs::vec_group_id(data[columns])
  if (length(kept) == length(columns) || !identical(partition(columns), partition("group"))) {
    return(data$group)
  }
  if (length(kept) == 0) rep(-1L, nrow(data)) else group_ranks(data[kept])
}

# The whole layer is read at once: the positive class is then the same in every panel, and an error
# stops the plot, where ggplot2 would turn one in a panel into a warning.
roc_layer_data <- function(data, params) {
  absent <- setdiff(c("truth", "score"), names(data))
  if (length(absent) > 0) {
    stop_call(c(
      "{.fn stat_roc_points} needs the aesthetic{?s} {.field {absent}}.",
      i = "Map both, as in {.code aes(truth = outcome, score = marker)}."
    ))
  }
  data$group <- curve_groups(data)
  weight <- if ("weight" %in% names(data)) rlang::sym("weight")
  points <- roc_points(
    data, !!rlang::sym("truth"), "score", positive = params$positive, direction = params$direction,
    weights = !!weight, by = c("PANEL", "group"), na_rm = params$na.rm
  )
  curves <- read_curves(read_series(points))
  columns <- c("fpr", "tpr", "threshold", "tp", "fp", "tn", "fn")
  drawn <- curve_data(curves, columns, function(points, i) {
    vctrs::vec_cbind(thin_points(points), auc = trapezoid_area(points$fpr, points$tpr))
  })
  keys <- c("PANEL", "group")
  columns <- c(columns, keys, "auc")
  carried <- constant_columns(data[setdiff(names(data), c("truth", "score", "weight"))], keys)
  carried <- vctrs::vec_slice(carried, vctrs::vec_match(drawn[keys], carried[keys]))
  vctrs::vec_cbind(drawn[columns], carried[setdiff(names(carried), columns)])
}

# The first row of each group, without the columns that vary within any.
constant_columns <- function(data, keys) {
  id <- vctrs::vec_group_id(data[keys])
  first <- vctrs::vec_slice(data, !duplicated(id))
  constant <- vapply(names(data), function(column) {
    all(vctrs::vec_equal(data[[column]], vctrs::vec_slice(first[[column]], id), na_equal = TRUE))
  }, NA)
  if (!all(constant)) {
    warn_exactroc(c(
      "Dropped the aesthetic{?s} {.field {names(data)[!constant]}}, which var{?ies/y} within
       a curve.",
      i = "For a curve at each value, map a factor or set {.field group}."
    ), "call")
  }
  first[constant]
}

roc_stat <- ggplot2::ggproto(
  "StatRocPoints", ggplot2::Stat,
  required_aes = c("truth", "score"),
  optional_aes = "weight",
  default_aes = ggplot2::aes(x = ggplot2::after_stat(fpr), y = ggplot2::after_stat(tpr)),
  extra_params = c("na.rm", "positive", "direction"),
  compute_layer = function(self, data, params, layout) roc_layer_data(data, params)
)

# Curves of either kind as roc_average() reads them.
#
# * `x`, `y`: the columns of the axes. `along`: those that never fall along a curve.
# * `start`: the highest `x` at which a whole curve may begin.
# * `bends`: further places that an exact mean needs, since the curves are not straight.
# * `is_undefined(curve)`; `heights(curve, at)`: its `y` on reaching each of `at`, then on leaving.

curve_kind <- function(points) {
  if (all(c("recall", "precision") %in% names(points)) && !"fpr" %in% names(points)) {
    return(list(
      source = "pr_points", result = c("pr_average", "roc_average"), x = "recall", y = "precision",
      along = c("fp", "recall"), start = 1, bends = rate_grid(201), heights = precision_heights,
      is_undefined = function(curve) anyNA(curve$recall + curve$precision) || !any(curve$fp > 0)
    ))
  }
  list(
    source = "roc_points", result = "roc_average", x = "fpr", y = "tpr", along = c("fpr", "tpr"),
    start = 0, heights = function(curve, at) curve_heights(curve$fpr, curve$tpr, at),
    is_undefined = function(curve) anyNA(curve$fpr + curve$tpr)
  )
}

# The lowest and then the highest `y` of a rising curve at each of `at`. They differ at a step.
curve_heights <- function(x, y, at) {
  last <- findInterval(at, x)
  after <- pmin(last + 1L, length(x))
  on_point <- x[last] == at
  between <- y[last] + (y[after] - y[last]) * (at - x[last]) / (x[after] - x[last])
  high <- ifelse(on_point, y[last], pmin(between, y[after]))
  low <- ifelse(on_point, y[findInterval(at, x, left.open = TRUE) + 1L], high)
  as.vector(rbind(low, high))
}

# Between points the false positives are linear in recall, and precision is not. The last point
# says what they weigh, at whatever prevalence.
precision_heights <- function(curve, at) {
  last <- nrow(curve)
  alarms <- curve$fp / curve$fp[[last]] * (1 / curve$precision[[last]] - 1)
  recall <- rep(at, each = 2)
  precision <- recall / (recall + curve_heights(c(0, curve$recall), c(0, alarms), at))
  replace(precision, recall == 0, curve$precision[[1]])
}

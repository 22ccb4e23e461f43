# The scales on which intervals are symmetric, and on which parts are pooled. Each has its function
# `to` it, the way `back`, and the first one's `slope`.
interval_scales <- list(
  identity = list(to = identity, back = identity, slope = function(x) 1 + 0 * x),
  log = list(to = log, back = exp, slope = function(x) 1 / x),
  logit = list(to = stats::qlogis, back = stats::plogis, slope = function(x) 1 / (x * (1 - x))),
  log_complement = list(
    to = function(x) -log1p(-x), back = function(x) -expm1(-x), slope = function(x) 1 / (1 - x)
  ),
  # The logit of the AUC that a Gini coefficient stands for.
  gini = list(
    to = function(x) 2 * atanh(x), back = function(x) tanh(x / 2), slope = function(x) 2 / (1 - x^2)
  )
)

# The value that lies a `step` from the estimate, once that step is taken on the `scale`.
step_on_scale <- function(estimate, step, scale) {
  scale <- interval_scales[[scale]]
  centre <- scale$to(estimate)
  # An estimate that rounds to the end of its range has a step too small to show.
  moved <- step * scale$slope(estimate)
  moved[is.infinite(centre) & !is.na(step)] <- 0
  scale$back(centre + moved)
}

# Limits that lie a `margin` to either side.
margin_interval <- function(estimate, margin, scale) {
  list(low = step_on_scale(estimate, -margin, scale), high = step_on_scale(estimate, margin, scale))
}

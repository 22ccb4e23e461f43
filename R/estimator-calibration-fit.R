# The intervals of a calibration curve that is a logistic regression: a line or a spline.

# `blocks` have the fit's `log_odds`, `model_variance` and terms, and `moments` are those of its
# coefficients.
fit_intervals <- function(cells, blocks, moments, method, level) {
  spread <- fit_spread(blocks, moments, cells$lightest)
  bounds <- symmetric_interval(blocks$log_odds, spread, level, list(scale = "identity"))
  # How many times less its rows tell than their weights claim, for uneven weights or clusters.
  blocks$excess <- ((bounds$high - blocks$log_odds) / critical_value(level))^2 /
    blocks$model_variance
  bounds <- vctrs::new_data_frame(lapply(bounds, stats::plogis))
  blocks$events <- pmin(spread$effective_pos, spread$effective_neg)
  usable <- which(method == "spline" & blocks$events >= 20 & is.finite(blocks$excess))
  at <- split(usable, blocks$cell[usable])
  bounds[usable, ] <- vctrs::vec_rbind(bounds[0, ], !!!unname(lapply(at, function(rows) {
    allow_for_shape(vctrs::vec_slice(blocks, rows), vctrs::vec_slice(bounds, rows), level)
  })))
  bounds
}

# Where the curve is near 0 or 1 the residuals may all be small by chance, so the variance is at
# least what the model gives if every row were as light as a typical one of the `lightest` class.
fit_spread <- function(blocks, moments, lightest) {
  terms <- blocks[startsWith(names(blocks), "term")]
  cells <- nrow(moments) / length(terms)^2
  variance <- 0
  for (a in seq_along(terms)) {
    for (b in seq_along(terms)) {
      covariance <- covariance_of(moments, cells, a, b)
      variance <- variance + terms[[a]] * terms[[b]] * covariance[blocks$cell]
    }
  }
  first <- vctrs::vec_slice(moments_of(moments, cells, 1, 1), blocks$cell)
  variance <- pmax(variance, blocks$model_variance * lightest[blocks$cell])
  floor_spread(scale_spread(spread_of(first, "rarer_class"), 0), variance)
}

# Four knots make the ends of a spline straight, and their error there is one that no test of fit
# has the power to find. So the ends of one curve's `bounds` always reach as far as those of a
# spline with more knots. The rest does where the two clearly differ, or where the events are so
# many that a slight difference matters.
allow_for_shape <- function(blocks, bounds, level) {
  place <- (cumsum(blocks$n) - blocks$n / 2) / sum(blocks$n)
  flexible <- flexible_fit(blocks, place)
  # A count's interval, unlike one for log-odds, stays sensible where a class is absent.
  reach <- count_interval(flexible$rate, blocks$n / flexible$leverage / blocks$excess, level)
  between <- (flexible$rate + blocks$observed) / 2
  misfit <- sum(blocks$n / blocks$excess * (flexible$rate - blocks$observed)^2 /
                  (between * (1 - between)))
  throughout <- blocks$events >= 500 | misfit > stats::qchisq(0.95, 4)
  part <- pmin(pmax((abs(place - 0.5) - 0.3) / 0.1, throughout), 1)
  vctrs::data_frame(low = bounds$low - part * pmax(bounds$low - reach$low, 0, na.rm = TRUE),
                    high = bounds$high + part * pmax(reach$high - bounds$high, 0, na.rm = TRUE))
}

# Fitted to the blocks, each of which lies at a `place` from 0 to 1 among the rows.
flexible_fit <- function(blocks, place) {
  x <- stats::qlogis(blocks$predicted)
  # Eight coefficients need some 15 rows of the rarer class each.
  shares <- if (blocks$events[[1]] >= 120) {
    c(0, 0.05, 0.2, 0.35, 0.65, 0.8, 0.95, 1)
  } else {
    c(0, 0.1, 0.35, 0.65, 0.9, 1)
  }
  knots <- unique(x[pmax(findInterval(shares, place), 1)])
  basis <- vapply(seq_along(knots), function(knot) {
    stats::splinefun(knots, seq_along(knots) == knot, method = "natural")(x)
  }, x)
  # Where a class is absent from one end the fit there only tends to 0 or 1, which is as wanted.
  fit <- suppressWarnings(stats::glm.fit(
    matrix(basis, length(x)), blocks$pos / blocks$n, blocks$n / mean(blocks$n),
    family = stats::quasibinomial(), intercept = FALSE
  ))
  list(rate = fit$fitted.values, leverage = stats::hat(fit$qr))
}

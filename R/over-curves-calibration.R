# The calibration curve of a repeated study.

# `fit(study, level)` gives the `cells` and `points` of a curve. Those of all parts' rows together
# are the places at which each part's curve is read.
pooled_calibration <- function(entry, fit, method, level) {
  study <- entry$study
  keys <- study$groups$keys[setdiff(names(study$groups$keys), entry$over$names)]
  whole <- with_groups(study, group_rows(vctrs::vec_slice(keys, row_groups(study)), study$n))
  centres <- entry$over$type$name == "centres"
  # A small centre's isotonic fit is biased, so the band also holds that of all the rows.
  holds_whole <- centres && method == "isotonic" && !is.null(level)
  grid <- suppressWarnings(fit(whole, if (holds_whole) level), classes = "exactroc_warning")
  places <- split_points(seq_len(nrow(grid$points)), grid)
  rows <- pool_points(entry, point_measure("calibration"), level, function(analysis) {
    parts <- analysis$study
    own <- fit(parts, analysis$level)
    group <- vctrs::vec_match(parts$keys[names(whole$keys)], whole$keys)
    at <- places[(group[cell_group(parts)] - 1L) * length(parts$predictors) + cell_predictor(parts)]
    read <- Map(function(points, at) {
      curve_at_risks(if (method == "isotonic") block_steps(points) else points,
                     vctrs::vec_slice(grid$points, at), centres)
    }, split_points(own$points, own), at)
    vctrs::data_frame(cell = rep(seq_along(at), lengths(at)), point = as.integer(unlist(at)),
                      vctrs::list_unchop(read) %||% curve_at_risks(own$points, own$points, FALSE))
  })
  points <- vctrs::vec_slice(grid$points, rows$point)
  if (holds_whole) {
    rows$conf_low <- pmin(rows$conf_low, points$conf_low)
    rows$conf_high <- pmax(rows$conf_high, points$conf_high)
  }
  cell <- point_cells(grid)[rows$point]
  # Each subject counts once.
  once <- max_by(rows$n_pos + rows$n_neg, cell, nrow(grid$cells))[cell] /
    (grid$cells$n_pos + grid$cells$n_neg)[cell]
  points$n <- points$n * once
  bars <- Map(function(bars, once) bars * rep(c(1, 1, once), each = nrow(bars)),
              vctrs::vec_data(points$histogram), once)
  result <- vctrs::data_frame(
    rows[c("keys", "predictor")], predicted = points$predicted, observed = rows$estimate,
    points[c("score_min", "score_max", "n")], rows[c("conf_low", "conf_high")]
  )
  if (method == "logistic") {
    result[c("intercept", "slope")] <- lines_through(result, cell)
  }
  changed(result, histogram = vctrs::vec_restore(bars, points$histogram))
}

split_points <- function(points, curve) {
  cells <- factor(point_cells(curve), seq_along(curve$cells$size))
  vctrs::vec_chop(points, unname(split(seq_along(cells), cells)))
}

# One part's curve at the mean scores of `places`. It is straight between its `points` and level
# beyond them. With `only_own`, it says nothing where it has no score.
curve_at_risks <- function(points, places, only_own) {
  known <- vctrs::vec_slice(points, !is.na(points$observed))
  outside <- only_own & (places$score_max < min(points$score_min, Inf) |
                           places$score_min > max(points$score_max, -Inf))
  columns <- list(estimate = known$observed, conf_low = known$conf_low, conf_high = known$conf_high)
  vctrs::new_data_frame(lapply(columns, function(values) {
    at <- findInterval(places$predicted, known$predicted)
    left <- pmax(at, 1L)
    right <- pmin(at + 1L, max(nrow(known), 1L))
    passed <- ratio(places$predicted - known$predicted[left],
                    known$predicted[right] - known$predicted[left])
    replace(values[left] + replace(passed, is.na(passed), 0) * (values[right] - values[left]),
            outside, NA)
  }))
}

# By point: the line in the logit that lies closest to its `curve`, by which predict() recalibrates.
lines_through <- function(points, curve) {
  x <- stats::qlogis(points$predicted)
  y <- stats::qlogis(points$observed)
  sets <- list(pool = curve, pools = max(curve, 0L))
  mean_of <- function(values) pool_mean(values, sets, as.double(is.finite(x + y)))[curve]
  slope <- mean_of((x - mean_of(x)) * y) / mean_of((x - mean_of(x))^2)
  list(mean_of(y) - slope * mean_of(x), slope)
}

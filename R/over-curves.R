# Curves of a repeated study. Each point is pooled as a row of score_summary() is.

# `points_of(analysis)` gives every part's points: the `cell` and number (`point`) of each, its
# `estimate` and its limits. `entry` is one of read_measured().
pool_points <- function(entry, measure, level, points_of, threshold = NULL) {
  level <- level %||% 0.95
  analysis <- new_analysis(entry$study, level, threshold, over = entry$over, case = entry$case)
  repeats <- if (!is.null(entry$over$repeats)) {
    new_analysis(entry$over$repeats, level, shared_threshold(threshold, entry))
  }
  tabulate <- function(measure, analysis) {
    study <- analysis$study
    points <- points_of(analysis)
    if (is.null(points[["std_error"]])) {
      points$std_error <- implied_error(points, level)
    }
    vctrs::data_frame(
      keys = vctrs::vec_slice(study$keys, cell_group(study, points$cell)),
      predictor = study$predictors[cell_predictor(study, points$cell)], points,
      vctrs::vec_slice(class_counts(analysis), points$cell)
    )
  }
  new_notes()$watch({
    check_parts(analysis)
    pooled_summary(rows_of_parts(measure, analysis, repeats, tabulate), measure, analysis)
  })
}

# From a share's margins on the logit scale, where it has them.
implied_error <- function(points, level) {
  share <- points$estimate
  margins <- abs(stats::qlogis(cbind(points$conf_low, points$conf_high)) - stats::qlogis(share))
  margin <- rowMeans(replace(margins, !is.finite(margins), NA), na.rm = TRUE) * share * (1 - share)
  ifelse(is.na(margin), (points$conf_high - points$conf_low) / 2, margin) / critical_value(level)
}

# A share whose variance is known only through its interval.
point_measure <- function(name, ...) {
  measure(name, name, estimate = NULL, moments = identity, ...)
}

pooled_band <- function(entry, fpr, level, times) {
  band_of_parts <- function(analysis) {
    study <- analysis$study
    # Folds are pooled by how they differ, so they need no band of their own.
    band <- if (identical(analysis$over$type$name, "folds")) {
      wanted <- statistic("sensitivity", paste0("tpr", seq_along(fpr)), fpr = fpr)
      tpr <- as.matrix(compute_statistics(study, list(wanted))[wanted$columns])
      list(tpr = c(t(tpr)), conf_low = NA_real_, conf_high = NA_real_)
    } else {
      roc_band_points(study, fpr, "pointwise", level, times)
    }
    cell <- rep(seq_len(cell_count(study)), each = length(fpr))
    vctrs::data_frame(cell = cell, point = rep_len(seq_along(fpr), length(cell)),
                      estimate = band$tpr, conf_low = band$conf_low, conf_high = band$conf_high)
  }
  rows <- pool_points(entry, point_measure("tpr", by_class = TRUE), level, band_of_parts)
  rows$conf_low[fpr[rows$point] == 1 & rows$estimate %in% 1] <- 1
  highest <- function(x) replace(cummax(replace(x, is.na(x), 0)), is.na(x), NA)
  # What there is to say about these rows has been said.
  areas <- suppressWarnings(summarise_measures(entry, "auc", NULL, level),
                            classes = "exactroc_warning")
  curve <- c("keys", "predictor")
  # Each point has weights of its own, which must not make the curve fall.
  for (name in c("estimate", "conf_low", "conf_high")) {
    rows[[name]] <- stats::ave(rows[[name]], vctrs::vec_group_id(rows[curve]), FUN = highest)
  }
  areas <- vctrs::vec_slice(areas, vctrs::vec_match(rows[curve], areas[curve]))
  vctrs::data_frame(
    rows[curve], fpr = fpr[rows$point], tpr = rows$estimate, rows[c("conf_low", "conf_high")],
    auc = areas$estimate, auc_low = areas$conf_low, auc_high = areas$conf_high
  )
}

pooled_benefit <- function(entry, threshold, prevalence, harm, level) {
  measure <- changed(find_measure("net_benefit"), by_class = !is.null(prevalence))
  measure$derivatives <- function(analysis) {
    count_derivatives(analysis, benefit_parts(slot_curve(analysis)$points, prevalence)$by_count)
  }
  rows <- pool_points(entry, measure, level, threshold = threshold, function(analysis) {
    curve <- threshold_curve(analysis)
    points <- benefit_points(analysis, prevalence, harm)
    rows <- vctrs::data_frame(
      cell = point_cells(curve), point = sequence(curve$cells$size), estimate = points$net_benefit,
      !!!points[c("threshold", "tp", "fp", "treat_all", interval_columns)]
    )
    if (isTRUE(analysis$over$type$weighs)) {
      evidence <- benefit_evidence(analysis$study, curve, analysis$level, prevalence)
      spread <- spread_of(evidence$moments, measure$rule)
      rows[c("variance", "df")] <- list(spread$variance * spread$inflation, spread$df)
    }
    rows
  })
  vctrs::data_frame(
    rows[c("keys", "predictor", "threshold", "tp", "fp")], net_benefit = rows$estimate,
    treat_all = rows$treat_all,
    avoided = ratio(rows$estimate - rows$treat_all, rows$threshold / (1 - rows$threshold)),
    rows[c("conf_low", "conf_high", "std_error")]
  )
}

# The limits of roc_average()'s mean `curve`, from the parts' `heights` by point and part, their
# `labels` and their `sizes`. Without the rows, what their sampling adds comes from the intervals of
# the two rates (Zou and Donner 2008).
average_band <- function(curve, heights, type, labels, sizes, level) {
  number <- ncol(heights)
  y <- curve[[2]]
  if (is.null(type) || number < 2) {
    return(list(NA_real_, NA_real_))
  }
  share <- if (type == "folds") mean(folds_by_label(NULL, as.list(labels))$share) else 1 / number
  more <- switch(type, folds = ratio(share, 1 - share), imputations = 1, 0)
  between <- rowSums((heights - y)^2) / (number - 1) * (1 / number + more) *
    critical_value(level, number - 1)^2
  if (anyNA(sizes)) {
    return(wald_interval(y, sqrt(between)))
  }
  shared <- type %in% c("imputations", "readers")
  n <- colMeans(sizes) / if (shared) 1 else share
  rate <- count_interval(y, rep(n[["n_pos"]], length(y)), level)
  place <- count_interval(curve[[1]], rep(n[["n_neg"]], length(y)), level)
  Map(function(end, way, step) {
    moved <- curve_heights(curve[[1]], y, place[[end]])[step]
    within <- replace((rate[[end]] - y)^2 + (moved - y)^2, y == curve[[1]] & y %in% 0:1, 0)
    # How other parts differ holds their sampling too, unless they all agree.
    square <- if (shared) between + within else ifelse(between > 0, between, within)
    pmin(pmax(y + way * sqrt(square), 0), 1)
  }, c("low", "high"), c(-1, 1), list(c(TRUE, FALSE), c(FALSE, TRUE)))
}

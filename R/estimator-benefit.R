# Net benefit: a share of true positives, less a multiple of a share of false ones.

measures_of_benefit <- function() {
  in_slot <- function(analysis) {
    vctrs::vec_slice(shared(analysis, "benefit", {
      benefit_evidence(analysis$study, threshold_curve(analysis), analysis$level)
    }), slot_curve(analysis)$at)
  }
  list(changed(
    count_measure(
      "net_benefit", "Net benefit", 60, benefit_parts, rule = "means", range = c(-Inf, 1),
      scale = "identity", topic = "benefit", interval = "benefit",
      needs = c("risks", "risk_threshold", "same_threshold"),
      interval_args = function(analysis, spread) in_slot(analysis)
    ),
    moments = function(analysis) if (analysis$task != "paired") in_slot(analysis)$moments
  ))
}

# As the `at_points` of count_measure(), with the parts of the estimate: the shares `hits` and
# `alarms`, their derivatives, the weights that they are shares of, and the `gain` and `cost` that
# multiply them. At a stated `prevalence` they are shares of their own classes.
benefit_parts <- function(points, prevalence = NULL) {
  known <- ifelse(points$lacks_risks, NA, 1)
  odds <- points$threshold / (1 - points$threshold)
  share <- function(count, own) {
    others <- setdiff(if (is.null(prevalence)) count_names else own, count)
    c(lapply(count_share(points, list(count, others)), `*`, known),
      list(total = known * count_of(c(count, others), points)))
  }
  hits <- share("tp", c("tp", "fn"))
  alarms <- share("fp", c("fp", "tn"))
  gain <- rep_len(prevalence %||% 1, length(odds))
  cost <- (1 - prevalence %||% 0) * odds
  list(
    estimate = gain * hits$estimate - cost * alarms$estimate,
    by_count = gain * hits$by_count - cost * alarms$by_count, hits = hits, alarms = alarms,
    gain = gain, cost = cost, odds = odds,
    treat_all = gain * ratio(points$tp + points$fn, hits$total) -
      cost * ratio(points$fp + points$tn, alarms$total)
  )
}

# For each point of a threshold_curve(): its `moments`, and the `args` of benefit_interval().
benefit_evidence <- function(study, curve, level, prevalence = NULL) {
  parts <- benefit_parts(curve$points, prevalence)
  by_class <- !is.null(prevalence)
  found <- vctrs::data_frame(hits = parts$hits$estimate, alarms = parts$alarms$estimate,
                             gain = parts$gain, cost = parts$cost)
  if (is_simple_design(study)) {
    odds <- function(share) share / (1 - share)
    return(vctrs::data_frame(
      found, moments = count_moments(curve$points, parts$by_count, by_class),
      hit_rows = parts$hits$total, alarm_rows = parts$alarms$total,
      correlation = as_correlation(-sqrt(odds(found$hits) * odds(found$alarms)) * !by_class)
    ))
  }
  check_backend(study$backend, list(weight_type = "rows"))
  found$threshold <- curve$points$threshold
  found[c("of_hits", "of_alarms")] <- list(parts$hits$total, parts$alarms$total)
  found[c("unseen_pos", "unseen_neg")] <- unseen_weights(study, curve$cells, point_cells(curve))
  found$by_hits <- parts$hits$by_count
  found$by_alarms <- parts$alarms$by_count
  predictor <- cell_predictor(study, point_cells(curve))
  at <- lapply(seq_along(study$predictors), function(i) which(predictor == i))
  vctrs::vec_cbind(found, vctrs::list_unchop(indices = at, lapply(seq_along(at), function(i) {
    design_evidence(only_predictor(study, i), vctrs::vec_slice(found, at[[i]]),
                    curve$cells$size[cell_predictor(study) == i], by_class, level)
  })))
}

# What the design makes of the `parts` of one score, of which each group has `sizes`. Each share is
# taken times its multiplier, so that the moments of their difference are those of the estimate.
design_evidence <- function(study, parts, sizes, by_class, level) {
  count <- nrow(parts)
  cost <- replace(parts$cost, parts$cost == 0, 1)
  inside_first <- match(c("tp", "fp", "fn", "tn"), count_names)
  by_row <- function(by_count) t(by_count[, inside_first, drop = FALSE])
  found <- range_moments(study, sizes, parts$threshold, rep(1, count),
                         list(by_row(parts$gain * parts$by_hits), by_row(cost * parts$by_alarms)),
                         if (by_class) "classes" else "pooled")
  hits <- spread_of(moments_of(found$moments, count, 1, 1))
  alarms <- spread_of(moments_of(found$moments, count, 2, 2))
  vctrs::data_frame(
    moments = moments_of(found$moments, count, 1, 1 + (parts$cost != 0)),
    hit_rows = equivalent_rows(parts$hits, scale_spread(hits, 1 / parts$gain),
                               pmax(found$typical$pos, parts$unseen_pos) / parts$of_hits, level),
    alarm_rows = equivalent_rows(parts$alarms, scale_spread(alarms, 1 / cost),
                                 pmax(found$typical$neg, parts$unseen_neg) / parts$of_alarms,
                                 level),
    correlation = as_correlation(
      covariance_of(found$moments, count, 1, 2) / sqrt(hits$variance * alarms$variance)
    )
  )
}

# For each point of an analysis's thresholds: the columns of net_benefit(). `harm` is by score.
benefit_points <- function(analysis, prevalence = NULL, harm = 0) {
  curve <- threshold_curve(analysis)
  sizes <- curve$cells$size
  parts <- benefit_parts(curve$points, prevalence)
  benefit <- parts$estimate - rep.int(rep_len(unname(harm), length(sizes)), sizes)
  points <- c(curve$points[c("threshold", "tp", "fp")], list(
    net_benefit = benefit, treat_all = parts$treat_all,
    avoided = ratio(benefit - parts$treat_all, parts$odds)
  ))
  if (analysis$task != "interval") {
    return(points)
  }
  measure <- find_measure("net_benefit")
  evidence <- benefit_evidence(analysis$study, curve, analysis$level, prevalence)
  spread <- spread_of(evidence$moments, measure$rule)
  interval <- interval_of(measure$interval, benefit, spread, analysis$level, evidence)
  lacking <- point_cells(curve)[is.na(interval$conf_low) & has_lone_unit(spread)]
  measure$too_few(analysis$study, seq_along(sizes) %in% lacking)
  c(points, interval[c("conf_low", "conf_high", "std_error")])
}

# A share that does not vary is correlated with nothing.
as_correlation <- function(x) {
  pmax(pmin(replace(x, !is.finite(x), 0), 1), -1)
}

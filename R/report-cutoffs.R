# A report's cut-offs: the argument and the tables.

# NULL; the arguments of roc_metrics() for cut-offs fixed in advance; or every argument of
# roc_cutoff() that defines the criterion.
read_report_cutoff <- function(cutoff, entry, sections) {
  if (identical(cutoff, "auto")) {
    cutoff <- if ("cutoffs" %in% sections) "youden"
  }
  if (is.null(cutoff)) {
    return(NULL)
  }
  study <- entry$study
  given <- cutoff_arguments(cutoff, study)
  fixed <- is_fixed_cutoff(given)
  if (!is.null(entry$over) && (!fixed || !is.null(given$prevalence))) {
    stop_call(c(
      "With {.arg over}, cut-offs can't be chosen, or restated at a {.arg prevalence}.",
      i = "Give {.arg cutoff} the values that were fixed in advance."
    ))
  }
  defaults <- if (fixed) {
    list(threshold = NULL, prevalence = NULL)
  } else {
    as.list(formals(roc_cutoff))[names(formals(read_criterion))]
  }
  if (!all(rlang::names2(given) %in% names(defaults))) {
    stop_call(c(
      "{.arg cutoff} must be a method of {.fn roc_cutoff}, a list of its arguments, or cut-offs.",
      i = "The list may have {.arg {names(defaults)}}."
    ))
  }
  defaults[names(given)] <- given
  if (fixed) {
    # Its warnings are left to roc_metrics().
    suppressWarnings(read_thresholds(defaults$threshold, study, "cutoff"))
  } else {
    do.call(read_criterion, defaults)
  }
  defaults
}

# A string is a method, unless it is a level or the digits of a score.
cutoff_arguments <- function(cutoff, study) {
  by_score <- length(names(cutoff)) > 0 && all(study$predictors %in% names(cutoff))
  if (rlang::is_bare_list(cutoff) && !by_score) {
    return(cutoff)
  }
  is_method <- rlang::is_string(cutoff) && !by_score && !is_plain_number(cutoff) &&
    !cutoff %in% unlist(lapply(study$scores$values, levels))
  if (is_method) list(method = cutoff) else list(threshold = cutoff)
}

is_fixed_cutoff <- function(cutoff) {
  "threshold" %in% names(cutoff)
}

# A score with two values has only one cut-off to choose.
is_searched <- function(plan) {
  has_two_values <- function(score) vctrs::vec_unique_count(score[!is.na(score)]) == 2
  !is_fixed_cutoff(plan$cutoff) && !all(vapply(plan$study$scores$values, has_two_values, NA))
}

# Cut-offs that the user fixed are marked on the curves even without their tables. For `interval`,
# see report_results().
cutoff_results <- function(plan, interval) {
  fixed <- is_fixed_cutoff(plan$cutoff)
  users <- c("cutoffs", if (fixed && !is_pooled(plan)) c("roc", "comparisons"))
  if (is.null(plan$cutoff) || !any(users %in% plan$sections)) {
    NULL
  } else if (is_pooled(plan)) {
    topic_summary(plan, "threshold", threshold = plan$cutoff$threshold)
  } else if (is_searched(plan)) {
    # A mean needs fewer samples than the ends of an interval.
    rlang::exec(interval, roc_cutoff, !!!plan$cutoff, times = min(plan$times, 500))
  } else {
    rlang::exec(interval, if (fixed) roc_metrics else roc_cutoff, !!!plan$cutoff)
  }
}

# `cutoffs` with the metrics that follow from their out-of-bag rates. Those are means over many
# cut-offs, so their intervals alone often miss the rates of the one chosen, and take in its own.
out_of_bag <- function(cutoffs, report) {
  prevalence <- report$cutoff$prevalence
  curve <- compute_points(report$study, pick_best(do.call(read_criterion, report$cutoff)))
  sizes <- share_sizes(report$study, curve, report$level, names(confusion_shares))
  found <- vctrs::vec_slice(plain_tibble(cutoffs), !is.na(cutoffs$tp))
  points <- list(tpr = found$sensitivity_oob, fpr = 1 - found$specificity_oob)
  points[c("tp", "fn")] <- lapply(list(points$tpr, 1 - points$tpr), `*`, found$tp + found$fn)
  points[c("fp", "tn")] <- lapply(list(points$fpr, 1 - points$fpr), `*`, found$fp + found$tn)
  metrics <- c(metric_columns(points, prevalence, 1), compute_metrics(points, "miss_rate"))
  bounds <- metric_bounds(metrics, sizes, prevalence, report$level)
  columns <- c(metrics, Map(function(bound, name) {
    (if (endsWith(name, "_low")) pmin else pmax)(bound, found[[name]])
  }, bounds, names(bounds)))
  kept <- intersect(names(columns), names(cutoffs))
  cutoffs[!is.na(cutoffs$tp), kept] <- columns[kept]
  cutoffs
}

cutoff_tables <- function(report) {
  cutoffs <- report$cutoffs
  if (is_pooled(report)) {
    return(report_table(cutoffs, "Estimates"))
  }
  rules <- show_rules(cutoffs, report$study, is_fixed_cutoff(report$cutoff))
  labels <- c(row_labels(cutoffs), list(`Positive if` = rules))
  counts <- lapply(cutoffs[c("tp", "fp", "tn", "fn")], show_total)
  searched <- is_searched(report)
  if (searched) {
    cutoffs <- out_of_bag(cutoffs, report)
  }
  # A ratio with nothing below the line has no estimate in the result, but it has a lower limit.
  cutoffs$lr_pos[which(cutoffs$fp == 0 & cutoffs$tp > 0 & cutoffs$tn > 0)] <- Inf
  cutoffs$lr_neg[which(cutoffs$tn == 0 & cutoffs$fn > 0 & cutoffs$fp > 0)] <- Inf
  rates <- function(title, ...) {
    c(paste0(title, if (searched) ", out of bag", ":"),
      md_table(labels, rate_columns(cutoffs, ...)))
  }
  c(
    paste0("True and false positives and negatives at each cut-off", if (searched) " in these rows",
           if (!has_whole_weights(report$study)) ", weighted and rounded", ":"),
    md_table(labels, rlang::set_names(counts, toupper(names(counts)))),
    rates("Sensitivity and specificity", c("sensitivity", "specificity")),
    rates("Positive and negative predictive values", c("ppv", "npv"), c("precision", "npv")),
    rates("Likelihood ratios", c("lr_pos", "lr_neg"))
  )
}

# `columns` are what roc_metrics() calls the `measures`.
rate_columns <- function(cutoffs, measures, columns = measures) {
  text <- Map(function(column, fewest) {
    numbers <- unname(as.list(cutoffs)[paste0(column, c("", "_low", "_high"))])
    digits <- do.call(decimals, c(numbers, fewest))
    gsub("Inf", "\u221e", do.call(interval_text, c(numbers, list(digits))), fixed = TRUE)
  }, columns, measure_field(measures, "digits", 3))
  rlang::set_names(text, interval_title(measure_title(measures), result_settings(cutoffs)$level))
}

# Rules such as ">= 0.42".
show_rules <- function(cutoffs, study, fixed) {
  higher <- study$scores$direction[as.integer(cutoffs$predictor)] == "higher"
  rules <- sprintf("%s %s", ifelse(higher, "\u2265", "\u2264"), show_cutoffs(cutoffs, study, fixed))
  rules[which(cutoffs$tp + cutoffs$fp == 0 & !(fixed & is.finite(cutoffs$threshold)))] <- "never"
  replace(rules, is.na(cutoffs$tp), "NA")
}

# For the tables and the figure alike.
show_cutoffs <- function(cutoffs, study, fixed) {
  shown <- number_text(cutoffs$threshold)
  for (i in seq_along(study$predictors)) {
    rows <- which(as.integer(cutoffs$predictor) == i)
    score <- study$scores$values[[i]]
    if (has_score_labels(score)) {
      rows <- rows[!is.na(cutoffs$threshold_label[rows])]
      shown[rows] <- cutoffs$threshold_label[rows]
    } else {
      higher <- study$scores$direction[[i]] == "higher"
      shown[rows] <- short_thresholds(cutoffs$threshold[rows], score, higher, if (fixed) 6 else 4)
      aliases <- attr(score, "labels", exact = TRUE)
      alias <- as_utf8(names(aliases))[match(cutoffs$threshold[rows], aliases)]
      shown[rows] <- ifelse(is.na(alias), shown[rows], sprintf("%s (%s)", shown[rows], alias))
    }
  }
  shown
}

# Thresholds with up to `typed` digits stand as they are. Others get the fewest digits, from three,
# with which they still call the same `scores` positive.
short_thresholds <- function(threshold, scores, higher, typed = 4) {
  sorted <- sort(as.double(unclass(scores)))
  called <- function(at) findInterval(at, sorted, left.open = higher)
  text <- number_text(threshold)
  finite <- which(is.finite(threshold) & threshold != signif(threshold, typed))
  threshold <- threshold[finite]
  wanted <- called(threshold)
  for (digits in 14:3) {
    unit <- 10^(floor(log10(abs(threshold))) + 1 - digits)
    for (near in list(threshold + unit, threshold - unit, threshold)) {
      rounded <- sprintf("%.15g", signif(near, digits))
      alike <- called(as.double(rounded)) == wanted
      text[finite[alike]] <- rounded[alike]
    }
  }
  text
}

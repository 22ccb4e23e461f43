# A report's cut-offs: the argument and the tables.

# NULL; the arguments of roc_metrics() for cut-offs fixed in advance; or every argument of
# roc_cutoff() that defines the criterion.
read_report_cutoff <- function(cutoff, study) {
  if (is.null(cutoff)) {
    return(NULL)
  }
  given <- cutoff_arguments(cutoff, study)
  fixed <- is_fixed_cutoff(given)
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

cutoff_tables <- function(report) {
  cutoffs <- report$cutoffs
  rules <- show_rules(cutoffs, report$study, is_fixed_cutoff(report$cutoff))
  labels <- c(row_labels(cutoffs), list(`Positive if` = rules))
  counts <- lapply(cutoffs[c("tp", "fp", "tn", "fn")], show_total)
  # A ratio with nothing below the line has no estimate in the result, but it has a lower limit.
  cutoffs$lr_pos[which(cutoffs$fp == 0 & cutoffs$tp > 0 & cutoffs$tn > 0)] <- Inf
  cutoffs$lr_neg[which(cutoffs$tn == 0 & cutoffs$fn > 0 & cutoffs$fp > 0)] <- Inf
  c(
    paste0("True and false positives and negatives at each cut-off",
           if (!has_whole_weights(report$study)) ", weighted and rounded", ":"),
    md_table(labels, rlang::set_names(counts, toupper(names(counts)))),
    "Sensitivity and specificity:",
    md_table(labels, estimate_columns(cutoffs, sensitivity = "Sensitivity",
                                      specificity = "Specificity")),
    "Positive and negative predictive values:",
    md_table(labels, estimate_columns(cutoffs, precision = "PPV", npv = "NPV")),
    "Likelihood ratios:",
    md_table(labels, estimate_columns(cutoffs, lr_pos = "LR+", lr_neg = "LR\u2212",
                                      show = show_ratio))
  )
}

show_ratio <- function(x) {
  small <- !is.na(x) & x > 0 & x < 0.1
  sub("Inf", "\u221e", ifelse(small, sprintf("%#.2g", x), sprintf("%.2f", x)), fixed = TRUE)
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

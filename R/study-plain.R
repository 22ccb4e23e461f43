# Small calls on tidy data, which often sit in a loop and cannot afford a study. Whatever would need
# a message or a correction gives NULL here, and then takes the general path. The C++ half is
# in src/bind-plain.cpp.

# The `names` and `values` of the truth and the score, if the verb that calls this was given an
# ungrouped data frame, two bare column names, and no other column.
plain_columns <- function(data, frame = parent.frame()) {
  given <- substitute(list(truth, score, weights, by, cluster), frame)
  bare <- is.symbol(given[[2]]) && is.symbol(given[[3]]) && identical(given[-(2:3)], no_columns)
  if (!bare || !all(class(data) %in% c("data.frame", "tbl_df", "tbl"))) {
    return(NULL)
  }
  wanted <- c(as.character(given[[2]]), as.character(given[[3]]))
  at <- match(wanted, names(data), incomparables = "")
  if (!anyNA(at) && sum(names(data) %in% wanted) == 2) {
    list(names = wanted, values = .subset(data, at))
  }
}

no_columns <- quote(list(NULL, NULL, NULL))

# The result of auc_interval() for plain_columns().
plain_interval <- function(columns, method, level, positive, direction, na_rm) {
  truth <- columns$values[[1]]
  cell <- cpp_plain_delong(truth, columns$values[[2]], positive, direction, na_rm, known_labels)
  if (is.null(cell) || cell$commonest >= sparse_limits$dominant - share_rounding) {
    return(NULL)
  }
  moments <- simple_moments(cell)
  variance <- variance_of(moments)
  fewest <- min(cell$n_pos, cell$n_neg)
  if (fewest < 2 || is_zero_variance(variance, fewest) || has_few_misplaced(cell$auc, moments)) {
    return(NULL)
  }
  interval <- if (method == "logit") logit_interval else wald_interval
  bounds <- interval(cell$auc, critical_value(level) * sqrt(variance))
  labels <- names(cpp_plain_classes(truth, positive, known_labels))
  score <- columns$names[[2]]
  as_result(list(
    predictor = structure(1L, levels = score, class = "factor"), auc = cell$auc,
    std_error = sqrt(variance), conf_low = bounds$low, conf_high = bounds$high, method = method,
    n_pos = cell$n_pos, n_neg = cell$n_neg
  ), "auc_interval", list(
    truth = columns$names[[1]], positive = labels[[1]], negative = labels[[2]],
    direction = `names<-`(direction, score), by = character(), level = level
  ))
}
shortcut_auc <- function(truth, score, positive, direction, na_rm) {
  .Call(`_exactroc_cpp_plain_auc`, truth, score, positive, direction, na_rm, known_labels)
}

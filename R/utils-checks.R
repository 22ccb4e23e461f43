# Checks of arguments. Each returns its argument in a plain form, or raises an exactroc_error.

check_dots <- function(...) {
  if (...length() == 0) {
    return(invisible())
  }
  dots <- rlang::enexprs(...)
  unknown <- ifelse(nzchar(names(dots)), names(dots), vapply(dots, rlang::as_label, ""))
  own <- setdiff(names(formals(sys.function(sys.parent()))), "...")
  if (identical(unknown, names(dots))) {
    stop_unknown_name(unknown, own)
  }
  stop_call(c(
    "Unknown argument{?s}: {.arg {unknown}}.",
    i = if ("score" %in% own) {
      "Name every argument after {.arg score}, and give several scores as {.code c(a, b)}."
    } else {
      "Give it by name: the arguments are {toString(own)}."
    }
  ))
}

# What pROC, yardstick and ROCR call our arguments.
peer_arguments <- c(
  response = "truth = y", labels = "truth = y", predictor = "score = p", predictions = "score = p",
  estimate = "score = p", levels = "positive = \"label\"", event_level = "positive = \"label\"",
  case_weights = "weights = w", na.rm = "na_rm = TRUE", conf.level = "level = 0.95",
  ci = "auc_interval(data, y, p)", plot = "roc_points(data, y, p) |> autoplot()",
  newdata = "score_summary(new_data, y, fit)", boot.n = "times = 2000",
  partial.auc = "auc_partial(data, y, p, fpr = c(0, 0.1))", formula = "auc_interval(y ~ p, data)",
  subset = "data = subset(data, ...)", add = "roc_points(data, y, c(p, q)) |> plot()",
  print.auc = "plot(curve)", col = "plot(curve) + ggplot2::scale_colour_manual(values = \"red\")"
)

# A `name` that other verbs have is not misspelt, however close it is to one of the caller's `own`.
stop_unknown_name <- function(unknown, own, name = unknown[[1]]) {
  verbs <- sort(setdiff(getNamespaceExports(topenv()), "stat_roc_points"), method = "radix")
  takers <- Filter(function(verb) name %in% names(formals(get(verb, topenv()))), verbs)
  near <- own[startsWith(own, name) | utils::adist(tolower(name), own) <= 1 + (nchar(name) > 5)]
  stop_call(c(
    "Unknown argument{?s}: {.arg {unknown}}.",
    i = if (name %in% names(peer_arguments)) {
      "Here that is {.code {peer_arguments[[name]]}}."
    } else if (length(takers) > 0) {
      "{.arg {name}} belongs to other functions: {show_some(paste0(takers, '()'), 6)}."
    } else if (length(near) > 0) {
      "Did you mean {.or {.arg {near}}}?"
    } else {
      "The arguments are {toString(own)}."
    }
  ))
}

stop_argument <- function(arg, wanted, value) {
  stop_call("{.arg {arg}} must be {wanted}, not {show_value(value)}.")
}

check_flag <- function(x, arg = rlang::caller_arg(x)) {
  if (!is.logical(x) || length(x) != 1 || is.na(x)) {
    stop_argument(arg, "TRUE or FALSE", x)
  }
  x
}

check_choice <- function(x, choices, arg = rlang::caller_arg(x)) {
  if (!is.character(x) || length(x) != 1 || is.na(x)) {
    stop_argument(arg, paste("one of", show_some(show_text(choices), Inf)), x)
  }
  if (!any(x == choices)) {
    with_our_class(rlang::arg_match0(x, choices, arg_nm = arg), "argument")
  }
  x
}

is_number <- function(x, min, max) {
  is.numeric(x) && length(x) == 1 && !is.na(x) && x >= min && x <= max
}

# An integer64, such as a count from a database, keeps its bits in a double, which C++ and most of
# base R would take for a tiny number. So callers go on with what a check returns.
plain_number <- function(x) {
  if (!inherits(x, "integer64")) {
    return(x)
  }
  check_package("bit64", "to read integer64 arguments")
  as.double(x)
}

# With `open`, the bounds themselves are refused.
check_number <- function(x, min = -Inf, max = Inf, open = FALSE, allow_null = FALSE,
                         arg = rlang::caller_arg(x)) {
  if (allow_null && is.null(x)) {
    return(NULL)
  }
  if (is.object(x)) {
    force(arg)
    x <- plain_number(x)
  }
  if (!is_number(x, min, max) || (open && any(x == c(min, max)))) {
    stop_argument(arg, describe_range(min, max, open), x)
  }
  as.double(x)
}

describe_range <- function(min, max, open) {
  if (is.finite(max)) {
    paste("a number", if (open) "strictly between" else "from", min, if (open) "and" else "to", max)
  } else if (open) {
    paste("a finite number above", min)
  } else {
    paste("a number of at least", min)
  }
}

check_count <- function(x, min, max, allow_null = FALSE, arg = rlang::caller_arg(x)) {
  if (allow_null && is.null(x)) {
    return(NULL)
  }
  if (is.object(x)) {
    force(arg)
    x <- plain_number(x)
  }
  if (!is_number(x, min, max) || x != trunc(x)) {
    upper <- if (is.finite(max)) paste("to", show_count(max)) else "up"
    stop_argument(arg, paste("a whole number from", show_count(min), upper), x)
  }
  as.double(x)
}

# A level or a prevalence.
check_share <- function(x, allow_null = FALSE, arg = rlang::caller_arg(x)) {
  check_number(x, 0, 1, open = TRUE, allow_null = allow_null, arg = arg)
}

check_package <- function(package, purpose) {
  if (!requireNamespace(package, quietly = TRUE)) {
    with_our_class(rlang::check_installed(package, paste0(purpose, ".")), "package")
  }
}

# The documented limits on sizes; see ?"exactroc-conventions".
limits <- list(
  rows = 2^31 - 1, times = 1e6, bins = 1e6, n = 1e6, replicate_values = 2.5e8, comparisons = 5e7
)

# For use before the work, wherever the size of a result is known by then.
check_result_rows <- function(rows, remedy = "Pass fewer groups or scores at a time.") {
  if (rows > limits$rows) {
    stop_limit(c(
      "The result would have {show_count(rows)} rows; the limit is {show_count(limits$rows)}.",
      i = remedy
    ))
  }
}

check_alternative <- function(alternative) {
  check_choice(alternative, c("two.sided", "less", "greater"))
}

# From a verb's call to its study.

# Reads the shared arguments of the verb that calls it.
#
# * `needs`: the computations and statistics that the verb will ask of the back end.
# * `interval`: whether the call gives one, and so must say what its weights mean.
# * `build(columns, call)`: makes the study of a data frame, for another kind of outcome.
# * `frequency_only`: whether the verb will refuse sampling weights, which no message then offers.
read_study <- function(needs, interval = FALSE, build = binary_study, frame = parent.frame(),
                       frequency_only = FALSE) {
  call <- capture_call(frame)
  call$interval <- interval
  call$frequency_only <- frequency_only
  if (!is.null(call$table)) {
    study <- read_table_study(call, needs, frame)
    check_predictions(call, NULL, study)
    return(study)
  }
  columns <- read_columns(call, by_class = identical(build, class_study))
  study <- build(columns, call)
  if (is.environment(study)) {
    guard_call(call, columns, study)
  }
  study
}

column_arguments <- c("truth", "score", "weights", "by", "cluster", "within", "between", "over",
                      "case")
value_arguments <- c("positive", "direction", "weight_type", "na_rm", "over_type")

column_symbols <- sapply(column_arguments, as.name)
typed_columns <- call("substitute", as.call(c(quote(list), column_symbols, data = quote(data))))
enquo_calls <- lapply(column_symbols, function(symbol) as.call(c(quote(rlang::enquo), symbol)))
null_quosure <- rlang::quo(NULL)

# Those of the shared arguments that the verb has: columns as quosures, the others as values.
capture_call <- function(frame) {
  call <- list()
  present <- names(frame)
  typed <- eval(typed_columns, frame)
  for (name in column_arguments[match(column_arguments, present, 0) > 0]) {
    # Most are left as NULL, and enquo() is slow enough to matter in a loop of small calls.
    call[[name]] <- if (is.null(typed[[name]])) null_quosure else eval(enquo_calls[[name]], frame)
  }
  call <- c(call, mget(value_arguments[match(value_arguments, present, 0) > 0], frame))
  data <- if (is.call(typed$data) && "Surv" %in% all.names(typed$data)) {
    with_valid_statuses(frame$data)
  } else if (!identical(typed$data, quote(expr = ))) { # nolint: spaces_inside. It was left out.
    frame$data
  }
  call["data"] <- list(data)
  if (!inherits(data, "data.frame") || rlang::quo_is_missing(call$score)) {
    call <- rewrite_call(call, frame)
  }
  fetch_if_fits(call, frame)
}

# Each column is as check_column() returns it; `by` and `within` are named lists of bare columns.
read_columns <- function(call, by_class = FALSE) {
  data <- call$data
  if (inherits(data, "exactroc_columns")) {
    return(changed(unclass(data), cluster = if (!is.null(call$cluster)) data$cluster))
  }
  check_data(data, call$unfetched)
  columns <- single_columns(call)
  items <- read_selections(data, call, columns)
  context <- c(columns, list(call = call, by_class = by_class))
  columns$scores <- score_columns(call$values$score %||% item_values(data, items$score), context)
  if (is.null(items$within) && inherits(columns$truth$values, "Surv")) {
    columns$within <- model_strata(columns$scores)
  }
  for (arg in names(items)[names(items) != "score"]) {
    columns[[arg]] <- key_columns(data, items[[arg]], arg)
  }
  if (is.null(columns$truth$counts)) columns else with_counts_as_rows(columns)
}

single_columns <- function(call) {
  columns <- list(truth = read_truth_column(call))
  for (arg in c("weights", "cluster", "between", "case_weights", "case")) {
    quo <- call[[arg]]
    if (!is.null(quo) && (!identical(quo, null_quosure) || !is.null(call$values[[arg]]))) {
      columns[[arg]] <- read_argument(call, arg)
    }
  }
  if (any(call$counted)) {
    columns$weights$type <- call$weight_type %||% "frequency"
  }
  columns
}

read_argument <- function(call, arg, check = check_column) {
  given <- call$values[[arg]]
  if (is.null(given)) {
    return(read_column(call$data, call[[arg]], arg, check))
  }
  check(given[[1]], names(given), arg, count_rows(call$data))
}

# Columns that were read once, to be the `data` of several verbs. Each then sees the same scores,
# though an expression be slow or random, or a helper leave out a column that only some verbs take.
shared_columns <- function(columns, scores = TRUE) {
  structure(changed(columns, scores = columns$scores[scores]), class = "exactroc_columns")
}

read_truth_column <- function(call) {
  read <- if (is.call(rlang::quo_get_expr(call$truth))) with_valid_statuses else identity
  read(read_argument(call, "truth", check_outcome)) %||% stop_argument("truth", "a column", NULL)
}

key_columns <- function(data, items, arg) {
  keys <- item_values(data, items)
  for (i in seq_along(keys)) {
    check_times_are_truth(keys[[i]], names(keys)[[i]], arg)
    check_column_size(keys[[i]], names(keys)[[i]], arg, count_rows(data))
    keys[[i]] <- blank_user_missing(if (is.null(items[[i]]$quo)) keys[[i]] else unname(keys[[i]]))
  }
  keys
}

# `read_outcome(weights, scores)` is given the checked values of both. `call` has `direction` and
# `na_rm`, and perhaps `interval` and `weight_type`.
memory_study <- function(columns, call, read_outcome, predictors = names(columns$scores)) {
  n <- NROW(columns$truth$values)
  check_flag(call$na_rm, "na_rm")
  direction <- read_direction(call$direction, names(columns$scores) %||% predictors)
  weights <- read_weights(columns$weights)
  # Where outcome and score are swapped, it is the outcome's error that says so.
  delayedAssign("scores", lapply(columns$scores, read_score))
  outcome <- read_outcome(weights$values, scores)
  force(scores)
  if (!is.null(columns$cluster)) {
    columns$cluster <- read_labels(columns$cluster, "cluster")
    check_clusters(columns$cluster, unused_rows(columns, outcome, scores, weights))
  }
  if (!is.null(outcome$row_order)) {
    columns <- reorder_groups(columns, outcome$row_order)
    scores <- lapply(scores, vctrs::vec_slice, outcome$row_order)
    weights <- reorder_values(weights, outcome$row_order)
  }
  groups <- c(group_rows(columns$by, n), list(within = columns$within, between = columns$between))
  if (length(columns$by) > 0) {
    check_result_rows(as.double(count_rows(groups$keys)) * length(predictors))
    warn_about_compositions(groups$keys)
  }
  design <- order_units(read_design(weights, columns$cluster, call), groups, n)
  names(direction) <- predictors
  scores <- list(values = scores, direction = direction, apparent = logical(length(predictors)))
  for (i in seq_along(columns$scores)) {
    if (any(columns$scores[[i]]$apparent)) {
      scores$apparent[[i]] <- TRUE
      scores$refit[i] <- list(columns$scores[[i]]$refit)
    }
  }
  study <- new_study(outcome, scores, design, groups, memory_backend(), n, call$na_rm)
  fitted <- are_fitted(study)
  if (!any(fitted)) {
    return(study)
  }
  derive_study(study, scores = changed(scores, apparent = scores$apparent | fitted))
}

# An outcome may put its rows in an order that suits it, once no message can cite a row's number.
reorder_groups <- function(columns, rows) {
  changed(
    columns, by = lapply(columns$by, vctrs::vec_slice, rows),
    within = if (!is.null(columns$within)) lapply(columns$within, vctrs::vec_slice, rows),
    between = reorder_values(columns$between, rows),
    cluster = reorder_values(columns$cluster, rows)
  )
}

reorder_values <- function(column, rows) {
  if (is.null(column$values)) {
    return(column)
  }
  changed(column, values = vctrs::vec_slice(column$values, rows))
}

check_data <- function(data, unfetched = NULL) {
  if (is_remote(data)) {
    stop_unable("", unfetched)
  }
  if (!inherits(data, "data.frame")) {
    stop_not_vectors(data)
  }
}

# From a verb's call to its study.

# Reads the shared arguments of the verb that calls it.
#
# * `needs`: the computations and statistics that the verb will ask of the back end.
# * `interval`: whether the call gives one, and so must say what its weights mean.
# * `build(columns, call)`: makes the study of a data frame, for another kind of outcome.
read_study <- function(needs, interval = FALSE, build = binary_study, frame = parent.frame()) {
  call <- capture_call(frame)
  call$interval <- interval
  if (is_remote(call$data)) {
    clustered <- !is.null(call$cluster) && !rlang::quo_is_null(call$cluster)
    return(read_table_study(call, c(as.list(needs), if (clustered) "rows"), frame))
  }
  build(read_columns(call), call)
}

column_arguments <- c("truth", "score", "weights", "by", "cluster", "within", "between")
value_arguments <- c("data", "positive", "direction", "weight_type", "na_rm")

# Those of the shared arguments that the verb has: columns as quosures, the others as values.
capture_call <- function(frame) {
  call <- list()
  present <- names(frame)
  for (name in column_arguments[column_arguments %in% present]) {
    call[[name]] <- eval(as.call(list(rlang::enquo, as.name(name))), frame)
  }
  for (name in value_arguments[value_arguments %in% present]) {
    call[name] <- list(get(name, frame))
  }
  call
}

# Each column is as check_column() returns it; `by` and `within` are named lists of bare columns.
read_columns <- function(call) {
  data <- call$data
  check_data(data)
  optional <- function(arg) if (!is.null(call[[arg]])) read_column(data, call[[arg]], arg)
  list(
    truth = read_truth_column(data, call$truth), scores = read_score_columns(data, call$score),
    weights = optional("weights"), by = columns_at(data, group_columns(data, call$by)),
    cluster = optional("cluster"), between = optional("between"),
    within = if (!is.null(call$within) && !rlang::quo_is_null(call$within)) {
      select_some_columns(data, call$within, "within")
    }
  )
}

read_truth_column <- function(data, truth) {
  read_column(data, truth, "truth") %||% stop_argument("truth", "a column", NULL)
}

read_score_columns <- function(data, score) {
  scores <- select_some_columns(data, score, "score")
  Map(check_column, scores, names(scores), "score", nrow(data))
}

# `read_outcome(weights, scores)` is given the checked values of both. `call` has `direction` and
# `na_rm`, and perhaps `interval` and `weight_type`.
memory_study <- function(columns, call, read_outcome, predictors = names(columns$scores)) {
  n <- NROW(columns$truth$values)
  check_flag(call$na_rm, "na_rm")
  direction <- read_direction(call$direction, names(columns$scores) %||% predictors)
  weights <- read_weights(columns$weights)
  scores <- lapply(columns$scores, read_score)
  outcome <- read_outcome(weights$values, scores)
  groups <- c(group_rows(columns$by, n), list(within = columns$within, between = columns$between))
  design <- order_units(read_design(weights, columns$cluster, call), groups, n)
  names(direction) <- predictors
  new_study(outcome, list(values = scores, direction = direction), design, groups, memory_backend(),
            n, call$na_rm)
}

check_data <- function(data) {
  if (is_remote(data)) {
    stop_unable("rows")
  }
  if (!is.data.frame(data)) {
    stop_call(c(
      "{.arg data} must be a data frame, not {.obj_type_friendly {data}}.",
      i = if (is.atomic(data)) "For bare vectors or a matrix of scores, use {.fn auc_exact_vec}."
    ))
  }
}

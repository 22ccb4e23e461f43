# Where the rows come from.

# For verbs that need only the generics in backend.R, and so could run wherever the rows are.
read_study <- function(data, truth, score, positive, direction, weights, by, na_rm) {
  if (is_arrow(data)) {
    data <- arrow_as_table(data, parent.frame())
  }
  read <- if (is_remote(data)) read_remote else read_rows
  read(data, {{ truth }}, {{ score }}, positive, direction, {{ weights }}, {{ by }}, na_rm)
}

# For verbs that need the rows in memory.
read_rows <- function(data, truth, score, positive, direction, weights, by, na_rm) {
  check_data(data)
  truth <- read_truth_column(data, rlang::enquo(truth))
  new_study(
    truth, read_score_columns(data, rlang::enquo(score)), positive, direction,
    weights = read_column(data, rlang::enquo(weights), "weights"),
    by = columns_at(data, group_columns(data, rlang::enquo(by))),
    na_rm = na_rm
  )
}

check_data <- function(data) {
  if (is_remote(data)) {
    stop_exactroc(c(
      "This needs the rows in memory, but {.arg data} is a database table or Arrow data.",
      i = "Use {.fn dplyr::collect} first, on a sample of the rows if they are too many.",
      i = "{.code ?\"exactroc-large-data\"} lists what runs where the rows are."
    ))
  }
  if (!is.data.frame(data)) {
    stop_exactroc(c(
      "{.arg data} must be a data frame, not {.obj_type_friendly {data}}.",
      i = if (is.atomic(data)) "For bare vectors or a matrix of scores, use {.fn auc_exact_vec}."
    ))
  }
}

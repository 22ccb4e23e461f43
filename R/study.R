# A study is checked input: what is to be computed on, and how to label the result.
#
# * `predictors`, `direction`: the scores' names and directions.
# * `scores`: their values. Only their types matter outside the folds.
# * `truth`, `weights`: see read_truth() and read_weights().
# * `keys`: a data frame with a row for each group.
# * `input`: the list that src/bind-input.cpp reads.
#
# A cell is one score in one group. Cells run group by group.

read_truth_column <- function(data, truth) {
  read_column(data, truth, "truth") %||% stop_argument("truth", "a column", NULL)
}

read_score_columns <- function(data, score) {
  scores <- select_some_columns(data, score, "score")
  Map(check_column, scores, names(scores), "score", nrow(data))
}

# `truth`, `weights` and each of `scores` are as check_column() returns them.
new_study <- function(truth, scores, positive, direction, weights, by, na_rm,
                      predictors = names(scores)) {
  n <- length(truth$values)
  check_flag(na_rm)
  direction <- read_direction(direction, predictors)
  weights <- read_weights(weights)
  truth <- read_truth(truth, positive, weights$values)
  scores <- lapply(scores, read_score)
  study <- list(
    predictors = predictors, direction = direction, scores = scores, truth = truth,
    weights = weights, by = by, na_rm = na_rm,
    input = list(
      n = n, scores = scores, truths = list(truth$native), higher = direction == "higher",
      weights = weights$values, whole = weights$exact %||% TRUE, frequency = FALSE,
      unit = NULL, stratum = NULL, context = NULL
    )
  )
  set_groups(structure(study, class = "exactroc_rows"), group_rows(by, n))
}

set_groups <- function(study, groups) {
  study$keys <- groups$keys
  study$input[c("order", "starts", "groups")] <- list(
    groups$order, groups$starts, nrow(groups$keys)
  )
  study
}

cell_count <- function(study) {
  nrow(study$keys) * length(study$predictors)
}

cell_group <- function(study, cell = seq_len(cell_count(study))) {
  (cell - 1L) %/% length(study$predictors) + 1L
}

cell_predictor <- function(study, cell = seq_len(cell_count(study))) {
  (cell - 1L) %% length(study$predictors) + 1L
}

# For each row, whether any score is missing; NULL where none is.
lacks_a_score <- function(study) {
  Reduce(`|`, lapply(Filter(anyNA, study$scores), is.na))
}

# Treats the rows where `dropped` is TRUE as missing for every score.
drop_rows <- function(study, dropped) {
  if (any(dropped)) {
    is_positive <- positive_flags(study$input$truths[[1]])
    study$input$truths <- list(flag_truth(replace(is_positive, dropped, NA)))
  }
  study
}

# The same study for one of its scores.
only_predictor <- function(study, i) {
  study$predictors <- study$predictors[i]
  study$direction <- study$direction[i]
  study$scores <- study$input$scores <- study$scores[i]
  study$input$higher <- study$input$higher[i]
  study
}

# Runs `fold` on one score at a time, and interleaves the data frames it returns back into cells.
by_predictor <- function(study, fold) {
  parts <- lapply(seq_along(study$predictors), function(i) fold(only_predictor(study, i)))
  vctrs::vec_interleave(!!!parts)
}

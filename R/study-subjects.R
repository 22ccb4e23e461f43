# Which rows are of one subject, where the data say so themselves.

# The column in which tune or mice numbers the original rows. Other packages use `.id` for groups.
row_number_column <- function(data) {
  name <- if (".row" %in% names(data)) ".row" else if (all(c(".id", ".imp") %in% names(data))) ".id"
  # Of a table, only the columns that the call names are fetched.
  if (!is.null(name) && is.atomic(data[[name]]) && length(data[[name]]) == nrow(data)) {
    list(name = name, values = data[[name]])
  }
}

warn_repeated_rows <- function(data, columns) {
  number <- row_number_column(data)
  if (is.null(number)) {
    return(invisible())
  }
  known <- !is.na(number$values)
  rows <- key_table(c(
    columns$by, columns[["over"]], list(own_horizons(columns$truth), number$values)
  ), known)
  if (!is.null(columns$cluster)) {
    rows <- vctrs::vec_unique(key_table(c(rows, list(columns$cluster$values[known]))))[names(rows)]
  }
  if (!vctrs::vec_duplicate_any(rows)) {
    return(invisible())
  }
  warn_exactroc(c(
    "{.var {number$name}} repeats, so the same subjects are counted as if they were new ones, and
     intervals and p-values are wrong.",
    i = if (number$name == ".id") {
      "Use {.fn score_summary} or {.fn score_compare} with
       {.code over = .imp, over_type = \"imputations\"}."
    } else {
      "For repeated cross-validation, use {.fn score_summary} or {.fn score_compare} with
       {.code over = c(id, id2), over_type = \"folds\"}."
    },
    i = if (number$name == ".row") {
      "Name a column of stacked models in {.arg by}, or in {.fn score_compare}'s {.arg between}
       with {.code case = .row}."
    }
  ), "inference")
}

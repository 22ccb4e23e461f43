# Stacking results. Base R and dplyr give the stack the attributes of its first part, whose settings
# may not be true of the other rows.

# dplyr does not show a method the other parts. Rows that the template lacks can only have come from
# them, so their settings are unknown, and all but the layout is forgotten.
#' @exportS3Method dplyr::dplyr_reconstruct
dplyr_reconstruct.exactroc_result <- function(data, template) { # nolint: object_name, object_len.
  result <- restore_result(NextMethod(), template)
  if (nrow(data) > nrow(template) && !rows_come_from(data, template)) {
    settings <- result_settings(template)
    attr(result, "exactroc") <- settings[intersect(names(settings), layout_settings)]
    attr(result, "exactroc")$stacked_by <- stacking_columns(data, template)
  }
  result
}

# Without the last two, the area of a thinned curve would be drawn as its AUC.
layout_settings <- c("by", "max_points", "n")

# Where other rows repeat the scores and groups of the `first` part of a `stack`, the columns that
# plots can tell them apart by: those with one value in that part, and others after it. Numbers may
# be statistics, so they don't count.
stacking_columns <- function(stack, first) {
  known <- result_settings(first)$stacked_by
  keys <- intersect(c(result_groups(stack), result_groups(first), "predictor"), names(stack))
  stack <- plain_tibble(stack)
  ours <- seq_len(nrow(stack)) <= NROW(first)
  if (!any(vctrs::vec_in(stack[!ours, keys], stack[ours, keys]))) {
    return(known)
  }
  found <- Filter(function(name) {
    column <- stack[[name]]
    named <- is.character(column) || is.logical(column) ||
      inherits(column, c("factor", "Date", "POSIXct", "haven_labelled"))
    named && vctrs::vec_unique_count(column[ours]) == 1 && vctrs::vec_unique_count(column) > 1
  }, setdiff(names(stack), c(keys, "threshold_label", "first", "second", "class")))
  if (length(found) > 0) union(known, found) else known
}

rows_come_from <- function(data, template) {
  shared <- intersect(names(template), names(data))
  tryCatch(
    all(vctrs::vec_in(plain_tibble(data)[shared], plain_tibble(template)[shared])),
    vctrs_error = function(error) FALSE
  )
}

#' @export
rbind.exactroc_result <- function(...) {
  result <- rbind.data.frame(...)
  parts <- list(...)[!rlang::names2(list(...)) %in% names(formals(rbind.data.frame))]
  settings <- lapply(Filter(length, parts), result_settings)
  attr(result, "exactroc") <- Reduce(shared_settings, settings)
  attr(result, "exactroc")$stacked_by <- stacking_columns(result, Filter(length, parts)[[1]])
  result
}

shared_settings <- function(first, second) {
  agree <- vapply(names(first), function(name) identical(first[[name]], second[[name]]), NA)
  # A label means nothing without its column.
  agree[names(first) == "positive"] <- identical(first[c("truth", "positive")],
                                                 second[c("truth", "positive")])
  first[agree | names(first) %in% layout_settings]
}

# Stacking results. Base R and dplyr give the stack the attributes of its first part, whose settings
# may not be true of the other rows.

# dplyr does not show a method the other parts. Rows that the template lacks can only have come from
# them, so their settings are unknown, and all but the layout is forgotten.
#' @exportS3Method dplyr::dplyr_reconstruct
dplyr_reconstruct.exactroc_result <- function(data, template) { # nolint: object_name, object_len.
  result <- NextMethod()
  if (nrow(data) > nrow(template) && !rows_come_from(data, template)) {
    settings <- result_settings(template)
    attr(result, "exactroc") <- settings[intersect(names(settings), layout_settings)]
  }
  result
}

# Without the last two, the area of a thinned curve would be drawn as its AUC.
layout_settings <- c("by", "max_points", "n")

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
  result
}

shared_settings <- function(first, second) {
  agree <- vapply(names(first), function(name) identical(first[[name]], second[[name]]), NA)
  # A label means nothing without its column.
  agree[names(first) == "positive"] <- identical(first[c("truth", "positive")],
                                                 second[c("truth", "positive")])
  first[agree | names(first) %in% layout_settings]
}

# dplyr and tidyr give a table the attributes of its first part, or none.

# nolint start: object_name, object_length. These are methods of their generics.

#' @exportS3Method dplyr::dplyr_reconstruct
dplyr_reconstruct.exactroc_result <- function(data, template) {
  result <- NextMethod()
  parts <- if (nrow(data) > nrow(template)) bound_parts(data, template)
  if (is.null(parts)) restore_result(result, template) else stacked_result(result, parts)
}

#' @exportS3Method tidyr::drop_na
drop_na.exactroc_result <- function(data, ...) {
  restore_result(NextMethod(), data)
}

# nolint end

# The tables whose rows make up `data`, or NULL if `template` is the only one. bind_rows() shows a
# method only its first argument, so the others are read from its frame. Where they are not found,
# rows that the first lacks count as a part without settings.
bound_parts <- function(data, template) {
  frame <- Find(function(i) identical(sys.function(i), dplyr::bind_rows), seq_len(sys.nframe()),
                right = TRUE)
  parts <- if (!is.null(frame)) sys.frame(frame)$dots
  tables <- length(parts) > 0 && all(vapply(parts, is.data.frame, NA))
  if (tables && identical(parts[[1]], template) && sum(vapply(parts, nrow, 0L)) == nrow(data)) {
    parts
  } else if (!rows_come_from(data, template)) {
    list(template, plain_tibble(data))
  }
}

rows_come_from <- function(data, template) {
  shared <- intersect(names(template), names(data))
  tryCatch(
    all(vctrs::vec_in(plain_tibble(data)[shared], plain_tibble(template)[shared])),
    vctrs_error = function(error) FALSE
  )
}

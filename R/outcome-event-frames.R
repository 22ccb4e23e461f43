# What keeps the value of event_by() whole in base R's data frames, in vctrs and in data.table.

#' @export
as.data.frame.exactroc_event <- function(x, ...) {
  as.data.frame.model.matrix(x, ...)
}

# rbind() makes room in a matrix column by `length<-`, as.vector() and `dim<-`, and then fills it
# with `[<-`. These two carry the definition through the step in which it has no rows.
#' @export
`length<-.exactroc_event` <- function(x, value) {
  new_event(`length<-`(as.vector(as.matrix(x)), value), event_definition(x))
}

#' @export
as.vector.exactroc_event <- function(x, mode = "any") {
  if (is.null(dim(x))) x else as.vector(as.matrix(x), mode)
}

# nolint start: object_name, object_length. Methods of other packages' generics.

#' @exportS3Method vctrs::vec_proxy
vec_proxy.exactroc_event <- function(x, ...) {
  as.matrix(x)
}

#' @exportS3Method vctrs::vec_restore
vec_restore.exactroc_event <- function(x, to, ...) {
  new_event(`colnames<-`(x, colnames(to)), event_definition(to))
}

#' @exportS3Method vctrs::vec_proxy_equal
vec_proxy_equal.exactroc_event <- function(x, ...) {
  as.data.frame(unname(as.matrix(x)))
}

#' @exportS3Method vctrs::vec_proxy_compare
vec_proxy_compare.exactroc_event <- function(x, ...) {
  vec_proxy_equal.exactroc_event(x)
}

#' @exportS3Method vctrs::vec_ptype2
vec_ptype2.exactroc_event.exactroc_event <- function(x, y, ...) {
  check_same_event(x, y)
}

#' @exportS3Method vctrs::vec_cast
vec_cast.exactroc_event.exactroc_event <- function(x, to, ...) {
  check_same_event(x, to)
}

#' @export
as.list.exactroc_event <- function(x, ...) {
  vctrs::vec_chop(x)
}

# A data.table cannot hold a matrix, so there the column is a list of its rows. Given a bare list,
# data.table() keeps the column's name.
#' @exportS3Method data.table::as.data.table
as.data.table.exactroc_event <- function(x, ...) {
  as.list(x)
}

# nolint end

# Such a list as one outcome again; any other `values` as they are.
unlist_event <- function(values) {
  first <- if (rlang::is_bare_list(values) && length(values) > 0) values[[1]]
  if (inherits(first, "exactroc_event")) do.call(c, unname(values)) else values
}

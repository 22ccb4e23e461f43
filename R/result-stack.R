# Stacking results. However the parts are bound, the stack has the settings that they agree on, and
# the names of the others as its `conflicts`. Code that reads one of those stops; so a new verb or a
# new setting needs nothing here, and no plot can take a default for a setting that was lost.

# These say where the rows came from. A stack in which they differ just does not state them.
descriptive_settings <- c(
  "truth", "positive", "negative", "event", "controls", "direction", "weights", "weight_type",
  "cluster", "risks", "apparent", "partly_apparent"
)

# `table`, the rows of the data frames `parts`, as a result.
stacked_result <- function(table, parts) {
  filled <- Filter(nrow, parts)
  parts <- if (length(filled) > 0) filled else parts
  results <- Filter(is_result, parts)
  if (length(results) == 0) {
    return(plain_tibble(table))
  }
  settings <- Reduce(merge_settings, lapply(results, stored_settings))
  if (length(results) < length(parts)) {
    settings <- unverified_settings(settings)
  }
  apparent <- lapply(results, function(part) stored_settings(part)[["apparent"]])
  if (length(unique(apparent)) > 1) {
    settings$partly_apparent <- TRUE
  }
  kinds <- lapply(results, result_kinds)
  shared <- Reduce(intersect, kinds)
  if (length(shared) == 0 && !all(unlist(kinds) %in% plain_auc_kinds)) {
    settings$conflicts <- union(settings$conflicts, "verb")
  }
  found <- union(settings$stacked_by, label_columns(table, parts[[1]]))
  settings$stacked_by <- if (length(found) > 0) found
  with_result_class(table, if (length(shared) > 0) shared else kinds[[1]], settings)
}

plain_auc_kinds <- c("exactroc_auc", "exactroc_auc_interval", "exactroc_roc_summary")

merge_settings <- function(first, second) {
  names <- rlang::set_names(as.character(union(names(first), names(second))))
  merged <- lapply(names, function(name) merge_setting(name, first[[name]], second[[name]]))
  # A label means nothing without its column.
  if (is.null(merged[["truth"]])) {
    merged[c("positive", "negative")] <- NULL
  }
  lost <- vapply(merged, is.null, NA)
  conflicts <- union(merged[["conflicts"]], setdiff(names(merged)[lost], descriptive_settings))
  merged <- merged[!lost]
  merged$conflicts <- if (length(conflicts) > 0) conflicts
  merged
}

# What is true of both parts, or NULL.
merge_setting <- function(name, first, second) {
  if (isTRUE(all.equal(first, second, tolerance = 1e-12))) {
    return(first)
  }
  switch(name,
    by = , stacked_by = , conflicts = , apparent = , partly_apparent = union(first, second),
    direction = merge_directions(first, second),
    # The coarsest, so that the area of a thinned curve is never drawn as its AUC.
    max_points = , n = min(first, second),
    # A part without a level has no intervals.
    level = if (is.null(first) || is.null(second)) c(first, second)
  )
}

merge_directions <- function(first, second) {
  if (!is.null(first) && !is.null(second)) {
    turned <- names(first)[which(first != second[names(first)])]
    both <- c(first, second)
    both[!duplicated(names(both)) & !names(both) %in% turned]
  }
}

# For a stack with rows that no result vouches for. An interval is drawn without its level.
unverified_settings <- function(settings) {
  settings$level <- NULL
  merge_settings(settings, list())
}

# Columns that users added to label the parts: those with one value in the `first`. Numbers may be
# statistics, so they don't count.
label_columns <- function(stack, first) {
  own <- c(
    result_groups(stack), result_groups(first), row_name_columns, "threshold_label", "method",
    "outcome", "truth", "histogram"
  )
  Filter(function(name) {
    column <- stack[[name]]
    named <- is.character(column) || is.logical(column) ||
      inherits(column, c("factor", "Date", "POSIXct", "haven_labelled"))
    named && vctrs::vec_unique_count(first[[name]] %||% NA) <= 1
  }, setdiff(names(stack), own))
}

row_name_columns <- c("predictor", "first", "second", "class", "metric", "measure", "feature")

# The labels of a stack's parts that tell apart rows of the same score and groups.
stacking_groups <- function(result) {
  labels <- intersect(c(stored_settings(result)$stacked_by, "method"), names(result))
  if (length(labels) == 0) {
    return(character())
  }
  keys <- intersect(c(result_groups(result), row_name_columns), names(result))
  count <- function(columns) vctrs::vec_unique_count(plain_tibble(result)[columns])
  Filter(function(name) count(union(keys, name)) > count(keys), labels)
}

#' @export
rbind.exactroc_result <- function(...) {
  if (inherits(..1, "exactroc_grouped")) {
    return(dplyr::bind_rows(...))
  }
  parts <- list(...)[!rlang::names2(list(...)) %in% names(formals(rbind.data.frame))]
  parts <- lapply(Filter(length, parts), function(part) {
    if (is.data.frame(part)) part else vctrs::new_data_frame(n = 1L)
  })
  stacked_result(rbind.data.frame(...), parts)
}

# vctrs, and so purrr::list_rbind(), finds methods by the first class alone. Each kind of result has
# a plot of its own, but for the few that are drawn as another.
register_stacking <- function(namespace) {
  drawn <- sub("autoplot.", "", ls(namespace, pattern = "^autoplot[.]exactroc_"), fixed = TRUE)
  for (class in c(drawn, "exactroc_roc_cutoff", "exactroc_roc_hull", "exactroc_roc_theory")) {
    pair <- paste(class, class, sep = ".")
    registerS3method("vec_ptype2", pair, common_result, asNamespace("vctrs"))
    registerS3method("vec_cast", pair, cast_result, asNamespace("vctrs"))
  }
}

common_result <- function(x, y, ...) {
  stacked_result(vctrs::tib_ptype2(x, y, ...), list(x, y))
}

cast_result <- function(x, to, ...) {
  restore_result(vctrs::tib_cast(x, to, ...), to)
}

.onLoad <- function(libname, pkgname) {
  register_stacking(asNamespace(pkgname))
}

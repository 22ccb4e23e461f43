# Other studies of the same table: on the rows that every score has, or in finer groups.

common_rows_in_table <- function(study) {
  engine <- study$backend
  kept <- engine$census[paste0("kept", seq_along(engine$predictors))]
  if (all(vapply(kept, identical, NA, engine$census$used))) {
    return(study)
  }
  common <- changed(engine, common = TRUE)
  common$source <- source_query(common)
  common$census <- full_census(common)
  # The last pass will only compare this census, so the first is compared now.
  check_unchanged(engine)
  keys <- c(census_keys(engine), "n")
  if (!identical(common$census[keys], engine$census[keys])) {
    stop_changed()
  }
  derive_study(study, backend = with_cells(common))
}

# As split_between_in_memory(), with the census for rows.
split_between_in_table <- function(study) {
  engine <- study$backend
  sent <- engine$census[engine$levels]
  values <- restore_keys(sent[[1]], engine$key_columns[[engine$levels]])
  levels <- group_rows(list(level = values), length(values))
  unknown <- vctrs::vec_detect_missing(levels$keys$level)
  name <- study$groups$between$name
  if (sum(!unknown) < 2) {
    stop_design("{.arg between} {.var {name}} must have two or more levels to compare.")
  }
  level <- group_ids(levels, length(values))
  first <- match(seq_along(unknown), level)
  count <- nrow(study$keys)
  parent <- rep(seq_len(count), each = length(unknown))
  keys <- vctrs::vec_slice(study$keys, parent)
  keys[[name]] <- vctrs::vec_rep(levels$keys$level, count)
  finer <- changed(
    engine, groups = c(engine$groups, engine$levels), levels = NULL,
    census = changed(engine$census, id = engine$census[["split_id"]]),
    group = (engine$group - 1L) * length(unknown) + level,
    keys = vctrs::vec_cbind(
      vctrs::vec_slice(engine$keys, parent), vctrs::vec_slice(sent, rep(first, count))
    )
  )
  list(
    study = derive_study(drop_rows(study, NULL, name), groups = list(keys = keys),
                         backend = with_cells(finer)),
    parent = parent, level = rep(replace(cumsum(!unknown), unknown, NA), count),
    names = level_names(values, first[!unknown])
  )
}

# The rows that the census found to be dropped, by cell.
missing_rows <- function(study) {
  by_predictor(study, function(one) remote_cells(one)["n_missing"])$n_missing
}

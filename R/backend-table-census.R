# The first and last pass over a table: a few totals for each group and label. They give the labels,
# the groups and the class sizes, and show whether the table changed in between.

# The call's columns as `g1`..., `level1`, `label`, `stratum1`..., `weight` and `s1`..., so that no
# later statement holds a user's name. A row that lacks a level, a stratum or, if they are to be
# `common`, any score, has no scores.
source_query <- function(engine) {
  field <- function(columns, name) vapply(columns, `[[`, "", name)
  scores <- numbered("s", field(engine$scores, "number"))
  others <- c(
    field(engine$key_columns, "key"), weight = engine$weights$number,
    unfit_weight = engine$weights$unfit, numbered("unfit", field(engine$scores, "unfit")),
    numbered("kind", engine$mixable)
  )
  query <- sql_select(c(others, scores), sql_nested(engine$query))
  required <- c(
    sprintf("%s IS NOT NULL", c(engine$levels, engine$strata)),
    if (isTRUE(engine$common)) sprintf(engine$dialect$is_number, names(scores))
  )
  if (length(required) == 0) {
    return(query)
  }
  scores[] <- sql_if(paste(required, collapse = " AND "), names(scores))
  sql_select(c(names(others), scores), sql_nested(query))
}

census_keys <- function(engine) {
  c(engine$groups, engine$levels, "label")
}

# Adds the `source` and its `census`, with the keys spelt that must be.
survey_table <- function(engine) {
  engine$source <- source_query(engine)
  columns <- Filter(function(key) !is.null(key$spelling), engine$key_columns[census_keys(engine)])
  spellings <- vapply(names(columns), function(key) sprintf(columns[[key]]$spelling, key), "")
  names(spellings) <- sprintf("spelt_%s", names(columns))
  census <- full_census(engine, spellings)
  check_unmixed(names(engine$mixable), census)
  lossy <- as.logical(Map(loses_keys, census[names(columns)], census[names(spellings)], columns))
  if (any(lossy)) {
    engine$key_columns[names(columns)[lossy]] <- lapply(columns[lossy], spelt_key)
    return(survey_table(engine))
  }
  changed(engine, census = census)
}

# Counting the rows that meet a condition is slow in DuckDB. So it first takes the scores to be
# `finite`, and their sums show whether they are.
full_census <- function(engine, spellings = NULL,
                        finite = !engine$weighted && !engine$dialect$route$in_sql) {
  mixing <- mixing_totals(sprintf("kind%d", seq_along(engine$mixable)))
  ids <- c(id = group_id(engine, engine$groups),
           split_id = group_id(engine, c(engine$groups, engine$levels)))
  sums <- if (finite) {
    numbered("finite", sprintf("isfinite(SUM(s%d)) IS NOT FALSE", seq_along(engine$predictors)))
  }
  census <- take_census(engine, c(census_columns(engine, finite), mixing, sums), c(spellings, ids))
  if (any(unlist(census[names(sums)]) == 0)) {
    return(full_census(engine, spellings, finite = FALSE))
  }
  changed(census, used = census[["used"]] %||% census$n)
}

# The totals that must come out the same every time.
fingerprint_columns <- function(engine) {
  values <- c(sprintf("s%d", seq_along(engine$predictors)), if (engine$weighted) "weight")
  c(n = "COUNT(*)", checksum = engine$dialect$checksum(values))
}

census_columns <- function(engine, finite) {
  direction <- engine$direction
  dialect <- engine$dialect
  used <- if (engine$weighted) "weight > 0"
  of_score <- lapply(seq_along(direction), function(i) {
    score <- paste0("s", i)
    kept <- paste(c(used, sprintf(dialect$is_number, score)), collapse = " AND ")
    top <- sql_number(if (direction[[i]] == "higher") Inf else -Inf, dialect)
    totals <- c(
      # What is rare is quicker to count.
      kept = paste("COUNT(*) -", sql_count(sprintf("(%s) IS NOT TRUE", kept))),
      unfit = if (engine$scores[[i]]$unfit != "0 = 1") sql_count(paste0("unfit", i)),
      top = sql_count(paste(c(paste(score, "=", top), used), collapse = " AND ")),
      total = if (engine$weighted) sprintf("SUM(%s)", sql_if(kept, capped_weight(dialect)))
    )
    if (finite) {
      totals[c("kept", "top")] <- c(sprintf("COUNT(%s)", score), "0")
    }
    if (!dialect$route$in_sql) {
      totals[["checksum"]] <- kept_checksum(score, engine, if (!finite) kept)
    }
    rlang::set_names(totals, paste0(names(totals), i))
  })
  c(unlist(of_score), if (engine$weighted) weight_census_columns(dialect))
}

# Weights that are too large must reach check_weight_total(), not overflow in the engine.
capped_weight <- function(dialect) {
  sprintf("%s(ABS(weight), %s)", dialect$least, sql_number(2e300, dialect))
}

weight_census_columns <- function(dialect) {
  valid <- paste(
    sprintf(dialect$is_number, "weight"), "AND weight >= 0 AND weight <", sql_number(Inf, dialect),
    "AND NOT unfit_weight"
  )
  small <- paste("weight > 0 AND weight <", sql_number(2^53, dialect))
  c(
    used = sql_count("weight > 0"), valid = sql_count(valid),
    total = sprintf("SUM(%s)", sql_if(valid, capped_weight(dialect))),
    fractional = sql_count(sql_if(small, "weight <> FLOOR(weight)")),
    heaviest = "MAX(weight)", lightest = sprintf("MIN(%s)", sql_if("weight > 0", "weight"))
  )
}

# A row for each group and label, sorted, with the fingerprint, any further `totals`, and any
# other forms `of_keys`.
take_census <- function(engine, totals = NULL, of_keys = NULL) {
  keys <- census_keys(engine)
  totals <- c(fingerprint_columns(engine), totals)
  totals[] <- sql_double(totals, engine$dialect)
  most <- max(fetch_limit(), 1e4)
  query <- sql_select(c(keys, totals, of_keys), sql_nested(engine$source), by = keys)
  census <- run_query(engine, sprintf("%s LIMIT %.0f", query, most + 1))
  if (nrow(census) > most) {
    stop_limit(c(
      "{.arg data} has more than {show_count(most)} combinations of group and label.",
      i = "Are {.arg truth} and {.arg score} swapped? If not, use fewer groups or raise
           {.code options(exactroc.memory)}."
    ))
  }
  census[names(totals)] <- lapply(census[names(totals)], as_totals)
  vctrs::vec_slice(census, order(group_ranks(census[keys])))
}

# The last pass is needless if every score was copied since the last call, and passed check_copy().
check_unchanged <- function(engine) {
  copied <- engine$verified$scores
  engine$verified$scores <- NULL
  if (length(copied) == length(engine$predictors)) {
    return(invisible())
  }
  now <- take_census(engine)
  if (!identical(as.list(now), as.list(engine$census)[names(now)])) {
    stop_changed()
  }
}

stop_changed <- function() {
  stop_backend(c(
    "{.arg data} changed while it was being read, so there is no result.",
    i = "Try again on a table that nothing writes to, or within a transaction. Store a query that
         draws random numbers with {.fn dplyr::compute} first."
  ))
}

# As read_weights(), without the `values`.
census_weights <- function(census, column) {
  name <- column$name
  invalid <- sum(census$n - census$valid)
  if (invalid > 0) {
    stop_backend(c(
      "{.arg weights} {.var {name}} must be finite and non-negative numbers, but
       {show_count(invalid)} of them {cli::qty(min(invalid, 2))}{?is/are} not.",
      i = "Correct such rows, or give them a weight of 0 to leave them out."
    ))
  }
  check_weight_total(sum(census$total), name)
  whole <- all(census$fractional == 0)
  list(name = name, whole = whole, exact = whole && sum(census$total) < 2^53,
       type = column$type_of_weights)
}

# As read_truth(), with `is_positive` for each row of the census.
census_truth <- function(census, positive, column) {
  name <- column$name
  values <- restore_keys(census$label, column)
  rows <- seq_along(values)
  labels <- vctrs::data_frame(label = label_text(values, rows), alias = label_aliases(values, rows))
  if (length(present_labels(labels)) > 2) {
    labels$label[census$used == 0] <- NA
  }
  labels <- merge_spellings(labels, name)
  if (length(present_labels(labels)) > 2) {
    stop_extra_labels(labels, census$used, name)
  }
  choose_positive(labels, positive, name)
}

# For score `i`, a row for each group: the weight and the rows of each class, the rows dropped, any
# checksums, and whether the most positive score is infinite.
census_cells <- function(engine, i) {
  group <- engine$group
  groups <- nrow(engine$keys)
  is_positive <- engine$is_positive
  column <- function(name) engine$census[[paste0(name, i)]]
  if (any(column("unfit") > 0)) {
    stop_backend(c(
      "{.arg score} {.var {engine$predictors[[i]]}} holds text, or whole numbers of 2^53 or more,
       which can't be ranked exactly in {engine$dialect$name}.",
      i = "Convert the text to numbers, subtract a constant, or call {.fn dplyr::collect} first."
    ))
  }
  add_up <- function(values, classes) {
    sum_by(replace(values, !is_positive %in% classes, 0), group, groups)
  }
  kept <- column("kept")
  weight <- if (engine$weighted) column("total") else kept
  checksum <- column("checksum") %||% double(length(kept))
  vctrs::data_frame(
    checksum = add_up(checksum, c(TRUE, FALSE)), checksum_pos = add_up(checksum, TRUE),
    n_pos = add_up(weight, TRUE), n_neg = add_up(weight, FALSE),
    n_missing = sum_by(engine$census$used, group, groups) - add_up(kept, c(TRUE, FALSE)),
    units_pos = add_up(kept, TRUE), units_neg = add_up(kept, FALSE),
    infinite_top = add_up(column("top"), c(TRUE, FALSE)) > 0
  )
}

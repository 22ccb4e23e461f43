# DuckDB's R driver can't hand over part of a result. So a table larger than the budget is read
# once, into a folder of Parquet files, and these are fetched one at a time.

# Returns the copy's `files`, each of about `most` rows, and its `folder`, which lasts as long as
# `frame`. Several `scores` must have common rows.
copy_rows <- function(study, scores, most, frame) {
  engine <- study$backend
  folder <- temporary_folder(frame)
  complete <- all(remote_cells(only_predictor(study, 1))$n_missing == 0)
  # The census knows the weights as they are stored; copied_rows() derives any others.
  stored <- changed(engine, weight = if (engine$weighted) "weight")
  query <- numbers_query(derive_study(study, backend = stored), scores, complete)
  files <- run_query(engine, copy_sql(engine, query, folder, most))$Files[[1]]
  check_copy(study, scores, files)
  list(folder = folder, files = files)
}

# Each thread buffers a row group, and DuckDB is quickest with 2^16 rows in one.
copy_sql <- function(engine, query, folder, most) {
  group_rows <- ceiling(min(most / 4, 2^16))
  sprintf(
    "COPY (%s) TO %s (FORMAT parquet, COMPRESSION uncompressed, DICTIONARY_SIZE_LIMIT 0,
     PRESERVE_ORDER false, ROW_GROUP_SIZE %.0f, ROW_GROUPS_PER_FILE %.0f, RETURN_FILES)",
    query, sql_literal(folder, engine), group_rows, max(most %/% group_rows - 1, 1)
  )
}

# No setting shows every way to forbid files. From DuckDB 2.0 any error ends the user's open
# transaction, so the plan is tried on a second connection.
may_copy <- function(engine) {
  plan <- paste("EXPLAIN", copy_sql(engine, "SELECT 1", tempfile("exactroc"), 1))
  engine$con <- DBI::dbConnect(engine$con@driver)
  on.exit(DBI::dbDisconnect(engine$con))
  tryCatch(is.data.frame(run_query(engine, plan)), exactroc_error_backend = function(error) FALSE)
}

from_copy <- function(engine, files) {
  sprintf("read_parquet([%s], hive_partitioning = false)", sql_list(sql_literal(files, engine)))
}

# The rows of one file, which is then removed to make room.
copied_rows <- function(engine, file) {
  on.exit(unlink(file))
  columns <- if (engine$weighted) sprintf("* REPLACE (%s AS weight)", engine$weight) else "*"
  run_query(engine, sql_select(columns, from_copy(engine, file)))
}

# Each group and class must have the rows and the checksums that the census found.
check_copy <- function(study, scores, files) {
  engine <- study$backend
  keys <- if (length(engine$groups) > 0) "id"
  hashes <- score_hashes(names(scores), engine)
  sums <- c(n = "COUNT(positive)", numbered("all", sprintf("SUM(%s)", hashes)),
            numbered("pos", sum_where(hashes, "positive")))
  sums[] <- sql_double(sums, engine$dialect)
  found <- run_query(engine, sql_select(c(keys, sums), from_copy(engine, files), by = keys))
  cell <- if (is.null(keys)) 1L else id_cells(study, found$id)
  total <- function(name) sum_by(as_totals(found[[name]]), cell, nrow(study$keys))
  for (i in seq_along(scores)) {
    one <- only_predictor(study, i)
    expected <- unlist(remote_cells(one)[c("checksum", "checksum_pos")])
    gap <- c(total(paste0("all", i)), total(paste0("pos", i))) - expected
    # Long sums arrive rounded, and the census has one for each spelling of a label.
    if (any(total("n") != kept_rows(one), abs(gap) > expected * 2^-48)) {
      stop_changed()
    }
  }
  engine$verified$scores <- union(engine$verified$scores, scores)
}

# For the census: the checksum of the rows whose `score` is `kept`, which without a condition are
# those that have one. A hash for all rows is much the quicker, and NULL has one like any value.
kept_checksum <- function(score, engine, kept = NULL) {
  hashes <- score_hashes(c(score, sql_double("NULL", engine$dialect)), engine)
  if (is.null(kept)) {
    sprintf("SUM(%s) - (COUNT(*) - COUNT(%s)) * %s", hashes[[1]], score, hashes[[2]])
  } else {
    sum_where(hashes[[1]], kept)
  }
}

score_hashes <- function(scores, engine) {
  sprintf(duckdb_row_hash, paste0(scores, if (engine$weighted) ", weight"))
}

# A mask takes DuckDB half as long as a filter or a product.
sum_where <- function(integers, condition) {
  sprintf("SUM(%s & -CAST(%s AS INTEGER))", integers, condition)
}

# Where a streamed table is larger than the budget, it is read once, and dealt into a temporary file
# for each range of scores. DuckDB's R driver can't hand over part of a result, so the engine first
# writes the rows to a file of its own, whose parts it can find without a scan.

# A list with a function for each range, most positive first, that gives its rows as fetch_rows()
# does. A range has about `most` rows. The files last until the function whose frame is `frame`
# ends.
range_readers <- function(study, most, unit, frame = parent.frame()) {
  count <- ceiling(sum(kept_rows(study)) / most)
  if (count <= 1) {
    return(list(function() fetch_rows(study, rows_query(study), unit)))
  }
  folder <- tempfile("exactroc")
  on_exit_of(frame, function() unlink(folder, recursive = TRUE))
  dir.create(folder)
  copy <- file.path(folder, "rows.parquet")
  on.exit(unlink(copy))
  from <- copy_rows(study, copy)
  sample <- sample_copy(study, from, count)
  cuts <- unique(sample_cuts(sample, count))
  # A score that alone has many rows is a range of its own, which the engine adds up.
  tied <- tabulate(match(sample, cuts), length(cuts)) > length(sample) / count / 10
  is_tied <- if (any(tied)) {
    sprintf("score IN (%s)", sql_list(sql_number(cuts[tied], study$backend$dialect)))
  }
  ties <- if (any(tied)) fetch_rows(study, from, unit, is_tied, added = TRUE)
  spilt <- deal_rows(study, from, unit, sprintf("NOT %s", is_tied), cuts, most, folder)
  readers <- c(
    lapply(seq_along(spilt$sizes), function(range) function() read_spilt(spilt, range)),
    lapply(cuts[tied], function(cut) function() vctrs::vec_slice(ties, ties$score == cut))
  )
  readers[order(c(seq_along(spilt$sizes), which(tied) + 0.5), decreasing = is_higher(study))]
}

# Returns the copy as a table, with the column `file_row_number`.
copy_rows <- function(study, file) {
  engine <- study$backend
  path <- sql_literal(file, engine)
  options <- sql_list(
    "FORMAT parquet, COMPRESSION uncompressed",
    if (utils::packageVersion("duckdb") >= "1.3") "DICTIONARY_SIZE_LIMIT 0, PRESERVE_ORDER false"
  )
  copy <- sprintf("COPY (%s) TO %s (%s)", sql_select("*", rows_query(study)), path, options)
  copied <- run_query(engine, copy, statement = TRUE)
  if (copied$rows != sum(kept_rows(study))) {
    stop_changed()
  }
  sprintf("read_parquet(%s, file_row_number = true, hive_partitioning = false)", path)
}

# About 2,000 scores for each of `count` ranges. Whole blocks of 2,048 rows are cheaper to draw than
# single rows, and 200 of them to a range are enough even where the table is sorted.
sample_copy <- function(study, from, count) {
  percent <- min(ceiling(100 * 200 * 2048 * count / sum(kept_rows(study))), 100)
  if (percent < 100) {
    from <- sql_nested(sprintf("SELECT score FROM %s USING SAMPLE %.0f%% (system)", from, percent))
  }
  sample_scores(study, 2000 * count * 100 / percent, from)
}

# Returns the `sizes` of the ranges that `cuts` end, a `prototype` of their rows, and their `files`
# by column.
deal_rows <- function(study, from, unit, where, cuts, most, folder) {
  count <- sum(kept_rows(study))
  step <- min(ceiling(most), 2^22)
  sizes <- double(length(cuts) + 1)
  show_progress <- progress_bar("Sorting scores into ranges", count)
  for (first in seq(0, count - 1, by = step)) {
    part <- sprintf("file_row_number >= %.0f AND file_row_number < %.0f", first, first + step)
    rows <- fetch_rows(study, from, unit, c(part, where))
    files <- lapply(names(rows), function(name) file.path(folder, paste0(name, seq_along(sizes))))
    sizes <- sizes + native(cpp_deal_rows(rows$score, cuts, rows, lapply(files, enc2native)))
    show_progress(min(first + step, count))
    prototype <- vctrs::vec_slice(rows, 0)
    large <- nrow(rows) > 5e5
    rows <- NULL
    if (large) gc(full = FALSE)
  }
  list(sizes = sizes, prototype = prototype, files = files)
}

read_spilt <- function(spilt, range) {
  if (spilt$sizes[[range]] == 0) {
    return(spilt$prototype)
  }
  vctrs::new_data_frame(Map(function(like, files) {
    on.exit(unlink(files[[range]]))
    readBin(files[[range]], typeof(like), spilt$sizes[[range]])
  }, spilt$prototype, spilt$files))
}

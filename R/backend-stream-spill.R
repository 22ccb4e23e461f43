# Where a streamed table is larger than the budget, DuckDB reads it once, into an uncompressed
# Parquet file: its R driver can't hand over part of a result. Each number lies in that file as its
# 64-bit hash, which loses nothing, and the core restores and orders them where they are
# (src/core/input/spill.h).

# A list with a function for each range, most positive first, that gives its rows as fetch_rows()
# does. A range has at most about `most` rows. The file lasts as long as `frame`.
range_readers <- function(study, most, unit, frame = parent.frame()) {
  total <- sum(kept_rows(study))
  if (total <= most) {
    return(list(function() with_squares(fetch_rows(study), unit)))
  }
  # Past a few million rows, a longer range only takes more memory.
  most <- min(most, 2^23)
  count <- ceiling(1.1 * total / most)
  # A range is read from every block, so that many ranges call for long blocks. Otherwise DuckDB is
  # quickest with 2^16 rows, which it buffers for each thread, or half as many in a small budget.
  block_rows <- max(min(1000 * count, most), 2^15, min(most / 32, 2^16))
  spill <- copy_rows(study, c(score = score_fields(study)), block_rows, frame)
  sample <- native(cpp_sample_spill(spill, min(2000 * count / total, 1), machine()))
  spill <- deal_rows(spill, unique(sample_cuts(sort(sample), count)))
  note_checksum(study$backend, spill$checksum)
  # In a heap that only just holds a range, R would collect all its garbage for each of them.
  native(cpp_room_for_spill(2 * most * fetched_bytes(study, unit)))
  read <- function(parts, blocks = seq_along(spill$rows)) {
    with_squares(read_spill(spill, parts, blocks), unit)
  }
  sizes <- diff(rowSums(spill$starts)[c(TRUE, FALSE)])
  readers <- lapply(batches_of(sizes, most), function(parts) {
    # Every second part is one score, which may have any number of rows.
    if (length(parts) > 1 || parts %% 2 == 1) {
      return(function() read(parts))
    }
    function() {
      sums <- lapply(block_batches(spill, parts, most), function(at) add_up_rows(read(parts, at)))
      add_up_rows(vctrs::vec_rbind(!!!sums))
    }
  })
  if (is_higher(study)) rev(readers) else readers
}

# `visit(rows)` for batches of at most about `most` rows, in no order, with all of a study's scores.
spilt_batches <- function(study, most, visit) {
  spill <- copy_rows(study, rlang::set_names(score_fields(study)), min(most, 2^15), environment())
  spill <- deal_rows(spill, double())
  lapply(block_batches(spill, 1, most), function(blocks) visit(read_spill(spill, 1, blocks)))
}

# Returns the copy's `file`, the names of its `columns`, and for each block its `rows`
# and the `places` of its columns' values.
copy_rows <- function(study, scores, block_rows, frame) {
  engine <- study$backend
  file <- tempfile("exactroc", fileext = ".parquet")
  on_exit_of(frame, function() unlink(file))
  path <- sql_literal(file, engine)
  first <- only_predictor(study, 1)
  # A filter would add a third to the time, and doubles in place of their hashes as much again.
  query <- numbers_query(study, scores, complete = all(remote_cells(first)$n_missing == 0),
                         form = "hash(CAST(%s AS DOUBLE))")
  copied <- run_query(engine, statement = TRUE, sprintf(
    "COPY (%s) TO %s (FORMAT parquet, PARQUET_VERSION V1, COMPRESSION uncompressed,
     DICTIONARY_SIZE_LIMIT 0, PRESERVE_ORDER false, ROW_GROUP_SIZE %.0f)",
    query, path, ceiling(min(block_rows, 2^21))
  ))
  if (copied$rows != sum(kept_rows(first))) {
    stop_changed()
  }
  c(list(file = enc2native(file)), plain_layout(engine, path))
}

# Where a block's column is one page of plain values, none of them missing, they are its last bytes.
plain_layout <- function(engine, path) {
  chunks <- run_query(engine, sprintf(
    "SELECT path_in_schema AS name, encodings, CAST(num_values AS INTEGER) AS n,
     CAST(data_page_offset AS DOUBLE) AS start, CAST(total_compressed_size AS DOUBLE) AS size,
     stats_null_count > 0 AS gaps
     FROM parquet_metadata(%s) ORDER BY row_group_id, column_id", path
  ))
  if (any(chunks$gaps, na.rm = TRUE)) {
    stop_changed()
  }
  classes <- chunks$name == "positive"
  before <- chunks$size - ifelse(classes, ceiling(chunks$n / 8), 8 * chunks$n)
  # The headers of two pages would take 46 bytes or more.
  plain <- chunks$encodings == "PLAIN" & before > 0 & before < 46
  if (!all(plain) || .Platform$endian != "little") {
    stop_backend(c(
      "This version of DuckDB lays out its files in a way that exactroc can't read.",
      i = "Update exactroc, or raise {.code options(exactroc.memory)} until the rows fit."
    ))
  }
  list(columns = unique(chunks$name), rows = chunks$n[classes],
       places = matrix(chunks$start + before, ncol = sum(classes)))
}

# Adds the scores' `checksum`, and the `starts` of the slots, with a column for each block.
deal_rows <- function(spill, cuts) {
  dealt <- native(cpp_deal_spill(spill, cuts, machine()))
  if (!dealt$complete) {
    stop_changed()
  }
  changed(spill, starts = matrix(dealt$starts, ncol = length(spill$rows)),
          checksum = dealt$checksum)
}

# The rows of `starts` that bound the slots of consecutive `parts`.
part_bounds <- function(parts) {
  seq(2 * min(parts) - 1, 2 * max(parts) + 1)
}

read_spill <- function(spill, parts, blocks) {
  starts <- spill$starts[part_bounds(parts), blocks, drop = FALSE]
  found <- native(cpp_read_spill(spill, blocks, starts, machine()))
  vctrs::new_data_frame(rlang::set_names(found, spill$columns))
}

block_batches <- function(spill, part, most) {
  batches_of(c(diff(spill$starts[range(part_bounds(part)), , drop = FALSE])), most)
}

# The positions of the `sizes` above 0, in batches that add up to at most `most` or have one member.
batches_of <- function(sizes, most) {
  at <- which(sizes > 0)
  fill <- function(sum, size) if (sum + size > most) size else sum + size
  filled <- Reduce(fill, as.double(sizes[at]), accumulate = TRUE)
  unname(split(at, cumsum(filled == sizes[at])))
}

# Rows of one score become a row for each group and class, with their number as `n`.
add_up_rows <- function(rows) {
  groups <- group_rows(as.list(rows)[intersect(c("id", "positive"), names(rows))], nrow(rows))
  of_row <- group_ids(groups, nrow(rows))
  count <- nrow(groups$keys)
  sums <- lapply(rows[intersect(c("n", "weight", "squares"), names(rows))], sum_by, of_row, count)
  n <- sums[["n"]] %||% as.double(diff(groups$starts))
  sums <- changed(sums, n = n, weight = sums[["weight"]] %||% n)
  vctrs::data_frame(groups$keys, score = rows$score[seq_len(count)], !!!sums)
}

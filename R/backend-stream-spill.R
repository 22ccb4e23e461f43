# The copy of a large table is dealt into ordered ranges of scores, in a file that the core writes
# and reads (src/core/input/spill.h).

# A list with a function for each range, most positive first, that gives its rows as fetch_rows()
# does. A range has at most about `most` rows. The file lasts as long as `frame`.
range_readers <- function(study, most, unit, frame = parent.frame()) {
  total <- sum(kept_rows(study))
  if (total <= most) {
    return(list(function() with_squares(fetch_rows(study), unit)))
  }
  # Past a few million rows, a longer range only takes more memory.
  most <- min(most, 2^23)
  spill <- spill_rows(study, ceiling(1.1 * total / most), most, frame)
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

# For `count` ranges, returns the `file` and the names of its `columns`. For each block it has the
# `rows`, the rows `before` it, and a column of the `starts` of its slots.
spill_rows <- function(study, count, most, frame) {
  engine <- study$backend
  # A range is read from every block, so that many ranges call for long blocks. Otherwise DuckDB
  # hands over 2^20 rows at a time most quickly, and fewer than 2^15 aren't worth a statement.
  block_rows <- max(min(max(1000 * count, 2^20), most), 2^15)
  copy <- copy_rows(study, c(score = score_fields(study)), block_rows, frame)
  # With 2,000 draws for each, a range's size has a standard error of 2%.
  sample <- run_query(engine, sprintf(
    "SELECT * FROM %s USING SAMPLE reservoir(%.0f ROWS)", from_copy(engine, copy$files),
    min(2000 * count, sum(kept_rows(study)))
  ))
  cuts <- unique(sample_cuts(sort(sample$score), count))
  file <- enc2native(file.path(copy$folder, "ranges"))
  starts <- do.call(cbind, lapply_slow(seq_along(copy$files), function(i) {
    # As many blocks as make a range may wait for one collection.
    if (i %% max(most %/% block_rows, 1) == 0) collect_after(most)
    rows <- copied_rows(engine, copy$files[[i]])
    native(cpp_append_spill(file, rows, cuts, machine())) %||% stop_no_room()
  }))
  rows <- starts[nrow(starts), ]
  list(file = file, columns = names(sample), starts = starts, rows = rows,
       before = cumsum(as.double(rows)) - rows)
}

# The rows of `starts` that bound the slots of consecutive `parts`.
part_bounds <- function(parts) {
  seq(2 * min(parts) - 1, 2 * max(parts) + 1)
}

read_spill <- function(spill, parts, blocks) {
  starts <- spill$starts[part_bounds(parts), blocks, drop = FALSE]
  found <- native(cpp_read_spill(spill$file, length(spill$columns) - 1L, spill$before[blocks],
                                 spill$rows[blocks], starts, machine()))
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

# Embedded engines: ordered ranges of scores are fetched one at a time, and go through the same C++
# code as a data frame.

streamed_ranges <- function(study, merged, statistics) {
  unit <- if (length(statistics) > 0) statistics[[1]]$unit
  columns <- statistic_columns(statistics)
  quick <- length(statistics) == 0 && !study$backend$weighted
  streamed <- stream_ranges(study, if (quick) 12 else 48, unit, function(range) {
    native(cpp_merge_rows(merged, range$cells, range$input, machine()))
    if (length(statistics) == 0) {
      return(NULL)
    }
    out <- native(if (is.null(unit)) {
      cpp_statistics(range$input, machine(), statistics)
    } else {
      cpp_row_deviations(range$input, machine(), range$squares)
    })
    rows <- vctrs::data_frame(cell = range$cells, !!!value_columns(out$values, columns))
    list(rows = rows, ends = out$ends)
  })
  none <- vctrs::data_frame(cell = integer(), !!!rlang::rep_named(columns, list(double())))
  vctrs::vec_rbind(none, !!!streamed$rows)
}

streamed_points <- function(study, pick) {
  pick$origin <- FALSE
  fetched <- 0
  streamed <- stream_ranges(study, if (wants_every_point(pick)) 100 else 36, NULL, function(range) {
    own <- if (pick$kind == "across") changed(pick, rates = pick$rates[range$cells]) else pick
    out <- native(cpp_points(range$input, machine(), own))
    fetched <<- fetched + length(out$points$tp)
    check_curve_size(study, fetched, pick)
    points <- vctrs::data_frame(
      cell = rep.int(range$cells, out$cells$size), score = out$points$threshold,
      tp = out$points$tp, fp = out$points$fp
    )
    points <- vctrs::vec_slice(points, points$tp + points$fp > 0)
    list(rows = if (pick$kind == "across") vctrs::vec_unique(points) else points, ends = out$ends)
  })
  none <- vctrs::data_frame(cell = integer(), score = double(), tp = double(), fp = double())
  list(points = vctrs::vec_rbind(none, !!!streamed$rows), ends = streamed$ends)
}

# Calls `visit(range)` on each range, most positive first. It returns NULL, or its `rows` and the
# `ends` that the core found; these are collected, and carried on. `core_bytes` is what the core
# needs for a row, and `unit` asks for squared weights.
stream_ranges <- function(study, core_bytes, unit, visit) {
  cells <- remote_cells(study)
  left <- cbind(cells$units_pos, cells$units_neg)
  totals <- cbind(cells$n_pos, cells$n_neg)
  ends <- no_ends(study)
  most <- min(memory_budget() / (core_bytes + fetched_bytes(study, unit)), limits$rows / 4)
  readers <- range_readers(study, most, unit)
  rows <- vector("list", length(readers))
  all_rows <- sum(left)
  show_progress <- progress_bar("Reading scores", all_rows)
  for (i in seq_along(readers)) {
    if (length(readers) > 1) collect_after(most)
    range <- as_range(study, readers[[i]]())
    at <- range$cells
    left[at, ] <- left[at, ] - range$rows
    # See close_range() in src/core/stats/ranges.h.
    total <- replace(totals[at, , drop = FALSE], left[at, ] == 0, NaN)
    range$input <- core_input(range$study, context = cbind(ends$tp[at], ends$fp[at], total))
    out <- if (range$study$n > 0) visit(range)
    if (!is.null(out)) {
      rows[[i]] <- out$rows
      ends[at, ] <- list(out$ends$tp, out$ends$fp, ends$runs[at] + out$ends$runs)
    }
    show_progress(all_rows - sum(left))
    range <- NULL
  }
  if (any(left != 0)) {
    stop_changed()
  }
  list(rows = rows, ends = ends)
}

# R would let several long batches of `rows` pile up before it collected the first.
collect_after <- function(rows) {
  if (rows > 5e5) gc(full = FALSE)
}

# A row is 12 bytes in R, and for a moment as many in the engine, which are partly reused by the
# core. Groups add their keys and an order.
fetched_bytes <- function(study, unit) {
  engine <- study$backend
  16 + 16 * (engine$weighted + !is.null(unit)) + 32 * length(engine$groups)
}

# The rows that count, as numbers alone: `positive`, the `scores`, and any `id` and `weight`.
numbers_query <- function(study, scores = c(score = score_fields(study)), complete = FALSE) {
  engine <- study$backend
  numbers <- c(names(scores), id = group_id(engine, engine$groups), if (engine$weighted) "weight")
  sql_select(c("positive", numbers), rows_query(study, scores, complete))
}

# Groups travel as a hash of their `keys`, which is far quicker than text.
group_id <- function(engine, keys) {
  if (length(keys) > 0 && !engine$dialect$route$in_sql) {
    sprintf("CAST(hash(%s) >> 11 AS DOUBLE)", sql_list(keys))
  }
}

id_cells <- function(study, ids) {
  cell <- study$backend$group[vctrs::vec_match(ids, study$backend$census$id)]
  if (anyNA(cell)) stop_changed() else cell
}

fetch_rows <- function(study) {
  run_query(study$backend, numbers_query(study))
}

with_squares <- function(rows, unit) {
  if (is.null(unit)) rows else vctrs::vec_cbind(rows, squares = (rows$weight / unit)^2)
}

# The range's `study`, the `cells` that are its groups, their `rows` of each class, and `squares`.
as_range <- function(study, found) {
  groups <- group_rows(as.list(found)[names(found) == "id"], nrow(found))
  list(
    study = range_study(study, list(found$score), found$positive, found[["weight"]], groups),
    cells = if (length(groups$keys) > 0) id_cells(study, groups$keys$id) else 1L,
    rows = rows_by_class(found, groups), squares = found[["squares"]]
  )
}

# A matrix of groups by class, positives first.
rows_by_class <- function(found, groups) {
  count <- nrow(groups$keys)
  if (is.null(groups$order) && is.null(found[["n"]])) {
    positives <- sum(found$positive)
    return(cbind(positives, nrow(found) - positives))
  }
  slot <- group_ids(groups, nrow(found)) + count * !found$positive
  matrix(if (is.null(found[["n"]])) tabulate(slot, 2 * count) else sum_by(found$n, slot, 2 * count),
         ncol = 2)
}

# Fetched rows as a study in memory. `groups` is as group_rows() gives it.
range_study <- function(study, scores, positive, weights, groups) {
  derive_study(
    study, outcome = list(truths = list(flag_truth(positive))),
    scores = changed(study$scores, values = scores),
    design = list(weights = list(values = weights, exact = study$backend$whole)), groups = groups,
    backend = memory_backend(), n = length(positive)
  )
}

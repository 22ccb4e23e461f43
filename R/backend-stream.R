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
      cpp_row_spreads(range$input, machine(), range$squares)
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
    range <- as_range(study, readers[[i]]())
    at <- range$cells
    left[at, ] <- left[at, ] - range$rows
    # See close_range() in src/core/stats/ranges.h.
    total <- replace(totals[at, , drop = FALSE], left[at, ] == 0, NaN)
    range$input <- core_input(range$study, context = cbind(ends$tp[at], ends$fp[at], total))
    out <- if (length(at) > 0) visit(range)
    if (!is.null(out)) {
      rows[[i]] <- out$rows
      ends[at, ] <- list(out$ends$tp, out$ends$fp, ends$runs[at] + out$ends$runs)
    }
    show_progress(all_rows - sum(left))
    # R would let several ranges pile up before it collected the first.
    large <- range$study$n > 5e5
    range <- NULL
    if (large) gc(full = FALSE)
  }
  if (any(left != 0)) {
    stop_changed()
  }
  list(rows = rows, ends = ends)
}

# A row is 12 bytes in R, and for a moment as many in the engine, which are partly reused by the
# core. Groups add their keys and an order.
fetched_bytes <- function(study, unit) {
  engine <- study$backend
  16 + 16 * (engine$weighted + !is.null(unit)) + 32 * length(engine$groups)
}

# The rows of `from`: their `score`, `positive` and any `cell`, `weight` and `squares`. Rows that
# are alike may be `added` up, and then have their number as `n`.
fetch_rows <- function(study, from, unit, where = NULL, added = FALSE) {
  engine <- study$backend
  keys <- c(engine$groups, "score", "positive")
  values <- c(
    weight = if (engine$weighted || added) row_weight(engine), n = if (added) "1",
    squares = if (!is.null(unit)) squared_weight(unit, engine$dialect)
  )
  if (added) {
    values[] <- sql_double(sprintf("SUM(%s)", values), engine$dialect)
  }
  found <- run_query(engine, sql_select(c(keys, values), from, where, if (added) keys))
  if (length(engine$groups) > 0) {
    found$cell <- match_cells(study, found)
  }
  found[setdiff(names(found), engine$groups)]
}

# The range's `study`, the `cells` that are its groups, their `rows` of each class, and `squares`.
as_range <- function(study, found) {
  groups <- group_rows(as.list(found)[names(found) == "cell"], nrow(found))
  list(
    study = range_study(study, list(found$score), found$positive, found[["weight"]], groups),
    cells = groups$keys$cell %||% 1L, rows = class_rows(found, groups),
    squares = found[["squares"]]
  )
}

# A matrix of groups by class, positives first.
class_rows <- function(found, groups) {
  count <- nrow(groups$keys)
  if (is.null(groups$order) && is.null(found[["n"]])) {
    return(cbind(sum(found$positive), nrow(found) - sum(found$positive)))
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

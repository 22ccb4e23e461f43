# Points of a remote curve. The engine narrows them down, and the C++ core makes the choice.

points_in_table <- function(study, pick) {
  scores <- length(study$predictors)
  parts <- lapply(seq_len(scores), function(i) {
    for (field in intersect(c("thresholds", "rates"), names(pick))) {
      pick[[field]] <- rep_len(pick[[field]], cell_count(study))[cell_predictor(study) == i]
    }
    part <- known_points(only_predictor(study, i), c(pick, limit = fetch_limit() %/% scores))
    part$points$cell <- (part$points$cell - 1L) * scores + i
    part
  })
  check_unchanged(study$backend)
  cells <- vctrs::vec_interleave(!!!lapply(parts, `[[`, "cells"))
  known <- vctrs::vec_rbind(!!!lapply(parts, `[[`, "points"))
  known <- vctrs::vec_slice(known, order(known$cell, method = "radix"))
  cells$size <- tabulate(known$cell, nrow(cells))
  no_scores <- rep(list(double()), scores)
  input <- core_input(range_study(study, no_scores, logical(), NULL, study$groups))
  curve <- native(cpp_settle_points(input, machine(), pick, cells, known))
  cells$size <- curve$size
  list(
    cells = cells[c("n_pos", "n_neg", "n_missing", "size")],
    points = vctrs::new_data_frame(curve$points)
  )
}

# The `cells` of one predictor with their `runs`, and candidate `points` in the order of the curve.
known_points <- function(study, pick) {
  find <- if (pick$kind == "at") points_around else route_of(study)$candidate_points
  found <- find(study, pick)
  cells <- remote_cells(study)
  cells[c("n_pos", "n_neg", "runs")] <- found$ends[c("tp", "fp", "runs")]
  list(cells = cells, points = in_curve_order(found$points, study))
}

in_curve_order <- function(points, study) {
  along <- if (is_higher(study)) -points$score else points$score
  vctrs::vec_slice(points, order(points$cell, along, method = "radix"))
}

# The longest list of thresholds or rates that is written into a statement.
most_cuts <- 2000

# Given thresholds need no sorting of the table: only the totals between neighbouring ones.
points_around <- function(study, pick) {
  cuts <- unique(as.double(unlist(pick$thresholds)))
  cuts <- cuts[!is.na(cuts)]
  if (length(cuts) > most_cuts) {
    return(route_of(study)$candidate_points(study, c(pick_curve(origin = FALSE), pick["limit"])))
  }
  totalled_points(study, sql_range_number(cuts, is_higher(study), study$backend$dialect))
}

# The point at the end of each `stretch`: SQL that numbers consecutive scores alike.
totalled_points <- function(study, stretch) {
  engine <- study$backend
  rows <- sql_nested(sql_select(c("*", stretch = stretch), rows_query(study)))
  found <- run_query(engine, sql_select(
    c(engine$groups, last = if (is_higher(study)) "MIN(score)" else "MAX(score)",
      class_sums(row_weight(engine), engine$dialect)),
    rows, by = c(engine$groups, "stretch")
  ))
  points <- in_curve_order(vctrs::data_frame(
    cell = match_cells(study, found), score = as.double(found$last),
    tp = as.double(found$pos), fp = as.double(found$neg)
  ), study)
  ends <- no_ends(study)
  for (count in c("tp", "fp")) {
    points[[count]] <- stats::ave(points[[count]], points$cell, FUN = cumsum)
    ends[[count]][points$cell] <- points[[count]]
  }
  ends$runs <- as.double(tabulate(points$cell, nrow(ends)))
  list(points = points, ends = ends)
}

# SQL for the sum of `value` in each class.
class_sums <- function(value, dialect, suffix = "") {
  sums <- sprintf("SUM(%s)", c(sql_if("positive", value, "0"), sql_if("positive", "0", value)))
  rlang::set_names(sql_double(sums, dialect), paste0(c("pos", "neg"), suffix))
}

no_ends <- function(study) {
  zeros <- double(nrow(study$keys))
  vctrs::data_frame(tp = zeros, fp = zeros, runs = zeros)
}

wants_every_point <- function(pick) {
  is.infinite(pick$whole_below)
}

check_curve_size <- function(study, points, pick) {
  if (wants_every_point(pick) && points > pick$limit) {
    stop_limit(c(
      "The curve of {.var {study$predictors}} has more than {show_count(pick$limit)} points, too
       many to fetch from {study$backend$dialect$name}.",
      i = "Set {.arg max_points} for a subset of the exact points; in {.fn roc_metrics}, give up to
           2,000 values of {.arg threshold}.",
      i = "Or raise {.code options(exactroc.memory)}: a point takes 200 bytes of it."
    ))
  }
}

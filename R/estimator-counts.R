# Measures at a threshold. They depend on a row only through which of the four counts it adds to.

count_names <- c("tp", "fn", "fp", "tn")

# `at_points(points)` gives the `estimate` at each point, and its derivative `by_count`: a matrix by
# point and count.
count_measure <- function(name, title, place, at_points, by_class = FALSE, needs = NULL,
                          topic = "threshold", test = "wald", test_args = NULL, ...) {
  value <- function(analysis) at_points(slot_curve(analysis)$points)
  measure(
    name, title, place, function(analysis) value(analysis)$estimate,
    derivatives = function(analysis) count_derivatives(analysis, value(analysis)$by_count),
    in_batch = function(analysis, rows) count_derivatives(analysis, value(analysis)$by_count, rows),
    moments = function(analysis) {
      if (analysis$task != "paired" && is_simple_design(analysis$study)) {
        count_moments(slot_curve(analysis)$points, value(analysis)$by_count, by_class)
      }
    },
    test_args = function(analysis, spread) {
      by_count <- value(analysis)$by_count
      padding <- unseen_count_variance(analysis, by_count)
      # Either of two paired scores may miss an unseen row. The test of a rate has its own remedy.
      if (analysis$task == "paired" && test == "wald") {
        padding <- 2 * (padding %||% 0) + discordant_variance(analysis, spread, by_count)
      }
      c(if (!is.null(test_args)) test_args(analysis, spread), list(padding = padding))
    },
    by_class = by_class, topic = topic, test = test, needs = c("classes", "threshold", needs), ...
  )
}

# As `at_points`, for a `share` that names the counts that are hits, and those that are misses.
count_share <- function(points, share) {
  each_point <- function(names) outer(rep(1, nrow(points)), count_names %in% names)
  total <- count_of(share, points)
  estimate <- ratio(count_of(share[[1]], points), total)
  list(estimate = estimate,
       by_count = (each_point(share[[1]]) - estimate * each_point(unlist(share))) / total)
}

# Independent rows of equal weight need not be seen again, so this serves a table too.
count_moments <- function(points, by_count, by_class) {
  squares <- as.matrix(points[count_names]) * by_count^2
  first <- if (by_class) c(1, 1, 0, 0) else c(1, 1, 1, 1)
  new_moments(drop(squares %*% first), points$tp + points$fn, drop(squares %*% (1 - first)),
              points$fp + points$tn, pooled = !by_class)
}

# The `points` of the slot, one for each cell, and where they are `at` in threshold_curve().
slot_curve <- function(analysis) {
  curve <- threshold_curve(analysis)
  size <- curve$cells$size
  at <- replace(cumsum(size) - size + analysis$slot, size < analysis$slot, NA)
  list(points = vctrs::vec_slice(curve$points, at), at = at)
}

# Each score is ranked once for all its thresholds.
threshold_curve <- function(analysis) {
  shared(analysis, "curve", {
    curve <- points_at(analysis$study, analysis$thresholds)
    counted(analysis, curve$cells)
    curve$points$lacks_risks <- rep.int(lacks_risks(analysis$study, curve$cells), curve$cells$size)
    curve
  })
}

# `batch` is a study of some of a table's rows.
count_derivatives <- function(analysis, by_count, batch = NULL) {
  study <- batch %||% analysis$study
  by_count[!is.finite(by_count)] <- 0
  # Most calls have one threshold. Keeping those of many would take too much memory.
  entries <- if (is.null(batch) && analysis$slot == 1) {
    shared(analysis, "count entries", count_entries(analysis, study))
  } else {
    count_entries(analysis, study)
  }
  each_score(analysis, study = study, function(one, cells) {
    sampled_derivative(one, by_count[entries[[cell_predictor(study, c(cells, 1L)[[1]])]]])
  })
}

# For each score, where each of grouped_rows() is in a matrix by cell and count.
count_entries <- function(analysis, study) {
  points <- slot_curve(analysis)$points
  each_score(analysis, study = study, function(one, cells) {
    rows <- called_rows(one, vctrs::vec_slice(points, cells))
    cells[rows$group] + nrow(points) * (3L - 2L * rows$positive - rows$called)
  })
}

# sampled_rows(), and whether each is `called` positive at its group's point.
called_rows <- function(study, points) {
  rows <- sampled_rows(study)
  # A censored row can reach a threshold that no row with a class does.
  rows$called <- is_called(study, scored_rows(study, rows), changed(points, tp = 1))
  rows
}

# What an unseen row adds, if the score gets it wrong; NULL where there is none.
unseen_count_variance <- function(analysis, by_count) {
  if (!is.null(unseen_row(analysis))) {
    weights <- unseen_weights(analysis$study, class_counts(analysis), TRUE)
    errors <- match(c("fn", "fp"), count_names)
    (weights$pos * by_count[, errors[[1]]])^2 + (weights$neg * by_count[, errors[[2]]])^2
  }
}

# A paired difference rests on the rows that only one score gets right. Where one of a class's
# counts is under three rows, and less so up to six, this is what one more such row adds.
discordant_variance <- function(analysis, spread, by_count) {
  counts <- as.matrix(slot_curve(analysis)$points[count_names])
  of_class <- function(columns, rows) {
    weight <- rowSums(counts[, columns, drop = FALSE]) / rows
    step <- weight * (by_count[, columns[[1]]] - by_count[, columns[[2]]])
    step^2 * clamp(2 - pmin.int(counts[, columns[[1]]], counts[, columns[[2]]]) / weight / 3)
  }
  rows <- effective_rows(analysis$study, class_counts(analysis), spread)
  of_class(1:2, rows$pos) + of_class(3:4, rows$neg)
}

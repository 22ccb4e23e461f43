# What readers' estimates have in common because they read the same cases.

# `rows` compare two levels for each reader as if they had no case in common. Gives them their own
# standard errors and, unless all have both levels, says who has which.
with_shared_cases <- function(rows, measure, analysis) {
  study <- analysis$study
  has_rows <- rep(diff(study$groups$starts) > 0, each = horizon_count(study))
  has <- lapply(rows[c("cell", "other")], function(cell) has_rows[cell_group(study, cell)])
  if (!all(has$cell, has$other)) {
    rows[c("has_first", "has_second")] <- has
  }
  for (read in reader_influence(rows, measure, analysis)) {
    at <- unique(read$reader)
    squares <- unit_squares(read, read$reader, nrow(rows), study)
    own <- sqrt(pmax(case_variance(squares, squares), 0))
    rows$std_error[at] <- replace(own, is.na(rows$std_error), NA)[at]
    once <- count_factors(read, read$reader, nrow(rows), read$side)
    for (name in intersect(pooled_counts, names(rows))) {
      rows[[name]][at] <- (rows[[name]] * factor_on(name, once))[at]
    }
  }
  reach <- critical_value(analysis$level, replace(rows$df, is.na(rows$df), Inf)) * rows$std_error
  changed(rows, conf_low = in_range(rows$difference - reach, measure),
          conf_high = in_range(rows$difference + reach, measure))
}

# By pool the `covariance` that the cases add, if it is positive; by part the factors that turn the
# readers' `counts` of positives, and of `negatives`, into cases.
reader_covariance <- function(parts, readers) {
  if (is.null(parts$measure$derivatives) && has_variance(parts$measure)) {
    # Without influence there is a bound: readers can share no more than all of their variance.
    return(list(covariance = pool_mean(parts$variance, parts),
                counts = 1 / readers$both[parts$pool]))
  }
  study <- parts$analysis$study
  found <- rlang::rep_named(c("covariance", "counts", "negatives"), list(double(parts$pools)))
  for (read in reader_influence(parts$rows, parts$measure, parts$analysis)) {
    read$pool <- parts$pool[read$reader]
    at <- unique(read$pool)
    found$covariance[at] <- pmax(mean_covariance(read, readers, study), 0)[at]
    once <- count_factors(read, read$pool, parts$pools, read$reader)
    found$counts[at] <- once$counts[at]
    found$negatives[at] <- once$negatives[at]
  }
  changed(found, counts = found$counts[parts$pool], negatives = found$negatives[parts$pool])
}

# For each of `n` sets of `read`, what turns counts that hold a case once for each value of `again`
# into those that hold it once.
count_factors <- function(read, set, n, again) {
  lapply(list(counts = TRUE, negatives = FALSE), function(class) {
    total <- function(...) {
      kept <- vctrs::vec_unique_loc(key_table(list(set, read$case, ...)))
      sum_by((read$weight * (read$positive == class))[kept], set[kept], n)
    }
    ifelse(total(again) > 0, total() / total(again), 1)
  })
}

# For each series of `rows`, the rows of data behind it. `reader` is their row's number in `rows`.
reader_influence <- function(rows, measure, analysis) {
  lapply(vctrs::vec_group_loc(rows[series_columns(rows)])$loc, function(at) {
    analysis$slot <- rows[["point"]][at[[1]]] %||% analysis$slot
    derivatives <- if (has_variance(measure)) measure_derivatives(measure, analysis)
    read <- vctrs::vec_rbind(
      cell_influence(rows$cell[at], at, derivatives, analysis),
      if (!is.null(rows[["other"]])) cell_influence(rows$other[at], at, derivatives, analysis, -1)
    )
    changed(read, negative = measure$by_class & !has_horizons(analysis$study) & !read$positive)
  })
}

# The rows of data behind `cells`, which have one score. `readers` numbers each cell's reader.
cell_influence <- function(cells, readers, derivatives, analysis, side = 1) {
  study <- analysis$study
  score <- cell_predictor(study, cells[[1]])
  rows <- sampled_rows(only_predictor(study, score))
  # Independent copies add their squares, so together they weigh the root of their number.
  weight <- if (counts_copies(study)) sqrt(rows$sampled) else rows$sampled
  read <- vctrs::data_frame(
    reader = readers[match(rows$group, cell_group(study, cells))], side = side,
    case = analysis$case[rows$row], unit = analysis$over$unit[rows$row],
    positive = rows$positive, weight = rows$sampled,
    influence = side * weight * (derivatives[[score]] %||% NA)
  )
  vctrs::vec_slice(read, !is.na(read$reader) & rows$sampled > 0)
}

# A unit's influence summed over readers has the readers' variances and covariances in its square.
# Taking the variances away leaves the covariances, whichever cases each reader had.
mean_covariance <- function(read, readers, study) {
  sums <- function(read) {
    squares <- function(owner) unit_squares(read, owner, length(readers$both), study, read$pool)
    all <- squares(read$pool)
    list(all = case_variance(all, all), cross = case_variance(all - squares(read$reader), all))
  }
  cross <- sums(read)$cross
  pairs <- readers$first * readers$second - readers$both
  if (all(readers$first == readers$both, readers$second == readers$both)) {
    return(cross / pairs)
  }
  within <- Map(function(side, number) {
    own <- sums(vctrs::vec_slice(read, read$side == side))
    ifelse(number > 1, own$cross / (number * (number - 1)), own$all) - own$cross / pairs
  }, c(1, -1), readers[c("first", "second")])
  within[[1]] + within[[2]] + cross / pairs
}

# The influence of each unit of each `owner` is squared, and summed within each of `n` sets.
unit_squares <- function(read, owner, n, study, set = owner) {
  unit <- vctrs::vec_group_id(key_table(list(owner, read$unit)))
  total <- function(values) sum_by(values, unit, attr(unit, "n"))
  first <- !duplicated(unit)
  pos <- total(read$influence * !read$negative)
  neg <- total(read$influence * read$negative)
  copies <- if (counts_copies(study)) read$weight[first] else rep(1, length(pos))
  vctrs::new_data_frame(lapply(list(
    squares_pos = pos^2, squares_neg = neg^2, products = pos * neg, units = copies,
    units_pos = copies * (total(!read$negative) > 0),
    units_neg = copies * (total(read$negative) > 0)
  ), sum_by, set[first], n))
}

# As variance_of(), but it may be negative.
case_variance <- function(squares, units) {
  unbias(units$units_pos) * squares$squares_pos + unbias(units$units_neg) * squares$squares_neg +
    unbias(units$units) * 2 * squares$products
}

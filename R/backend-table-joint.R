# Paired comparisons in SQL. Each row is joined to its run on every score's curve, which gives its
# placements. Only the sums of their squared differences come back.

joint_in_table <- function(study) {
  rows <- sum(kept_rows(only_predictor(study, 1)))
  if (!study$backend$dialect$route$in_sql && rows <= batch_rows(study)) {
    joint <- on_batches_in_table(study, joint_in_memory)[[1]]
    joint$cells$n_missing <- missing_rows(study)
    return(joint)
  }
  moments <- by_score_blocks(study, placement_moments)
  list(cells = compute_statistics(study, list(auc_statistic())), moments = moments)
}

# Whether any score may be a model's fitted values on the table's rows, or on those of a group: as
# in fit_residuals(), each sum of residuals is within `tolerance` standard errors of zero. Up to
# `most` rows, scores are also tried as log-odds.
has_fit_in_table <- function(study, tolerance, most) {
  engine <- study$backend
  fields <- rlang::set_names(score_fields(study))
  risks <- c(fields, if (sum(engine$census$n) <= most) sql_logistic(fields))
  unit <- if (engine$weighted) max(engine$census$heaviest, .Machine$double.xmin) else 1
  weight <- paste(row_weight(engine), "/", sql_number(unit, engine$dialect))
  # PostgreSQL raises an error where a square underflows.
  inside <- sprintf("%1$s > 1e-30 AND %1$s < 1 AND %2$s > 1e-100", risks, weight)
  residuals <- sprintf("%s * (%s - %s)", weight, sql_if("positive", "1", "0"), risks)
  log_odds <- sprintf(engine$dialect$log, sprintf("%1$s / (1 - %1$s)", risks))
  terms <- sql_if(inside, c(residuals, paste(residuals, "*", log_odds)), "0")
  totals <- numbered("total", c(sprintf("SUM(%s)", terms), sprintf("SUM(%1$s * %1$s)", terms)))
  found <- run_query(engine, sql_select(totals, rows_query(study, fields), by = engine$groups))
  totals <- do.call(cbind, lapply(found, as_totals))
  totals <- array(rbind(totals, colSums(totals)), c(nrow(found) + 1, length(risks), 2, 2))
  balanced <- function(term) abs(totals[, , term, 1]) < tolerance * sqrt(totals[, , term, 2])
  any(balanced(1) & balanced(2))
}

# SQLite joins at most 64 tables, and PostgreSQL selects at most 1,664 columns.
block_scores <- 20

# What `compute(study)` gives by score, score and group, from two blocks of scores at a time.
by_score_blocks <- function(study, compute) {
  k <- length(study$predictors)
  if (k <= 2 * block_scores) {
    return(compute(study))
  }
  blocks <- split(seq_len(k), (seq_len(k) - 1) %/% block_scores)
  groups <- nrow(study$keys)
  found <- NULL
  for (at in utils::combn(unname(blocks), 2, unlist, simplify = FALSE)) {
    part <- compute(only_predictor(study, at))
    places <- outer(outer(at, (at - 1) * k, `+`), (seq_len(groups) - 1) * k * k, `+`)
    found <- vctrs::vec_assign(found %||% vctrs::vec_init(part, k * k * groups), c(places), part)
  }
  found
}

placement_moments <- function(study) {
  engine <- study$backend
  k <- length(study$predictors)
  sampled <- !is_simple_design(study)
  unit <- if (sampled) weight_unit(study) else 1
  mass <- if (sampled) squared_weight(unit, engine$dialect) else row_weight(engine)
  found <- centred_squares(
    engine, placed_query(study), c(engine$groups, "positive"), paste0("place", seq_len(k)),
    row_weight(engine), mass, c(n = "COUNT(*)")
  )
  group <- match_cells(study, found)
  first <- only_predictor(study, 1)
  cells <- remote_cells(first)
  squares <- function(positive, size, rows) {
    total <- function(values) {
      sum_by(replace(values, as.logical(found$positive) != positive, 0), group, nrow(cells))
    }
    if (any(total(found$n) != rows)) {
      stop_changed()
    }
    scale <- replace((unit / size)^2, !has_both_classes(cells), NA)
    c(do.call(rbind, lapply(found[square_names(k)], function(sums) total(sums) * scale)))
  }
  copies <- list(units_pos = cells$n_pos, units_neg = cells$n_neg)
  units <- if (sampled) sampled_units(first) else copies
  rlang::exec(
    new_moments, squares_pos = squares(TRUE, cells$n_pos, cells$units_pos),
    squares_neg = squares(FALSE, cells$n_neg, cells$units_neg), !!!lapply(units, rep, each = k * k)
  )
}

# The rows, with their placement by each score as `place1`...
placed_query <- function(study) {
  engine <- study$backend
  fields <- score_fields(study)
  keys <- engine$groups
  from <- rows_query(study, fields)
  for (i in seq_along(fields)) {
    one <- only_predictor(study, i)
    own <- paste0("run", i, "_", c(keys, "score", "pos", "neg"))
    runs <- sql_select(rlang::set_names(c(keys, "score", placements_sql()), own), placed_runs(one))
    on <- c(same_keys(keys, own[seq_along(keys)], engine$dialect),
            paste(fields[[i]], "=", own[[length(keys) + 1]]))
    from <- sql_join(from, sql_nested(runs, paste0("run", i)), on, engine$dialect)
  }
  run <- paste0("run", seq_along(fields))
  places <- sql_if("positive", paste0(run, "_pos"), paste0(run, "_neg"))
  sql_select(c(keys, "positive", if (engine$weighted) "weight", numbered("place", places)), from)
}

# As much of curve_query() as placements need. With one range, that is a single window.
placed_runs <- function(study) {
  cuts <- server_cuts(study)
  if (length(cuts) > 0) {
    return(curve_query(study, cuts))
  }
  engine <- study$backend
  keys <- c(engine$groups, "score")
  runs <- sql_select(c(keys, class_sums(row_weight(engine), engine$dialect)), rows_query(study),
                     by = keys)
  window <- paste(
    if (length(engine$groups) > 0) paste("PARTITION BY", sql_list(engine$groups)),
    "ORDER BY score", if (is_higher(study)) "DESC" else "ASC",
    "ROWS BETWEEN UNBOUNDED PRECEDING AND"
  )
  sums <- sprintf("COALESCE(SUM(%s) OVER (%s %s), 0)", c("pos", "neg"), window,
                  rep(c("1 PRECEDING", "UNBOUNDED FOLLOWING"), each = 2))
  names(sums) <- c("pos_before", "neg_before", "pos_total", "neg_total")
  sql_nested(sql_select(c("*", sums), sql_nested(runs)))
}

# For each value of `keys` in `query`: the `totals`, and for each two of the `values` the sum of
# `mass` times the square of their difference, or for one value of itself, as square_names(). Each
# value is first taken from its mean by `weight`, so that nothing cancels.
centred_squares <- function(engine, query, keys, values, weight, mass, totals) {
  dialect <- engine$dialect
  counted <- sql_if(paste(weight, "> 0"), values)
  # Kept between the extremes, so that equal values have no spread at all.
  means <- sprintf(
    "%s(MIN(%s), %s(MAX(%s), SUM(%s * %s) / NULLIF(SUM(%s), 0)))",
    dialect$greatest, counted, dialect$least, counted, weight, values, weight
  )
  own <- sprintf("mean_%s", c(keys, values))
  centres <- sql_select(rlang::set_names(c(keys, means), own), "exactroc_units", by = keys)
  from <- sql_join("exactroc_units", sql_nested(centres),
                   same_keys(keys, own[seq_along(keys)], dialect), dialect)
  k <- length(values)
  first <- sequence(seq_len(k))
  second <- rep(seq_len(k), seq_len(k))
  centred <- sprintf("(%1$s - mean_%1$s)", values)
  gaps <- sprintf("(%s - %s)", centred[first], ifelse(first == second, "0", centred[second]))
  totals[sprintf("squares%d_%d", first, second)] <- sprintf("SUM(%1$s * %2$s * %2$s)", mass, gaps)
  totals[] <- sql_double(totals, dialect)
  found <- run_query(engine, paste0(
    "WITH exactroc_units ", dialect$reused, " (", query, ") ",
    sql_select(c(keys, totals), from, by = keys)
  ))
  found[names(totals)] <- lapply(found[names(totals)], as_totals)
  found
}

# By value and value.
square_names <- function(k) {
  first <- rep(seq_len(k), k)
  second <- rep(seq_len(k), each = k)
  sprintf("squares%d_%d", pmin(first, second), pmax(first, second))
}

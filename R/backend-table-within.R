# AUCs within strata, in SQL. There may be as many strata as rows, so only sums over them come back.

# As within_in_memory().
within_in_table <- function(study, average) {
  common <- isTRUE(study$outcome$common_rows)
  found <- if (common && length(study$predictors) <= 2 * block_scores) {
    stratum_sums(study, average)
  } else {
    list(
      cells = by_predictor(study, function(one) stratum_sums(one, average)$cells),
      squares = if (common) by_score_blocks(study, function(x) stratum_sums(x, average)$squares)
    )
  }
  found$cells$n_missing <- missing_rows(study)
  check_unchanged(study$backend)
  found
}

stratum_sums <- function(study, average) {
  engine <- study$backend
  k <- length(study$predictors)
  # A power of two, which costs no digits. Sizes hold the fourth power of a weight.
  unit <- if (engine$weighted) 2^ceiling(log2(weight_unit(study, factor = 1e50))) else 1
  used <- "n_pos > 0 AND n_neg > 0"
  size <- switch(average,
    pairs = "n_pos * n_neg", equal = "1", rows = "n_pos + n_neg", cases = "n_pos"
  )
  wins <- paste0("wins", seq_len(k))
  # Of the pairs as they were added up, so that no rounding takes an area off 1.
  areas <- sprintf("COALESCE(wins%1$d / NULLIF(wins%1$d + losses%1$d, 0), 0)", seq_len(k))
  areas <- numbered("auc", areas)
  strata <- sql_select(
    c("*", areas, size = sql_double(sql_if(used, size, "0"), engine$dialect)),
    sql_nested(strata_query(study, unit))
  )
  counted <- average == "pairs" && !engine$weighted
  sums <- c(
    n = "n", n_groups = sql_if(used, "1"), n_strata = "1", n_pos = sql_if(used, "n_pos"),
    n_neg = sql_if(used, "n_neg"), sizes = "size", size_squares = "size * size",
    numbered("won", if (counted) wins else paste("size *", names(areas)))
  )
  sums[] <- sprintf("SUM(%s)", sums)
  found <- centred_squares(engine, strata, engine$groups, names(areas), "size", "size * size", sums)
  group <- match_cells(study, found)
  total <- lapply(found[setdiff(names(found), engine$groups)], sum_by, group, nrow(study$keys))
  if (any(total$n != kept_rows(only_predictor(study, 1)))) {
    stop_changed()
  }
  by_group <- function(names, scale) {
    c(do.call(rbind, lapply(total[names], function(sums) ratio(sums, scale))))
  }
  cells <- vctrs::vec_rep_each(vctrs::data_frame(
    n_groups = total$n_groups, n_skipped = total$n_strata - total$n_groups,
    n_pos = total$n_pos * unit, n_neg = total$n_neg * unit,
    effective = pmin.int(kish_size(total$sizes, total$size_squares), total$n_groups, na.rm = TRUE)
  ), k)
  cells$auc <- pmin(by_group(paste0("won", seq_len(k)), total$sizes), 1)
  squares <- as_totals(by_group(square_names(k), total$sizes^2))
  cells$squares <- squares[rep_len(diag(k) == 1, length(squares))]
  list(cells = cells, squares = squares)
}

# A row for each group and stratum: its rows `n`, the weights `n_pos` and `n_neg` in `unit`s, and
# the pairs that each score wins and loses, each with half the tied ones, as `wins1`, `losses1`...
strata_query <- function(study, unit) {
  engine <- study$backend
  dialect <- engine$dialect
  keys <- c(engine$groups, engine$strata)
  weight <- if (engine$weighted) paste("weight /", sql_number(unit, dialect)) else "1"
  walks <- vapply(seq_along(study$predictors), function(i) {
    one <- only_predictor(study, i)
    runs <- sql_select(c(keys, "score", class_sums(weight, dialect), n = "COUNT(*)"),
                       rows_query(one), by = c(keys, "score"))
    above <- within_columns(c("pos", "neg"), one, keys)
    sql_select(c(keys, which = i, "pos", "neg", "n", above), sql_nested(runs))
  }, "")
  of_score <- function(i, value) sprintf("SUM(%s)", sql_if(paste("which =", i), value, "0"))
  sql_select(
    c(keys, n = of_score(1, "n"), n_pos = of_score(1, "pos"), n_neg = of_score(1, "neg"),
      numbered("wins", of_score(seq_along(walks), "(pos_within + pos / 2) * neg")),
      numbered("losses", of_score(seq_along(walks), "(neg_within + neg / 2) * pos"))),
    sql_nested(paste(walks, collapse = " UNION ALL ")), by = keys
  )
}

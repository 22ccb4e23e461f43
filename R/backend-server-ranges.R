# What a server sends for each range: its pairs, and its part of each statistic.

served_ranges <- function(study, merged, statistics) {
  engine <- study$backend
  cuts <- server_cuts(study)
  from <- if (engine$whole && length(statistics) == 0) {
    runs <- sql_nested(runs_query(study, cuts))
    sql_nested(sql_select(c("*", within_columns(c("pos", "neg"), study)), runs))
  } else {
    curve_query(study, cuts, if (length(statistics) > 0) statistics[[1]]$unit)
  }
  totals <- c(n = sql_double("SUM(pos_rows + neg_rows)", engine$dialect), pair_totals(study))
  for (wanted in statistics) {
    sql <- wanted$sql(study)
    for (columns in sql$layers) {
      from <- sql_nested(sql_select(c("*", columns), from))
    }
    totals <- c(totals, rlang::set_names(sql_double(sql$totals, engine$dialect), wanted$columns))
  }
  keys <- range_keys(study)
  found <- run_query(engine, sql_select(c(keys, totals), from, by = keys))
  found <- vctrs::vec_slice(found, order(found$part))
  cell <- match_cells(study, found)
  if (any(sum_by(found$n, cell, nrow(study$keys)) != kept_rows(study))) {
    stop_changed()
  }
  merge_served_pairs(study, merged, cell, found)
  vctrs::data_frame(cell = cell, !!!lapply(found[statistic_columns(statistics)], as.double))
}

# Each kind of pair is a sum over runs of the product of these two, named by their class. The second
# adds up to no more than its class does.
pair_factors <- list(
  concordant = c(pos = "pos_within", neg = "neg"), tied = c(pos = "pos", neg = "neg"),
  discordant = c(neg = "neg_within", pos = "pos")
)

# Whole pair counts can pass 2^63, where engines overflow, some of them silently. So the first
# factor is split into digits of `bits` bits, small enough for each digit's sum of products to fit.
pair_digits <- function(study) {
  size <- floor(log2(max(remote_cells(study)$n_pos, remote_cells(study)$n_neg, 1))) + 1
  list(bits = 62 - size, shifts = seq(0, size - 1, by = 62 - size))
}

pair_totals <- function(study) {
  dialect <- study$backend$dialect
  if (!study$backend$whole) {
    products <- vapply(pair_factors, function(factors) {
      paste(sql_share(factors[["pos"]], "pos"), "*", sql_share(factors[["neg"]], "neg"))
    }, "")
    shares <- c(positives = sql_share("pos", "pos"), negatives = sql_share("neg", "neg"), products)
    return(rlang::set_names(sprintf("SUM(%s)", shares), names(shares)))
  }
  digits <- pair_digits(study)
  counts <- lapply(pair_factors, function(factors) {
    factors <- sprintf("CAST(%s AS BIGINT)", factors)
    digit <- sprintf("(%s & %.0f)", sprintf(dialect$shift, factors[[1]], digits$shifts),
                     2^min(digits$bits, 53) - 1)
    sql_text(sprintf("SUM(%s * %s)", digit, factors[[2]]), dialect)
  })
  c(positives = "SUM(pos)", negatives = "SUM(neg)", unlist(counts))
}

merge_served_pairs <- function(study, merged, cell, found) {
  if (!study$backend$whole) {
    shares <- lapply(found[c("positives", "negatives", names(pair_factors))], as.double)
    return(native(cpp_merge_shares(merged, cell, do.call(cbind, shares))))
  }
  pairs <- lapply(rlang::set_names(names(pair_factors)), function(kind) {
    do.call(cbind, lapply(found[startsWith(names(found), kind)], as.character))
  })
  native(cpp_merge_counts(
    merged, cell, as.double(found$positives), as.double(found$negatives), pairs,
    pair_digits(study)$bits
  ))
}

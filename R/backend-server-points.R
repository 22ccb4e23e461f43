# The points that a server sends: a few more than were picked, for the C++ core to choose from.

served_points <- function(study, pick) {
  if (length(distinct_rates(pick)) > most_cuts) {
    pick <- c(pick_curve(origin = FALSE), pick["limit"])
  }
  if (wants_every_point(pick)) {
    if (sum(kept_rows(study)) > pick$limit) {
      runs <- sql_nested(runs_query(study, server_cuts(study)))
      counts <- run_query(study$backend, sql_select(c(n = "COUNT(*)"), runs, by = "part"))
      check_curve_size(study, sum(as.double(counts$n)), pick)
    }
    return(totalled_points(study, "score"))
  }
  curve <- curve_query(study, server_cuts(study))
  screen <- switch(pick$kind,
    best = screen_best, across = screen_across, bins = , curve = screen_steps
  )
  screened <- screen(study, curve, pick)
  columns <- c("score", "pos_after", "neg_after", "pos_total", "neg_total", "runs_total")
  found <- run_query(
    study$backend, sql_select(c(study$backend$groups, columns), screened$from, screened$where)
  )
  found[columns] <- lapply(found[columns], as.double)
  cell <- match_cells(study, found)
  ends <- no_ends(study)
  ends[c("tp", "fp")] <- remote_cells(study)[c("n_pos", "n_neg")]
  ends$runs[cell] <- found$runs_total
  # The census added the same fractions in another order.
  on_scale <- function(count, total, end) {
    replace(pmin(count, end), count == total, end[count == total])
  }
  points <- vctrs::data_frame(
    cell = cell, score = found$score,
    tp = on_scale(found$pos_after, found$pos_total, ends$tp[cell]),
    fp = on_scale(found$neg_after, found$neg_total, ends$fp[cell])
  )
  list(points = points, ends = ends)
}

# The runs that reach a new step, as step_finder() in src/core/stats/curve.cpp counts them.
screen_steps <- function(study, curve, pick) {
  dialect <- study$backend$dialect
  step <- function(edge) {
    counts <- paste0(c("pos_", "neg_"), edge)
    steps <- sql_number(pick$steps, dialect)
    position <- if (pick$kind == "bins") {
      sprintf("(%s + %s) * %s / NULLIF(pos_total + neg_total, 0)", counts[[1]], counts[[2]], steps)
    } else {
      sprintf("(%s + %s) * %s / 2", sql_share(counts[[1]], "pos", "1"),
              sql_share(counts[[2]], "neg", "1"), steps)
    }
    sprintf("FLOOR(%s + %s)", position, sql_number(if (study$backend$whole) 0 else 1e-9, dialect))
  }
  list(from = curve, where = paste(
    "runs_total <", sql_number(pick$whole_below, dialect), "OR", step("after"), ">", step("before"),
    "OR (pos_after = pos_total AND neg_after = neg_total)"
  ))
}

# The runs that come near one of the rates, the runs before those, and the last of each range.
screen_across <- function(study, curve, pick) {
  dialect <- study$backend$dialect
  side <- if (pick$along == "fpr") "neg" else "pos"
  slack <- sql_number(if (study$backend$whole) 1e-12 else 1e-9, dialect)
  from <- sql_nested(sql_select(c(
    "*", low = paste(sql_share(paste0(side, "_before"), side), "-", slack),
    high = paste(sql_share(paste0(side, "_after"), side), "+", slack)
  ), curve))
  passed <- function(rate) sql_range_number(distinct_rates(pick), FALSE, dialect, rate)
  near <- sql_if(sprintf("%s > 0 AND %s > %s", side, passed("high"), passed("low")), "1", "0")
  from <- sql_nested(sql_select(c("*", near = near), from))
  order <- sprintf("OVER (PARTITION BY %s ORDER BY score %s)", sql_list(range_keys(study)),
                   if (is_higher(study)) "DESC" else "ASC")
  edges <- c(next_near = paste("LEAD(near, 1, 1)", order))
  list(from = sql_nested(sql_select(c("*", edges), from)), where = "near + next_near > 0")
}

distinct_rates <- function(pick) {
  rates <- unique(as.double(unlist(pick$rates)))
  rates[!is.na(rates)]
}

# Each range's best runs, by a loss that is accurate enough to lose no optimum.
screen_best <- function(study, curve, pick) {
  criterion <- pick$criterion
  rates <- c(
    tpr = "pos_after / NULLIF(pos_total, 0)", fpr = "neg_after / NULLIF(neg_total, 0)",
    fnr = "(pos_total - pos_after) / NULLIF(pos_total, 0)"
  )
  from <- sql_nested(sql_select(c("*", rates), curve, "pos_total > 0 AND neg_total > 0"))
  from <- sql_nested(sql_select(c("*", loss = loss_sql(criterion, study$backend$dialect)), from))
  if (criterion$goal %in% c("closest", "cost", "f_score")) {
    best <- over_range("MIN(loss)", study)
    where <- "loss <= best * 1.000000001"
  } else {
    # Of the runs that meet a target equally well, one dominates: the last or the first.
    last <- criterion$goal %in% c("sensitivity", "selection_rate")
    best <- sprintf(
      "ROW_NUMBER() OVER (PARTITION BY %s ORDER BY loss ASC, score %s)",
      sql_list(range_keys(study)), if (is_higher(study) == last) "ASC" else "DESC"
    )
    where <- "best = 1"
  }
  list(from = sql_nested(sql_select(c("*", best = best), from, "loss IS NOT NULL")), where = where)
}

# Orders points as Loss in src/core/stats/cutoff.cpp does; NULL where a target is missed.
loss_sql <- function(criterion, dialect) {
  number <- function(x) sql_number(x, dialect)
  prevalence <- criterion$prevalence
  worth <- if (is.null(prevalence)) {
    paste(c("pos_total", "neg_total"), "/ (pos_total + neg_total)")
  } else {
    number(c(prevalence, 1 - prevalence))
  }
  hit <- sprintf("(tpr * (%s))", worth[[1]])
  miss <- sprintf("(fnr * (%s))", worth[[1]])
  alarm <- sprintf("(fpr * (%s))", worth[[2]])
  reaches <- function(rate, loss) sql_if(paste(rate, ">=", number(criterion$target)), loss)
  called <- if (is.null(prevalence)) c("pos_after", "neg_after") else c(hit, alarm)
  missed <- "pos_total - pos_after"
  selected <- sprintf("(%s + %s)%s", called[[1]], called[[2]],
                      if (is.null(prevalence)) " / (pos_total + neg_total)" else "")
  switch(criterion$goal,
    closest = distance_sql(criterion$norm, dialect),
    cost = paste(number(criterion$cost_fn), "*", miss, "+", number(criterion$cost_fp), "*", alarm),
    f_score = sprintf("(%s * %s + %s) / NULLIF(%s, 0)", number(criterion$beta^2), miss, alarm, hit),
    sensitivity = reaches("tpr", "neg_after"),
    specificity = reaches("(neg_total - neg_after) / NULLIF(neg_total, 0)", missed),
    precision = reaches(sprintf("%1$s / NULLIF(%1$s + %2$s, 0)", called[[1]], called[[2]]), missed),
    selection_rate = sql_if(paste(selected, "<=", number(criterion$target)), paste("1 -", selected))
  )
}

distance_sql <- function(norm, dialect) {
  if (norm == 1) {
    return("fnr + fpr")
  }
  large <- paste0(dialect$greatest, "(fnr, fpr)")
  ratio <- sprintf("%s(fnr, fpr) / NULLIF(%s, 0)", dialect$least, large)
  # PostgreSQL raises an error where a power underflows.
  sql_if(
    paste(ratio, ">", sql_number(2^(-60 / norm), dialect)),
    sprintf("%s * POWER(1 + POWER(%s, %s), %s)", large, ratio, sql_number(norm, dialect),
            sql_number(1 / norm, dialect)),
    large
  )
}

# The sums over runs that a server must form itself, since the runs do not travel. Each mirrors a
# routine in src/core, to which the conformance tests hold it. `layers` are columns to add to
# curve_query(), each built on the last, and `totals` the aggregates for a range.

statistic_sql <- function(wanted, study) {
  dialect <- study$engine$dialect
  switch(wanted$kind,
    spreads = spreads_sql(study, c(sql_share("pos", "pos"), sql_share("neg", "neg"))),
    design = spreads_sql(study, c("pos_squares", "neg_squares")),
    ks = list(totals = sprintf(
      "MAX(ABS(%s - %s))", sql_share("pos_after", "pos"), sql_share("neg_after", "neg")
    )),
    pr = pr_sql(wanted$prevalence, dialect),
    partial = partial_sql(wanted, dialect)
  )
}

# See Spread in src/core/stats/ranges.h. `weights` and every other vector here are positives, negatives.
spreads_sql <- function(study, weights) {
  named <- function(name, sql) rlang::set_names(sql, paste0(c("pos_", "neg_"), name))
  fill <- function(template) sprintf(template, c("pos", "neg"))
  placements <- c(
    paste("1 -", sql_share("neg_before + neg / 2", "neg")), sql_share("pos_before + pos / 2", "pos")
  )
  centres <- sprintf(
    "COALESCE(%s / NULLIF(%s, 0), 0)", over_range(fill("SUM(%1$s_mass * %1$s_place)"), study),
    over_range(fill("SUM(%s_mass)"), study)
  )
  list(
    layers = list(c(named("mass", weights), named("place", placements)), named("centre", centres)),
    totals = c(rbind(
      fill("SUM(%s_mass)"), fill("MAX(%s_centre)"),
      fill("SUM(%1$s_mass * (%1$s_place - %1$s_centre) * (%1$s_place - %1$s_centre))")
    ))
  )
}

# See precision_of() in src/core/stats/areas.cpp.
pr_sql <- function(prevalence, dialect) {
  worth <- if (is.null(prevalence)) {
    "1"
  } else {
    paste(sql_share("pos_total", "neg"), "*", sql_number((1 - prevalence) / prevalence, dialect))
  }
  log_ratio <- sql_if(
    "growth < 0.0005", "1 - growth * (0.5 - growth * (1 - growth * (0.75 - growth * 0.6)) / 3)",
    paste(sprintf(dialect$log, "1 + growth"), "/ growth")
  )
  precisions <- c(
    "(pos_before + pos) / (earlier + added)",
    sql_if("earlier > 0", paste("own + (pos_before / earlier - own) *", log_ratio), "own")
  )
  weighted <- sprintf("pos / pos_total * (%s)", precisions)
  list(
    layers = list(
      c(earlier = paste("pos_before + neg_before *", worth), added = paste("pos + neg *", worth)),
      c(own = "pos / NULLIF(added, 0)", growth = "added / NULLIF(earlier, 0)")
    ),
    totals = sprintf("SUM(%s)", sql_if("pos > 0", weighted, "0"))
  )
}

# See partial_area() in src/core/stats/areas.cpp.
partial_sql <- function(wanted, dialect) {
  along <- if (wanted$rate == "fpr") "neg" else "pos"
  up <- setdiff(c("pos", "neg"), along)
  bound <- function(pick, edge, rate) {
    sprintf("%1$s(%2$s_%3$s, %4$s * %2$s_total)", pick, along, edge, sql_number(rate, dialect))
  }
  middle <- sprintf("((low + high) / 2 - %1$s_before) / (%1$s_after - %1$s_before)", along)
  height <- sql_share(sprintf("%1$s_before + %1$s * (%2$s)", up, middle), up)
  complement <- if (wanted$rate == "tpr") "1 - " else ""
  area <- sprintf("(high - low) / %s_total * (%s%s)", along, complement, height)
  list(
    layers = list(c(
      low = bound(dialect$greatest, "before", wanted$low),
      high = bound(dialect$least, "after", wanted$high)
    )),
    totals = sprintf("SUM(%s)", sql_if("high > low", area, "0"))
  )
}

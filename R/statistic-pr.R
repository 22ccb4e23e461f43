# The two areas under the precision-recall curve.

pr_statistic <- function(prevalence = NULL) {
  columns <- c("average_precision", "interpolated")
  statistic("pr", columns, prevalence = prevalence, needs_prevalence = is.null(prevalence),
            merge = added_over_ranges(columns),
            sql = function(study) pr_sql(prevalence, study$backend$dialect))
}

# The `cells` of a pr_statistic() at the observed prevalence. Where every row is positive, so is
# every row called. Under censoring that only shows that follow-up ended.
with_all_relevant <- function(study, cells) {
  columns <- intersect(pr_statistic()$columns, names(cells))
  cells[columns] <- lapply(cells[columns], replace, all_relevant(study, cells), 1)
  cells
}

all_relevant <- function(study, cells) {
  cells$n_pos > 0 & cells$n_neg == 0 & !isTRUE(study$outcome$reweighted)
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

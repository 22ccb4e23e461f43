# The AUC, its pairs, and the squared deviations of its placements.

pairs_statistic <- function(columns = c("auc", "concordant", "tied", "discordant")) {
  statistic("auc", columns, merge = function(ranges, pairs) pairs[columns], parts = list())
}

auc_statistic <- function() {
  pairs_statistic("auc")
}

gini <- function(auc) {
  2 * auc - 1
}

# For each class, the sum of its placements' squared distances from the AUC. Each counts as its
# share of the class or, given a `unit`, as its squared weight in that unit.
delong_statistic <- function(unit = NULL) {
  columns <- c("auc", "deviation_pos", "deviation_neg", "tied")
  statistic("delong", columns, merge = merge_deviations, parts = list(
    statistic(
      "deviations", c("weight_pos", "centre_pos", "squares_pos", "weight_neg", "centre_neg",
                   "squares_neg"),
      unit = unit, sql = function(study) {
        shares <- c(sql_share("pos", "pos"), sql_share("neg", "neg"))
        deviations_sql(study, if (is.null(unit)) shares else c("pos_squares", "neg_squares"))
      }
    )
  ))
}

merge_deviations <- function(ranges, pairs) {
  c(list(pairs$auc), lapply(c("_pos", "_neg"), function(side) {
    part <- function(name) ranges[[paste0(name, side)]]
    squares <- part("squares") + part("weight") * (part("centre") - pairs$auc[ranges$cell])^2
    sum_by(squares, ranges$cell, length(pairs$auc))
  }), list(pairs$tied))
}

# See Deviation in src/core/stats/ranges.h. Every vector here is positives, negatives.
deviations_sql <- function(study, weights) {
  named <- function(name, sql) rlang::set_names(sql, paste0(c("pos_", "neg_"), name))
  fill <- function(template) sprintf(template, c("pos", "neg"))
  placements <- placements_sql()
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

placements_sql <- function() {
  c(paste("1 -", sql_share("neg_before + neg / 2", "neg")),
    sql_share("pos_before + pos / 2", "pos"))
}

# How each class's placements lie about its median run, as columns that end in `_pos` and `_neg`:
#
# * for the runs `earlier` than it, the `median` run and those `later`: their `share` of the class,
#   and the same times the placement (`first`) and its square (`second`);
# * `other`: the share of the other class in the median run;
# * `most_won`, `most_lost`: the largest share of its pairs that a row could win, and lose, with any
#   score that occurs.

mode_sums <- c(
  paste0(rep(c("earlier", "median", "later"), each = 3), c("_share", "_first", "_second")), "other"
)
mode_columns <- c(mode_sums, "most_won", "most_lost")

modes_statistic <- function() {
  columns <- c(paste0(mode_columns, "_pos"), paste0(mode_columns, "_neg"))
  statistic("modes", columns, sql = modes_sql, merge = function(ranges, pairs) {
    lapply(columns, function(column) {
      merge <- if (startsWith(column, "most")) max_by else sum_by
      merge(ranges[[column]], ranges$cell, length(pairs$auc))
    })
  })
}

modes_sql <- function(study) {
  places <- rlang::set_names(placements_sql(), c("pos_placed", "neg_placed"))
  totals <- function(side, other) {
    fill <- function(template) gsub("@", side, template, fixed = TRUE)
    where <- fill(c(
      "2 * @_after <= @_total", "2 * @_after > @_total AND 2 * @_before < @_total",
      "2 * @_before >= @_total"
    ))
    powers <- paste0(sql_share(side, side), fill(c("", " * @_placed", " * @_placed * @_placed")))
    summed <- sql_if(c(rep(where, each = 3), where[[2]]),
                     c(rep(powers, 3), sql_share(other, other)), "0")
    c(sprintf("SUM(%s)", summed), fill(c("MAX(@_placed)", "MAX(1 - @_placed)")))
  }
  list(layers = list(places), totals = c(totals("pos", "neg"), totals("neg", "pos")))
}

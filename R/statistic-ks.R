# The Kolmogorov-Smirnov statistic: the largest abs(tpr - fpr).
ks_statistic <- function() {
  largest <- function(ranges, pairs) {
    rising <- order(ranges$ks)
    list(replace(double(length(pairs$auc)), ranges$cell[rising], ranges$ks[rising]))
  }
  statistic("ks", "ks", merge = largest, sql = function(study) {
    list(totals = sprintf(
      "MAX(ABS(%s - %s))", sql_share("pos_after", "pos"), sql_share("neg_after", "neg")
    ))
  })
}

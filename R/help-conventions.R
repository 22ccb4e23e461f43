#' How input is read
#'
#' The rules that every verb shares. The caller's data is never changed.
#'
#' @section Columns and expressions:
#' `truth`, `weights`, `cluster` and `between` each take a column, bare or as a string, or an
#' expression such as `grade >= 3`. `score`, `by` and `within` take a tidy selection, and compute
#' whatever is not one. A computed column has the name you give it, or else its text. It is
#' computed once on all the rows, not group by group.
#'
#' | You write | It means |
#' |---|---|
#' | `c(a, b)`, `a:d`, `2:3`, `all_of(names)` | those columns |
#' | `1 - pd`, `predict(fit, d)`, `by = age > 50` | a column computed from the data |
#' | `c(old = p, new = log(q))` | a column and a computed one, both named |
#' | `d$rating`, or any vector with a value for each row | those values, never positions |
#' | `where(is.numeric)`, `-id` | the matching columns, less those that other arguments use |
#' | `-x` | every column but `x`, with a warning that this does not reverse `x` |
#' | `-c(x)` | the same, quietly |
#'
#' @section The positive class:
#' It is known, in any letter case and column type, for TRUE/FALSE, T/F, 1/0, 1/-1, yes/no, y/n,
#' positive/negative, pos/neg and case/control. Other labels need `positive`. The order of a
#' factor's levels never decides, because modelling functions disagree about it. For a labelled
#' (haven) column, `positive` is the value or its label, and is needed if the two suggest opposite
#' classes.
#'
#' Labels are compared as UTF-8. Unused levels are ignored and a blank label is missing. Where more
#' than two labels remain, those that differ only by case, surrounding white space or Unicode
#' composition are merged, with a message. A true third label is an error. Groups are never merged.
#'
#' @section Scores:
#' Double, integer, logical, ordered factor (by level order), `Date`, `POSIXct`, `difftime`,
#' `integer64` (ranked exactly), labelled, or a one-column matrix. Text that is all plain numbers is
#' converted, with a message, and whole numbers below 2^63 keep every digit. Other text, unordered
#' factors and `Surv` objects are errors.
#'
#' Scores are compared exactly, with no tolerance. `-0` ties with `0`, and infinities are ordinary
#' scores. A tied pair counts one half.
#'
#' @section Direction and thresholds:
#' The direction is never guessed, so an AUC can be below 0.5. With `"higher"` a row is predicted
#' positive when `score >= threshold`, with `"lower"` when `score <= threshold`.
#' `direction = c(b = "lower")` turns only `b`.
#'
#' Thresholds in results are observed scores, as doubles. For ordered, date, time and integer64
#' scores they are the level code or underlying number, and `threshold_label` gives them as text.
#'
#' | As an argument | It means |
#' |---|---|
#' | `c(0.3, 0.6)`, `quantile(x)` | each value for every score |
#' | `c(a = 0.3, b = 0.6)`, `list(a = 1:3, b = "high")` | each for the score of that name |
#' | a result of [roc_cutoff()] | each for its `predictor`, and in its group |
#' | a date, a time, an `integer64` | that value, for a score of the same type |
#' | `"2"` for an ordered score | the level with that label |
#' | `2` for an ordered score | the second level, with a warning if `"2"` labels another |
#'
#' @section Missing values and single classes:
#' `NA`, `NaN` and SPSS user-missing values drop the row, for each score separately, with one
#' warning that `na_rm = TRUE` silences. Paired comparisons use the rows complete on all their
#' scores. A user-missing code is also `NA` inside an expression, and `NA` in a `by` column is a
#' group. Where a group lacks a class its statistics are `NA`, with one warning for the call.
#'
#' @section Weights:
#' Weights are finite and non-negative. Whole weights give the same estimates as repeated rows, and
#' rows of weight zero vanish. Counts such as `n_pos` are sums of weights. An interval also needs
#' `weight_type`; see [auc_interval()].
#'
#' @section Results:
#' A result is a tibble: the `by` columns, sorted in the C locale with `NA` last, then `predictor`,
#' a factor of the scores' names in the order selected, then the verb's own columns. It can be
#' filtered, joined and saved like any other. Counts are doubles, which round above 2^53. Row
#' numbers index the data as given.
#'
#' @section Conditions:
#' Errors have the class `exactroc_error`, warnings `exactroc_warning` and messages
#' `exactroc_message`. A subclass, such as `exactroc_error_score`, names the cause.
#'
#' | Class | Ends in |
#' |---|---|
#' | `exactroc_error_` | `argument`, `column`, `outcome`, `score`, `design` (weights, clusters) |
#' | | `limit`, `backend` (tables), `result`, `file`, `package`, `computation` |
#' | `exactroc_warning_` | `missing` (rows were dropped), `undefined` (an estimate is `NA`) |
#' | | `inference` (an interval or test), `call` (it may not mean what was meant) |
#'
#' @section Limits:
#' | What | At most |
#' |---|---|
#' | Rows in memory, and rows of a result | 2^31 - 1 |
#' | Sum of the weights | 1e300 |
#' | `times`, `bins`, `n` | 1,000,000 |
#' | Numbers kept by one bootstrap: groups x scores x `times` x numbers per replicate | 2.5e8 |
#' | Pairs of scores or levels compared, or groups x levels of `between` | 5e7 |
#'
#' @examples
#' biopsy <- data.frame(
#'   result = c("benign", "Benign ", "malignant", "benign", "malignant"),
#'   size = c(4, 9, 8, 6, 15)
#' )
#' try(auc_exact(biopsy, result, size))
#' auc_exact(biopsy, result, size, positive = "malignant")
#'
#' auc_exact(mtcars, am, c(drat, light = 1 / wt), by = hp > 120)
#' @name exactroc-conventions
NULL

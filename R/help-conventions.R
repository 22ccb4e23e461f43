#' How input is read
#'
#' Look here to see how a call will be understood. In `auc_exact(mtcars, am, drat)`, 1 is the
#' positive class of `am`, and a higher `drat` points to it. Your data is never changed.
#'
#' @section Ways to call:
#' | You write | It means |
#' |---|---|
#' | `verb(y, p)` | vectors; `p` may be a named list, data frame or matrix of scores |
#' | `verb(y ~ a + b, data)` | each term is a score |
#' | `verb(data, y, c(old = fit1, new = fit2))` | their risks of the positive class in `data` |
#' | `verb(fit)` | a binomial glm or Cox model on its own rows and weights |
#' | `score_summary(x)` | the saved predictions of tune, workflowsets, caret or mlr3 |
#' | `cbind(events, non_events)` as `truth`, a `table` as `data` | counts |
#'
#' A Cox model gives its risks for [event_by()], and otherwise its linear predictor, paired within
#' its strata. Other models are asked for `predict(fit, data, type = "prob")`. Of a column for each
#' class, the positive one's is taken.
#'
#' In your own function, write `verb(data, {{ truth }}, .data[[name]])`, for a bare column and a
#' string.
#'
#' @section Columns and expressions:
#' `truth`, `weights`, `cluster` and `case` take one column, bare or quoted, or an expression such
#' as `grade >= 3`. `score`, `by`, `between`, `within` and `over` take several. Expressions are
#' computed on all rows, not by group.
#'
#' | You write | It means |
#' |---|---|
#' | `c(a, b)`, `a:d`, `2:3`, `all_of(names)` | those columns |
#' | `1 - pd`, `c(new = log(q))` | a computed column, under its text or name |
#' | `d$rating`, or any value for each row | those values, never positions |
#' | `where(is.numeric)`, `-c(id)` | the matching columns that no other argument uses |
#' | `c(reversed = -x)`, `c(either = a \| b)` | computed; without a name they are refused |
#'
#' @section The positive class:
#' It is known, in any letter case, for TRUE/FALSE, T/F, 1/0, 1/-1, yes/no, y/n, positive/negative,
#' pos/neg and case/control. Other labels need `positive`: the order of a factor's levels never
#' decides, because modelling functions disagree about it. A labelled (haven) column needs it
#' if its values and labels conflict; give either.
#'
#' Blank labels are missing, and unused levels ignored. Among more than two labels, those that
#' differ only by case, surrounding spaces or Unicode composition are merged, with a message. A true
#' third label is an error. Groups are never merged.
#'
#' @section Scores:
#' Numbers (also `integer64`, labelled, or a one-column matrix), logicals, ordered factors, dates,
#' times and durations. Text that is all numbers is converted, with a message; whole numbers below
#' 2^63 keep every digit.
#'
#' Scores are compared exactly. `-0` ties with `0`, and infinities are ordinary scores.
#'
#' @section Direction and thresholds:
#' The direction is never guessed, so an AUC can be below 0.5. With `"higher"` a row is called
#' positive when `score >= threshold`, with `"lower"` when `score <= threshold`. A threshold that
#' overshoots a short decimal by rounding, as from [seq()], is that decimal.
#'
#' Thresholds in results are observed scores, as doubles; `threshold_label` spells out levels,
#' dates, times and `integer64`.
#'
#' | As an argument | It means |
#' |---|---|
#' | `c(0.3, 0.6)`, `quantile(column, 0.9)` | each value for every score |
#' | `c(a = 0.3, b = 0.6)`, `list(a = 1:3, b = "high")` | each for the score of that name |
#' | a result of [roc_cutoff()] | each for its `predictor` and group |
#' | a date, time or `integer64` | that value, for such a score |
#' | `"2"` for an ordered score | the level with that label |
#' | `2` for an ordered score | the second level; refused if `"2"` labels another |
#'
#' @section Missing values and single classes:
#' `NA`, `NaN` and SPSS user-missing values (also inside expressions) drop the row, for each score
#' separately. Paired comparisons use the rows that have all their scores. `NA` in `by` is a group.
#' A group that lacks a class gets `NA`, with a warning.
#'
#' @section Weights:
#' Whole weights give the same estimates as repeated rows, and rows of weight zero vanish. Counts
#' such as `n_pos` are sums of weights. An interval also needs `weight_type`; see [auc_interval()].
#'
#' @section Results:
#' A result is an ordinary tibble: the `by` columns, sorted in the C locale with `NA` last, then
#' `predictor`, a factor of the scores in the order selected, then the function's own columns.
#' Counts are doubles, which round above 2^53. Row numbers index the data as given.
#'
#' @section Conditions:
#' Catch them by the class `exactroc_error`, `exactroc_warning` or `exactroc_message`, or by a kind,
#' as in `exactroc_warning_censoring`.
#'
#' | Class | Kinds |
#' |---|---|
#' | `exactroc_error_` | `argument`, `column`, `outcome`, `score`, `design` (weights, clusters) |
#' | | `limit`, `backend` (tables), `result`, `file`, `package`, `computation` |
#' | `exactroc_warning_` | `missing` (rows were dropped), `undefined` (an estimate is `NA`) |
#' | | `inference` (an interval or test is doubtful), `call` (it may mean something else) |
#' | | `censoring` (it is related to the score; see [event_by()]) |
#'
#' @section Limits:
#' | What | At most |
#' |---|---|
#' | Rows in memory, or of a result | 2^31 - 1 |
#' | Sum of the weights | 1e300 |
#' | `times`, `bins`, `n` | 1,000,000 |
#' | Numbers that one bootstrap keeps, over all groups, scores and replicates | 2.5e8 |
#' | Pairs compared, or groups x levels of `between` | 5e7 |
#'
#' @examples
#' biopsy <- data.frame(result = c("benign", "Benign ", "malignant"), size = c(4, 9, 8))
#' try(auc_exact(biopsy, result, size))
#' auc_exact(biopsy, result, size, positive = "malignant")
#'
#' auc_of <- function(data, truth, name) auc_exact(data, {{ truth }}, .data[[name]])
#' auc_of(mtcars, am, "drat")
#' @name exactroc-conventions
NULL

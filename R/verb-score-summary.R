#' Is this score good? One table
#'
#' The table that a validation study reports: how well each score tells the classes apart, whether
#' its risks come true, and what it delivers at a threshold, each with an interval.
#'
#' | Measures | Given by default |
#' |---|---|
#' | `auc` | always |
#' | `harrell_c`, `uno_c`, up to the horizon | for a censored outcome |
#' | `brier`, `scaled_brier`, `observed_expected`, `intercept`, `slope`, `ici` | for risks |
#' | `sensitivity`, `specificity`, `ppv`, `npv` | with a `threshold`, or for a yes-or-no score |
#' | `net_benefit` | for risks, with a `threshold` |
#' | `gini`, `average_precision`, `log_loss`, `selection_rate` | never |
#' | `lr_pos`, `lr_neg`, `accuracy`, `f_score`, `integrated_auc`, `integrated_brier` | never |
#'
#' Scores are risks if all lie from 0 to 1, and none is just yes or no. A measure that
#' [auc_interval()], [c_index()], [calibration_summary()], [roc_metrics()], [net_benefit()] or
#' [pr_area()] gives is the same here, and is explained there.
#'
#' `scaled_brier` is the share of the Brier score saved over giving everyone the observed risk.
#' `ici` is the mean distance of the risks from the spline of [calibration_points()]; noise alone
#' makes it positive, so it has no interval. `selection_rate` is the share of rows called positive.
#' The integrated measures are means over the horizons of [event_by()]: the AUC's weighted by the
#' cases gained, the Brier score's by the trapezoid rule.
#'
#' @section A model on its own rows:
#' `score_summary(fit)` refits a binomial glm or Cox model to `times` bootstrap samples, and removes
#' from `estimate` its optimism: each refit's mean gain on its own sample over the original rows
#' (Harrell). The column `apparent` is uncorrected. The interval moves likewise, and is widened for
#' the gains' spread and the rows that samples left out. A selection of variables is not repeated.
#' For a Cox model's risks, add [event_by()] as `truth`.
#'
#' @section Repeated studies:
#' Rows that repeat the same subjects are not new evidence. `over` names the columns over which the
#' study was repeated, and `over_type` says how. Each part is analysed alone, and then they are
#' pooled; `vignette("repeated-studies")` has examples and formulas.
#'
#' | `over_type` | `over` | The interval is for |
#' |---|---|---|
#' | `"folds"` | the fold, split or bootstrap sample | the learner, on new data of its size |
#' | `"readers"` | the reader; give `case` too | new readers and new cases |
#' | `"imputations"` | the imputation | the data without missing values |
#' | `"centres"` | the centre | the average centre |
#'
#' With imputations too, give a type for each column:
#' `over = c(.imp, site), over_type = c("imputations", "centres")`. A result of tune, workflowsets,
#' caret or mlr3 as `data`, or a named list of them, fills in all this.
#'
#' @inheritParams auc_interval
#' @param truth (column or expression) Two classes, an [event_by()], or for the C-index alone a
#'   `Surv` object.
#' @param measures (character vector or `NULL`) Which to give; `NULL` gives the default set.
#' @param threshold (vector, list, data frame or `NULL`) Where a row is called positive, as in
#'   [roc_metrics()].
#' @param over (columns or `NULL`) See "Repeated studies".
#' @param over_type (strings or `NULL`) See "Repeated studies".
#' @param level (number or `NULL`) The confidence level, or `NULL` for no intervals.
#' @param case (column or `NULL`) The subject that a row is of. The row numbers of tune, caret,
#'   mlr3, mice and Stata are found without it.
#' @param times (whole number or `NULL`) Bootstrap samples; `NULL` gives 200 refits of a model.
#'
#' @return A tibble with the `by` columns, `predictor`, `measure`, `threshold`, `estimate`,
#'   `std_error`, `conf_low`, `conf_high`, `n_pos` and `n_neg`. It prints as a paper's table;
#'   [tibble::as_tibble()] shows the columns.
#'
#'   `over` adds `df`. Readers and centres add `parts`, a table of each one's estimate. Centres add
#'   their variance `tau2` (on the scale of the interval, often the logit), the share `i2` of their
#'   differences that is not chance, and the range for a new centre, `pred_low` to `pred_high`.
#' @seealso [score_compare()] for differences.
#' @examplesIf requireNamespace("MASS", quietly = TRUE)
#' fit <- glm(type ~ ., binomial, MASS::Pima.tr)
#' score_summary(MASS::Pima.te, type, fit, threshold = 0.2)
#' score_summary(fit, measures = c("auc", "slope"))
#' @export
score_summary <- function(data, truth, score, ..., measures = NULL, threshold = NULL, over = NULL,
                          over_type = NULL, case = NULL, level = 0.95, cluster = NULL,
                          weight_type = NULL, positive = NULL, direction = "higher", weights = NULL,
                          by = NULL, na_rm = FALSE, times = NULL) {
  check_dots(...)
  threshold <- in_data({{ threshold }})
  measures <- check_measure_names(measures)
  level <- check_share(level, allow_null = TRUE)
  times <- check_times(times, allow_null = TRUE)
  entries <- read_measured(over_type)
  result <- summary_result(entries, measures, threshold, level, times = times)
  refit <- entries[[1]]$study$scores$refit[[1]]
  if (is.null(refit)) result else without_optimism(result, refit, threshold, times)
}

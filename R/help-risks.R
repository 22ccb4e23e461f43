#' Methods for calibration and net benefit
#'
#' How [calibration_points()], [calibration_summary()] and [net_benefit()] are computed. Class sizes
#' are taken as random, and no variance assumes that the score is calibrated.
#'
#' @section Summaries:
#' The loss is decomposed as Dimitriadis, Gneiting and Jordan (2021) do. Variances come from each
#' row's influence, with its leverage in the regressions. Intervals use Student's t with the rarer
#' class's degrees of freedom, on the logit scale for `brier` and the log scale for `log_loss` and
#' `observed_expected`. With under ten rows in a class, that ratio gets the interval of a count.
#' A loss that rests on few errors gets the upper limit of a gamma distribution with one more (Fay
#' and Feuer 1997): a loss of 1, or for `log_loss` the log of the rows.
#'
#' @section Curves:
#' * A bin's interval is Jeffreys's, widened to Clopper and Pearson's at a count of zero. Weights,
#'   clusters and censoring enter through an effective number of rows (Korn and Graubard 1998).
#' * An isotonic block is an edge of [roc_hull()]. Its interval is for the risk at a score within
#'   it: Clopper and Pearson's, widened because the outcomes chose the block (Deng, Han and Zhang
#'   2021). With under two rows of a class, it reaches the next block's rate.
#' * The line and the natural cubic spline are logistic regressions on the score's logit, which
#'   leave out scores of 0 and 1. The knots are at the 5th, 35th, 65th and 95th percentiles; tied
#'   ones count once. Intervals are made as the slope's, but are never narrower than the model's
#'   own.
#' * From 20 rows in each class, the spline's interval also spans that of one with six knots at its
#'   ends, and from 120 eight. It does so throughout from 500, or if the two clearly differ.
#'
#' @section Net benefit:
#' At a threshold `t` it is `prevalence * tpr - (1 - prevalence) * fpr * t / (1 - t) - harm`
#' (Vickers and Elkin 2006), and `avoided` is `(net_benefit - treat_all) * (1 - t) / t`. True and
#' false positives each get a bin's interval, or with clusters Clopper and Pearson's. These are
#' combined with their correlation (Zou and Donner 2008). A stated `prevalence` is taken as known.
#'
#' @references
#' Deng H, Han Q, Zhang C-H (2021). Confidence intervals for multiple isotonic regression and other
#' monotone models. *Annals of Statistics* 49, 2021-2052.
#'
#' Dimitriadis T, Gneiting T, Jordan AI (2021). Stable reliability diagrams for probabilistic
#' classifiers. *PNAS* 118, e2016191118.
#'
#' Fay MP, Feuer EJ (1997). *Statistics in Medicine* 16, 791-801.
#'
#' Korn EL, Graubard BI (1998). Confidence intervals for proportions with small expected number of
#' positive counts estimated from survey data. *Survey Methodology* 24, 193-201.
#'
#' Vickers AJ, Elkin EB (2006). Decision curve analysis: a novel method for evaluating prediction
#' models. *Medical Decision Making* 26, 565-574.
#'
#' Zou GY, Donner A (2008). Construction of confidence limits about effect measures: a general
#' approach. *Statistics in Medicine* 27, 1693-1702.
#' @name exactroc-risks
NULL

#' Variances, intervals and tests
#'
#' The formulas behind the intervals and tests. `vignette("coverage")` shows how well each holds its
#' level.
#'
#' @section The variance:
#' A row's *influence* \eqn{U} is its weight times the derivative of the estimate by that weight.
#' For the AUC it is the row's share of its class times the distance of its placement (see
#' [auc_influence()]) from the AUC. A *unit* is what was sampled independently: a row, one count of
#' a frequency weight, or a cluster. With \eqn{P} and \eqn{N} the sums of a unit's influence over
#' its positives and its negatives, the variance is
#'
#' \deqn{V = \frac{m}{m - 1} \sum P^2 + \frac{n}{n - 1} \sum N^2 + \frac{2u}{u - 1} \sum PN}{
#'   V = m / (m - 1) sum(P^2) + n / (n - 1) sum(N^2) + 2 u / (u - 1) sum(P N)}
#'
#' where \eqn{m} of the \eqn{u} units hold a positive and \eqn{n} a negative. For rows this is
#' DeLong's variance, for sampling weights the linearised one of a sample drawn with replacement
#' within each class, and for clusters Obuchowski's. Units that were not drawn by class, such as the
#' groups of [auc_within()], have only the first sum. A paired difference subtracts the two
#' influences of each row, and an unpaired one adds the two variances. `std_error` is \eqn{\sqrt V}.
#'
#' @section Few clusters and uneven weights:
#' Units of total weights \eqn{w} are worth \eqn{e = (\sum w)^2 / \sum w^2} equal ones (Kish's
#' effective size). Intervals and tests put \eqn{e / (e - 1)} in the place of \eqn{m / (m - 1)}, and
#' likewise for the negatives. They refer to Student's t, with Satterthwaite's degrees of freedom
#' from \eqn{d} for each class:
#'
#' | Units | \eqn{1 / d} |
#' |---|---|
#' | Rows of equal weight, or frequency weights | 0, which is the normal distribution |
#' | Rows with sampling weights | \eqn{(m / e_2 - 1) / (m - 1)} |
#' | The cases or controls of [event_by()], whose numbers are not fixed | \eqn{1 / (m - 1)} more |
#' | Clusters | \eqn{1 / (e - 1)} |
#'
#' Here \eqn{e_2} is \eqn{e} for the squared weights. The Wald interval has none of these
#' corrections.
#'
#' A two-phase sample may miss its heavy rows. Where the weights follow the score and a class has
#' fewer than six, intervals and tests allow for one more that goes against the estimate.
#'
#' @section Intervals of the AUC:
#' With \eqn{M} the margin, that is the quantile times the corrected standard error, the interval of
#' an AUC \eqn{A} is \eqn{\mathrm{logit}(A) \pm M / (A (1 - A))}{logit(A) +- M / (A (1 - A))} on the
#' logit scale, and that of a difference is symmetric.
#'
#' **Zero variance** gives Newcombe's (2006) method 5: for a mean over classes the mean of their
#' limits. [auc_within()] gets Wilson's, with a trial for each group.
#'
#' **Few misplaced rows**, \eqn{\min(m,n)\min(A,1-A)}{min(m,n)min(A,1-A)}, make the whole variance.
#' Up to five, the interval also spans Newcombe's and that of a beta distribution. This has the
#' estimate and variance that one more row of the smaller class would give if it won half its pairs,
#' the variance times \eqn{1 + 4 / m^2}. The widening fades out by ten.
#'
#' **A nearly constant score**, such as a rare flag or a ceiling, has a variance that rests on a few
#' rows and is smallest when the AUC is furthest off. This is taken to be so where three quarters of
#' a class share a value that the other class has too, and fewer than 30 of its rows do not. The
#' rows on each side of that value then get Wilson's interval: with \eqn{S_1} and \eqn{S_2} the
#' class's mean of their distances in placement and of the squares, the AUC could shift by
#' a root \eqn{x} of
#'
#' \deqn{x^2 = z^2 (S_2 + Jx - (S_1 + x)^2) / e}{x^2 = z^2 (S2 + J x - (S1 + x)^2) / e}
#'
#' where \eqn{J} is the longest distance possible for more such rows, and \eqn{S_2 / S_1} for fewer.
#' The shifts are joined in quadrature. For a yes-or-no score this is Newcombe's (1998) hybrid
#' interval for a difference of two proportions, halved. A paired difference gets the variance of
#' one more row each way.
#'
#' @section The bootstrap:
#' Rows are drawn within classes, and clusters among those with only positives, only negatives or
#' both. Estimates that depend on the sample's prevalence draw from all together; the weighted and
#' micro multiclass AUCs add the variance of the class sizes. Percentiles are stretched as the
#' margin is. They are extended to the logit interval of the bootstrap's standard error, for a
#' two-class AUC only with fewer than 15 misplaced rows.
#'
#' @section Partial and precision-recall areas:
#' The logit interval has degrees of freedom from the rows that decide the area, and spans a beta
#' limit with half of one more misplaced row. These areas and [roc_band()] are resampled only with
#' `times`, under 100 rows in a class, or under 30 in the range. An area's lower limit then falls by
#' any upward bias.
#'
#' @section Rates and bands:
#' A weighted proportion counts for \eqn{e} rows, or fewer if its variance says so. With clusters or
#' censoring it counts for as many as match its t interval (Korn and Graubard 1998), at most its
#' rows; at 0 or 1 each cluster counts once. Beyond about 1,000 points, the censoring weights'
#' effect on the variance is interpolated. Likelihood ratios use the log method or, at a count under
#' five, their rates' exact limits and no test. At a stated prevalence they give the limits of the
#' predictive values.
#'
#' [roc_at()] joins Wilson's margin with the change in the curve between the order statistics that
#' bound the threshold. [pr_band()] restates that as precision and adds the prevalence's logit
#' margin; a simultaneous band raises its level, at most to Bonferroni's. [roc_band()] is
#' [roc_at()] at each rate, if simultaneous at Miller and Siegmund's (1982) level. Resampled, it
#' takes percentiles or Campbell's (1994) fixed-width band. Within ten rows of an edge it spans
#' Clopper-Pearson's interval.
#'
#' @section The C-index:
#' A row outlasts an event if it is followed longer, or censored at that very time; events at one
#' time are not compared. With \eqn{G} the chance of staying uncensored, modelled as in
#' [event_by()], Uno's C divides the pair of case \eqn{i} and row \eqn{j} by
#' \eqn{G(T_i-|x_i)\,G(T_i-|x_j)}{G(Ti-|xi)G(Ti-|xj)}, with \eqn{T_j} in the second factor where
#' \eqn{j} had an earlier competing event. `censoring_weights` multiply, among rows not censored
#' before the horizon.
#'
#' The standard error is the infinitesimal jackknife's with \eqn{G} taken as known, as in
#' `survival::concordance()`, except that a stratum inside one cluster counts its pairs once. Strata
#' of up to 20 units, if at least as many, are themselves the units. The interval is on the logit
#' scale, with Student's t on the effective numbers of units on the two sides of the pairs. At zero
#' variance it is Newcombe's, or Wilson's where strata are the units.
#'
#' @section Tests of two estimates:
#' The statistic is the difference over its corrected standard error. Paired AUCs get Student's t
#' where a class under 30 is a small part of the rows. A rate's variance gets one more hit and miss
#' and, at a given rate, the threshold's error times the curve's slope.
#'
#' **Paired AUCs with few misplaced rows** invert a score test. Its variance rises by
#' \eqn{(1/m + 1/n) / 7} for each unit by which the supposed difference is larger in size than the
#' estimate, which leaves the test of no difference as it is. Other measures at a threshold get the
#' variance of one more discordant row where a count is under six, and average precision that of
#' a misplaced one.
#'
#' **A small level against a large one** joins their own (for rates, Wilson's) margins in
#' quadrature, and the p-value inverts that interval. This fades in as the sizes differ and the
#' small level's interval grows lopsided, or rests on under ten rows.
#'
#' **Paired cut-offs** use Tango's (1998) score test, at the effective number of rows. Where
#' McNemar's exact test disagrees with it, the limit near 0 follows the exact test.
#'
#' **Nested models** on the rows that they were fitted to get `NA`. A logistic fit is known by its
#' residuals, which sum to zero, also times the log-odds of any model nested in it.
#'
#' @section Omnibus tests:
#' **Paired.** `statistic` is the Wald chi-square of DeLong and others (1988), on `df` independent
#' differences, referred to Hotelling's distribution.
#'
#' **Between levels.** An AUC that is high by chance has a small estimated variance, so weighting by
#' variances rejects too often when levels are small and many. Levels get shares \eqn{h} in
#' proportion to \eqn{1 / (1 / e_+ + 1 / e_-)}, from the effective sizes of their classes, and
#'
#' \deqn{F = \sum h (A - \sum h A)^2 / \sum h (1 - h) V}{
#'   F = sum(h (A - sum(h A))^2) / sum(h (1 - h) V)}
#'
#' is referred to an F distribution. Its degrees of freedom are Box's for large levels, and move
#' towards one fewer than the levels for small ones, whose variances differ mostly by chance.
#' `statistic` is the chi-square, on one `df` fewer than the levels, that has the same p-value.
#'
#' @references
#' Campbell G (1994). *Statistics in Medicine* 13, 499-508.
#'
#' DeLong ER, DeLong DM, Clarke-Pearson DL (1988). *Biometrics* 44(3), 837-845.
#'
#' Korn EL, Graubard BI (1998). *Survey Methodology* 24(2), 193-201.
#'
#' Miller R, Siegmund D (1982). *Biometrics* 38(4), 1011-1016.
#'
#' Newcombe RG (1998, 2006). *Statistics in Medicine* 17(8), 873-890; 25(4), 559-573.
#'
#' Obuchowski NA (1997). *Biometrics* 53(2), 567-578.
#'
#' Tango T (1998). *Statistics in Medicine* 17(8), 891-908.
#' @name exactroc-inference
NULL

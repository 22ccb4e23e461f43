# A measure is one row of score_summary(). Intervals, comparisons, `over`, tables and the report
# know it only through this value. Each R/measure-*.R defines some in a function whose name starts
# with `measures_of_`, by which they are found.
#
# Its functions take an analysis (see measure-analysis.R):
#
# * `estimate()`: by cell.
# * `derivatives()`: for each score, the estimate's derivative by the sampled weight of each of
#   grouped_rows(). NULL for a measure without a variance.
# * `spread()`, `interval()`, `compare()`: optional. They stand in for measure_spread(),
#   measure_interval() and measure_comparison() where a verb of its own has the answer.
# * `moments()`: optional. Those of each cell, or NULL, where they can be had without the rows.
# * `in_batch(analysis, rows)`: optional. The derivatives for a study of some of a table's `rows`,
#   by which scores are paired on a table that is too large to fetch.
#
# `scale` is the one on which its interval is symmetric, and `ideal` its value under calibration.
# `by_class` takes the class sizes as fixed, and `rule` is that of spread_of().
# `needs` names requirements, and `usual` ones that must
# also be met for a place in the default set. `uses` names measures that it is made from.
# Measures are listed by `place`.
measure <- function(name, title, place, estimate, derivatives, range = c(0, 1), scale = "logit",
                    by_class = FALSE, needs = "classes", usual = character(), ideal = NULL,
                    rule = "design", uses = NULL, ...) {
  list(
    name = name, title = title, place = place, estimate = estimate, derivatives = derivatives,
    range = range, scale = scale, by_class = by_class, needs = needs, usual = usual, ideal = ideal,
    rule = rule, uses = uses, own = list(...)
  )
}

all_measures <- local({
  known <- NULL
  function() {
    if (is.null(known)) {
      makers <- mget(ls(topenv(), pattern = "^measures_of_"), topenv())
      found <- unlist(lapply(unname(makers), function(make) make()), recursive = FALSE)
      names(found) <- vapply(found, `[[`, "", "name")
      known <<- found[order(vapply(found, `[[`, 0, "place"))]
    }
    known
  }
})

find_measure <- function(name) {
  all_measures()[[name]]
}

check_measure_names <- function(measures) {
  if (is.null(measures)) {
    return(NULL)
  }
  if (!is.character(measures) || length(measures) == 0 || anyNA(measures)) {
    stop_argument("measures", "names of measures, such as c(\"auc\", \"brier\")", measures)
  }
  vapply(unique(measures), check_choice, "", names(all_measures()), "measures", USE.NAMES = FALSE)
}

# The measures of these `names`, or the default set.
choose_measures <- function(names, analysis) {
  is_met <- function(need) {
    shared(analysis, paste("meets", need), requirements[[need]]$met(analysis))
  }
  if (is.null(names)) {
    is_usual <- function(measure) is.null(Find(Negate(is_met), c(measure$usual, measure$needs)))
    return(Filter(is_usual, all_measures()))
  }
  for (measure in all_measures()[names]) {
    unmet <- Find(Negate(is_met), measure$needs)
    if (!is.null(unmet)) {
      requirements[[unmet]]$refuse(analysis, measure$name)
    }
  }
  all_measures()[names]
}

# A scale's function `to` it, the way `back`, and the first one's `slope`.
interval_scales <- list(
  identity = list(to = identity, back = identity, slope = function(x) 1 + 0 * x),
  log = list(to = log, back = exp, slope = function(x) 1 / x),
  logit = list(to = stats::qlogis, back = stats::plogis, slope = function(x) 1 / (x * (1 - x))),
  log_complement = list(
    to = function(x) -log1p(-x), back = function(x) -expm1(-x), slope = function(x) 1 / (1 - x)
  ),
  # The logit of the AUC that a Gini coefficient stands for.
  gini = list(
    to = function(x) 2 * atanh(x), back = function(x) tanh(x / 2), slope = function(x) 2 / (1 - x^2)
  )
)

# A measure is one estimate with all that its intervals and tests need. Verbs, `over`, tables and
# the report know it only through this value. Those of score_summary() are found by the names of the
# functions that make them, which start with `measures_of_`.
#
# These take an analysis (see measure-analysis.R):
#
# * `estimate()`: by cell.
# * `derivatives()`: for each score, the estimate's derivative by the sampled weight of each of
#   grouped_rows(). `by_class` takes the class sizes as fixed.
# * `moments()`: those of each cell or, in a paired analysis, of paired_moments(), where they can be
#   had without the derivatives; otherwise NULL.
# * `in_batch(analysis, rows)`: the derivatives for a study of some of a table's `rows`, by which
#   scores are paired on a table that is too large to fetch.
# * `interval_args(analysis, spread)`, `test_args(analysis, spread)`: what the methods read. The
#   second may have `is_invalid`, as compare_sets() takes it, and `padding`: see with_padding().
#
# `rule` names one of spread_of(), `interval` of interval_of(), `test` of with_test_method(), and
# `scale` one of `interval_scales`. `too_few(study, affected)` warns of cells with one unit.
#
# Measures are listed by `place`, under their `topic`, with at least `digits` decimals. `ideal` is
# the value under calibration, and `uses` names the measures or shares that it is made from. `needs`
# names requirements. A measure is given `by_default` where its `default_needs` are met too.
measure <- function(name, title, place = NULL, estimate, derivatives = NULL, moments = NULL,
                    in_batch = NULL, by_class = FALSE, rule = "design", range = c(0, 1),
                    scale = "logit", interval = "symmetric", interval_args = NULL, test = "wald",
                    test_args = NULL, too_few = warn_too_few, topic = "discrimination",
                    digits = 3, ideal = NULL, uses = NULL, needs = "classes", by_default = TRUE,
                    default_needs = NULL) {
  mget(names(formals()))
}

has_variance <- function(measure) {
  !is.null(measure$derivatives) || !is.null(measure$moments)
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

# The measures of these `names`, or the default set. That is the same wherever the rows are.
choose_measures <- function(names, analysis) {
  is_met <- function(need) {
    shared(analysis, paste("meets", need), requirements[[need]]$met(analysis))
  }
  if (is.null(names)) {
    return(Filter(function(measure) {
      measure$by_default && is.null(Find(Negate(is_met), c(measure$default_needs, measure$needs)))
    }, all_measures()))
  }
  for (measure in all_measures()[names]) {
    unmet <- Find(Negate(is_met), measure$needs)
    if (!is.null(unmet)) {
      requirements[[unmet]]$refuse(analysis, measure$name)
    }
  }
  all_measures()[names]
}

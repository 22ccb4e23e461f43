# All that a verb may ask of the place where a study's rows are. A back end has a function for each
# computation that it can do, in `computes`, and `knows(statistic)` says which statistics it has.
# Computations give data frames of `cells`, with `n_pos`, `n_neg` and `n_missing`, and never warn.

# Refuses unless the back end can meet all `needs`: names of computations, and statistics. A need's
# own name, if it has one, is the argument that asked for it.
check_backend <- function(backend, needs) {
  met <- NULL
  for (need in needs) {
    met <- c(met, length(need) == 0 ||
               if (is.character(need)) !is.null(backend$computes[[need]]) else backend$knows(need))
  }
  if (!all(met)) {
    # No argument is to blame where the verb itself can't run.
    stop_unable(min(rlang::names2(needs)[!met]), backend$unfetched)
  }
}

# `unfetched` is the reason that fetch_if_fits() gave.
stop_unable <- function(argument = "", unfetched = NULL) {
  stop_backend(c(
    paste(if (nzchar(argument)) "With this {.arg {argument}}, the call" else "This function",
          "needs the rows in memory, but {.arg data} is a database table or Arrow data."),
    x = if (!is.null(unfetched)) "{unfetched}",
    i = if (argument == "measures") "Name fewer, as in {.code measures = \"auc\"}.",
    i = "Use {.fn dplyr::collect} first, on a sample of the rows if they are too many.",
    i = "{.code ?\"exactroc-large-data\"} lists what runs where the rows are."
  ))
}

compute <- function(study, computation, ...) {
  backend <- study$backend
  routine <- backend$computes[[computation]]
  if (is.null(routine)) stop_unable("", backend$unfetched) else routine(study, ...)
}

# The cells with `auc`, `concordant`, `tied` and `discordant`.
compute_pairs <- function(study) {
  compute(study, "pairs")
}

# Returns `cells`, with each one's number of points as `size`, and the `points` that a pick_*()
# describes: `threshold`, `tp`, `fp`, `tn`, `fn`, `tpr`, `fpr` and, if a score is of that type, the
# threshold's bits as `integer64`.
compute_points <- function(study, pick) {
  compute(study, "points", pick)
}

# The cells with the `columns` of each statistic().
compute_statistics <- function(study, statistics) {
  for (one in statistics) {
    if (!study$backend$knows(one)) check_backend(study$backend, statistics)
  }
  compute(study, "statistics", statistics)
}

# The moments (see statistic-moments.R) of each cell's AUC, with sampling weights or clusters.
# A back end that gets the cells with `auc` from the same pass adds their columns.
compute_design_moments <- function(study) {
  compute(study, "design_moments")
}

# On the rows that every score has: the `cells` with `auc`, and the `moments` by score, score and
# group. Those of two scores are of their difference.
compute_joint <- function(study) {
  compute(common_rows(study), "joint")
}

# The same study, in which a row that lacks one score is dropped for all. It remembers the scores
# `compared`, which share one model of censoring.
common_rows <- function(study) {
  if (isTRUE(study$outcome$common_rows)) {
    return(study)
  }
  common <- compute(study, "common_rows")
  derive_study(common, outcome = changed(common$outcome, common_rows = TRUE,
                                         compared = common$scores))
}

# Returns a `unit`, and the `study` with each weight w replaced by (w / unit)^2.
square_weights <- function(study) {
  compute(study, "square_weights")
}

# The mean AUC over the strata of `within`, by the given `average`. Returns the `cells`, with `auc`,
# `n_groups`, `n_skipped`, and the strata's `squares` of influence and `effective` number. For
# scores with common rows it also returns the `squares` by score, score and group, as
# compute_joint() does.
compute_within <- function(study, average) {
  compute(study, "within", average)
}

# See study-split.R.
split_within <- function(study) {
  compute(study, "split_within")
}

split_between <- function(study) {
  compute(study, "split_between")
}

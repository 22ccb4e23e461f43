# Cut-offs chosen on other rows: a result of roc_cutoff(), or any table like it, as thresholds.

# The thresholds of each score or, if `cutoffs` has groups that the study shares, of each cell.
read_cutoffs <- function(cutoffs, study, arg) {
  check_result_columns(cutoffs, c("predictor", "threshold"), "roc_cutoff", arg)
  shared <- shared_groups(cutoffs, study, arg)
  cutoffs <- vctrs::vec_slice(cutoffs, has_cutoff(cutoffs))
  score <- match(as.character(cutoffs$predictor), study$predictors)
  lacking <- setdiff(seq_along(study$predictors), score)
  if (length(lacking) > 0) {
    stop_call(c(
      "{.arg {arg}} has no cut-off for {show_some(show_text(study$predictors[lacking]))}.",
      i = "Cut-offs are matched by {.var predictor}: give each score one name in both calls."
    ))
  }
  check_cutoff_settings(result_settings(cutoffs), study, arg)
  rows <- split(seq_along(score), factor(score, seq_along(study$predictors)))
  values <- Map(function(at, score, name) {
    cutoff_on_scale(cutoffs$threshold[at], cutoffs[["threshold_label"]][at], score, name, arg)
  }, rows, study$scores$values, study$predictors)
  if (length(shared) == 0 || cell_count(study) == 0) {
    return(values)
  }
  chosen_for <- match_groups(plain_tibble(cutoffs)[shared], study$keys[shared], arg)
  by_score <- Map(function(at, own) {
    members <- split(seq_along(at), factor(chosen_for$rows[at], seq_len(nrow(study$keys))))
    lapply(members[chosen_for$groups], function(i) own[i])
  }, rows, values)
  thresholds <- do.call(vctrs::vec_interleave, unname(lapply(by_score, unname)))
  warn_cells(study, lengths(thresholds) == 0, c(
    "{.arg {arg}} has no cut-off {where}, so the result has no row there.",
    i = "To apply one cut-off to every group, choose it without {.arg by}, or drop {.var {shared}}
         from it."
  ), "undefined")
  thresholds
}

# A search that found nothing has no counts. A threshold of NA with counts calls nobody positive.
has_cutoff <- function(cutoffs) {
  !is.na(cutoffs$threshold) | !is.na(cutoffs[["tp"]] %||% NA)
}

# A group that the call lacks does no harm if the cut-offs are all from one level of it.
shared_groups <- function(cutoffs, study, arg) {
  groups <- result_groups(cutoffs)
  unused <- setdiff(groups, names(study$keys))
  varied <- unused[vapply(unused, function(name) vctrs::vec_unique_count(cutoffs[[name]]) > 1, NA)]
  if (length(varied) > 0) {
    stop_call(c(
      "{.arg {arg}} has cut-offs for each {.var {varied}}, but this call has no such groups.",
      i = "Add {.var {varied}} to {.arg by}, or keep the cut-offs of one group."
    ))
  }
  intersect(groups, names(study$keys))
}

# Numbers the `rows` of `chosen` and the `groups` of `keys` by the first of `keys` that they equal.
match_groups <- function(chosen, keys, arg) {
  with_exactroc_errors(
    list(rows = vctrs::vec_match(chosen, keys), groups = vctrs::vec_match(keys, keys)),
    "Can't match the groups of {.arg {arg}} with those of {.arg data}.", "argument"
  )
}

# Labels say what was chosen even where the other rows had other levels or units.
cutoff_on_scale <- function(threshold, label, score, name, arg) {
  known <- which(!is.na(label))
  if (length(known) > 0 && inherits(score, "integer64") && length(known) == length(threshold)) {
    return(labelled_threshold(label, score, name, arg))
  }
  if (length(known) > 0 && is.ordered(score)) {
    threshold[known] <- labelled_threshold(label[known], score, name, arg)
  } else if (length(known) > 0 && inherits(score, "difftime")) {
    threshold <- as.difftime(threshold, units = sub(".* ", "", label[[known[[1]]]]))
  }
  threshold_on_scale(threshold, score, name, arg)
}

check_cutoff_settings <- function(settings, study, arg) {
  direction <- study$scores$direction
  turned <- names(direction)[which(settings$direction[names(direction)] != direction)]
  if (length(turned) > 0) {
    stop_call(c(
      "{.arg {arg}} was chosen with the other {.arg direction} for {show_some(show_text(turned))}.",
      i = "Give both calls the same {.arg direction}."
    ))
  } else if (identical(settings$positive, study$outcome$negative) && !is.null(settings$positive)) {
    stop_call(c(
      "{.arg {arg}} was chosen with {show_text(settings$positive)} as the positive class.",
      i = "Give both calls the same {.arg positive}."
    ))
  }
}

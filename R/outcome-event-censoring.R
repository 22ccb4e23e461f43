# Fits the models of censoring. What they need is in an event and in an ordered outcome's follow-up
# alike: the `time`, the `terms` of read_censoring(), whether they go `by_score`, and the `fits` so
# far. The studies that derive from one call share those, so nothing is fitted twice.

# For score `i`, or for each of its columns: whether the rows that have it `ended` in an event, a
# pointer to the `models` of their groups, and a `number` that tells such samples apart.
censoring_samples <- function(study, follow_up, input, i) {
  ended <- study$outcome$truths[[1]]$values
  score <- study$scores$values[[i]]
  lacking <- if (anyNA(score)) score
  # Scores that are compared share one model of them all, and so have the same weights.
  modelled <- if (follow_up$by_score) study$outcome$compared %||% lapply(study$scores, `[`, i)
  design <- input[c("weights", "frequency", "order", "starts")]
  if (follow_up$by_score) {
    design$frequency <- (study$design$weight_type %||% "frequency") == "frequency" &&
      isTRUE(study$design$weights$exact)
  }
  kept_for(follow_up$fits, list(ended, design, lacking, modelled), {
    columns <- max(vapply(c(list(lacking), modelled$values), NCOL, 0), 1)
    lapply(seq_len(columns), function(j) {
      absent <- which(is.na(if (NCOL(lacking) > 1) lacking[, j] else lacking))
      kept <- if (all(is.na(ended[absent]))) ended else replace(ended, absent, NA)
      # Only the order counts, and a model's risks mostly have the same one at every horizon.
      scores <- lapply(unname(modelled$values), function(values) {
        if (NCOL(values) == 1) values else vctrs::vec_rank(values[, j], incomplete = "na")
      })
      input[names(design)] <- design
      fit_censoring(follow_up, input, kept, scores, unname(modelled$direction == "higher"))
    })
  })
}

fit_censoring <- function(follow_up, input, ended, scores, higher) {
  input <- changed(input, scores = c(list(follow_up$time), scores), higher = c(TRUE, higher),
                   truths = list(flag_truth(ended)))
  key <- input[c("truths", "scores", "higher", "weights", "frequency", "order", "starts")]
  kept_for(follow_up$fits, key, list(
    ended = ended, number = length(follow_up$fits$made),
    models = native(cpp_fit_censoring(input, follow_up$terms, machine()))
  ))
}

# `value` is evaluated only if `store` has none for the `key`.
kept_for <- function(store, key, value) {
  found <- Find(function(entry) identical(entry$key, key), store$made)
  if (is.null(found)) {
    found <- list(key = key, value = value)
    store$made <- c(store$made, list(found))
  }
  found$value
}

# Whether the model is one that the user chose, and the data could belie.
is_chosen_model <- function(follow_up) {
  !follow_up$by_score && !"weight" %in% colnames(follow_up$terms)
}

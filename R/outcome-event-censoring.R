# Fits the models of censoring. What they need is in an event and in an ordered outcome's follow-up
# alike: the `time`, the `terms` of read_censoring(), whether they go `by_score`, and the `fits` so
# far. The studies that derive from one call share those, so nothing is fitted twice.

# For score `i`, or for each of its columns: whether the rows that have it `ended` in an event, a
# pointer to the `models` of their groups, and an `id` that tells such samples apart.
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
  # A shelf for each score spares a call with thousands of them a long search.
  shelf <- rlang::hash(names(modelled$direction))
  kept_for(follow_up$fits, shelf, list(ended, design, lacking, modelled), {
    columns <- max(vapply(c(list(lacking), modelled$values), NCOL, 0), 1)
    lapply(seq_len(columns), function(j) {
      absent <- which(is.na(if (NCOL(lacking) > 1) lacking[, j] else lacking))
      kept <- if (all(is.na(ended[absent]))) ended else replace(ended, absent, NA)
      # Only the order counts, and a model's risks mostly have the same one at every horizon.
      scores <- lapply(unname(modelled$values), function(values) {
        if (NCOL(values) == 1) values else vctrs::vec_rank(values[, j], incomplete = "na")
      })
      input[names(design)] <- design
      fit_censoring(follow_up, shelf, input, kept, scores, unname(modelled$direction == "higher"))
    })
  })
}

fit_censoring <- function(follow_up, shelf, input, ended, scores, higher) {
  input <- changed(input, scores = c(list(follow_up$time), scores), higher = c(TRUE, higher),
                   truths = list(flag_truth(ended)))
  key <- input[c("truths", "scores", "higher", "weights", "frequency", "order", "starts")]
  kept_for(follow_up$fits, shelf, key, list(
    ended = ended, id = paste(shelf, length(follow_up$fits[[shelf]])),
    models = native(cpp_fit_censoring(input, follow_up$terms, machine()))
  ))
}

# `value` is evaluated only if `store` has none for the `key`.
kept_for <- function(store, shelf, key, value) {
  found <- Find(function(entry) identical(entry$key, key), store[[shelf]])
  if (is.null(found)) {
    found <- list(key = key, value = value)
    store[[shelf]] <- c(store[[shelf]], list(found))
  }
  found$value
}

# Whether the model is one that the user chose, and the data could belie.
is_chosen_model <- function(follow_up) {
  !follow_up$by_score && !"weight" %in% colnames(follow_up$terms)
}

# Each score's model takes about 120 bytes a row, so this many are 5 GB.
check_model_count <- function(follow_up, scores) {
  if (isTRUE(follow_up$by_score) && scores > 4 && scores > 4e7 / length(follow_up$time)) {
    stop_limit(c(
      "{show_count(scores)} scores would each need a model of censoring, which takes too much memory
       for {show_count(length(follow_up$time))} rows.",
      i = "Give some of them at a time, or name in {.arg censoring} what it depends on."
    ))
  }
}

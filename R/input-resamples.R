# The held-out predictions that tune, workflowsets, caret and mlr3 saved.
#
# A candidate has its `outcome`'s name, and for each prediction its `Resample`, `.row`, `truth`,
# the `risks` of the classes and perhaps `weights`. A reader returns a named list of candidates.

resampler <- function(x) {
  readers <- list(
    tune_results = tune_candidates, workflow_set = workflow_candidates, train = caret_candidates,
    ResampleResult = mlr3_candidates, BenchmarkResult = benchmark_candidates
  )
  known <- intersect(class(x), names(readers))
  if (length(known) > 0) readers[[known[[1]]]]
}

holds_resamples <- function(x) {
  !is.null(resampler(x)) ||
    (rlang::is_bare_list(x) && length(x) > 0 && all(vapply(x, holds_resamples, NA)))
}

resamples_call <- function(call, label) {
  if (!rlang::quo_is_missing(call$truth) || !rlang::quo_is_missing(call$score)) {
    stop_call(c(
      "{.var {label}} holds its own outcome and predictions, and takes no others.",
      i = "Give several results as {.code score_compare(list(old = a, new = b))}. For new rows,
           write {.code score_summary(data, y, fit)}."
    ))
  }
  candidates <- read_candidates(call$data, if (nchar(label) > 30) "model" else label)
  check_item_names(names(candidates), "data")
  first <- candidates[[1]]
  keys <- function(candidate) vctrs::new_data_frame(candidate[c("Resample", ".row", "truth")])
  call$data <- keys(first)[c("Resample", ".row")]
  call$values <- list(
    truth = rlang::set_names(list(first$truth), first$outcome),
    weights = if (!is.null(first$weights) && !is_given(call$weights)) first["weights"],
    score = Map(function(candidate, name) {
      rows <- vctrs::vec_match(keys(first), keys(candidate))
      if (anyNA(rows) || length(rows) != length(candidate$truth)) {
        stop_design(c(
          "{.var {names(candidates)[[1]]}} and {.var {name}} do not have the same resamples.",
          i = "Give both the same ones, as caret's {.code trainControl(index = )} does, or summarise
               each by itself."
        ))
      }
      candidate$risks[rows, , drop = FALSE]
    }, candidates, names(candidates))
  )
  # One split is a plain test set, and so are the single rows of leave-one-out together.
  if (anyDuplicated(first$Resample) == 0 || length(unique(first$Resample)) == 1) {
    return(call)
  }
  call$stacked <- !"over" %in% names(call)
  with_defaults(call, over = rlang::quo("Resample"), over_type = "folds", case = rlang::quo(".row"))
}

# Named after `name` alone if there is one candidate, and otherwise after their own names too.
read_candidates <- function(x, name = NULL) {
  if (rlang::is_bare_list(x)) {
    names <- ifelse(nzchar(rlang::names2(x)), names(x), paste0("model", seq_along(x)))
    return(do.call(c, unname(Map(function(one, name) {
      found <- read_candidates(one, name)
      if (length(found) > 1) rlang::set_names(found, paste(name, names(found))) else found
    }, x, names))))
  }
  found <- resampler(x)(x, name)
  if (length(found) == 1) rlang::set_names(found, name) else found
}

stop_unsaved <- function(name, remedy) {
  stop_score(c("{.var {name}} holds no held-out probabilities of classes.",
               i = "Resample it with {.code {remedy}}."))
}

# `saved` has a row for each prediction, and `candidate` tells whose it is.
split_candidates <- function(saved, candidate, outcome) {
  # These predict the training rows, for the 0.632 estimate.
  held_out <- !saved$Resample %in% c("Apparent", "AllData")
  rows <- split(which(held_out), factor(candidate, unique(candidate))[held_out])
  saved <- without_nulls(saved)
  lapply(rows, function(at) c(lapply(saved, vctrs::vec_slice, at), outcome = outcome))
}

tune_candidates <- function(x, name) {
  check_package("tune", "to read its results")
  saved <- if (".predictions" %in% names(x)) tune::collect_predictions(x)
  outcome <- tune::.get_tune_outcome_names(x)
  columns <- paste0(".pred_", levels(saved[[outcome[[1]]]]))
  if (!all(columns %in% names(saved))) {
    stop_unsaved(name, paste("control = control_resamples(save_pred = TRUE),",
                             "metrics = metric_set(roc_auc)"))
  }
  weights <- saved[[".case_weights"]]
  split_candidates(list(
    Resample = do.call(paste, c(saved[grep("^id[0-9]?$", names(saved))], sep = ".")),
    .row = saved$.row, truth = saved[[outcome]], risks = as.matrix(saved[columns]),
    weights = if (inherits(weights, "hardhat_frequency_weights")) weights
  ), saved$.config, outcome)
}

workflow_candidates <- function(x, name) {
  if (!all(vapply(x$result, inherits, NA, "tune_results"))) {
    stop_unsaved(name, "workflow_map(..., control = control_grid(save_pred = TRUE))")
  }
  read_candidates(rlang::set_names(x$result, x$wflow_id))
}

caret_candidates <- function(x, name) {
  saved <- x[["pred"]]
  if (!is.factor(saved$obs) || !all(levels(saved$obs) %in% names(saved))) {
    stop_unsaved(name, "trControl = trainControl(classProbs = TRUE, savePredictions = TRUE)")
  }
  tuned <- lapply(names(x$bestTune), function(name) {
    paste(name, "=", if (is.double(saved[[name]])) signif(saved[[name]], 4) else saved[[name]])
  })
  split_candidates(list(
    Resample = saved[["Resample"]] %||% as.character(saved$rowIndex), .row = saved$rowIndex,
    truth = saved$obs, risks = as.matrix(saved[levels(saved$obs)], rownames.force = FALSE)
  ), do.call(paste, c(tuned, sep = ", ")), c(all.vars(x$terms[[2]]), "obs")[[1]])
}

mlr3_candidates <- function(x, name) {
  parts <- x$predictions()
  each <- function(field) lapply(parts, function(part) part[[field]])
  if (!"prob" %in% parts[[1]]$predict_types) {
    stop_unsaved(name, "lrn(..., predict_type = \"prob\")")
  }
  rows <- each("row_ids")
  list(list(
    outcome = x$task$target_names, Resample = rep(seq_along(rows), lengths(rows)),
    .row = unlist(rows), truth = unlist(each("truth")), risks = do.call(rbind, each("prob"))
  ))
}

benchmark_candidates <- function(x, name) {
  results <- x$resample_results$resample_result
  learners <- vapply(results, function(result) result$learner$id, "")
  read_candidates(rlang::set_names(results, make.unique(learners)))
}

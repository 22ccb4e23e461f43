# Held-out predictions: the folds of a cross-validation, random splits, the rows that bootstrap
# samples left out, or sliding windows.
#
# A repeat holds each subject once. Its stacked rows show what no single fold can: how the
# prevalence varies, which stratified folds hide, and a calibration curve without a small fold's
# noise.

# Returns the `folds` of fold_sizes(), and the study of the `repeats`, which `build(columns)` makes.
describe_folds <- function(columns, over, build) {
  labels <- columns$over[over$kinds[[1]]$columns]
  groups <- group_columns(columns, columns$imputed)
  subject <- (columns$case %||% columns$numbered)$values
  found <- if (is.null(subject)) {
    folds_by_label(groups, labels)
  } else {
    folds_by_subject(groups, labels, subject)
  }
  first <- vctrs::vec_unique_loc(key_table(columns$by))
  folds <- vctrs::data_frame(
    keys = vctrs::vec_slice(vctrs::new_data_frame(columns$by), first), share = found$share[first],
    slides = rep(found$slides, length(first))
  )
  check_some_left(folds)
  columns$by <- c(columns$by[!names(columns$by) %in% names(labels)], list(.repeat = found$round))
  # All that can be said about these rows has been said of the folds.
  repeats <- suppressMessages(classes = "exactroc_message", suppressWarnings(
    build(slice_columns(columns, which(!is.na(found$round)))), classes = "exactroc_warning"
  ))
  list(folds = folds, repeats = repeats)
}

# By row: the `share` of the subjects that its fold holds, and its repeat as `round`. `slides` says
# whether the folds are overlapping windows.
folds_by_label <- function(groups, labels) {
  last <- labels[[length(labels)]]
  named <- function(pattern) all(grepl(pattern, unique(last)))
  if (named("^Repeat[0-9]*$")) {
    stop_design(c(
      "{.arg over} must end with the fold, but {.var {names(labels)[[length(labels)]]}} holds
       repeats.",
      i = "For rsample's columns, use {.code over = c(id, id2)}."
    ))
  }
  if (named("^(Resample|Bootstrap|Apparent|Slice|Training)")) {
    stop_design(c(
      "The resamples of {.var {names(labels)[[length(labels)]]}} may overlap, so their variance
       needs the subjects.",
      i = "Name the column of row numbers in {.arg case}. For a curve, use {.fn roc_band}."
    ))
  }
  round <- vctrs::vec_group_id(key_table(c(labels[-length(labels)], list(caret_repeat(last)))))
  set <- vctrs::vec_group_id(key_table(c(groups, list(round))))
  folds <- tabulate(set[vctrs::vec_unique_loc(key_table(list(set, last)))])
  list(share = 1 / folds[set], round = as.integer(round), slides = FALSE)
}

# caret writes the fold and its repeat in one label, as "Fold1.Rep01".
caret_repeat <- function(labels) {
  distinct <- unique(labels)
  ifelse(grepl(".Rep", distinct, fixed = TRUE), sub(".*[.]Rep", "", distinct),
         "")[match(labels, distinct)]
}

# A subject's k-th prediction belongs to the k-th repeat. Repeats that would lack subjects are NA.
folds_by_subject <- function(groups, labels, subject) {
  fold <- group_ranks(key_table(c(list(caret_repeat(labels[[length(labels)]])), labels)))
  group <- vctrs::vec_group_id(key_table(c(groups, list(integer(length(fold))))))
  part <- vctrs::vec_group_id(key_table(list(group, fold)))
  subject <- vctrs::vec_group_id(key_table(list(group, subject)))
  times <- tabulate(subject)
  in_turn <- order(subject, fold)
  round <- replace(fold, in_turn, sequence(times))
  steps <- diff(fold[in_turn])[diff(subject[in_turn]) == 0]
  list(share = tabulate(part)[part] / tabulate(group[!duplicated(subject)])[group],
       round = replace(round, round > min(times, Inf), NA),
       slides = length(steps) > 0 && all(steps == 1))
}

check_some_left <- function(folds) {
  whole <- which(folds$share == 1)
  if (length(whole) > 0) {
    stop_design(c(
      "At {show_groups(vctrs::vec_slice(folds$keys, whole[[1]]))}, one fold holds all the subjects,
       which leaves none to train on.",
      i = "Give only held-out rows, and in {.arg over} name any repeat and then the fold."
    ))
  }
}

# Nadeau and Bengio (2003): folds share training rows, so their variance does not average away.
# Overlapping windows have only the degrees of freedom of those that would fit side by side.
pool_folds <- function(parts) {
  found <- pool_moments(parts)
  folds <- parts$analysis$over$folds
  shares <- folds$share[vctrs::vec_match(parts$rows$keys[names(folds$keys)], folds$keys)]
  share <- pool_mean(shares, parts)
  number <- if (any(folds$slides)) pmin(found$number, pmax(1 / share, 2)) else found$number
  pooled <- list(
    estimate = found$estimate, df = number - 1, counts = 1 / pool_sum(shares, parts)[parts$pool],
    variance = found$between * (1 / found$number + share / (1 - share))
  )
  if (is.null(parts$analysis$repeats)) pooled else with_repeats(pooled, parts)
}

# The repeats stand in where a fold has no estimate. They set the least uncertainty of a measure
# that depends on the prevalence, and of one too near an end of its range for a symmetric interval.
with_repeats <- function(pooled, parts) {
  measure <- parts$measure
  repeats <- parts$analysis$repeats
  whole <- vctrs::vec_slice(repeats, vctrs::vec_match(pool_keys(parts$first), pool_keys(repeats)))
  lacking <- is.na(pooled$estimate)
  pooled$estimate[lacking] <- whole$estimate[lacking]
  room <- pmin(whole$estimate - measure$range[[1]], measure$range[[2]] - whole$estimate)
  leans <- lacking | !measure$by_class | pooled$variance %in% 0
  skewed <- (room / diff(measure$range) * pmin(whole$n_pos, whole$n_neg) < 20) %in% TRUE
  pooled$variance[leans] <- pmax(pooled$variance, whole$variance, na.rm = TRUE)[leans]
  whole[!leans & !skewed, c("conf_low", "conf_high")] <- NA
  c(pooled, list(whole = whole, replaced = lacking))
}

# These are regressions, which a fold is too small for.
needs_whole_repeat <- function(measure) {
  measure$name %in% c("intercept", "slope", "ici", "calibration")
}

# From the `rows` of the repeats' study. Repeats hold the same subjects, so their mean is as
# uncertain as one.
mean_of_repeats <- function(rows) {
  parts <- as_parts(rows, ".repeat")
  numbers <- intersect(names(rows), c("estimate", side_columns, "variance", "df", interval_columns,
                                      pooled_counts))
  replace(parts$first, numbers, lapply(rows[numbers], pool_mean, parts))
}

# From what `score` stands for to its columns. A value may be one score, a list or data frame of
# several, a column for each class, or a fitted model.

# `context` has the `call`, the `truth` and `weights` columns, and whether the verb reads
# `by_class`.
score_columns <- function(values, context) {
  n <- count_rows(context$call$data)
  timed <- inherits(context$truth$values, "exactroc_event")
  scores <- values
  for (i in seq_along(values)) {
    score <- values[[i]]
    if (timed || !is.atomic(score) || !is.null(dim(score))) {
      scores <- do.call(c, unname(Map(columns_of_score, values, names(values), list(context))))
      check_item_names(names(scores), "score")
      break
    }
    scores[[i]] <- check_column(score, names(values)[[i]], "score", n)
  }
  scores
}

columns_of_score <- function(values, name, context) {
  several <- (if (context$by_class) class_scores else several_scores)(values, name, context)
  if (!is.null(several)) {
    return(score_columns(several, context))
  }
  column <- if (is_model(values)) {
    model_score(values, name, context)
  } else {
    list(values = (if (NCOL(values) > 1) positive_column(values, name, context)) %||% values)
  }
  read <- if (inherits(context$truth$values, "exactroc_event")) {
    event_score_column(column$values, name, context$truth$values)
  } else {
    check_column(column$values, name, "score", count_rows(context$call$data))
  }
  rlang::set_names(list(c(read, column[-1])), name)
}

class_scores <- function(values, name, context) {
  risks <- if (is_model(values)) class_risks(values, name, context)$risks else values
  if (NCOL(risks) > 1 && !holds_times(risks)) {
    class_columns(rlang::set_names(list(risks), name), "score")
  }
}

# The named list of the scores that `values` holds, or NULL if it is one score.
several_scores <- function(values, name, context) {
  if (rlang::is_bare_list(values)) {
    return(listed_scores(values, name, count_rows(context$call$data)))
  }
  if (has_several_columns(values, context) && is.null(positive_column(values, name, context))) {
    positions <- seq_len(ncol(values))
    names <- colnames(values) %||% sprintf("%s[, %d]", name, positions)
    rlang::set_names(lapply(positions, function(j) values[, j, drop = TRUE]), names)
  }
}

# A list with an element for each row is a column, such as tidymodels' `.pred`.
listed_scores <- function(values, name, n) {
  whole <- length(values) > 0 && length(values) != n || rlang::is_named(values) &&
    all(vapply(values, function(x) is_model(x) || NROW(x) == n, NA))
  if (whole) {
    given <- rlang::names2(values)
    numbered <- sprintf("%s[[%d]]", name, seq_along(given))
    rlang::set_names(values, ifelse(nzchar(given), given, numbered))
  }
}

# Beside a data frame, or with several horizons, the columns of a matrix belong to one score.
has_several_columns <- function(values, context) {
  if (NCOL(values) < 2 || is_model(values) || holds_times(values)) {
    return(FALSE)
  }
  truth <- context$truth$values
  timed <- inherits(truth, "exactroc_event") &&
    (length(event_horizons(truth)$horizons) > 1 || any(is_plain_number(colnames(values) %||% "")))
  !timed && (is.data.frame(values) || isTRUE(context$call$bare))
}

# The `positive` and `negative` labels as the study will read them, and each row's positive `share`.
truth_classes <- function(context) {
  truth <- context$truth
  suppressMessages(
    read <- read_truth(truth, context$call$positive, read_weights(context$weights)$values)
  )
  share <- as.double(positive_flags(read$truths[[1]]))
  if (!is.null(truth$counts)) {
    share <- drop(truth$counts %*% share) / rowSums(truth$counts)
  }
  list(positive = read$positive, negative = read$negative, share = share)
}

# Which of the columns called `names` is the positive class's; NULL unless each class has its own.
positive_position <- function(names, classes) {
  labels <- c(classes$positive, classes$negative)
  names <- comparable_label(sub("^([.]pred_|prob[.])", "", as_utf8(names)))
  found <- match(comparable_label(labels), names)
  found[is.na(found)] <- match(comparable_label(make.names(labels)), names)[is.na(found)]
  if (is.na(classes$positive) && length(names) == 2 && !is.na(found[[2]])) {
    3 - found[[2]]
  } else if (!anyNA(found[!is.na(labels)]) && !is.na(found[[1]])) {
    found[[1]]
  }
}

# Of a matrix or data frame with a column for each class, that of the positive one; otherwise NULL.
positive_column <- function(values, name, context) {
  if (holds_times(context$truth$values) || holds_times(values)) {
    return(NULL)
  }
  numbers <- if (is.data.frame(values)) as.matrix(Filter(is.numeric, values)) else values
  # Printed probabilities are rounded to two places.
  totals <- if (is.numeric(numbers)) rowSums(numbers)
  are_risks <- any(!is.na(totals)) && all(abs(totals - 1) < 0.02, na.rm = TRUE)
  classes <- if (are_risks) truth_classes(context) else attempt(truth_classes(context))
  position <- if (is.list(classes)) positive_position(colnames(numbers), classes)
  if (!is.null(position)) {
    return(unname(numbers[, position]))
  }
  if (are_risks) {
    stop_score(c(
      "{.arg score} {.var {name}} holds the probabilities of classes, but its columns are not named
       after those of {.var {context$truth$name}}.",
      i = "Give the column for {show_text(classes$positive)}. For a model of a factor of two levels,
           {.code {as_code(name)}[, 2]} is that of the second."
    ))
  }
}

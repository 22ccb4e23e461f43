# What censoring may depend on, or the weights that the user made for it.

# NULL, or the terms: a double matrix with `n` rows, so that it is sliced as any column is. Its
# columns are named for their part: one "stratum", each "covariate", or a "weight" for each of the
# distinct `horizons`, ascending. Without `horizons`, a row has one weight.
read_censoring <- function(censoring, censoring_weights, n, horizons = NULL) {
  if (!is.null(censoring_weights)) {
    if (!is.null(censoring)) {
      stop_call("Give {.arg censoring} or {.arg censoring_weights}, not both.")
    }
    return(read_censoring_weights(censoring_weights, n, horizons))
  }
  if (is.null(censoring) || is_independent(censoring)) {
    return(NULL)
  }
  columns <- censoring_columns(censoring, n)
  is_label <- vapply(columns, holds_labels, NA)
  covariates <- lapply(columns[!is_label], read_covariate)
  do.call(cbind, c(
    if (any(is_label)) list(stratum = stratum_codes(columns[is_label])),
    rlang::set_names(covariates, rep("covariate", length(covariates)))
  ))
}

is_independent <- function(censoring) {
  rlang::is_string(censoring, "independent")
}

censoring_columns <- function(censoring, n) {
  most <- 100
  split_up <- function(x) {
    if (is.data.frame(x) || rlang::is_bare_list(x)) {
      do.call(c, lapply(unname(as.list(x)), split_up))
    } else if (is.matrix(x) && !holds_times(x)) {
      lapply(seq_len(ncol(x)), function(j) unclass(x)[, j])
    } else {
      list(x)
    }
  }
  columns <- split_up(censoring)
  fits <- vapply(columns, function(x) is.atomic(x) && is.null(dim(x)) && length(x) == n, NA)
  if (length(columns) == 0 || !all(fits)) {
    stop_call(c(
      "{.arg censoring} must be a vector, matrix or data frame with {show_count(n)} rows.",
      i = "Give the columns themselves, as in {.code censoring = data.frame(age, site)}, or
           {.val independent}."
    ))
  }
  if (length(columns) > most) {
    stop_limit("{.arg censoring} has {length(columns)} columns, but can have at most {most}.")
  }
  columns
}

# SPSS and Stata also label a few codes of a measurement; a column of categories labels them all.
holds_labels <- function(values) {
  codes <- attr(values, "labels", exact = TRUE)
  is.factor(values) || is.character(values) || is.logical(values) ||
    (!is.null(codes) && all(unclass(mask_user_missing(values)) %in% c(codes, NA)))
}

read_covariate <- function(values) {
  values <- mask_user_missing(values)
  if (is.complex(values) || is.raw(values) || inherits(values, "Period")) {
    stop_argument("censoring", "labels or plain numbers", values)
  }
  values <- as.double(if (inherits(values, "integer64")) values else unclass(values))
  if (any(is.infinite(values))) {
    stop_call(c(
      "{.arg censoring} is infinite in row {which(is.infinite(values))[[1]]}.",
      i = "Its numbers enter a Cox model. Transform them, or cut them into labels."
    ))
  }
  values
}

# A number for each combination of labels; NA where any is missing. It follows from the labels
# alone, so that outcomes made from different rows can be stacked.
stratum_codes <- function(columns) {
  columns <- lapply(columns, mask_user_missing)
  groups <- group_rows(rlang::set_names(columns, seq_along(columns)), length(columns[[1]]))
  labels <- lapply(groups$keys, function(key) label_text(key, seq_along(key)))
  hashes <- vapply(do.call(paste, c(unname(labels), sep = "\r")), function(text) {
    rlang::hash(charToRaw(text))
  }, "", USE.NAMES = FALSE)
  codes <- strtoi(substr(hashes, 1, 7), 16) * 16^6 + strtoi(substr(hashes, 8, 13), 16)
  replace(codes, Reduce(`|`, lapply(labels, is.na)), NA)[groups$of_row]
}

read_censoring_weights <- function(weights, n, horizons) {
  if (is.data.frame(weights)) {
    weights <- as.matrix(weights)
  }
  count <- max(length(horizons), 1)
  if (!is.numeric(weights) || NROW(weights) != n || NCOL(weights) != count) {
    stop_call(c(
      "{.arg censoring_weights} must be numbers for each of the {show_count(n)} rows.",
      i = if (count > 1) "A control's weight depends on the horizon, so give a matrix with a column
                          for each of the {count} horizons."
    ))
  }
  columns <- if (is.null(horizons)) 1 else horizon_columns(weights, horizons)
  if (anyNA(columns)) {
    stop_call(c(
      "The columns of {.arg censoring_weights} are named {show_some(show_text(colnames(weights)))},
       but {.arg horizon} is {show_some(format(horizons))}.",
      i = "Give the weights that were made for each horizon."
    ))
  }
  weights <- matrix(as.double(weights), n, count)
  invalid <- which(weights < 0 | weights > 1e100)
  if (length(invalid) > 0) {
    stop_design(c(
      "{.arg censoring_weights} must be finite and non-negative, but row
       {(invalid[[1]] - 1) %% n + 1} is {format(weights[[invalid[[1]]]])}.",
      i = "Each is 1 over the row's chance of staying uncensored until its class was known."
    ))
  }
  if (max(weights, 0, na.rm = TRUE) <= 1 && any(weights > 0 & weights < 1, na.rm = TRUE)) {
    stop_design(c(
      "No value of {.arg censoring_weights} is over 1, so they look like chances of staying
       uncensored.",
      i = "Give the inverse of each chance."
    ))
  }
  `colnames<-`(weights[, columns, drop = FALSE], rep("weight", length(columns)))
}

terms_of_kind <- function(terms, kinds) {
  chosen <- colnames(terms) %in% kinds
  if (any(chosen)) .subset(terms, seq_len(nrow(terms)), chosen, drop = FALSE)
}

# For each row, whether the model cannot take it; NULL where it takes all.
lacks_terms <- function(terms) {
  if (anyNA(terms) && !"weight" %in% colnames(terms)) rowSums(is.na(terms)) > 0
}

# In words.
censoring_method <- function(follow_up) {
  has <- function(kind) kind %in% colnames(follow_up$terms)
  if (has("weight")) {
    "as given"
  } else if (has("covariate")) {
    if (has("stratum")) "stratified Cox model" else "Cox model"
  } else if (has("stratum")) {
    "Kaplan-Meier by stratum"
  } else if (follow_up$by_score) {
    "may depend on the score"
  } else {
    "independent (Kaplan-Meier)"
  }
}

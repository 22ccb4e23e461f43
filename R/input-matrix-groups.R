# What a call says about each observation of a matrix: its group, its batch or its truth.

# Names of observations. A data frame's automatic row names are none.
observation_names <- function(x, margin = 1) {
  if (is.null(dim(x))) {
    return(names(x))
  }
  if (!(is.data.frame(x) && margin == 1 && .row_names_info(x) < 0)) dimnames(x)[[margin]]
}

# The positions of the `wanted` names among the `given` ones, or NULL to go by position. Names that
# repeat, as those from a table of labels do, identify nothing. `arg` must follow the matrix `of`.
order_by_name <- function(given, wanted, arg, of) {
  if (length(given) != length(wanted) || identical(given, wanted)) {
    return(NULL)
  }
  at <- match(wanted, given)
  if (!anyNA(at) && !anyDuplicated(at)) {
    return(at)
  }
  moved <- which(given != wanted & !is.na(at))
  identifying <- !anyDuplicated(given) || setequal(given, wanted)
  if (length(moved) > 0 && identifying) {
    stop_column(c(
      "{.arg {arg}} has names that {.arg {of}} has in another order, such as
       {show_text(wanted[[moved[[1]]]])}, but they can't be matched one to one.",
      i = "Give both the same distinct names or, if the order is right, drop those of {.arg {arg}}
           with {.fn unname}."
    ))
  }
  NULL
}

in_order_of <- function(values, wanted, arg, of) {
  at <- order_by_name(observation_names(values), wanted, arg, of)
  if (is.null(at)) values else if (is.null(dim(values))) values[at] else values[at, , drop = FALSE]
}

# For auc_screen(). Returns the `keys` of the groups to report, the `reference` as text, and for the
# `core` the subgroups: each one's `batch`, `group` and `size`, and each observation's `subgroup`.
# All count from 0; see Screening in src/core/stats/screen.h.
read_screen_groups <- function(group, within, reference, matrix) {
  groups <- number_labels(group, "group", matrix)
  batch <- read_batches(within, matrix)
  number <- groups$number
  keys <- groups$keys
  if (!is.null(reference)) {
    last <- find_reference(reference, keys$group)
    reference <- label_text(keys$group, last)
    number <- order(c(seq_len(nrow(keys))[-last], last))[number]
    keys <- vctrs::vec_slice(keys, -last)
  }
  dropped <- is.na(number) | is.na(batch)
  labels <- list(batch = replace(batch, dropped, NA), group = replace(number, dropped, NA))
  subgroups <- group_rows(labels, matrix$n)
  kept <- !is.na(subgroups$keys$group)
  list(keys = keys, reference = reference, core = list(
    subgroup = group_ids(subgroups, matrix$n) - 1L, batch = subgroups$keys$batch[kept] - 1L,
    group = subgroups$keys$group[kept] - 1L, size = diff(subgroups$starts)[kept],
    count = nrow(keys), has_reference = !is.null(reference)
  ))
}

# The sorted distinct `keys`, and each observation's `number` among them; NA where it has none.
number_labels <- function(labels, arg, matrix) {
  if (NROW(labels) != matrix$n) {
    stop_column(c(
      "{.arg {arg}} must have one value for each of the {show_count(matrix$n)} {matrix$along} of
       {.arg x}, not {show_count(NROW(labels))}.",
      i = if (NROW(labels) == matrix$size) {
        "If the features are its {matrix$along}, use {.code features = \"{matrix$along}\"}."
      }
    ))
  }
  check_column(labels, arg, arg, matrix$n)
  labels <- in_order_of(labels, matrix$observations, arg, "x")
  labels <- mask_user_missing(check_column(labels, arg, arg, matrix$n)$values)
  dim(labels) <- NULL
  groups <- group_rows(rlang::set_names(list(unname(labels)), arg), matrix$n)
  known <- !is.na(label_text(groups$keys[[1]], seq_len(nrow(groups$keys))))
  list(keys = vctrs::vec_slice(groups$keys, known),
       number = replace(cumsum(known), !known, NA)[group_ids(groups, matrix$n)])
}

# A number for each observation's batch: its combination of the columns of `within`.
read_batches <- function(within, matrix) {
  if (is.null(within)) {
    return(rep.int(1L, matrix$n))
  }
  if (!is.data.frame(within) || length(within) < 2) {
    return(number_labels(within, "within", matrix)$number)
  }
  numbers <- vctrs::new_data_frame(lapply(rlang::set_names(seq_along(within)), function(i) {
    number_labels(within[i], "within", matrix)$number
  }))
  vctrs::vec_rank(numbers, ties = "dense", incomplete = "na")
}

find_reference <- function(reference, groups) {
  if (!is.atomic(reference) || length(reference) != 1 || is.na(reference)) {
    stop_argument("reference", "one group", reference)
  }
  labels <- label_text(groups, seq_along(groups))
  wanted <- label_text(reference, 1)
  at <- c(which(labels == wanted), which(label_aliases(groups, seq_along(groups)) == wanted))
  if (length(at) == 0) {
    stop_call(c(
      "{.arg reference} = {show_text(wanted)} is not a value of {.arg group}.",
      i = "Its values are {show_some(show_text(labels), 8)}."
    ))
  }
  if (length(groups) == 1) {
    stop_call("{.arg reference} is the only group, so there is none to compare with it.")
  }
  at[[1]]
}

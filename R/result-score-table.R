#' A table for a paper
#'
#' What [score_summary()] or [score_compare()] prints, as text for `knitr::kable()`, gt or
#' flextable. At the end of a chunk, those results knit as this table by themselves.
#'
#' @param x (data frame) A result of [score_summary()] or [score_compare()].
#' @param digits (whole number or `NULL`) Decimals; by default they follow each interval's width.
#'
#' @return A data frame of text, with a column for each score. It has the classes' sizes where they
#'   differ between groups or scores.
#' @examples
#' score_table(score_summary(mtcars, am, c(drat, mpg), by = vs), digits = 2)
#' @export
score_table <- function(x, digits = NULL) {
  if (!inherits(x, c("exactroc_score_summary", "exactroc_score_compare"))) {
    stop_argument("x", "a result of score_summary() or score_compare()", x)
  }
  source <- if (is_comparison(x)) "score_compare" else "score_summary"
  check_result_columns(x, table_columns(x), source)
  table <- paper_table(x, digits = if (!is.null(digits)) check_count(digits, 0, 15))
  columns <- c(table$labels, table$numbers)
  vctrs::new_data_frame(rlang::set_names(columns, make.unique(names(columns), sep = " #")))
}

is_comparison <- function(x) {
  inherits(x, "exactroc_score_compare")
}

# Those without which there is no table.
table_columns <- function(x) {
  c("measure", "threshold",
    if (is_comparison(x)) c("first", "second", "difference") else c("predictor", "estimate"))
}

table_groups <- function(x) {
  union(result_groups(x), stacking_groups(x))
}

# Two lists of text columns, the `labels` and the `numbers`. The scores stand side by side unless
# that takes more than `width` characters.
paper_table <- function(x, width = Inf, digits = NULL) {
  layout <- if (is_comparison(x)) comparison_table else summary_table
  table <- layout(x, digits, wide = TRUE)
  if (width < Inf && max(nchar(aligned_lines(table), "width")) > width) {
    table <- layout(x, digits, wide = FALSE)
  }
  table
}

aligned_lines <- function(table) {
  columns <- c(table$labels, table$numbers)
  columns <- Map(function(name, text) format(encodeString(c(name, text))), names(columns), columns)
  trimws(do.call(paste, c(unname(columns), sep = "  ")), "right")
}

summary_table <- function(x, digits, wide) {
  groups <- group_text(x)
  score <- as.character(x$predictor)
  in_cells <- wide && has_own_thresholds(x)
  measure <- paste0(measure_title(x$measure), if (!in_cells) at_threshold(x))
  line <- line_numbers(c(groups, list(measure)), score)
  digits <- digits %||% stats::ave(measure_decimals(x, "estimate"), line, FUN = max)
  text <- interval_text(x$estimate, x[["conf_low"]], x[["conf_high"]], digits)
  more <- c(if (is_corrected(x)) list(Apparent = fixed_text(x$apparent, digits)),
            centre_text(x, digits))
  if (!wide) {
    keys <- c(groups, list(Score = score))
    return(list(labels = blank_repeats(c(keys, count_text(x)), list(Measure = measure)),
                numbers = c(titled(text, "Estimate", x), more)))
  }
  cells <- vctrs::data_frame(
    groups = vctrs::new_data_frame(groups, n = nrow(x)), measure = measure, score = score,
    text = paste0(text, if (in_cells) at_threshold(x)),
    more = vctrs::new_data_frame(as.list(more), n = nrow(x))
  )
  side_by_side(with_count_lines(cells, count_text(x, "Positives/negatives")))
}

# Each group of `cells` begins with a line of its `counts`.
with_count_lines <- function(cells, counts) {
  if (length(counts) == 0) {
    return(cells)
  }
  sizes <- changed(cells, measure = names(counts), text = counts[[1]])
  sizes$more[] <- ""
  sizes <- vctrs::vec_slice(sizes, vctrs::vec_unique_loc(cells[c("groups", "score")]))
  cells <- vctrs::vec_rbind(sizes, cells)
  vctrs::vec_slice(cells, order(vctrs::vec_group_id(cells$groups)))
}

# A line for each group and measure of `cells`. Each score has a column, and then its `more`.
side_by_side <- function(cells) {
  line <- line_numbers(c(cells$groups, list(cells$measure)), cells$score)
  scores <- unique(cells$score)
  numbers <- lapply(scores, function(score) {
    at <- which(cells$score == score)
    columns <- lapply(c(list(cells$text), cells$more), function(text) {
      replace(character(max(line)), line[at], text[at])
    })
    suffix <- if (length(scores) > 1) sprintf(" (%s)", score) else ""
    rlang::set_names(columns, c(score, sprintf("%s%s", names(cells$more), suffix)))
  })
  first <- vctrs::vec_slice(cells, !duplicated(line))
  list(labels = blank_repeats(first$groups, list(Measure = first$measure)),
       numbers = unlist(numbers, recursive = FALSE))
}

# Rows with the same `labels` share a line, unless they have the same `score` too.
line_numbers <- function(labels, score) {
  id <- vctrs::vec_group_id(key_table(c(labels, list(score))))
  repeats <- stats::ave(seq_along(id), id, FUN = seq_along)
  as.integer(vctrs::vec_group_id(key_table(c(labels, list(repeats)))))
}

has_own_thresholds <- function(x) {
  length(unique(lapply(split(x$threshold, as.character(x$predictor)), unique))) > 1
}

# `wide` shows the two estimates too, where there is one contrast.
comparison_table <- function(x, digits, wide) {
  contrast <- ifelse(is.na(x$first), "all equal", paste(x$first, "-", x$second))
  single <- length(unique(contrast)) == 1
  digits <- digits %||% measure_decimals(x, "difference")
  sides <- if (wide && single) compared_estimates(x, digits)
  keys <- c(group_text(x), if (length(unique(x[["predictor"]])) > 1) {
    list(Score = as.character(x$predictor))
  })
  measure <- list(Measure = paste0(measure_title(x$measure), compared_thresholds(x, sides)))
  difference <- interval_text(x$difference, x[["conf_low"]], x[["conf_high"]], digits)
  list(
    labels = if (single) {
      blank_repeats(c(keys, count_text(x)), measure)
    } else {
      blank_repeats(c(keys, measure), c(list(Contrast = as.character(contrast)), count_text(x)))
    },
    numbers = c(
      sides,
      if (!all(is.na(x$first))) titled(difference, if (single) contrast[[1]] else "Difference", x),
      test_text(x, if ("p" %in% names(sides)) "p-value" else "p"), centre_text(x, digits)
    )
  )
}

# The older score comes first, as it did in the call.
compared_estimates <- function(x, digits) {
  columns <- c("estimate_second", "estimate_first")
  if (!anyNA(x$first) && all(columns %in% names(x))) {
    text <- lapply(plain_tibble(x)[columns], fixed_text, digits)
    rlang::set_names(text, c(as.character(x$second[[1]]), as.character(x$first[[1]])))
  }
}

# Two thresholds stand in the order of the `sides`' columns, or else in that of the contrast.
compared_thresholds <- function(x, sides) {
  text <- at_threshold(x)
  own <- which(x[["threshold_second"]] != x$threshold & nzchar(text))
  both <- list(sub("^ at ", "", text[own]), show_number(x[["threshold_second"]][own]))
  both <- if (is.null(sides)) both else rev(both)
  replace(text, own, sprintf(" at %s and %s", both[[1]], both[[2]]))
}

test_text <- function(x, title) {
  if (!all(is.na(x[["p_value"]]))) {
    adjusted <- x[["p_adjusted"]] %||% x$p_value
    c(rlang::set_names(list(p_text(x$p_value)), title),
      if (!identical(x$p_value, adjusted)) list(`Adjusted p` = p_text(adjusted)))
  }
}

centre_text <- function(x, digits) {
  if (all(c("i2", "pred_low", "pred_high") %in% names(x))) {
    list(`New centre` = bounds_text(x$pred_low, x$pred_high, digits, "%s to %s"),
         I2 = replace(sprintf("%.0f%%", 100 * x$i2), is.na(x$i2), ""))
  }
}

# The sizes of the two classes, under their own names. With censoring they are those that were seen.
shown_sizes <- function(x) {
  observed <- "n_cases" %in% names(x)
  columns <- if (observed) c("n_cases", "n_controls") else c("n_pos", "n_neg")
  if (all(columns %in% names(x))) {
    rlang::set_names(lapply(plain_tibble(x)[columns], show_total),
                     if (observed) c("cases", "controls") else c("positive", "negative"))
  }
}

# Sizes that all rows share are left to the head of the table.
count_text <- function(x, title = "Pos/neg") {
  sizes <- shown_sizes(x)
  text <- paste(sizes[[1]], sizes[[2]], sep = "/")
  if (length(unique(text)) > 1) {
    rlang::set_names(list(text), if (names(sizes)[[1]] == "cases") "Cases/controls" else title)
  }
}

group_text <- function(x) {
  lapply(plain_tibble(x)[table_groups(x)], function(column) {
    text <- if (is.atomic(column)) level_names(column, seq_along(column)) else format(column)
    replace(text, is.na(column), "NA")
  })
}

# A yes-or-no test has no threshold to speak of.
at_threshold <- function(x) {
  label <- x[["threshold_label"]] %||% rep(NA, nrow(x))
  text <- sprintf(" at %s", ifelse(is.na(label), show_number(x$threshold), label))
  replace(text, is.na(x$threshold) | isTRUE(stored_settings(x)[["yes_no"]]), "")
}

measure_decimals <- function(x, column) {
  decimals(x[[column]], x[["conf_low"]], x[["conf_high"]], measure_field(x$measure, "digits", 3))
}

# A column of `text`, whose `title` says what the intervals of `x` are.
titled <- function(text, title, x) {
  settings <- stored_settings(x)
  if (has_intervals(x)) {
    title <- interval_title(title, settings[["level"]], settings[["alternative"]])
  }
  rlang::set_names(list(text), title)
}

# Columns of text: the `keys`, left blank where they repeat the row above, and then `others`.
blank_repeats <- function(keys, others = NULL) {
  keys <- as.list(keys)
  repeated <- TRUE
  for (i in seq_along(keys)) {
    repeated <- repeated & c(FALSE, keys[[i]][-1] == keys[[i]][-length(keys[[i]])])
    keys[[i]][which(repeated[seq_along(keys[[i]])])] <- ""
  }
  c(keys, others)
}

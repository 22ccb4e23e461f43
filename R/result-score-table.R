# The results of score_summary() and score_compare() as a paper would set them.

#' @export
format.exactroc_score_summary <- function(x, ..., n = NULL, width = NULL) {
  format_as_paper(x, summary_text, summary_columns, n, width) %||% NextMethod()
}

#' @export
format.exactroc_score_compare <- function(x, ..., n = NULL, width = NULL) {
  format_as_paper(x, comparison_text, comparison_columns, n, width) %||% NextMethod()
}

# pillar prints a tibble without calling format().
#' @export
print.exactroc_score_summary <- function(x, ...) {
  writeLines(format(x, ...))
  invisible(x)
}

#' @export
print.exactroc_score_compare <- print.exactroc_score_summary

#' @export
tidy.exactroc_score_summary <- function(x, ...) {
  table <- tidy.exactroc_result(free_names(x, "term"))
  if (all(c("term", "measure") %in% names(table))) {
    table$term <- table$measure
  }
  table
}

summary_columns <- c("predictor", "measure", "threshold", "estimate", "conf_low", "conf_high")
comparison_columns <- c(
  "measure", "threshold", "first", "second", "difference", "conf_low", "conf_high", "p_value",
  "p_adjusted"
)
other_score_columns <- c(
  "std_error", "statistic", "df", "estimate_first", "estimate_second", "n_pos", "n_neg", "n_cases",
  "n_controls", "tau2", "i2", "pred_low", "pred_high", "parts", "threshold_second",
  "threshold_label"
)

# NULL where the user has taken columns away or added some, which a plain tibble shows better.
format_as_paper <- function(x, as_text, columns, n, width) {
  known <- c(result_groups(x), "predictor", columns, other_score_columns)
  if (nrow(x) == 0 || !all(columns %in% names(x)) || !all(names(x) %in% known)) {
    return(NULL)
  }
  shown <- vctrs::vec_slice(x, seq_len(min(nrow(x), n %||% 60)))
  width <- width %||% getOption("width")
  lines <- aligned_lines(as_text(shown, wide = TRUE))
  if (max(cli::ansi_nchar(lines, "width")) > width) {
    lines <- aligned_lines(as_text(shown, wide = FALSE))
  }
  head <- c(tbl_sum(x), describe_repeats(x), Rows = describe_counts(x))
  c(paste0("# ", names(head), ": ", head), lines, if (nrow(shown) < nrow(x)) {
    paste("#", show_count(nrow(x) - nrow(shown)), "more rows; see them with print(n = Inf)")
  })
}

describe_repeats <- function(x) {
  settings <- stored_settings(x)
  if (!is.null(settings[["over_type"]])) {
    c(`Pooled over` = sprintf("%s (%s)", settings$over_type, toString(settings[["over"]])))
  }
}

# Only where every row of the result has the same.
describe_counts <- function(x) {
  observed <- "n_cases" %in% names(x)
  columns <- intersect(if (observed) c("n_cases", "n_controls") else c("n_pos", "n_neg"), names(x))
  counts <- vctrs::vec_unique(plain_tibble(x)[columns])
  if (identical(dim(counts), 1:2)) {
    paste(show_count(round(unlist(counts))),
          if (observed) c("cases", "controls") else c("positive", "negative"), collapse = ", ")
  }
}

# A data frame of text. `wide` puts the scores side by side.
summary_text <- function(x, wide = TRUE) {
  labels <- c(group_text(x), list(Measure = measure_text(x, by_score = wide)))
  values <- interval_text(x$estimate, x$conf_low, x$conf_high, measure_digits(x))
  if (!wide || "tau2" %in% names(x)) {
    labels <- c(group_text(x), list(Score = as.character(x$predictor), Measure = measure_text(x)))
    labels[[interval_title("Estimate", stored_settings(x)$level)]] <- values
    return(text_table(c(labels, centre_text(x)), length(group_text(x)) + 1))
  }
  if (has_own_thresholds(x)) {
    values <- paste0(values, threshold_text_of(x))
  }
  line <- vctrs::vec_group_id(key_table(c(labels, list(repeat_number(c(labels, x["predictor"]))))))
  sides <- side_by_side(values, line, factor(x$predictor, unique(x$predictor)))
  text_table(c(lapply(labels, `[`, sides$first), sides$columns), length(labels) - 1)
}

# Puts each of `text` in its `line`, as vec_group_id() numbers them, and its `column`, a factor.
# Returns the `columns`, and which of `text` is the `first` of its line.
side_by_side <- function(text, line, column) {
  list(first = !duplicated(line), columns = lapply(split(seq_along(text), column), function(at) {
    replace(character(attr(line, "n")), line[at], text[at])
  }))
}

# 1 for the first of the rows that are alike in `columns`, 2 for the second, and so on.
repeat_number <- function(columns) {
  id <- vctrs::vec_group_id(key_table(columns))
  stats::ave(seq_along(id), id, FUN = seq_along)
}

has_own_thresholds <- function(x) {
  by_score <- lapply(split(x$threshold, as.character(x$predictor)), unique)
  length(unique(by_score)) > 1
}

# `wide` shows the two estimates too.
comparison_text <- function(x, wide = TRUE) {
  labels <- group_text(x)
  if (length(unique(x[["predictor"]])) > 1) {
    labels$Score <- as.character(x$predictor)
  }
  contrast <- ifelse(is.na(x$first), "all equal", paste(x$first, "-", x$second))
  several <- length(unique(contrast)) > 1
  columns <- c(list(Measure = measure_text(x)), if (several) list(Contrast = contrast))
  if (wide && !several) {
    columns <- c(columns, compared_estimates(x))
  }
  difference <- list(interval_text(x$difference, x$conf_low, x$conf_high, measure_digits(x)))
  names(difference) <- interval_title(if (several) "Difference" else contrast[[1]],
                                      stored_settings(x)$level)
  tests <- list(p = p_text(x$p_value))
  if (!identical(x$p_value, x$p_adjusted)) {
    tests$`Adjusted p` <- p_text(x$p_adjusted)
  }
  text_table(c(labels, columns, if (!all(is.na(x$first))) difference, tests, centre_text(x)),
             length(labels) + several)
}

# For a result with one contrast: a column for each of its sides.
compared_estimates <- function(x) {
  columns <- c("estimate_second", "estimate_first")
  if (!anyNA(x$first) && all(columns %in% names(x))) {
    rlang::set_names(lapply(x[columns], fixed_text, measure_digits(x)), c(x$second[1], x$first[1]))
  }
}

centre_text <- function(x) {
  if (all(c("i2", "pred_low", "pred_high") %in% names(x))) {
    digits <- measure_digits(x)
    list(
      `New centre` = ifelse(is.na(x$pred_low), "", paste(
        fixed_text(x$pred_low, digits), "to", fixed_text(x$pred_high, digits)
      )),
      I2 = ifelse(is.na(x$i2), "", paste0(round(100 * x$i2), "%"))
    )
  }
}

group_text <- function(x) {
  lapply(plain_tibble(x)[result_groups(x)], function(column) {
    text <- if (is.atomic(column)) level_names(column, seq_along(column)) else format(column)
    replace(text, is.na(column), "NA")
  })
}

# With `by_score`, thresholds that differ between the scores are left for their own columns.
measure_text <- function(x, by_score = FALSE) {
  titles <- vapply(x$measure, function(name) find_measure(name)$title %||% name, "")
  if (by_score && has_own_thresholds(x)) {
    return(unname(titles))
  }
  other <- x[["threshold_second"]] %||% x$threshold
  differs <- (other != x$threshold) %in% TRUE
  paste0(titles, threshold_text_of(x),
         ifelse(differs, paste(" against", show_number(other)), ""))
}

threshold_text_of <- function(x) {
  label <- x[["threshold_label"]] %||% rep(NA, nrow(x))
  ifelse(is.na(x$threshold), "",
         paste(" at", ifelse(is.na(label), show_number(x$threshold), label)))
}

# Ratios and regression coefficients get two decimals, and the others three.
measure_digits <- function(x) {
  fewest <- vapply(x$measure, function(name) if (is.null(find_measure(name)$ideal)) 3 else 2, 0)
  journal_digits(x$conf_low, x$conf_high, unname(fewest))
}

# The first `labels` columns are left blank where they repeat the row above.
text_table <- function(columns, labels) {
  repeated <- TRUE
  for (i in seq_len(labels)) {
    repeated <- repeated & c(FALSE, columns[[i]][-1] == columns[[i]][-length(columns[[i]])])
    columns[[i]][repeated] <- ""
  }
  vctrs::new_data_frame(columns)
}

aligned_lines <- function(table) {
  columns <- Map(function(name, text) format(encodeString(c(name, text))), names(table), table)
  trimws(do.call(paste, c(unname(columns), sep = "  ")), "right")
}

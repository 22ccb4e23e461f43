# From a measure's rows in each part to its pooled rows. A row has its `keys`, `estimate`,
# `variance`, `df`, limits and counts; that of a difference has the `side_columns` too.

# `rows` are those of rows_of_parts().
pooled_summary <- function(rows, measure, analysis) {
  result <- pool_kinds(lapply(without_nulls(rows), function(rows) {
    column <- function(name, default) rows[[name]] %||% rep_len(default, nrow(rows))
    changed(rows, variance = column("variance", column("std_error", NA)^2), df = column("df", Inf))
  }), measure, analysis)
  result$std_error[result$std_error %in% 0] <- NA
  changed(result, df = replace(result$df, is.na(result$std_error) | is.infinite(result$df), NA))
}

pooled_comparison <- function(rows, measure, analysis, test) {
  range <- measure$range
  measure <- changed(measure, scale = "identity", range = c(-1, 1) * diff(range))
  if (!is.null(analysis$over$unit) && !is.null(analysis$layout)) {
    rows$parts <- with_shared_cases(rows$parts, measure, analysis)
  }
  result <- pool_kinds(lapply(without_nulls(rows), as_differences), measure, analysis)
  flat <- result$std_error %in% 0
  alike <- flat & result$estimate %in% 0 & test$margin == 0
  tests <- t_test(result$estimate, replace(result$std_error, flat & !alike, NA), result$df, test)
  tests$statistic[alike] <- 0
  tests$p_value[alike] <- 1
  result[c("difference", names(tests))] <- c(list(result$estimate), within_range(tests, range))
  changed(result, df = replace(result$df, is.na(result$std_error) | flat | is.infinite(result$df),
                               NA))
}

# A fit that converges leaves a trace of a difference, which must not be tested against a trace of a
# variance.
as_differences <- function(rows) {
  noise <- 1e-10 * pmax(abs(rows$estimate_first), 1e-3)
  rounded <- function(x) replace(x, which(abs(x) < noise), 0)
  changed(rows, estimate = rounded(rows$difference), std_error = rounded(rows$std_error),
          variance = rounded(rows$std_error)^2, df = replace(rows$df, is.na(rows$df), Inf))
}

# Centres are weighted by variances that hold the imputations' part, so these are pooled first. The
# variance over folds or readers rests on how they differ, which a mean over imputations would
# smooth away, so there they are pooled last.
pool_kinds <- function(rows, measure, analysis) {
  kinds <- analysis$over$kinds
  analysis$repeats <- if (!is.null(rows$repeats)) mean_of_repeats(rows$repeats)
  rows <- rows$parts
  pool <- function(rows, kind) pool_kind(rows, kind, measure, analysis)
  type <- kinds[[1]]
  each <- if (length(kinds) > 1 && isTRUE(type$shows)) pool(rows, kinds[[2]]) else rows
  if (type$name == "centres") {
    analysis$imputed <- if (length(kinds) > 1) as_parts(rows, kinds[[2]]$columns)
    result <- pool(each, type)
  } else {
    first <- if (is.null(rows)) analysis$repeats else pool(rows, type)
    result <- Reduce(pool, kinds[-1], first)
  }
  shown <- isTRUE(type$shows) && is.null(rows[["point"]])
  if (shown) changed(result, parts = part_tables(each, type)) else result
}

# For each pool, a table of its parts.
part_tables <- function(rows, type) {
  parts <- as_parts(rows, type$columns)
  names <- lapply(unname(parts$labels), level_names, seq_len(nrow(rows)))
  columns <- c("estimate", "conf_low", "conf_high", "n_pos", "n_neg", "std_error", "n_cases",
               "n_controls")
  table <- tibble::tibble(part = do.call(paste, c(names, sep = ", ")),
                          !!!rows[intersect(columns, names(rows))])
  vctrs::new_list_of(vctrs::vec_chop(table, unname(split(seq_len(nrow(rows)), parts$pool))),
                     table[0, ])
}

# Seeded simulations of the coverage of 95% intervals and the size of 5% tests. Each file
# bench/coverage/FAMILY.R ends in a table from search_designs(), or several bound by rows, which is
# saved as vignettes/figures/coverage-FAMILY.csv.
# Usage, from the top of the checkout: Rscript bench/coverage.R [FAMILY...]
library(exactroc)
options(cli.progress_show_after = Inf, width = 150)

# Every combination of the values given.
crossing <- function(...) {
  expand.grid(..., stringsAsFactors = FALSE, KEEP.OUT.ATTRS = FALSE)
}

# Studies, numbered in `study`, with an outcome `y` and a score `s` that is normal in each class.
binormal_studies <- function(studies, n_pos, n_neg, auc, sd_pos = 1) {
  y <- rep(rep(1:0, c(n_pos, n_neg)), studies)
  s <- stats::rnorm(length(y), y * binormal_shift(auc, sd_pos), 1 + y * (sd_pos - 1))
  data.frame(study = rep(seq_len(studies), each = n_pos + n_neg), y, s)
}

binormal_shift <- function(auc, sd_pos = 1) {
  stats::qnorm(auc) * sqrt(1 + sd_pos^2)
}

# The result of a verb called with `by = study`, and whether each row's study was `warned` about.
noting_warnings <- function(call) {
  warned <- NULL
  result <- withCallingHandlers(call, exactroc_warning = function(warning) {
    warned <<- c(warned, warning$groups$study)
    invokeRestart("muffleWarning")
  })
  result$warned <- result$study %in% warned
  result
}

# `happened` has a value for each study, NA where it gave no answer. `percent` is of all the studies
# that gave one, warned about or not. `answered` and `warned` are percentages of all studies, and
# `width` is the median of their intervals.
rate <- function(kind, happened, warned = FALSE, width = NA_real_) {
  percent <- function(x) round(100 * mean(x, na.rm = TRUE), 2)
  data.frame(
    kind, studies = sum(!is.na(happened)), percent = percent(happened),
    answered = percent(!is.na(happened)), warned = percent(warned),
    width = signif(stats::median(width, na.rm = TRUE), 3)
  )
}

covers <- function(result, truth, low = "conf_low", high = "conf_high") {
  rate("coverage", result[[low]] <= truth & truth <= result[[high]], result[["warned"]] %in% TRUE,
       result[[high]] - result[[low]])
}

# `kind` is "size" under the null hypothesis, and "power" otherwise.
rejects <- function(result, kind = "size") {
  rate(kind, result$p_value < 0.05, result[["warned"]] %in% TRUE,
       as.double(result[["conf_high"]] - result[["conf_low"]]))
}

errors_of <- function(rates) {
  ifelse(rates$kind == "size", rates$percent, 100 - rates$percent)
}

# `measure(studies, ...)` takes a row of `designs` as its other arguments, and returns a list of
# rate()s named by method.
measure_designs <- function(designs, measure, studies, stage = "confirm") {
  do.call(rbind, lapply(seq_len(nrow(designs)), function(row) {
    design <- as.list(designs[row, , drop = FALSE])
    rates <- do.call(measure, c(list(studies = studies), design))
    label <- paste(names(design), vapply(design, format, "", digits = 3), collapse = ", ")
    data.frame(method = names(rates), design = label, stage, do.call(rbind, unname(rates)))
  }))
}

# Screens every design with a few studies. The worst of many figures is partly bad luck, so each
# method's `keep` worst designs, and its most cautious one, are run again on fresh studies.
search_designs <- function(designs, measure, screen = 500, confirm = 4000, keep = 2) {
  screened <- measure_designs(designs, measure, screen, "screen")
  row <- match(screened$design, unique(screened$design))
  errors <- errors_of(screened)
  chosen <- lapply(split(seq_along(row), screened$method), function(at) {
    c(utils::head(at[order(-errors[at])], keep), at[which.min(errors[at])])
  })
  again <- designs[sort(unique(row[unlist(chosen)])), , drop = FALSE]
  rbind(screened, measure_designs(again, measure, confirm))
}

families <- commandArgs(trailingOnly = TRUE)
if (length(families) == 0) {
  families <- sub("[.]R$", "", list.files("bench/coverage", "[.]R$"))
}
for (family in families) {
  set.seed(1)
  table <- source(sprintf("bench/coverage/%s.R", family), local = new.env())$value
  utils::write.csv(table, sprintf("vignettes/figures/coverage-%s.csv", family), row.names = FALSE)
  confirmed <- table[table$stage == "confirm", names(table) != "stage"]
  print(confirmed[order(confirmed$method, -errors_of(confirmed)), ], row.names = FALSE)
}

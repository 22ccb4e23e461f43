# Runs lintr on the given files, or on all R code. Needs exactroc installed.
# Usage: Rscript tools/lint.R [file...]
files <- commandArgs(trailingOnly = TRUE)
if (length(files) == 0) {
  folders <- c("R", "bench", "inst", "tests", "tools", "vignettes")
  files <- list.files(folders, "[.](R|Rmd)$", recursive = TRUE, full.names = TRUE)
}
# lintr knows only imported generics, and would take autoplot()'s methods for badly named functions.
is_method_name <- function(lint) {
  lint$linter %in% c("object_name_linter", "object_length_linter") &&
    lint$column_number == 1 && startsWith(lint$line, "autoplot.exactroc_")
}
lints <- lapply(setdiff(files, "R/RcppExports.R"), lintr::lint)
lints <- Filter(length, lapply(lints, function(found) found[!vapply(found, is_method_name, NA)]))
for (found in lints) {
  print(found)
}
cat("lintr: ", sum(lengths(lints)), " lints in ", length(files), " files\n", sep = "")
quit(status = as.integer(length(lints) > 0))

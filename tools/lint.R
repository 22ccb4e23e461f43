# Runs lintr on the given files, or on all R code. Needs exactroc installed.
# Usage: Rscript tools/lint.R [file...]
files <- commandArgs(trailingOnly = TRUE)
if (length(files) == 0) {
  folders <- c("R", "bench", "inst", "tests", "tools", "vignettes")
  files <- list.files(folders, "[.](R|Rmd)$", recursive = TRUE, full.names = TRUE)
}
lints <- Filter(length, lapply(setdiff(files, "R/RcppExports.R"), lintr::lint))
for (found in lints) {
  print(found)
}
cat("lintr: ", sum(lengths(lints)), " lints in ", length(files), " files\n", sep = "")
quit(status = as.integer(length(lints) > 0))

# Checks CONTRIBUTING.md's table of the measures and their methods. Needs exactroc installed.
# Usage, from the top of the checkout: Rscript tools/methods.R
measures <- Filter(exactroc:::has_variance, exactroc:::all_measures())
coded <- vapply(measures, function(measure) {
  paste(measure[c("name", "rule", "interval", "scale", "test")], collapse = " | ")
}, "")

rows <- grep("^\\| `[a-z_`, ]+` (\\| [a-z_]+ ){4}\\|$", readLines("CONTRIBUTING.md"), value = TRUE)
rows <- strsplit(gsub("^\\| |`| \\|$", "", rows), " | ", fixed = TRUE)
described <- unlist(lapply(rows, function(row) {
  paste(strsplit(row[[1]], ", ")[[1]], paste(row[-1], collapse = " | "), sep = " | ")
}))

writeLines(c(sprintf("Not in CONTRIBUTING.md: %s", setdiff(coded, described)),
             sprintf("Not in the code: %s", setdiff(described, coded))))
quit(status = as.integer(!setequal(coded, described)))

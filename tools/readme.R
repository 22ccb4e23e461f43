# Runs the README's R code, and compares what it prints with the lines that start with `#>`. Code
# that installs the package is left out. Needs exactroc installed.
# Usage, from the top of the checkout: Rscript tools/readme.R
options(width = 80, cli.unicode = TRUE, cli.num_colors = 1, warn = 2)
grDevices::pdf(NULL)

readme <- readLines("README.md", encoding = "UTF-8")
fences <- matrix(grep("^```", readme), nrow = 2)
blocks <- apply(fences[, readme[fences[1, ]] == "```r", drop = FALSE], 2, simplify = FALSE,
                function(ends) readme[seq(ends[[1]] + 1, ends[[2]] - 1)])
blocks <- Filter(function(block) !any(startsWith(block, "remotes::")), blocks)

shown <- trimws(substring(grep("^#>", unlist(blocks), value = TRUE), 4), "right")
printed <- trimws(which = "right", utils::capture.output(
  source(exprs = parse(text = unlist(blocks)), local = new.env(), print.eval = TRUE, echo = FALSE)
))
if (length(shown) == 0 || !identical(printed, shown)) {
  writeLines(c("The README shows:", shown, "", "Its code prints:", printed))
  quit(status = 1)
}
cat("The README's code prints its", length(shown), "lines.\n")

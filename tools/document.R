# Regenerates the Rcpp glue, NAMESPACE and man/. Usage: Rscript tools/document.R
Rcpp::compileAttributes()
# Help pages need the R code alone, so nothing is compiled.
roxygen2::roxygenise(load_code = function(path) {
  suppressWarnings(pkgload::load_all(path, compile = FALSE, helpers = FALSE, quiet = TRUE))$env
})

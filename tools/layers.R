# Checks the layers of R/. A file may use its own layer and those before it, and an exported
# function only if it draws, reports or serves another package. A verb's file is private.
# Usage, from the top of the checkout: Rscript tools/layers.R
layers <- list(
  c("RcppExports", "utils", "help"), c("input", "outcome", "study", "statistic", "backend"),
  "infer", c("estimator", "measure"), "over", c("result", "compat"), "optimism", "plot", "report",
  "verb"
)
prefix_of <- function(file) sub("[-.].*", "", file)
layer_of <- function(file) {
  rep(seq_along(layers), lengths(layers))[match(prefix_of(file), unlist(layers))]
}

files <- list.files("R", "[.]R$")
definitions <- do.call(rbind, lapply(files, function(file) {
  assignments <- Filter(function(code) {
    is.call(code) && identical(code[[1]], quote(`<-`)) && is.symbol(code[[2]])
  }, parse(file.path("R", file), encoding = "UTF-8"))
  do.call(rbind, lapply(assignments, function(code) {
    used <- codetools::findGlobals(as.function(list(code[[3]])))
    data.frame(file, name = as.character(code[[2]]), used = c(used, NA))
  }))
}))
uses <- transform(definitions, home = definitions$file[match(used, definitions$name)])
uses <- uses[!is.na(uses$home) & uses$home != uses$file, ]

exported <- uses$used %in% parseNamespaceFile(basename(getwd()), "..")$exports
may_call_verbs <- prefix_of(uses$file) %in% c("compat", "plot", "report")
upward <- layer_of(uses$home) > layer_of(uses$file) | prefix_of(uses$home) == "verb"
wrong <- uses[which(upward & !(exported & may_call_verbs)), ]

faults <- c(
  sprintf("R/%s is in no layer.", files[is.na(layer_of(files))]),
  sprintf("R/%s: %s uses %s, from R/%s.", wrong$file, wrong$name, wrong$used, wrong$home)
)
writeLines(faults)
quit(status = as.integer(length(faults) > 0))

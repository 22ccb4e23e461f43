# Results that an earlier release stored, in today's form.

# One block's `histogram` as a matrix of its bars: from, to and weight. Release 0.3.0 stored text,
# such as "0.1 to 0.175: 12 40 3".
as_bars <- function(histogram) {
  if (is.matrix(histogram)) {
    return(histogram)
  }
  if (isTRUE(grepl(":", histogram, fixed = TRUE))) {
    numbers <- as.double(strsplit(histogram, " to |:? ")[[1]])
    edges <- signif(seq(numbers[[1]], numbers[[2]], length.out = length(numbers) - 1), 7)
    cbind(from = utils::head(edges, -1), to = edges[-1], weight = numbers[-(1:2)])
  }
}

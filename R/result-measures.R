# What tables and plots need to know of the measures that a result's rows name.

# A field of each of `measures`, or `otherwise` where it has none.
measure_field <- function(measures, field, otherwise) {
  names <- as.character(unique(measures))
  values <- vapply(names, function(name) find_measure(name)[[field]] %||% otherwise, otherwise)
  unname(values)[match(measures, names)]
}

# A name that is not a measure's, such as one that the user recoded, stands for itself.
measure_title <- function(measures) {
  titles <- measure_field(measures, "title", NA_character_)
  own <- sub("^([a-z])(?=[a-z]+$)", "\\U\\1", as.character(measures), perl = TRUE)
  ifelse(is.na(titles), own, titles)
}

# Whether each belongs on a log axis around 1. A loss has that scale too, but is no ratio.
is_ratio <- function(measures) {
  measure_field(measures, "scale", "") == "log" &
    (measure_field(measures, "topic", "") == "threshold" |
       measure_field(measures, "ideal", NA_real_) %in% 1)
}

# SPSS files declare some ordinary values to be missing.

mask_user_missing <- function(values) {
  if (!has_user_missing(values)) {
    return(values)
  }
  codes <- attr(values, "na_values", exact = TRUE)
  range <- attr(values, "na_range", exact = TRUE)
  bare <- as.vector(unclass(values))
  bare[bare %in% codes] <- NA
  if (!is.null(range)) {
    bare[which(bare >= range[[1]] & bare <= range[[2]])] <- NA
  }
  structure(bare, labels = attr(values, "labels", exact = TRUE))
}

# The same for a column, or each column of a data frame, that keeps its class and labels.
blank_user_missing <- function(values) {
  if (is.data.frame(values)) {
    for (i in which(vapply(values, has_user_missing, NA))) {
      values[[i]] <- blank_user_missing(values[[i]])
    }
  } else if (has_user_missing(values)) {
    kept <- changed(attributes(values), na_values = NULL, na_range = NULL,
                    class = setdiff(oldClass(values), "haven_labelled_spss"))
    values <- `attributes<-`(mask_user_missing(values), kept)
  }
  values
}

has_user_missing <- function(values) {
  !is.null(attr(values, "na_values", exact = TRUE) %||% attr(values, "na_range", exact = TRUE))
}

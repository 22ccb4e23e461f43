# What plotly::ggplotly() makes of the layers that are laid out on the page.

# nolint start: object_name. These are methods of plotly's generic.

#' @exportS3Method plotly::to_basic
to_basic.GeomRocKey <- function(data, ...) {
  structure(data, class = c("GeomBlank", class(data)))
}

#' @exportS3Method plotly::to_basic
to_basic.GeomRocNote <- to_basic.GeomRocKey

#' @exportS3Method plotly::to_basic
to_basic.GeomRocLabel <- function(data, ...) {
  marks <- data[!is.na(data$label), ]
  marks[c("size", "alpha")] <- list(rep(text_size / ggplot2::.pt, nrow(marks)), rep(1, nrow(marks)))
  structure(marks, class = c("GeomText", class(data)))
}

# nolint end

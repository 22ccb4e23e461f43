# Reading plots back, in the same way on ggplot2 3.4 and 4.

# The computed data of the layers drawn with `geom`, such as "Path", bound together.
drawn <- function(plot, geom) {
  built <- ggplot2::ggplot_build(plot)
  geoms <- vapply(built$plot$layers, function(layer) class(layer$geom)[[1]], "")
  layers <- unname(built$data[geoms == paste0("Geom", geom)])
  vctrs::vec_rbind(!!!lapply(layers, function(data) data[names(data) != "fontface"]))
}

grob_text <- function(grob) {
  if (inherits(grob, "text")) {
    stopifnot(!is.language(grob$label))
    return(as.character(grob$label))
  }
  unname(unlist(lapply(c(if (inherits(grob, "gtable")) grob$grobs, grob$children), grob_text)))
}

# All the text on the page, a string for each piece. Drawing must raise no condition.
page_text <- function(plot) {
  withr::local_pdf(NULL)
  testthat::expect_silent({
    page <- ggplot2::ggplotGrob(plot)
    grid::grid.draw(page)
  })
  grob_text(page)
}

expect_text <- function(plot, text) {
  pieces <- page_text(plot)
  testthat::expect_equal(setdiff(text, c(pieces, unlist(strsplit(pieces, "\n")))), character())
}

polygon_area <- function(polygon) {
  following <- c(seq_len(nrow(polygon))[-1], 1)
  abs(sum(polygon$x * polygon$y[following] - polygon$y * polygon$x[following])) / 2
}

panel_count <- function(plot) {
  nrow(ggplot2::ggplot_build(plot)$layout$layout)
}

pima_sets <- function() {
  testthat::skip_if_not_installed("MASS")
  rbind(cbind(MASS::Pima.tr, set = "train"), cbind(MASS::Pima.te, set = "test"))
}

test_that("ggplot2 is loaded with the first plot, however that is asked for", {
  skip_if_not_installed("callr")
  ways <- alist(autoplot(curve), ggplot2::autoplot(curve), plot(curve))
  for (way in ways) {
    found <- callr::r(function(way) {
      library(exactroc)
      grDevices::pdf(NULL)
      curve <- roc_points(mtcars, "am", "mpg")
      format(curve)
      before <- isNamespaceLoaded("ggplot2")
      c(before, inherits(eval(way), "ggplot"), identical(autoplot, ggplot2::autoplot))
    }, list(way))
    expect_identical(found, c(FALSE, TRUE, TRUE))
  }
})

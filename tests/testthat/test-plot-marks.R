test_that("a cut-off chosen elsewhere is marked where it falls on this curve", {
  skip_if_not_installed("MASS")
  test <- MASS::Pima.te
  for (direction in c("higher", "lower")) {
    cutoff <- roc_cutoff(MASS::Pima.tr, type, bmi, direction = direction)[1, ]
    called <- switch(direction, higher = `>=`, lower = `<=`)(test$bmi, cutoff$threshold)
    curve <- roc_points(test, type, bmi, direction = direction)
    for (plot in list(autoplot(curve, cutoff = cutoff), autoplot(curve, threshold = cutoff))) {
      dot <- drawn(plot, "Point")
      expect_equal(c(dot$x, dot$y), as.vector(tapply(called, test$type, mean)))
    }
  }
  cutoff <- roc_cutoff(MASS::Pima.tr, type, glu)
  curve <- roc_points(test, type, glu)
  expect_text(autoplot(curve, "distribution", threshold = cutoff),
              paste("TP", sum(test$glu >= cutoff$threshold & test$type == "Yes")))
  expect_refused(autoplot(roc_points(test, type, glu, max_points = 5), cutoff = cutoff),
                 "needs every point")
})

test_that("a band for another score, direction or set of rows warns", {
  withr::local_seed(1)
  data <- example_rows(2)
  curve <- roc_points(data, y, s)
  band <- function(...) roc_band(..., times = 50, n = 21)
  expect_silent(autoplot(curve, band = band(data, y, s)))
  expect_warning(autoplot(curve, band = band(data, y, z)), "other scores")
  expect_warning(autoplot(curve, band = band(data, y, s, direction = "lower")), "not made for")
  expect_warning(autoplot(curve, band = band(data[1:30, ], y, s)), "not made for")
})

test_that("labels keep clear of the curve, the corner and each other", {
  withr::local_pdf(NULL)
  grid::pushViewport(grid::viewport(gp = panel_font(NULL)))
  line <- data.frame(x = 0:600 / 10, y = 60 * (0:600 / 600)^0.3, group = 1)
  marks <- cbind(line[c(30, 35, 40, 200, 205, 600), ], label = "12.5", width = 7)
  placed <- place_labels(marks, line, c(60, 60), c(25, 12))
  expect_equal(nrow(placed), nrow(marks))
  for (i in seq_len(nrow(placed))) {
    within <- function(x, y, scale = 1) {
      abs(x - placed$text_x[[i]]) < scale * placed$half_width[[i]] &
        abs(y - placed$text_y[[i]]) < scale * placed$half_height[[i]]
    }
    expect_false(any(within(line$x, line$y), within(placed$text_x[-i], placed$text_y[-i], 2)))
    expect_false(placed$text_x[[i]] > 35 && placed$text_y[[i]] < 12)
  }
})

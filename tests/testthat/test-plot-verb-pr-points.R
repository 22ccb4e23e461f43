test_that("the line encloses the interpolated area, at any prevalence", {
  rows <- transform(example_rows(4), s = round(s))
  for (prevalence in list(NULL, 0.05)) {
    plot <- autoplot(pr_points(rows, y, s, prevalence = prevalence, weights = w))
    area <- pr_area(rows, y, s, prevalence = prevalence, weights = w)
    line <- drawn(plot, "Path")
    expect_equal(oracle_area(line$x, line$y), area$interpolated, tolerance = 1e-3)
    expect_equal(drawn(plot, "Hline")$yintercept, area$prevalence)
  }
})

test_that("a constant score is level at the prevalence", {
  line <- drawn(autoplot(pr_points(data.frame(y = c(1, 0, 0, 0), s = 1), y, s)), "Path")
  expect_equal(range(line$x), c(0, 1))
  expect_equal(range(line$y), c(0.25, 0.25))
})

test_that("a curve without its last row claims no prevalence", {
  points <- pr_points(data.frame(y = c(0, 0, 1, 1), s = 1:4), y, s)
  expect_equal(drawn(autoplot(points), "Hline")$yintercept, 0.5)
  expect_equal(nrow(drawn(autoplot(points[1, ]), "Hline")), 0)
})

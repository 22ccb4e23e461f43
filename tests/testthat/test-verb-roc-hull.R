test_that("the hull has the corners that chull() finds", {
  for (seed in 1:5) {
    points <- roc_points(example_rows(seed), y, z, weights = w)
    corners <- chull(c(points$fpr, 1.5), c(points$tpr, -0.5))
    expect_identical(plain_tibble(roc_hull(points)),
                     plain_tibble(points)[sort(corners[corners <= 61]), ])
  }
})

test_that("each curve has its own hull, however the rows are sorted", {
  rows <- example_rows(1)
  points <- roc_points(rows, y, c(s, z), by = site)
  hull <- roc_hull(points[rev(seq_len(nrow(points))), ])
  expect_identical(hull$threshold[hull$site == "south" & hull$predictor == "z"],
                   roc_hull(roc_points(rows[rows$site == "south", ], y, z))$threshold)
  expect_refused(roc_hull(points[-1]), "not one curve")
  expect_refused(roc_hull(points[c("predictor", "tpr")]), "tp")
})

test_that("a curve under the diagonal has the diagonal as its hull", {
  expect_identical(roc_hull(roc_points(data.frame(y = 1:0, s = 1:2), y, s))$tpr, c(0, 1))
})

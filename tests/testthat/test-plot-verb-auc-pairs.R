test_that("concordant tiles lie under the curve in both directions", {
  for (sign in c(1, -1)) {
    six <- data.frame(y = c(0, 1, 0, 1, 0, 1), s = sign * 1:6)
    pairs <- auc_pairs(six, y, s, direction = if (sign > 0) "higher" else "lower")
    tiles <- drawn(autoplot(pairs), "Tile")
    expect_equal(nrow(tiles), 9)
    expect_equal(tiles$fill == pair_colours[["concordant"]], tiles$y <= tiles$x)
  }
  many <- example_rows(1, 200)
  cells <- drawn(autoplot(auc_pairs(many, y, z)), "Raster")
  expect_equal(mean(cells$fill == pair_colours[["concordant"]]), oracle_auc(many$y, many$z))
})

test_that("the most influential rows are numbered, and spellings share a colour", {
  rows <- example_rows(7)
  rows$y <- ifelse(rows$y == 1, c("yes", "YES "), "no")
  influence <- suppressMessages(auc_influence(rows, y, z))
  plot <- autoplot(influence, labels = 2)
  expect_equal(drawn(plot, "Point")$y, influence$influence)
  expect_length(unique(drawn(plot, "Point")$colour), 2)
  expect_setequal(setdiff(drawn(plot, "RocLabel")$label, NA),
                  as.character(influence$row[order(-abs(influence$influence))[1:2]]))
})

drawn_paths <- function(plot) {
  paths <- which(vapply(plot$layers, function(layer) inherits(layer$geom, "GeomPath"), NA))
  lapply(unname(paths), function(i) ggplot2::layer_data(plot, i))
}

test_that("the mean curve is drawn with the folds that are left after a filter", {
  rows <- example_rows(1, 200)
  average <- roc_average(roc_points(rows, y, c(s, z), by = count), count, over_type = "folds")
  paths <- drawn_paths(autoplot(average[average$predictor == "z", ]))
  areas <- lapply(paths, function(path) {
    unname(vapply(split(path, path$group), function(one) oracle_area(one$x, one$y), 0))
  })
  folds <- auc_exact(rows, y, z, by = count)$auc
  expect_equal(areas, list(folds, mean(folds)))
  expect_text(autoplot(average), "Thin lines: the folds.")
  expect_length(drawn_paths(autoplot(average, folds = FALSE)), 1)
  expect_length(drawn_paths(autoplot(average[c("predictor", "fpr", "tpr")])), 1)
  expect_refused(autoplot(average[c("predictor", "fpr")]), "tpr")
})

test_that("a fold may be absent from a group", {
  points <- roc_points(example_rows(2, 200), y, s, by = c(site, count))
  average <- roc_average(points[points$site == "north" | points$count > 1, ], count, level = NULL)
  expect_text(autoplot(average), "Thin lines: each count.")
  folds <- expect_silent(drawn_paths(autoplot(average)))[[1]]
  expect_equal(as.vector(table(unique(folds[c("PANEL", "group")])$PANEL)), c(4, 3))
})

test_that("multiclass and within-group AUCs are drawn as dots", {
  dots <- function(result) {
    plot <- autoplot(result)
    layer <- which(vapply(plot$layers, function(layer) inherits(layer$geom, "GeomPoint"), NA))
    ggplot2::layer_data(plot, layer)$x
  }
  results <- list(
    auc_multiclass(class_rows(1), y, ash:yew, by = site),
    auc_multiclass(class_rows(1), y, ash:yew, method = "each", level = 0.9, times = 50),
    auc_within(example_rows(1), y, c(s, z), within = patient, level = 0.9)
  )
  for (result in results) {
    expect_equal(dots(result), result$auc)
    expect_refused(autoplot(result[names(result) != "auc"]), "auc")
  }
})

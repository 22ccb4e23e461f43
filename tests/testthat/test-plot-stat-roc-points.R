rows <- example_rows(8)
rows$label <- factor(rows$y, 0:1, c("well", "ill"))
layer_of <- function(mapping, ..., data = rows) {
  ggplot2::ggplot(data, mapping) + stat_roc_points(...)
}

test_that("a discrete truth or score does not split the curve", {
  rows$grade <- ordered(rows$s)
  plot <- layer_of(ggplot2::aes(truth = label, score = grade), positive = "ill", data = rows)
  line <- ggplot2::layer_data(plot)
  expect_equal(line$y, c(0, oracle_curve(rows$y, rows$s)$tpr))
  expect_equal(unique(line$auc), oracle_auc(rows$y, rows$s))
  page_text(plot)
})

test_that("colour, facets, weights and direction work together", {
  plot <- layer_of(ggplot2::aes(truth = y == 1, score = s, colour = site, weight = w),
                   direction = "lower") +
    ggplot2::facet_wrap(ggplot2::vars(count > 2))
  line <- ggplot2::layer_data(plot)
  areas <- vapply(split(line, line[c("group", "PANEL")]), function(l) oracle_area(l$x, l$y), 0)
  expected <- vapply(split(rows, list(rows$site, rows$count > 2)), function(part) {
    oracle_auc(part$y, -part$s, part$w)
  }, 0)
  expect_equal(unname(areas), unname(expected))
  expect_text(plot, c("north", "south"))
})

test_that("a mapped group is kept", {
  line <- ggplot2::layer_data(layer_of(ggplot2::aes(truth = y == 1, score = s, group = site)))
  expect_equal(unique(line$auc), auc_exact(rows, y, s, by = site)$auc)
})

test_that("input is read as the verbs read it", {
  build <- function(...) ggplot2::layer_data(layer_of(...))
  expect_error(build(ggplot2::aes(truth = label, score = s)), "positive class")
  expect_error(build(ggplot2::aes(truth = y)), "score")
  expect_error(build(ggplot2::aes(truth = y, score = s, weight = -w)), "non-negative")
  expect_refused(stat_roc_points(direction = "up"), "direction")
  gaps <- transform(rows, s = replace(s, 1:2, c(NA, Inf)))
  line <- expect_warned(build(ggplot2::aes(truth = y, score = s), data = gaps), "1 row")
  expect_equal(line$auc[[1]], oracle_auc(gaps$y[-1], gaps$s[-1]))
  expect_silent(build(ggplot2::aes(truth = y, score = s), data = gaps, na.rm = TRUE))
  expect_warned(build(ggplot2::aes(truth = y, score = s, colour = label)), "both classes")
  expect_warned(build(ggplot2::aes(truth = y, score = s, colour = z)), "colour")
})

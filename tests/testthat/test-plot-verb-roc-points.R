rows <- example_rows(1)
points <- roc_points(rows, y, s)
shown <- function(auc) sprintf("%.3f", auc)

test_that("the line encloses the AUC, however the rows are sorted", {
  reversed <- points[order(points$threshold), ]
  for (table in list(points, reversed, reversed[c("predictor", "tpr", "fpr")])) {
    line <- drawn(autoplot(table), "Path")
    expect_equal(oracle_area(line$x, line$y), oracle_auc(rows$y, rows$s))
  }
  expect_equal(drawn(autoplot(points), "Abline")$linetype, "dashed")
  expect_text(autoplot(points), c("AUC", paste("s:", shown(oracle_auc(rows$y, rows$s)))))
})

test_that("each panel has its own areas", {
  plot <- autoplot(roc_points(rows, y, c(s, z), by = site))
  text <- drawn(plot, "RocNote")
  for (panel in 1:2) {
    part <- rows[rows$site == c("north", "south")[[panel]], ]
    auc <- shown(c(oracle_auc(part$y, part$s), oracle_auc(part$y, part$z)))
    expect_setequal(text$label[text$PANEL == panel], paste(c("s:", "z:"), auc))
  }
  expect_text(plot, c("AUC", "site = north", "site = south"))
})

test_that("an area that is not the AUC is not called one", {
  expect_text(autoplot(points[points$fpr < 0.5, ]), "s: part only")
  expect_text(autoplot(points[-1, ]), "s: part only")
  expect_text(autoplot(roc_hull(points)), "Area of hull")
  thinned <- roc_points(rows, y, s, max_points = 4)
  expect_text(autoplot(thinned), "Area of thinned curve")
  for (table in list(thinned, roc_hull(points), points[-1, ])) {
    expect_refused(autoplot(table, "pairs"), "every point")
    expect_refused(autoplot(table, "distribution"), "every point")
    expect_refused(autoplot(table, threshold = 0), "every point")
  }
})

test_that("a long curve is thinned to within a thousandth, and keeps its area", {
  long <- shaped_rows(identity, 1e5)
  all <- roc_points(long, y, s)
  line <- drawn(autoplot(all), "Path")
  expect_lt(nrow(line), 15000)
  across <- stats::approx(line$x + line$y, line$y - line$x, all$fpr + all$tpr)$y
  expect_lt(max(abs(across - (all$tpr - all$fpr))), 0.001)
  expect_text(autoplot(all), paste("s:", shown(auc_exact_vec(long$y, long$s))))
})

test_that("colours differ for any number of scores and survive a filter", {
  for (count in c(7, 12, 40)) {
    wide <- data.frame(y = rows$y, outer(rows$z, seq_len(count)))
    plot <- autoplot(roc_points(wide, y, -y))
    expect_length(unique(drawn(plot, "Path")$colour), count)
    expect_equal(sum(startsWith(page_text(plot), "X")), if (count > 30) 0 else count)
  }
  both <- roc_points(rows, y, c(s, z))
  expect_equal(
    unique(drawn(autoplot(both[both$predictor == "z", ]), "Path")$colour),
    unique(drawn(autoplot(both), "Path")$colour)[[2]]
  )
})

test_that("thresholds and cut-offs are marked where they fall, in both directions", {
  for (sign in c(1, -1)) {
    curve <- roc_points(rows, y, s, direction = if (sign > 0) "higher" else "lower")
    cuts <- c(-9, 0, 0.5, 1, 9)
    marks <- drawn(autoplot(curve, threshold = cuts), "Point")
    expected <- oracle_curve(rows$y, sign * rows$s, threshold = sign * cuts)
    expect_equal(c(marks$x, marks$y), c(expected$fpr, expected$tpr))
  }
  best <- roc_cutoff(rows, y, s)
  marks <- drawn(autoplot(points, cutoff = best), "Point")
  expect_equal(c(marks$x, marks$y), c(best$fpr, best$sensitivity))
  labels <- drawn(autoplot(points, labels = 4), "Point")
  expect_equal(nrow(labels), 4)
  expect_equal(labels$y, oracle_curve(rows$y, rows$s, threshold = as.double(
    stats::na.omit(drawn(autoplot(points, labels = 4), "RocLabel")$label)
  ) - 0.001)$tpr)
})

test_that("thresholds may be levels or dates", {
  graded <- data.frame(
    y = c(0, 0, 1, 1), grade = ordered(c("lo", "mid", "mid", "hi"), c("lo", "mid", "hi")),
    day = as.Date("2020-01-01") + 0:3
  )
  curve <- roc_points(graded, y, grade)
  expect_text(autoplot(curve, "distribution", threshold = "mid"), c("lo", "hi", "TP 2", "FP 1"))
  expect_text(autoplot(curve, threshold = "mid"), "mid")
  expect_refused(autoplot(curve, threshold = "top"), "threshold")
  days <- roc_points(graded, y, day)
  expect_text(autoplot(days, "distribution", threshold = graded$day[[4]]), c("TP 1", "FP 0"))
  expect_refused(autoplot(days, threshold = as.POSIXct("2020-01-02", tz = "UTC")), "threshold")
})

test_that("the shaded area is the partial AUC", {
  expect_equal(polygon_area(drawn(autoplot(points, fpr = c(0.1, 0.37)), "Polygon")),
               auc_partial(rows, y, s, fpr = c(0.1, 0.37))$pauc)
  expect_equal(polygon_area(drawn(autoplot(points, tpr = c(0.62, 1)), "Polygon")),
               auc_partial(rows, y, s, tpr = c(0.62, 1))$pauc)
})

test_that("intervals and bands go with their own curves", {
  withr::local_seed(1)
  curves <- roc_points(rows, y, c(s, z))
  interval <- auc_interval(rows, y, c(z, s), level = 0.9)
  band <- roc_band(rows, y, z, times = 100, n = 11)
  plot <- autoplot(curves, interval = interval, band = band)
  expect_text(plot, c("AUC (90% CI)", with(interval, sprintf(
    "%s: %.3f (%.3f to %.3f)", predictor, auc, conf_low, conf_high
  ))))
  ribbon <- drawn(plot, "Ribbon")
  expect_equal(ribbon$ymin, band$conf_low)
  expect_equal(unique(ribbon$fill), unique(drawn(plot, "Path")$colour)[[2]])
  expect_refused(autoplot(points, interval = auc_interval(rows[-1, ], y, s)), "same rows")
  expect_warned(autoplot(points, band = band), "other scores")
  expect_refused(autoplot(points, interval = auc_interval(rows, y, s, by = site)), "groups")
})

test_that("the three regions of pairs have the areas of their counts", {
  plot <- autoplot(roc_points(rows, y, s, weights = w), "pairs")
  regions <- drawn(plot, "Polygon")
  areas <- vapply(pair_colours, function(fill) polygon_area(regions[regions$fill == fill, ]), 0)
  expect_equal(areas, proportions(oracle_pairs(rows$y, rows$s, rows$w)))
  counts <- oracle_pairs(rows$y, rows$s)
  expect_text(autoplot(points, "pairs"),
              paste0("s\n", paste(counts, names(counts), collapse = ", ")))
})

test_that("the regions of the distributions have the areas of their counts", {
  for (sign in c(1, -1)) {
    for (score in c("s", "z")) {
      curve <- roc_points(rows, y, all_of(score), direction = if (sign > 0) "higher" else "lower")
      cut <- rows[[score]][[3]]
      plot <- autoplot(curve, "distribution", threshold = cut)
      counts <- oracle_curve(rows$y, sign * rows[[score]], threshold = sign * cut)
      counts <- unlist(counts[tolower(names(region_colours))], use.names = FALSE)
      shapes <- drawn(plot, "Polygon")
      areas <- vapply(region_colours, function(fill) polygon_area(shapes[shapes$fill == fill, ]), 0)
      expect_equal(unname(proportions(areas)), proportions(counts))
      expect_text(plot, paste(names(region_colours), counts))
      text <- drawn(plot, "Text")
      expect_equal(sign(text$x[text$label == "Predicted\npositive"] - cut), sign)
    }
  }
})

test_that("infinite and constant scores can be drawn", {
  edges <- data.frame(y = c(0, 0, 1, 1), s = c(-Inf, 1, 2, Inf), flat = 1, top = Inf)
  expect_text(autoplot(roc_points(edges, y, s), "distribution", threshold = 2),
              c("TP 2", "TN 2", "Infinite scores are counted, not drawn."))
  for (direction in c("higher", "lower")) {
    curves <- roc_points(edges, y, c(s, flat, top), direction = direction)
    for (type in names(curve_plot_options)) page_text(autoplot(curves, type))
    marks <- drawn(autoplot(curves[curves$predictor == "top", ], threshold = 0), "Point")
    expect_equal(marks$y, as.double(direction == "higher"))
  }
})

test_that("a metric holds its value between observed scores", {
  for (sign in c(1, -1)) {
    curve <- roc_points(rows, y, s, direction = if (sign > 0) "higher" else "lower")
    line <- drawn(autoplot(curve, "threshold", metrics = "sensitivity"), "Path")
    level <- which(diff(line$x) != 0)
    between <- (line$x[level] + line$x[level + 1]) / 2
    expect_equal(line$y[level], line$y[level + 1])
    expect_equal(line$y[level], oracle_curve(rows$y, sign * rows$s, threshold = sign * between)$tpr)
  }
})

test_that("the DET curve is the ROC curve on normal-deviate axes", {
  line <- drawn(autoplot(points, "det"), "Path")
  fpr <- stats::pnorm(line$x)
  tpr <- stats::pnorm(-line$y)
  expect_equal(tpr, stats::approx(points$fpr + points$tpr, points$tpr, fpr + tpr)$y)
})

test_that("wrong and idle options are refused", {
  expect_refused(autoplot(points, "pie"), "type")
  expect_refused(autoplot(points, size = 2), "Unknown argument")
  expect_refused(autoplot(points, "det", threshold = 1), "no effect")
  expect_refused(autoplot(points, "threshold", metrics = "speed"), "metrics")
  expect_refused(autoplot(points, "distribution", threshold = 1:2), "one value")
  expect_refused(autoplot(points, threshold = NA), "NA")
  expect_refused(autoplot(points, labels = -1), "labels")
  expect_refused(autoplot(points, fpr = c(0.5, 1.1)), "fpr")
  expect_refused(autoplot(roc_points(rows, y, c(s, z), by = site)[-1]), "not one curve")
})

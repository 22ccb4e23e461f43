test_that("scores and groups share a panel, and keep their areas", {
  curves <- roc_points(pima_sets(), type, c(glu, bmi), by = set)
  plot <- autoplot(curves, linetype = set)
  expect_equal(panel_count(plot), 1)
  expect_equal(nrow(unique(drawn(plot, "Path")[c("colour", "linetype")])), 4)
  expect_text(plot, c("glu, test: 0.797", "bmi, train: 0.678"))
  keys <- function(grob) {
    c(if (inherits(grob, "segments")) paste(substr(grob$gp$col, 1, 7), grob$gp$lty),
      unlist(lapply(c(if (inherits(grob, "gtable")) grob$grobs, grob$children), keys)))
  }
  grey <- plot + ggplot2::scale_colour_grey()
  page <- withr::with_pdf(NULL, ggplot2::ggplotGrob(grey))
  lines <- unique(drawn(grey, "Path")[c("colour", "linetype")])
  expect_equal(unname(unlist(lapply(page$grobs[startsWith(page$layout$name, "guide-box")], keys))),
               sort(paste(lines$colour, lines$linetype))[c(2, 1, 4, 3)])
  expect_equal(panel_count(autoplot(curves, color = "set")), 2)
  expect_equal(unique(drawn(autoplot(curves, colour = FALSE), "Path")$colour), "black")
  expect_refused(autoplot(curves, colour = cohort), "name of a column")
  expect_refused(autoplot(curves, "pairs", legend = "inside"), "no effect")
})

test_that("a new scale changes the look and loses no area", {
  data <- pima_sets()
  scale <- ggplot2::scale_colour_manual("Marker", values = c("red", "blue"), labels = toupper)
  plot <- autoplot(roc_points(MASS::Pima.te, type, c(glu, bmi)), legend = "inside")
  text <- page_text(expect_silent(plot + scale))
  expect_equal(sort(grep("0.797|Marker", text, value = TRUE)), c("GLU: 0.797", "Marker"))
  expect_text(plot, "glu: 0.797")
  expect_text(autoplot(roc_points(data, type, c(glu, bmi), by = set), linetype = set) + scale,
              "GLU, test: 0.797")
  band <- withr::with_seed(1, roc_band(data, type, glu, times = 50, n = 5))
  expect_equal(unique(drawn(autoplot(band) + scale, "Ribbon")$fill), "red")
})

test_that("every layer can be split by a group's own name", {
  withr::local_seed(1)
  data <- pima_sets()[c(1:40, 301:340), ]
  for (verb in list(roc_points, auc_interval, auc_pairs, auc_influence, roc_cutoff, roc_metrics,
                    pr_points, roc_gains)) {
    plot <- autoplot(verb(data, type, glu, by = set))
    expect_equal(panel_count(plot + ggplot2::facet_grid(set ~ predictor)), 2)
    for (layer in plot$layers) {
      keyed <- is.data.frame(layer$data) && "panel" %in% names(layer$data)
      expect_true(!keyed || "set" %in% names(layer$data))
    }
  }
  plot <- autoplot(roc_points(data, type, glu, by = set))
  expect_equal(panel_count(plot + ggplot2::facet_wrap("panel", ncol = 1)), 2)
})

test_that("ties and the line of chance stay true on a log axis", {
  tied <- data.frame(y = c(1, 0, 1, 1, 0, 0, 0), s = c(3, 3, 2, 2, 2, 2, 2))
  plot <- autoplot(roc_points(tied, y, s)) + ggplot2::scale_x_log10()
  line <- suppressWarnings(drawn(plot, "Path"))
  expect_gt(nrow(line), 30)
  expect_equal(line$y, stats::approx(c(0, 1 / 4, 1), c(0, 1 / 3, 1), 10^line$x)$y)
  chance <- suppressWarnings(drawn(plot, "Function"))
  expect_equal(chance$y, 10^chance$x)
})

test_that("a layer with its own data inherits what it has columns for", {
  data <- pima_sets()
  plot <- autoplot(roc_points(data, type, glu, by = set), colour = set)
  cutoffs <- roc_cutoff(data, type, glu, by = set)
  dots <- drawn(plot + ggplot2::geom_point(ggplot2::aes(y = sensitivity), cutoffs), "Point")
  expect_equal(dots$colour, unique(drawn(plot, "Path")$colour))
  plain <- plot + ggplot2::geom_point(data = data.frame(fpr = 0.1, tpr = 0.9))
  expect_equal(drawn(plain, "Point")$y, 0.9)
})

test_that("grouped and stacked results are drawn", {
  skip_if_not_installed("dplyr")
  data <- pima_sets()
  grouped <- dplyr::group_by(roc_points(data, type, glu, by = set), set)
  expect_text(autoplot(dplyr::filter(dplyr::mutate(grouped, k = dplyr::n()), k > 0)), "glu: 0.797")
  parts <- lapply(split(data, data$set), roc_points, type, glu)
  expect_text(autoplot(dplyr::bind_rows(parts, .id = "set"), colour = set), "test: 0.797")
  named <- Map(function(part, name) dplyr::mutate(part, set = name), parts, names(parts))
  expect_equal(panel_count(autoplot(dplyr::bind_rows(named))), 2)
  expect_refused(autoplot(dplyr::bind_rows(parts)), "not one curve")
})

test_that("value labels title panels and legends", {
  skip_if_not_installed("haven")
  data <- pima_sets()
  data$set <- haven::labelled(as.double(data$set == "test"), c(Development = 0, Validation = 1))
  curves <- roc_points(data, type, glu, by = set)
  expect_text(autoplot(curves), "set = Validation")
  expect_text(autoplot(curves, colour = set), "Validation: 0.797")
})

test_that("treating all and none are named, whatever the colours", {
  rows <- transform(pima_sets(), risk = stats::plogis((glu - 140) / 25))
  plot <- autoplot(net_benefit(rows, type, risk)) + ggplot2::scale_colour_manual(values = "red")
  expect_text(plot, c("Treat all", "Treat none", "risk"))
})

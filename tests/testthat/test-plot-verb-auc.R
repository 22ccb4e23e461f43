rows <- example_rows(3)

test_that("each dot, bar and label belongs to its row", {
  result <- auc_interval(rows, y, c(s, z), by = site)
  plot <- autoplot(result)
  expect_equal(drawn(plot, "Point")$x, result$auc)
  bars <- drawn(plot, "Linerange")
  expect_equal(c(bars$xmin, bars$xmax), c(result$conf_low, result$conf_high))
  expect_true(all(diff(bars$y) < 0))
  text <- page_text(plot)
  left <- sprintf("%s: %s\n(%d/%d)", result$site, result$predictor, result$n_pos,
                  result$n_pos + result$n_neg)
  right <- sprintf("%.3f\n(%.3f to %.3f)", result$auc, result$conf_low, result$conf_high)
  expect_equal(rank(match(left, text)), rank(match(right, text)))
  expect_text(plot, c(left, right, "AUC (95% CI)"))
  expect_equal(drawn(autoplot(auc_exact(rows, y, s)), "Point")$x, oracle_auc(rows$y, rows$s))
})

test_that("comparisons are drawn against their margin", {
  result <- auc_compare(rows, y, c(s, z), margin = -0.1, alternative = "greater")
  plot <- autoplot(result)
  expect_equal(drawn(plot, "Point")$x, result$difference)
  expect_equal(drawn(plot, "Vline")$xintercept, -0.1)
  expect_equal(drawn(plot, "Linerange")$xmax, Inf)
  expect_text(plot, c("z - s", " Margin -0.1 ", "Difference in AUC\n(one-sided 95% CI)"))
  expect_text(autoplot(auc_compare(rows, y, s, between = site)), c("south - north", "s by site"))
  expect_refused(autoplot(auc_compare(rows, y, c(s, z), contrast = "omnibus")), "omnibus")
})

test_that("either area can be drawn", {
  withr::local_seed(1)
  partial <- auc_partial(rows, y, s, tpr = c(0.8, 1), level = 0.9, times = 100)
  expect_equal(drawn(autoplot(partial), "Point")$x, partial$pauc_mcclish)
  expect_equal(drawn(autoplot(partial, area = "pauc"), "Linerange")$xmin, partial$pauc_low)
  expect_text(autoplot(partial), "Over true-positive rates from 0.8 to 1.")
  area <- pr_area(rows, y, s)
  expect_equal(drawn(autoplot(area, area = "interpolated"), "Point")$x, area$interpolated)
  expect_equal(drawn(autoplot(area), "Vline")$xintercept, mean(rows$y))
})

test_that("a discrete scale renames, sorts and drops rows, which keep their numbers", {
  result <- auc_exact(rows, y, c(s, z))
  plot <- autoplot(result)
  expect_identical(class(plot), class(ggplot2::ggplot()))
  renamed <- expect_silent(plot + ggplot2::scale_y_discrete(labels = c(s = "Size", z = "Zinc")))
  text <- page_text(renamed)
  expect_equal(rank(match(c("Size", "Zinc"), text)), rank(match(fixed_text(result$auc), text)))
  expect_equal(drawn(renamed, "Point")$y, drawn(plot, "Point")$y)
  expect_equal(page_text(plot + ggplot2::scale_colour_grey()), page_text(plot))
  text <- page_text(plot + ggplot2::scale_y_discrete(limits = "z"))
  expect_equal(intersect(fixed_text(result$auc), text), fixed_text(result$auc[[2]]))
  grouped <- autoplot(auc_exact(rows, y, c(s, z), by = site)) +
    ggplot2::scale_y_discrete(labels = c(s = "Size", north = "N"))
  expect_match(page_text(grouped), "^N: Size\n", all = FALSE)
})

test_that("the scores to compare stand side by side", {
  stack <- rbind(auc_exact(rows, y, s, by = site), auc_exact(rows, y, z, by = site))
  expect_equal(as.double(drawn(autoplot(stack), "Point")$y), c(4, 2, 3, 1))
  sorted <- stack[c(1, 4, 3, 2), ]
  expect_equal(as.double(drawn(autoplot(sorted), "Point")$y), 4:1)
})

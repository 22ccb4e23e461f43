rows <- transform(example_rows(1, 300), p = plogis(s), q = plogis(z), centre = c("A", "B", "C"))

test_that("each measure has a panel, and a ratio a log axis with a line at 1", {
  measures <- c("auc", "observed_expected", "sensitivity")
  result <- score_summary(rows, y, c(p, q), measures = measures, threshold = 0.4)
  plot <- autoplot(result)
  expect_equal(panel_count(plot), 3)
  ratio <- result$measure == "observed_expected"
  expect_equal(drawn(plot, "Point")$x, ifelse(ratio, log10(result$estimate), result$estimate))
  expect_equal(drawn(plot, "Vline")[c("xintercept", "PANEL")],
               data.frame(xintercept = 0, PANEL = factor(2, 1:3)))
  expect_match(page_text(plot), "^Sensitivity\\sat\\s0.4$", all = FALSE)
  expect_text(autoplot(result[result$measure == "auc", ]), "AUC (95% CI)")
  page_text(autoplot(result[0, ]))
})

test_that("differences are drawn against their margin", {
  result <- score_compare(rows, y, c(p, q), measures = c("auc", "brier"), margin = -0.05,
                          alternative = "greater")
  plot <- autoplot(result)
  expect_equal(drawn(plot, "Point")$x, result$difference)
  expect_equal(drawn(plot, "Vline")$xintercept, c(-0.05, -0.05))
  expect_text(plot, c("q - p", "Difference (one-sided 95% CI)"))
})

test_that("centres are a forest plot with counts, the pooled estimate and its prediction", {
  result <- score_summary(rows, y, p, measures = "auc", over = centre, over_type = "centres")
  each <- auc_interval(rows, y, p, by = centre)
  plot <- autoplot(result)
  bars <- drawn(plot, "Linerange")
  expect_equal(bars$xmin[order(-bars$y)], c(each$conf_low, result$conf_low, result$pred_low))
  expect_equal(drawn(plot, "Point")$x, c(each$auc, result$estimate, NA, result$estimate))
  expect_text(plot, c(sprintf("%s\n(%d/100)", each$centre, each$n_pos), "Pooled", "p by centre"))
})

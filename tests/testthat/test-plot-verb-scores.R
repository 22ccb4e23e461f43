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
  result <- score_compare(rows, y, c(p, q), measures = c("auc", "average_precision"),
                          margin = -0.05, alternative = "greater")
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

test_that("censored centres show the events that were seen, and the caption names the parts", {
  skip_if_not_installed("survival")
  rows <- transform(two_risk_rows(1, 600), centre = c("A", "B", "C"))
  rows$event <- event_by(rows$surv, 6, cause = "ill")
  plot <- autoplot(score_summary(rows, event, new, measures = "auc", over = centre,
                                 over_type = "centres"))
  each <- auc_exact(rows, event, new, by = centre)
  expect_text(plot, c(with(each, sprintf("(%d/%d)", n_cases, n_cases + n_controls)),
                      "Pooled over: centres (centre)."))
})

test_that("a table without intervals is drawn without them", {
  for (verb in list(score_summary, score_compare)) {
    plot <- autoplot(verb(rows, y, c(p, q), level = NULL, measures = c("auc", "brier")))
    expect_false(any(grepl("CI", page_text(plot))))
    expect_equal(nrow(drawn(plot, "Linerange")), 0)
  }
})

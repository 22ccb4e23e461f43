# What users of pROC, yardstick and ROCR type first: each works, or its error shows what does.
skip_if_not_installed("MASS")
pima <- MASS::Pima.te
y <- pima$type
p <- pima$glu
fit <- glm(type ~ glu, binomial, MASS::Pima.tr)
risk <- predict(fit, pima, type = "response")
predictions <- data.frame(truth = y, .pred_No = 1 - risk, .pred_Yes = risk,
                          .pred_class = factor(ifelse(risk > 0.5, "Yes", "No")))
curve <- roc_points(y, p)
auc <- mean(sign(outer(p[y == "Yes"], p[y == "No"], `-`)) + 1) / 2

expect_auc <- function(result) {
  testthat::expect_equal(result$auc, auc)
}

# `cure` is what the message `shows`, with this file's names in it.
expect_cure <- function(call, shows, cure) {
  said <- tryCatch(call, exactroc_error = conditionMessage)
  testthat::expect_match(gsub("\\s+", " ", cli::ansi_strip(said)), shows, fixed = TRUE)
  expect_auc(cure)
}

test_that("pROC's habits", {
  expect_auc(auc_exact(pima$type, pima$glu))
  expect_auc(auc_interval(type ~ glu, pima))
  expect_auc(auc_interval(type ~ glu, data = pima))
  expect_auc(auc_interval(pima$type ~ pima$glu))
  expect_auc(with(pima, auc_interval(type, glu)))
  expect_auc(auc_exact(pima, "type", "glu"))
  expect_auc(summary(curve))
  expect_identical(roc_cutoff(y, p)$threshold, 128)
  withr::with_pdf(NULL, expect_identical(plot(curve, main = "Glucose")$labels$title, "Glucose"))
  expect_cure(auc_interval(curve), "auc_interval(data, y, p)", auc_interval(pima, y, p))
  expect_cure(auc_compare(curve, curve), "auc_compare(data, y, c(p, other))",
              list(auc = auc_compare(pima, y, c(p, bmi))$auc_second))
  expect_cure(auc_interval(formula = type ~ glu, data = pima), "auc_interval(y ~ p, data)",
              auc_interval(type ~ glu, pima))
  expect_cure(plot(curve, add = TRUE), "roc_points(data, y, c(p, q))",
              summary(roc_points(pima, y, c(p, bmi)))[1, ])
  expect_cure(auc_exact(response = y, predictor = p), "truth = y", auc_exact(truth = y, score = p))
  expect_cure(auc_exact(y, p, levels = c("No", "Yes")), "positive =",
              auc_exact(y, p, positive = "Yes"))
  expect_cure(auc_exact(y, p, direction = "<"), "direction = \"higher\"",
              auc_exact(y, p, direction = "higher"))
  expect_cure(auc_exact(y, p, ci = TRUE), "auc_interval(data, y, p)", auc_interval(pima, y, p))
})

test_that("yardstick's habits", {
  expect_auc(predictions |> auc_exact(truth, .pred_Yes))
  expect_auc(predictions |> auc_exact(truth = truth, .pred_Yes))
  expect_cure(auc_exact(predictions, truth, .pred_No), "the column for \"Yes\"",
              auc_exact(predictions, truth, .pred_Yes))
  expect_cure(auc_exact(predictions, truth, .pred_class), "give the model itself",
              auc_exact(pima, type, fit))
  expect_cure(auc_exact(predictions, truth, estimate = .pred_Yes), "score = p",
              auc_exact(predictions, truth, score = .pred_Yes))
  expect_cure(auc_exact(predictions, truth, .pred_Yes, event_level = "second"), "positive =",
              auc_exact(predictions, truth, .pred_Yes, positive = "Yes"))
})

test_that("ROCR's habits, and a modeller's", {
  expect_cure(auc_exact(risk, y), "auc_exact(y, p)", auc_exact(y, risk))
  expect_cure(auc_exact(predictions = risk, labels = y), "score = p",
              auc_exact(truth = y, score = risk))
  expect_auc(auc_exact(y, predictions[c(".pred_No", ".pred_Yes")]))
  expect_cure(auc_exact(pima["type"], pima["glu"]), "auc_exact(data$y, data$p)",
              auc_exact(pima$type, pima$glu))
  expect_cure(auc_exact(pima, type, fitted(fit)), "auc_exact(data, y, fit)",
              auc_exact(pima, type, fit))
  expect_auc(auc_interval(fit, pima))
  expect_auc(auc_interval(glm(type ~ glu, binomial, pima)))
})

test_that("another package's object is shown how to unpack", {
  skip_if_not_installed("pROC")
  skip_if_not_installed("mice")
  drawn <- pROC::roc(y, p, quiet = TRUE)
  expect_cure(auc_exact(drawn), "drawn$response, drawn$predictor",
              auc_exact(drawn$response, drawn$predictor))
  imputed <- mice::mice(transform(pima, bmi = replace(bmi, 1, NA)), m = 2, maxit = 1, seed = 1,
                        printFlag = FALSE)
  expect_cure(auc_exact(imputed, type, glu), "mice::complete(imputed, \"long\")",
              auc_exact(mice::complete(imputed, "long"), type, glu))
})

skip_if_not_installed("MASS")
train <- MASS::Pima.tr
test <- MASS::Pima.te
fit <- glm(type ~ glu + bmi, binomial, train)
risk <- predict(fit, test, type = "response")
brier <- function(...) {
  # A tree's risks reach 0, which leaves other columns undefined.
  suppressWarnings(calibration_summary(...), classes = "exactroc_warning_undefined")$brier
}

test_that("a glm gives the risk of the positive class, whichever it predicts", {
  expected <- brier(test, type, risk)
  for (formula in c(type ~ glu + bmi, relevel(type, "Yes") ~ glu + bmi, type == "No" ~ glu + bmi,
                    as.numeric(type) - 1 ~ glu + bmi)) {
    model <- glm(formula, binomial, train)
    expect_equal(brier(test, type, model), expected)
    expect_equal(brier(test, type == "Yes", model), expected)
    expect_equal(calibration_summary(test, type, model, positive = "No")$slope,
                 calibration_summary(test, type, 1 - risk, positive = "No")$slope)
  }
  expect_equal(brier(test[2:5], test$type, fit), expected)
  expect_equal(brier(fit, test), expected)
  expect_equal(auc_compare(test, type, list(a = fit, b = test$age))$difference,
               auc_compare(test, type, c(risk, age))$difference)
})

test_that("a model whose class can't be told is refused", {
  turned <- glm(type == "No" ~ glu, binomial, train)
  expect_error(auc_exact(test[2:5], test$type == "Yes", turned), "Can't tell")
  expect_error(auc_exact(test, age > 30, fit), "predict(fit, data, type = \"response\")",
               fixed = TRUE)
  dollars <- glm(train$type ~ train$glu, binomial)
  expect_error(auc_exact(test[1:200, ], type, dollars), "lacks", class = "exactroc_error_score")
  expect_error(auc_exact(test$type, fit), "needs rows", class = "exactroc_error_score")
  expect_error(auc_compare(fit, turned), "c(old = fit1", fixed = TRUE)
  expect_error(auc_exact(lm(glu ~ bmi, train)), "stand alone", class = "exactroc_error_argument")
  discriminant <- MASS::lda(type ~ ., train)
  expect_error(auc_exact(test, type, discriminant), "predict(discriminant, data)$posterior",
               fixed = TRUE)
})

test_that("a glm alone is judged on the rows, weights and offsets that it had", {
  train$bmi[c(3, 50)] <- NA
  train$w <- rep(1:4, 50)
  model <- glm(relevel(type, "Yes") ~ bmi + offset(-glu / 50), binomial, train, weights = w,
               subset = age > 21, na.action = na.exclude)
  kept <- train[train$age > 21, ]
  kept$p <- 1 - fitted(model)
  columns <- c("auc", "conf_low", "n_pos")
  expect_equal(
    as.list(auc_interval(model, by = npreg > 2))[columns],
    as.list(auc_interval(kept, type, p, weights = w, weight_type = "frequency", by = npreg > 2,
                         na_rm = TRUE))[columns]
  )
  expect_identical(stored_settings(auc_interval(model, weight_type = "sampling"))$weight_type,
                   "sampling")
  surveyed <- update(model, family = quasibinomial)
  expect_error(auc_interval(surveyed), "weight_type", class = "exactroc_error_design")
})

test_that("a glm of counts or shares stands for its trials", {
  doses <- data.frame(dose = 1:5, k = c(1, 3, 6, 9, 12), n = 15)
  counted <- glm(cbind(k, n - k) ~ dose, binomial, doses)
  expect_equal(auc_interval(counted)$auc, 1102 / 1364)
  expect_equal(auc_interval(glm(k / n ~ dose, binomial, doses, weights = n))$conf_low,
               auc_interval(doses, cbind(k, n - k), dose)$conf_low)
  expect_equal(brier(doses, cbind(n - k, k), counted), brier(counted))
})

test_that("a model on its own rows is apparent", {
  apparent <- function(data, truth, score, na_rm = FALSE, direction = "higher") {
    read_study("rows")$scores$apparent
  }
  expect_true(apparent(fit))
  expect_identical(apparent(train[200:1, ], type, c(fit, glu)), c(TRUE, FALSE))
  expect_false(apparent(test, type, fit))
  skip_if_not_installed("rpart")
  tree <- rpart::rpart(type ~ ., train)
  expect_true(apparent(train, type, tree))
  expect_false(apparent(test, type, tree))
})

test_that("other models give their probabilities of classes", {
  for (package in c("rpart", "randomForest", "parsnip", "caret")) skip_if_not_installed(package)
  test$glu[[2]] <- NA
  models <- withr::with_seed(1, list(
    rpart::rpart(type ~ ., train), randomForest::randomForest(type ~ ., train, ntree = 20)
  ))
  for (model in models) {
    expect_equal(brier(test, type, model, na_rm = TRUE),
                 brier(test, type, predict(model, test, type = "prob")[, "Yes"], na_rm = TRUE))
  }
  models <- list(
    parsnip::fit(parsnip::logistic_reg(), type ~ glu + bmi, train),
    suppressMessages(caret::train(type ~ glu + bmi, train, method = "glm",
                                  trControl = caret::trainControl("none")))
  )
  for (model in models) {
    expect_equal(brier(test, type, model, na_rm = TRUE), brier(test[-2, ], type, fit))
  }
  tree <- rpart::rpart(Species ~ Sepal.Width, iris)
  expect_equal(auc_multiclass(iris, Species, tree)$auc,
               auc_multiclass(iris$Species, predict(tree))$auc)
  expect_equal(auc_exact(iris, Species == "virginica", tree)$auc,
               auc_exact(iris$Species == "virginica", predict(tree)[, 3])$auc)
})

test_that("a Cox model gives survfit()'s risks, with strata, offsets and weights", {
  skip_if_not_installed("survival")
  Surv <- survival::Surv # nolint: object_name.
  strata <- survival::strata
  old <- survival::lung[1:130, ]
  new <- survival::lung[131:228, ]
  new$age[[1]] <- NA
  for (formula in c(Surv(time, status) ~ age + sex,
                    Surv(time, status) ~ age + strata(sex) + offset(age / 90))) {
    model <- survival::coxph(formula, old, weights = rep(1:2, 65))
    curves <- summary(survival::survfit(model, new[-1, ]), times = c(180, 365), extend = TRUE)
    risks <- 1 - matrix(curves$surv, ncol = 2, byrow = TRUE)
    expect_equal(brier(new, event_by(Surv(time, status), c(365, 180)), model, na_rm = TRUE),
                 brier(new[-1, ], event_by(Surv(time, status), c(180, 365)), risks))
    expect_equal(c_index(model)$c_index,
                 c_index(old, Surv(time, status), model, weights = rep(1:2, 65),
                                                 weight_type = "frequency")$c_index)
  }
  expect_error(auc_exact(new, event_by(Surv(time, status), 5000), model), "no risk by 5000")
  expect_error(auc_exact(new, status == 2, model), "event_by", class = "exactroc_error_score")
  expect_error(c_compare(new, Surv(time, status), c(age, model)), "within = c(sex)", fixed = TRUE)
})

test_that("a Cox model alone has survival's concordance", {
  skip_if_not_installed("survival")
  Surv <- survival::Surv # nolint: object_name.
  strata <- survival::strata
  lung <- survival::lung
  models <- list(
    survival::coxph(Surv(time, status) ~ age + wt.loss, lung),
    survival::coxph(Surv(time, status) ~ age + ph.ecog + strata(sex), lung),
    survival::coxph(Surv(tstart, tstop, status) ~ age + treat, survival::cgd, cluster = id)
  )
  for (model in models) {
    expect_equal(c_index(model)$c_index, unname(survival::concordance(model)$concordance))
  }
  expect_identical(stored_settings(c_index(model))$cluster, "(cluster)")
  model <- models[[2]]
  # The stored linear predictors break two ties by rounding, which the censoring model sees.
  expect_equal(brier(model, event_by(Surv(time, status), 365)), tolerance = 1e-5,
               brier(lung[!is.na(lung$ph.ecog), ], event_by(Surv(time, status), 365), model))
  lung$time <- rev(lung$time)
  expect_error(c_index(model), "changed", class = "exactroc_error_score")
})

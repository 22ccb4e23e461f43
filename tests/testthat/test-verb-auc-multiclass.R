methods <- c("hand_till", "macro", "weighted", "micro", "each")

test_that("every method equals its definition, with weights and groups", {
  rows <- class_rows(1)
  for (method in methods) {
    auc <- function(...) auc_multiclass(rows, y, ash:yew, method = method, ...)$auc
    expect_equal(auc(), oracle_multiclass(rows, method))
    expect_equal(auc(weights = w), oracle_multiclass(rows, method, rows$w))
    expect_equal(auc(weights = w * 1e-200), auc(weights = w * 1e200))
    expect_equal(auc(direction = "lower"), 1 - auc())
    sites <- lapply(split(rows, rows$site), function(x) oracle_multiclass(x, method, x$count))
    expect_equal(auc(by = site, weights = count), unlist(sites, use.names = FALSE))
  }
  each <- auc_multiclass(rows, y, c(oak, ash, yew, elm), method = "each", by = site)
  expect_named(each, c("site", "method", "class", "auc"))
  expect_equal(levels(each$class), c("oak", "ash", "yew", "elm"))
  expect_equal(tidy(each)$term, as.character(each$class))
})

test_that("columns match classes by name", {
  rows <- class_rows(2)
  expected <- oracle_multiclass(rows, "hand_till")
  auc <- function(...) auc_multiclass(...)$auc
  expect_equal(auc(rows, y, c(yew, ash, oak, elm)), expected)
  expect_equal(auc(rows, factor(y, c("fir", rev(class_levels))), ash:yew), expected)
  expect_equal(auc(rows, match(y, class_levels), c(`2` = elm, `1` = ash, `4` = yew, `3` = oak)),
               expected)
  predictions <- rlang::set_names(rows[class_levels], paste0(".pred_", class_levels))
  predictions$.pred_class <- factor(rev(rows$y))
  expect_equal(auc(predictions, rows$y, starts_with(".pred_")), expected)
  untidy <- replace(rows$y, which(rows$y == "oak")[1:2], c("OAK", "oak\u00a0"))
  expect_message(expect_equal(auc(rows, untidy, ash:yew), expected), "Merged")
  expect_equal(auc(rows, sub("elm", "Ash", y), c(ash, Ash = elm, oak, yew)), expected)

  expect_refused(auc(rows, y, ash:oak), "yew")
  expect_refused(auc(rows, y, ash), "at least two")
  expect_refused(auc(rows, y, c(ash:yew, .pred_oak = w)), "several")
  expect_refused(auc(rows, toupper(y), c(ash:yew, Ash = w)), "several")
  expect_equal(auc(rows, y, ash:oak, weights = y != "yew"),
               oracle_multiclass(rows[rows$y != "yew", ], "hand_till"))
})

test_that("labelled outcomes match by value or label", {
  skip_if_not_installed("haven")
  rows <- class_rows(3)
  codes <- replace(match(rows$y, class_levels), 1, 9L)
  rows$coded <- haven::labelled_spss(codes, rlang::set_names(1:4, class_levels), na_values = 9)
  expected <- oracle_multiclass(rows[-1, ], "hand_till")
  expect_equal(auc_multiclass(rows, coded, ash:yew, na_rm = TRUE)$auc, expected)
  expect_refused(auc_multiclass(rows, coded, c(ash:yew, `1` = w)), "several")
})

test_that("missing values and absent classes give one warning each", {
  rows <- class_rows(4)
  holed <- rows
  holed$oak[1] <- NA
  holed$y[2] <- ""
  fewer <- rows[rows$y != "elm", ]
  for (method in methods) {
    auc <- function(data) auc_multiclass(data, y, ash:yew, method = method)$auc
    expect_equal(expect_warned(auc(holed), "2 rows"), oracle_multiclass(rows[-(1:2), ], method))
    found <- expect_warned(auc(fewer), "no rows for `elm`")
    expect_equal(found[!is.na(found)], oracle_multiclass(fewer, method))
    expect_true(all(is.na(expect_warned(auc(rows[rows$y == "ash", ])))))
    expect_true(all(is.na(expect_warned(auc(rows[0, ])))))
    empty <- expect_warned(
      auc_multiclass(rows[0, ], y, ash:yew, method = method, by = site, level = 0.9)
    )
    expect_equal(nrow(empty), 0)
  }
})

test_that("pooled scores must be comparable", {
  rows <- class_rows(5)
  micro <- function(...) auc_multiclass(rows, y, ash:yew, method = "micro", ...)
  mixed <- rlang::set_names(c("lower", rep("higher", 3)), class_levels)
  expect_refused(micro(direction = mixed), "one `direction`")
  rows$ash <- ordered(rows$ash)
  expect_refused(micro(), "one type")
})

test_that("the bootstrap resamples whole rows, within classes unless their sizes count", {
  rows <- class_rows(6, 60)
  # A shared term makes the classes' AUCs move together, which separate resampling would miss.
  rows[class_levels] <- rows[class_levels] + rows$w * 2
  withr::local_seed(1)
  for (method in setdiff(methods, "each")) {
    strata <- split(seq_len(60), if (method %in% c("weighted", "micro")) 1 else rows$y)
    plain <- replicate(300, {
      oracle_multiclass(rows[unlist(lapply(strata, sample, replace = TRUE)), ], method)
    })
    result <- auc_multiclass(rows, y, ash:yew, method = method, level = 0.9)
    expect_equal(result$std_error / stats::sd(plain), 1, tolerance = 0.15)
    expect_equal(c(result$conf_low, result$conf_high), unname(quantile(plain, c(0.05, 0.95))),
                 tolerance = 0.03)
  }
})

test_that("weights in the bootstrap mean what weight_type says", {
  rows <- class_rows(7)
  repeated <- rows[rep(seq_len(nrow(rows)), rows$count), ]
  for (method in methods) {
    interval <- function(data, ...) {
      withr::with_seed(1, auc_multiclass(data, y, ash:yew, method = method, level = 0.95, ...))
    }
    counted <- interval(rows, weights = count, weight_type = "frequency")
    expect_equal(mean(counted$std_error / interval(repeated)$std_error), 1, tolerance = 0.07)
    flat <- interval(rows, weights = rep(0.3, 80), weight_type = "sampling", by = site)
    expect_equal(flat$conf_low, interval(rows, by = site)$conf_low)
    one_thread <- withr::with_options(list(exactroc.threads = 1), interval(rows))
    expect_identical(one_thread, interval(rows))
  }
  expect_refused(auc_multiclass(rows, y, ash:yew, weights = w, level = 0.9), "weight_type")
})

test_that("degenerate intervals are flagged", {
  rows <- tibble::tibble(y = rep(c("a", "b"), 6), a = (y == "a") + 0, b = 1 - a)
  expected <- suppressWarnings(auc_interval(rows, y == "a", a))$conf_low
  for (method in methods) {
    interval <- function(data) auc_multiclass(data, y, a:b, method = method, level = 0.95)
    expect_equal(interval(rows)$conf_low[[1]], expected)
    expect_true(all(is.na(expect_warned(interval(rows[1:3, ]), "fewer than two")$conf_low)))
  }
})

test_that("one-against-rest curves are ordinary points", {
  rows <- class_rows(8)
  points <- roc_multiclass(rows, y, c(.pred_oak = oak, ash, elm, yew), weights = w)
  expect_s3_class(points, "exactroc_roc_points")
  expect_equal(levels(points$predictor), c("oak", "ash", "elm", "yew"))
  oak <- roc_points(rows, y == "oak", oak, weights = w)
  expect_equal(plain_tibble(points)[points$predictor == "oak", -1], plain_tibble(oak)[-1])
  expect_warned(roc_multiclass(rows[rows$y != "ash", ], y, ash:yew), "no rows for `ash`")
})

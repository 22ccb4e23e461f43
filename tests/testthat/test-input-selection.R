rows <- example_rows(1, 20)
scored <- function(...) levels(auc_exact(...)$predictor)

test_that("what is not a selection is computed, under its name or its text", {
  fit <- stats::glm(y ~ s + z, stats::binomial, rows)
  outside <- rows$count
  result <- auc_exact(rows, y, c(1 - s, z, gap = z - s, w / count, predict(fit, rows), -exp(z),
                                 rows$count, outside, turned = -s, s > 0 & z > 0))
  expect_identical(levels(result$predictor), c(
    "1 - s", "z", "gap", "w/count", "predict(fit, rows)", "-exp(z)", "rows$count", "outside",
    "turned", "s > 0 & z > 0"
  ))
  expected <- with(rows, list(-s, z, z - s, w / count, predict(fit), -z, count, count, -s,
                              s > 0 & z > 0))
  expect_equal(result$auc, vapply(expected, function(score) oracle_auc(rows$y, score), 0))
  expect_identical(scored(rows, y, z - s), "z - s")
  wrapper <- function(x, ...) scored(rows, y, c(log({{ x }}), ...))
  expect_identical(wrapper(w, s, twice = 2 * z), c("log(w)", "s", "twice"))
  expect_refused(auc_exact(rows, y, c(s, s = log(w))), "more than one")
  expect_refused(auc_exact(rows, y, log(marker)), "marker")
})

test_that("a value for each row is never a list of positions", {
  four <- data.frame(y = c(0, 1, 0, 1), a = 4:1, b = 0, c = 0)
  expect_identical(auc_exact(four, y, c(1, 3, 2, 4))$auc, 1)
  expect_identical(auc_exact(four, y, !!c(1L, 3L, 2L, 4L))$auc, 1)
  expect_identical(auc_exact(four, y, four$a)$auc, 0.25)
  expect_equal(auc_exact(rows, y, 20:1)$auc, oracle_auc(rows$y, 20:1))
  expect_refused(auc_exact(rows, y, rows$count[-1]), "each of the 20 rows")
  expect_refused(auc_exact(rows, y, s, by = rows$count[-1]), "each of the 20 rows")
  expect_refused(auc_exact(rows, y, mean(s)), "each of the 20 rows")
})

test_that("selections keep their meaning", {
  both <- c("s", "z")
  own_helper <- function() tidyselect::all_of(both)
  expect_identical(scored(rows, y, 2:3), both)
  expect_identical(scored(rows, y, c(2, 3)), both)
  expect_identical(scored(rows, y, s:z), both)
  expect_identical(scored(rows, y, s | z), both)
  expect_identical(scored(rows, y, names(rows)[2:3]), both)
  expect_identical(scored(rows, y, !!both), both)
  expect_identical(scored(rows, y, own_helper()), both)
  expect_identical(scored(rows, y, c(s:count, -count)), both)
  expect_identical(scored(rows, y, (s:count) & !count), both)
  expect_identical(scored(rows, y, which(vapply(rows, function(w) min(w) < 0, NA))), both)
})

test_that("helpers and exclusions leave out the columns that the call uses", {
  found <- auc_interval(rows, y, everything(), weights = w, weight_type = "sampling", by = site,
                        cluster = patient)
  expect_identical(levels(suppressWarnings(found)$predictor), c("s", "z", "count"))
  expect_identical(scored(rows[1:4], count > 2, where(is.numeric)), c("y", "s", "z"))
  expect_identical(scored(rows[1:4], "y", -c(count)), c("s", "z"))
  expect_identical(levels(auc_within(rows[c(1:3, 6)], y, everything(), within = site)$predictor),
                   c("s", "z"))
  expect_identical(scored(rows[1:5], y, c(w, everything()), weights = w), c("w", "s", "z", "count"))
  expect_identical(scored(rows, y, all_of(c("s", "w")), weights = w), c("s", "w"))
  expect_named(auc_exact(rows[c(1, 2, 6)], y, s, by = -s)[1:2], c("site", "predictor"))
  expect_refused(auc_exact(rows, y, starts_with("y")), "leaves out")
})

test_that("a minus sign that may have meant a direction is refused", {
  three <- rows[1:4]
  expect_refused(scored(three, y, -s), "direction")
  expect_refused(scored(three, y, c(z, -s)), "direction")
  expect_refused(scored(three, y, c(-z, -s)), "direction")
  expect_refused(scored(three, y, (-s)), "direction")
  expect_refused(scored(transform(three, count = count %% 2), y, !count), "could reverse")
  expect_silent(scored(three, y, -y))
  expect_silent(scored(three, y, c(-y, -s)))
  expect_silent(scored(three, y, -c(s, z)))
  expect_silent(scored(three, y, -count, weights = count))
})

test_that("groups and strata can be computed", {
  made <- transform(rows, high = count > 2)
  expect_identical(auc_exact(rows, y, s, by = c(high = count > 2)),
                   auc_exact(made, y, s, by = high))
  expect_named(auc_exact(rows, y, s, by = count > 2)[1], "count > 2")
  expect_identical(auc_within(rows, y, s, within = count > 2)$auc,
                   auc_within(made, y, s, within = high)$auc)
})

test_that("user-missing codes are NA in expressions and groups", {
  skip_if_not_installed("haven")
  coded <- rows
  coded$count <- haven::labelled_spss(replace(rows$count, 1:2, 8:9), c(low = 1L), na_range = 8:9)
  expected <- oracle_auc(rows$count[-(1:2)] > 2, rows$s[-(1:2)])
  expect_equal(expect_warned(auc_exact(coded, count > 2, s), "2 rows")$auc, expected)
  expect_equal(auc_exact(coded, coded$count > 2, s, na_rm = TRUE)$auc, expected)
  expect_equal(auc_exact(coded, .data[["count"]] > 2, s, na_rm = TRUE)$auc, expected)
  expect_warned(auc_exact(coded, y, as.double(count)), "2 rows")
  groups <- suppressWarnings(auc_exact(coded, y, s, by = count))$count
  expect_s3_class(groups, "haven_labelled")
  expect_identical(as.vector(unclass(groups)), c(1:4, NA))
})

test_that("times to an event are neither classes, scores nor weights", {
  skip_if_not_installed("survival")
  rows$time <- survival::Surv(rows$w, rows$y)
  expect_refused(auc_exact(rows, y, time), "only be")
  expect_refused(auc_exact(rows, y, s, weights = time), "only be")
  expect_refused(auc_exact(rows, y, s, by = time), "only be")
  expect_refused(roc_metrics(rows, y, s, threshold = rows$time[1:2]), "threshold")
  expect_refused(auc_exact_vec(rows$y, rows$time), "only be")
  expect_refused(auc_exact(rows, time, s), "event_by.*c_index")
  expect_refused(auc_multiclass(rows, time, c(s, z)), "event_by.*c_index")
})

test_that("an integer64 argument is read by its value", {
  skip_if_not_installed("bit64")
  same <- function(call) {
    expect_identical(withr::with_seed(1, call(bit64::as.integer64)),
                     withr::with_seed(1, call(as.double)))
  }
  same(function(as) auc_interval(rows, y, s, method = "bootstrap", times = as(50)))
  same(function(as) roc_band(rows, y, s, times = as(50), n = as(5)))
  same(function(as) roc_cutoff(rows, y, s, method = "cost", cost_fn = as(5), beta = as(2)))
  same(function(as) roc_gains(rows, y, s, bins = as(4)))
  same(function(as) roc_points(rows, y, s, max_points = as(4)))
  same(function(as) auc_power(0.8, as(30), ratio = as(2)))
})

test_that("class probabilities may be named as mlr3 names them, or be a matrix", {
  p <- cbind(a = rows$s, b = rows$z, c = rows$w)
  classes <- data.frame(truth = rep_len(colnames(p), 20), p, prob = p)
  expected <- auc_multiclass(classes, truth, a:c, method = "each")
  expect_identical(auc_multiclass(classes, truth, starts_with("prob."), method = "each"), expected)
  expect_identical(auc_multiclass(classes, truth, p, method = "each"), expected)
  expect_identical(auc_multiclass(classes, truth, as.data.frame(p), method = "each"), expected)
  expect_refused(auc_multiclass(classes, truth, unname(p)), "colnames")
  expect_refused(auc_multiclass(cbind(classes[1], as.data.frame(unname(p))), truth, -truth),
                 "colnames")
})

test_that("labels that differ only in composition match, or are named as the cause", {
  one <- "l\u00e9sion"
  two <- "le\u0301sion"
  expected <- oracle_auc(rows$y, rows$s)
  rows$label <- ifelse(rows$y == 1, two, "sain")
  expect_equal(auc_exact(rows, label, s, positive = one)$auc, expected)
  rows$label[which(rows$y == 1)[1:2]] <- one
  expect_message(mixed <- auc_exact(rows, label, s, positive = one), "composition")
  expect_equal(mixed$auc, expected)
  expect_warned(auc_exact(rows, y, s, by = rep(c(one, two), 10)), "composition.*u0301")
})

test_that("a long whole number as a label keeps its digits", {
  rows$label <- ifelse(rows$y == 1, "9007199254740992", "5")
  expect_refused(auc_exact(rows, label, s, positive = "9007199254740993"), "must match")
})

test_that("`a | b` between flags is computed if it is named, and otherwise refused", {
  flags <- transform(example_rows(1), a = s > 0, b = z > 0, one = as.integer(s > 1))
  expect_refused(auc_exact(flags, y, (a | one)), "either")
  expect_identical(auc_exact(flags, y, z, by = c(either = a | one))$either, c(FALSE, TRUE))
  expect_identical(expect_silent(auc_exact(flags, y, c(either = a | b)))$auc,
                   auc_exact_vec(flags$y, flags$a | flags$b))
  expect_silent(auc_exact(flags, y, c(a, b)))
  expect_silent(auc_exact(flags, y, a | starts_with("b")))
  expect_silent(auc_exact(flags, y, c(either = s > 0 | b)))
})

test_that("a period is refused as a number, and is whole as a group", {
  skip_if_not_installed("lubridate")
  rows <- as.data.frame(example_rows(1))
  rows$wait <- lubridate::days(rows$count)
  expect_refused(auc_exact(rows, y, wait), "time_length")
  expect_refused(auc_exact(rows, y, s, weights = wait), "time_length")
  expect_identical(auc_exact(rows, y, lubridate::time_length(wait, "days"))$auc,
                   auc_exact(rows, y, count)$auc)
  expect_identical(auc_exact(rows, y, s, by = wait)$auc, auc_exact(rows, y, s, by = count)$auc)
})

# Every remedy that a message offers is tried on the input that drew the message.
rows <- transform(
  example_rows(1, 80), p = stats::plogis(z), label = c("well", "ill")[y + 1], grade = count,
  kind = c("a", "b", "c", "c")[count], row = 1:80
)

# `fault` draws a message that matches `offer`. Each remedy then runs, does not draw it, and `gives`
# these values in the column of that name.
expect_remedy <- function(fault, offer, ..., gives = NULL) {
  rlang::local_options(rlang_trace_top_env = environment()) # backtraces would take most of the time
  words <- function(condition) gsub("\\s+", " ", cli::ansi_strip(conditionMessage(condition)))
  said <- tryCatch(c(fault, "")[0], exactroc_error = words, exactroc_warning = words)
  testthat::expect_match(c(said, "")[[1]], offer, fixed = TRUE)
  doubled <- "(?<![\\w.`])(`?[[:alpha:]_]+`?) \\1(?![\\w.(`])"
  testthat::expect_false(grepl(doubled, toString(said), perl = TRUE))
  for (i in seq_len(...length())) {
    again <- character()
    result <- withCallingHandlers(...elt(i), exactroc_warning = function(warning) {
      again <<- c(again, words(warning))
      invokeRestart("muffleWarning")
    })
    testthat::expect_false(any(grepl(offer, again, fixed = TRUE)), label = offer)
    if (!is.null(gives)) {
      testthat::expect_equal(result[[names(gives)]], gives[[1]], label = offer)
    }
  }
}

# The share of pairs that a positive row wins.
auc_by_pairs <- function(score, positive = rows$y == 1) {
  list(auc = mean(sign(outer(score[positive], score[!positive], `-`)) + 1) / 2)
}

test_that("messages name only functions and arguments that exist", {
  own <- Filter(is.function, as.list(asNamespace("exactroc")))
  text <- unlist(lapply(own, deparse, width.cutoff = 500))
  marked <- function(kind) {
    pattern <- sprintf("(?<=\\{[.]%s )[\\w.]+(?=\\})", kind)
    unique(unlist(regmatches(text, gregexpr(pattern, text, perl = TRUE))))
  }
  exports <- getNamespaceExports("exactroc")
  others <- c(unlist(lapply(c("base", "stats", "utils", "ggplot2"), getNamespaceExports)), "Surv",
              "Surv2")
  expect_identical(setdiff(marked("fn"), c(exports, others)), character())
  foreign <- unlist(regmatches(text, gregexpr("(?<=\\{[.]fn )\\w+::[\\w.]+", text, perl = TRUE)))
  for (name in strsplit(unique(foreign), "::")) {
    if (nzchar(system.file(package = name[[1]]))) {
      expect_true(name[[2]] %in% getNamespaceExports(name[[1]]), label = name[[2]])
    }
  }
  # Every plot's method passes its dots on to read_series().
  public <- names(own) %in% c(exports, "read_series") | grepl("[.]exactroc_", names(own))
  arguments <- unlist(lapply(own[public], function(f) names(formals(f))))
  expect_identical(setdiff(marked("arg"), arguments), character())
})

test_that("the remedies for columns work", {
  expect_remedy(auc_exact(rows$y, rows$s, rows$z), "auc_exact(y, p)", auc_exact(rows$y, rows$s),
                gives = auc_by_pairs(rows$s))
  tested <- transform(rows, test = ifelse(s > 0, "pos", "neg"))
  for (data in list(tested, transform(tested, test = factor(test, c("pos", "neg"))))) {
    expect_remedy(auc_exact(data, y, test), "test == \"pos\"", auc_exact(data, y, test == "pos"),
                  gives = auc_by_pairs(rows$s > 0))
  }
  expect_remedy(score_compare(rows, y, c(p, p^2), measures = c("auc", "brier"), margin = -0.1),
                "measures = \"auc\"",
                score_compare(rows, y, c(s, z), measures = "auc", margin = -0.1),
                gives = list(estimate_second = auc_by_pairs(rows$s)$auc))
  expect_remedy(auc_exact(rows, y ~ s, z), "auc_exact(y ~ a + b, data)", auc_exact(y ~ s, rows),
                gives = auc_by_pairs(rows$s))
  expect_remedy(auc_exact(y ~ s - z, rows), "I()", auc_exact(y ~ I(s - z), rows),
                gives = auc_by_pairs(rows$s - rows$z))
  curve <- roc_points(rows, label, s, positive = "well", direction = "lower")
  expect_remedy(auc_interval(curve),
                "auc_interval(data, label, s, positive = \"well\", direction = c(s = \"lower\"))",
                auc_interval(rows, label, s, positive = "well", direction = c(s = "lower")),
                gives = auc_by_pairs(rows$s))
  expect_remedy(auc_exact(transform(rows, a = s > 0, b = z > 0), y, a | b), "c(either = a | b)",
                auc_exact(transform(rows, a = s > 0, b = z > 0), y, c(either = a | b)),
                gives = auc_by_pairs(rows$s > 0 | rows$z > 0))
  expect_remedy(auc_exact(rows, y, c(s, s = log(w))), "c(old = p, new = log(q))",
                auc_exact(rows, y, c(old = s, new = log(w))))
  odd <- rows[c("y", "s")]
  odd$`two risks` <- cbind(rows$s, rows$z)
  expect_remedy(auc_exact(odd, y, `two risks`), "as.data.frame(`two risks`)",
                auc_exact(odd, y, as.data.frame(`two risks`))[2, ], gives = auc_by_pairs(rows$z))
  both <- cbind(1 - rows$p, rows$p)
  expect_remedy(auc_exact(rows, y, both), "`both[, 2]`", auc_exact(rows, y, both[, 2]),
                gives = auc_by_pairs(rows$p))
  expect_remedy(auc_exact(rows[1:3], y, -z), "c(reversed = -z)",
                auc_exact(rows, y, c(reversed = -z)), auc_exact(rows, y, z, direction = "lower"),
                gives = auc_by_pairs(-rows$z))
  expect_remedy(auc_exact(rows[1:3], y, -z), "-c(z)", auc_exact(rows[1:3], y, -c(z)),
                gives = auc_by_pairs(rows$s))
  expect_remedy(calibration_summary(rows[c("y", "p", "s")], y, -p), "`1 - p` for a probability",
                calibration_summary(rows, y, 1 - p),
                gives = list(brier = mean((1 - rows$p - rows$y)^2)))
  expect_remedy(auc_exact(rows, y, s, by = c(auc = site)), "by = c(group =",
                auc_exact(rows, y, s, by = c(group = site)))
  twins <- transform(rows, site = c("\u00e9", "e\u0301"))
  expect_remedy(auc_exact(twins, y, s, by = site), "utf8::utf8_normalize(as.character(site))",
                auc_exact(twins, y, s, by = utf8::utf8_normalize(as.character(site))))
})

test_that("the remedies for outcomes and scores work", {
  expect_remedy(auc_exact(rows, label, s), "positive = \"ill\"",
                auc_exact(rows, label, s, positive = "ill"), gives = auc_by_pairs(rows$s))
  expect_remedy(auc_exact(rows, kind, s), "== \"", auc_exact(rows, kind == "a", s),
                gives = auc_by_pairs(rows$s, rows$kind == "a"))
  expect_remedy(auc_exact(rows, y, s, direction = ">"), "\">\" is `direction = \"lower\"`",
                auc_exact(rows, y, s, direction = "lower"), gives = auc_by_pairs(-rows$s))
  fit <- glm(y ~ z, binomial, rows)
  expect_remedy(auc_exact(rows, y, factor(fitted(fit) > 0.5)), "give the model itself",
                auc_exact(rows, y, fit), gives = auc_by_pairs(rows$z))
  line <- lm(y ~ z, rows)
  expect_remedy(auc_exact(rows, y, line), "`predict(line, data)`",
                auc_exact(rows, y, predict(line, rows)), gives = auc_by_pairs(rows$z))
  expect_remedy(auc_exact(rows, grade, s), "`c_index()`", c_index(rows, grade, s),
                auc_exact(rows, grade >= 3, s))
  expect_remedy(auc_exact(rows, kind, s), "a score for each class, use `auc_multiclass()`",
                auc_multiclass(rows, kind, c(a = s, b = z, c = p)))
  expect_remedy(c_index(rows, kind, s), "ordered(x, levels = ...)",
                c_index(rows, ordered(kind, levels = c("a", "b", "c")), s))
  expect_remedy(auc_multiclass(rows, y, s), "`auc_exact()`", auc_exact(rows, y, s))
  expect_remedy(auc_exact(rows, y, factor(count)), "as.numeric(as.character(x))",
                auc_exact(rows, y, as.numeric(as.character(factor(count)))),
                auc_exact(rows, y, ordered(factor(count), levels = 1:4)),
                gives = auc_by_pairs(rows$count))
  expect_remedy(calibration_summary(rows, y, p, direction = "lower"), "`1 - p`",
                calibration_summary(rows, y, 1 - p), calibration_summary(rows, y, p, positive = 0),
                gives = list(brier = mean((1 - rows$p - rows$y)^2)))
  expect_remedy(auc_exact_vec(rows$y, rbind(rows$s, rows$z)), "transpose",
                auc_exact_vec(rows$y, t(rbind(rows$s, rows$z))))
  expect_remedy(auc_screen(rbind(rows$s, rows$z), rows$y), "features = \"rows\"",
                auc_screen(rbind(rows$s, rows$z), rows$y, features = "rows"))
})

test_that("the remedies for times to an event work", {
  skip_if_not_installed("survival")
  rows$times <- survival::Surv(rows$row, rows$count > 1)
  rows$causes <- survival::Surv(rows$row, factor(rows$kind, labels = c("censored", "b", "c")))
  rows$spells <- survival::Surv(rows$row - 1, rows$row + 9, rows$count > 1)
  expect_remedy(auc_exact(rows, times, s), "event_by(times, horizon)",
                auc_exact(rows, event_by(times, 40), s), c_index(rows, times, s))
  expect_remedy(auc_exact(rows, causes, s), "event_by(causes, horizon, cause = \"b\")",
                auc_exact(rows, event_by(causes, 40, cause = "b"), s),
                c_index(rows, causes, s, cause = "b"))
  expect_remedy(auc_exact(rows, spells, s), "not classes. i For the order of all the times",
                c_index(rows, spells, s, cluster = patient))
  expect_remedy(auc_exact(rows, event_by(spells, 40), s), "`c_index()`",
                c_index(rows, spells, s, cluster = row))
  expect_remedy(c_index(rows, spells, s, method = "uno", cluster = row), "method = \"harrell\"",
                c_index(rows, spells, s, method = "harrell", cluster = row))
  rows$lost <- suppressWarnings(survival::Surv(rows$row, rows$row %% 3))
  expect_remedy(c_index(rows, lost, s), "status == 2",
                c_index(rows, survival::Surv(row, row %% 3 == 2), s))
  expect_remedy(auc_exact(rows, cbind(row, y), s), "survival::Surv(time, status)",
                c_index(rows, survival::Surv(row, y), s))
  expect_remedy(c_index(rows, event_by(times, 40), s), "`auc_interval()`",
                auc_interval(rows, event_by(times, 40), s), c_index(rows, times, s, horizon = 40))
  expect_remedy(auc_test(rows, event_by(times, 40), s), "`auc_interval()`",
                auc_interval(rows, event_by(times, 40), s))
  expect_remedy(auc_pairs(rows, event_by(times, 40), s), "`auc_exact()`",
                auc_exact(rows, event_by(times, 40), s))
  expect_remedy(c_index(rows, y, s, horizon = 1), "`Surv(time)`",
                c_index(rows, survival::Surv(row), s, horizon = 40))
  expect_remedy(
    calibration_summary(rows, event_by(causes, 40, cause = "b", controls = "event_free"), p),
    "controls = \"all\"",
    calibration_summary(rows, event_by(causes, 40, cause = "b", controls = "all"), p)
  )
})

test_that("the remedies for designs and comparisons work", {
  for (verb in list(auc_interval, auc_compare, roc_summary, c_index)) {
    expect_remedy(verb(rows, y, c(s, z), weights = w, weight_type = "frequency"), "\"sampling\"",
                  verb(rows, y, c(s, z), weights = w, weight_type = "sampling"))
  }
  expect_remedy(auc_test(rows, y, s, weights = count), "`auc_interval()` with \"sampling\"",
                auc_test(rows, y, s, weights = count, weight_type = "frequency"),
                auc_interval(rows, y, s, weights = count, weight_type = "sampling"))
  expect_remedy(auc_test(rows, y, s, weights = w, weight_type = "sampling"), "`auc_interval()`",
                auc_interval(rows, y, s, weights = w, weight_type = "sampling"))
  for (verb in list(auc_compare, c_compare, function(...) roc_compare(..., threshold = 0))) {
    expect_remedy(verb(rows, y, s), "`between`", verb(rows, y, s, between = site))
  }
  expect_remedy(auc_compare(rows, y, c(s, z, w), contrast = "omnibus", alternative = "less"),
                "contrast = \"reference\"",
                auc_compare(rows, y, c(s, z, w), contrast = "reference", alternative = "less"))
  expect_remedy(auc_compare(rows, y, c(s, z), fpr = c(0, 0.5), method = "delong"), "\"bootstrap\"",
                auc_compare(rows, y, c(s, z), fpr = c(0, 0.5), method = "bootstrap", times = 20))
  expect_remedy(auc_compare(rows, y, c(s, z), average = "equal"), "in `within`",
                auc_compare(rows, y, c(s, z), average = "equal", within = count))
  expect_remedy(autoplot(auc_compare(rows, y, c(s, z, w), contrast = "omnibus")), "\"pairwise\"",
                autoplot(auc_compare(rows, y, c(s, z, w), contrast = "pairwise")))
})

test_that("the remedies for thresholds and curves work", {
  expect_remedy(roc_metrics(rows, y, ordered(count + 1), threshold = 3), "threshold = \"3\"",
                roc_metrics(rows, y, ordered(count + 1), threshold = "3"),
                gives = list(tp = sum(rows$y[rows$count >= 2])))
  chosen <- roc_cutoff(rows, y, z, by = site)
  expect_remedy(roc_metrics(rows, y, z, threshold = chosen), "Add `site` to `by`",
                roc_metrics(rows, y, z, threshold = chosen, by = site),
                roc_metrics(rows, y, z, threshold = chosen[chosen$site == "north", ]))
  expect_remedy(roc_compare(rows, y, c(s, z), threshold = 0:1), "threshold = c(s = 1, ...)",
                roc_compare(rows, y, c(s, z), threshold = c(s = 1, z = 0)))
  expect_remedy(roc_cutoff(rows, y, z, cost_fn = 2), "\"cost\"",
                roc_cutoff(rows, y, z, cost_fn = 2, method = "cost"))
  expect_remedy(net_benefit(rows, y, p, threshold = 20), "Divide percentages",
                net_benefit(rows, y, p, threshold = 20 / 100),
                gives = list(tp = sum(rows$y[rows$p >= 0.2])))
  expect_remedy(auc_pairs(rows, y, s, max_pairs = 9), "raise `max_pairs`",
                auc_pairs(rows, y, s, max_pairs = 1e4))
  expect_remedy(roc_smooth(rows, y, s > 0), "method = \"density\"",
                roc_smooth(rows, y, s > 0, method = "density"))
  expect_remedy(calibration_points(rows, y, 0 * p + 0.5, method = "spline"), "\"isotonic\"",
                calibration_points(rows, y, 0 * p + 0.5, method = "isotonic"))
  expect_remedy(roc_average(roc_points(rows, y, s), NULL), "by = fold",
                roc_average(roc_points(rows, y, s, by = site), site, level = NULL))
})

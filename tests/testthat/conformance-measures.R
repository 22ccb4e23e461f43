# One property, run by conform(): a table that stays in its engine gives the answer of memory, or is
# refused. It is tried for every measure that the package has, in every design.

# Risks with few enough values for the regressions, and tests that say yes or no. `rare` has ten
# positives, and `many` makes classes so large that areas take their intervals from influence.
rows <- risk_rows(700)
rows[c("p", "q")] <- lapply(rows[c("p", "q")], function(risk) (floor(40 * risk) + 0.5) / 40)
rows$q[1:20] <- NA
rows$g[21:30] <- NA
rows$w <- 50 * rows$w^2
rows$many <- 100 * rows$copies
rows$rare <- as.integer(seq_len(700) %in% which(rows$y == 1 & rows$p > 0.4)[21:30])
rows$old <- as.integer(rows$q > 0.6)
rows$new <- as.double(rows$p > 0.45)
table <- engine$load(rows)

# Arguments of the verbs, in place of those of `plain`. Sampling weights are refused most often, and
# so come last.
plain <- list(truth = "y", score = c("p", "q"), threshold = 0.3, na_rm = TRUE)
sampling <- list(weights = "w", weight_type = "sampling")
between <- list(between = "g", score = "q")
designs <- lapply(FUN = utils::modifyList, x = plain, list(
  plain = list(), frequency = list(weights = "copies", weight_type = "frequency"),
  groups = list(by = "g"), between = between,
  many = list(weights = "many", weight_type = "frequency", by = "g"),
  few = list(truth = "rare", threshold = 0.5),
  yes_no = list(score = c("old", "new"), threshold = NULL),
  few_yes_no = list(truth = "rare", score = c("old", "new"), threshold = 1),
  sampling = sampling, sampling_between = c(sampling, between)
))

# NULL for a refusal.
answer <- function(data, verb, arguments) {
  withr::local_seed(1)
  tryCatch(with_reports(rlang::exec(verb, data, !!!arguments)), # nolint: object_usage. A helper.
           exactroc_error = function(error) NULL)
}

# Whether the table answered. It must not where memory refuses.
agrees <- function(verb, arguments) {
  found <- answer(table, verb, arguments)
  if (!is.null(found)) {
    testthat::expect_equal(found, answer(rows, verb, arguments), tolerance = 1e-8,
                           label = paste(verb, toString(arguments)))
  }
  !is.null(found)
}

# Those for two classes. The others need times, with which a table is refused whatever the measure.
measures <- Filter(function(name) {
  !is.null(answer(rows, "score_summary", c(plain, measures = name)))
}, names(all_measures()))

for (verb in c("score_summary", "score_compare")) {
  # To save time, measures are asked together until they have been refused.
  apart <- NULL
  for (name in names(designs)) {
    design <- designs[[name]]
    if (verb == "score_summary" && !is.null(design$between)) next
    test_that(paste(verb, "agrees or is refused for every measure:", name), {
      agrees(verb, design)
      ask <- function(measures) agrees(verb, c(design, list(measures = measures)))
      alone <- if (ask(setdiff(measures, apart))) apart else measures
      refused <- Filter(Negate(ask), alone)
      apart <<- union(apart, refused)
      expect_false("auc" %in% refused)
    })
  }
}

test_that("nested models on their own rows get no test", {
  for (type in c("response", "link")) {
    fit <- function(model) unname(stats::predict(stats::glm(model, "binomial", rows), type = type))
    fits <- engine$load(data.frame(y = rows$y, small = fit(y ~ p), large = fit(y ~ p + w)))
    expect_refused(auc_compare(fits, y, c(small, large)), "fitted to")
  }
})

# Other verbs that give an interval or a test. The first is answered in every design.
verbs <- list(
  list("auc_interval"), list("auc_test"), list("auc_compare"), list("roc_summary"),
  list("roc_metrics", level = 0.9), list("roc_cutoff", level = 0.9), list("roc_compare"),
  list("roc_at", specificity = 0.8), list("pr_band"), list("net_benefit", level = 0.9),
  list("calibration_summary", level = 0.9), list("calibration_points", level = 0.9),
  list("pr_area", level = 0.9), list("auc_partial", fpr = c(0, 0.3), level = 0.9),
  list("roc_band"), list("auc_compare", fpr = c(0, 0.3))
)

for (name in if (!isTRUE(engine$costly)) c("many", "few", "sampling")) {
  test_that(paste("the other verbs agree or are refused:", name), {
    answered <- vapply(verbs, function(call) {
      taken <- names(designs[[name]]) %in% names(formals(call[[1]]))
      agrees(call[[1]], c(designs[[name]][taken], call[-1]))
    }, NA)
    expect_true(answered[[1]])
  })
}

engine <- local_spark(environment())
withr::local_options(exactroc.fetch = FALSE)

plan_of <- function(query) {
  DBI::dbGetQuery(engine$con, paste("EXPLAIN", query))$plan
}

# One task may add up the others' totals, which are a row each.
gathers_rows <- function(plans) {
  grepl("SinglePartition[^\n]*\n(?![^\n]*Aggregate\\(keys?=\\[\\], functions=\\[partial_)", plans,
        perl = TRUE)
}

# Half the scores are one value, and most others crowd within a few thousand doubles of 1.
skewed <- local({
  n <- 20000
  rows <- example_rows(4, n)[c("y", "z")]
  withr::local_seed(5)
  kind <- sample(3, n, replace = TRUE, prob = c(0.5, 0.45, 0.05))
  rows$z <- cbind(0.5, 1 + rank(rows$z) * 2^-52, exp(50 * rows$z))[cbind(seq_len(n), kind)]
  rows
})

test_that("no stage gathers the data in one partition, with skewed or constant scores", {
  same <- comparer(engine, cbind(skewed, flat = 1))
  sent <- character()
  local_query_hook(function(query) sent <<- c(sent, query))
  same(auc_exact, "y", c("z", "flat"))
  same(roc_summary, "y", "z", tolerance = 1e-12)
  same(roc_points, "y", "z", max_points = 20)
  same(roc_cutoff, "y", "z", method = "sensitivity", target = 0.9)
  same(roc_metrics, "y", "z", threshold = 1)
  same(auc_compare, "y", c("z", "flat"), tolerance = 1e-10)
  same(auc_within, "y", "z", within = c(part = z > 1), tolerance = 1e-10)
  plans <- vapply(unique(sent), plan_of, "", USE.NAMES = FALSE)
  expect_match(plans, "Physical Plan")
  expect_gte(length(grep("Window", plans)), 8)
  expect_false(any(gathers_rows(plans)))
  # The mark is there when it should be.
  expect_true(gathers_rows(plan_of("SELECT SUM(id) OVER (ORDER BY id) FROM range(9)")))
})

test_that("skewed scores are spread over the ranges", {
  study <- study_of(engine$load(skewed), "y", "z")
  runs <- sql_nested(runs_query(study, server_cuts(study)))
  sizes <- run_query(study$backend, sql_select(c(n = "COUNT(*)"), runs, by = "part"))$n
  expect_gt(length(sizes), 6)
  expect_lt(max(sizes), 20000 / 8)
})

conform(engine)

# Run by conform(): a table that fits the budget does whatever a data frame does.

rows <- example_rows(1, 200)
rows$risk <- stats::plogis(rows$z)
rows$ended <- rows$count > 1
same <- comparer(engine, rows)

test_that("what needs the rows works on a table that fits", {
  same(auc_interval, y, z, cluster = patient, by = site, tolerance = 1e-12)
  same(c_index, survival::Surv(w, y), c(z, s), tolerance = 1e-12)
  same(auc_exact, event_by(survival::Surv(w, y), 1), -z + s, tolerance = 1e-12)
  same(calibration_summary, y, risk, weights = w, weight_type = "sampling", level = 0.9,
       prepare = function(data) dplyr::group_by(data, .data$site), tolerance = 1e-10)
})

test_that("past the budget, a refusal names the argument and the budget", {
  table <- engine$load(rows)
  withr::local_options(exactroc.memory = 1e4)
  many <- dplyr::mutate(table, a = z + 1, b = z + 2, c = z + 3, d = z + 4, e = z + 5)
  expect_refused(auc_interval(many, y, c(z, a:e), cluster = patient), "`cluster`.*10,000 bytes")
})

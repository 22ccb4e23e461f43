# Under gctorture() R collects at every allocation, so a value that a binding left unprotected is
# lost. A new binding fails here until one of these calls reaches it.
skip_on_cran()
skip_if_not_installed("callr")

package <- asNamespace("exactroc")
bindings <- grep("^cpp_", names(package), value = TRUE)
for_tables <- grep("_spill$|merge|^cpp_(settle_points|row_deviations)$", bindings, value = TRUE)

# Runs `run(rows)`, and again with the first call of each of the `wanted` bindings tortured.
run_twice <- function(wanted, run, rows) {
  package <- environment(run)
  expected <- run(rows)
  compiler::enableJIT(0)
  with_torture <- function(on, f) {
    force(f)
    function(...) {
      # R code that a binding calls back is spared, since it would take minutes.
      arguments <- lapply(list(...), function(x) if (is.function(x)) with_torture(FALSE, x) else x)
      call <- as.call(c(f, lapply(arguments, enquote)))
      before <- gctorture(on)
      value <- eval(call)
      gctorture(before)
      value
    }
  }
  utils::assignInNamespace("show_work", with_torture(FALSE, package$show_work), package)
  left <- list2env(as.list(stats::setNames(ifelse(wanted == "cpp_points", 2, 1), wanted)))
  lapply(wanted, function(name) {
    original <- package[[name]]
    utils::assignInNamespace(name, ns = package, function(...) {
      list(...) # an argument may call this binding too
      left[[name]] <- left[[name]] - 1
      with_torture(left[[name]] >= 0, original)(...)
    })
  })
  list(expected = expected, tortured = run(rows), missed = names(which(unlist(as.list(left)) > 0)))
}

# In a process of its own, since a collection takes longer with every package that is loaded.
expect_survival <- function(wanted, rows, run) {
  environment(run) <- package
  found <- callr::r(run_twice, list(wanted, run, rows))
  testthat::expect_identical(found$tortured, found$expected)
  testthat::expect_identical(found$missed, character())
}

test_that("the bindings for rows in memory survive gctorture()", {
  skip_if_not_installed("survival")
  rows <- transform(example_rows(1, 80), p = stats::plogis(z))
  rows$times <- survival::Surv(rows$w + 0.1, rows$count > 1)
  expect_survival(setdiff(bindings, for_tables), rows, function(rows) {
    set.seed(1)
    remembered$readings <- list()
    study <- read_vectors(rows$y, rows$s, NULL, "higher", rows$w, FALSE)
    features <- read_matrix(cbind(rows$s, rows$z), "columns", "score")$stored
    readings <- data.frame(case = 1:40, reader = rep(1:2, each = 40), y = 0:1, s = rows$z)
    suppressWarnings(classes = "exactroc_warning", list(
      # Verbs reach these two only by a bare .Call(), and with the large Matrix package.
      cpp_plain_auc(rows$y, NULL, NULL, remembered$readings, rows$s, NULL, "higher", FALSE),
      cpp_sparse_pairs(core_input(study), machine(), features, c(TRUE, FALSE)),
      auc_exact(rows, "y", "s", weights = "w", by = "site"),
      roc_hull(roc_points(rows, "y", "s")), roc_cutoff(rows, "y", "s", times = 3),
      roc_metrics(rows, "y", "s", threshold = 0:1, level = 0.9, cluster = "patient"),
      roc_metrics(data.frame(y = 0:1, s = stats::runif(3000)), "y", "s", level = 0.9),
      auc_compare(rows, "y", c("s", "z")), auc_influence(rows, "y", "s"), auc_test(rows, "y", "s"),
      auc_within(rows, "y", "s", within = "site"), auc_screen(cbind(a = rows$s), rows$y),
      auc_multiclass(rows, "y", c(`1` = "s", `0` = "z"), level = 0.9, cluster = "patient"),
      calibration_points(rows, "y", "p", method = "bins", level = 0.9, cluster = "patient"),
      c_compare(rows, "times", "s", between = "site"),
      score_compare(
        rows, event_by(rows$times, 1.5, censoring = rows[c("z", "site")]), c("p", q = rows$p^2),
        measures = c("auc", "harrell_c", "brier", "average_precision", "sensitivity"),
        threshold = 0.5
      ),
      score_summary(readings, "y", "s", measures = c("auc", "harrell_c"), over = "reader",
                    over_type = "readers", case = "case")
    ))
  })
})

test_that("the bindings for tables survive gctorture()", {
  skip_without("RSQLite", "duckdb")
  expect_survival(for_tables, example_rows(1, 1500), function(rows) {
    options(exactroc.fetch = FALSE, exactroc.memory = 3e4)
    drivers <- list(RSQLite::SQLite(), duckdb::duckdb(config = list(threads = "2")))
    lapply(drivers, function(driver) {
      con <- DBI::dbConnect(driver)
      on.exit(DBI::dbDisconnect(con))
      table <- dplyr::copy_to(con, rows, "scored")
      list(auc_exact(table, "y", "z"), auc_exact(table, "y", "z", weights = "w"),
           roc_cutoff(table, "y", "z"),
           auc_interval(table, "y", "z", weights = "w", weight_type = "sampling"))
    })
  })
})

engine <- local_duckdb(environment())
withr::local_options(exactroc.fetch = FALSE)

test_that("no fetch exceeds the memory budget, however the scores tie", {
  withr::local_options(exactroc.memory = 1e5)
  for (shape in score_shapes[c("probability", "mostly_zero", "constant", "few", "extremes")]) {
    rows <- shaped_rows(shape, 20000)
    table <- engine$load(rows)
    expect_identical(auc_exact(table, y, s), auc_exact(rows, y, s))
    study <- study_of(table, y, s)
    sizes <- vapply(range_readers(study, 2000, NULL, environment()), function(read) nrow(read()), 0)
    expect_lte(max(sizes), 2000)
  }
})

test_that("a copy of many blocks gives the same pairs, sorted or not, and with common scores", {
  withr::local_options(exactroc.memory = 2e6)
  withr::local_seed(1)
  n <- 2e5
  rows <- data.frame(y = stats::rbinom(n, 1, 0.3), z = stats::rnorm(n), w = sample(0:3, n, TRUE),
                     g = sample(c("a", "b", NA), n, TRUE))
  rows$sorted <- sort(rows$z)
  rows$common <- ifelse(abs(rows$z) > 0.5, sign(rows$z) * Inf, rows$z)
  same <- comparer(engine, rows)
  same(auc_exact, y, c(sorted, common), direction = c(common = "lower"))
  same(auc_interval, y, common, by = g, weights = w, weight_type = "sampling", tolerance = 1e-10)
})

test_that("groups with one hash are still told apart", {
  study <- study_of(engine$load(example_rows(1)), y, z, by = site)
  expected <- compute_pairs(study)
  census <- study$backend$census
  study <- derive_study(study, backend = changed(study$backend, census = changed(census, id = 0)))
  expect_true(route_of(study)$in_sql)
  expect_identical(compute_pairs(study), expected)
})

test_that("a row that comes and goes while the table is read is an error", {
  withr::local_options(exactroc.memory = 1e4)
  table <- engine$load(example_rows(1, 1000)[c("y", "z")], "passing")
  local_query_hook(function(query) {
    DBI::dbExecute(engine$con, "DELETE FROM passing WHERE z = 99")
    if (startsWith(query, "COPY")) {
      DBI::dbExecute(engine$con, "INSERT INTO passing VALUES (1, 99)")
    }
  })
  expect_refused(auc_exact(table, y, z), "changed while")
})

test_that("the copy gives back every number to the bit", {
  withr::local_seed(1)
  scores <- readBin(as.raw(sample(0:255, 8 * 5000, TRUE)), "double", 5000)
  scores <- c(scores[!is.na(scores)], 0, Inf, -Inf, 5e-324, -.Machine$double.xmax)
  rows <- data.frame(y = seq_along(scores) %% 2, s = scores, w = stats::rexp(length(scores)))
  study <- study_of(engine$load(rows), y, s, weights = w)
  expect_true(may_copy(study$backend))
  readers <- range_readers(study, 500, NULL, environment())
  found <- vctrs::vec_rbind(!!!lapply(readers, function(read) read()[c("score", "weight")]))
  expect_identical(unname(as.list(found[order(found$score), ])),
                   unname(as.list(rows[order(scores), c("s", "w")])))
})

test_that("a copy that differs from the census is never used, though the table be put back", {
  withr::local_options(exactroc.memory = 1e4)
  rows <- data.frame(id = 1:1000, y = 0:1, g = rep(1:2, each = 500), z = 1:1000 / 8, w = 1:1000)
  rows$s <- -rows$z
  local_query_hook(function(query) {
    engine$load(rows, "blinking")
    if (startsWith(query, "COPY")) {
      DBI::dbExecute(engine$con, paste("UPDATE blinking SET", change, "WHERE id IN (1, 1000)"))
    }
  })
  table <- engine$load(rows, "blinking")
  for (change in c("z = NULL", "z = 'NaN'", "z = z + 1e-12", "y = 1 - y", "y = NULL")) {
    expect_refused(auc_exact(table, y, z), "changed while")
  }
  change <- "g = 3 - g"
  expect_refused(auc_exact(table, y, z, by = g), "changed while")
  change <- "w = w + 1"
  expect_refused(auc_exact(table, y, c(s, z), weights = w), "changed while")
})

test_that("scores whose sum is not finite are counted one by one", {
  withr::local_options(exactroc.memory = 1e4)
  for (odd in list(NA, NaN, Inf, c(-Inf, Inf), rep(1.7e308, 4))) {
    rows <- data.frame(y = 0:1, z = replace(1:1000 / 8, seq_along(odd), odd))
    points <- function(data) roc_points(data, y, z, max_points = 20, na_rm = TRUE)
    expect_identical(points(engine$load(rows)), points(rows))
  }
})

test_that("the table is read as often for many ranges as for few", {
  table <- engine$load(example_rows(1, 5000), "counted")
  scans <- 0
  local_query_hook(function(query) scans <<- scans + grepl("counted", query))
  scans_with <- function(memory) {
    withr::local_options(exactroc.memory = memory)
    scans <<- 0
    auc_exact(table, y, z)
    scans
  }
  expect_identical(scans_with(1e4), scans_with(1e5))
})

test_that("a copy that has the census's checksum needs no closing pass", {
  withr::local_options(exactroc.memory = 1e4)
  table <- engine$load(data.frame(y = 0:1, z = c(-0, Inf, 1:998 / 7)))
  passes <- NULL
  local_query_hook(function(query) {
    passes <<- c(passes, if (grepl("AS checksum,|AS checksum FROM", query)) "census",
                 if (startsWith(query, "COPY")) "copy")
  })
  auc_exact(dplyr::filter(table, z < 1e9), y, z)
  expect_identical(passes, c("census", "copy"))
  # An infinite score takes a closer census, and then no more either.
  passes <- NULL
  auc_exact(table, y, z)
  expect_identical(passes, c("census", "census", "copy"))
  passes <- NULL
  auc_exact(dplyr::mutate(table, w = 1 + y), y, c(z, low = -z), weights = w)
  expect_identical(passes, c("census", "copy", "copy"))
  drawn <- dplyr::mutate(table, z = dbplyr::sql("random()"))
  expect_refused(auc_exact(drawn, y, z), "changed while")
})

test_that("temporary files go away after a result, an error and an interrupt", {
  withr::local_options(exactroc.memory = 1e4)
  table <- engine$load(example_rows(1, 2000))
  files <- function() list.files(tempdir(), "^exactroc", recursive = TRUE, include.dirs = TRUE)
  before <- files()
  seen <- NULL
  halt <- NULL
  local_query_hook(function(query) {
    if (grepl("USING SAMPLE", query)) {
      seen <<- files()
      if (!is.null(halt)) halt()
    }
  })
  for (halt in list(NULL, function() stop("halt"), rlang::interrupt)) {
    seen <- NULL
    ending <- tryCatch(auc_exact(table, y, z), error = identity, interrupt = identity)
    expect_identical(is.data.frame(ending), is.null(halt))
    expect_gt(length(seen), length(before))
    expect_identical(files(), before)
  }
})

test_that("a connection that may write no files does the work itself, in an open transaction", {
  withr::local_options(exactroc.memory = 1e4)
  for (setting in c("enable_external_access = false", "disabled_filesystems = 'LocalFileSystem'")) {
    locked <- local_duckdb()
    same <- comparer(locked, example_rows(1, 1000))
    DBI::dbExecute(locked$con, paste("SET", setting))
    DBI::dbBegin(locked$con)
    same(roc_summary, y, z, tolerance = 1e-12)
    same(roc_cutoff, y, z)
    expect_refused(same(score_compare, y, c(a = plogis(z), b = plogis(s)), measures = "brier"),
                   "may not copy")
    expect_true(DBI::dbCommit(locked$con))
  }
})

test_that("a temporary folder that takes no more is reported with TMPDIR", {
  withr::local_options(exactroc.memory = 1e4)
  table <- engine$load(example_rows(1, 1000))
  # A folder in the place of a file, or a file in the place of a folder, can't be written either.
  local_query_hook(function(query) {
    path <- sub("(?s).*[[ ]'([^']*exactroc[0-9a-f]+).*", "\\1", query, perl = TRUE)
    if (writer == "core" && grepl("USING SAMPLE", query)) dir.create(file.path(path, "ranges"))
    if (writer == "DuckDB" && startsWith(query, "COPY")) file.create(path)
  })
  for (writer in c("core", "DuckDB")) {
    expect_refused(auc_exact(table, y, z), "TMPDIR")
  }
})

test_that("the settings of a session change no answer", {
  withr::local_options(exactroc.memory = 1e4)
  rows <- example_rows(1, 300)
  rows$site <- ifelse(rows$patient %% 2 == 0, toupper(rows$site), replace(rows$site, 1:9, NA))
  odd <- local_duckdb()
  same <- comparer(odd, rows)
  settings <- c(
    "default_order = 'DESC'", "default_null_order = 'NULLS_FIRST'", "default_collation = 'nocase'",
    "integer_division = true", "ieee_floating_point_ops = false", "old_implicit_casting = true",
    "preserve_identifier_case = false", "preserve_insertion_order = false"
  )
  DBI::dbExecute(odd$con, paste("SET", settings, collapse = ";"))
  for (route in c("streamed", "in SQL")) {
    same(roc_summary, y, z, by = site, tolerance = 1e-12)
    same(auc_exact, y, c(v = count / 2L + (site == "north")), na_rm = TRUE)
    same(roc_cutoff, y, z, method = "sensitivity", target = 0.9, by = site)
    same(roc_cutoff, y, z, method = "precision", target = 0.7, direction = "lower")
    same(roc_at, y, s, specificity = 0.8, tolerance = 1e-12)
    same(auc_compare, y, c(s, z), within = site, tolerance = 1e-10)
    DBI::dbExecute(odd$con, "SET enable_external_access = false")
  }
})

test_that("a paired comparison that fits the budget agrees too", {
  rows <- example_rows(1, 300)
  rows$z[1:9] <- NA
  same <- comparer(engine, rows)
  same(auc_compare, y, c(s, z), by = site, tolerance = 1e-12)
  same(auc_compare, y, c(s, z), weights = w, weight_type = "sampling", tolerance = 1e-12)
})

test_that("a duckplyr frame that keeps its rows is read as a table", {
  skip_if_not_installed("duckplyr", "1.1.0")
  duckplyr::db_exec("SET threads = 2")
  rows <- example_rows(1)
  frame <- dplyr::filter(duckplyr::as_duckdb_tibble(rows, prudence = "stingy"), count > 1L)
  expect_identical(auc_exact(frame, y, z, by = site),
                   auc_exact(rows[rows$count > 1, ], y, z, by = site))
  expect_refused(auc_pairs(frame, y, z), "rows in memory")
})

test_that("narrow floats are widened exactly, and integers too wide for a double are refused", {
  withr::local_options(exactroc.memory = 1e4)
  table <- engine$load(example_rows(1, 1000)) |>
    dplyr::mutate(single = dbplyr::sql("CAST(z AS FLOAT)"),
                  wide = dbplyr::sql("CAST(patient AS BIGINT) + 9007199254740992"))
  expect_identical(auc_exact(table, y, single), auc_exact(dplyr::collect(table), y, single))
  expect_refused(auc_exact(table, y, wide), "2\\^53")
})

conform(engine)

test_that("rounding does not build up over the rows of a long range", {
  skip_on_cran()
  rows <- shaped_rows(score_shapes$probability, 1e6)
  table <- local_duckdb()$load(rows)
  withr::local_options(exactroc.memory = 4e7)
  expect_equal(auc_interval(table, y, s)$std_error / auc_interval(rows, y, s)$std_error, 1,
               tolerance = 1e-12)
})

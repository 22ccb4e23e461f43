header <- function(result) names(tbl_sum(result))

test_that("dplyr verbs keep a result's class and settings", {
  skip_if_not_installed("dplyr")
  result <- auc_interval(example_rows(1), y, c(s, z), by = site)
  notes <- tibble::tibble(site = c("north", "north", "south"), note = 1:3)
  changed <- list(
    dplyr::filter(result, .data$predictor == "s"), dplyr::arrange(result, .data$auc),
    dplyr::mutate(result, auc = round(.data$auc, 2)), dplyr::select(result, "site", "auc"),
    dplyr::slice(result, c(1, 1:4)),
    suppressWarnings(dplyr::left_join(result, notes, by = "site"))
  )
  for (one in changed) {
    expect_s3_class(one, "exactroc_auc_interval")
    expect_identical(result_settings(one), result_settings(result))
  }
})

test_that("stacked results do not claim the settings of the first", {
  rows <- example_rows(2)
  ones <- auc_interval(rows, y, s, by = site)
  zeros <- auc_interval(rows, y, s, by = site, positive = 0)
  expect_equal(header(rbind(ones, zeros)), c("A tibble", "Level"))
  expect_equal(header(rbind(ones, NULL, auc_interval(rows, y, z, by = site))), header(ones))
  expect_false("Positive" %in% header(rbind(ones, auc_interval(rows, 1 - y, z, by = site))))
  expect_equal(header(vctrs::vec_rbind(ones, zeros)), c("A tibble", "Level"))
  skip_if_not_installed("dplyr")
  stack <- dplyr::bind_rows(one = ones, zero = zeros, .id = "event")
  expect_equal(header(stack), c("A tibble", "Level"))
  expect_equal(result_groups(stack), c("event", "site"))
  expect_equal(tidy(stack)$estimate, c(ones$auc, 1 - ones$auc))
})

test_that("a result can be grouped, summarised and passed on", {
  skip_if_not_installed("dplyr")
  points <- roc_points(example_rows(3), y, s, by = site)
  grouped <- dplyr::group_by(points, .data$site)
  areas <- dplyr::summarise(grouped, auc = oracle_area(.data$fpr, .data$tpr))
  expect_equal(areas$auc, auc_exact(example_rows(3), y, s, by = site)$auc)
  expect_equal(roc_average(grouped, site, level = NULL), roc_average(points, site, level = NULL),
               ignore_attr = TRUE)
  expect_equal(roc_hull(grouped)$tp, roc_hull(points)$tp)
})

test_that("a data.table is read like a data frame, and shares nothing with its results", {
  skip_if_not_installed("data.table")
  rows <- example_rows(4)
  verbs <- list(auc_exact, roc_points, auc_influence, auc_pairs, roc_cutoff, function(...) {
    auc_within(..., within = patient)
  })
  run <- function(data) {
    c(lapply(verbs, function(verb) verb(data, y, s)),
      lapply(verbs, function(verb) verb(data, y, s, weights = w, by = site)))
  }
  table <- data.table::as.data.table(rows)
  results <- run(table)
  expect_identical(as.list(table), as.list(rows))
  for (column in names(table)) {
    data.table::set(table, seq_len(nrow(table)), column, rev(table[[column]]))
  }
  data.table::setnames(table, toupper(names(table)))
  expect_identical(results, run(rows))
})

test_that("results print their settings in knitr, and make tables", {
  skip_if_not_installed("knitr")
  result <- auc_exact(mtcars, am, drat)
  page <- knitr::knit(text = c("```{r}", "result", "knitr::kable(result)", "```"), quiet = TRUE)
  expect_match(page, "Positive: +am = \"1\"")
  expect_match(page, "|drat ", fixed = TRUE)
})

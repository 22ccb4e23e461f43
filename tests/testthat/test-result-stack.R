binders <- function() {
  for (package in c("dplyr", "purrr", "tidyr")) testthat::skip_if_not_installed(package)
  list(rbind, dplyr::bind_rows, function(...) purrr::list_rbind(list(...)))
}

test_that("every kind of result keeps its class and settings when it is cut and stacked", {
  files <- list.files(test_path("fixtures"), "^results-.*[.]rds$", full.names = TRUE)
  for (result in readRDS(files[[length(files)]])) {
    # Parts that differ in nothing would need no method.
    other <- result
    attr(other, "exactroc")$cluster <- "clinic"
    stacks <- lapply(binders(), function(bind) bind(result, other))
    for (one in c(stacks, list(vctrs::vec_slice(result, 1), tidyr::drop_na(result)))) {
      expect_identical(class(one), class(result))
      expect_identical(stored_settings(one), stored_settings(result))
    }
  }
})

test_that("a stack of two scores is drawn with the settings that they share", {
  rows <- example_rows(1, 100)
  for (bind in binders()) {
    rates <- bind(roc_at(rows, y, s, sensitivity = 0.8),
                  roc_at(rows, y, z, sensitivity = 0.8, direction = "lower"))
    expect_equal(drawn(autoplot(rates), "Point")$x, rates$specificity)
    expect_equal(tidy(rates)$estimate, rates$specificity)
    expect_equal(tbl_sum(rates)[["Lower is positive"]], "z")
    tests <- bind(auc_compare(rows, y, c(s, z), margin = -0.1),
                  auc_compare(rows, y, c(s, w), margin = -0.1))
    expect_equal(drawn(autoplot(tests), "Vline")$xintercept, -0.1)
    parts <- lapply(split(rows, rows$site), function(part) {
      dplyr::mutate(roc_points(part, y, s), site = part$site[[1]])
    })
    expect_equal(panel_count(autoplot(bind(parts[[1]], parts[[2]]))), 2)
  }
})

test_that("a stack whose parts differ in what the plot needs prints, and is not drawn", {
  rows <- example_rows(1, 100)
  pairs <- list(
    margin = list(auc_compare(rows, y, c(s, z)), auc_compare(rows, y, c(s, z), margin = -0.1)),
    level = list(auc_interval(rows, y, s), auc_interval(rows, y, z, level = 0.9)),
    `rate that was given` = list(roc_at(rows, y, s, sensitivity = 0.8),
                                 roc_at(rows, y, z, specificity = 0.8)),
    fpr = list(auc_partial(rows, y, s, tpr = c(0.8, 1)), auc_partial(rows, y, z, fpr = c(0, 0.2)))
  )
  for (bind in binders()) {
    for (name in names(pairs)) {
      stack <- do.call(bind, pairs[[name]])
      expect_output(print(stack), "A tibble")
      expect_refused(autoplot(stack), paste0("differ in.*", name))
      expect_refused(autoplot(bind(pairs[[name]][[1]], stack)), "differ in")
    }
  }
  expect_refused(autoplot(dplyr::bind_rows(pairs$margin[[1]], c_compare(rows, y, c(s, z)))),
                 "function that made them")
  expect_refused(autoplot(dplyr::bind_rows(pairs$margin[[2]], data.frame(difference = 0))),
                 "does not record")
})

test_that("a thinned part, an empty part and grouped parts leave a stack true", {
  rows <- example_rows(1, 100)
  for (bind in binders()) {
    curves <- bind(roc_points(rows, y, s), roc_points(rows, y, z, max_points = 5))
    expect_text(autoplot(curves), "Area of thinned curve")
  }
  areas <- auc_interval(rows, y, s, by = site, level = 0.9)
  expect_equal(stored_settings(rbind(auc_interval(rows, y, z, by = site)[0, ], areas))$level, 0.9)
  grouped <- dplyr::group_by(areas, .data$site)
  for (one in list(dplyr::bind_rows(grouped, grouped), vctrs::vec_slice(grouped, 1:2),
                   tidyr::drop_na(grouped), rbind(grouped, grouped))) {
    expect_identical(class(one), class(grouped))
    expect_identical(stored_settings(one), stored_settings(areas))
    expect_equal(sum(dplyr::group_size(one)), nrow(one))
  }
})

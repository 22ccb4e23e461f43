skip_if_not_installed("survival")

rows <- as.data.frame(followed_rows(1, 120)[c("time", "status", "s", "z", "site")])
ill_by <- function(horizon, time, status, z, site) {
  event_by(survival::Surv(time, status == 1), horizon, censoring = data.frame(z, site))
}
stored <- transform(rows, event = ill_by(4, time, status, z, site))
auc <- function(data) auc_interval(data, event, s)[c("auc", "std_error")] # nolint: object_usage.
wanted <- auc(stored)

test_that("an event is one column in base R", {
  expect_identical(dim(stored), c(120L, 6L))
  expect_length(stored$event, 120)
  expect_equal(auc(rbind(stored[61:120, ], stored[1:60, ])), wanted)
  expect_equal(auc(unsplit(split(stored, rows$site), rows$site)), wanted)
  expect_equal(auc(merge(stored, data.frame(site = unique(rows$site), k = 1))), wanted)
  expect_equal(auc(data.frame(event = rev(stored$event), s = rev(rows$s))), wanted)
  expect_identical(stored[order(stored$event), "time"], sort(rows$time))
  expect_identical(unique(rep(stored$event[1:3], 2)), stored$event[1:3])
  expect_identical(c(stored$event[1], stored$event[-1]), stored$event)
  expect_output(str(stored), "event_by \\[1:120\\]")
  expect_output(print(utils::head(stored)), "event")
  expect_output(print(stored$event[1:3]), "event by 4")
  expect_length(utils::capture.output(utils::write.csv(stored)), 121)
  is.na(stored$event) <- 2
  expect_identical(which(is.na(stored$event)), 2L)
  expect_identical(nrow(stats::na.omit(stored)), 119L)
})

test_that("different questions do not mix, and an event is no number", {
  later <- transform(rows, event = ill_by(5, time, status, z, site))
  expect_refused(c(stored$event, later$event), "same horizons")
  expect_refused(rbind(stored, later), "same horizons")
  expect_refused(stored$event + 1, "not a number")
  expect_refused(max(stored$event), "not a number")
})

test_that("an event is one column in dplyr, even if it is made group by group", {
  skip_if_not_installed("dplyr")
  made <- dplyr::mutate(dplyr::group_by(rows, site), event = ill_by(4, time, status, z, site))
  made <- dplyr::arrange(dplyr::ungroup(made), s)
  stacked <- dplyr::bind_rows(dplyr::filter(made, z > 0), dplyr::filter(made, z <= 0))
  expect_equal(auc(stacked), wanted)
  expect_output(print(made), "event")
  expect_identical(nrow(dplyr::distinct(dplyr::bind_rows(made, made), event)),
                   nrow(unique(stored$event)))
  expect_identical(sum(is.na(dplyr::bind_rows(stored, rows[1:3, ])$event)), 3L)
})

test_that("an event is one column in a data.table", {
  skip_if_not_installed("data.table")
  table <- data.table::as.data.table(stored)
  expect_identical(dim(table), dim(stored))
  expect_equal(auc(rbind(utils::tail(table, 60), utils::head(table, 60))), wanted)
  expect_equal(auc(data.table::data.table(event = stored$event, s = rows$s)), wanted)
})

test_that("a column that version 0.2.0 stored still works", {
  old <- structure(
    cbind(time = rows$time, status = rows$status), class = "exactroc_event",
    definition = list(horizon = 4, cause = "ill", competing = TRUE, controls = "all")
  )
  new <- event_by(followed_rows(1, 120)$surv, 4, "ill")
  both <- data.frame(event = c(old[1:50], new[-(1:50)]), s = rows$s)
  expect_equal(unlist(auc(both)), unlist(auc(data.frame(event = new, s = rows$s))))
  expect_refused(c(old, km_event_by(followed_rows(1)$surv, 4, "ill")), "kind of `censoring`")
})

# Statistics with one column each.
single_areas <- function() {
  precision <- function(name, prevalence) changed(pr_statistic(prevalence), columns = name)
  list(
    partial_statistic(c(0, 0.23), NULL), partial_statistic(c(0.31, 0.67), NULL),
    partial_statistic(NULL, c(0.58, 1)), precision("average_precision", NULL),
    precision("interpolated", NULL), precision("average_precision", 0.07),
    precision("interpolated", 0.07)
  )
}

test_that("the moments of areas and of their differences are those of finite differences", {
  rows <- example_rows(3, 40)
  study <- study_of(rows, y, c(s, z), weights = w, weight_type = "sampling", cluster = patient)
  squares <- function(influence) sum(rowsum(influence, rows$patient)^2)
  for (area in single_areas()) {
    value <- function(weights) {
      compute_statistics(with_weights(study, weights), list(
        changed(area, columns = if (area$kind == "pr") pr_statistic()$columns else "pauc")
      ))[[area$columns]]
    }
    influence <- vapply(seq_len(nrow(rows)), function(i) {
      moved <- function(by) value(replace(rows$w, i, rows$w[[i]] * (1 + by)))
      (moved(1e-6) - moved(-1e-6)) / 2e-6
    }, double(2))
    joint <- cpp_joint_area(core_input(study), machine(), area)
    expect_identical(joint$cells[[area$columns]], value(rows$w))
    between <- squares(influence[1, ] - influence[2, ])
    expect_equal(with(joint$moments, squares_pos + squares_neg + 2 * products),
                 c(squares(influence[1, ]), between, between, squares(influence[2, ])),
                 tolerance = 1e-6)
  }
})

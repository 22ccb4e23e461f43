# For estimators written in R: the rows to differentiate on, and the way from there to moments.

# Every row of every group in turn: its `group` (a row of `study$keys`), its `row` in the data,
# whether it is `positive`, and its `weight`, which is 0 where the first score does not use it.
grouped_rows <- function(study) {
  vctrs::new_data_frame(native(cpp_grouped_rows(core_input(study), machine())))
}

# `derivatives` holds a vector for each estimate: its derivative by the `weight` of each of
# grouped_rows(). `by_class` takes the class sizes as fixed. Returns the moments by estimate,
# estimate and group; those of two estimates are of their difference.
influence_moments <- function(study, derivatives, by_class = TRUE) {
  moments <- native(cpp_influence_moments(core_input(study), machine(), derivatives, by_class))
  vctrs::new_data_frame(moments)
}

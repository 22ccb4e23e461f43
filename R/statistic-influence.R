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
  sum_influence(study, derivatives, if (by_class) "classes" else "one", sampled = FALSE)
}

sum_influence <- function(study, derivatives, strata, sampled) {
  vctrs::new_data_frame(native(
    cpp_influence_moments(core_input(study), machine(), derivatives, strata, sampled)
  ))
}

# Under censoring a row's `weight` is itself an estimate. What follows is by the weights that the
# rows were sampled with, so it can be added up over horizons or readers.

# grouped_rows() with that weight as `sampled`: 0 only for a row that is dropped.
sampled_rows <- function(study) {
  changed(grouped_rows(study), sampled = native(cpp_sampled_weights(core_input(study), machine())))
}

sampled_derivative <- function(study, derivative) {
  native(cpp_sampled_derivative(core_input(study), machine(), derivative))
}

sampled_moments <- function(study, derivatives, by_class) {
  sum_influence(study, derivatives, if (by_class) "classes" else "pooled", sampled = TRUE)
}

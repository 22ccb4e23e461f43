# The R side of the one bootstrap engine, src/core/design/resample.h.

default_times <- 2000

check_times <- function(times, allow_null = FALSE) {
  check_count(times, 2, limits$times, allow_null = allow_null)
}

# Resamples all the study's scores together. Returns `cells`, with `units_pos` and `units_neg`, and
# `values`: for each of the statistic's numbers, a matrix of replicates by cells.
resample <- function(study, wanted, times, run = bootstrap_run(study, wanted, times)) {
  # The class sizes are part of what such a statistic estimates, so they vary too.
  if (isTRUE(wanted$needs_prevalence)) {
    study <- derive_study(study, design = changed(study$design, stratum = integer(study$n)))
  }
  out <- native(
    cpp_bootstrap(core_input(study), machine(), list(wanted), times, run$seed, run$progress)
  )
  run$advance(cell_count(study) * times)
  width <- length(wanted$columns)
  dim(out$values) <- c(width, times * cell_count(study))
  values <- lapply(seq_len(width), function(i) matrix(out$values[i, ], nrow = times))
  list(cells = vctrs::new_data_frame(out$cells), values = rlang::set_names(values, wanted$columns))
}

# What one call's resampling shares: a seed taken from R's generator, and a progress bar that lasts
# as long as the caller and appears only on long runs.
bootstrap_run <- function(study, wanted, times, .envir = parent.frame()) {
  check_backend(study$backend, "bootstrap")
  total <- as.double(cell_count(study)) * times
  check_replicates(total * length(wanted$columns), times)
  show_progress <- progress_bar("Bootstrap", total, .envir)
  done <- 0
  list(
    seed = sum(floor(stats::runif(2) * 2^26) * c(1, 2^26)),
    advance = function(replicates) done <<- done + replicates,
    progress = function(replicates) show_progress(done + replicates)
  )
}

check_replicates <- function(numbers, times) {
  if (numbers > limits$replicate_values) {
    stop_limit(c(
      "{.arg times} = {show_count(times)} would keep {show_count(numbers)} numbers; the limit is
       {show_count(limits$replicate_values)}.",
      i = "Lower {.arg times}, or pass fewer groups or scores at a time."
    ))
  }
}

# Resamples each score on its own rows, with the same seed, so that its result does not depend on
# which other scores were selected. `summarise(values)` gives a data frame with a row for each cell.
bootstrap_cells <- function(study, wanted, times, summarise) {
  run <- bootstrap_run(study, wanted, times)
  by_predictor(study, function(one) {
    sample <- resample(one, wanted, times, run)
    vctrs::vec_cbind(sample$cells, summarise(sample$values))
  })
}

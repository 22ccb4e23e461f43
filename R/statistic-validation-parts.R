# The estimates of validate_risks() that are functions of means, for a table of any size. Each part
# of its rows gives the means and their moments, which are pooled.

summed_estimates <- c("brier", "scaled_brier", "log_loss", "observed_expected")

# `study` has one score. Moments need independent rows of equal weight.
validate_parts <- function(study, wanted, with_moments) {
  means <- c("observed", "expected", "brier", intersect("log_loss", wanted))
  parts <- compute(study, "on_parts", function(part) {
    native(cpp_validation(core_input(part), machine(), means, means[with_moments], TRUE, FALSE))
  })
  stack <- function(name) {
    vctrs::vec_rbind(!!!lapply(parts, function(part) vctrs::new_data_frame(part[[name]])))
  }
  pieces <- stack("cells")
  count <- cell_count(study)
  cell <- rep_len(seq_len(count), nrow(pieces))
  weight <- pieces$n_pos + pieces$n_neg
  total <- function(values) sum_by(replace(values, weight == 0, 0), cell, count)
  cells <- vctrs::new_data_frame(lapply(pieces[c("n_pos", "n_neg", "certain", "wrong")], total))
  cells$n_missing <- missing_rows(study)
  n <- cells$n_pos + cells$n_neg
  share <- weight / n[cell]
  cells[means] <- lapply(pieces[means], function(mean) total(share * mean))
  flat <- cells$n_pos / n * (cells$n_neg / n)
  cells$scaled_brier <- 1 - cells$brier / flat
  cells$observed_expected <- cells$observed / cells$expected
  if (!with_moments) {
    return(list(cells = cells))
  }

  # The squared influence on mean `a` or, if `b` is another, on their difference.
  moments <- stack("moments")
  squares <- function(a, b = a) {
    off <- function(name) pieces[[name]] - cells[[name]][cell]
    within <- moments_of(moments, nrow(pieces), match(a, means), match(b, means))$squares_pos
    total(share^2 * within + share / n[cell] * (off(a) - (a != b) * off(b))^2)
  }
  along <- function(a, by_a, b, by_b) {
    (by_a + by_b) * (by_a * squares(a) + by_b * squares(b)) - by_a * by_b * squares(a, b)
  }
  list(cells = cells, moments = lapply(rlang::set_names(wanted), function(name) {
    squares <- switch(name,
      scaled_brier =
        along("brier", -1 / flat, "observed", cells$brier * (1 - 2 * cells$observed) / flat^2),
      observed_expected = along("observed", 1, "expected", -cells$observed_expected) /
        cells$expected^2,
      squares(name)
    )
    new_moments(squares, cells$n_pos, units_neg = cells$n_neg, pooled = TRUE)
  }))
}

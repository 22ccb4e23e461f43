# From an AUC and its variance to an interval.

# Adds `std_error`, `conf_low`, `conf_high` and `method` to cells as infer-variance.R gives them.
add_auc_interval <- function(cells, method, level) {
  usable <- has_two_of_each(cells)
  flat <- usable & is_zero_variance(cells$variance, pmin(cells$units_pos, cells$units_neg))
  cells$std_error <- sqrt(replace(replace(cells$variance, flat, 0), !usable, NA))
  bounds <- switch(method,
    logit = logit_interval(cells$auc, two_sided_z(level) * cells$std_error),
    wald = wald_interval(cells$auc, two_sided_z(level) * cells$std_error),
    bootstrap = cells[c("low", "high")]
  )
  bounds <- vctrs::vec_assign(bounds, !usable, NA)
  if (any(flat)) {
    score <- newcombe_interval(cells$auc[flat], cells$units_pos[flat], cells$units_neg[flat], level)
    bounds <- vctrs::vec_assign(bounds, flat, score)
  }
  cells[c("conf_low", "conf_high")] <- bounds
  cells$method <- replace(rep(method, nrow(cells)), flat, "newcombe")
  cells
}

logit_interval <- function(share, margin) {
  centre <- stats::qlogis(share)
  half <- margin / (share * (1 - share))
  # A share that rounds to 0 or 1 has no logit, and a margin too small to show.
  half[share %in% c(0, 1) & !is.na(margin)] <- 0
  vctrs::data_frame(low = stats::plogis(centre - half), high = stats::plogis(centre + half))
}

wald_interval <- function(share, margin) {
  vctrs::data_frame(low = pmax(share - margin, 0), high = pmin(share + margin, 1))
}

# Newcombe's (2006) method 5: the AUCs whose own Hanley-McNeil variance, taken at the mean class
# size, puts the estimate within z standard errors. Found by bisection.
newcombe_interval <- function(auc, n_pos, n_neg, level) {
  others <- (n_pos + n_neg) / 2 - 1
  rejects <- function(theta) {
    variance <- theta * (1 - theta) / (n_pos * n_neg) *
      (1 + others * (1 - theta) / (2 - theta) + others * theta / (1 + theta))
    (auc - theta)^2 > two_sided_z(level)^2 * variance
  }
  edge <- function(outside) {
    inside <- auc
    for (step in seq_len(60)) {
      middle <- (inside + outside) / 2
      rejected <- rejects(middle)
      outside <- ifelse(rejected, middle, outside)
      inside <- ifelse(rejected, inside, middle)
    }
    inside
  }
  vctrs::data_frame(low = edge(0), high = edge(1))
}

warn_newcombe <- function(study, affected) {
  warn_cells(study, affected, c(
    "The AUC has zero variance {where}, as under perfect separation or a constant score.",
    i = "Its interval there is Newcombe's score interval."
  ))
}

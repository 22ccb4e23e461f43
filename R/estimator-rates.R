# The rates of a confusion matrix, and their ratios.

measures_of_rates <- function() {
  list(
    rate_measure("sensitivity", "Sensitivity", 50, "pos"),
    rate_measure("specificity", "Specificity", 51, "neg"),
    share_measure("ppv", "PPV", 52, "precision"),
    share_measure("npv", "NPV", 53),
    ratio_measure("lr_pos", "LR+", 55, list("tp", "fn"), list("fp", "tn")),
    ratio_measure("lr_neg", "LR-", 56, list("fn", "tp"), list("tn", "fp")),
    share_measure("accuracy", "Accuracy", 57, by_default = FALSE),
    # The F1 score is a function of the share of hits among all but the true negatives.
    share_measure("f_score", "F1 score", 58, "overlap", by_default = FALSE,
                  back = function(x) 2 * x / (1 + x), slope = function(x) 2 / (1 + x)^2)
  )
}

# One of `confusion_shares`, or a function `back` of it that has this `slope`.
share_measure <- function(name, title, place, share = name, back = identity,
                          slope = function(x) 1, ...) {
  at_points <- function(points) {
    found <- count_share(points, confusion_shares[[share]])
    list(estimate = back(found$estimate), by_count = found$by_count * slope(found$estimate))
  }
  count_measure(
    name, title, place, at_points, ..., uses = share, interval = "proportion",
    interval_args = function(analysis, spread) {
      list(share = count_share(slot_curve(analysis)$points, confusion_shares[[share]])$estimate,
           rows = slot_sizes(analysis)[[share]], back = back)
    }
  )
}

# The share of one class, whose `side` is "pos" or "neg", that is called rightly.
rate_measure <- function(name, title, place, side) {
  share_measure(name, title, place, by_class = TRUE, test = "rates",
                test_args = function(analysis, spread) {
                  discordant <- function(tests) discordant_shares(analysis, side, tests)
                  list(size = class_sizes(analysis, side), side = side, fixed = TRUE,
                       discordant = if (!is_simple_design(analysis$study)) discordant)
                })
}

# A share of the positives, `above` the line, over one of the negatives.
ratio_measure <- function(name, title, place, above, below) {
  at_points <- function(points) {
    top <- count_share(points, above)
    bottom <- count_share(points, below)
    estimate <- ratio(top$estimate, bottom$estimate)
    list(estimate = estimate,
         by_count = (top$by_count - estimate * bottom$by_count) / bottom$estimate)
  }
  args <- function(analysis, spread) {
    points <- slot_curve(analysis)$points
    ratio_args(count_share(points, above)$estimate, count_share(points, below)$estimate,
               slot_sizes(analysis))
  }
  count_measure(
    name, title, place, at_points, by_class = TRUE, range = c(0, Inf), scale = "log", digits = 2,
    by_default = FALSE, interval = "rate_ratio", interval_args = args,
    test_args = function(analysis, spread) {
      small <- has_small_count(args(analysis, spread)) %in% TRUE
      warn_cells(analysis$study, small, c(
        "A likelihood ratio rests on a count under five {where}, so its tests are NA.",
        i = "Compare {.val sensitivity} and {.val specificity}."
      ), "inference")
      list(is_invalid = function(cell, other) small[cell] | small[other])
    }
  )
}

# For rate_ratio_interval(). One of the two rates runs against that whose correlation `sizes` has.
ratio_args <- function(above, below, sizes) {
  list(above = above, below = below, n_above = sizes$sensitivity, n_below = sizes$specificity,
       correlation = -sizes$correlation)
}

# The share_sizes() of the slot, for all the shares that the analysis wants.
slot_sizes <- function(analysis) {
  sizes <- shared(analysis, "share sizes", {
    shares <- intersect(names(confusion_shares), c("sensitivity", "specificity", analysis$wanted))
    share_sizes(analysis$study, threshold_curve(analysis), analysis$level, shares)
  })
  lapply(sizes, `[`, slot_curve(analysis)$at)
}

# By cell, the rows of equal weight that one class is worth.
class_sizes <- function(analysis, side) {
  total <- class_counts(analysis)[[paste0("n_", side)]]
  if (!identical(analysis$study$design$weight_type, "sampling")) {
    return(total)
  }
  vctrs::vec_interleave(!!!each_score(analysis, function(study, cells) {
    rows <- rows_of_class(study, side)
    kish_size(1, sum_by((rows$weight / total[cells][rows$group])^2, rows$group, length(cells)))
  }))
}

rows_of_class <- function(study, side) {
  rows <- grouped_rows(study)
  vctrs::vec_slice(rows, rows$weight > 0 & rows$positive == (side == "pos"))
}

# For each of `tests`, the share of one class on which its two scores disagree.
discordant_shares <- function(analysis, side, tests) {
  rows <- rows_of_class(analysis$study, side)
  points <- slot_curve(analysis)$points
  called <- each_score(analysis, function(study, cells) {
    is_called(study, scored_rows(study, rows), vctrs::vec_slice(points, cells))
  })
  total <- function(counted) sum_by(rows$weight * counted, rows$group, nrow(analysis$study$keys))
  pairs <- tests$set == 1
  split <- Map(function(first, second) total(called[[first]] != called[[second]]),
               tests$first[pairs], tests$second[pairs])
  c(do.call(rbind, split)) / total(TRUE)[tests$set]
}

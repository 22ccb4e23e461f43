# Weights, and what they mean for an interval.

# Returns the `values` as doubles, whether they are `whole`, whether their sums are `exact`, and the
# `type` that their class states. NULL without weights.
read_weights <- function(column) {
  if (is.null(column)) {
    return(NULL)
  }
  name <- column$name
  values <- mask_user_missing(column$values)
  type <- column$type %||% weight_class_type(values)
  if (is.character(values)) {
    values <- parse_numbers(values, name, "weights")
  } else if (inherits(values, c("factor", "Date", "POSIXct"))) {
    stop_design(
      "{.arg weights} {.var {name}} must be numbers, not {.obj_type_friendly {values}}."
    )
  }
  values <- as.double(if (inherits(values, "integer64")) values else unclass(values))
  scan <- native(cpp_scan_weights(values, machine()))
  if (!is.na(scan$first_invalid)) {
    stop_design(c(
      "{.arg weights} {.var {name}} must be finite and non-negative, but row {scan$first_invalid}
       is {format(values[[scan$first_invalid]])}.",
      i = "Correct such rows, or give them a weight of 0 to leave them out."
    ))
  }
  check_weight_total(scan$total, name)
  list(
    name = name, values = values, whole = scan$whole, exact = scan$whole && scan$total < 2^53,
    type = type
  )
}

weight_class_type <- function(values) {
  type <- c("frequency", "sampling")[
    inherits(values, c("hardhat_frequency_weights", "hardhat_importance_weights"), TRUE) > 0
  ]
  if (length(type) == 1) type
}

check_weight_total <- function(total, name) {
  if (total > 1e300) {
    stop_limit(c(
      "{.arg weights} {.var {name}} add up to more than 1e300.",
      i = "Divide them by a constant, which changes no rate or area."
    ))
  }
}

# "frequency" or "sampling" with weights, and NULL without.
read_weight_type <- function(weights, weight_type, frequency_only = FALSE) {
  if (!is.null(weight_type)) {
    check_choice(weight_type, c("frequency", "sampling"))
  }
  if (is.null(weights)) {
    return(NULL)
  }
  type <- unique(c(weight_type, weights$type))
  if (length(type) == 0) {
    stop_design(c(
      "An interval or test with {.arg weights} {.var {weights$name}} needs {.arg weight_type}.",
      i = paste("Use {.val frequency} if a weight counts identical rows, or",
                if (frequency_only) "{.fn auc_interval} with", "{.val sampling} if it says how much
                of a population the row stands for.")
    ))
  }
  if (length(type) > 1) {
    stop_design(c(
      "{.arg weight_type} is {.val {weight_type}}, but {.var {weights$name}} holds
       {.val {weights$type}} weights.",
      i = "Leave {.arg weight_type} out, or pass the weights as plain numbers."
    ))
  }
  if (type == "frequency" && !weights$exact) {
    stop_design(c(
      "Frequency weights count rows, so {.var {weights$name}} must be whole numbers that add up to
       less than 2^53.",
      i = "For other weights use {.code weight_type = \"sampling\"}."
    ))
  }
  type
}

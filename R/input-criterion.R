# What makes a cut-off the best one.

# The list that src/bind-input.cpp reads.
read_criterion <- function(method, norm, cost_fp, cost_fn, target, prevalence, beta) {
  targets <- c("sensitivity", "specificity", "precision", "selection_rate")
  check_choice(method, c("youden", "closest", "f_score", "accuracy", "cost", targets))
  norm <- check_number(norm, 1)
  costs <- c(check_number(cost_fp, 0, 1e100), check_number(cost_fn, 0, 1e100))
  check_used("norm", norm != 2, method, "closest")
  check_used(c("cost_fp", "cost_fn"), any(costs != 1), method, "cost")
  check_used("target", !is.null(target), method, targets)
  if (all(costs == 0)) {
    stop_call("At least one of {.arg cost_fp} and {.arg cost_fn} must be above 0.")
  }
  list(
    goal = switch(method, youden = "closest", accuracy = "cost", method),
    norm = if (method == "youden") 1 else norm,
    cost_fp = costs[[1]], cost_fn = costs[[2]], beta = check_beta(beta),
    target = if (method %in% targets) check_number(target, 0, 1) else 0,
    prevalence = check_share(prevalence, allow_null = TRUE)
  )
}

# An argument that the method would ignore is a sign that another method was meant.
check_used <- function(arg, given, method, methods) {
  if (given && !method %in% methods) {
    stop_call(c(
      "{.arg {arg}} {?has/have} no effect with {.code method = \"{method}\"}.",
      i = "Set {.arg method} to {.or {.val {methods}}}, or leave {.arg {arg}} out."
    ))
  }
}

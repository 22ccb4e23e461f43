# Intervals for calibration and net benefit. The score's logit is normal with standard deviation
# `spread`, and the true log-odds are a line in it with the given `slope`. Class sizes are random.

# The log-odds of a row whose standard score is `z`, as predicted and in truth.
risk_model <- function(prevalence, spread, slope) {
  z <- stats::qnorm(stats::ppoints(2e4))
  excess <- function(a) mean(stats::plogis(a + slope * spread * z)) - prevalence
  centre <- stats::uniroot(excess, c(-15, 15))$root
  list(
    score = function(z) stats::plogis(centre + spread * z),
    risk = function(z) stats::plogis(centre + slope * spread * z),
    standard = function(score) (stats::qlogis(score) - centre) / spread, z = z
  )
}

true_summary <- function(model, slope) {
  p <- model$score(model$z)
  risk <- model$risk(model$z)
  excess <- function(a) mean(stats::plogis(a + stats::qlogis(p)) - risk)
  c(
    brier = mean(risk * (1 - p)^2 + (1 - risk) * p^2),
    log_loss = -mean(risk * log(p) + (1 - risk) * log1p(-p)),
    observed_expected = mean(risk) / mean(p),
    intercept = stats::uniroot(excess, c(-5, 5), tol = 1e-8)$root, slope = slope
  )
}

# Rows with a score `p`, its true `risk` and an outcome `y`, and the `arguments` that describe how
# they were sampled. Members of a cluster share half the variance of their score and of their luck.
risk_studies <- function(studies, n, model, sampling) {
  size <- studies * n
  rows <- data.frame(study = rep(seq_len(studies), each = n))
  draw <- function() stats::rnorm(size)
  if (sampling == "clusters") {
    id <- (rows$study - 1) * 40 + sample(40, size, TRUE, prob = seq(1, 5, length.out = 40))
    rows$id <- id
    draw <- function() (stats::rnorm(studies * 40)[id] + stats::rnorm(size)) / sqrt(2)
  }
  z <- draw()
  rows$p <- model$score(z)
  rows$risk <- model$risk(z)
  luck <- stats::pnorm(draw())
  rows$y <- luck < rows$risk
  if (sampling == "weights") {
    rows$w <- stats::rlnorm(size, sdlog = 0.8)
  }
  if (sampling == "censored") {
    # By the horizon of 1, half of those at risk are censored; a competing event takes others.
    ends <- ifelse(rows$y, luck / rows$risk, stats::rexp(size, 0.2))
    lost <- stats::rexp(size, log(2))
    status <- factor((ends <= lost) * (2 - rows$y), 0:2, c("lost", "ill", "other"))
    rows$y <- event_by(survival::Surv(pmin(ends, lost), status), 1, cause = "ill")
  }
  list(rows = rows, arguments = switch(sampling,
    clusters = list(cluster = "id"), weights = list(weights = "w", weight_type = "sampling")
  ))
}

# Each study's block that holds `score`, or else the next.
block_at <- function(blocks, score) {
  reached <- blocks[blocks$score_max >= score, ]
  reached[!duplicated(reached$study), ]
}

designs <- rbind(
  crossing(n = c(100, 400), prevalence = c(0.08, 0.3), spread = c(1, 2.5), slope = 1,
           sampling = "rows"),
  crossing(n = 25, prevalence = 0.15, spread = 1, slope = 1, sampling = c("rows", "weights")),
  crossing(n = 200, prevalence = 0.3, spread = 7, slope = c(0.7, 1.4), sampling = "rows"),
  crossing(n = 200, prevalence = 0.3, spread = 2, slope = c(0.1, 0.6), sampling = "rows"),
  crossing(n = 400, prevalence = c(0.1, 0.3), spread = 1.5, slope = 0.8,
           sampling = c("weights", "clusters", "censored"))
)

straight <- search_designs(designs, screen = 300, confirm = 1200, keep = 1, measure = function(
  studies, n, prevalence, spread, slope, sampling
) {
  model <- risk_model(prevalence, spread, slope)
  sample <- risk_studies(studies, n, model, sampling)
  run <- function(verb, ...) {
    shared <- list(sample$rows, "y", "p", by = "study", level = 0.95, ...)
    noting_warnings(do.call(verb, c(shared, sample$arguments)))
  }
  truth <- true_summary(model, slope)
  summary <- run(calibration_summary)
  rates <- lapply(names(truth), function(name) {
    covers(summary, truth[[name]], paste0(name, "_low"), paste0(name, "_high"))
  })
  names(rates) <- paste("calibration_summary():", names(truth))

  # Curves are checked at the median score, and in the tail at the 90th percentile.
  z <- stats::qnorm(c(middle = 0.5, tail = 0.9))
  p <- model$score(model$z)
  risk <- model$risk(model$z)
  reached <- c(0, cumsum(risk))
  methods <- rlang::set_names(c("isotonic", "bins", "spline", "logistic"))
  curves <- lapply(methods, function(method) run(calibration_points, method = method))
  for (at in names(z)) {
    t <- model$score(z[[at]])
    blocks <- lapply(curves, block_at, t)
    # An isotonic interval is for the scores within its block.
    blocks$isotonic$conf_low[blocks$isotonic$score_min > t] <- NA
    blocks$isotonic$conf_high[blocks$isotonic$score_min > t] <- NA
    from <- pmin(findInterval(blocks$bins$score_min, p), length(p) - 1)
    to <- pmax(findInterval(blocks$bins$score_max, p), from + 1)
    risks <- list(
      model$risk(z[[at]]), (reached[to + 1] - reached[from + 1]) / (to - from),
      model$risk(model$standard(blocks$spline$predicted)),
      model$risk(model$standard(blocks$logistic$predicted))
    )
    rates[paste0("calibration_points(): ", names(blocks), ", ", at)] <- Map(covers, blocks, risks)
    benefit <- mean((p >= t) * (risk - (1 - risk) * t / (1 - t)))
    rates[[paste("net_benefit():", at)]] <- covers(run(net_benefit, threshold = t), benefit)
    rates[[paste("net_benefit(prevalence):", at)]] <-
      covers(run(net_benefit, threshold = t, prevalence = prevalence), benefit)
  }
  rates
})

# True risks that are no line in the score's logit `x`, and that four knots can't quite follow.
shapes <- list(
  line = stats::plogis, probit = stats::pnorm, cloglog = function(x) -expm1(-exp(x)),
  quadratic = function(x) stats::plogis(x + 0.15 * x^2),
  capped = function(x) 0.05 + 0.85 * stats::plogis(2 * x)
)
bent <- measure_designs(
  crossing(n = c(400, 3000), shape = names(shapes)), studies = 400,
  measure = function(studies, n, shape) {
    x <- stats::rnorm(studies * n, -1, 1.5)
    rows <- data.frame(study = rep(seq_len(studies), each = n), p = stats::plogis(x),
                       y = stats::runif(length(x)) < shapes[[shape]](x))
    curve <- noting_warnings(
      calibration_points(rows, "y", "p", method = "spline", level = 0.95, by = "study")
    )
    places <- c(bottom = 1, middle = 50, `90th point` = 90, top = 100)
    rates <- lapply(places, function(place) {
      points <- curve[sequence(tabulate(curve$study)) == place, ]
      covers(points, shapes[[shape]](stats::qlogis(points$predicted)))
    })
    stats::setNames(rates, paste("calibration_points(): bent spline,", names(places)))
  }
)
rbind(straight, bent)

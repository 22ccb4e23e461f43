#' @rdname autoplot-calibration
#' @exportS3Method ggplot2::autoplot exactroc_net_benefit
autoplot.exactroc_net_benefit <- function(object, type = "net_benefit", ...) {
  series <- read_series(object, ..., prefer = NULL)
  check_choice(type, c("net_benefit", "avoided"))
  needed <- unique(c("threshold", type, "net_benefit", "treat_all"))
  check_result_columns(object, c("predictor", needed), "net_benefit")
  bounded <- type == "net_benefit" && has_intervals(object)
  curves <- read_curves(series, "threshold")
  data <- curve_data(curves, c(needed, if (bounded) c("conf_low", "conf_high")), function(x, i) x)
  view <- decision_view(data, type)
  level <- if (bounded) result_settings(object)$level
  corner <- if (type == "avoided") "right" else "top"
  curve_plot(curves, data, "threshold", type, corner = corner, square = TRUE, list(
    if (bounded) band_layer(data),
    ggplot2::geom_hline(yintercept = 0, colour = plot_ink$guide, linewidth = line_widths$thin),
    if (type == "net_benefit") treat_all_line(data),
    curve_line(data),
    if (nrow(data) > 0) policy_labels(data, type, view),
    ggplot2::scale_x_continuous(labels = show_number, guide = sparse_axis()),
    ggplot2::coord_cartesian(view$x, view$y, default = TRUE),
    ggplot2::labs(
      x = "Risk threshold",
      y = if (type == "avoided") "Net interventions avoided" else "Net benefit"
    ),
    plot_caption(
      if (type == "avoided") "Interventions are per row.",
      sprintf("Pointwise %s%% intervals.", 100 * level)
    )
  ))
}

# The lines for treating all and none are named in the panel, which leaves the legend to the scores.
policy_labels <- function(data, type, view) {
  policies <- list(`Treat all` = 0 * data$threshold)
  if (type == "net_benefit") {
    policies <- list(`Treat all` = data$treat_all, `Treat none` = 0 * data$threshold)
  }
  lines <- Map(function(height, i) {
    replace(data, c(type, ".curve"), list(height, data$.curve + i * max(data$.curve)))
  }, policies, seq_along(policies))
  marks <- Map(function(line, name) {
    # Where it is low in the view and farthest from the other lines, which crowd the left edge.
    others <- c(policies[names(policies) != name], list(data[[type]]))
    room <- do.call(pmin, lapply(others, function(height) abs(height - line[[type]])))
    height <- line[[type]] / max(view$y %||% Inf)
    seen <- line$threshold <= max(view$x %||% Inf) & height > -0.1
    crowded <- name == "Treat none" & line$threshold < sum(range(view$x %||% 0) * c(0.88, 0.12))
    line <- vctrs::vec_slice(line, order(!seen, height > 0.35 | crowded, -room))
    vctrs::vec_cbind(vctrs::vec_slice(line, !duplicated(line$panel)), .label = name)
  }, lines, names(lines))
  label_layer(vctrs::list_unchop(unname(marks)), vctrs::vec_rbind(data, !!!unname(lines)),
              colour = plot_ink$guide)
}

# Scores on the same rows share one line, whose dashes would fill in if it were drawn for each.
# Their own censoring weights set them up to 2% or so apart.
treat_all_line <- function(data) {
  first <- vctrs::vec_slice(data, !duplicated(data$.curve))
  id <- vctrs::vec_group_id(key_table(list(first$panel, split(data$threshold, data$.curve))))
  alike <- abs(first$treat_all - first$treat_all[match(id, id)]) <= 0.02 * abs(first$treat_all)
  repeated <- first$.curve[which(alike & duplicated(id))]
  data <- vctrs::vec_slice(data, !data$.curve %in% repeated & !is.na(data$treat_all))
  lone <- !vctrs::vec_duplicate_detect(data$.curve)
  mapping <- ggplot2::aes(.data$threshold, .data$treat_all, group = .data$.curve)
  list(
    ggplot2::geom_path(mapping, vctrs::vec_slice(data, !lone), inherit.aes = FALSE,
                       colour = plot_ink$guide, linetype = "dashed", linewidth = line_widths$thin),
    if (any(lone)) {
      ggplot2::geom_point(mapping, vctrs::vec_slice(data, lone), colour = plot_ink$guide,
                          inherit.aes = FALSE)
    }
  )
}

# Curves fall without bound as the threshold rises, and say nothing once treating no one is best.
decision_view <- function(data, type) {
  best <- pmax(data$net_benefit, data$treat_all)
  useful <- data$threshold[which(best > max(best, 0, na.rm = TRUE) / 100)]
  if (length(useful) == 0) {
    return(list())
  }
  end <- min(data$threshold[data$threshold > 1.15 * max(useful)], max(data$threshold))
  shown <- vctrs::vec_slice(data, data$threshold <= end)
  top <- max(shown[[type]], shown[["conf_high"]], if (type == "net_benefit") shown$treat_all, 0,
             na.rm = TRUE)
  list(x = c(min(data$threshold), end), y = if (top > 0) c(-0.15 * top, top))
}

# The detection error trade-off plot.

det_plot <- function(curves) {
  deviates <- function(points) {
    points <- vctrs::data_frame(.x = stats::qnorm(points$fpr), .y = -stats::qnorm(points$tpr))
    vctrs::vec_slice(points, is.finite(points$.x) & is.finite(points$.y))
  }
  # A block of ties is straight in the rates, so it bends on these axes.
  data <- curve_data(curves, c("fpr", "tpr"), function(points, i) {
    deviates(fill_steps(thin_points(points)))
  })
  observed <- deviates(curve_data(curves, c("fpr", "tpr")))
  span <- range(observed$.x, observed$.y, stats::qnorm(c(0.05, 0.8)))
  span <- pmin(pmax(span, stats::qnorm(1e-6)), -stats::qnorm(1e-6))
  rates <- c(1e-6, 1e-4, 0.001, 0.01, 0.05, 0.2, 0.5, 0.8, 0.95, 0.99, 0.999)
  axis <- list(breaks = stats::qnorm(rates), labels = show_number(100 * rates),
               guide = sparse_axis())
  curve_plot(curves, data, ".x", ".y", corner = "top", list(
    chance_line(slope = -1),
    curve_line(data),
    do.call(ggplot2::scale_x_continuous, axis),
    do.call(ggplot2::scale_y_continuous, axis),
    square_coordinates(span),
    ggplot2::labs(x = "False-positive rate (%)", y = "False-negative rate (%)")
  ))
}

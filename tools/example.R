# Installs exactroc, runs the README's example and saves its plot.
# Usage, from the top of the checkout: Rscript tools/example.R [roc.png]
source("tools/setup.R")
install_exactroc(suggested = "MASS")

library(exactroc)
print(score_summary(MASS::Pima.te, type, c(glu, bmi), threshold = c(glu = 120, bmi = 30)))
plot <- roc_points(MASS::Pima.te, type, c(glu, bmi, age)) |> autoplot()

file <- c(commandArgs(trailingOnly = TRUE), "roc.png")[[1]]
ggplot2::ggsave(file, plot, width = 4.5, height = 4.5, dpi = 110, bg = "white")
cat("Saved the plot as ", file, "\n", sep = "")

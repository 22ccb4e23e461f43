# Installs exactroc, runs the README's example and saves its plot.
# Usage, from the top of the checkout: Rscript tools/example.R [roc.png]
source("tools/setup.R")
install_exactroc(suggested = "MASS")

library(exactroc)
print(auc_interval(type ~ glu + bmi, MASS::Pima.te))
plot <- roc_points(type ~ glu + bmi, MASS::Pima.te) |> autoplot()
cutoffs <- roc_cutoff(type ~ glu + bmi, MASS::Pima.te)
print(cutoffs[c("predictor", "threshold", "sensitivity", "specificity")])

file <- c(commandArgs(trailingOnly = TRUE), "roc.png")[[1]]
ggplot2::ggsave(file, plot, width = 4.5, height = 4.5, dpi = 110, bg = "white")
cat("Saved the plot as ", file, "\n", sep = "")

# auc_screen() on 1e7 non-zeros in ten groups, beside auc_exact() on 1e7 rows and beside presto or,
# without it, base R's rank(). Writes vignettes/figures/screening.csv.
# Usage, from the top of the checkout, on an idle machine: Rscript bench/screening.R
library(exactroc)
source("bench/timing.R")
options(exactroc.threads = 2, cli.progress_show_after = Inf)
set.seed(1)

# Genes by cells, as single-cell data are stored. A few genes are seen in most cells.
genes <- 1e4
cells <- 2e4
share <- pmin(stats::rlnorm(genes, sdlog = 1.2), 30)
seen <- round(1e7 * share / sum(share))
counts <- Matrix::sparseMatrix(
  rep(seq_len(genes), seen), unlist(lapply(seen, sample.int, n = cells)),
  x = 1 + stats::rgeom(sum(seen), 0.5), dims = c(genes, cells),
  dimnames = list(paste0("gene", seq_len(genes)), paste0("cell", seq_len(cells)))
)
normalised <- counts
normalised@x <- log1p(1e4 * counts@x / rep(Matrix::colSums(counts), diff(counts@p)))
group <- sample(letters[1:10], cells, replace = TRUE)
rows <- scored_rows(1e7)

# The AUCs alone, by ranking each gene's non-zeros, which are all positive.
by_rank <- function(x) {
  x <- Matrix::t(x)
  ranks <- x
  ranks@x <- unlist(lapply(seq_len(genes), function(gene) {
    at <- seq.int(x@p[[gene]] + 1, length.out = seen[[gene]])
    rank(x@x[at]) + (cells - seen[[gene]] - 1) / 2
  }))
  sizes <- c(table(group))
  sums <- as.matrix(Matrix::fac2sparse(group) %*% ranks) + outer(sizes, (cells - seen + 1) / 2)
  c(t((sums - sizes * (sizes + 1) / 2) / (sizes * (cells - sizes))))
}

has_presto <- requireNamespace("presto", quietly = TRUE)
peer <- if (has_presto) function(x) presto::wilcoxauc(x, group)$auc else by_rank
matrices <- list(counts = counts, normalised = normalised)
table <- do.call(rbind, Map(function(x, values) {
  transposed <- Matrix::t(x)
  timed <- time_in_turns(list(
    rows = function() auc_screen(x, group, features = "rows")$auc,
    columns = function() auc_screen(transposed, group)$auc,
    plain = function() auc_exact(rows, "y", "s"), peer = function() peer(x)
  ), c(3, 3, 3, 1), 2)
  ours <- vapply(timed[c("rows", "columns")], `[[`, 0, "seconds")
  data.frame(
    values, features = names(ours), non_zeros = length(x@x), two_threads_s = signif(ours, 3),
    times_auc_exact = signif(ours / timed$plain$seconds, 3),
    peer = if (has_presto) paste("presto", utils::packageVersion("presto")) else "rank() in base R",
    peer_s = signif(timed$peer$seconds, 3), ratio = signif(timed$peer$seconds / ours, 3),
    agrees = isTRUE(all.equal(timed$rows$answer, timed$peer$answer)) &&
      identical(timed$rows$answer, timed$columns$answer)
  )
}, matrices, names(matrices)))
save_figures(table, "screening.csv")

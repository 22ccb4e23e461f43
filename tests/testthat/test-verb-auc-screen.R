# Mostly zeros, with ties, both signs and an infinity; the last feature has no zero.
marker_matrix <- function(seed, n = 45, features = 6) {
  withr::local_seed(seed)
  x <- matrix(round(stats::rnorm(n * features, 0.5), 1) * stats::rbinom(n * features, 1, 0.3), n,
              dimnames = list(NULL, paste0("gene", seq_len(features))))
  x[, features] <- c(-Inf, stats::rnorm(n - 1))
  x
}
kind <- rep(c("b", "c", "a", "c", "c"), 9)

test_that("each group and feature matches its definition", {
  x <- marker_matrix(1)
  x[cbind(c(2, 3, 9), c(1, 1, 4))] <- c(NA, NaN, NA)
  group <- replace(kind, c(3, 7), c(NA, ""))
  result <- expect_warned(auc_screen(x, group, method = "normal"),
                          "3 rows for `gene1`, 2 rows for `gene2`")
  expect_identical(result$group, rep(c("a", "b", "c"), each = 6))
  expect_identical(result$feature, rep(colnames(x), 3))
  for (i in seq_len(nrow(result))) {
    used <- group %in% kind & !is.na(x[, result$feature[[i]]])
    s <- x[used, result$feature[[i]]]
    y <- group[used] == result$group[[i]]
    expect_identical(result$auc[[i]], oracle_auc(y, s))
    peer <- stats::wilcox.test(rank(s)[y], rank(s)[!y], exact = FALSE)
    expect_equal(unlist(result[i, c(4, 6:13)], use.names = FALSE), c(
      peer$p.value, sum(y), sum(!y), mean(s[y] != 0), mean(s[!y] != 0), unname(peer$statistic),
      log10(peer$p.value), mean(s[y]), mean(s[!y])
    ))
  }
  expect_identical(result$p_adjusted[7:12], stats::p.adjust(result$p_value[7:12], "BH"))
})

test_that("every layout of a matrix gives the same result", {
  skip_if_not_installed("Matrix")
  x <- marker_matrix(2)
  x[5, 2] <- NA
  run <- function(x, ...) auc_screen(x, replace(kind, 1, NA), na_rm = TRUE, ...)
  expected <- run(x)
  stored_zeros <- Matrix::Matrix(replace(x, which(x == 0)[1:40], 99), sparse = TRUE)
  stored_zeros@x[stored_zeros@x %in% 99] <- c(0, -0)
  layouts <- list(
    x, Matrix::Matrix(x, sparse = FALSE), stored_zeros, methods::as(stored_zeros, "TsparseMatrix")
  )
  for (layout in layouts) {
    expect_identical(run(layout), expected)
    expect_identical(run(Matrix::t(layout), features = "rows"), expected)
  }
  by_row <- function(x) methods::as(x, "RsparseMatrix")
  expect_identical(run(by_row(stored_zeros)), expected)
  expect_identical(run(by_row(Matrix::t(stored_zeros)), features = "rows"), expected)
  expect_identical(run(as.data.frame(x)), expected)
  whole <- round(x[, 1:5] * 10)
  expect_identical(run(`storage.mode<-`(whole, "integer")), run(whole))
  expect_identical(run(stored_zeros > 0), run(x > 0))
  expect_identical(run(methods::as(Matrix::drop0(stored_zeros[, 3:4]), "nMatrix")),
                   run(x[, 3:4] != 0))
})

test_that("values that a structured matrix does not store are not taken for zeros", {
  skip_if_not_installed("Matrix")
  symmetric <- Matrix::crossprod(Matrix::Matrix(t(marker_matrix(3)[, 1:3]), sparse = TRUE))
  for (x in list(symmetric, Matrix::Diagonal(45), Matrix::tril(symmetric))) {
    expect_identical(auc_screen(x, kind), auc_screen(as.matrix(x), kind))
  }
})

test_that("many waves and very long features agree with the plain count, on any threads", {
  skip_if_not_installed("Matrix")
  withr::local_seed(1)
  for (n in c(2000, 600000)) {
    x <- matrix(round(stats::rnorm(1.2e6), 2), n)
    group <- sample(3, n, replace = TRUE)
    result <- auc_screen(x, group)
    expect_identical(result$auc[result$group == 2], auc_exact_vec(group == 2, x))
    expect_equal(result$p_value[[1]], auc_test(data.frame(s = x[, 1]), !!(group == 1), s)$p_value)
    withr::with_options(list(exactroc.threads = 1), {
      expect_identical(auc_screen(t(x), group, features = "rows"), result)
      expect_identical(auc_screen(Matrix::Matrix(t(x), sparse = TRUE), group, features = "rows"),
                       result)
    })
  }
})

test_that("a sparse matrix too large to be dense is screened", {
  skip_if_not_installed("Matrix")
  n <- 2e5
  x <- Matrix::sparseMatrix(1:n, 1:n, x = 1)
  group <- rep(1:2, n / 2)
  expect_equal(auc_screen(x, group, features = "rows")$auc[1:2], 0.5 + c(1, -1) / n)
  expect_equal(auc_exact_vec(group == 1, x)[1:2], 0.5 + c(1, -1) / n)
})

test_that("directions and alternatives are those of auc_test()", {
  x <- marker_matrix(4)
  direction <- stats::setNames(rep(c("lower", "higher"), 3), colnames(x))
  expect_equal(
    unlist(auc_screen(x, kind, direction = direction, alternative = "greater")[1:6, 3:4]),
    unlist(auc_test(as.data.frame(x), !!(kind == "a"), 1:6, direction = direction,
                    alternative = "greater")[c("auc", "p_value")])
  )
})

test_that("groups keep their type and order, and small cases have the usual answers", {
  x <- cbind(1:4, 0, 7, NA)
  group <- factor(c("z", "a", "a", "a"), c("z", "unused", "a"))
  result <- expect_warned(auc_screen(x, group, na_rm = TRUE), "for `4` in 2 groups")
  expect_identical(result$group, group[rep(1:2, each = 4)])
  expect_identical(result$auc, c(0, 0.5, 0.5, NA, 1, 0.5, 0.5, NA))
  expect_identical(result$p_value[2:4], c(1, 1, NA))
  alone <- expect_warned(auc_screen(x[, 1:2], rep(1, 4)), "none outside")
  expect_identical(alone$auc, c(NA_real_, NA))
  expect_identical(dim(expect_warned(auc_screen(x[, 0], group), "empty")), c(0L, 13L))
  expect_identical(dim(expect_warned(auc_screen(t(x[0, ]), 1[0], features = "rows"), "empty")),
                   c(0L, 13L))
  expect_identical(tidy(result)$term, result$feature)
})

test_that("bad input is refused", {
  x <- marker_matrix(1)
  expect_refused(auc_screen(x, kind[-1]), "each of the 45 rows")
  expect_refused(auc_screen(t(x), kind), "features = \"rows\"")
  expect_refused(auc_screen(x), "are needed")
  expect_refused(auc_screen(x, as.list(kind)), "single values")
  expect_refused(auc_screen(x[, 1], kind), "a matrix of numbers")
  expect_refused(auc_screen(format(x), kind), "a matrix of numbers")
  expect_refused(auc_screen(iris, iris$Species), "Species")
  expect_refused(auc_screen(x, kind, features = "genes"), "features")
  skip_if_not_installed("Matrix")
  broken <- short <- Matrix::Matrix(x, sparse = TRUE)
  broken@i[[1]] <- 45L
  short@x <- short@x[-1]
  expect_refused(auc_screen(broken, kind), "indices")
  expect_refused(auc_screen(broken, 1:6, features = "rows"), "indices")
  expect_refused(auc_screen(short, kind), "not a valid sparse matrix")
})

test_that("auc_exact_vec() gives a sparse matrix the answers of a dense one", {
  skip_if_not_installed("Matrix")
  x <- marker_matrix(5)
  x[4, 2] <- NA
  sparse <- Matrix::Matrix(x, sparse = TRUE)
  truth <- replace(ifelse(kind == "c", "ill", "well"), 1:2, NA)
  rows <- example_rows(1, 45)
  for (weights in list(NULL, rows$count - 1, rows$w, replace(rows$w, 4, 1e200))) {
    run <- function(x) {
      auc_exact_vec(truth, x, positive = "ill", direction = "lower", weights = weights,
                    na_rm = TRUE)
    }
    tolerance <- if (all(weights == round(as.double(weights)))) 0 else 1e-14
    expect_equal(run(sparse), run(x), tolerance = tolerance)
    expect_identical(run(methods::as(sparse, "RsparseMatrix")), run(sparse))
  }
  expect_warned(auc_exact_vec(truth == "ill", sparse), "2 rows for `gene1`, 3 rows for `gene2`")
  expect_identical(auc_exact_vec(kind == "a", sparse[, 1, drop = FALSE]),
                   auc_exact_vec(kind == "a", Matrix::Matrix(x[, 1, drop = FALSE], sparse = FALSE)))
  expect_identical(auc_exact_vec(kind == "a", methods::as(x[, 1], "sparseVector")),
                   auc_exact_vec(kind == "a", x[, 1]))
  expect_identical(auc_exact_vec(kind == "a", sparse[, 0]), double())
  expect_refused(auc_exact_vec(kind == "a", Matrix::t(sparse)), "transpose")
})

test_that("the plot shows the best features of each group", {
  result <- auc_screen(iris[1:4], iris$Species)
  plot <- autoplot(result, top = 2)
  expect_equal(drawn(plot, "Point")$x, result$auc[c(2, 1, 5, 8, 12, 11)])
  expect_identical(plot$data$feature[1], "Sepal.Width")
  expect_text(plot, c("setosa", "virginica", "Sepal.Width", "Petal.Length"))
  expect_text(autoplot(result[0, ]), "AUC against all other groups")
  expect_refused(autoplot(result, top = 0), "top")
  expect_refused(autoplot(result[-3]), "auc")
})

test_that("the plot ranks by evidence, not by an AUC from a few observations", {
  x <- cbind(noise = c(2, 2, rep(NA, 95), 1, 1, 1), real = rep(1:0, each = 50) + 1:100 %% 2,
             absent = rep(0:1, each = 50))
  top <- function(...) {
    result <- auc_screen(x, rep(c("a", "b"), each = 50), na_rm = TRUE, reference = "b", ...)
    expect_text(autoplot(result), "AUC against b")
    expect_identical(autoplot(result[1:9])$data$feature, autoplot(result)$data$feature)
    autoplot(result)$data$feature
  }
  expect_identical(top(), c("real", "noise", "absent"))
  expect_identical(top(alternative = "less")[[1]], "absent")
})

test_that("each comparison is auc_test()'s on its own rows, wherever the largest tie lies", {
  withr::local_seed(1)
  group <- sample(c("a", "b", "c", "d"), 120, TRUE, c(1, 2, 4, 8))
  counts <- matrix(stats::rpois(120 * 12, outer(1 + 2 * (group == "a"), 1:12 / 10)), 120)
  x <- cbind(counts, counts - 1, 0.5 - counts, counts * stats::rnorm(length(counts)))
  x[sample(length(x), 40)] <- NA
  colnames(x) <- paste0("x", 1:48)
  for (reference in list(NULL, "a", "d")) {
    found <- auc_screen(x, group, reference = reference, na_rm = TRUE)
    expect_identical(unique(found$group), setdiff(letters[1:4], reference))
    for (one in unique(found$group)) {
      used <- group %in% c(one, reference %||% group)
      own <- group[used] == one
      alone <- auc_test(as.data.frame(x[used, ]), !!own, 1:48, na_rm = TRUE)
      columns <- c("auc", "statistic", "p_value")
      expect_equal(as.list(found[found$group == one, ])[columns], as.list(alone)[columns])
      expect_equal(found$mean_neg[found$group == one],
                   unname(colMeans(x[used, ][!own, ], na.rm = TRUE)))
    }
  }
})

test_that("batches pool their pairs, and the variances of their tests", {
  x <- marker_matrix(6)
  x[4, 2] <- NA
  batch <- c(NA, rep(c("u", "v"), 20), rep("w", 4))
  for (reference in list(NULL, "b")) {
    found <- expect_warned(
      auc_screen(x, kind, within = batch, reference = reference, method = "normal"), "`within`"
    )
    for (i in seq_len(nrow(found))) {
      rows <- data.frame(y = kind == found$group[[i]], s = x[, found$feature[[i]]], batch)
      rows <- stats::na.omit(rows[rows$y | kind %in% (reference %||% kind), ])
      expect_equal(found$auc[[i]], auc_within(rows, y, s, within = batch)$auc)
      sums <- rowSums(vapply(split(rows, rows$batch), function(part) {
        ranks <- rank(part$s) - (nrow(part) + 1) / 2
        c(sum(ranks[part$y]), sum(ranks^2) * if (nrow(part) > 1) stats::var(part$y) else 0)
      }, c(0, 0)))
      expect_equal(found$p_value[[i]], min(2 * pnorm((0.5 - abs(sums[[1]])) / sqrt(sums[[2]])), 1))
    }
  }
  two <- data.frame(site = batch == "u", run = batch == "w")
  expect_equal(auc_screen(x, kind, within = two, na_rm = TRUE),
               auc_screen(x, kind, within = batch, na_rm = TRUE))
  apart <- expect_warned(auc_screen(x[, 1:2] > 0, kind, within = kind, na_rm = TRUE), "No batch")
  expect_true(all(is.na(apart[c("auc", "p_value", "statistic", "log10_p")])))
  expect_refused(auc_screen(x, kind, within = 1:3), "within")
  expect_refused(auc_screen(x, kind, reference = "z"), "not a value of")
  expect_refused(auc_screen(x, rep(1, 45), reference = 1), "only group")
})

test_that("within batches the test errs a little on the safe side of the exact one", {
  cells <- array(c(3, 2, 17, 478, 2, 9, 8, 381, 1, 0, 29, 570), c(2, 2, 3))
  rows <- expand.grid(group = c("a", "b"), x = 1:0, batch = 1:3)[rep(1:12, cells), ]
  found <- auc_screen(rows["x"], rows$group, within = rows$batch, alternative = "greater")
  hits <- as.matrix(expand.grid(0:5, 0:10, 0:1))
  chance <- Reduce(`*`, lapply(1:3, function(b) {
    stats::dhyper(hits[, b], sum(cells[, 1, b]), sum(cells[, 2, b]), sum(cells[1, , b]))
  }))
  sizes <- apply(cells, 3, sum)
  exact <- sum(chance[hits %*% sizes >= sum(cells[1, 1, ] * sizes)])
  expect_gt(found$p_value[[1]], exact)
  expect_lt(found$p_value[[1]], 3 * exact)
})

test_that("log10_p goes on past the smallest double", {
  found <- auc_screen(cbind(1:4000), rep(1:2, each = 2000))
  expect_identical(found$p_value, c(0, 0))
  z <- (2000^2 - 1) / sqrt(2000^2 * 4001 / 3)
  expect_equal(found$log10_p[[1]], (log(2) + pnorm(-z, log.p = TRUE)) / log(10))
})

test_that("labels that carry the matrix's names are matched by them", {
  x <- marker_matrix(7)
  rownames(x) <- paste0("cell", 1:45)
  named <- function(values) rev(stats::setNames(values, rownames(x)))
  batch <- rep(1:2, c(20, 25))
  expected <- auc_screen(x, kind, within = batch)
  expect_identical(auc_screen(x, named(kind), within = named(batch)), expected)
  labels <- data.frame(kind = named(kind), batch = named(batch), all = 1)
  expect_identical(auc_screen(t(x), labels[1], within = labels[-1], features = "rows"), expected)
  expect_identical(auc_exact_vec(named(kind == "a"), x, weights = named(1:45)),
                   auc_exact_vec(kind == "a", x, weights = 1:45))
  expect_refused(auc_screen(x, stats::setNames(kind, paste0("cell", 2:46))), "one to one")

  rownames(x) <- 1:45
  looked_up <- c(`1` = "b", `2` = "c", `3` = "a")[match(kind, c("b", "c", "a"))]
  expect_identical(auc_screen(x, looked_up), auc_screen(x, kind))
  numbered <- stats::setNames(kind, 45:1)
  expect_identical(auc_screen(data.frame(x, row.names = NULL), numbered), auc_screen(x, kind))
})

test_that("other kinds of matrix are told how to convert", {
  skip_if_not_installed("Matrix")
  other <- methods::setClass("OtherMatrix", list(values = "numeric"), where = environment())()
  expect_refused(auc_screen(other, kind), "as.matrix\\(x\\)")
  expect_refused(auc_exact_vec(kind == "a", other), "as.matrix\\(score\\)")
  vector <- Matrix::sparseVector(1, 3, 45)
  expect_refused(auc_screen(vector, kind), "CsparseMatrix")
  expect_identical(auc_screen(methods::as(vector, "CsparseMatrix"), kind),
                   auc_screen(cbind(as.vector(vector)), kind))
})

test_that("auc_exact_vec() takes a column of truths for each score", {
  x <- marker_matrix(8)[, 1:3]
  truth <- cbind(gene1 = kind == "a", gene2 = kind == "b", gene3 = c(NA, kind[-1] == "c"))
  each <- vapply(colnames(x), function(name) {
    auc_exact_vec(truth[, name], x[, name], weights = 1:45, na_rm = TRUE)
  }, 0)
  run <- function(truth, x, ...) auc_exact_vec(truth, x, weights = 1:45, na_rm = TRUE, ...)
  expect_identical(run(truth, x), each)
  expect_identical(run(truth[, 3:1] + 0, x), each)
  expect_identical(run(ifelse(truth, "in", "out"), x, positive = "in"), each)
  expect_warned(auc_exact_vec(truth, x), "1 row for `gene3`")
  unseen <- expect_warned(run(cbind(truth[, 1:2], gene3 = FALSE), x), "both classes for `gene3`")
  expect_identical(unseen, replace(each, 3, NA))
  expect_refused(run(truth, x[, 1]), "must be one too")
  expect_refused(run(truth[-1, ], x), "44 rows")
  skip_if_not_installed("Matrix")
  sparse <- function(x) Matrix::Matrix(x, sparse = TRUE)
  expect_identical(run(sparse(truth), sparse(x)), each)
})

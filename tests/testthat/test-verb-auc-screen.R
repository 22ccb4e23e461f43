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
  result <- expect_warned(auc_screen(x, group), "3 rows for `gene1`, 2 rows for `gene2`")
  expect_identical(result$group, rep(c("a", "b", "c"), each = 6))
  expect_identical(result$feature, rep(colnames(x), 3))
  for (i in seq_len(nrow(result))) {
    used <- group %in% kind & !is.na(x[, result$feature[[i]]])
    s <- x[used, result$feature[[i]]]
    y <- group[used] == result$group[[i]]
    expect_identical(result$auc[[i]], oracle_auc(y, s))
    expect_equal(unlist(result[i, c(4, 6:9)], use.names = FALSE), c(
      stats::wilcox.test(rank(s)[y], rank(s)[!y], exact = FALSE)$p.value, sum(y), sum(!y),
      mean(s[y] != 0), mean(s[!y] != 0)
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
  expect_identical(run(`storage.mode<-`(round(x[, 1:5] * 10), "integer")), run(x[, 1:5]))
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
  expect_identical(dim(expect_warned(auc_screen(x[, 0], group), "empty")), c(0L, 9L))
  expect_identical(dim(expect_warned(auc_screen(t(x[0, ]), 1[0], features = "rows"), "empty")),
                   c(0L, 9L))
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
  best <- unlist(tapply(result$auc, result$group, function(auc) sort(auc, TRUE)[1:2]))
  expect_equal(drawn(plot, "Point")$x, unname(best))
  expect_identical(plot$data$feature[1], "Sepal.Width")
  expect_text(plot, c("setosa", "virginica", "Sepal.Width", "Petal.Length"))
  expect_text(autoplot(result[0, ]), "AUC against all other groups")
  expect_refused(autoplot(result, top = 0), "top")
  expect_refused(autoplot(result[-3]), "auc")
})

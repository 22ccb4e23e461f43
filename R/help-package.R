#' @description
#' Start with [auc_interval()], [roc_points()], [roc_cutoff()], [score_summary()] and
#' [score_compare()]. They take columns of a data frame, vectors, a formula or a fitted model, as
#' [exactroc-conventions] says, and return a tibble.
#'
#' @section Threads:
#' The number of threads is `options(exactroc.threads = k)`, else what was given to
#' [RcppParallel::setThreadOptions()], else the cores this process may use. It never exceeds
#' `OMP_THREAD_LIMIT`, or 2 under `R CMD check`, and is 1 inside a forked child such as
#' [parallel::mclapply()] makes. No result depends on it, to the bit.
#'
#' Vector instructions (AVX2) are used where the processor has them.
#' `options(exactroc.simd = FALSE)` selects the portable loops, which give the same results.
#'
#' @examples
#' old <- options(exactroc.threads = 1)
#' auc_exact(mtcars, am, drat)
#' options(old)
#' @keywords internal
#' @useDynLib exactroc, .registration = TRUE
#' @importFrom Rcpp evalCpp
#' @importFrom RcppParallel RcppParallelLibs
#' @importFrom rlang .data %||%
"_PACKAGE"

#' @importFrom generics tidy
#' @export
generics::tidy

library(testthat)
library(exactroc)

test_check("exactroc")

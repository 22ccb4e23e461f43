# What tools/example.R and tools/test.R share: installing this checkout and the packages it needs.
# Base R only, since nothing else can be assumed yet.

# The minimum version of each package in some fields of DESCRIPTION.
requirements <- function(fields) {
  entries <- trimws(unlist(strsplit(stats::na.omit(read.dcf("DESCRIPTION", fields)[1, ]), ",")))
  versions <- ifelse(grepl(">=", entries), gsub(".*>=\\s*|\\)", "", entries), "0.0")
  stats::setNames(versions, sub("\\s*\\(.*", "", entries))
}

# Reads DESCRIPTION files and loads nothing, so that packages can still be upgraded.
unmet <- function(required) {
  met <- vapply(names(required), function(package) {
    nzchar(system.file(package = package)) && utils::packageVersion(package) >= required[[package]]
  }, NA)
  unique(names(required)[!met])
}

use_writable_library <- function() {
  if (file.access(.libPaths()[[1]], 2) != 0) {
    personal <- path.expand(strsplit(Sys.getenv("R_LIBS_USER"), .Platform$path.sep)[[1]][[1]])
    dir.create(personal, recursive = TRUE, showWarnings = FALSE)
    .libPaths(c(personal, .libPaths()))
  }
}

repositories <- function() {
  repos <- getOption("repos")
  if (length(repos) == 0) {
    repos <- c(CRAN = "@CRAN@")
  }
  replace(repos, repos == "@CRAN@", utils::getCRANmirrors(local.only = TRUE)$URL[[1]])
}

install_missing <- function(required) {
  if (length(unmet(required)) > 0) {
    utils::install.packages(unmet(required), repos = repositories(), Ncpus = cores())
  }
  if (length(unmet(required)) > 0) {
    stop("Could not install ", toString(unmet(required)), "; see the messages above.",
         call. = FALSE)
  }
}

# Building RcppParallel 6 needs CMake. Without it, take the last release that does not.
avoid_cmake <- function() {
  installed <- function() nzchar(system.file(package = "RcppParallel"))
  if (.Platform$pkgType == "source" && !nzchar(Sys.which("cmake")) && !installed()) {
    archive <- "/Archive/RcppParallel/RcppParallel_5.1.10.tar.gz"
    for (url in paste0(utils::contrib.url(repositories(), "source"), archive)) {
      try(utils::install.packages(url, repos = NULL, type = "source"))
      if (installed()) break
    }
  }
}

cores <- function() {
  min(max(parallel::detectCores(), 1, na.rm = TRUE), 8)
}

# The files that make the package. Object files suit one R only, and are left out.
source_files <- function() {
  folders <- list.files(c("R", "inst", "man", "src"), recursive = TRUE, full.names = TRUE)
  c("DESCRIPTION", "LICENSE", "NAMESPACE", folders[!grepl("[.](o|so|dll)$", folders)])
}

# Lines that differ whenever an installation of these files would.
fingerprint <- function(files) {
  linked <- names(requirements("LinkingTo"))
  versions <- vapply(linked, function(package) format(utils::packageVersion(package)), "")
  c(R.version.string, paste(linked, versions), paste(tools::md5sum(files), files))
}

# From a copy, which keeps object files out of the checkout.
install_files <- function(files) {
  copies <- file.path(tempfile(), "exactroc", files)
  lapply(unique(dirname(copies)), dir.create, recursive = TRUE, showWarnings = FALSE)
  file.copy(files, copies)
  arguments <- c("CMD", "INSTALL", shQuote(dirname(copies[[1]])))
  if (system2(file.path(R.home("bin"), "R"), arguments) != 0) {
    stop("Could not install exactroc; see the messages above.", call. = FALSE)
  }
}

# `suggested` names the suggested packages that are needed too.
install_exactroc <- function(suggested = character()) {
  use_writable_library()
  Sys.setenv(R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep))
  if (!nzchar(Sys.getenv("MAKEFLAGS"))) {
    Sys.setenv(MAKEFLAGS = paste0("-j", cores()))
  }
  avoid_cmake()
  install_missing(c(requirements(c("Imports", "LinkingTo")), requirements("Suggests")[suggested]))
  files <- source_files()
  sources <- fingerprint(files)
  stamp <- file.path(.libPaths()[[1]], "exactroc", "installed-from")
  if (file.exists(stamp) && identical(readLines(stamp), sources)) {
    message("exactroc is already installed from these sources.")
  } else {
    install_files(files)
    writeLines(sources, stamp)
  }
}

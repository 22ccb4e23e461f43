# From a report's results to its file. Nothing is evaluated on the way: the page is Markdown in
# which users' text is spelt as character references, and pandoc converts it.

check_pandoc <- function() {
  check_package("rmarkdown", "to write a report")
  if (!rmarkdown::pandoc_available("2.0")) {
    stop_file(c(
      "A report needs pandoc 2.0 or later, and none was found.",
      i = "Install pandoc, or run R from RStudio, which includes it."
    ))
  }
}

write_report <- function(report, notes, file) {
  folder <- tempfile("exactroc-report-")
  dir.create(folder)
  on.exit(unlink(folder, recursive = TRUE))
  word <- grepl("x$", file, ignore.case = TRUE)
  figures <- notes$watch(report_figures(report, folder, dpi = if (word) 300 else 150))
  writeLines(report_page(report, figures, notes$texts()), file.path(folder, "report.md"))
  output <- convert_report(folder, if (word) "docx" else "html5")
  # A copy beside the target can be renamed over it, so a full disk never leaves half a report.
  beside <- tempfile(".exactroc-", dirname(file))
  on.exit(unlink(beside, expand = FALSE), add = TRUE)
  if (!suppressWarnings(file.copy(output, beside) && file.rename(beside, file))) {
    stop_file(c(
      "Can't write {.arg file} {show_text(file, 200)}.",
      i = "Close it if it is open in another program, and check that the disk has room."
    ))
  }
}

convert_report <- function(folder, format) {
  assets <- system.file("report", package = "exactroc", mustWork = TRUE)
  file.copy(list.files(assets, full.names = TRUE), folder, copy.mode = FALSE)
  options <- if (format == "html5") {
    embed <- if (rmarkdown::pandoc_available("2.19")) "--embed-resources" else "--self-contained"
    c("--standalone", embed, "--template", "page.html")
  } else {
    c("--lua-filter", "small-tables.lua")
  }
  output <- paste0("report.", format)
  with_exactroc_errors(
    rmarkdown::pandoc_convert(
      "report.md", format, "markdown-raw_html-raw_tex-tex_math_dollars-smart-citations", output,
      options = c(options, "--wrap=none"), wd = folder
    ),
    "pandoc could not convert the report.",
    "file"
  )
  file.path(folder, output)
}

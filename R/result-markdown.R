# Markdown for knitted tables and reports.

# Markdown that reads as `text` and as nothing else, in ASCII whatever the locale. Whatever could be
# markup becomes a character reference, which leaves the signs of a number and its interval.
md_text <- function(text) {
  text <- trimws(gsub("[\001-\037\177]", " ", as_utf8(paste(text))))
  markup <- "[^A-Za-z0-9 ,/%=.()-]|[.-](?![0-9])|^[(]|^[A-Za-z0-9]*\\K[)]"
  risky <- gregexpr(markup, text, perl = TRUE)
  regmatches(text, risky) <- lapply(regmatches(text, risky), function(found) {
    sprintf("&#%d;", utf8ToInt(paste(found, collapse = "")))
  })
  text
}

# `labels` and `numbers` are named lists of text columns, to align left and right. The dashes under
# the header set the widths, which Word needs.
md_table <- function(labels, numbers) {
  columns <- c(labels, numbers)
  widths <- unlist(Map(function(column, name) {
    max(nchar(c(as_utf8(paste(column)), strsplit(as_utf8(name), " ")[[1]]), "width"), 1)
  }, columns, names(columns)))
  # Where the page is too narrow for everything, long cells wrap at their spaces.
  widths <- pmin(widths, if (sum(widths + 2) > 110) 14 else 26) + 4
  left <- seq_along(columns) <= length(labels)
  rule <- paste0(ifelse(left, ":", "-"), strrep("-", 6 * widths), ifelse(left, "-", ":"))
  # In Word an empty cell keeps the body's larger type, and makes its row taller.
  cells <- lapply(columns, function(column) sub("^$", "&#160;", md_text(column)))
  rows <- do.call(paste, c(unname(cells), sep = " | "))
  header <- paste(md_text(names(columns)), collapse = " | ")
  paste("|", c(header, paste(rule, collapse = " | "), rows), "|", collapse = "\n")
}

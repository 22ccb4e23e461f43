# Values as messages show them.

# Quotes text and escapes what cannot be seen, so that look-alike labels can be told apart.
show_text <- function(text, width = 40) {
  text <- as_utf8(text)
  long <- which(nchar(text) > width)
  text[long] <- paste0(substr(text[long], 1, width), "...")
  shown <- encodeString(text, quote = "\"")
  for (code in unseen_characters) {
    shown <- gsub(intToUtf8(code), sprintf("\\u%04x", code), shown, fixed = TRUE)
  }
  loose <- which(text != composed(text))
  accents <- gregexpr("\\p{M}", shown[loose], perl = TRUE)
  regmatches(shown[loose], accents) <- lapply(regmatches(shown[loose], accents), function(marks) {
    sprintf("\\u%04x", vapply(marks, utf8ToInt, 0L))
  })
  shown
}

# A column's name, or an expression's text, as it is typed in a call.
as_code <- function(name) {
  is_code <- tryCatch(is.language(str2lang(name)), error = function(error) FALSE)
  if (is_code) name else encodeString(name, quote = "`")
}

show_count <- function(n) {
  format(n, big.mark = ",", scientific = FALSE, trim = TRUE, decimal.mark = ".")
}

# The first few of `items`, of which there are `total`, as one string.
show_some <- function(items, most = 5, total = length(items)) {
  more <- if (total > most) paste(show_count(total - most), "more")
  paste(c(utils::head(items, most), more), collapse = ", ")
}

show_value <- function(value) {
  if (is.atomic(value) && !is.object(value) && length(value) %in% 1:4) {
    show_some(if (is.character(value)) show_text(value) else as.character(value))
  } else {
    cli::format_inline("{.obj_type_friendly {value}}")
  }
}

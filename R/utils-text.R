# Text as it comes out of files.

# Spaces and invisible marks beyond ASCII: no-break, typographic, zero-width, full-width, and the
# byte-order mark.
unseen_characters <- c(0x85, 0xa0, 0x1680, 0x2000:0x200f, 0x2028, 0x2029, 0x202f, 0x205f, 0x2060,
                       0x3000, 0xfeff)

# Valid UTF-8. Bytes that are not text in any declared encoding are spelt out, as in "<e9>".
as_utf8 <- function(text) {
  text <- as.character(text)
  if (!l10n_info()[["Latin-1"]] && length(text) > 0) {
    undeclared <- Encoding(text) %in% c("unknown", "bytes") & validUTF8(text)
    Encoding(text)[undeclared] <- "UTF-8"
  }
  iconv(enc2utf8(text), "UTF-8", "UTF-8", sub = "byte")
}

trim_text <- function(text) {
  trimws(text, whitespace = paste0("[ \t\r\n\f\v", intToUtf8(unseen_characters), "]"))
}

# An accented letter can be stored as one character, or as a letter and an accent.
composed <- function(text) {
  utf8::utf8_normalize(as_utf8(text))
}

# What is left when letter case, surrounding white space and Unicode composition are ignored.
plain_spelling <- function(text) {
  tolower(trim_text(composed(text)))
}

is_plain_number <- function(text) {
  grepl("^[-+]?(([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?|[Ii]nf(inity)?)$", text)
}

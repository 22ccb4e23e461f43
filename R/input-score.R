# Scores, in a form that the C++ core reads in place wherever the column is already numeric.

read_score <- function(column) {
  values <- mask_user_missing(column$values)
  if (is.character(values)) {
    return(parse_numbers(values, column$name, "score"))
  }
  if (is.factor(values) && !is.ordered(values)) {
    stop_score(c(
      "{.arg score} {.var {column$name}} is an unordered factor, with levels
       {show_some(show_text(levels(values)), 3)}.",
      if (nlevels(values) == 2) two_label_remedies(levels(values), column$name),
      i = "If the levels are ranks, use {.code ordered(x, levels = ...)} with the lowest first.",
      i = "If they are numbers, use {.code as.numeric(as.character(x))}."
    ))
  }
  if (is.ordered(values) && anyNA(levels(values))) {
    is.na(values) <- is.na(as.character(values))
  }
  values
}

two_label_remedies <- function(labels, name) {
  yes <- labels[conventional_positive(labels) %||% 2]
  test <- gsub("([{}])", "\\1\\1", paste(as_code(name), "==", show_text(yes, 200)))
  c(i = "If these are predicted classes, give the model itself, or ask it for probabilities:
         {.code predict(fit, data, type = \"prob\")}.",
    i = paste0("For a test that says yes or no, give its positive result: `", test, "`."))
}

parse_numbers <- function(values, name, arg) {
  text <- as.vector(unclass(values))
  # Most text needs no repair, and the repair is the slow part.
  untidy <- which(!is.na(text) & !grepl("^[-+.0-9eE]+$", text, useBytes = TRUE))
  text[untidy] <- trim_text(as_utf8(text[untidy]))
  text[text %in% c("", "NA", "NaN")] <- NA
  offending <- which(!is.na(text) & !is_plain_number(text))
  if (length(offending) > 0) {
    stop_score(c(
      "{.arg {arg}} {.var {name}} is text, and {show_text(text[[offending[[1]]]])} in row
       {offending[[1]]} is not a plain number.",
      if (arg == "score" && length(unique(text[offending])) == 2) {
        two_label_remedies(unique(text[offending]), name)
      },
      i = number_remedy(text[[offending[[1]]]])
    ))
  }
  inform_exactroc("Converted {.arg {arg}} {.var {name}} from text to numbers.")
  numbers <- as.double(text)
  if (arg == "score" && any(abs(numbers) >= 2^53, na.rm = TRUE)) {
    numbers <- keep_long_integers(text, numbers, name)
  }
  structure(numbers, dim = dim(values), dimnames = dimnames(values))
}

# From 2^53 on, a double holds only some of the whole numbers.
keep_long_integers <- function(text, numbers, name) {
  whole <- grepl("^[-+]?[0-9]+$", text)
  long <- which(whole & abs(numbers) >= 2^53)
  digits <- sub("^[-+]?0*", "", text[long])
  if (all(digits == sprintf("%.0f", abs(numbers[long])))) {
    return(numbers)
  }
  if (all(whole | is.na(text)) && all(abs(numbers[long]) < 2^63)) {
    check_package("bit64", "to read whole numbers of more than 15 digits")
    return(bit64::as.integer64(text))
  }
  distinct <- long[!duplicated(paste(sign(numbers[long]), digits))]
  tied <- distinct[duplicated(numbers[distinct])]
  if (length(tied) > 0) {
    stop_score(c(
      "{.arg score} {.var {name}} is text, and {show_text(text[[tied[[1]]]])} in row {tied[[1]]} has
       too many digits to be told from other values.",
      i = "Whole numbers are exact below 2^63, in a column that has no others. Give their ranks."
    ))
  }
  numbers
}

number_remedy <- function(text) {
  if (grepl("^[-+]?[0-9. ]*,[0-9]", text)) {
    "For decimal commas read the file with {.fn read.csv2} or {.code dec = \",\"}; remove commas
     that separate thousands."
  } else if (grepl("^[<>\u2264\u2265]", text)) {
    "Replace values beyond a detection limit by a number below, or above, all measured ones."
  } else {
    "Convert such values to numbers or to {.code NA}; for ranked categories use {.fn ordered}."
  }
}

# Scores whose numbers mean little alone, so that thresholds are also given as text.
has_score_labels <- function(score) {
  inherits(score, c("ordered", "Date", "POSIXct", "difftime", "integer64"))
}

# One direction for each predictor, by name.
read_direction <- function(direction, predictors) {
  if (!is.character(direction) || length(direction) == 0 ||
        anyNA(match(direction, c("higher", "lower")))) {
    if (isTRUE(direction %in% c("<", ">", "auto"))) {
      stop_call(c(
        "{.arg direction} must be \"higher\" or \"lower\", and is never guessed.",
        i = "pROC's \"<\" is {.code direction = \"higher\"}, and its \">\" is
             {.code direction = \"lower\"}."
      ))
    }
    stop_argument("direction", "\"higher\" or \"lower\"", direction)
  }
  if (is.null(names(direction)) && length(direction) == 1) {
    return(`names<-`(rep(direction, length(predictors)), predictors))
  }
  given <- rlang::names2(direction)
  if (anyDuplicated(given) || !all(given %in% predictors)) {
    stop_call(c(
      "{.arg direction} must be one value, or have values named after the scores, each score once.",
      x = "The scores are {show_some(show_text(predictors))}; its names are
           {show_some(show_text(given))}."
    ))
  }
  chosen <- unname(direction)[match(predictors, given)]
  rlang::set_names(replace(chosen, is.na(chosen), "higher"), predictors)
}

# The text on both sides of a forest plot. It is written by the axes' guides, and so outlasts a new
# scale that renames, sorts or drops the rows.

# On the left, each row's label and then its `notes`.
name_axis <- function(notes, roomy) {
  worded_axis(function(rows, labels, scale) {
    if (!is.character(labels)) {
      return(labels)
    }
    kept <- which(labels == rows)
    labels[kept] <- rename_parts(labels[kept], scale$labels)
    if (roomy) {
      labels[kept] <- wrap_text(labels[kept], 16)
    }
    note <- notes[rows] %||% rep(NA, length(rows))
    note <- ifelse(is.na(note), "", sprintf("(%s)", note))
    join_labels(labels, note, if (roomy) "\n" else " ")
  }, check.overlap = !roomy)
}

# A row's name may hold groups and scores, and a scale's named `labels` rename each of those.
rename_parts <- function(names, labels) {
  if (is.character(labels) && !is.null(names(labels))) {
    joints <- gregexpr(", |: | - ", names)
    parts <- regmatches(names, joints, invert = TRUE)
    regmatches(names, joints, invert = TRUE) <- lapply(parts, function(parts) {
      ifelse(parts %in% names(labels), labels[parts], parts)
    })
  }
  names
}

# On the right, each row's numbers. Two short lines leave the intervals more room than a long one.
number_axis <- function(data, roomy) {
  bounds <- bounds_text(data[[".low"]], data[[".high"]], data$.digits)
  estimate <- ifelse(is.na(data$.estimate) & bounds != "", "",
                     fixed_text(data$.estimate, data$.digits))
  text <- if (roomy) {
    join_labels(join_labels(estimate, data$.note), bounds, "\n")
  } else {
    join_labels(join_labels(estimate, bounds, " "), data$.note)
  }
  names <- as.character(data$.row)
  worded_axis(function(rows, labels, scale) text[match(rows, names)], title = NULL,
              check.overlap = !roomy)
}

# An axis whose text is `reword(values, labels, scale)`. Guides became objects in ggplot2 3.5.
worded_axis <- function(reword, ...) {
  guide <- ggplot2::guide_axis(...)
  if (!inherits(guide, "ggproto")) {
    return(structure(c(guide, reword = reword), class = c("exactroc_axis", class(guide))))
  }
  ggplot2::ggproto(NULL, guide, extract_key = function(scale, ...) {
    reword_key(guide$extract_key(scale, ...), reword, scale)
  })
}

#' @exportS3Method ggplot2::guide_train exactroc_axis
guide_train.exactroc_axis <- function(guide, scale, aesthetic = NULL) { # nolint: object_name.
  guide <- NextMethod()
  guide$key <- reword_key(guide$key, guide$reword, scale)
  guide
}

reword_key <- function(key, reword, view) {
  if (NROW(key) > 0) {
    key$.label <- reword(as.character(key$.value), key$.label, view$scale)
  }
  key
}

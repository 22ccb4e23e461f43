# Labels for points on curves. Their places are chosen on the page, where the size of the text is
# known: as near as can be to the point, and clear of the curves, the points and each other.

# `marks` have a `.label`, the most important first. `lines` are the paths to keep clear of, by
# `.curve`, and `corner` the lines of text in the lower right corner. `...` are fixed aesthetics.
label_layer <- function(marks, lines, corner = NULL, ...) {
  ggplot2::layer(
    geom = label_geom, stat = "identity", position = "identity", show.legend = FALSE,
    data = vctrs::vec_rbind(marks, lines), mapping = ggplot2::aes(label = .data$.label),
    params = list(corner = corner, ...)
  )
}

label_geom <- ggplot2::ggproto(
  "GeomRocLabel", ggplot2::Geom,
  required_aes = c("x", "y"),
  default_aes = ggplot2::aes(colour = "black", label = NA),
  handle_na = function(data, params) data[!is.na(data$x) & !is.na(data$y), ],
  draw_panel = function(data, panel_params, coord, corner = NULL, font = NULL) {
    data <- coord$transform(data, panel_params)
    marks <- data[!is.na(data$label) & data$x >= 0 & data$x <= 1 & data$y >= 0 & data$y <= 1, ]
    if (nrow(marks) == 0) {
      return(ggplot2::zeroGrob())
    }
    grid::gTree(
      marks = marks, lines = data[is.na(data$label), ], corner = corner, gp = panel_font(font),
      children = grid::gList(label_text_grob(marks, marks$x, marks$y, "npc")),
      cl = "exactroc_labels"
    )
  }
)

# A light colour that does for a line is darkened for text.
label_text_grob <- function(marks, x, y, units) {
  ink <- grDevices::rgb(t(0.7 * grDevices::col2rgb(marks$colour)), maxColorValue = 255)
  grid::textGrob(marks$label, x, y, default.units = units, gp = grid::gpar(col = ink))
}

#' @exportS3Method grid::makeContent exactroc_labels
makeContent.exactroc_labels <- function(x) { # nolint: object_name.
  size <- panel_size()
  in_mm <- function(data) replace(data, c("x", "y"), list(data$x * size[[1]], data$y * size[[2]]))
  marks <- in_mm(x$marks)
  marks$width <- text_widths(marks$label)
  corner <- if (length(x$corner) > 0) note_box(x$corner)$extent else c(0, 0)
  marks <- place_labels(marks, in_mm(x$lines), size, corner)
  led <- marks[marks$gap > label_gaps[[2]], ]
  grid::setChildren(x, grid::gList(
    if (nrow(led) > 0) {
      grid::segmentsGrob(led$x, led$y, led$near_x, led$near_y, default.units = "mm",
                         gp = grid::gpar(col = led$colour, lwd = 0.6))
    },
    if (nrow(marks) > 0) label_text_grob(marks, marks$text_x, marks$text_y, "mm")
  ))
}

# In mm: the side of a square of the page that is free or taken, and how far a label may go.
label_square <- 0.4
label_gaps <- c(1.2, 1.9, 3, 4.5, 6, 8, 11, 14, 18)

# `marks` with a place for each label. In a crowd, those for which there is no room are left out.
place_labels <- function(marks, lines, size, corner) {
  squares <- ceiling(size / label_square)
  written <- matrix(FALSE, squares[[1]], squares[[2]])
  written[squares_of(size[[1]] - corner[[1]], size[[1]], squares[[1]]),
          squares_of(0, corner[[2]], squares[[2]])] <- TRUE
  taken <- written
  taken[path_squares(lines$x, lines$y, lines$group, squares)] <- TRUE
  for (i in seq_len(nrow(marks))) {
    taken[squares_of(marks$x[[i]] - 0.8, marks$x[[i]] + 0.8, squares[[1]]),
          squares_of(marks$y[[i]] - 0.8, marks$y[[i]] + 0.8, squares[[2]])] <- TRUE
  }
  places <- vector("list", nrow(marks))
  for (i in seq_len(nrow(marks))) {
    place <- free_place(label_places(marks[i, ], size, crowded = i > 40), taken, written)
    if (!is.null(place)) {
      taken[place$across, place$up] <- written[place$across, place$up] <- TRUE
      taken[place$leader] <- TRUE
      places[[i]] <- place$row
    }
  }
  none <- label_places(marks[1, ], size, FALSE)[0, ]
  vctrs::vec_rbind(none, !!!places)
}

# The places that one mark's label could take within the panel, the best first: near, and below and
# to the right, where a useful curve leaves room.
label_places <- function(mark, size, crowded) {
  turns <- c(-2, 6, -1, -3, 5, 7, 0, -4, 4, 8, 1, -5, 3, -7, 2, -6) / 8
  gap <- rep(label_gaps[if (crowded) 1:2 else TRUE], each = length(turns))
  places <- vctrs::vec_cbind(
    mark, gap = gap, near_x = mark$x + gap * cospi(turns), near_y = mark$y + gap * sinpi(turns),
    half_width = mark$width / 2 + 0.3, half_height = 0.45 * font_size() / ggplot2::.pt
  )
  side <- function(part) pmax(pmin(2 * part, 1), -1)
  inside <- function(at, half, end) pmax(pmin(at, end - half), half)
  places$text_x <- inside(places$near_x + side(cospi(turns)) * places$half_width,
                          places$half_width, size[[1]])
  places$text_y <- inside(places$near_y + side(sinpi(turns)) * places$half_height,
                          places$half_height, size[[2]])
  vctrs::vec_slice(places, places$near_x >= 0 & places$near_x <= size[[1]] &
                     places$near_y >= 0 & places$near_y <= size[[2]])
}

free_place <- function(places, taken, written) {
  for (i in seq_len(nrow(places))) {
    across <- squares_of(places$text_x[[i]] - places$half_width[[i]],
                         places$text_x[[i]] + places$half_width[[i]], nrow(taken))
    up <- squares_of(places$text_y[[i]] - places$half_height[[i]],
                     places$text_y[[i]] + places$half_height[[i]], ncol(taken))
    if (!any(taken[across, up])) {
      row <- vctrs::vec_slice(places, i)
      leader <- path_squares(c(row$x, row$near_x), c(row$y, row$near_y), c(1, 1), dim(taken))
      if (row$gap <= label_gaps[[2]] || !any(written[leader])) {
        return(list(row = row, across = across, up = up, leader = leader))
      }
    }
  }
  NULL
}

squares_of <- function(from, to, count) {
  max(1, ceiling(from / label_square)):min(count, max(1, ceiling(to / label_square)))
}

# The squares that paths cross, as a matrix of indices.
path_squares <- function(x, y, path, count) {
  sorted <- order(path)
  ends <- cbind(x, y)[sorted, , drop = FALSE] / label_square
  from <- which(diff(path[sorted]) == 0)
  step <- ends[from + 1, , drop = FALSE] - ends[from, , drop = FALSE]
  pieces <- pmin(ceiling(2 * pmax(abs(step[, 1]), abs(step[, 2]))) + 1, 1e4)
  each <- rep(seq_along(from), pieces)
  part <- sequence(pieces) / pieces[each]
  at <- ends[from[each], , drop = FALSE] + step[each, , drop = FALSE] * part
  at <- ceiling(rbind(ends, at))
  at[at[, 1] >= 1 & at[, 1] <= count[[1]] & at[, 2] >= 1 & at[, 2] <= count[[2]], , drop = FALSE]
}

# The study that a verb would read from these arguments.
study_of <- function(data, truth, score, ..., cluster = NULL, weight_type = NULL, positive = NULL,
                     direction = "higher", weights = NULL, by = NULL, na_rm = FALSE) {
  read_study("pairs", interval = !is.null(weight_type))
}

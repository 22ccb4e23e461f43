# What readers' estimates have in common because they read the same cases.

# `rows` are a measure's, one for each reader and `pool`. Returns by pool the mean `covariance`
# between two readers, if it is positive, and the factor that turns their `counts` into cases.
reader_covariance <- function(rows, pool, measure, analysis) {
  study <- analysis$study
  derivatives <- if (has_variance(measure)) measure_derivatives(measure, analysis)
  found <- list(covariance = rep(NA_real_, attr(pool, "n")), counts = double(attr(pool, "n")))
  series <- vctrs::vec_group_loc(rows[series_columns(rows)])
  for (at in series$loc) {
    terms <- list(cell_influence(rows$cell[at], at, derivatives, analysis))
    if (!is.null(rows[["other"]])) {
      terms[[2]] <- cell_influence(rows$other[at], at, derivatives, analysis, -1)
    }
    read <- vctrs::list_unchop(terms)
    read$pool <- pool[read$reader]
    pools <- unique(pool[at])
    stratified <- measure$by_class && !has_horizons(study)
    found$covariance[pools] <- mean_covariance(read, tabulate(pool), stratified, study)[pools]
    distinct <- function(keys) {
      kept <- vctrs::vec_unique_loc(read[keys])
      sum_by(read$weight[kept], read$pool[kept], length(found$counts))[pools]
    }
    found$counts[pools] <- ratio(distinct(c("pool", "case")), distinct(c("reader", "case")))
  }
  found
}

# The rows of data behind `cells`, which have one score. `readers` numbers each cell's reader.
cell_influence <- function(cells, readers, derivatives, analysis, sign = 1) {
  study <- analysis$study
  score <- cell_predictor(study, cells[[1]])
  rows <- sampled_rows(only_predictor(study, score))
  # Independent copies add their squares, so together they weigh the root of their number.
  weight <- if (counts_copies(study)) sqrt(rows$sampled) else rows$sampled
  read <- vctrs::data_frame(
    reader = readers[match(rows$group, cell_group(study, cells))],
    case = analysis$case[rows$row], unit = analysis$over$unit[rows$row],
    positive = rows$positive, weight = rows$sampled,
    influence = sign * weight * (derivatives[[score]] %||% NA)
  )
  vctrs::vec_slice(read, !is.na(read$reader) & rows$sampled > 0)
}

# A unit's influence summed over readers has the readers' variances and covariances in its square.
# Taking the variances away leaves the covariances, whichever cases each reader had.
mean_covariance <- function(read, readers, stratified, study) {
  second <- stratified & !read$positive
  by_unit <- function(keys) {
    unit <- vctrs::vec_group_id(read[keys])
    total <- function(values) sum_by(values, unit, attr(unit, "n"))
    first <- !duplicated(unit)
    pos <- total(read$influence * !second)
    neg <- total(read$influence * second)
    copies <- if (counts_copies(study)) read$weight[first] else 1
    lapply(list(
      squares_pos = pos^2, squares_neg = neg^2, products = pos * neg, units = copies + 0 * pos,
      units_pos = copies * (total(!second) > 0), units_neg = copies * (total(second) > 0)
    ), sum_by, read$pool[first], length(readers))
  }
  moments <- by_unit(c("pool", "unit"))
  own <- by_unit(c("reader", "unit"))
  sums <- c("squares_pos", "squares_neg", "products")
  moments[sums] <- Map(function(all, own) (all - own) / (readers * (readers - 1)), moments[sums],
                       own[sums])
  variance_of(do.call(new_moments, moments))
}

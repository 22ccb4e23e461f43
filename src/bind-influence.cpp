// Rows for estimators written in R, and the way back from their influence to moments.
#include <algorithm>
#include <string>

#include "bind-gathered.h"
#include "bind-moments.h"
#include "bind-statistics.h"
#include "stats/area-derivatives.h"
#include "stats/influence.h"

using namespace exactroc;

namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 15;

// Calls `use(i, side)` for each row, of which the first score says whether it is in use.
template <typename Use>
void for_sides(const Rows& rows, Executor& executor, const Use& use) {
  executor.for_ranges(
      rows.size, kRowsPerTask, [&](std::size_t begin, std::size_t end, Executor& local) {
        Scratch::Frame frame(local.scratch());
        auto* sides = frame.take<Side>(end - begin);
        read_rows(rows, begin, end - begin, local.kernels(), frame.take<Key>(end - begin), sides);
        for (std::size_t i = begin; i < end; ++i) {
          use(i, sides[i - begin]);
        }
      });
}

// A double for each row of every group, from R.
const double* by_row(SEXP derivative, std::size_t rows) {
  if (TYPEOF(derivative) != REALSXP || static_cast<std::size_t>(Rf_xlength(derivative)) != rows) {
    Rcpp::stop("a derivative needs a double for each row");
  }
  return REAL_RO(derivative);
}

// The group's rows in their `strata`, as yet without an estimate.
Influence stratify(const Rows& rows, const std::string& strata, Executor& executor) {
  const bool by_class = strata == "classes";
  const bool pooled = strata == "pooled";
  Influence influence;
  influence.side = Buffer<Side>(rows.size);
  influence.pooled_class = Buffer<Side>(pooled ? rows.size : 0);
  for_sides(rows, executor, [&](std::size_t i, Side side) {
    influence.side[i] = by_class || side == kDropped ? side : kPositive;
    if (pooled) {
      influence.pooled_class[i] = side;
    }
  });
  return influence;
}

void add_estimate(const double* derivative, Influence& influence, Executor& executor) {
  const Buffer<double>& values = influence.of_estimate.emplace_back(influence.side.size());
  executor.for_items(values.size(), kRowsPerTask, [&](std::size_t i) {
    values[i] = influence.side[i] == kDropped ? 0 : derivative[i];
  });
}

// A double for each row of every group, of which `write(group, first, out, executor)` gives those
// from `first` on.
template <typename Write>
SEXP write_by_group(const Study& study, Executor& executor, const Write& write) {
  const std::vector<std::size_t> starts = study.group_starts();
  const Rcpp::RObject values = allocate(REALSXP, starts.back());
  double* out = REAL(values);
  study.schedule(1, 1, executor, [&](std::size_t group, Executor& local) {
    write(group, starts[group], out + starts[group], local);
  });
  return values;
}

// `wanted` is a statistic of R's with one column: a partial area, or one of pr_area()'s.
Area as_area(const Rcpp::List& wanted) {
  const auto column = Rcpp::as<std::string>(wanted["columns"]);
  if (column == "pauc") {
    return {as_rate_range(wanted), {}, false};
  }
  return {{}, as_optional(wanted["prevalence"]), column == "interpolated"};
}

const StatisticKind kAreaDeviations("area_deviations", [](const Rcpp::List& wanted) {
  return area_deviations_statistic(as_area(wanted["area"]));
});

}  // namespace

// Every row of every group in turn; see grouped_rows() in R/infer-influence.R.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_grouped_rows(const Rcpp::List& input, const Rcpp::List& machine) {
  const Study study = as_study(input, false);
  Executor executor = as_executor(machine);
  const std::vector<std::size_t> starts = study.group_starts();
  const Rcpp::IntegerVector groups = allocate(INTSXP, starts.back());
  const Rcpp::IntegerVector sources = allocate(INTSXP, starts.back());
  const Rcpp::LogicalVector classes = allocate(LGLSXP, starts.back());
  const Rcpp::NumericVector weights = allocate(REALSXP, starts.back());
  int* group_of = INTEGER(groups);
  int* source = INTEGER(sources);
  int* positive = LOGICAL(classes);
  double* weight = REAL(weights);
  study.schedule(1, 1, executor, [&](std::size_t group, Executor& local) {
    const Rows rows = study.rows(group, 0);
    for_sides(rows, local, [&, first = starts[group]](std::size_t i, Side side) {
      group_of[first + i] = static_cast<int>(group + 1);
      source[first + i] = static_cast<int>(rows.source(i) + 1);
      positive[first + i] = static_cast<int>(side == kPositive);
      weight[first + i] = side == kDropped ? 0 : rows.weight(i);
    });
  });
  return Rcpp::List::create(Rcpp::Named("group") = groups, Rcpp::Named("row") = sources,
                            Rcpp::Named("positive") = classes, Rcpp::Named("weight") = weights);
}

// The weight with which each of those rows was sampled; 0 where it is dropped.
// [[Rcpp::export(rng = false)]]
SEXP cpp_sampled_weights(const Rcpp::List& input, const Rcpp::List& machine) {
  const Study study = as_study(input, false);
  Executor executor = as_executor(machine);
  return write_by_group(study, executor,
                        [&](std::size_t group, std::size_t, double* out, Executor& local) {
                          const Rows rows = study.sampled_rows(group);
                          for_sides(rows, local, [&](std::size_t i, Side side) {
                            out[i] = side == kDropped ? 0 : rows.weight(i);
                          });
                        });
}

// Of the first score's "auc" or "average_precision", by the weights of cpp_grouped_rows().
// [[Rcpp::export(rng = false)]]
SEXP cpp_area_derivatives(const Rcpp::List& input, const Rcpp::List& machine,
                          const std::string& name) {
  const Study study = as_study(input);
  Executor executor = as_executor(machine);
  const Area area = name == "auc" ? Area{RateRange(), {}, false} : Area();
  return write_by_group(study, executor,
                        [&](std::size_t group, std::size_t, double* out, Executor& local) {
                          area_derivatives(study.ranking(group, 0, local), area, out, local);
                        });
}

// As cpp_joint_auc(), for any area.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_joint_area(const Rcpp::List& input, const Rcpp::List& machine,
                          const Rcpp::List& wanted) {
  Executor executor = as_executor(machine);
  const GatheredStudy gathered = as_gathered_study(input, executor);
  const Study& study = gathered.study();
  const Area area = as_area(wanted);
  const std::size_t scores = study.predictors.size();
  CellColumns cells(study.cells());
  double* values = cells.add(Rcpp::as<const char*>(wanted["columns"]));
  const MomentColumns moments(study.groups, scores);
  study.schedule(1, scores, executor, [&](std::size_t group, Executor& local) {
    Influence influence =
        stratify(study.rows(group, 0), area.by_class() ? "classes" : "pooled", local);
    for (std::size_t score = 0, cell = group * scores; score < scores; ++score, ++cell) {
      const Ranking ranking = study.ranking(group, score, local);
      cells.set(cell, ranking.tally.total, ranking.tally.missing);
      values[cell] = ranking.tally.has_both_classes() ? area.of(ranking.tally, local) : NA_REAL;
      area_derivatives(ranking, area,
                       influence.of_estimate.emplace_back(ranking.side.size()).data(), local);
    }
    moments.set(group, influence_moments(study, group, influence, local));
  });
  return Rcpp::List::create(Rcpp::Named("cells") = cells.list(),
                            Rcpp::Named("moments") = moments.list());
}

// From a derivative by the weights of cpp_grouped_rows() to one by the sampled weights.
// [[Rcpp::export(rng = false)]]
SEXP cpp_sampled_derivative(const Rcpp::List& input, const Rcpp::List& machine, SEXP derivative) {
  const Study study = as_study(input, false);
  Executor executor = as_executor(machine);
  const double* given = by_row(derivative, study.group_starts().back());
  return write_by_group(study, executor,
                        [&](std::size_t group, std::size_t first, double* out, Executor& local) {
                          Influence influence = stratify(study.rows(group, 0), "one", local);
                          add_estimate(given + first, influence, local);
                          to_sampled_weights(study, group, influence, local);
                          std::copy_n(influence.of_estimate[0].data(), influence.side.size(), out);
                        });
}

// `derivatives` holds a double vector for each estimate, laid out as cpp_grouped_rows() is, and by
// its weights unless `sampled`. `strata` is "classes", "pooled" or "one".
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_influence_moments(const Rcpp::List& input, const Rcpp::List& machine,
                                 const Rcpp::List& derivatives, const std::string& strata,
                                 bool sampled) {
  const Study study = as_study(input, false);
  Executor executor = as_executor(machine);
  const std::vector<std::size_t> starts = study.group_starts();
  std::vector<const double*> given;
  for (SEXP derivative : derivatives) {
    given.push_back(by_row(derivative, starts.back()));
  }
  const MomentColumns moments(study.groups, given.size());
  study.schedule(1, given.size(), executor, [&](std::size_t group, Executor& local) {
    Influence influence = stratify(study.rows(group, 0), strata, local);
    if (sampled) {  // with no estimate yet, this only takes in the censored rows
      to_sampled_weights(study, group, influence, local);
    }
    for (const double* derivative : given) {
      add_estimate(derivative + starts[group], influence, local);
    }
    moments.set(group, sampled ? sum_by_unit(study, group, influence, local)
                               : influence_moments(study, group, influence, local));
  });
  return moments.list();
}

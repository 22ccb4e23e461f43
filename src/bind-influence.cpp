// Rows for estimators written in R, and the way back from their influence to moments.
#include "bind-moments.h"
#include "stats/influence.h"

using namespace exactroc;

namespace {

// Where each group's rows begin among all groups', and where the last ends.
std::vector<std::size_t> group_starts(const Study& study) {
  std::vector<std::size_t> starts{0};
  for (std::size_t group = 0; group < study.groups; ++group) {
    starts.push_back(starts.back() + study.group_size(group));
  }
  return starts;
}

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

}  // namespace

// Every row of every group in turn; see grouped_rows() in R/infer-influence.R.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_grouped_rows(const Rcpp::List& input, const Rcpp::List& machine) {
  const Study study = as_study(input, false);
  Executor executor = as_executor(machine);
  const std::vector<std::size_t> starts = group_starts(study);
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

// `derivatives` holds a double vector for each estimate, laid out as cpp_grouped_rows() is.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_influence_moments(const Rcpp::List& input, const Rcpp::List& machine,
                                 const Rcpp::List& derivatives, bool by_class) {
  const Study study = as_study(input, false);
  Executor executor = as_executor(machine);
  const std::vector<std::size_t> starts = group_starts(study);
  std::vector<const double*> given;
  for (SEXP derivative : derivatives) {
    if (TYPEOF(derivative) != REALSXP ||
        static_cast<std::size_t>(Rf_xlength(derivative)) != starts.back()) {
      Rcpp::stop("a derivative needs a double for each row");
    }
    given.push_back(REAL_RO(derivative));
  }
  const MomentColumns moments(study.groups, given.size());
  study.schedule(1, given.size(), executor, [&](std::size_t group, Executor& local) {
    const Rows rows = study.rows(group, 0);
    Influence influence;
    influence.side = Buffer<Side>(rows.size);
    for (std::size_t estimate = 0; estimate < given.size(); ++estimate) {
      influence.of_estimate.emplace_back(rows.size);
    }
    for_sides(rows, local, [&, first = starts[group]](std::size_t i, Side side) {
      influence.side[i] = by_class || side == kDropped ? side : kPositive;
      for (std::size_t estimate = 0; estimate < given.size(); ++estimate) {
        influence.of_estimate[estimate][i] = side == kDropped ? 0 : given[estimate][first + i];
      }
    });
    moments.set(group, influence_moments(study, group, influence, local));
  });
  return moments.list();
}

// Statistics that read a curve, smooth or exact, at chosen rates.
#include <string>

#include "bind-statistics.h"
#include "stats/curve.h"
#include "stats/smooth.h"

using namespace exactroc;

namespace {

// Inside (0, 1) this is plain arithmetic, which touches none of R's state.
double normal_deviate(double share) { return R::qnorm(share, 0, 1, 1, 0); }

const StatisticKind kBinormal("binormal", [](const Rcpp::List&) -> Statistic {
  return {2, Detail::kThresholds,
          [](const Replicate& sample, const Score&, Executor& executor, double* out) {
            if (const auto line = binormal_line(sample.drawn, normal_deviate, executor)) {
              out[0] = line->intercept;
              out[1] = line->slope;
            }
          }};
});

// The area, then the other rate at each of `rates`.
const StatisticKind kDensity("density", [](const Rcpp::List& wanted) -> Statistic {
  const auto rates = Rcpp::as<std::vector<double>>(wanted["rates"]);
  const Side along = Rcpp::as<std::string>(wanted["along"]) == "fpr" ? kNegative : kPositive;
  return {rates.size() + 1, Detail::kThresholds,
          [=](const Replicate& sample, const Score& score, Executor& executor, double* out) {
            const std::vector<Counts> curve = density_curve(sample.drawn, score, executor);
            if (!curve.empty()) {
              out[0] = area_under(curve);
              std::transform(rates.begin(), rates.end(), out + 1,
                             [&](double rate) { return read_curve(curve, along, rate); });
            }
          }};
});

const StatisticKind kFalseAlarms("false_alarms", [](const Rcpp::List& wanted) -> Statistic {
  const auto tpr = Rcpp::as<std::vector<double>>(wanted["tpr"]);
  return {tpr.size(), Detail::kShape,
          [=](const Replicate& sample, const Score&, Executor& executor, double* out) {
            fpr_at(sample.drawn, tpr, executor, out);
          }};
});

}  // namespace

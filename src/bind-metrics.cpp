// Metrics at the points of a curve.
#include <map>
#include <string>

#include "bind-input.h"
#include "stats/metrics.h"

using namespace exactroc;

// A column for each of the `wanted` metrics.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_metrics(const Rcpp::List& points, const std::vector<std::string>& wanted,
                       SEXP prevalence, double beta, const Rcpp::List& machine) {
  static const std::map<std::string, Metric> metrics{{"accuracy", accuracy},
                                                     {"specificity", specificity},
                                                     {"miss_rate", miss_rate},
                                                     {"precision", precision},
                                                     {"npv", npv},
                                                     {"f_score", f_score},
                                                     {"mcc", mcc},
                                                     {"youden", youden},
                                                     {"lr_pos", lr_pos},
                                                     {"lr_neg", lr_neg}};
  const MetricOptions options{as_optional(prevalence), beta};
  const double* tp = REAL_RO(points["tp"]);
  const double* fp = REAL_RO(points["fp"]);
  const double* tn = REAL_RO(points["tn"]);
  const double* fn = REAL_RO(points["fn"]);
  const double* tpr = REAL_RO(points["tpr"]);
  const double* fpr = REAL_RO(points["fpr"]);
  const auto n = static_cast<std::size_t>(Rf_xlength(points["tp"]));
  Columns columns(n);
  std::vector<std::pair<Metric, double*>> outputs;
  outputs.reserve(wanted.size());
  for (const std::string& name : wanted) {
    outputs.emplace_back(metrics.at(name), columns.add(name.c_str()));
  }
  constexpr std::size_t kRowsPerTask = kHugePage / sizeof(double);
  as_executor(machine).for_items(n, kRowsPerTask, [&](std::size_t i) {
    const Confusion at{tp[i], fp[i], tn[i], fn[i], tpr[i], fpr[i]};
    for (const auto& [metric, out] : outputs) {
      out[i] = or_na(metric(at, options));
    }
  });
  return columns.list();
}

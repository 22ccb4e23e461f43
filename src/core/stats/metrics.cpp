#include "stats/metrics.h"

#include <cmath>
#include <limits>

namespace exactroc {
namespace {

double ratio(double numerator, double denominator) {
  return denominator == 0 ? std::numeric_limits<double>::quiet_NaN() : numerator / denominator;
}

// The four counts as they would be at a stated prevalence; otherwise as observed.
Confusion restated(const Confusion& at, const MetricOptions& options) {
  if (!options.prevalence) {
    return at;
  }
  const double share = *options.prevalence;
  return {at.tpr * share,
          at.fpr * (1 - share),
          specificity(at, options) * (1 - share),
          miss_rate(at, options) * share,
          at.tpr,
          at.fpr};
}

}  // namespace

double accuracy(const Confusion& at, const MetricOptions& options) {
  const Confusion n = restated(at, options);
  return ratio(n.tp + n.tn, n.tp + n.fn + n.tn + n.fp);
}

double specificity(const Confusion& at, const MetricOptions&) {
  return ratio(at.tn, at.tn + at.fp);
}

double miss_rate(const Confusion& at, const MetricOptions&) { return ratio(at.fn, at.tp + at.fn); }

double precision(const Confusion& at, const MetricOptions& options) {
  const Confusion n = restated(at, options);
  return ratio(n.tp, n.tp + n.fp);
}

double npv(const Confusion& at, const MetricOptions& options) {
  const Confusion n = restated(at, options);
  return ratio(n.tn, n.tn + n.fn);
}

double f_score(const Confusion& at, const MetricOptions& options) {
  const Confusion n = restated(at, options);
  const double worth = options.beta * options.beta;
  return ratio((1 + worth) * n.tp, (1 + worth) * n.tp + worth * n.fn + n.fp);
}

// In this form no product of counts can overflow.
double mcc(const Confusion& at, const MetricOptions& options) {
  const Confusion n = restated(at, options);
  return youden(at, options) *
         std::sqrt(ratio(n.tp + n.fn, n.tp + n.fp) * ratio(n.tn + n.fp, n.tn + n.fn));
}

double youden(const Confusion& at, const MetricOptions&) { return at.tpr - at.fpr; }

double lr_pos(const Confusion& at, const MetricOptions&) { return ratio(at.tpr, at.fpr); }

double lr_neg(const Confusion& at, const MetricOptions& options) {
  return ratio(miss_rate(at, options), specificity(at, options));
}

}  // namespace exactroc

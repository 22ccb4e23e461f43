// The metrics of a confusion matrix. An undefined one is NaN.
#pragma once

#include <optional>

#include "rank/tally.h"

namespace exactroc {

struct Confusion {
  double tp;
  double fp;
  double tn;
  double fn;
  double tpr;
  double fpr;

  // A class without weight has a rate of NaN.
  static Confusion of(Counts positives, Counts total) {
    return {positives.pos,
            positives.neg,
            total.neg - positives.neg,
            total.pos - positives.pos,
            positives.pos / total.pos,
            positives.neg / total.neg};
  }
};

// What a metric may depend on besides the matrix.
struct MetricOptions {
  std::optional<double> prevalence;  // where it is not the observed one
  double beta = 1;
};

using Metric = double (*)(const Confusion& at, const MetricOptions& options);

double accuracy(const Confusion& at, const MetricOptions& options);
double specificity(const Confusion& at, const MetricOptions& options);
double miss_rate(const Confusion& at, const MetricOptions& options);
double precision(const Confusion& at, const MetricOptions& options);
double npv(const Confusion& at, const MetricOptions& options);
double f_score(const Confusion& at, const MetricOptions& options);
double mcc(const Confusion& at, const MetricOptions& options);
double youden(const Confusion& at, const MetricOptions& options);
double lr_pos(const Confusion& at, const MetricOptions& options);
double lr_neg(const Confusion& at, const MetricOptions& options);

}  // namespace exactroc

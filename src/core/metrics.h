// The metrics of a confusion matrix. An undefined one is NaN.
#pragma once

#include <optional>

#include "tally.h"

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
struct Outlook {
  std::optional<double> prevalence;  // where it is not the observed one
  double beta = 1;
};

using Metric = double (*)(const Confusion& at, const Outlook& outlook);

double accuracy(const Confusion& at, const Outlook& outlook);
double specificity(const Confusion& at, const Outlook& outlook);
double miss_rate(const Confusion& at, const Outlook& outlook);
double precision(const Confusion& at, const Outlook& outlook);
double npv(const Confusion& at, const Outlook& outlook);
double f_score(const Confusion& at, const Outlook& outlook);
double mcc(const Confusion& at, const Outlook& outlook);
double youden(const Confusion& at, const Outlook& outlook);
double lr_pos(const Confusion& at, const Outlook& outlook);
double lr_neg(const Confusion& at, const Outlook& outlook);

}  // namespace exactroc

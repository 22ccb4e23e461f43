#include "metrics.h"

#include <cmath>
#include <limits>

namespace exactroc {
namespace {

double ratio(double numerator, double denominator) {
  return denominator == 0 ? std::numeric_limits<double>::quiet_NaN() : numerator / denominator;
}

// The four cells as they would be at a stated prevalence; otherwise as observed.
Confusion restated(const Confusion& at, const Outlook& outlook) {
  if (!outlook.prevalence) {
    return at;
  }
  const double share = *outlook.prevalence;
  return {at.tpr * share,
          at.fpr * (1 - share),
          specificity(at, outlook) * (1 - share),
          miss_rate(at, outlook) * share,
          at.tpr,
          at.fpr};
}

}  // namespace

double accuracy(const Confusion& at, const Outlook& outlook) {
  const Confusion n = restated(at, outlook);
  return ratio(n.tp + n.tn, n.tp + n.fn + n.tn + n.fp);
}

double specificity(const Confusion& at, const Outlook&) { return ratio(at.tn, at.tn + at.fp); }

double miss_rate(const Confusion& at, const Outlook&) { return ratio(at.fn, at.tp + at.fn); }

double precision(const Confusion& at, const Outlook& outlook) {
  const Confusion n = restated(at, outlook);
  return ratio(n.tp, n.tp + n.fp);
}

double npv(const Confusion& at, const Outlook& outlook) {
  const Confusion n = restated(at, outlook);
  return ratio(n.tn, n.tn + n.fn);
}

double f_score(const Confusion& at, const Outlook& outlook) {
  const Confusion n = restated(at, outlook);
  const double worth = outlook.beta * outlook.beta;
  return ratio((1 + worth) * n.tp, (1 + worth) * n.tp + worth * n.fn + n.fp);
}

// In this form no product of counts can overflow.
double mcc(const Confusion& at, const Outlook& outlook) {
  const Confusion n = restated(at, outlook);
  return youden(at, outlook) *
         std::sqrt(ratio(n.tp + n.fn, n.tp + n.fp) * ratio(n.tn + n.fp, n.tn + n.fn));
}

double youden(const Confusion& at, const Outlook&) { return at.tpr - at.fpr; }

double lr_pos(const Confusion& at, const Outlook&) { return ratio(at.tpr, at.fpr); }

double lr_neg(const Confusion& at, const Outlook& outlook) {
  return ratio(miss_rate(at, outlook), specificity(at, outlook));
}

}  // namespace exactroc

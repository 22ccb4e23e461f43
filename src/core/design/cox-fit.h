// The partial likelihood of censoring, and its maximum.
#pragma once

#include <cstddef>
#include <vector>

#include "design/cox.h"

namespace exactroc {

// What no other weights change. Covariates are standardised.
struct CoxData {
  CoxData(const Timeline& times, const Rows& rows, const Covariates& given, Executor& executor);

  [[nodiscard]] const double* covariates(std::size_t row) const { return &values[row * terms]; }
  template <typename Visit>
  void for_rows_at(std::size_t time, const Visit& visit) const {
    for (std::size_t at = sorted.starts[time]; at < sorted.starts[time + 1]; ++at) {
      visit(sorted.rows[at], timeline->ending(sorted.rows[at]) == kNegative);
    }
  }

  struct Ties {
    double censored;  // rows, or copies of them
    bool informs;     // false where the study closes, which would pull the coefficients to 0
  };

  const Timeline* timeline;
  std::size_t terms;
  RowsByTime sorted;
  Buffer<double> values;
  Buffer<Ties> ties;  // by time
  double scale = 1;   // by which weights are multiplied, to keep their products in range
};

// Sums over the rows of one time and those followed longer.
struct RiskSet {
  double weight = 0;    // of the rows censored there
  double censored = 0;  // their weight times their relative hazard
  double later = 0;     // the same for the rows followed longer
};

// By Efron's rule the rows censored at a time leave in turn, while a falling share s of them is
// still at risk. With the total R = later + s * censored, these are means over those turns.
struct Turns {
  // Most times have one turn or none, and a branch on which would be a coin toss.
  Turns(const RiskSet& set, double ties, bool with_log = false) {
    if (ties > 1 || with_log) {
      take_each(set, ties, with_log);
    } else {
      later = censored = ties / (set.later + set.censored + (1 - ties));
      later_later = later_censored = censored_censored = later * later;
    }
  }
  void take_each(const RiskSet& set, double ties, bool with_log);

  double later = 0;           // of 1 / R
  double censored = 0;        // s / R
  double later_later = 0;     // 1 / R^2
  double later_censored = 0;  // s / R^2
  double censored_censored = 0;
  double log = 0;  // log R
};

// The times at which a fit takes censoring in.
struct Period {
  std::size_t begin;
  std::size_t end;
};

class CoxFit {
 public:
  // `weights` go by row, and are scaled. The search begins at `start`.
  CoxFit(const CoxData& data, const double* weights, Period times, std::vector<double> start,
         Executor& executor);

  // Divides by the information. A term that the others determine gets 0.
  [[nodiscard]] std::vector<double> solve(std::vector<double> by_term) const;

  // None outside the period.
  [[nodiscard]] CoxData::Ties ties(const CoxData& data, std::size_t time) const {
    return time >= period.begin && time < period.end ? data.ties[time] : CoxData::Ties{0, false};
  }
  // The time before which the coefficients clearly differ, or the period's end.
  [[nodiscard]] std::size_t change_point(const CoxData& data) const;

  Period period;
  std::vector<double> coefficients;
  Buffer<double> relative_hazard;  // by row
  Buffer<RiskSet> sets;            // by time
  Buffer<double> hazard_before;    // by time
  bool converged = false;

 private:
  // The `score` of the `censored` rows that lie from the period's beginning up to a time.
  struct Mark {
    std::size_t time;
    double censored;
    std::vector<double> score;
  };

  // Returns the log likelihood at `coefficients`, and leaves its derivatives.
  double evaluate(const CoxData& data, const double* weights, Executor& executor);
  // Adds a censored row's own part of the score and the `likelihood`.
  void add_observed(const double* covariates, std::size_t terms, double weight, double& likelihood);
  void factorise();

  double count_ = 0;  // of the censored rows that inform it
  std::vector<Mark> marks_;
  std::vector<double> score_;
  std::vector<double> information_;  // its lower triangle, and then that of Cholesky's factor
  double censored_ = 0;              // the weight that informs it
};

}  // namespace exactroc

// G(t | x), a row's chance of staying uncensored, and the weights that follow from it. Events leave
// before censored rows at a tied time.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "design/timeline.h"

namespace exactroc {

// One weight of exp() of this already outweighs all others, and its square stays finite.
constexpr double kMostHazard = 100;

// What censoring may depend on. Each column goes by row of the data.
struct CensoringTerms {
  const double* stratum = nullptr;
  std::vector<const double*> covariates;
  std::vector<const double*> weights;  // the user's own 1 / G, by horizon; NaN counts as 0
  bool frequency = false;              // whether a row's sampled weight counts copies of it
  std::vector<Score> scores;           // in place of those columns; see ScoreTerms
  double (*normal_quantile)(double) = nullptr;
};

// How far rows had to stay uncensored: to their own time, or to a horizon if that is earlier.
struct Cut {
  std::vector<std::uint32_t> outlasting;  // by stratum: the end of its times that reach the horizon
  std::size_t horizon = 0;                // its number

  // The time whose G(t-) the row is divided by.
  [[nodiscard]] std::uint32_t weighed_at(const Timeline& timeline, std::size_t row) const {
    const std::uint32_t end = outlasting.empty() ? 0 : outlasting[timeline.stratum_of(row)];
    return std::max(timeline.time_of(row) + 1, end) - 1;
  }
};

// A model of one group. It holds its own copy of what it was fitted to, except the user's weights.
// Wherever it takes `rows`, they are that group's with the weights that they were sampled with.
class CensoringModel {
 public:
  explicit CensoringModel(Timeline timeline) : timeline_(std::move(timeline)) {}
  CensoringModel(const CensoringModel&) = delete;
  CensoringModel& operator=(const CensoringModel&) = delete;
  virtual ~CensoringModel() = default;

  [[nodiscard]] const Timeline& timeline() const { return timeline_; }

  // Writes 1 / G for rows `begin` up to `end`; 0 for a dropped row.
  virtual void weigh(const Cut& cut, const Rows& rows, std::size_t begin, std::size_t end,
                     double* factors) const = 0;
  // The same for all rows, with G estimated again from these `weights`. The factor of a row that
  // weighs nothing is meaningless.
  virtual void weigh_again(const Cut& cut, const Rows& rows, const double* weights, double* factors,
                           Executor& executor) const = 0;
  // Takes an estimate's `derivatives` by the sampled weights with G held fixed, and adds the part
  // that passes through G.
  virtual void differentiate(const Cut& cut, const Rows& rows, double* derivatives,
                             Executor& executor) const = 0;

  // G(t- | x) is uncensored_before(t) to the power of the row's relative_hazard(), for a time of
  // its stratum and with no regard to periods. The user's own weights say nothing of either.
  [[nodiscard]] virtual double relative_hazard(std::size_t /*row*/) const { return 1; }
  [[nodiscard]] virtual double hazard_before(std::size_t time) const {
    return -std::log(uncensored_before(time));
  }
  [[nodiscard]] virtual double uncensored_before(std::size_t time) const = 0;
  [[nodiscard]] virtual bool is_one_curve() const { return false; }
  [[nodiscard]] virtual bool is_given() const { return false; }
  [[nodiscard]] virtual bool converged() const { return true; }

 private:
  Timeline timeline_;
};

// A model for each group of rows.
using CensoringModels = std::vector<std::unique_ptr<const CensoringModel>>;

// The user's weights if there are any; otherwise a Cox model of any covariates or scores, and else
// Kaplan-Meier's estimate in each stratum. For `follow_up` see Timeline.
std::unique_ptr<const CensoringModel> fit_censoring(const Rows& follow_up,
                                                    const CensoringTerms& terms,
                                                    Executor& executor);

}  // namespace exactroc

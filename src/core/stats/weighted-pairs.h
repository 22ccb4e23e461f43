// Uno's pairs where a pair's weight depends on both of its rows: with competing events, a model of
// censoring that tells rows apart, or the user's own weights. The pairs fall into blocks, in each
// of which one weighs f g exp(u v), for the case's f and u and the other row's g and v. Each term
// of the exponential's series is a product, and so one sweep.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "design/censoring-model.h"
#include "stats/stages.h"
#include "stats/sweep.h"

namespace exactroc {

class WeightedPairs {
 public:
  // `stages` must outlive it. Weights are multiplied by `scale`.
  WeightedPairs(const Rows& rows, const FollowUp& follow_up, const Stages& stages,
                const CensoringModel& model, double scale, Executor& executor);

  // As for Stages.
  [[nodiscard]] Counts pairs(std::size_t row) const { return pairs_[row]; }
  // As sweep_stages() does for the same rows with a score, and with `net` by row of the data.
  PairSums sweep(const Rows& rows, double* net, Executor& executor) const;

  CasePairs corrected;
  // About the weight of the pairs that are lost where a stratum of the model runs out of rows.
  double lost = 0;

 private:
  // Other rows with one baseline and similar relative hazards.
  struct Band {
    std::uint32_t stratum;
    double lowest;  // relative hazard
    double highest;
    double reach;  // the most baseline hazard that any of them meets

    [[nodiscard]] std::size_t terms() const;
  };
  // A row in one role.
  struct Member {
    std::uint32_t row;
    std::uint32_t stage;
    bool is_case;
    double factor;
    double growth;
  };
  using Members = std::vector<Member>;
  struct Order {
    const std::uint32_t* rows;  // null for their own
    std::size_t size;
  };
  struct Follower {
    double weight;  // 1 / G(T- | x)
    double relative_hazard;
    std::uint32_t stage;  // as a row that outlasts cases
    std::uint32_t band;
    bool competes;
  };
  static constexpr std::uint32_t kNoBand = 0xffffffff;

  void cut_bands(const CensoringModel& model, Executor& executor);
  [[nodiscard]] std::vector<double> hazard_by_stage(std::size_t stratum) const;
  template <typename Enlist>
  void for_rows(Order order, Executor& executor, const Enlist& enlist) const;
  Members known_block(Order order, Executor& executor) const;
  Members band_block(std::size_t number, Order order, Executor& executor) const;
  Members competing_block(Order order, Executor& executor) const;
  // Calls `visit(members)` for each term of each block.
  template <typename Visit>
  void for_terms(Order order, Executor& executor, const Visit& visit) const;
  void add_pairs(const Members& members, const Rows& rows, Executor& executor);

  const Stages& stages_;
  double scale_;
  bool known_;  // whether the weights are the user's
  bool competing_;
  std::vector<Follower> followers_;  // by row
  std::vector<Band> bands_;
  // By stratum of the model: its times, latest first, and the baseline hazard just before each.
  std::vector<std::vector<std::pair<double, double>>> baselines_;
  std::vector<Counts> pairs_;
};

}  // namespace exactroc

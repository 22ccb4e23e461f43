// Uno's pairs where a pair's weight depends on both of its rows: with competing events, a model of
// censoring that tells rows apart, or the user's own weights. The pairs fall into blocks, in each
// of which one weighs f g exp(u v), for the case's f and u and the other row's g and v. Each term
// of the exponential's series is a product, and so one sweep. Where a baseline has few steps it is
// quicker to enter a row once for each change in its weight.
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

  double all_pairs = 0;
  // About the weight of the pairs that are lost where a stratum of the model runs out of rows.
  double lost = 0;

 private:
  // From the cases above `stage` on, a baseline has this hazard.
  struct Step {
    std::uint32_t stage;
    double hazard;
  };
  // Other rows with one baseline and similar relative hazards.
  struct Band {
    std::uint32_t stratum;
    double lowest;  // relative hazard
    double highest;
    double reach = 0;  // the most baseline hazard that any of them meets
    double rows = 0;
    double sum = 0;  // of their relative hazards
    std::size_t block = 0;

    [[nodiscard]] double width() const { return (highest - lowest) * reach; }
  };
  struct Block {
    enum class Kind : std::uint8_t { kKnown, kSeries, kSteps, kCompeting };
    Kind kind;
    std::size_t band = 0;  // of a series
    std::size_t terms = 1;
  };
  // A row in one role.
  struct Member {
    std::uint32_t row;
    std::uint32_t stage;
    bool is_case;
    double factor;
    double growth;
    double sum = 0;         // over the terms so far
    std::uint32_t run = 0;  // of its score

    [[nodiscard]] Side role() const { return is_case ? kPositive : kNegative; }
    // Moves on to the next term.
    void add_term(double partners, std::size_t term) {
      sum += factor * partners;
      factor *= growth / static_cast<double>(is_case ? 1 : term);
    }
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

  void find_steps(const CensoringModel& model);
  void cut_bands(const Timeline& timeline, Executor& executor);
  void plan_blocks();
  // The step of the stratum's baseline that holds for the cases just above `stage`.
  [[nodiscard]] std::vector<Step>::const_iterator step_above(std::size_t stratum,
                                                             std::uint32_t stage) const;
  template <typename Enlist>
  void for_rows(Order order, Executor& executor, const Enlist& enlist) const;
  Members known_block(Order order, Executor& executor) const;
  Members series_block(std::size_t number, Order order, Executor& executor) const;
  Members steps_block(std::size_t block, Order order, Executor& executor) const;
  Members competing_block(Order order, Executor& executor) const;
  Members members_of(std::size_t block, Order order, Executor& executor) const;
  void add_pairs(Block& block, Members members, const Rows& rows, Executor& executor);

  const Stages& stages_;
  double scale_;
  double cases_ = 0;                      // how many
  std::vector<Follower> followers_;       // by row
  std::vector<std::vector<Step>> steps_;  // by stratum of the model, latest first
  std::vector<Band> bands_;
  std::vector<Block> blocks_;
  std::vector<Counts> pairs_;
};

}  // namespace exactroc

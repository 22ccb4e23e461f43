// The bootstrap's sampling units, rows or clusters of rows, and how often each is drawn. Units are
// drawn within strata: by default those that hold only positives, only negatives, both or,
// under censoring, neither.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/executor.h"
#include "base/random.h"
#include "design/study.h"

namespace exactroc {

class Units {
 public:
  // Consecutive units of one stratum, few enough to be drawn from in cache.
  struct Block {
    std::uint32_t stratum;
    std::uint32_t begin;
    std::uint32_t size;
    double copies;
    double copies_onward;  // in this block and the rest of its stratum
  };

  Units(const Study& study, std::size_t group, Executor& executor);

  [[nodiscard]] std::size_t size() const { return size_; }
  // Meaningless for a row that no score uses.
  [[nodiscard]] std::uint32_t of_row(std::size_t i) const { return of_row_[i]; }
  // Independent units that hold a positive, and a negative.
  [[nodiscard]] Counts holding(std::size_t predictor) const { return holding_[predictor]; }

  // Shares each stratum's draws among its blocks at random, and calls `use(block, draws, random)`.
  template <typename Use>
  void share_draws(Random random, Executor& executor, const Use& use) const {
    Scratch::Frame frame(executor.scratch());
    auto* draws = frame.take<double>(blocks_.size());
    draws_by_block(random.stream(0), draws);
    executor.for_each(blocks_.size(), [&](std::size_t i, Executor&) {
      use(blocks_[i], draws[i], random.stream(i + 1));
    });
  }
  // Writes how often each unit is drawn.
  void draw(Random random, double* counts, Executor& executor) const;
  // Of each unit's copies, the number expected to be missed by its draws.
  void count_left_out(const double* counts, double* left_out, Executor& executor) const;

 private:
  std::size_t mark_strata(const Study& study, std::size_t group, Executor& executor);
  void cut_blocks(const std::vector<std::uint32_t>& strata, Executor& executor);
  void draws_by_block(Random random, double* draws) const;

  Buffer<std::uint32_t> of_row_;  // units are numbered stratum by stratum
  Buffer<double> copies_;         // by unit; empty unless weights are frequencies
  std::vector<Counts> holding_;
  std::vector<Block> blocks_;
  std::size_t size_ = 0;
};

}  // namespace exactroc

// The bootstrap. Rows are ranked once; a replicate draws how often each sampling unit appears and
// reweights the runs. Units are drawn within strata: by default those that hold only positives,
// only negatives, or both. All scores of a study share each draw.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "executor.h"
#include "random.h"
#include "study.h"

namespace exactroc {

// What a statistic needs of a replicate. The less it needs, the faster the replicate.
enum class Detail : std::uint8_t {
  kShape,       // the curve alone: runs in a straight horizontal or vertical stretch are merged
  kThresholds,  // every run, some of them empty
  kOutOfBag,    // also the same runs filled by the units that were not drawn
};

struct Replicate {
  std::size_t number;
  std::size_t predictor;
  const Tally& drawn;
  const Tally& left_out;
};

class Bootstrap {
 public:
  Bootstrap(const Study& study, std::size_t group, Detail detail, Executor& executor);

  // Independent units that hold a positive, and a negative.
  [[nodiscard]] Counts units(std::size_t predictor) const { return scores_[predictor].units; }

  // Calls `use` for each replicate and score. Replicate i depends on `random` and i alone.
  void run(std::size_t times, Random random, Executor& executor,
           const std::function<void(const Replicate&, Executor&)>& use) const;

 private:
  struct Member {
    std::uint32_t unit;
    std::uint32_t slot;  // twice the run, plus the side
    double weight;
  };
  struct RankedScore {
    std::vector<Key> keys;  // by run
    std::vector<Member> members;
    Counts units;
  };

  void rank_score(const Study& study, const Rows& rows, Executor& executor);
  void stratify(const Study& study, const Rows& rows);
  void draw_counts(Random& random, double* counts) const;
  void count_left_out(const double* counts, double* left_out) const;
  void draw_into(Random& random, Tally& tally) const;
  static void reweight(const RankedScore& score, const double* counts, Tally& tally);

  Detail detail_;
  bool whole_;
  std::vector<RankedScore> scores_;
  std::vector<std::uint32_t> strata_;  // bounds: units are numbered stratum by stratum
  std::vector<double> copies_;         // by unit; empty unless weights are frequencies
  std::vector<std::uint32_t> run_of_;  // by unit; empty unless a unit is one plain row of one score
};

}  // namespace exactroc

// The bootstrap. Rows are ranked once; a replicate draws how often each sampling unit appears and
// reweights the runs. All scores of a study share each draw.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "base/executor.h"
#include "base/random.h"
#include "design/reweight.h"
#include "design/study.h"
#include "design/units.h"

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
  using Use = std::function<void(const Replicate&, Executor&)>;

  Bootstrap(const Study& study, std::size_t group, Detail detail, Executor& executor);

  [[nodiscard]] const Units& units() const { return units_; }

  // Calls `use` for each replicate and score. Replicate i depends on `random` and i alone.
  void run(std::size_t times, Random random, Executor& executor, const Use& use) const;

 private:
  void run_items(std::size_t begin, std::size_t end, Random random, Executor& executor,
                 const Use& use) const;
  void draw_into(Random random, Run* runs, Tally& tally, Executor& serial) const;
  void reweight(std::size_t predictor, const double* counts, Run* runs, Tally& tally,
                Executor& executor) const;

  const Study& study_;
  std::size_t group_;
  Detail detail_;
  bool whole_;
  std::size_t rows_;
  Units units_;
  std::vector<RankedScore> scores_;
  std::vector<std::uint32_t> run_of_;  // by unit; empty unless a unit is one plain row of one score
};

}  // namespace exactroc

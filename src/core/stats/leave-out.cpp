#include "stats/leave-out.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 18;

}  // namespace

LeaveOut::LeaveOut(const Rows& rows, Executor& executor)
    : rows_(rows),
      placed_(place_rows(rows, Origin::kZero, executor)),
      starts_(Executor::range_count(rows.size, kRowsPerTask) + 1) {
  const Side* sides = placed_.side.data();
  executor.for_ranges(rows.size, kRowsPerTask, [&](std::size_t begin, std::size_t end, Executor&) {
    const auto dropped = static_cast<std::size_t>(std::count(sides + begin, sides + end, kDropped));
    starts_[begin / kRowsPerTask + 1] = end - begin - dropped;
  });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

// A row with most of its class's weight would cancel the rest, so the rest is summed afresh.
double LeaveOut::influence_of_heavy(std::size_t heavy) const {
  long double placements = 0;
  long double weights = 0;
  for (std::size_t i = 0; i < rows_.size; ++i) {
    if (i != heavy && placed_.side[i] == placed_.side[heavy]) {
      placements += rows_.weight(i) * placed_.placement[i];
      weights += rows_.weight(i);
    }
  }
  return pairs().auc - static_cast<double>(placements) / static_cast<double>(weights);
}

void LeaveOut::write(Columns out, Executor& executor) const {
  executor.for_ranges(
      rows_.size, kRowsPerTask, [&](std::size_t begin, std::size_t end, Executor& local) {
        const auto defined = [=](double value) {
          return std::isnan(value) ? out.undefined : value;
        };
        const Rows rows = rows_;
        const Concordance counted = pairs();
        std::array<Key, kBlock> keys;
        std::array<Side, kBlock> sides;
        for (std::size_t at = starts_[begin / kRowsPerTask]; begin < end; begin += kBlock) {
          const std::size_t n = std::min(kBlock, end - begin);
          read_rows(rows, begin, n, local.kernels(), keys.data(), sides.data());
          for (std::size_t j = 0, i = begin; j < n; ++j, ++i) {
            if (sides[j] == kDropped) {
              continue;
            }
            const double weight = rows.weight(i);
            const double total = counted.total.of(sides[j]);
            const double placement = placed_.placement[i];
            out.row[at] = static_cast<std::int32_t>(rows.source(i) + 1);
            out.score[at] = rows.score.threshold(keys[j]);
            out.placement[at] = defined(placement);
            out.influence[at++] =
                defined(weight > total / 2 ? influence_of_heavy(i)
                                           : weight / (total - weight) * (placement - counted.auc));
          }
        }
      });
}

}  // namespace exactroc

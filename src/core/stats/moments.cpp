#include "stats/moments.h"

#include <algorithm>
#include <cmath>

namespace exactroc {
namespace {

void add_square(Moments& sums, double pos, double neg) {
  sums.squares = sums.squares + Counts{pos * pos, neg * neg};
  sums.products += pos * neg;
}

// Fills the upper triangle.
void add_unit(UnitSums& sums, const std::vector<Counts>& unit, Counts copies) {
  const std::size_t k = unit.size();
  for (std::size_t a = 0; a < k; ++a) {
    add_square(sums.moments[a * k + a], unit[a].pos, unit[a].neg);
    for (std::size_t b = a + 1; b < k; ++b) {
      add_square(sums.moments[a * k + b], unit[a].pos - unit[b].pos, unit[a].neg - unit[b].neg);
    }
  }
  sums.units = sums.units + copies;
  sums.all_units += std::max(copies.pos, copies.neg);
}

void merge(UnitSums& sums, const UnitSums& part) {
  for (std::size_t i = 0; i < part.moments.size(); ++i) {
    sums.moments[i].squares = sums.moments[i].squares + part.moments[i].squares;
    sums.moments[i].products += part.moments[i].products;
  }
  sums.units = sums.units + part.units;
  sums.all_units += part.all_units;
}

// Adds the whole units in rows `i` up to `end`.
void add_units(const Study& study, const Rows& rows, const Influence& influence, std::size_t i,
               std::size_t end, UnitSums& sums) {
  std::vector<Counts> unit(influence.of_estimate.size());
  while (i < end) {
    std::fill(unit.begin(), unit.end(), Counts());
    Counts copies;
    do {
      if (const Side side = influence.side[i]; side != kDropped) {
        // Independent copies add their squares, so together they weigh the root of their number.
        const double weight = study.frequency ? std::sqrt(rows.weight(i)) : rows.weight(i);
        const double share = weight / influence.scale.of(side);
        copies.of(side) = study.frequency ? rows.weight(i) : 1;
        for (std::size_t estimate = 0; estimate < unit.size(); ++estimate) {
          unit[estimate].of(side) += share * influence.of_estimate[estimate][i];
        }
      }
    } while (++i < end && !study.starts_unit(rows, i));
    add_unit(sums, unit, copies);
  }
}

}  // namespace

UnitSums sum_by_unit(const Study& study, std::size_t group, const Influence& influence,
                     Executor& executor) {
  const Rows rows = study.sampled_rows(group);
  const std::size_t k = influence.of_estimate.size();
  UnitSums sums{std::vector<Moments>(k * k), {}, 0};
  std::vector<UnitSums> parts(Executor::range_count(rows.size, kUnitSliceRows));
  study.for_unit_slices(rows, executor, [&](std::size_t begin, std::size_t end, Executor&) {
    UnitSums part = sums;
    add_units(study, rows, influence, begin, end, part);
    parts[begin / kUnitSliceRows] = std::move(part);
  });
  for (const UnitSums& part : parts) {
    merge(sums, part);
  }
  for (std::size_t a = 0; a < k; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      sums.moments[a * k + b] = sums.moments[b * k + a];
    }
  }
  return sums;
}

}  // namespace exactroc

#include "stats/influence.h"

#include "design/horizons.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 15;

// Every row that was followed moves G, and so the estimates. Nobody's class was known when the rows
// were sampled, so they are one stratum.
void allow_for_censoring(const Horizons& horizons, std::size_t group, Influence& influence,
                         Executor& executor) {
  const Buffer<Side>& side = influence.side;
  for (const Buffer<double>& values : influence.of_estimate) {
    executor.for_items(side.size(), kRowsPerTask, [&](std::size_t i) {
      values[i] = side[i] == kDropped ? 0 : values[i] / influence.scale.of(side[i]);
    });
    horizons.differentiate(group, 0, values.data(), executor);
  }
  const Censoring& censoring = horizons.censoring(group, 0);
  executor.for_items(side.size(), kRowsPerTask, [&](std::size_t i) {
    side[i] = censoring.ending(i) == kDropped ? kDropped : kPositive;
  });
  influence.scale = {1, 1};
  influence.pooled_class = horizons.classes(group, 0, executor);
}

}  // namespace

UnitSums influence_moments(const Study& study, std::size_t group, Influence& influence,
                           Executor& executor) {
  if (study.horizons) {
    allow_for_censoring(*study.horizons, group, influence, executor);
  }
  return sum_by_unit(study, group, influence, executor);
}

}  // namespace exactroc

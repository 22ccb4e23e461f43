#include "stats/influence.h"

namespace exactroc {

void to_sampled_weights(const Study& study, std::size_t group, Influence& influence,
                        Executor& executor) {
  constexpr std::size_t kRowsPerTask = std::size_t{1} << 15;
  if (!study.is_reweighted()) {
    return;
  }
  const Buffer<Side>& side = influence.side;
  for (const Buffer<double>& values : influence.of_estimate) {
    executor.for_items(side.size(), kRowsPerTask, [&](std::size_t i) {
      values[i] = side[i] == kDropped ? 0 : values[i] / influence.scale.of(side[i]);
    });
    study.differentiate(group, values.data(), executor);
  }
  const Side* sampled = study.sampled_sides(group, 0);
  executor.for_items(side.size(), kRowsPerTask, [&](std::size_t i) {
    side[i] = sampled[i] == kDropped ? kDropped : kPositive;
  });
  influence.scale = {1, 1};
  influence.pooled_class = study.classes(group, executor);
}

UnitSums influence_moments(const Study& study, std::size_t group, Influence& influence,
                           Executor& executor) {
  to_sampled_weights(study, group, influence, executor);
  return sum_by_unit(study, group, influence, executor);
}

}  // namespace exactroc

#include "stats/influence.h"

namespace exactroc {

UnitSums influence_moments(const Study& study, std::size_t group, Influence& influence,
                           Executor& executor) {
  return sum_by_unit(study, group, influence, executor);
}

}  // namespace exactroc

// The route that every estimator takes to a variance.
#pragma once

#include <cstddef>

#include "stats/moments.h"

namespace exactroc {

// `influence` is by the weights of `study.rows()`.
UnitSums influence_moments(const Study& study, std::size_t group, Influence& influence,
                           Executor& executor);

}  // namespace exactroc

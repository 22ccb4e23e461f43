// The route that every estimator takes to a variance.
#pragma once

#include <cstddef>

#include "stats/moments.h"

namespace exactroc {

// Turns `influence` by the weights of `study.rows()` into that by the sampled weights. They differ
// under censoring: every row that was followed moves G, and so the estimates. Nobody's class was
// known when the rows were sampled, so they are then one stratum.
void to_sampled_weights(const Study& study, std::size_t group, Influence& influence,
                        Executor& executor);

// Does that, and then sums by unit.
UnitSums influence_moments(const Study& study, std::size_t group, Influence& influence,
                           Executor& executor);

}  // namespace exactroc

// A tally together with each row's place in it, for statistics that follow rows or reweight them.
#pragma once

#include <cstdint>

#include "base/executor.h"
#include "input/rows.h"
#include "rank/tally.h"

namespace exactroc {

struct Ranking {
  Tally tally;
  Buffer<std::uint32_t> run;  // by row; meaningless where the row is dropped
  Buffer<Side> side;          // by row
};

Ranking rank_rows(const Rows& rows, Executor& executor);

}  // namespace exactroc

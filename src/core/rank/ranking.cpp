#include "rank/ranking.h"

namespace exactroc {

Ranking rank_rows(const Rows& rows, Executor& executor) {
  Ranking ranking{{}, Buffer<std::uint32_t>(rows.size), Buffer<Side>(rows.size)};
  ranking.tally = tally_rows(rows, executor, {ranking.run.data(), ranking.side.data()});
  return ranking;
}

}  // namespace exactroc

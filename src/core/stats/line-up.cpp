#include "stats/line-up.h"

#include "rank/ranking.h"

namespace exactroc {

Buffer<SweptRow> line_up(const Rows& rows, const Stages& stages, double scale, Executor& executor) {
  constexpr std::size_t kRowsPerTask = std::size_t{1} << 15;
  Rows counted = rows;
  counted.weights = nullptr;
  counted.whole = true;
  const Ranking ranking = rank_rows(counted, executor);
  const std::uint32_t* const run = ranking.run.data();
  const Buffer<std::uint32_t> next(ranking.tally.size);
  const Buffer<std::uint32_t> place(rows.size);
  const auto ranked = static_cast<std::size_t>(ranking.tally.total.pos + ranking.tally.total.neg);
  const bool has_ties = ranking.tally.size < ranked;
  if (has_ties) {
    executor.for_each(ranking.tally.segments.size(), [&](std::size_t i, Executor&) {
      std::uint32_t* out = &next[ranking.tally.segments[i].first];
      ranking.tally.segments[i].walk([&](const Run&, Counts above, Counts) {
        *out++ = static_cast<std::uint32_t>(above.pos + above.neg);
      });
    });
    executor.in_turn(rows.size, [&](std::size_t i) {
      place[i] = ranking.side[i] == kDropped ? 0 : next[run[i]]++;
    });
  }

  const std::size_t copies = stages.has_starts() ? 2 : 1;
  Buffer<SweptRow> lined(ranked * copies);
  executor.for_items(rows.size, kRowsPerTask, [&, out = lined.data()](std::size_t i) {
    if (ranking.side[i] == kDropped) {
      return;
    }
    const bool weighs = stages.role(i) != kDropped;
    const double weight = rows.weight(i) * scale;
    const auto id = static_cast<std::uint32_t>(i * copies);
    SweptRow* to = out + (has_ties ? place[i] : run[i]) * copies;
    const auto is_case = static_cast<std::uint32_t>(stages.role(i) == kPositive);
    to[0] = {weight, 0, weighs ? stages.of_row(i) : 0, run[i], id, is_case};
    if (copies == 2) {
      to[1] = {-weight, 0, stages.of_start(i), run[i], id + 1, 0};
    }
  });
  return lined;
}

}  // namespace exactroc

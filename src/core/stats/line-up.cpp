#include "stats/line-up.h"

#include <utility>

#include "rank/ranking.h"

namespace exactroc {

ScoreOrder::ScoreOrder(const Rows& rows, Executor& executor) {
  Rows counted = rows;
  counted.weights = nullptr;
  counted.whole = true;
  Ranking ranking = rank_rows(counted, executor);
  const Tally& tally = ranking.tally;
  size = static_cast<std::size_t>(tally.total.pos + tally.total.neg);
  side = std::move(ranking.side);
  run = std::move(ranking.run);
  if (tally.size == size) {
    return;
  }
  const Buffer<std::uint32_t> next(tally.size);
  executor.for_each(tally.segments.size(), [&](std::size_t i, Executor&) {
    std::uint32_t* out = &next[tally.segments[i].first];
    tally.segments[i].walk([&](const Run&, Counts above, Counts) {
      *out++ = static_cast<std::uint32_t>(above.pos + above.neg);
    });
  });
  tied_place = Buffer<std::uint32_t>(rows.size);
  executor.in_turn(rows.size, [&](std::size_t i) { tied_place[i] = has(i) ? next[run[i]]++ : 0; });
}

Buffer<SweptRow> line_up(const Rows& rows, const Stages& stages, double scale, Executor& executor) {
  constexpr std::size_t kRowsPerTask = std::size_t{1} << 15;
  constexpr std::size_t kAhead = 24;
  const ScoreOrder order(rows, executor);
  const std::size_t copies = stages.has_starts() ? 2 : 1;
  Buffer<SweptRow> lined(order.size * copies);
  executor.for_items(rows.size, kRowsPerTask, [&, out = lined.data()](std::size_t i) {
    if (i + kAhead < rows.size && order.has(i + kAhead)) {
      prefetch(out + order.place(i + kAhead) * copies, 1);
    }
    if (!order.has(i)) {
      return;
    }
    const bool weighs = stages.role(i) != kDropped;
    const double weight = rows.weight(i) * scale;
    const auto id = static_cast<std::uint32_t>(rows.source(i) * copies);
    SweptRow* to = out + order.place(i) * copies;
    const auto is_case = static_cast<std::uint16_t>(stages.role(i) == kPositive);
    to[0] = {weight, 0, weighs ? stages.of_row(i) : 0, order.run[i], id, is_case, 1};
    if (copies == 2) {
      to[1] = {-weight, 0, stages.of_start(i), order.run[i], id + 1, 0, 1};
    }
  });
  return lined;
}

}  // namespace exactroc

#include "stats/screen.h"

#include <algorithm>
#include <numeric>

#include "base/uint128.h"
#include "rank/ranking.h"
#include "rank/sort.h"

namespace exactroc {
namespace {

// A row's lead is the number of rows that it outscores less the number that outscore it. Pairs
// inside a group cancel, so the sum of its rows' leads is the group's lead over the rest, and one
// ranking serves all groups.
struct GroupSums {
  std::int64_t lead = 0;
  std::int64_t nonzero = 0;
  std::int64_t missing = 0;
};

// A feature's values other than zero. The zeros are one tie, and are only counted.
struct NonZeros {
  Key* keys;
  double* groups;  // as the weights that sort_keys() moves
  std::size_t size = 0;
  std::int64_t before_zero = 0;  // how many of them outscore a zero
  std::int64_t zeros = 0;

  // The lead of a row that is tied with those at sorted positions `first` up to `last`.
  [[nodiscard]] std::int64_t lead(Key key, std::size_t first, std::size_t last) const {
    return static_cast<std::int64_t>(size - last - first) + (key < 0 ? zeros : -zeros);
  }
};

// Each of these two calls `visit(i, lead)` for every row.
template <typename Visit>
void visit_few(const NonZeros& rows, Executor& executor, const Visit& visit) {
  sort_keys(rows.keys, rows.groups, rows.size, executor);
  Scratch::Frame frame(executor.scratch());
  auto* first = frame.take<std::uint32_t>(rows.size);
  // A pass for each end of the ties, since a branch on their length would be a coin toss.
  Key previous = kNoKey;
  for (std::uint32_t i = 0, begin = 0; i < rows.size; ++i) {
    first[i] = begin = std::max(begin, i * static_cast<std::uint32_t>(rows.keys[i] != previous));
    previous = rows.keys[i];
  }
  for (std::size_t end = rows.size, last = end; end > 0; --end) {
    visit(end - 1, rows.lead(rows.keys[end - 1], first[end - 1], last));
    last = first[end - 1] == end - 1 ? end - 1 : last;
  }
}

template <typename Visit>
void visit_many(const NonZeros& rows, Executor& executor, const Visit& visit) {
  const std::vector<std::int32_t> positive(rows.size, 1);
  Rows all;
  all.score = {{rows.keys, sizeof(Key)}, ScoreType::kInt64, false};
  all.truth.words.data = positive.data();
  all.size = rows.size;
  const Ranking ranking = rank_rows(all, executor);
  const Buffer<std::int64_t> leads(ranking.tally.size);
  executor.for_each(ranking.tally.segments.size(), [&](std::size_t i, Executor&) {
    std::int64_t* out = &leads[ranking.tally.segments[i].first];
    ranking.tally.segments[i].walk([&](const Run& run, Counts above, Counts through) {
      *out++ = rows.lead(key_int64(run.key, 0), static_cast<std::size_t>(above.pos),
                         static_cast<std::size_t>(through.pos));
    });
  });
  executor.in_turn(rows.size, [&](std::size_t i) { visit(i, leads[ranking.run[i]]); });
}

// Fills in all but the `zeros`, and counts each group's missing values.
NonZeros gather(const Feature& feature, const Groups& groups, Key flip, GroupSums* sums,
                Scratch::Frame& frame) {
  Key* const keys = frame.take<Key>(feature.size);
  auto* const members = frame.take<double>(feature.size);
  const auto dropped = static_cast<std::int32_t>(groups.sizes.size());
  std::size_t size = 0;
  std::int64_t before_zero = 0;
  for (std::size_t i = 0; i < feature.size; ++i) {
    const Key key = double_key(feature.values[i], flip);
    const std::int32_t group = groups.of_observation[feature.observations[i]];
    if (group != dropped && key == kNoKey) {
      ++sums[group].missing;
    } else if (group != dropped) {
      keys[size] = key;
      members[size] = group;
      size += static_cast<std::size_t>(key != 0);
      before_zero += static_cast<std::int64_t>(key < 0);
    }
  }
  return {keys, members, size, before_zero};
}

double share_of_pairs(std::int64_t lead, std::int64_t pairs) {
  return UInt128::share(UInt128(static_cast<std::uint64_t>(pairs + lead)),
                        UInt128(static_cast<std::uint64_t>(2 * pairs)));
}

double share_of(std::int64_t part, std::int64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

void screen_features(const Matrix& matrix, const Groups& groups, const std::int32_t* higher,
                     const ScreenColumns& out, std::atomic<std::size_t>& finished,
                     Executor& executor) {
  const std::size_t count = groups.sizes.size();
  const std::int64_t all =
      std::accumulate(groups.sizes.begin(), groups.sizes.end(), std::int64_t{0});
  for_each_feature(matrix, executor, [&](const Feature& feature, Executor& local) {
    Scratch::Frame frame(local.scratch());
    auto* const sums = frame.take<GroupSums>(count);
    std::fill_n(sums, count, GroupSums());
    NonZeros rows = gather(feature, groups, higher[feature.number] == 0 ? 0 : -1, sums, frame);
    const auto nonzero = static_cast<std::int64_t>(rows.size);
    const std::int64_t n = std::accumulate(
        sums, sums + count, all, [](std::int64_t left, GroupSums of) { return left - of.missing; });
    rows.zeros = n - nonzero;

    const std::int64_t zero_lead = nonzero - 2 * rows.before_zero;
    double spread = static_cast<double>(rows.zeros) * static_cast<double>(zero_lead * zero_lead);
    const auto add_row = [&](std::size_t i, std::int64_t lead) {
      GroupSums& of = sums[static_cast<std::int32_t>(rows.groups[i])];
      of.lead += lead;
      ++of.nonzero;
      spread += static_cast<double>(lead * lead);
    };
    if (rows.size > kMostValuesInATask) {
      visit_many(rows, local, add_row);
    } else {
      visit_few(rows, local, add_row);
    }

    out.rank_spread[feature.number] = spread;
    for (std::size_t group = 0; group < count; ++group) {
      const GroupSums& of = sums[group];
      const std::size_t at = group * matrix.features() + feature.number;
      const std::int64_t n_pos = groups.sizes[group] - of.missing;
      const std::int64_t lead = of.lead + (n_pos - of.nonzero) * zero_lead;
      out.auc[at] = share_of_pairs(lead, n_pos * (n - n_pos));
      out.lead[at] = static_cast<double>(lead);
      out.n_pos[at] = static_cast<double>(n_pos);
      out.n_neg[at] = static_cast<double>(n - n_pos);
      out.nonzero_pos[at] = share_of(of.nonzero, n_pos);
      out.nonzero_neg[at] = share_of(nonzero - of.nonzero, n - n_pos);
    }
    finished.fetch_add(1, std::memory_order_relaxed);
  });
}

}  // namespace exactroc

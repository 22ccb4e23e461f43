#include "stats/screen.h"

#include <algorithm>
#include <numeric>

#include "base/uint128.h"
#include "stats/sparse-runs.h"

namespace exactroc {
namespace {

// Of one feature, in some observations.
struct Amounts {
  std::int64_t rows = 0;  // that are not missing
  std::int64_t nonzero = 0;
  double sum = 0;

  [[nodiscard]] std::int64_t zeros() const { return rows - nonzero; }
  friend Amounts operator+(const Amounts& a, const Amounts& b) {
    return {a.rows + b.rows, a.nonzero + b.nonzero, a.sum + b.sum};
  }
  void write(const ScreenColumns::Class& out, std::size_t at) const {
    out.n[at] = static_cast<double>(rows);
    out.nonzero[at] = static_cast<double>(nonzero) / static_cast<double>(rows);
    out.mean[at] = sum / static_cast<double>(rows);
  }
};

struct GroupSums {
  Amounts own;
  Amounts later;  // of the groups after it; subtracting from a total would spread an infinity
  std::int64_t lead = 0;
  std::int64_t pairs = 0;
  std::size_t batches = 0;  // those compared so far
};

// What every feature shares.
struct Layout {
  explicit Layout(const Screening& screening) : group_starts(screening.groups + 2) {
    for (std::uint32_t i = 0; i < screening.subgroups.size(); ++i) {
      const Subgroup& subgroup = screening.subgroups[i];
      if (i == 0 || subgroup.batch != screening.subgroups[i - 1].batch) {
        batch_starts.push_back(i);
      }
      batch_of.push_back(static_cast<std::uint32_t>(batch_starts.size() - 1));
      ++group_starts[subgroup.group + 1];
    }
    batch_starts.push_back(static_cast<std::uint32_t>(screening.subgroups.size()));
    std::partial_sum(group_starts.begin(), group_starts.end(), group_starts.begin());
  }

  std::vector<std::uint32_t> batch_of;      // by subgroup
  std::vector<std::uint32_t> batch_starts;  // bounds among the subgroups
  std::vector<std::size_t> group_starts;    // the same, if they ran group by group
};

class FeatureScreen {
 public:
  FeatureScreen(const Screening& screening, const Layout& layout, Executor& executor)
      : screening_(screening),
        layout_(layout),
        executor_(executor),
        frame_(executor.scratch()),
        amounts_(frame_.take<Amounts>(screening.subgroups.size() + 1)),
        batches_(frame_.take<Batch>(screening.subgroups.size())),
        groups_(frame_.take<GroupSums>(screening.groups + 1)) {
    std::fill_n(groups_, screening.groups + 1, GroupSums());
  }

  void compare(const Feature& feature) {
    const TaggedKeys rows = sorted_by_key(gather(feature), frame_, executor_);
    const std::size_t batches = layout_.batch_starts.size() - 1;
    if (batches == 1) {
      compare_in_batch(rows, 0);
      return;
    }
    auto* starts = frame_.take<std::uint32_t>(batches + 2);
    const auto batch_of = [&](std::size_t i) { return layout_.batch_of[rows.tags[i]]; };
    const TaggedKeys binned = into_bins(rows, batches, batch_of, starts, frame_, executor_);
    for (std::size_t batch = 0; batch < batches; ++batch) {
      compare_in_batch(binned.slice(starts[batch], starts[batch + 1]), batch);
    }
  }

  void write(const ScreenColumns& out, std::size_t feature, std::size_t features) {
    const std::size_t count = screening_.groups;
    for (std::size_t group = count; group > 0; --group) {
      groups_[group - 1].later = groups_[group].own + groups_[group].later;
    }
    Amounts earlier;
    for (std::size_t group = 0; group < count; ++group) {
      const GroupSums& of = groups_[group];
      const std::size_t at = group * features + feature;
      const UInt128 doubled_wins(static_cast<std::uint64_t>(of.pairs + of.lead));
      out.auc[at] = UInt128::share(doubled_wins, UInt128(static_cast<std::uint64_t>(2 * of.pairs)));
      out.statistic[at] = of.pairs > 0 ? static_cast<double>(of.pairs + of.lead) / 2 : out.auc[at];
      out.deviate[at] = screening_.test.deviate(static_cast<double>(of.lead),
                                                batches_ + layout_.group_starts[group], of.batches,
                                                executor_.scratch());
      of.own.write(out.pos, at);
      (screening_.has_reference ? groups_[count].own : earlier + of.later).write(out.neg, at);
      earlier = earlier + of.own;
    }
    out.used[feature] = static_cast<double>(earlier.rows + groups_[count].own.rows);
  }

 private:
  // The values other than zero, tagged with their subgroups.
  TaggedKeys gather(const Feature& feature) {
    const auto dropped = static_cast<std::uint32_t>(screening_.subgroups.size());
    Amounts* const amounts = amounts_;
    for (std::uint32_t i = 0; i <= dropped; ++i) {
      amounts[i] = {i < dropped ? screening_.subgroups[i].size : 0};
    }
    const Key flip = screening_.higher[feature.number] == 0 ? 0 : -1;
    const std::int32_t* const subgroup_of = screening_.subgroup_of;
    TaggedKeys rows{frame_.take<Key>(feature.size), frame_.take<std::uint32_t>(feature.size), 0};
    for (std::size_t i = 0, size = feature.size; i < size; ++i) {
      const double value = feature.values[i];
      const Key key = double_key(value, flip);
      const auto subgroup = static_cast<std::uint32_t>(subgroup_of[feature.observations[i]]);
      if (key == kNoKey) {
        --amounts[subgroup].rows;
        continue;
      }
      amounts[subgroup].nonzero += static_cast<std::int64_t>(key != 0);
      amounts[subgroup].sum += value;
      rows.keys[rows.size] = key;
      rows.tags[rows.size] = subgroup;
      rows.size +=
          static_cast<std::size_t>(key != 0) & static_cast<std::size_t>(subgroup != dropped);
    }
    for (std::uint32_t i = 0; i < dropped; ++i) {
      Amounts& of_group = groups_[screening_.subgroups[i].group].own;
      of_group = of_group + amounts[i];
    }
    return rows;
  }

  void compare_in_batch(const TaggedKeys& rows, std::size_t batch) {
    const std::uint32_t first = layout_.batch_starts[batch];
    const std::uint32_t end = layout_.batch_starts[batch + 1];
    if (!screening_.has_reference) {
      compare_with_rest(rows, first, end);
    } else if (screening_.subgroups[end - 1].group == screening_.groups) {
      compare_with_last(rows, first, end - 1);
    }
  }

  // Pairs inside a subgroup cancel, so the sum of its rows' leads over all is its lead over the
  // rest, and one ranking serves every group.
  void compare_with_rest(const TaggedKeys& rows, std::uint32_t first, std::uint32_t end) {
    Scratch::Frame frame(executor_.scratch());
    const Amounts all = std::accumulate(amounts_ + first, amounts_ + end, Amounts());
    const SparseRuns runs(rows, SparseRuns::kEveryTag, all.zeros(), frame);
    auto* const leads = frame.take<std::int64_t>(end - first);
    std::fill_n(leads, end - first, 0);
    for (std::size_t i = 0, size = rows.size; i < size; ++i) {
      leads[rows.tags[i] - first] += runs.lead(rows.keys[i]);
    }
    const Ties ties = runs.ties_with(rows.slice(0, 0), 0);
    for (std::uint32_t i = first; i < end; ++i) {
      add(i, leads[i - first], runs, all.rows - amounts_[i].rows, ties);
    }
  }

  void compare_with_last(const TaggedKeys& rows, std::uint32_t first, std::uint32_t last) {
    Scratch::Frame frame(executor_.scratch());
    const SparseRuns runs(rows, last, amounts_[last].zeros(), frame);
    auto* const starts = frame.take<std::uint32_t>(last - first + 3);
    const auto bin_of = [&](std::size_t i) { return rows.tags[i] - first; };
    const TaggedKeys binned = into_bins(rows, last - first + 1, bin_of, starts, frame, executor_);
    for (std::uint32_t i = first; i < last; ++i) {
      const TaggedKeys own = binned.slice(starts[i - first], starts[i - first + 1]);
      const std::int64_t lead =
          std::accumulate(own.keys, own.keys + own.size, std::int64_t{0},
                          [&](std::int64_t sum, Key run) { return sum + runs.lead(run); });
      add(i, lead, runs, amounts_[last].rows, runs.ties_with(own, amounts_[i].zeros()));
    }
  }

  // `lead` is that of the subgroup's values other than zero.
  void add(std::uint32_t subgroup, std::int64_t lead, const SparseRuns& runs, std::int64_t others,
           const Ties& ties) {
    const Amounts& own = amounts_[subgroup];
    const std::uint32_t group = screening_.subgroups[subgroup].group;
    GroupSums& of = groups_[group];
    of.lead += lead + own.zeros() * runs.lead(runs.zero_run());
    of.pairs += own.rows * others;
    batches_[layout_.group_starts[group] + of.batches++] = {
        {static_cast<double>(own.rows), static_cast<double>(others)}, ties};
  }

  const Screening& screening_;
  const Layout& layout_;
  Executor& executor_;
  Scratch::Frame frame_;
  Amounts* amounts_;  // by subgroup, and one for the observations that are dropped
  Batch* batches_;    // group by group
  GroupSums* groups_;
};

}  // namespace

void screen_features(const Matrix& matrix, const Screening& screening, const ScreenColumns& out,
                     std::atomic<std::size_t>& finished, Executor& executor) {
  constexpr std::size_t kValuesPerTest = 32;  // that take as long
  const Layout layout(screening);
  const auto screen = [&](const Feature& feature, Executor& local) {
    FeatureScreen found(screening, layout, local);
    found.compare(feature);
    found.write(out, feature.number, matrix.features());
    finished.fetch_add(1, std::memory_order_relaxed);
  };
  for_each_feature(matrix, executor, {screen, kValuesPerTest * screening.subgroups.size()});
}

}  // namespace exactroc

// Groups, against a plain sort.
#include <algorithm>
#include <numeric>

#include "check.h"
#include "design/gathered.h"
#include "fixtures.h"
#include "input/grouping.h"

using namespace exactroc;

namespace {

using Column = std::vector<std::int32_t>;

void test_gathering(const Column& order, Families families, Executor& executor) {
  const Sample sample(kShapes[0], order.size());
  Study study;
  study.predictors = {sample.rows(true)};
  study.unit = order.data();
  GatheredStudy gathered(study);
  gathered.gather(families.moved, families.order, executor);
  const Study& copy = gathered.study();
  const Rows& rows = copy.predictors[0];
  bool same = true;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const auto to = static_cast<std::size_t>(copy.order[i]);
    const auto from = static_cast<std::size_t>(order[i]);
    same = same && rows.score.words.load<double>(to) == sample.score[from] &&
           rows.truth.words.load<std::int32_t>(to) == sample.truth[from] &&
           rows.weights[to] == sample.weight[from] && copy.unit[to] == study.unit[from];
  }
  check(same, "gathered columns hold the same values in the same order");
}

// The first column is also given as 8-byte words if `wide`.
void test_columns(const Column& first, const Column& second, bool wide) {
  const std::size_t n = first.size();
  const auto before = [&](std::int32_t a, std::int32_t b) {
    return std::pair(first[a], second[a]) < std::pair(first[b], second[b]);
  };
  const auto dense_ranks = [&](const Column& rows) {
    Column positions(rows.size());
    std::iota(positions.begin(), positions.end(), 0);
    std::sort(positions.begin(), positions.end(),
              [&](int a, int b) { return before(rows[a], rows[b]); });
    Column ranks(rows.size(), 1);
    for (std::size_t i = 1; i < rows.size(); ++i) {
      const bool next = before(rows[positions[i - 1]], rows[positions[i]]);
      ranks[positions[i]] = ranks[positions[i - 1]] + int{next};
    }
    return ranks;
  };
  Column expected(n);
  std::iota(expected.begin(), expected.end(), 0);
  const Column ranks = dense_ranks(expected);
  std::stable_sort(expected.begin(), expected.end(), before);

  const std::vector<double> doubles(first.begin(), first.end());
  const Words words = wide ? Words{doubles.data(), sizeof(double)} : Words{first.data()};
  Executor executor = threads(3);
  Column group_of(n);
  const std::size_t groups =
      find_groups({words, {second.data()}}, n, {dense_ranks}, group_of.data(), executor);
  check(group_of == ranks, "each row's group");
  const auto has_missing = [](const Column& column) {
    return std::count(column.begin(), column.end(), std::numeric_limits<std::int32_t>::min()) > 0;
  };
  if (!wide && !has_missing(first) && !has_missing(second)) {
    find_groups({words, {second.data()}}, n, {dense_ranks, true}, group_of.data(), executor);
    check(group_of == ranks, "each row's group, where integers sort as they are");
  }
  Column order(n);
  Column starts(groups + 1);
  Column in_families(is_scattered(group_of.data(), n, groups, executor) ? n : 0);
  std::vector<std::uint16_t> moved(in_families.size());
  const Families families = moved.empty() ? Families{} : Families{moved.data(), in_families.data()};
  order_rows(group_of.data(), n, groups, {order.data(), starts.data(), families}, executor);
  check(order == expected, "rows in group order");
  Column sizes(groups + 1);
  for (const std::int32_t group : ranks) {
    ++sizes[group];
  }
  std::partial_sum(sizes.begin(), sizes.end(), sizes.begin());
  check(starts == sizes, "the groups' bounds");
  if (!in_families.empty()) {
    test_gathering(order, families, executor);
  }
}

}  // namespace

void test_grouping() {
  constexpr std::int32_t kMissing = std::numeric_limits<std::int32_t>::min();
  constexpr std::int32_t kLargest = std::numeric_limits<std::int32_t>::max();
  std::mt19937_64 random(1);
  for (const std::size_t n : {0, 1, 300, 70001}) {
    const auto draw = [&](std::int64_t low, std::uint64_t span) {
      Column column(n);
      for (std::int32_t& value : column) {
        value = static_cast<std::int32_t>(
            random() % 99 == 0 ? kMissing : low + static_cast<Key>(random() % span));
      }
      return column;
    };
    const Column constant(n, kMissing);
    Column sorted = draw(1, 5000);
    std::sort(sorted.begin(), sorted.end());
    test_columns(sorted, constant, false);
    test_columns(draw(kMissing + 1, 7), draw(kLargest - 6, 7), false);
    test_columns(draw(-2000, 4000), draw(0, 2), false);
    test_columns(draw(-2000, 4000), draw(0, 2), true);
    Column complete = draw(-2000, 4000);
    std::replace(complete.begin(), complete.end(), kMissing, 7);
    test_columns(complete, Column(n, 1), false);
    test_columns(draw(0, 3), draw(-kLargest, std::uint64_t{2} * kLargest), false);
  }
}

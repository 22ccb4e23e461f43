#include "stats/sparse-pairs.h"

#include <algorithm>

namespace exactroc {
namespace {

// The weight of each class in some rows, and how many of them have no class.
struct Totals {
  Counts weight;
  std::size_t missing = 0;

  void add(const Rows& rows, std::size_t row) {
    const std::uint64_t label = rows.truth.words[row];
    const bool positive = label == rows.truth.positive;
    const bool negative = label == rows.truth.negative;
    weight = weight + Counts{positive ? rows.weight(row) : 0, negative ? rows.weight(row) : 0};
    missing += static_cast<std::size_t>(!positive && !negative && rows.weight(row) > 0);
  }
};

// Subtracts the stored rows from all, unless so little is left that rounding would show.
Totals unstored_rows(const Rows& rows, const Totals& all, const Feature& feature) {
  Totals stored;
  for (std::size_t i = 0; i < feature.size; ++i) {
    stored.add(rows, static_cast<std::size_t>(feature.observations[i]));
  }
  const Counts left{all.weight.pos - stored.weight.pos, all.weight.neg - stored.weight.neg};
  if (rows.whole || (left.pos >= all.weight.pos / 64 && left.neg >= all.weight.neg / 64)) {
    return {left, all.missing - stored.missing};
  }
  Totals unstored;
  for (std::size_t row = 0, i = 0; row < rows.size; ++row) {
    if (i < feature.size && static_cast<std::size_t>(feature.observations[i]) == row) {
      ++i;
    } else {
      unstored.add(rows, row);
    }
  }
  return unstored;
}

}  // namespace

std::vector<Concordance> feature_concordances(const Matrix& matrix, const Rows& rows,
                                              const std::int32_t* higher, Executor& executor) {
  Totals all;
  executor.in_turn(rows.size, [&](std::size_t row) { all.add(rows, row); });
  std::vector<Concordance> results(matrix.features());
  const auto count = [&](const Feature& feature, Executor& local) {
    // The zeros that are not stored become one row of each class.
    const std::size_t n = feature.size;
    Scratch::Frame frame(local.scratch());
    auto* scores = frame.take<double>(n + 2);
    auto* labels = frame.take<std::uint64_t>(n + 2);
    auto* weights = frame.take<double>(n + 2);
    const Totals zeros = unstored_rows(rows, all, feature);
    std::fill_n(std::copy_n(feature.values, n, scores), 2, 0);
    for (std::size_t i = 0; i < n; ++i) {
      const auto row = static_cast<std::size_t>(feature.observations[i]);
      labels[i] = rows.truth.words[row];
      weights[i] = rows.weight(row);
    }
    labels[n] = rows.truth.positive;
    labels[n + 1] = rows.truth.negative;
    weights[n] = zeros.weight.pos;
    weights[n + 1] = zeros.weight.neg;

    Rows compact = rows;
    compact.score = {{scores, sizeof(double)}, ScoreType::kDouble, higher[feature.number] != 0};
    compact.truth.words = {labels, sizeof(std::uint64_t)};
    compact.weights = weights;
    compact.size = n + 2;
    results[feature.number] = concordance(compact, local);
    results[feature.number].missing += zeros.missing;
  };
  for_each_feature(matrix, executor, {count});
  return results;
}

}  // namespace exactroc

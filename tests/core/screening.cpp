// Properties of the screening of features.
#include <array>

#include "fixtures.h"
#include "stats/screen.h"
#include "stats/sparse-pairs.h"

using namespace exactroc;

namespace {

constexpr std::size_t kGroups = 3;
constexpr std::size_t kBatches = 2;

// Features of rising density, some of their values negative or missing, in three layouts.
struct Counted {
  struct Compressed {
    Numbers values;
    std::vector<std::int32_t> starts{0};
    std::vector<std::int32_t> indices;
  };

  Counted(std::size_t observations, std::size_t features) : n(observations), k(features) {
    std::mt19937_64 random(n);
    for (std::size_t i = 0; i < n; ++i) {
      subgroup.push_back(static_cast<std::int32_t>(random() % (kGroups * kBatches + 1)));
    }
    for (std::size_t at = 0; at < n * k; ++at) {
      const double value =
          random() % 40 == 0 ? std::nan("") : static_cast<double>(random() % 9) - 2;
      dense.push_back(random() % k <= at / n ? value : 0);
    }
    compress(by_feature, k, n, n, 1);
    compress(by_observation, n, k, 1, n);
  }

  void compress(Compressed& out, std::size_t lines, std::size_t length, std::size_t line_step,
                std::size_t step) const {
    for (std::size_t line = 0; line < lines; ++line) {
      for (std::size_t i = 0; i < length; ++i) {
        if (const double value = dense[line * line_step + i * step]; value != 0) {
          out.values.push_back(value);
          out.indices.push_back(static_cast<std::int32_t>(i));
        }
      }
      out.starts.push_back(static_cast<std::int32_t>(out.values.size()));
    }
  }

  [[nodiscard]] std::array<Matrix, 3> layouts() const {
    const auto words = [](const Numbers& values) { return Words{values.data(), sizeof(double)}; };
    return {{{words(dense), nullptr, nullptr, k, n, true},
             {words(by_feature.values), by_feature.starts.data(), by_feature.indices.data(), k, n,
              true},
             {words(by_observation.values), by_observation.starts.data(),
              by_observation.indices.data(), n, k, false}}};
  }

  // Of a group against the others of each batch, from the number of rows at each value.
  [[nodiscard]] double plain_auc(std::size_t feature, std::size_t group) const {
    std::array<std::map<double, Counts>, kBatches> tallies;
    for (std::size_t i = 0; i < n; ++i) {
      const auto of_row = static_cast<std::size_t>(subgroup[i]);
      if (const double x = dense[feature * n + i]; of_row < kGroups * kBatches && !std::isnan(x)) {
        tallies[of_row / kGroups][x].of(of_row % kGroups == group ? kPositive : kNegative) += 1;
      }
    }
    double won = 0;
    double pairs = 0;
    for (const auto& tally : tallies) {
      for (const auto& [x, first] : tally) {
        for (const auto& [y, second] : tally) {
          won += first.pos * second.neg * wins(x, y);
          pairs += first.pos * second.neg;
        }
      }
    }
    return won / pairs;
  }

  std::size_t n;
  std::size_t k;
  std::vector<std::int32_t> subgroup;
  Numbers dense;
  Compressed by_feature;
  Compressed by_observation;
};

// The AUCs first.
Numbers screen(const Counted& data, const Matrix& matrix, bool has_reference, Executor& executor) {
  const std::vector<std::int32_t> higher(data.k, 1);
  Screening screening{
      data.subgroup.data(), {}, kGroups - static_cast<std::size_t>(has_reference), has_reference,
      higher.data(),        {}};
  for (std::uint32_t i = 0; i < kGroups * kBatches; ++i) {
    screening.subgroups.push_back(
        {static_cast<std::uint32_t>(i / kGroups), static_cast<std::uint32_t>(i % kGroups),
         std::count(data.subgroup.begin(), data.subgroup.end(), static_cast<std::int32_t>(i))});
  }
  std::vector<Numbers> columns(10, Numbers(data.k * screening.groups));
  const auto at = [&](std::size_t i) { return columns[i].data(); };
  std::atomic<std::size_t> finished{0};
  screen_features(matrix, screening,
                  {at(0), at(1), at(2), {at(3), at(4), at(5)}, {at(6), at(7), at(8)}, at(9)},
                  finished, executor);
  return joined(columns);
}

void test_layout(const Counted& data, const Matrix& matrix) {
  const Numbers found = on_any_workers("screening on any workers", [&](Executor& workers) {
    return joined({screen(data, matrix, false, workers), screen(data, matrix, true, workers)});
  });
  bool same = true;
  for (std::size_t cell = 0; cell < data.k * kGroups; ++cell) {
    same &= is_close(found[cell], data.plain_auc(cell % data.k, cell / data.k));
  }
  check(same, "each feature's AUC within batches");

  const Sample sample(kShapes[0], data.n);
  const std::vector<std::int32_t> higher(data.k, 1);
  Executor executor = threads(3);
  Rows rows = sample.rows(true);
  const std::vector<Concordance> pairs =
      feature_concordances(matrix, rows, higher.data(), executor);
  same = true;
  for (std::size_t feature = 0; feature < data.k; ++feature) {
    rows.score.words.data = &data.dense[feature * data.n];
    same &= is_close(pairs[feature].auc, concordance(rows, executor).auc);
  }
  check(same, "a weighted feature has the AUC of its dense column");
}

}  // namespace

void test_screening() {
  // Many small features, which the workers share, and one so large that it gets them all.
  for (const Counted& data : {Counted(400, 600), Counted(kMostValuesInATask * 5 / 4, 1)}) {
    for (const Matrix& matrix : data.layouts()) {
      test_layout(data, matrix);
    }
  }
}

// Seeded inputs, plain definitions and a thread host for the core's property tests.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>
#include <limits>
#include <map>
#include <random>
#include <thread>
#include <vector>

#include "check.h"
#include "design/study.h"
#include "stats/moments.h"

namespace exactroc {

inline Executor threads(std::size_t workers, const Kernels& kernels = fastest_kernels(),
                        std::function<void()> poll = {}) {
  const auto launch = [](std::size_t count, const std::function<void(std::size_t)>& body) {
    std::vector<std::thread> running;
    for (std::size_t worker = 0; worker < count; ++worker) {
      running.emplace_back(body, worker);
    }
    for (std::thread& thread : running) {
      thread.join();
    }
  };
  return {kernels, workers, {launch, std::move(poll)}};
}

using Numbers = std::vector<double>;

// `compute(executor)` gives Numbers. Returns those of one worker.
template <typename Compute>
Numbers on_any_workers(const char* what, const Compute& compute) {
  Executor one = threads(1);
  Executor several = threads(5);
  const Numbers expected = compute(one);
  const Numbers found = compute(several);
  check(!found.empty() && found.size() == expected.size() &&
            std::memcmp(found.data(), expected.data(), found.size() * sizeof(double)) == 0,
        what);
  return expected;
}

inline void append(Numbers& numbers, const UnitSums& sums) {
  for (const Moments& moments : sums.moments) {
    numbers.insert(numbers.end(), {moments.squares.pos, moments.squares.neg, moments.products});
  }
  numbers.insert(numbers.end(), {sums.units.pos, sums.effective.pos, sums.steady.neg});
}

// Tasks each fill one of the `parts`.
inline Numbers joined(const std::vector<Numbers>& parts) {
  Numbers all;
  for (const Numbers& part : parts) {
    all.insert(all.end(), part.begin(), part.end());
  }
  return all;
}

// What a pair counts when `first` should score higher.
inline double wins(double first, double second) {
  return first == second ? 0.5 : static_cast<double>(first > second);
}

// Bends a normal score `x`, with `u` uniform on 0 to 1.
using Shape = double (*)(double x, double u);
inline const std::vector<Shape> kShapes{
    [](double x, double) { return x; },
    [](double x, double) { return 1 / (1 + std::exp(-25 * x)); },
    [](double x, double) { return std::round(10 * x); },
    [](double x, double) { return std::round(3000 * x); },
    [](double x, double u) { return x / std::pow(u, 30); },
    [](double x, double u) { return std::floor(4 * u) + x * 1e-11; },
    [](double x, double u) { return u < 0.9 ? 0 * x : x; },
    [](double x, double u) { return u < 0.1 ? std::nan("") : x * 1e-320; },
    [](double x, double u) { return u < 0.3 ? x * std::numeric_limits<double>::infinity() : x; },
    [](double, double u) { return std::ldexp(1 + u, static_cast<int>(2000 * u) - 1000); },
    [](double, double) { return 0.5; },
    [](double x, double u) { return u < 0.1 ? x : std::round(100 * x) + (u < 0.11 ? 1e-9 : 0); },
};

struct Sample {
  std::vector<double> score;
  std::vector<std::int32_t> truth;  // 2 is missing
  std::vector<double> weight;       // whole, so that every sum is exact

  Sample(Shape shape, std::size_t n) {
    std::mt19937_64 random(n);
    std::normal_distribution<double> normal;
    std::uniform_real_distribution<double> uniform;
    for (std::size_t i = 0; i < n; ++i) {
      truth.push_back(random() % 50 == 0 ? 2 : static_cast<int>(random() % 3 == 0));
      const double x = normal(random) + truth.back();
      score.push_back(shape(x, uniform(random)));
      weight.push_back(static_cast<double>(random() % 4));
    }
  }

  [[nodiscard]] Rows rows(bool weighted) const {
    Rows rows;
    rows.score.words = {score.data(), sizeof(double)};
    rows.truth.words = {truth.data(), sizeof(std::int32_t)};
    rows.weights = weighted ? weight.data() : nullptr;
    rows.size = score.size();
    return rows;
  }

  [[nodiscard]] bool is_used(std::size_t i, bool weighted) const {
    return truth[i] != 2 && !std::isnan(score[i]) && (!weighted || weight[i] > 0);
  }

  [[nodiscard]] std::map<double, Counts, std::greater<>> plain_tally(bool weighted) const {
    std::map<double, Counts, std::greater<>> tally;
    for (std::size_t i = 0; i < score.size(); ++i) {
      if (is_used(i, weighted)) {
        tally[score[i]].of(truth[i] == 1 ? kPositive : kNegative) += weighted ? weight[i] : 1;
      }
    }
    return tally;
  }
};

}  // namespace exactroc

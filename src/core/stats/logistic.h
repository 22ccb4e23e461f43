// Logistic regression of the class on the logit of a probability, fitted to a tally.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

#include "base/executor.h"
#include "rank/tally.h"

namespace exactroc {

constexpr std::size_t kMostTerms = 4;
using Terms = std::array<double, kMostTerms>;

inline double logit(double risk) { return std::log(risk / (1 - risk)); }

struct LogitRun {
  double logit;
  Counts counts;  // scaled by Logits::scale
};

// The runs of a tally whose scores have a logit, which 0 and 1 have not.
struct Logits {
  Logits(const Tally& tally, const Score& score, Executor& executor);

  // The lowest logit at or below which each of the ascending `shares` of the weight lies.
  [[nodiscard]] std::vector<double> quantiles(const std::vector<double>& shares,
                                              Executor& executor) const;
  // Whether some positive lies above a negative and some negative above a positive.
  [[nodiscard]] bool classes_overlap() const;

  Buffer<LogitRun> runs;  // descending
  std::size_t first = 0;  // the position in the tally of runs[0]
  double scale;           // keeps sums of products in range, whatever the weights
  Counts total;           // of `runs`
  double mean = 0;
  double certain = 0;  // the weight of the rows left out, unscaled
};

// The log-odds as a function of the logit x: a weighted sum of terms, of which the first is 1.
class Model {
 public:
  // x plus a constant.
  static Model shift() { return {1, 0, {}}; }
  static Model line(double centre) { return {2, centre, {}}; }
  // Cubic between the ascending `knots` and straight beyond them; a line if they are under three.
  static Model spline(double centre, const std::vector<double>& knots);

  [[nodiscard]] std::size_t size() const { return size_; }
  // The truncated powers of a natural cubic spline, on the scale of x; 0 beyond size(). A caller
  // that knows the size to be at most `kSize` is spared the rest.
  template <std::size_t kSize = kMostTerms>
  [[nodiscard]] Terms terms(double x) const {
    Terms terms{1, x - centre_};
    if (kSize > 2 && size_ > 2) {
      const auto cube = [&](std::size_t knot) {
        const double past = std::max(x - knots_[knot], 0.0);
        return past * past * past;
      };
      const auto bend = [&](std::size_t knot) {
        return (cube(knot) - cube(size_ - 1)) * scales_[knot];
      };
      terms[2] = bend(0) - bend(size_ - 2);
      terms[3] = size_ > 3 ? bend(1) - bend(2) : 0;
    }
    return terms;
  }
  [[nodiscard]] double log_odds(double x, const Terms& coefficients) const;

 private:
  Model(std::size_t size, double centre, Terms knots)
      : size_(size), centre_(centre), knots_(knots) {}

  std::size_t size_;
  double centre_;
  Terms knots_;
  Terms scales_{};  // by knot
};

struct LogisticFit {
  Model model;
  Terms coefficients;
  std::array<Terms, kMostTerms> inverse_information;  // for the weights as they were given

  [[nodiscard]] double risk(double x) const;
  // The variance that the model gives its log-odds at logit `x`, if weights count rows.
  [[nodiscard]] double variance(double x) const;
  // The coefficients' derivatives by the weight of a row at logit `x`, enlarged by its leverage to
  // what leaving out its `weight` would do. Plain derivatives understate a small sample's variance.
  [[nodiscard]] Terms derivatives(double x, Side side, double weight) const;
};

// By maximum likelihood; nothing where that has no finite maximum.
std::optional<LogisticFit> fit_logistic(const Logits& logits, const Model& model,
                                        Executor& executor);

}  // namespace exactroc

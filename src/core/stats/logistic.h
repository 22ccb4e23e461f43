// Logistic regression of the class on the logit of a probability, fitted to a tally.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "base/executor.h"
#include "rank/tally.h"

namespace exactroc {

constexpr std::size_t kMostTerms = 4;
using Terms = std::array<double, kMostTerms>;

double logit(double risk);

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
  [[nodiscard]] Terms terms(double x) const;
  [[nodiscard]] double log_odds(double x, const Terms& coefficients) const;

 private:
  Model(std::size_t size, double centre, Terms knots)
      : size_(size), centre_(centre), knots_(knots) {}

  std::size_t size_;
  double centre_;
  Terms knots_;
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

#include "design/cox-fit.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "rank/tally.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 14;
constexpr double kMarks = 8;  // the parts of a period between which it may be split

// Sums of weight times relative hazard, alone, by each covariate and by each pair of them.
struct HazardSums {
  explicit HazardSums(std::size_t terms) : first(terms), second(terms * terms) {}

  void add(double hazard, const double* x) {
    const std::size_t terms = first.size();
    total += hazard;
    for (std::size_t a = 0; a < terms; ++a) {
      first[a] += hazard * x[a];
      for (std::size_t b = 0; b <= a; ++b) {
        second[a * terms + b] += hazard * x[a] * x[b];
      }
    }
  }
  void clear() {
    total = 0;
    std::fill(first.begin(), first.end(), 0);
    std::fill(second.begin(), second.end(), 0);
  }

  double total = 0;
  std::vector<double> first;
  std::vector<double> second;
};

// Takes from the `score` what one time's censored `weight` was expected to add to it.
void add_expected(double weight, const Turns& turns, const HazardSums& later,
                  const HazardSums& censored, double* score, double* information) {
  const std::size_t terms = later.first.size();
  for (std::size_t a = 0; a < terms; ++a) {
    score[a] -= weight * (turns.later * later.first[a] + turns.censored * censored.first[a]);
    const double with_later =
        turns.later_later * later.first[a] + turns.later_censored * censored.first[a];
    const double with_censored =
        turns.later_censored * later.first[a] + turns.censored_censored * censored.first[a];
    for (std::size_t b = 0, at = a * terms; b <= a; ++b, ++at) {
      information[at] +=
          weight * (turns.later * later.second[at] + turns.censored * censored.second[at] -
                    with_later * later.first[b] - with_censored * censored.first[b]);
    }
  }
}

void standardise(const CoxData& data, const Rows& rows, const Covariates& given, std::size_t term,
                 Executor& executor) {
  const auto for_rows = [&](const auto& visit) {
    executor.in_turn(rows.size, [&](std::size_t row) {
      if (data.timeline->ending(row) != kDropped) {
        visit(data.values[row * data.terms + term], row);
      }
    });
  };
  double low = std::numeric_limits<double>::infinity();
  double high = -low;
  for_rows([&](double& value, std::size_t row) {
    value = given.value(term, row) / 2;  // so that no difference overflows
    low = std::min(low, value);
    high = std::max(high, value);
  });
  // A constant, or one but for rounding, must not be blown up into a covariate.
  const bool varies = high - low > 1e-13 * std::max(high, -low);
  const auto count = static_cast<double>(data.sorted.rows.size());
  double mean = 0;
  for_rows([&](double& value, std::size_t) {
    value = varies ? (value - low) / (high - low) : 0;
    mean += value / count;
  });
  double variance = 0;
  for_rows([&](double& value, std::size_t) {
    value -= mean;
    variance += value * value / count;
  });
  const double unit = varies ? 1 / std::sqrt(variance) : 0;
  for_rows([&](double& value, std::size_t) { value *= unit; });
}

}  // namespace

CoxData::CoxData(const Timeline& times, const Rows& rows, const Covariates& given,
                 Executor& executor)
    : timeline(&times),
      terms(given.terms),
      sorted(times.rows_by_time(executor)),
      values(rows.size * terms),
      ties(times.times()) {
  executor.for_each(terms, [&](std::size_t term, Executor& local) {
    standardise(*this, rows, given, term, local);
  });
  double total = 0;
  double copies = 0;
  times.latest_first(executor, [&](std::size_t time, bool first) {
    const double later = copies = first ? 0 : copies;
    double censored = 0;
    for_rows_at(time, [&](std::size_t row, bool is_censored) {
      const double each = given.frequency ? rows.weight(row) : 1;
      censored += is_censored ? each : 0;
      copies += each;
      total += rows.weight(row);
    });
    ties[time] = {censored, !AtRisk{later, censored}.closes()};
  });
  scale = total > 0 ? unit_scale(total) : 1;
}

void Turns::take_each(const RiskSet& set, double ties, bool with_log) {
  // Beyond this many turns, evenly spaced ones stand for the rest.
  constexpr double kMostTurns = 1024;
  const double turns = std::min(ties, kMostTurns);
  const double each = turns > 1 ? 1 / turns : 1;
  const double offset = ties > kMostTurns ? (each + 1 / ties) / 2 : each;
  for (int turn = 0; turn < turns; ++turn) {
    const double share = turn * each + offset;
    const double total = set.later + share * set.censored;
    const double inverse = 1 / total;
    later += each * inverse;
    censored += each * inverse * share;
    later_later += each * inverse * inverse;
    later_censored += each * inverse * inverse * share;
    censored_censored += each * inverse * inverse * share * share;
    log += with_log ? each * std::log(total) : 0;
  }
}

// Newton's method, with a step halved while it does harm.
CoxFit::CoxFit(const CoxData& data, const double* weights, Period times, std::vector<double> start,
               Executor& executor)
    : period(times),
      coefficients(std::move(start)),
      relative_hazard(data.timeline->rows()),
      sets(data.timeline->times()),
      hazard_before(sets.size()) {
  constexpr int kMostTries = 60;
  for (std::size_t time = period.begin; time < period.end; ++time) {
    count_ += data.ties[time].informs ? data.ties[time].censored : 0;
  }
  double best = -std::numeric_limits<double>::infinity();
  std::vector<double> from(data.terms);
  std::vector<double> step = coefficients;
  for (int tries = 1; tries <= kMostTries; ++tries) {
    const double likelihood = evaluate(data, weights, executor);
    if (likelihood >= best - 1e-10 * censored_) {
      best = likelihood;
      from = coefficients;
      step = solve(score_);
      converged =
          std::inner_product(step.begin(), step.end(), score_.begin(), 0.0) <= 1e-18 * censored_;
    } else {
      std::transform(step.begin(), step.end(), step.begin(), [](double x) { return x / 2; });
    }
    if (converged) {
      break;
    }
    std::transform(from.begin(), from.end(), step.begin(), coefficients.begin(), std::plus<>());
  }
  if (!converged) {
    coefficients = from;
    evaluate(data, weights, executor);
  }
  double hazard = 0;
  data.timeline->earliest_first(executor, [&](std::size_t time, bool first) {
    hazard = hazard_before[time] = first ? 0 : hazard;
    if (sets[time].weight > 0) {
      hazard += sets[time].weight * Turns(sets[time], data.ties[time].censored).later;
    }
  });
}

void CoxFit::add_observed(const double* covariates, std::size_t terms, double weight,
                          double& likelihood) {
  for (std::size_t term = 0; term < terms; ++term) {
    score_[term] += weight * covariates[term];
    likelihood += weight * covariates[term] * coefficients[term];
  }
}

// NaN where hazards are so extreme that their squares could overflow.
double CoxFit::evaluate(const CoxData& data, const double* weights, Executor& executor) {
  const Timeline& timeline = *data.timeline;
  const auto predictor = [&](std::size_t row) {
    return std::inner_product(coefficients.begin(), coefficients.end(), data.covariates(row), 0.0);
  };
  executor.for_items(timeline.rows(), kRowsPerTask, [&](std::size_t row) {
    relative_hazard[row] = timeline.ending(row) == kDropped ? 0 : std::exp(predictor(row));
  });
  score_.assign(data.terms, 0);
  information_.assign(data.terms * data.terms, 0);
  censored_ = 0;
  marks_.clear();
  double passed = 0;
  double likelihood = 0;
  bool in_range = true;
  HazardSums later(data.terms);
  HazardSums censored(data.terms);
  timeline.latest_first(executor, [&](std::size_t time, bool first) {
    if (first) {
      later.clear();
    }
    RiskSet& set = sets[time] = {0, 0, later.total};
    if (time >= period.end) {
      return;
    }
    const auto [ties, informs] = this->ties(data, time);
    if (ties > 0) {
      censored.clear();
      const std::size_t counted = data.terms * static_cast<std::size_t>(informs);
      data.for_rows_at(time, [&](std::size_t row, bool is_censored) {
        if (is_censored) {
          set.weight += weights[row];
          censored.add(weights[row] * relative_hazard[row], data.covariates(row));
          add_observed(data.covariates(row), counted, weights[row], likelihood);
        }
      });
      set.censored = censored.total;
      in_range = in_range && (set.weight == 0 || set.later + set.censored > 1e-140);
    }
    if (informs && set.weight > 0) {
      const Turns turns(set, ties, true);
      add_expected(set.weight, turns, later, censored, score_.data(), information_.data());
      likelihood -= set.weight * turns.log;
      censored_ += set.weight;
      if ((passed += ties) * kMarks >= count_ * static_cast<double>(marks_.size() + 1)) {
        marks_.push_back({time + 1, passed, score_});
      }
    }
    data.for_rows_at(time, [&](std::size_t row, bool) {
      later.add(weights[row] * relative_hazard[row], data.covariates(row));
      in_range = in_range && relative_hazard[row] < 1e100;
    });
  });
  factorise();
  return in_range ? likelihood : std::numeric_limits<double>::quiet_NaN();
}

// By the score test, with the information taken as even in time (Grambsch and Therneau 1994). Where
// hazards are proportional, two terms pass the threshold in about one fit of twenty.
std::size_t CoxFit::change_point(const CoxData& data) const {
  const auto terms = static_cast<double>(data.terms);
  double best = 2 * terms + 6;
  std::size_t found = period.end;
  for (const auto& [time, censored, score] : marks_) {
    const std::vector<double> step = solve(score);
    const double statistic = std::inner_product(step.begin(), step.end(), score.begin(), 0.0) /
                             censored_ * count_ / (censored / count_ * (1 - censored / count_));
    if (std::min(censored, count_ - censored) >= 2 * kCensoredPerTerm * terms && statistic > best) {
      best = statistic;
      found = time;
    }
  }
  return found;
}

// A term that has next to no information left is given a pivot of 0. That also ends the search
// where the likelihood rises for ever, as when one kind of row is never censored.
void CoxFit::factorise() {
  const std::size_t terms = score_.size();
  for (std::size_t a = 0; a < terms; ++a) {
    double* row = &information_[a * terms];
    for (std::size_t b = 0; b <= a; ++b) {
      const double* other = &information_[b * terms];
      const double left = row[b] - std::inner_product(row, row + b, other, 0.0);
      if (b < a) {
        row[b] = other[b] > 0 ? left / other[b] : 0;
      } else {
        row[b] = left > 1e-10 * censored_ ? std::sqrt(left) : 0;
      }
    }
  }
}

std::vector<double> CoxFit::solve(std::vector<double> by_term) const {
  const std::size_t terms = by_term.size();
  const auto divide = [&](std::size_t a) {
    const double pivot = information_[a * terms + a];
    by_term[a] = pivot > 0 ? by_term[a] / pivot : 0;
  };
  for (std::size_t a = 0; a < terms; ++a) {
    const double* row = &information_[a * terms];
    by_term[a] -= std::inner_product(row, row + a, by_term.begin(), 0.0);
    divide(a);
  }
  for (std::size_t a = terms; a-- > 0;) {
    divide(a);
    for (std::size_t b = 0; b < a; ++b) {
      by_term[b] -= information_[a * terms + b] * by_term[a];
    }
  }
  return by_term;
}

}  // namespace exactroc

#include "stats/share-sweep.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "base/place.h"
#include "stats/influence.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 15;

// Sums over units of the products of two of their counts.
class Products {
 public:
  void add(const ByCount& counts, double sign = 1) {
    for (std::size_t a = 0; a < counts.size(); ++a) {
      for (std::size_t b = 0; b < counts.size(); ++b) {
        sums_[a][b] += sign * counts[a] * counts[b];
      }
    }
  }

  // 0 where only rounding is left.
  [[nodiscard]] double squares(const ByCount& derivatives, double scale) const {
    double sum = 0;
    double size = 0;
    for (std::size_t a = 0; a < derivatives.size(); ++a) {
      for (std::size_t b = 0; b < derivatives.size(); ++b) {
        const double term = derivatives[a] / scale * sums_[a][b] * (derivatives[b] / scale);
        sum += term;
        size += std::abs(term);
      }
    }
    return sum > 1e-13 * size ? sum : 0;
  }

 private:
  std::array<ByCount, 4> sums_{};
};

std::size_t count_of(Side side, bool called) {
  return 2U * static_cast<std::size_t>(side != kPositive) + static_cast<std::size_t>(!called);
}

// Points are taken in steps, from the one that calls fewest rows.
class Sweeper {
 public:
  Sweeper(const Study& study, std::size_t group, const ShareSweep& sweep, Executor& executor)
      : study_(study),
        group_(group),
        sweep_(sweep),
        sampled_(study.sampled_rows(group)),
        points_(sweep.keys.size()),
        side_(sampled_.size),
        step_(sampled_.size),
        unit_(sampled_.size),
        size_(sampled_.size),
        root_(sampled_.size) {
    std::iota(points_.begin(), points_.end(), 0);
    const auto earlier = [&](std::size_t a, std::size_t b) {
      return sweep.keys[a] < sweep.keys[b];
    };
    if (!std::is_sorted(points_.begin(), points_.end(), earlier)) {
      std::stable_sort(points_.begin(), points_.end(), earlier);
    }
    read(executor);
  }

  // Sums that fall as they run lose their last digits, so each end has its own sweep.
  void sweep(const std::vector<double*>& squares, Executor& executor) const {
    const Buffer<std::uint32_t> rows(side_.size());
    const std::vector<std::uint32_t> starts = place_by_kind(
        side_.size(), steps() + 1,
        [&](std::size_t i) { return side_[i] == kDropped ? kLeftOut : step_[i]; },
        [&](std::size_t i, std::uint32_t at) { rows[at] = static_cast<std::uint32_t>(i); },
        executor);
    const std::size_t used = starts.back();
    const auto middle = static_cast<std::size_t>(
        std::upper_bound(starts.begin() + 1, starts.end() - 1, used / 2) - (starts.begin() + 1));
    for (const bool calling : {true, false}) {
      std::vector<ByCount> units(units_);
      executor.in_turn(used, [&](std::size_t at) {
        units[unit_[rows[at]]][count_of(side_[rows[at]], !calling)] += size_[rows[at]];
      });
      Products products;
      executor.in_turn(units_, [&](std::size_t unit) { products.add(units[unit]); });
      std::vector<ByCount> derivatives(sweep_.estimates);
      std::size_t moved = 0;
      executor.in_turn(calling ? middle : steps() - middle, [&](std::size_t turn) {
        const std::size_t step = calling ? turn : steps() - 1 - turn;
        const std::size_t due = calling ? starts[step + 1] : used - starts[step + 1];
        executor.in_turn(due - moved, [&](std::size_t) {
          const std::uint32_t i = rows[calling ? moved : used - 1 - moved];
          ByCount& counts = units[unit_[i]];
          products.add(counts, -1);
          counts[count_of(side_[i], calling)] += size_[i];
          counts[count_of(side_[i], !calling)] -= size_[i];
          products.add(counts);
          ++moved;
        });
        sweep_.differentiate(points_[step], derivatives.data());
        for (std::size_t estimate = 0; estimate < derivatives.size(); ++estimate) {
          squares[estimate][points_[step]] = products.squares(derivatives[estimate], scale_);
        }
      });
    }
  }

  void allow_for_censoring(const std::vector<double*>& squares, Executor& executor) const {
    const std::vector<std::size_t> measured = measured_steps();
    const std::size_t k = sweep_.estimates;
    const Influence all = influence_at(steps(), executor);
    std::vector<double> ratios(measured.size() * k);
    const auto measure = [&](std::size_t pass, Executor& local) {
      const Products products = products_of(influence_at(measured[pass], local), all, local);
      const std::size_t point = points_[measured[pass]];
      std::vector<ByCount> derivatives(k);
      sweep_.differentiate(point, derivatives.data());
      for (std::size_t estimate = 0; estimate < k; ++estimate) {
        const double swept = squares[estimate][point];
        ratios[pass * k + estimate] =
            swept > 0 ? products.squares(derivatives[estimate], scale_) / swept : 1;
      }
    };
    if (side_.size() <= kMostRowsInATask) {
      executor.for_each(measured.size(), measure);
    } else {
      for (std::size_t pass = 0; pass < measured.size(); ++pass) {
        measure(pass, executor);
      }
    }
    std::size_t next = 0;
    executor.in_turn(steps(), [&](std::size_t step) {
      next += static_cast<std::size_t>(step > measured[next]);
      const std::size_t last = next - static_cast<std::size_t>(step < measured[next]);
      const double part = last == next ? 0
                                       : static_cast<double>(step - measured[last]) /
                                             static_cast<double>(measured[next] - measured[last]);
      for (std::size_t estimate = 0; estimate < k; ++estimate) {
        squares[estimate][points_[step]] *=
            (1 - part) * ratios[last * k + estimate] + part * ratios[next * k + estimate];
      }
    });
  }

 private:
  [[nodiscard]] std::size_t steps() const { return points_.size(); }

  void read(Executor& executor) {
    const Rows rows = study_.rows(group_, 0);
    executor.for_ranges(
        rows.size, kRowsPerTask, [&](std::size_t begin, std::size_t end, Executor& local) {
          Scratch::Frame frame(local.scratch());
          auto* keys = frame.take<Key>(end - begin);
          read_rows(rows, begin, end - begin, local.kernels(), keys, &side_[begin]);
          for (std::size_t i = begin; i < end; ++i) {
            const auto first = std::partition_point(
                points_.begin(), points_.end(),
                [&](std::size_t point) { return sweep_.keys[point] < keys[i - begin]; });
            step_[i] = static_cast<std::uint32_t>(first - points_.begin());
          }
        });
    double total = 0;
    executor.in_turn(rows.size, [&](std::size_t i) {
      units_ += static_cast<std::size_t>(study_.starts_unit(sampled_, i));
      unit_[i] = static_cast<std::uint32_t>(units_ - 1);
      total += side_[i] == kDropped ? 0 : rows.weight(i);
    });
    scale_ = unit_scale(total);
    executor.for_items(rows.size, kRowsPerTask, [&](std::size_t i) {
      // Independent copies add their squares, so together they weigh the root of their number.
      const double weight = sampled_.weight(i);
      root_[i] = scale_ * (study_.frequency ? std::sqrt(weight) : weight);
      size_[i] = side_[i] == kDropped ? 0 : rows.weight(i) / weight * root_[i];
    });
  }

  // All of them, or some that lie closer together near the ends.
  [[nodiscard]] std::vector<std::size_t> measured_steps() const {
    std::vector<std::size_t> measured(std::min(sweep_.passes, steps()));
    std::iota(measured.begin(), measured.end(), 0);
    if (measured.size() < steps()) {
      const double turn = std::acos(-1.0) / static_cast<double>(measured.size() - 1);
      for (std::size_t& step : measured) {
        const double part = (1 - std::cos(turn * static_cast<double>(step))) / 2;
        step = static_cast<std::size_t>(std::llround(part * static_cast<double>(steps() - 1)));
      }
      measured.erase(std::unique(measured.begin(), measured.end()), measured.end());
    }
    return measured;
  }

  // On the true and the false positives.
  [[nodiscard]] Influence influence_at(std::size_t step, Executor& executor) const {
    Influence influence;
    influence.side = Buffer<Side>(side_.size());
    std::copy_n(side_.data(), side_.size(), influence.side.data());
    for (const Side side : {kPositive, kNegative}) {
      double* values = influence.of_estimate.emplace_back(side_.size()).data();
      executor.for_items(side_.size(), kRowsPerTask, [&](std::size_t i) {
        values[i] = static_cast<double>(side_[i] == side) * static_cast<double>(step_[i] <= step);
      });
    }
    to_sampled_weights(study_, group_, influence, executor);
    return influence;
  }

  [[nodiscard]] Products products_of(const Influence& called, const Influence& all,
                                     Executor& executor) const {
    Products products;
    ByCount counts{};
    executor.in_turn(side_.size(), [&](std::size_t i) {
      for (std::size_t side = 0; side < 2 && all.side[i] != kDropped; ++side) {
        const double hit = called.of_estimate[side][i];
        counts[2 * side] += root_[i] * hit;
        counts[2 * side + 1] += root_[i] * (all.of_estimate[side][i] - hit);
      }
      if (i + 1 == side_.size() || unit_[i + 1] != unit_[i]) {
        products.add(counts);
        counts = {};
      }
    });
    return products;
  }

  const Study& study_;
  std::size_t group_;
  const ShareSweep& sweep_;
  Rows sampled_;
  std::vector<std::size_t> points_;  // by step
  Buffer<Side> side_;
  Buffer<std::uint32_t> step_;  // the first that calls the row positive
  Buffer<std::uint32_t> unit_;
  Buffer<double> size_;  // what the row adds to its unit's count
  Buffer<double> root_;  // the same for each unit of a derivative by its sampled weight
  std::size_t units_ = 0;
  double scale_ = 1;  // of those two, so that no product overflows
};

}  // namespace

void sweep_shares(const Study& study, std::size_t group, const ShareSweep& sweep,
                  const std::vector<double*>& squares, Executor& executor) {
  if (sweep.keys.empty()) {
    return;
  }
  const Sweeper sweeper(study, group, sweep, executor);
  sweeper.sweep(squares, executor);
  if (sweep.passes > 0) {
    sweeper.allow_for_censoring(squares, executor);
  }
}

}  // namespace exactroc

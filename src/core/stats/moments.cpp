#include "stats/moments.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/kish.h"

namespace exactroc {
namespace {

// Sums of powers of units' weights, as multiples of the largest so that none overflows.
class Sizes {
 public:
  void add(double weight) { merge(Sizes(weight)); }

  void merge(Sizes other) {
    if (other.largest_ > largest_) {
      std::swap(*this, other);
    }
    // An `other` of 0 adds nothing, and is not tested for: which class a row lacks is a coin toss.
    if (largest_ > 0) {
      const double scale = other.largest_ / largest_;
      sum_ += scale * other.sum_;
      const double square = scale * scale;
      squares_ += square * other.squares_;
      fourths_ += square * square * other.fourths_;
    }
  }

  [[nodiscard]] double effective() const { return kish_size(sum_, squares_); }
  [[nodiscard]] double steady() const { return kish_size(squares_, fourths_); }

  Sizes() = default;

 private:
  explicit Sizes(double weight) : largest_(weight), sum_(1), squares_(1), fourths_(1) {}

  double largest_ = 0;
  double sum_ = 0;
  double squares_ = 0;
  double fourths_ = 0;
};

// The sums of some of a group's units.
struct Part {
  UnitSums sums;
  Sizes pos;
  Sizes neg;
};

// `value` for one side and 0 for the other, or 0 for both if kDropped. It takes masks, since a
// branch on a row's class would be a coin toss.
Counts only(Side side, double value) {
  const auto kept_if = [bits = bit_cast<Key>(value)](bool keep) {
    return bit_cast<double>(bits & -Key{keep});
  };
  return {kept_if(side == kPositive), kept_if(side == kNegative)};
}

void add_square(Moments& sums, double pos, double neg) {
  sums.squares = sums.squares + Counts{pos * pos, neg * neg};
  sums.products += pos * neg;
}

// Fills the upper triangle, and leaves the unit's influence at 0 for the next.
template <typename ByPair, typename ByEstimate>
void add_squares(ByPair& moments, ByEstimate& of) {
  const std::size_t k = of.size();
  for (std::size_t a = 0; a < k; ++a) {
    const Counts own = std::exchange(of[a], Counts());
    add_square(moments[a * k + a], own.pos, own.neg);
    for (std::size_t b = a + 1; b < k; ++b) {
      add_square(moments[a * k + b], own.pos - of[b].pos, own.neg - of[b].neg);
    }
  }
}

void merge(Part& whole, const Part& part) {
  UnitSums& sums = whole.sums;
  for (std::size_t i = 0; i < part.sums.moments.size(); ++i) {
    sums.moments[i].squares = sums.moments[i].squares + part.sums.moments[i].squares;
    sums.moments[i].products += part.sums.moments[i].products;
  }
  sums.units = sums.units + part.sums.units;
  sums.all_units += part.sums.all_units;
  whole.pos.merge(part.pos);
  whole.neg.merge(part.neg);
}

bool has_uneven_units(const Study& study, const Rows& rows) {
  return !study.frequency && (study.unit != nullptr || rows.weights != nullptr);
}

// The sums of the whole units in rows `i` up to `end`. `of_unit` is zeros for each estimate, and
// `moments` for each pair of them.
template <typename ByEstimate, typename ByPair>
Part add_units(const Study& study, const Rows& rows, const Influence& influence, std::size_t i,
               std::size_t end, ByEstimate of_unit, ByPair moments) {
  const std::size_t k = of_unit.size();
  Part part;
  Counts units;
  double all_units = 0;
  const Side* sides = influence.side.data();
  const Side* classes = influence.pooled_class.size() > 0 ? influence.pooled_class.data() : sides;
  const bool uneven = has_uneven_units(study, rows);
  while (i < end) {
    Counts weights;
    unsigned held = 0;  // a bit for each class
    double copies = 0;
    do {
      if (const Side side = sides[i]; side != kDropped) {
        const double weight = rows.weight(i);
        // Independent copies add their squares, so together they weigh the root of their number.
        const double share =
            (study.frequency ? std::sqrt(weight) : weight) / influence.scale.of(side);
        for (std::size_t estimate = 0; estimate < k; ++estimate) {
          of_unit[estimate] =
              of_unit[estimate] + only(side, share * influence.of_estimate[estimate][i]);
        }
        weights = weights + only(classes[i], weight);
        held |= 1U << classes[i];
        copies = study.frequency ? weight : 1;
      }
    } while (++i < end && !study.starts_unit(rows, i));
    add_squares(moments, of_unit);
    units = units + Counts{copies * (held >> kPositive & 1), copies * (held >> kNegative & 1)};
    all_units += copies;
    if (uneven) {
      part.pos.add(weights.pos);
      part.neg.add(weights.neg);
    }
  }
  part.sums.moments.assign(moments.begin(), moments.end());
  part.sums.units = units;
  part.sums.all_units = all_units;
  return part;
}

}  // namespace

UnitSums sum_by_unit(const Study& study, std::size_t group, const Influence& influence,
                     Executor& executor) {
  const Rows rows = study.sampled_rows(group);
  const std::size_t k = influence.of_estimate.size();
  Part whole;
  UnitSums& sums = whole.sums;
  sums.moments.resize(k * k);
  std::vector<Part> parts(Executor::range_count(rows.size, kUnitSliceRows));
  study.for_unit_slices(rows, executor, [&](std::size_t begin, std::size_t end, Executor&) {
    const auto add = [&](auto of_unit, auto moments) {
      return add_units(study, rows, influence, begin, end, std::move(of_unit), std::move(moments));
    };
    // The sums of one or two estimates then stay in registers.
    parts[begin / kUnitSliceRows] = k == 1 ? add(std::array<Counts, 1>(), std::array<Moments, 1>())
                                    : k == 2
                                        ? add(std::array<Counts, 2>(), std::array<Moments, 4>())
                                        : add(std::vector<Counts>(k), sums.moments);
  });
  for (const Part& part : parts) {
    merge(whole, part);
  }
  for (std::size_t a = 0; a < k; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      sums.moments[a * k + b] = sums.moments[b * k + a];
    }
  }
  const bool uneven = has_uneven_units(study, rows);
  sums.effective = uneven ? Counts{whole.pos.effective(), whole.neg.effective()} : sums.units;
  sums.steady = uneven ? Counts{whole.pos.steady(), whole.neg.steady()} : sums.units;
  sums.clustered = study.unit != nullptr;
  sums.pooled = influence.pooled_class.size() > 0;
  return std::move(sums);
}

}  // namespace exactroc

#include "stats/moments.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace exactroc {
namespace {

// Sums of powers of units' weights, as multiples of the largest so that none overflows.
class Sizes {
 public:
  // A weight of 0 adds nothing, and is not tested for: which class a row lacks is a coin toss.
  void add(double weight) {
    if (weight > largest_) {
      merge(Sizes(weight));
    } else if (largest_ > 0) {
      const double scale = weight / largest_;
      sum_ += scale;
      squares_ += scale * scale;
    }
  }

  void merge(Sizes other) {
    if (other.largest_ > largest_) {
      std::swap(*this, other);
    }
    if (other.largest_ > 0) {
      const double scale = other.largest_ / largest_;
      sum_ += scale * other.sum_;
      const double square = scale * scale;
      squares_ += square * other.squares_;
      fourths_ += square * square * other.fourths_;
    }
  }

  [[nodiscard]] double effective() const { return largest_ > 0 ? sum_ * (sum_ / squares_) : 0; }
  [[nodiscard]] double steady() const {
    return largest_ > 0 ? squares_ * (squares_ / fourths_) : 0;
  }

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

// What the rows of one unit add up to.
struct Unit {
  std::vector<Counts> influence;
  Counts weight;
  Counts copies;
  double all_copies = 0;
};

void add_square(Moments& sums, double pos, double neg) {
  sums.squares = sums.squares + Counts{pos * pos, neg * neg};
  sums.products += pos * neg;
}

// Fills the upper triangle.
void add_unit(UnitSums& sums, const Unit& unit) {
  const std::vector<Counts>& of = unit.influence;
  const std::size_t k = of.size();
  for (std::size_t a = 0; a < k; ++a) {
    add_square(sums.moments[a * k + a], of[a].pos, of[a].neg);
    for (std::size_t b = a + 1; b < k; ++b) {
      add_square(sums.moments[a * k + b], of[a].pos - of[b].pos, of[a].neg - of[b].neg);
    }
  }
  sums.units = sums.units + unit.copies;
  sums.all_units += unit.all_copies;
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

void add_row(const Study& study, const Influence& influence, std::size_t i, double weight,
             Unit& unit) {
  const Side side = influence.side[i];
  // Independent copies add their squares, so together they weigh the root of their number.
  const double share = (study.frequency ? std::sqrt(weight) : weight) / influence.scale.of(side);
  for (std::size_t estimate = 0; estimate < unit.influence.size(); ++estimate) {
    unit.influence[estimate].of(side) += share * influence.of_estimate[estimate][i];
  }
  unit.all_copies = study.frequency ? weight : 1;
  const Side counted = influence.pooled_class.size() > 0 ? influence.pooled_class[i] : side;
  if (counted != kDropped) {
    unit.copies.of(counted) = unit.all_copies;
    unit.weight.of(counted) += weight;
  }
}

bool has_uneven_units(const Study& study, const Rows& rows) {
  return !study.frequency && (study.unit != nullptr || rows.weights != nullptr);
}

// Adds the whole units in rows `i` up to `end`.
void add_units(const Study& study, const Rows& rows, const Influence& influence, std::size_t i,
               std::size_t end, Part& part) {
  Unit unit{std::vector<Counts>(influence.of_estimate.size()), {}, {}, 0};
  const bool uneven = has_uneven_units(study, rows);
  while (i < end) {
    std::fill(unit.influence.begin(), unit.influence.end(), Counts());
    unit.weight = unit.copies = Counts();
    unit.all_copies = 0;
    do {
      if (influence.side[i] != kDropped) {
        add_row(study, influence, i, rows.weight(i), unit);
      }
    } while (++i < end && !study.starts_unit(rows, i));
    add_unit(part.sums, unit);
    if (uneven) {
      part.pos.add(unit.weight.pos);
      part.neg.add(unit.weight.neg);
    }
  }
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
    Part part = whole;
    add_units(study, rows, influence, begin, end, part);
    parts[begin / kUnitSliceRows] = std::move(part);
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

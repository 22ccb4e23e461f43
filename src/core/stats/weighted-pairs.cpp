#include "stats/weighted-pairs.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>

#include "stats/line-up.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 15;
constexpr double kWidestBand = 64;  // for u v, beyond which bands are not merged

}  // namespace

// Enough to leave out less than 1e-15 of any pair's weight.
std::size_t WeightedPairs::Band::terms() const {
  constexpr double kOverflows = 700;
  const double widest = std::fmin((highest - lowest) * reach, kOverflows);
  double terms = 1;
  for (double next = widest * std::exp(-widest); next > 1e-16 || terms < widest;) {
    next *= widest / ++terms;
  }
  return static_cast<std::size_t>(terms);
}

// Just before each stage's cases; infinite where nobody of the stratum is left.
std::vector<double> WeightedPairs::hazard_by_stage(std::size_t stratum) const {
  const auto& baseline = baselines_[stratum];
  std::vector<double> hazard(stages_.size());
  std::size_t next = 0;
  for (std::size_t stage = 1; stage < hazard.size(); ++stage) {
    while (next < baseline.size() && baseline[next].first >= stages_.time(stage)) {
      ++next;
    }
    hazard[stage] = next == 0 ? std::numeric_limits<double>::infinity() : baseline[next - 1].second;
  }
  return hazard;
}

template <typename Enlist>
void WeightedPairs::for_rows(Order order, Executor& executor, const Enlist& enlist) const {
  executor.in_turn(order.size, [&](std::size_t i) {
    const auto row = order.rows == nullptr ? static_cast<std::uint32_t>(i) : order.rows[i];
    if (stages_.role(row) != kDropped) {
      enlist(row, followers_[row], stages_.role(row) == kPositive);
    }
  });
}

WeightedPairs::Members WeightedPairs::known_block(Order order, Executor& executor) const {
  Members members;
  for_rows(order, executor, [&](std::uint32_t row, const Follower& own, bool is_case) {
    members.push_back({row, stages_.of_row(row), false, own.weight, 0});
    if (is_case) {
      members.push_back({row, stages_.of_row(row), true, own.weight, 0});
    }
  });
  return members;
}

// A row that outlasts a case had to stay uncensored as long as the case did.
WeightedPairs::Members WeightedPairs::band_block(std::size_t number, Order order,
                                                 Executor& executor) const {
  const Band& band = bands_[number];
  const std::vector<double> hazards = hazard_by_stage(band.stratum);
  Members members;
  for_rows(order, executor, [&](std::uint32_t row, const Follower& own, bool is_case) {
    if (own.band == number) {
      members.push_back(
          {row, own.stage, false, 1, (own.relative_hazard - band.lowest) * band.reach});
    }
    if (const double hazard = hazards[own.stage]; is_case && hazard <= band.reach) {
      members.push_back({row, own.stage, true, own.weight * std::exp(band.lowest * hazard),
                         hazard > 0 ? hazard / band.reach : 0});
    }
  });
  return members;
}

// One with an earlier competing event only had to until then. Stages run backwards for these.
WeightedPairs::Members WeightedPairs::competing_block(Order order, Executor& executor) const {
  const auto last = static_cast<std::uint32_t>(stages_.size() - 1);
  Members members;
  for_rows(order, executor, [&](std::uint32_t row, const Follower& own, bool is_case) {
    if (is_case || own.competes) {
      members.push_back({row, last - own.stage + (is_case ? 1 : 0), is_case, own.weight, 0});
    }
  });
  return members;
}

template <typename Visit>
void WeightedPairs::for_terms(Order order, Executor& executor, const Visit& visit) const {
  if (known_) {
    visit(known_block(order, executor));
    return;
  }
  for (std::size_t number = 0; number < bands_.size(); ++number) {
    Members members = band_block(number, order, executor);
    for (std::size_t term = 1, terms = bands_[number].terms(); term <= terms; ++term) {
      visit(members);
      executor.for_items(members.size(), kRowsPerTask, [&](std::size_t i) {
        members[i].factor *=
            members[i].growth / (members[i].is_case ? 1 : static_cast<double>(term));
      });
    }
  }
  if (competing_) {
    visit(competing_block(order, executor));
  }
}

WeightedPairs::WeightedPairs(const Rows& rows, const FollowUp& follow_up, const Stages& stages,
                             const CensoringModel& model, double scale, Executor& executor)
    : stages_(stages),
      scale_(scale),
      known_(!follow_up.terms.weights.empty()),
      competing_(follow_up.of_interest != nullptr),
      followers_(rows.size),
      pairs_(rows.size) {
  const Timeline& timeline = model.timeline();
  executor.for_items(rows.size, kRowsPerTask, [&](std::size_t row) {
    if (stages.role(row) == kDropped) {
      return;
    }
    Follower& own = followers_[row];
    const double time = timeline.time(timeline.time_of(row));
    own.competes = follow_up.competes(rows, row);
    own.stage = own.competes ? stages.at(time) : stages.of_row(row);
    own.relative_hazard = model.relative_hazard(row);
    // The user's weights make the rows whose fate is known stand for the others.
    if (!known_ || timeline.ending(row) == kPositive || time >= follow_up.horizon) {
      model.weigh(Cut(), rows, row, row + 1, &own.weight);
    }
  });
  if (!known_) {
    cut_bands(model, executor);
  }
  for_terms({nullptr, rows.size}, executor,
            [&](const Members& members) { add_pairs(members, rows, executor); });

  std::vector<double> later(stages.size());  // the cases that a row of each stage does not outlast
  executor.in_turn(rows.size, [&](std::size_t row) {
    if (stages.role(row) == kPositive) {
      corrected.add(rows.weight(row) * scale, pairs_[row].pos);
      later[followers_[row].stage] += rows.weight(row) * scale * followers_[row].weight;
    }
  });
  std::partial_sum(later.begin(), later.end(), later.begin());
  executor.in_turn(known_ ? 0 : rows.size, [&](std::size_t row) {
    if (timeline.ending(row) == kNegative &&
        timeline.time_of(row) == timeline.first_time(timeline.stratum_of(row))) {
      lost += rows.weight(row) * scale * followers_[row].weight * later[followers_[row].stage];
    }
  });
}

// Starts from a band for each power of two, and merges neighbours where that saves sweeps.
void WeightedPairs::cut_bands(const CensoringModel& model, Executor& executor) {
  const Timeline& timeline = model.timeline();
  baselines_.resize(timeline.strata());
  for (std::size_t stratum = 0; stratum < baselines_.size(); ++stratum) {
    for (std::size_t time = timeline.first_time(stratum); time < timeline.first_time(stratum + 1);
         ++time) {
      baselines_[stratum].emplace_back(timeline.time(time), model.hazard_before(time));
    }
  }
  struct Octave {
    Band band;
    std::uint32_t stage;  // the lowest of its rows
    std::uint32_t number;
  };
  std::map<std::pair<std::uint32_t, int>, Octave> octaves;
  const auto octave_of = [&](std::size_t row) -> Octave& {
    const Follower& own = followers_[row];
    const Band alone{timeline.stratum_of(row), own.relative_hazard, own.relative_hazard, 0};
    return octaves
        .try_emplace({alone.stratum, std::ilogb(alone.lowest)}, Octave{alone, own.stage, 0})
        .first->second;
  };
  const auto outlasts_a_case = [&](std::size_t row) {
    return stages_.role(row) != kDropped && followers_[row].stage + 1 < stages_.size();
  };
  executor.in_turn(followers_.size(), [&](std::size_t row) {
    if (outlasts_a_case(row)) {
      Octave& octave = octave_of(row);
      octave.band.lowest = std::min(octave.band.lowest, followers_[row].relative_hazard);
      octave.band.highest = std::max(octave.band.highest, followers_[row].relative_hazard);
      octave.stage = std::min(octave.stage, followers_[row].stage);
    }
  });
  std::vector<double> hazards;
  for (auto& [key, octave] : octaves) {
    Band& band = octave.band;
    const bool follows = !bands_.empty() && bands_.back().stratum == band.stratum;
    if (!follows) {
      hazards = hazard_by_stage(band.stratum);
    }
    band.reach = hazards[octave.stage + 1];
    const Band& last = follows ? bands_.back() : band;
    const Band merged{band.stratum, last.lowest, band.highest, std::max(last.reach, band.reach)};
    if (follows && (merged.highest - merged.lowest) * merged.reach <= kWidestBand &&
        merged.terms() <= last.terms() + band.terms()) {
      bands_.back() = merged;
    } else {
      bands_.push_back(band);
    }
    octave.number = static_cast<std::uint32_t>(bands_.size() - 1);
  }
  executor.in_turn(followers_.size(), [&](std::size_t row) {
    followers_[row].band = outlasts_a_case(row) ? octave_of(row).number : kNoBand;
  });
}

void WeightedPairs::add_pairs(const Members& members, const Rows& rows, Executor& executor) {
  // By stage: the weight of its cases and its other rows, and then of their partners.
  std::vector<Counts> sums(stages_.size());
  const auto role = [](const Member& member) { return member.is_case ? kPositive : kNegative; };
  executor.in_turn(members.size(), [&](std::size_t i) {
    const Member& member = members[i];
    sums[member.stage].of(role(member)) += rows.weight(member.row) * scale_ * member.factor;
  });
  Counts passed;
  executor.in_turn(sums.size(), [&](std::size_t stage) {
    passed.neg += std::exchange(sums[stage].neg, passed.neg);
    passed.pos += std::exchange(sums[sums.size() - 1 - stage].pos, passed.pos);
  });
  executor.for_items(members.size(), kRowsPerTask, [&](std::size_t i) {
    const Member& member = members[i];
    pairs_[member.row].of(role(member)) +=
        member.factor * sums[member.stage].of(member.is_case ? kNegative : kPositive);
  });
}

PairSums WeightedPairs::sweep(const Rows& rows, double* net, Executor& executor) const {
  const ScoreOrder by_score(rows, executor);
  const Buffer<std::uint32_t> order(by_score.size);
  executor.for_items(rows.size, kRowsPerTask, [&](std::size_t row) {
    if (by_score.has(row)) {
      order[by_score.place(row)] = static_cast<std::uint32_t>(row);
    }
  });
  // A row is a member in two roles at most.
  const Buffer<SweptRow> lined(2 * order.size());
  const Buffer<double> found(lined.size());
  std::vector<Counts> by_role(rows.size);
  PairSums sums;
  for_terms({order.data(), order.size()}, executor, [&](const Members& members) {
    executor.for_items(members.size(), kRowsPerTask, [&](std::size_t i) {
      const Member& member = members[i];
      lined[i] = {rows.weight(member.row) * scale_ * member.factor,
                  0,
                  member.stage,
                  by_score.run[member.row],
                  static_cast<std::uint32_t>(i),
                  member.is_case,
                  !member.is_case};
    });
    sums = sums + sweep_stages(lined.data(), members.size(),
                               {stages_.size(), nullptr, false, found.data()}, executor);
    executor.for_items(members.size(), kRowsPerTask, [&](std::size_t i) {
      const Member& member = members[i];
      by_role[member.row].of(member.is_case ? kPositive : kNegative) += member.factor * found[i];
    });
  });
  executor.for_items(rows.size, kRowsPerTask, [&](std::size_t row) {
    net[rows.source(row)] = by_role[row].pos + by_role[row].neg;
  });
  return sums;
}

}  // namespace exactroc

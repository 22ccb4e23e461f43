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
// For u v. Up to this a series about the middle of a band loses at most 1e-10 to cancellation.
constexpr double kWidestBand = 16;

// The share of the pairs below which a term is left out, were no sign in it to cancel. The more
// rows there are, the more of it does cancel.
double negligible_share(std::size_t rows) {
  return std::min(1e-16 * static_cast<double>(rows) * static_cast<double>(rows), 1e-5);
}

// Enough to leave out less than 1e-15 of any pair's weight.
std::size_t most_terms(double width) {
  constexpr double kOverflows = 700;
  const double widest = std::fmin(width, kOverflows);
  double terms = 1;
  for (double next = widest * std::exp(-widest); next > 1e-16 || terms < widest;) {
    next *= widest / ++terms;
  }
  return static_cast<std::size_t>(terms);
}

}  // namespace

std::vector<WeightedPairs::Step>::const_iterator WeightedPairs::step_above(
    std::size_t stratum, std::uint32_t stage) const {
  return std::partition_point(steps_[stratum].begin(), steps_[stratum].end(),
                              [=](const Step& step) { return step.stage <= stage; }) -
         1;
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
WeightedPairs::Members WeightedPairs::series_block(std::size_t number, Order order,
                                                   Executor& executor) const {
  const Band& band = bands_[number];
  const std::vector<Step>& steps = steps_[band.stratum];
  std::vector<double> hazards(stages_.size(), std::numeric_limits<double>::infinity());
  for (std::size_t stage = steps[0].stage + 1, step = 0; stage < hazards.size(); ++stage) {
    step += static_cast<std::size_t>(step + 1 < steps.size() && steps[step + 1].stage < stage);
    hazards[stage] = steps[step].hazard;
  }
  const bool narrow = band.width() <= kWidestBand;
  const double centre = narrow ? band.sum / band.rows : band.lowest;
  const double middle = narrow ? 0.5 : 0;
  Members members;
  members.reserve(static_cast<std::size_t>(band.rows + cases_));
  for_rows(order, executor, [&](std::uint32_t row, const Follower& own, bool is_case) {
    if (own.band == number) {
      const double excess = (own.relative_hazard - centre) * band.reach;
      members.push_back({row, own.stage, false, std::exp(excess * middle), excess});
    }
    if (const double hazard = hazards[own.stage]; is_case && hazard <= band.reach) {
      members.push_back({row, own.stage, true, own.weight * std::exp(centre * hazard),
                         (hazard > 0 ? hazard / band.reach : 0) - middle});
    }
  });
  return members;
}

WeightedPairs::Members WeightedPairs::steps_block(std::size_t block, Order order,
                                                  Executor& executor) const {
  Members members;
  for_rows(order, executor, [&](std::uint32_t row, const Follower& own, bool is_case) {
    if (is_case) {
      members.push_back({row, own.stage, true, own.weight, 0});
    }
    if (own.band != kNoBand && bands_[own.band].block == block) {
      const std::uint32_t stratum = bands_[own.band].stratum;
      double entered = 0;
      for (auto step = step_above(stratum, own.stage); step != steps_[stratum].end(); ++step) {
        const double weight = std::exp(own.relative_hazard * step->hazard);
        members.push_back({row, std::max(step->stage, own.stage), false, weight - entered, 0});
        entered = weight;
      }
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

WeightedPairs::Members WeightedPairs::members_of(std::size_t block, Order order,
                                                 Executor& executor) const {
  switch (blocks_[block].kind) {
    case Block::Kind::kKnown:
      return known_block(order, executor);
    case Block::Kind::kSeries:
      return series_block(blocks_[block].band, order, executor);
    case Block::Kind::kSteps:
      return steps_block(block, order, executor);
    default:
      return competing_block(order, executor);
  }
}

WeightedPairs::WeightedPairs(const Rows& rows, const FollowUp& follow_up, const Stages& stages,
                             const CensoringModel& model, double scale, Executor& executor)
    : stages_(stages), scale_(scale), followers_(rows.size), pairs_(rows.size) {
  const Timeline& timeline = model.timeline();
  const bool known = model.is_given();
  executor.for_items(rows.size, kRowsPerTask, [&](std::size_t row) {
    if (stages.role(row) == kDropped) {
      return;
    }
    Follower& own = followers_[row];
    const double time = timeline.time(timeline.time_of(row));
    own.competes = follow_up.competes(rows, row);
    own.stage = own.competes ? stages.at(time) : stages.of_row(row);
    own.relative_hazard = model.relative_hazard(row);
    if (!known) {
      const double hazard = own.relative_hazard * model.hazard_before(timeline.time_of(row));
      own.weight = std::exp(std::min(hazard, kMostHazard));
    } else if (timeline.ending(row) == kPositive || time >= follow_up.horizon) {
      // The user's weights make the rows whose fate is known stand for the others.
      model.weigh(Cut(), rows, row, row + 1, &own.weight);
    }
  });
  if (known) {
    blocks_.push_back({Block::Kind::kKnown});
  } else {
    find_steps(model);
    cut_bands(timeline, executor);
    if (follow_up.of_interest != nullptr) {
      blocks_.push_back({Block::Kind::kCompeting});
    }
  }
  for (std::size_t block = 0; block < blocks_.size(); ++block) {
    add_pairs(blocks_[block], members_of(block, {nullptr, rows.size}, executor), rows, executor);
  }

  std::vector<double> later(stages.size());  // the cases that a row of each stage does not outlast
  executor.in_turn(rows.size, [&](std::size_t row) {
    if (stages.role(row) == kPositive) {
      all_pairs += rows.weight(row) * scale * pairs_[row].pos;
      later[followers_[row].stage] += rows.weight(row) * scale * followers_[row].weight;
    }
  });
  std::partial_sum(later.begin(), later.end(), later.begin());
  executor.in_turn(known ? 0 : rows.size, [&](std::size_t row) {
    if (timeline.ending(row) == kNegative &&
        timeline.time_of(row) == timeline.first_time(timeline.stratum_of(row))) {
      lost += rows.weight(row) * scale * followers_[row].weight * later[followers_[row].stage];
    }
  });
}

void WeightedPairs::find_steps(const CensoringModel& model) {
  const Timeline& timeline = model.timeline();
  steps_.resize(timeline.strata());
  for (std::size_t stratum = 0; stratum < steps_.size(); ++stratum) {
    std::vector<Step>& steps = steps_[stratum];
    for (std::size_t time = timeline.first_time(stratum); time < timeline.first_time(stratum + 1);
         ++time) {
      const double hazard = model.hazard_before(time);
      if (steps.empty() || hazard != steps.back().hazard) {
        const std::uint32_t stage = stages_.at(timeline.time(time));
        if (!steps.empty() && steps.back().stage == stage) {
          steps.pop_back();
        }
        steps.push_back({stage, hazard});
      }
    }
  }
}

// Starts from a band for each power of two, and merges neighbours while they are narrow.
void WeightedPairs::cut_bands(const Timeline& timeline, Executor& executor) {
  struct Octave {
    Band band;
    std::uint32_t stage;  // the lowest of its rows
  };
  std::vector<Octave> octaves;
  std::map<std::pair<std::uint32_t, int>, std::uint32_t> numbers;
  executor.in_turn(followers_.size(), [&](std::size_t row) {
    Follower& own = followers_[row];
    own.band = kNoBand;
    cases_ += static_cast<double>(stages_.role(row) == kPositive);
    if (stages_.role(row) != kDropped && own.stage + 1 < stages_.size()) {
      const Band alone{timeline.stratum_of(row), own.relative_hazard, own.relative_hazard};
      own.band = numbers
                     .try_emplace({alone.stratum, std::ilogb(alone.lowest)},
                                  static_cast<std::uint32_t>(octaves.size()))
                     .first->second;
      octaves.resize(numbers.size(), {alone, own.stage});
      auto& [band, stage] = octaves[own.band];
      band = {band.stratum,
              std::min(band.lowest, alone.lowest),
              std::max(band.highest, alone.lowest),
              0,
              band.rows + 1,
              band.sum + alone.lowest};
      stage = std::min(stage, own.stage);
    }
  });
  std::vector<std::uint32_t> band_of(octaves.size());
  for (const auto& [key, number] : numbers) {
    auto& [band, stage] = octaves[number];
    band.reach = step_above(band.stratum, stage)->hazard;
    const bool follows = !bands_.empty() && bands_.back().stratum == band.stratum;
    const Band& last = follows ? bands_.back() : band;
    const Band merged{band.stratum,          last.lowest,
                      band.highest,          std::max(last.reach, band.reach),
                      last.rows + band.rows, last.sum + band.sum};
    if (follows && merged.width() <= kWidestBand) {
      bands_.back() = merged;
    } else {
      bands_.push_back(band);
    }
    band_of[number] = static_cast<std::uint32_t>(bands_.size() - 1);
  }
  executor.for_items(followers_.size(), kRowsPerTask, [&](std::size_t row) {
    std::uint32_t& band = followers_[row].band;
    band = band == kNoBand ? kNoBand : band_of[band];
  });
  plan_blocks();
}

// Every block has all the cases, so bands that go by steps share one until it is as large as that.
void WeightedPairs::plan_blocks() {
  double room = 0;
  std::size_t shared = 0;
  for (std::size_t number = 0; number < bands_.size(); ++number) {
    Band& band = bands_[number];
    const std::size_t terms = most_terms(band.width());
    const double by_steps = band.rows * static_cast<double>(steps_[band.stratum].size()) / 2;
    // A series mostly stops within half of its terms.
    if (by_steps > (band.rows + cases_) * static_cast<double>(terms + 1) / 2) {
      band.block = blocks_.size();
      blocks_.push_back({Block::Kind::kSeries, number, terms});
      continue;
    }
    if (room <= 0) {
      shared = blocks_.size();
      blocks_.push_back({Block::Kind::kSteps});
      room = 2 * static_cast<double>(followers_.size());
    }
    band.block = shared;
    room -= by_steps;
  }
}

// Also cuts the block's series short at the first term that is negligible.
void WeightedPairs::add_pairs(Block& block, Members members, const Rows& rows, Executor& executor) {
  // By stage: the weight of its cases and its other rows, and then of their partners.
  std::vector<Counts> sums;
  double all = 0;
  for (std::size_t term = 1; term <= block.terms; ++term) {
    sums.assign(stages_.size(), Counts());
    Counts gross;
    executor.in_turn(members.size(), [&](std::size_t i) {
      const Member& member = members[i];
      const double weight = rows.weight(member.row) * scale_ * member.factor;
      sums[member.stage].of(member.role()) += weight;
      gross.of(member.role()) += std::abs(weight);
    });
    if (gross.pos * gross.neg <= negligible_share(rows.size) * all) {
      block.terms = term - 1;
      break;
    }
    Counts passed;
    executor.in_turn(sums.size(), [&](std::size_t stage) {
      all += sums[stage].pos * passed.neg;
      passed.neg += std::exchange(sums[stage].neg, passed.neg);
    });
    executor.in_turn(sums.size(), [&](std::size_t i) {
      passed.pos += std::exchange(sums[sums.size() - 1 - i].pos, passed.pos);
    });
    executor.for_items(members.size(), kRowsPerTask, [&](std::size_t i) {
      Member& member = members[i];
      member.add_term(sums[member.stage].of(member.is_case ? kNegative : kPositive), term);
    });
  }
  executor.in_turn(members.size(), [&](std::size_t i) {
    pairs_[members[i].row].of(members[i].role()) += members[i].sum;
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
  executor.for_items(rows.size, kRowsPerTask, [&](std::size_t row) { net[rows.source(row)] = 0; });
  PairSums sums;
  for (std::size_t block = 0; block < blocks_.size(); ++block) {
    Members members = members_of(block, {order.data(), order.size()}, executor);
    executor.for_items(members.size(), kRowsPerTask,
                       [&](std::size_t i) { members[i].run = by_score.run[members[i].row]; });
    const Buffer<SweptRow> lined(members.size());
    const Buffer<double> found(members.size());
    for (std::size_t term = 1; term <= blocks_[block].terms; ++term) {
      executor.for_items(members.size(), kRowsPerTask, [&](std::size_t i) {
        const Member& member = members[i];
        lined[i] = {rows.weight(member.row) * scale_ * member.factor,
                    0,
                    member.stage,
                    member.run,
                    static_cast<std::uint32_t>(i),
                    member.is_case,
                    !member.is_case};
      });
      sums = sums + sweep_stages(lined.data(), members.size(),
                                 {stages_.size(), nullptr, false, found.data()}, executor);
      executor.for_items(members.size(), kRowsPerTask,
                         [&](std::size_t i) { members[i].add_term(found[i], term); });
    }
    executor.in_turn(members.size(),
                     [&](std::size_t i) { net[rows.source(members[i].row)] += members[i].sum; });
  }
  return sums;
}

}  // namespace exactroc

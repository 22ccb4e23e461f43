// What the bootstrap works out once: the runs, the sampling units and their strata.
#include <algorithm>
#include <numeric>
#include <utility>

#include "ranking.h"
#include "resample.h"

namespace exactroc {
namespace {

// Numbers the runs that replicates will have, and collects their keys.
std::vector<std::uint32_t> renumber_runs(const Tally& tally, bool merge, std::vector<Key>& keys) {
  std::vector<std::uint32_t> numbers;
  numbers.reserve(tally.size);
  Side previous = kDropped;
  for (const Segment& segment : tally.segments) {
    for (const Run* run = segment.runs; run != segment.runs + segment.size; ++run) {
      const Side only =
          run->counts.neg == 0 ? kPositive : (run->counts.pos == 0 ? kNegative : kDropped);
      // A stretch of positives and the negatives after it stay apart: in one run they would tie.
      if (!merge || only == kDropped || only != previous) {
        keys.push_back(run->key);
      }
      numbers.push_back(static_cast<std::uint32_t>(keys.size() - 1));
      previous = only;
    }
  }
  return numbers;
}

}  // namespace

Bootstrap::Bootstrap(const Study& study, std::size_t group, Detail detail, Executor& executor)
    : detail_(detail), whole_(study.predictors[0].whole) {
  for (std::size_t predictor = 0; predictor < study.predictors.size(); ++predictor) {
    rank_score(study, study.rows(group, predictor), executor);
  }
  const Rows rows = study.rows(group, 0);
  stratify(study, rows);
  if (scores_.size() == 1 && rows.weights == nullptr && study.unit == nullptr &&
      study.stratum == nullptr && detail != Detail::kOutOfBag) {
    run_of_.resize(strata_.back());
    for (const Member& member : scores_[0].members) {
      run_of_[member.unit] = member.slot / 2;
    }
  }
}

// Until stratify() numbers them, a unit goes by the position of its first row.
void Bootstrap::rank_score(const Study& study, const Rows& rows, Executor& executor) {
  const Ranking ranking = rank_rows(rows, executor);
  RankedScore& score = scores_.emplace_back();
  const std::vector<std::uint32_t> run_number =
      renumber_runs(ranking.tally, detail_ == Detail::kShape, score.keys);
  score.members.reserve(rows.size);
  std::uint32_t unit = 0;
  Counts copies;
  executor.in_turn(rows.size, [&](std::size_t i) {
    if (study.starts_unit(rows, i)) {
      unit = static_cast<std::uint32_t>(i);
      score.units = score.units + std::exchange(copies, {});
    }
    if (const Side side = ranking.side[i]; side != kDropped) {
      score.members.push_back(
          {unit, 2 * run_number[ranking.run[i]] + side, study.frequency ? 1 : rows.weight(i)});
      copies.of(side) = study.frequency ? rows.weight(i) : 1;
    }
  });
  score.units = score.units + copies;
}

void Bootstrap::stratify(const Study& study, const Rows& rows) {
  // One more than each unit's stratum, and 0 for a row that starts no unit in use.
  std::vector<std::uint32_t> place(rows.size);
  for (const RankedScore& score : scores_) {
    for (const Member& member : score.members) {
      place[member.unit] =
          study.stratum == nullptr
              ? place[member.unit] | (1U << (member.slot % 2))
              : static_cast<std::uint32_t>(study.stratum[rows.source(member.unit)]) + 1;
    }
  }
  const auto last = std::max_element(place.begin(), place.end());
  strata_.assign(std::max(last == place.end() ? 0 : *last, 2U) + std::size_t{1}, 0);
  for (const std::uint32_t stratum : place) {
    strata_[stratum] += static_cast<std::uint32_t>(stratum > 0);
  }
  std::partial_sum(strata_.begin(), strata_.end(), strata_.begin());

  copies_.resize(study.frequency ? strata_.back() : 0);
  std::vector<std::uint32_t> next = strata_;
  for (std::size_t row = 0; row < rows.size; ++row) {
    if (place[row] > 0) {
      place[row] = next[place[row] - 1]++;
      if (study.frequency) {
        copies_[place[row]] = rows.weight(row);
      }
    }
  }
  for (RankedScore& score : scores_) {
    for (Member& member : score.members) {
      member.unit = place[member.unit];
    }
  }
}

}  // namespace exactroc

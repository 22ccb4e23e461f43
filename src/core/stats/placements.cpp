#include "stats/placements.h"

#include <algorithm>
#include <cmath>

#include "stats/pairs.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 14;

Counts placement(Counts run, Counts above, Counts total) {
  return {1 - (above.neg + run.neg / 2) / total.neg, (above.pos + run.pos / 2) / total.pos};
}

// Sums of squares and products of the units' contributions through each class.
struct Moments {
  Counts squares;
  double products = 0;

  void add(double pos, double neg) {
    squares = squares + Counts{pos * pos, neg * neg};
    products += pos * neg;
  }
};

struct UnitSums {
  std::vector<Moments> moments;  // by pair of scores, upper triangle
  Counts units;
  double all_units = 0;

  void add_unit(const std::vector<Counts>& contribution, Counts copies) {
    const std::size_t k = contribution.size();
    for (std::size_t a = 0; a < k; ++a) {
      moments[a * k + a].add(contribution[a].pos, contribution[a].neg);
      for (std::size_t b = a + 1; b < k; ++b) {
        moments[a * k + b].add(contribution[a].pos - contribution[b].pos,
                               contribution[a].neg - contribution[b].neg);
      }
    }
    units = units + copies;
    all_units += std::max(copies.pos, copies.neg);
  }

  void merge(const UnitSums& other) {
    for (std::size_t i = 0; i < other.moments.size(); ++i) {
      moments[i].squares = moments[i].squares + other.moments[i].squares;
      moments[i].products += other.moments[i].products;
    }
    units = units + other.units;
    all_units += other.all_units;
  }

  [[nodiscard]] double variance(std::size_t pair) const {
    const auto unbias = [](double n) { return n / (n - 1); };
    const Moments& sums = moments[pair];
    return std::max(unbias(units.pos) * sums.squares.pos + unbias(units.neg) * sums.squares.neg +
                        2 * unbias(all_units) * sums.products,
                    0.0);
  }
};

// Each row's placement minus the AUC, by score.
struct Deviations {
  std::vector<Buffer<double>> of_score;
  Buffer<Side> side;
};

Deviations deviations_of(const Study& study, std::size_t group, JointAuc& joint,
                         Executor& executor) {
  Deviations deviations;
  for (std::size_t score = 0; score < study.predictors.size(); ++score) {
    const Rows rows = study.rows(group, score);
    Ranking ranking = rank_rows(rows, executor);
    const double auc = joint.auc.emplace_back(concordance(ranking.tally, executor).auc);
    const Buffer<Counts> by_run = placements_by_run(ranking.tally, executor);
    const Buffer<double>& out = deviations.of_score.emplace_back(rows.size);
    executor.for_items(rows.size, kRowsPerTask, [&](std::size_t i) {
      out[i] = ranking.side[i] == kDropped ? 0 : by_run[ranking.run[i]].of(ranking.side[i]) - auc;
    });
    joint.total = ranking.tally.total;
    joint.missing = ranking.tally.missing;
    deviations.side = std::move(ranking.side);
  }
  return deviations;
}

// Adds the whole units in rows `i` up to `end`.
void sum_units(const Study& study, const Rows& rows, const Deviations& deviations, Counts total,
               std::size_t i, std::size_t end, UnitSums& sums) {
  std::vector<Counts> contribution(deviations.of_score.size());
  while (i < end) {
    std::fill(contribution.begin(), contribution.end(), Counts());
    Counts copies;
    do {
      if (const Side side = deviations.side[i]; side != kDropped) {
        // Independent copies add their squares, so together they weigh the root of their number.
        const double weight = study.frequency ? std::sqrt(rows.weight(i)) : rows.weight(i);
        const double share = weight / total.of(side);
        copies.of(side) = study.frequency ? rows.weight(i) : 1;
        for (std::size_t score = 0; score < contribution.size(); ++score) {
          contribution[score].of(side) += share * deviations.of_score[score][i];
        }
      }
    } while (++i < end && !study.starts_unit(rows, i));
    sums.add_unit(contribution, copies);
  }
}

}  // namespace

Buffer<Counts> placements_by_run(const Tally& tally, Executor& executor) {
  Buffer<Counts> placements(tally.size);
  executor.for_each(tally.segments.size(), [&](std::size_t i, Executor&) {
    Counts* out = &placements[tally.segments[i].first];
    tally.segments[i].walk([&](const Run& run, Counts above, Counts) {
      *out++ = placement(run.counts, above, tally.total);
    });
  });
  return placements;
}

Counts placement_spread(const Tally& tally, double auc, Executor& executor) {
  const Counts total = tally.total;
  const Counts sums = tally.sum(executor, [=](const Segment& segment) {
    Counts sum;
    segment.walk([&](const Run& run, Counts above, Counts) {
      const Counts at = placement(run.counts, above, total);
      sum = sum + Counts{run.counts.pos * (at.pos - auc) * (at.pos - auc),
                         run.counts.neg * (at.neg - auc) * (at.neg - auc)};
    });
    return sum;
  });
  return {sums.pos / total.pos, sums.neg / total.neg};
}

JointAuc joint_auc(const Study& study, std::size_t group, Executor& executor) {
  JointAuc joint;
  const Deviations deviations = deviations_of(study, group, joint, executor);
  const Rows rows = study.rows(group, 0);
  const std::size_t k = study.predictors.size();
  UnitSums sums{std::vector<Moments>(k * k), {}, 0};
  std::vector<UnitSums> parts(Executor::range_count(rows.size, kUnitSliceRows));
  study.for_unit_slices(rows, executor, [&](std::size_t begin, std::size_t end, Executor&) {
    UnitSums part = sums;
    sum_units(study, rows, deviations, joint.total, begin, end, part);
    parts[begin / kUnitSliceRows] = std::move(part);
  });
  for (const UnitSums& part : parts) {
    sums.merge(part);
  }
  joint.units = sums.units;
  for (std::size_t a = 0; a < k; ++a) {
    for (std::size_t b = 0; b < k; ++b) {
      joint.variance.push_back(sums.variance(std::min(a, b) * k + std::max(a, b)));
    }
  }
  return joint;
}

}  // namespace exactroc

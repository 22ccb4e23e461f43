#include "stats/placements.h"

#include <utility>

#include "stats/influence.h"
#include "stats/pairs.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 14;

// Each row's placement minus the AUC, by score.
Influence auc_influence(const Study& study, std::size_t group, JointAuc& joint,
                        Executor& executor) {
  Influence influence;
  for (std::size_t score = 0; score < study.predictors.size(); ++score) {
    const Rows rows = study.rows(group, score);
    Ranking ranking = study.ranking(group, score, executor);
    const double auc = joint.auc.emplace_back(concordance(ranking.tally, executor).auc);
    const Buffer<Counts> by_run = placements_by_run(ranking.tally, executor);
    const Buffer<double>& out = influence.of_estimate.emplace_back(rows.size);
    executor.for_items(rows.size, kRowsPerTask, [&](std::size_t i) {
      out[i] = ranking.side[i] == kDropped ? 0 : by_run[ranking.run[i]].of(ranking.side[i]) - auc;
    });
    joint.total = influence.scale = ranking.tally.total;
    joint.missing = ranking.tally.missing;
    influence.side = std::move(ranking.side);
  }
  return influence;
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

Counts placement_spread(const Tally& tally, Counts centre, Executor& executor) {
  const Counts total = tally.total;
  const Counts sums = tally.sum(executor, [=](const Segment& segment) {
    Counts sum;
    segment.walk([&](const Run& run, Counts above, Counts) {
      const Counts at = placement(run.counts, above, total);
      sum = sum + Counts{run.counts.pos * (at.pos - centre.pos) * (at.pos - centre.pos),
                         run.counts.neg * (at.neg - centre.neg) * (at.neg - centre.neg)};
    });
    return sum;
  });
  return {sums.pos / total.pos, sums.neg / total.neg};
}

JointAuc joint_auc(const Study& study, std::size_t group, Executor& executor) {
  JointAuc joint;
  Influence influence = auc_influence(study, group, joint, executor);
  joint.sums = influence_moments(study, group, influence, executor);
  return joint;
}

}  // namespace exactroc

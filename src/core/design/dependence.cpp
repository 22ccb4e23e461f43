#include "design/dependence.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "rank/ranking.h"

namespace exactroc {
namespace {

// So many evenly spaced rows show any effect that matters.
constexpr std::size_t kMostRows = std::size_t{1} << 14;

struct Probe {
  std::size_t row = 0;
  double weight = 0;  // a share of all the probes'
  double rank = 0;    // standardised
  double excess = 0;  // if it is censored in time: by how much its rank exceeds the risk set's mean
};

// Returns the weight of the probes.
double rank_probes(std::vector<Probe>& probes, Rows rows, Executor& executor) {
  std::vector<std::int32_t> sources(probes.size());
  std::transform(probes.begin(), probes.end(), sources.begin(), [&](const Probe& probe) {
    return static_cast<std::int32_t>(rows.source(probe.row));
  });
  rows.index = sources.data();
  rows.size = sources.size();
  const Ranking ranking = rank_rows(rows, executor);
  const double total = ranking.tally.total.pos + ranking.tally.total.neg;
  std::vector<double> ranks;
  double variance = 0;
  for (const Segment& segment : ranking.tally.segments) {
    segment.walk([&](const Run& run, Counts above, Counts) {
      const double share = (run.counts.pos + run.counts.neg) / total;
      ranks.push_back(0.5 - (above.pos + above.neg) / total - share / 2);
      variance += share * ranks.back() * ranks.back();
    });
  }
  const double unit = ranks.size() > 1 && variance > 0 ? 1 / std::sqrt(variance) : 0;
  for (std::size_t i = 0; i < probes.size(); ++i) {
    probes[i].weight = rows.weight(i) / total;
    probes[i].rank = ranking.side[i] == kDropped ? 0 : ranks[ranking.run[i]] * unit;
  }
  return total;
}

// Sets each probe's excess, adds up the weight `censored`, and returns the information.
double compare_with_risk_sets(std::vector<Probe>& probes, const CensoringModel& model,
                              double horizon, double& censored) {
  const Timeline& timeline = model.timeline();
  std::vector<std::uint64_t> order(probes.size());  // the time, and then the probe
  for (std::size_t i = 0; i < order.size(); ++i) {
    order[i] = std::uint64_t{timeline.time_of(probes[i].row)} << 32 | i;
  }
  std::sort(order.begin(), order.end());
  const auto probe_at = [&](std::size_t at) -> Probe& { return probes[order[at] & UINT32_MAX]; };
  double information = 0;
  double total = 0;
  double sum = 0;
  double squares = 0;
  for (std::size_t begin = 0, end = 0; begin < order.size(); begin = end) {
    while (end < order.size() && order[end] >> 32 == order[begin] >> 32) {
      ++end;
    }
    if (begin > 0 &&
        timeline.stratum_of(probe_at(begin).row) != timeline.stratum_of(probe_at(begin - 1).row)) {
      total = sum = squares = 0;
    }
    const auto for_ending = [&](Side ending, const auto& visit) {
      for (std::size_t at = begin; at < end; ++at) {
        if (timeline.ending(probe_at(at).row) == ending) {
          visit(probe_at(at));
        }
      }
    };
    const auto enter = [&](const Probe& probe) {
      const double hazard = probe.weight * model.relative_hazard(probe.row);
      total += hazard;
      sum += hazard * probe.rank;
      squares += hazard * probe.rank * probe.rank;
    };
    for_ending(kNegative, enter);
    if (total > 0 && timeline.time(order[begin] >> 32) < horizon) {
      for_ending(kNegative, [&](Probe& probe) {
        probe.excess = probe.rank - sum / total;
        information += probe.weight * (squares - sum * sum / total) / total;
        censored += probe.weight;
      });
    }
    for_ending(kPositive, enter);
  }
  return information;
}

}  // namespace

Dependence test_dependence(const CensoringModel& model, const Rows& rows, double horizon,
                           const std::int32_t* unit, bool frequency, Executor& executor) {
  std::vector<Probe> probes;
  const std::size_t stride = Executor::range_count(rows.size, kMostRows);
  for (std::size_t row = 0; row < rows.size; row += stride) {
    if (model.timeline().ending(row) != kDropped) {
      probes.push_back({row});
    }
  }
  Dependence found;
  const double total = rank_probes(probes, rows, executor);
  const double information = compare_with_risk_sets(probes, model, horizon, found.censored);
  double score = 0;
  double variance = 0;
  double of_unit = 0;
  for (std::size_t i = 0; i < probes.size(); ++i) {
    const Probe& probe = probes[i];
    score += probe.weight * probe.excess;
    of_unit += (frequency ? std::sqrt(probe.weight / total) : probe.weight) * probe.excess;
    if (unit == nullptr || i + 1 == probes.size() ||
        unit[rows.source(probes[i + 1].row)] != unit[rows.source(probe.row)]) {
      variance += of_unit * of_unit;
      of_unit = 0;
    }
  }
  // Less than that is rounding error, where the strata leave the score no room to vary.
  if (information > 1e-9 * found.censored && variance > 0) {
    found.statistic = score / std::sqrt(variance);
    found.log_ratio = score / information;
  }
  return found;
}

}  // namespace exactroc

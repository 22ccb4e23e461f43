#include "stats/ranges.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "rank/ranking.h"
#include "stats/placements.h"

namespace exactroc {
namespace {

template <typename Count, typename OfRun>
Pairs<Count> pairs_of_runs(const Tally& tally, Executor& executor, const OfRun& of_run) {
  return tally.sum(executor, [&](const Segment& segment) {
    Pairs<Count> pairs;
    segment.walk([&](const Run& run, Counts, Counts) { pairs = pairs + of_run(run.counts); });
    return pairs;
  });
}

double share(double part, double all) { return all > 0 ? part / all : 0; }

// `each(part, visit)` calls `visit(side, weight, placement)` for every row of a part. Adding
// up part by part keeps the rounding of millions of equal terms from building up.
template <typename Each>
Deviations deviations_of(std::size_t parts, Executor& executor, const Each& each) {
  const auto add_up = [&](const auto& term) {
    std::vector<std::array<double, 2>> sums(parts);
    executor.for_each(parts, [&](std::size_t part, Executor&) {
      std::array<double, 2> sum{};
      each(part,
           [&](Side side, double weight, double at) { sum[side] += weight * term(side, at); });
      sums[part] = sum;
    });
    Counts total;
    for (const auto& sum : sums) {
      total = total + Counts{sum[kPositive], sum[kNegative]};
    }
    return total;
  };
  const Counts weight = add_up([](Side, double) { return 1.0; });
  const Counts moment = add_up([](Side, double at) { return at; });
  const Counts centre{share(moment.pos, weight.pos), share(moment.neg, weight.neg)};
  const Counts squares =
      add_up([&](Side side, double at) { return (at - centre.of(side)) * (at - centre.of(side)); });
  return {{{weight.pos, centre.pos, squares.pos}, {weight.neg, centre.neg, squares.neg}}};
}

}  // namespace

Counts close_range(Tally& tally, const Study& study, std::size_t cell) {
  if (study.contexts.empty()) {
    return tally.total;
  }
  const Context& context = study.contexts[cell];
  tally.chain(context.above);
  const Counts end = tally.total;
  tally.total = {std::isnan(context.total.pos) ? end.pos : context.total.pos,
                 std::isnan(context.total.neg) ? end.neg : context.total.neg};
  return end;
}

MergedPairs::MergedPairs(Counts total, bool whole) : whole_(whole), total_(total) {}

void MergedPairs::add(const Rows& rows, Executor& executor) {
  if (!whole_) {
    add_shares(pairs_of_runs<double>(tally_rows(rows, executor), executor, [&](Counts run) {
      return Pairs<double>::of_one_score(share(run.pos, total_.pos), share(run.neg, total_.neg));
    }));
    return;
  }
  const Concordance quick = concordance(rows, executor);
  if (quick.total.pos * quick.total.neg < kExactInDouble) {
    add({UInt128::of(quick.total.pos), UInt128::of(quick.total.neg), UInt128::of(quick.concordant),
         UInt128::of(quick.tied), UInt128::of(quick.discordant)});
    return;
  }
  add(pairs_of_runs<UInt128>(tally_rows(rows, executor), executor, [](Counts run) {
    return Pairs<UInt128>::of_one_score(UInt128::of(run.pos), UInt128::of(run.neg));
  }));
}

void MergedPairs::add_shares(const Pairs<double>& range) { shares_ = shares_ + range; }

Concordance MergedPairs::result() const {
  if (whole_) {
    return concordance(exact_);
  }
  const double all = shares_.concordant + shares_.tied + shares_.discordant;
  const auto count = [&](double part) { return part * total_.pos * total_.neg; };
  return {(shares_.concordant + shares_.tied / 2) / all,
          count(shares_.concordant),
          count(shares_.tied),
          count(shares_.discordant),
          total_,
          0};
}

Points best_among(Points candidates, const Criterion& criterion, Counts total, bool whole) {
  if (total.pos == 0 || total.neg == 0) {
    return {};
  }
  if (criterion.goal == Goal::kCost) {
    candidates.insert(candidates.begin(), Point());
  }
  return Loss(criterion, total, whole).best_of(std::move(candidates));
}

Deviations run_deviations(const Tally& tally, Executor& executor) {
  const Counts total = tally.total;
  const auto mean_of = [&](const auto& value) {
    const Counts sums = tally.sum(executor, [&](const Segment& segment) {
      Counts sum;
      segment.walk([&](const Run& run, Counts above, Counts) {
        const Counts at = value(run.counts, above);
        sum = sum + Counts{run.counts.pos * at.pos, run.counts.neg * at.neg};
      });
      return sum;
    });
    return Counts{sums.pos / total.pos, sums.neg / total.neg};
  };
  const Counts weight = mean_of([](Counts, Counts) { return Counts{1, 1}; });
  const Counts moment =
      mean_of([=](Counts run, Counts above) { return placement(run, above, total); });
  const Counts centre{share(moment.pos, weight.pos), share(moment.neg, weight.neg)};
  const Counts squares = placement_deviation(tally, centre, executor);
  return {{{weight.pos, centre.pos, squares.pos}, {weight.neg, centre.neg, squares.neg}}};
}

Deviations run_deviations(const Tally& tally, const Buffer<Counts>& by_run, Executor& executor) {
  return deviations_of(tally.segments.size(), executor, [&](std::size_t part, const auto& visit) {
    const Counts* at = &by_run[tally.segments[part].first];
    tally.segments[part].walk([&](const Run& run, Counts, Counts) {
      visit(kPositive, share(run.counts.pos, tally.total.pos), at->pos);
      visit(kNegative, share(run.counts.neg, tally.total.neg), at++->neg);
    });
  });
}

Deviations row_deviations(const Study& study, std::size_t cell, const double* weights, Counts& end,
                          Executor& executor) {
  const Rows rows = study.rows(cell);
  Ranking ranking = rank_rows(rows, executor);
  end = close_range(ranking.tally, study, cell);
  const Buffer<Counts> placements = placements_by_run(ranking.tally, executor);
  constexpr std::size_t kRows = std::size_t{1} << 14;
  const std::size_t parts = Executor::range_count(rows.size, kRows);
  return deviations_of(parts, executor, [&](std::size_t part, const auto& visit) {
    for (std::size_t i = part * kRows; i < std::min(rows.size, (part + 1) * kRows); ++i) {
      if (const Side side = ranking.side[i]; side != kDropped) {
        visit(side, weights[rows.source(i)], placements[ranking.run[i]].of(side));
      }
    }
  });
}

void write_deviations(const Deviations& deviations, double* out) {
  for (const Side side : {kPositive, kNegative}) {
    *out++ = deviations[side].weight;
    *out++ = deviations[side].centre;
    *out++ = deviations[side].squares;
  }
}

}  // namespace exactroc

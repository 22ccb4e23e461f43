#include "ranges.h"

#include <cmath>
#include <utility>

#include "placements.h"
#include "ranking.h"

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

// `each(visit)` calls `visit(side, weight, placement)` for every run or row.
template <typename Each>
Spreads spreads_of(const Each& each) {
  Spreads spreads;
  each([&](Side side, double weight, double placement) {
    spreads[side].weight += weight;
    spreads[side].centre += weight * placement;
  });
  for (Spread& spread : spreads) {
    spread.centre = share(spread.centre, spread.weight);
  }
  each([&](Side side, double weight, double placement) {
    const double distance = placement - spreads[side].centre;
    spreads[side].squares += weight * distance * distance;
  });
  return spreads;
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
    add({Wide::of(quick.total.pos), Wide::of(quick.total.neg), Wide::of(quick.concordant),
         Wide::of(quick.tied), Wide::of(quick.discordant)});
    return;
  }
  add(pairs_of_runs<Wide>(tally_rows(rows, executor), executor, [](Counts run) {
    return Pairs<Wide>::of_one_score(Wide::of(run.pos), Wide::of(run.neg));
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

Spreads run_spreads(const Tally& tally, Executor& executor) {
  const Buffer<Counts> placements = placements_by_run(tally, executor);
  return spreads_of([&](const auto& visit) {
    for (const Segment& segment : tally.segments) {
      for (std::size_t i = 0; i < segment.size; ++i) {
        const Counts run = segment.runs[i].counts;
        visit(kPositive, run.pos / tally.total.pos, placements[segment.first + i].pos);
        visit(kNegative, run.neg / tally.total.neg, placements[segment.first + i].neg);
      }
    }
  });
}

Spreads row_spreads(const Study& study, std::size_t cell, const double* weights, Counts& end,
                    Executor& executor) {
  const Rows rows = study.rows(cell);
  Ranking ranking = rank_rows(rows, executor);
  end = close_range(ranking.tally, study, cell);
  const Buffer<Counts> placements = placements_by_run(ranking.tally, executor);
  return spreads_of([&](const auto& visit) {
    for (std::size_t i = 0; i < rows.size; ++i) {
      if (const Side side = ranking.side[i]; side != kDropped) {
        visit(side, weights[rows.source(i)], placements[ranking.run[i]].of(side));
      }
    }
  });
}

void write_spreads(const Spreads& spreads, double* out) {
  for (const Side side : {kPositive, kNegative}) {
    *out++ = spreads[side].weight;
    *out++ = spreads[side].centre;
    *out++ = spreads[side].squares;
  }
}

}  // namespace exactroc

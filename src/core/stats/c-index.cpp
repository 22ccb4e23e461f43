#include "stats/c-index.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "rank/ranking.h"
#include "stats/influence.h"
#include "stats/sweep.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 15;

// How a group's weights are multiplied together without overflow or, if whole, without rounding.
struct Arithmetic {
  double scale = 1;
  bool exact = false;
  bool wide = false;
};

Arithmetic choose_arithmetic(const Rows& rows, const FollowUp& follow_up, Executor& executor) {
  auto total = static_cast<double>(rows.size);
  if (rows.weights != nullptr) {
    total = 0;
    executor.in_turn(rows.size, [&](std::size_t i) { total += rows.weight(i); });
  }
  const bool exact = rows.whole && !follow_up.inverse_censoring;
  return {rows.whole ? 1 : unit_scale(total), exact, exact && 4 * total * total >= kExactInDouble};
}

// The rows in use by descending score. Each with a start is followed by its opposite, censored
// then.
Buffer<SweptRow> line_up(const Rows& rows, const Stages& stages, double scale, Executor& executor) {
  Rows counted = rows;
  counted.weights = nullptr;
  counted.whole = true;
  const Ranking ranking = rank_rows(counted, executor);
  const std::uint32_t* const run = ranking.run.data();
  const Buffer<std::uint32_t> next(ranking.tally.size);
  const Buffer<std::uint32_t> place(rows.size);
  const auto ranked = static_cast<std::size_t>(ranking.tally.total.pos + ranking.tally.total.neg);
  const bool has_ties = ranking.tally.size < ranked;
  if (has_ties) {
    executor.for_each(ranking.tally.segments.size(), [&](std::size_t i, Executor&) {
      std::uint32_t* out = &next[ranking.tally.segments[i].first];
      ranking.tally.segments[i].walk([&](const Run&, Counts above, Counts) {
        *out++ = static_cast<std::uint32_t>(above.pos + above.neg);
      });
    });
    executor.in_turn(rows.size, [&](std::size_t i) {
      place[i] = ranking.side[i] == kDropped ? 0 : next[run[i]]++;
    });
  }

  const std::size_t copies = stages.has_starts() ? 2 : 1;
  Buffer<SweptRow> lined(ranked * copies);
  executor.for_items(rows.size, kRowsPerTask, [&, out = lined.data()](std::size_t i) {
    if (ranking.side[i] == kDropped) {
      return;
    }
    const bool weighs = stages.role(i) != kDropped;
    const double weight = rows.weight(i) * scale;
    const auto id = static_cast<std::uint32_t>(i * copies);
    SweptRow* to = out + (has_ties ? place[i] : run[i]) * copies;
    const auto is_case = static_cast<std::uint32_t>(stages.role(i) == kPositive);
    to[0] = {weight, 0, weighs ? stages.of_row(i) : 0, run[i], id, is_case};
    if (copies == 2) {
      to[1] = {-weight, 0, stages.of_start(i), run[i], id + 1, 0};
    }
  });
  return lined;
}

CIndex from_sums(const PairSums& sums, const Arithmetic& arithmetic, double noise) {
  if (arithmetic.wide) {
    const UInt128 tied = sums.tied.wide;
    const UInt128 all = sums.concordant.wide + tied + sums.discordant.wide;
    return {UInt128::share(sums.concordant.wide + sums.concordant.wide + tied, all + all),
            sums.concordant.wide.rounded(), tied.rounded(), sums.discordant.wide.rounded()};
  }
  const auto kept = [=](const ProductSum& sum) { return sum.narrow > noise ? sum.narrow : 0; };
  CIndex index{0, kept(sums.concordant), kept(sums.tied), kept(sums.discordant)};
  index.estimate =
      (index.concordant + index.tied / 2) / (index.concordant + index.tied + index.discordant);
  return index;
}

// Work on strata is kept by the rows' places in the data, where their groups can find it.
class Counter {
 public:
  Counter(const Study& study, const Strata& strata, const FollowUp& follow_up, Executor& executor)
      : study_(study),
        strata_(strata),
        scores_(study.predictors.size()),
        n_(study.predictors[0].size),
        has_starts_(follow_up.start != nullptr),
        arithmetic_(study.groups),
        group_of_(strata.study.groups),
        stages_(strata.study.groups),
        sums_(strata.study.cells()),
        side_(n_),
        pairs_(n_),
        net_(n_ * scores_) {
    study.schedule(1, 1, executor, [&](std::size_t group, Executor& local) {
      arithmetic_[group] = choose_arithmetic(study.rows(group, 0), follow_up, local);
      std::fill(group_of_.begin() + strata.first[group],
                group_of_.begin() + strata.first[group + 1], group);
    });
    strata.study.schedule(1, 1, executor, [&](std::size_t stratum, Executor& local) {
      stages_[stratum].emplace(strata.study.rows(stratum, 0), follow_up,
                               arithmetic_[group_of_[stratum]].scale, local);
    });
    strata.study.schedule(scores_, 4, executor,
                          [&](std::size_t cell, Executor& local) { count(cell, local); });
  }

  // Adds the score's influence to `influence`.
  CIndex pool(std::size_t group, std::size_t score, Influence& influence,
              Executor& executor) const {
    const Arithmetic& arithmetic = arithmetic_[group];
    PairSums sums;
    CaseSpread plain;
    CaseSpread corrected;
    double total = 0;
    double squares = 0;
    std::size_t missing = 0;
    for (auto i = static_cast<std::size_t>(strata_.first[group]);
         i < static_cast<std::size_t>(strata_.first[group + 1]); ++i) {
      const Stages& stages = *stages_[i];
      sums = sums + sums_[i * scores_ + score];
      plain = plain + stages.plain;
      corrected = corrected + stages.corrected;
      total += stages.total;
      squares += (stages.total * arithmetic.scale) * (stages.total * arithmetic.scale);
      missing += stages.missing;
    }
    // Pairs that are added and then taken away again leave a trace of rounding.
    CIndex index =
        from_sums(sums, arithmetic, has_starts_ && !arithmetic.exact ? squares * 0x1p-48 : 0);
    differentiate(group, score, index, influence, executor);
    for (double* count : {&index.concordant, &index.tied, &index.discordant}) {
      *count = *count / arithmetic.scale / arithmetic.scale;
    }
    index.total = total;
    index.missing = missing;
    index.efficiency = corrected.effective_size() / plain.effective_size();
    return index;
  }

  // Kish's effective number of units, by their shares of the pairs as the case and as the other
  // row.
  Counts effective_units(std::size_t group, Executor& executor) const {
    double all = 0;
    for (auto i = strata_.first[group]; i < strata_.first[group + 1]; ++i) {
      all += stages_[static_cast<std::size_t>(i)]->corrected.sum;
    }
    Influence shares;
    for (const Side side : {kPositive, kNegative}) {
      add_estimate(
          group,
          [&, per_pair = 1 / all](std::size_t row) { return pairs_[row].of(side) * per_pair; },
          shares, executor);
    }
    const UnitSums sums = sum_by_unit(study_, group, shares, executor);
    return {1 / sums.moments.front().squares.pos, 1 / sums.moments.back().squares.pos};
  }

 private:
  void count(std::size_t cell, Executor& executor) {
    const std::size_t score = cell % scores_;
    const Stages& stages = *stages_[cell / scores_];
    const Arithmetic& arithmetic = arithmetic_[group_of_[cell / scores_]];
    const Rows rows = strata_.study.rows(cell);
    const Buffer<double> net(has_starts_ ? 2 * rows.size : rows.size);
    const Buffer<SweptRow> lined = line_up(rows, stages, arithmetic.scale, executor);
    sums_[cell] =
        sweep_stages(lined.data(), lined.size(),
                     {stages.size(), stages.factors(), arithmetic.wide, net.data()}, executor);
    executor.for_items(rows.size, kRowsPerTask, [&](std::size_t i) {
      const std::size_t row = rows.source(i);
      const bool used = stages.role(i) != kDropped;
      const Counts pairs = used ? stages.pairs(i) : Counts();
      if (used) {
        net_[score * n_ + row] =
            (has_starts_ ? net[2 * i] - net[2 * i + 1] : net[i]) + (pairs.pos - pairs.neg);
      }
      if (score == 0) {
        side_[row] = used ? kPositive : kDropped;
        pairs_[row] = pairs;
      }
    });
  }

  // Adds an estimate whose derivative by a row's scaled weight is `of_row(row)`.
  template <typename OfRow>
  void add_estimate(std::size_t group, const OfRow& of_row, Influence& influence,
                    Executor& executor) const {
    const Rows rows = study_.rows(group, 0);
    influence.scale = {1 / arithmetic_[group].scale, 1};
    influence.side = Buffer<Side>(rows.size);
    const Buffer<double>& out = influence.of_estimate.emplace_back(rows.size);
    executor.for_items(rows.size, kRowsPerTask, [&](std::size_t i) {
      const std::size_t row = rows.source(i);
      influence.side[i] = side_[row];
      out[i] = side_[row] == kDropped ? 0 : of_row(row);
    });
  }

  void differentiate(std::size_t group, std::size_t score, const CIndex& index,
                     Influence& influence, Executor& executor) const {
    const double all = index.concordant + index.tied + index.discordant;
    const double somers = (index.concordant - index.discordant) / all;
    // Where all pairs are of one kind no row has any influence, but for rounding.
    const bool varies = std::max({index.concordant, index.tied, index.discordant}) < all;
    const double per_pair = varies ? 0.5 / all : 0;
    const double* const net = &net_[score * n_];
    const auto derivative = [=, pairs = pairs_.data()](std::size_t row) {
      return (net[row] - somers * (pairs[row].pos + pairs[row].neg)) * per_pair;
    };
    add_estimate(group, derivative, influence, executor);
  }

  const Study& study_;
  const Strata& strata_;
  std::size_t scores_;
  std::size_t n_;
  bool has_starts_;
  std::vector<Arithmetic> arithmetic_;         // by group
  std::vector<std::size_t> group_of_;          // by stratum
  std::vector<std::optional<Stages>> stages_;  // by stratum
  std::vector<PairSums> sums_;                 // by stratum and score
  Buffer<Side> side_;                          // all rows are sampled as one
  // For each unit of a row's weight: the weight of its pairs, and by score that of the concordant
  // ones less the discordant.
  Buffer<Counts> pairs_;
  Buffer<double> net_;
};

}  // namespace

CIndices c_indices(const Study& study, const Strata& strata, const FollowUp& follow_up, bool joint,
                   Executor& executor) {
  const Counter counter(study, strata, follow_up, executor);
  const std::size_t together = joint ? study.predictors.size() : 1;
  const std::size_t per_group = study.predictors.size() / together;
  CIndices result{std::vector<CIndex>(study.cells()),
                  std::vector<UnitSums>(study.groups * per_group)};
  study.schedule(per_group, together, executor, [&](std::size_t set, Executor& local) {
    const std::size_t group = set / per_group;
    Influence influence;
    for (std::size_t cell = set * together; cell < (set + 1) * together; ++cell) {
      result.cells[cell] = counter.pool(group, cell % study.predictors.size(), influence, local);
    }
    result.sums[set] = influence_moments(study, group, influence, local);
  });
  study.schedule(1, 2, executor, [&](std::size_t group, Executor& local) {
    const Counts effective = counter.effective_units(group, local);
    for (std::size_t set = group * per_group; set < (group + 1) * per_group; ++set) {
      result.sums[set].effective = effective;
    }
  });
  return result;
}

}  // namespace exactroc

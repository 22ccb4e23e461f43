#include "stats/c-index.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>

#include "base/kish.h"
#include "stats/influence.h"
#include "stats/stratum-pairs.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 15;
constexpr std::size_t kAhead = 24;
constexpr std::uint64_t kSweepsOfACoxModel = 8;  // roughly

Arithmetic choose_arithmetic(const Rows& rows, const FollowUp& follow_up, Executor& executor) {
  auto total = static_cast<double>(rows.size);
  if (rows.weights != nullptr) {
    total = 0;
    executor.in_turn(rows.size, [&](std::size_t i) { total += rows.weight(i); });
  }
  const bool exact = rows.whole && follow_up.models == nullptr;
  return {rows.whole ? 1 : unit_scale(total), exact, exact && 4 * total * total >= kExactInDouble};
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
  Counter(const Study& study, const PairStrata& strata, const FollowUp& follow_up,
          Executor& executor)
      : study_(study),
        strata_(strata),
        scores_(study.predictors.size()),
        n_(study.predictors[0].size),
        copies_(follow_up.start == nullptr ? 1 : 2),
        arithmetic_(study.groups),
        group_of_(strata.study.groups),
        by_stratum_(strata.study.groups),
        passes_(follow_up.models == nullptr ? 1 : kSweepsOfACoxModel),
        sums_(strata.study.cells()),
        side_(n_),
        pairs_(n_),
        net_(n_ * copies_ * scores_) {
    study.schedule(1, 1, executor, [&](std::size_t group, Executor& local) {
      arithmetic_[group] = choose_arithmetic(study.rows(group, 0), follow_up, local);
      std::fill(group_of_.begin() + strata.first[group],
                group_of_.begin() + strata.first[group + 1], group);
    });
    strata.study.schedule(1, passes_, executor, [&](std::size_t stratum, Executor& local) {
      by_stratum_[stratum].emplace(strata.study, stratum, follow_up,
                                   arithmetic_[group_of_[stratum]], local);
    });
  }

  // Must come before pool().
  void sweep(Executor& executor) {
    strata_.study.schedule(scores_, 4 * passes_, executor, [&](std::size_t cell, Executor& local) {
      sums_[cell] = by_stratum_[cell / scores_]->sweep(strata_.study.rows(cell),
                                                       net_of(cell % scores_), local);
    });
  }

  // Must come before anything that goes by row. It waits for sweep() to let go of its memory.
  void note_pairs(Executor& executor) {
    strata_.study.schedule(1, 1, executor, [&](std::size_t stratum, Executor& local) {
      const Rows rows = strata_.study.rows(stratum, 0);
      local.for_items(rows.size, kRowsPerTask, [&, own = &*by_stratum_[stratum]](std::size_t i) {
        own->stages.expect(std::min(i + kAhead, rows.size - 1));
        const bool used = own->stages.role(i) != kDropped;
        side_[rows.source(i)] = used ? kPositive : kDropped;
        pairs_[rows.source(i)] = used ? own->pairs(i) : Counts();
      });
    });
  }

  [[nodiscard]] PairUnits units(Executor& executor) const {
    std::vector<double> pairs(by_stratum_.size());
    std::transform(by_stratum_.begin(), by_stratum_.end(), pairs.begin(),
                   [](const std::optional<StratumPairs>& own) { return own->all_pairs(); });
    return {study_, strata_, side_.data(), pairs, executor};
  }

  // Adds to `influence` that of the group's `rows` on the score.
  CIndex pool(std::size_t group, std::size_t score, const Rows& rows, Influence& influence,
              Executor& executor) const {
    const Arithmetic& arithmetic = arithmetic_[group];
    PairSums sums;
    double all_pairs = 0;
    double total = 0;
    double gross = 0;
    double lost = 0;
    bool converged = true;
    std::size_t missing = 0;
    for (std::size_t i = strata_.begin(group); i < strata_.end(group); ++i) {
      const StratumPairs& own = *by_stratum_[i];
      const Stages& stages = own.stages;
      sums = sums + sums_[i * scores_ + score];
      all_pairs += own.all_pairs();
      lost += own.lost();
      converged = converged && own.converged;
      total += stages.total;
      gross += stages.gross;
      missing += stages.missing;
    }
    // Pairs that are added and then taken away again leave a trace of rounding.
    CIndex index =
        from_sums(sums, arithmetic, copies_ == 2 && !arithmetic.exact ? gross * 0x1p-46 : 0);
    differentiate(group, score, index, rows, influence, executor);
    for (double* count : {&index.concordant, &index.tied, &index.discordant}) {
      *count = *count / arithmetic.scale / arithmetic.scale;
    }
    index.total = total;
    index.missing = missing;
    index.lost = lost / all_pairs;
    index.converged = converged;
    index.dependence = pool_dependence(group, score);
    return index;
  }

  // Kish's effective number of units, by their shares of the pairs in each role.
  Counts effective_units(const Study& study, std::size_t group, Executor& executor) const {
    const Rows rows = study.rows(group, 0);
    const double per_weight = share_per_weight(group);
    std::vector<Counts> squares(Executor::range_count(rows.size, kUnitSliceRows));
    study.for_unit_slices(rows, executor, [&](std::size_t i, std::size_t end, Executor&) {
      const std::size_t slice = i / kUnitSliceRows;
      Counts sum;
      while (i < end) {
        const double copies = study.frequency ? rows.weight(i) : 1;
        Counts unit;
        do {
          unit =
              unit + role_shares(rows.source(i), study.frequency ? 1 : rows.weight(i), per_weight);
        } while (++i < end && !study.starts_unit(rows, i));
        sum = sum + Counts{copies * unit.pos * unit.pos, copies * unit.neg * unit.neg};
      }
      squares[slice] = sum;
    });
    const Counts sum = std::accumulate(squares.begin(), squares.end(), Counts());
    return {kish_size(1, sum.pos), kish_size(1, sum.neg)};
  }

  void write_roles(std::size_t group, double* roles, Executor& executor) const {
    const Rows rows = study_.rows(group, 0);
    const double per_weight = share_per_weight(group);
    executor.for_items(rows.size, kRowsPerTask, [&](std::size_t i) {
      const std::size_t row = rows.source(i);
      const Counts shares = role_shares(row, rows.weight(i), per_weight);
      roles[2 * row] = shares.pos > 0 ? shares.pos : 0;
      roles[2 * row + 1] = shares.neg > 0 ? shares.neg : 0;
    });
  }

 private:
  // Each stratum's test counts as the weight that is censored in it.
  [[nodiscard]] Dependence pool_dependence(std::size_t group, std::size_t score) const {
    Dependence sum;
    double total = 0;
    for (std::size_t i = strata_.begin(group); i < strata_.end(group); ++i) {
      const Dependence own = by_stratum_[i]->dependence(score);
      const double weight = by_stratum_[i]->stages.total * arithmetic_[group].scale;
      const double censored = weight * own.censored;
      sum = {sum.statistic + std::sqrt(censored) * own.statistic,
             sum.log_ratio + censored * own.log_ratio, sum.censored + censored};
      total += weight;
    }
    return sum.censored > 0 ? Dependence{sum.statistic / std::sqrt(sum.censored),
                                         sum.log_ratio / sum.censored, sum.censored / total}
                            : Dependence();
  }

  // NaN where the group has no pair.
  [[nodiscard]] double share_per_weight(std::size_t group) const {
    double all = 0;
    for (std::size_t i = strata_.begin(group); i < strata_.end(group); ++i) {
      all += by_stratum_[i]->all_pairs();
    }
    return all > 0 ? arithmetic_[group].scale / all : std::numeric_limits<double>::quiet_NaN();
  }

  [[nodiscard]] Counts role_shares(std::size_t row, double weight, double per_weight) const {
    return {pairs_[row].pos * (weight * per_weight), pairs_[row].neg * (weight * per_weight)};
  }

  [[nodiscard]] double* net_of(std::size_t score) const {
    return net_.data() + score * n_ * copies_;
  }

  void differentiate(std::size_t group, std::size_t score, const CIndex& index, const Rows& rows,
                     Influence& influence, Executor& executor) const {
    const double all = index.concordant + index.tied + index.discordant;
    const double somers = (index.concordant - index.discordant) / all;
    // Where all pairs are of one kind no row has any influence, but for rounding.
    const bool varies = std::max({index.concordant, index.tied, index.discordant}) < all;
    const double per_pair = varies ? 0.5 / all : 0;
    const double* const net = net_of(score);
    influence.scale = {1 / arithmetic_[group].scale, 1};
    influence.side = Buffer<Side>(rows.size);
    double* const out = influence.of_estimate.emplace_back(rows.size).data();
    executor.for_items(rows.size, kRowsPerTask, [&, somers, per_pair](std::size_t i) {
      const std::size_t row = rows.source(i);
      const Counts pairs = pairs_[row];
      influence.side[i] = side_[row];
      if (side_[row] == kDropped) {
        out[i] = 0;
        return;
      }
      const double own = copies_ == 1 ? net[row] : net[2 * row] - net[2 * row + 1];
      // The row's concordant pairs less its discordant ones, beyond what the average row has.
      out[i] = (own + (pairs.pos - pairs.neg) - somers * (pairs.pos + pairs.neg)) * per_pair;
    });
  }

  const Study& study_;
  const PairStrata& strata_;
  std::size_t scores_;
  std::size_t n_;
  std::size_t copies_;                  // of each row in a sweep
  std::vector<Arithmetic> arithmetic_;  // by group
  std::vector<std::size_t> group_of_;   // by stratum
  std::vector<std::optional<StratumPairs>> by_stratum_;
  std::uint64_t passes_;        // over the rows, against those of a plain count
  std::vector<PairSums> sums_;  // by stratum and score
  Buffer<Side> side_;           // all rows are sampled as one
  // For each unit of a row's weight: the weight of its pairs, and by score what sweep_stages()
  // nets.
  Buffer<Counts> pairs_;
  Buffer<double> net_;
};

}  // namespace

CIndices c_indices(const Study& study, const PairStrata& strata, const FollowUp& follow_up,
                   bool joint, Executor& executor) {
  Counter counter(study, strata, follow_up, executor);
  counter.sweep(executor);
  counter.note_pairs(executor);
  const PairUnits units = counter.units(executor);
  const std::size_t together = joint ? study.predictors.size() : 1;
  const std::size_t per_group = study.predictors.size() / together;
  CIndices result{std::vector<CIndex>(study.cells()),
                  std::vector<UnitSums>(study.groups * per_group)};
  study.schedule(per_group, together, executor, [&](std::size_t set, Executor& local) {
    const std::size_t group = set / per_group;
    Influence influence;
    for (std::size_t cell = set * together; cell < (set + 1) * together; ++cell) {
      result.cells[cell] = counter.pool(group, cell % study.predictors.size(),
                                        units.of(group).rows(group, 0), influence, local);
      result.cells[cell].matched = units.are_strata(group);
    }
    units.count_once(group, influence, local);
    result.sums[set] = influence_moments(units.of(group), group, influence, local);
  });
  study.schedule(1, 2, executor, [&](std::size_t group, Executor& local) {
    const Counts effective = counter.effective_units(units.of(group), group, local);
    for (std::size_t set = group * per_group; set < (group + 1) * per_group; ++set) {
      UnitSums& sums = result.sums[set];
      const double steadiness = sums.steady.pos / sums.effective.pos;
      sums.effective = effective;
      sums.steady = {effective.pos * steadiness, effective.neg * steadiness};
    }
  });
  return result;
}

void c_index_derivatives(const Study& study, const PairStrata& strata, const FollowUp& follow_up,
                         double* const* derivatives, Executor& executor) {
  Counter counter(study, strata, follow_up, executor);
  counter.sweep(executor);
  counter.note_pairs(executor);
  study.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    const std::size_t score = cell % study.predictors.size();
    const Rows rows = study.rows(cell);
    Influence influence;
    counter.pool(cell / study.predictors.size(), score, rows, influence, local);
    local.for_items(rows.size, kRowsPerTask, [&](std::size_t i) {
      derivatives[score][rows.source(i)] = influence.of_estimate[0][i] / influence.scale.pos;
    });
  });
}

void pair_roles(const Study& study, const PairStrata& strata, const FollowUp& follow_up,
                double* roles, Executor& executor) {
  Counter counter(study, strata, follow_up, executor);
  counter.note_pairs(executor);
  study.schedule(1, 1, executor, [&](std::size_t group, Executor& local) {
    counter.write_roles(group, roles, local);
  });
}

}  // namespace exactroc

#include "stats/pair-units.h"

#include "base/kish.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 15;
// Where strata have m units, theirs overstate the variance by a share of about 9 / (2 m + 5).
constexpr double kSmallStratum = 20;

double count_units(const Study& study, std::size_t group, const Side* side, Executor& executor) {
  const Rows rows = study.rows(group, 0);
  double units = 0;
  bool counted = false;
  executor.in_turn(rows.size, [&](std::size_t i) {
    counted = counted && !study.starts_unit(rows, i);
    if (!counted && side[rows.source(i)] != kDropped) {
      units += study.frequency ? rows.weight(i) : 1;
      counted = true;
    }
  });
  return units;
}

}  // namespace

PairUnits::PairUnits(const Study& study, const PairStrata& strata, const Side* side,
                     const std::vector<double>& pairs, Executor& executor)
    : study_(study), by_strata_(study), are_strata_(study.groups) {
  if (strata.study.order == study.order || strata.study.groups == 0) {
    return;
  }
  stratum_of_ = Buffer<std::int32_t>(study.predictors[0].size);
  units_.resize(strata.study.groups);
  strata.study.schedule(1, 1, executor, [&](std::size_t stratum, Executor& local) {
    const Rows rows = strata.study.rows(stratum, 0);
    local.for_items(rows.size, kRowsPerTask, [&](std::size_t i) {
      stratum_of_[rows.source(i)] = static_cast<std::int32_t>(stratum);
    });
    units_[stratum] = count_units(strata.study, stratum, side, local);
  });
  for (std::size_t group = 0; group <= study.groups; ++group) {
    starts_.push_back(strata.study.starts[strata.begin(group)]);
  }
  by_strata_.order = strata.study.order;
  by_strata_.starts = starts_.data();
  by_strata_.unit = stratum_of_.data();
  by_strata_.frequency = false;

  study.schedule(1, 1, executor, [&](std::size_t group, Executor& local) {
    double all = 0;
    double squares = 0;
    double units = 0;
    double sizes = 0;
    for (std::size_t stratum = strata.begin(group); stratum < strata.end(group); ++stratum) {
      all += pairs[stratum];
      squares += pairs[stratum] * pairs[stratum];
      units += units_[stratum];
      sizes += pairs[stratum] * units_[stratum];
    }
    const double size = sizes / all * (1 - 1e-9);  // of the average pair's stratum
    // A cluster with rows in several strata ties them together.
    are_strata_[group] = size <= kSmallStratum && size <= kish_size(all, squares) &&
                         (study.unit == nullptr || units == count_units(study, group, side, local));
  });
}

void PairUnits::count_once(std::size_t group, const Influence& influence,
                           Executor& executor) const {
  if (stratum_of_.size() == 0 || of(group).unit == nullptr) {
    return;
  }
  const Rows rows = of(group).rows(group, 0);
  for (const Buffer<double>& values : influence.of_estimate) {
    executor.for_items(rows.size, kRowsPerTask, [&](std::size_t i) {
      const auto stratum = static_cast<std::size_t>(stratum_of_[rows.source(i)]);
      values[i] *= are_strata(group) || units_[stratum] == 1 ? 0.5 : 1;
    });
  }
}

}  // namespace exactroc

// Properties of an event by a horizon, and of the models of censoring behind it.
#include <numeric>

#include "cohort.h"
#include "design/near-ties.h"
#include "stats/pairs.h"
#include "stats/placements.h"
#include "stats/share-sweep.h"
#include "stats/statistics.h"

using namespace exactroc;

namespace {

double plain_auc(const Cohort& cohort, double horizon, Censoring censoring) {
  Numbers weights(cohort.size());
  for (std::size_t i = 0; i < cohort.size(); ++i) {
    if (cohort.ended[i] == 1 || (cohort.ended[i] == 0 && cohort.time[i] > horizon)) {
      const double until = std::min(cohort.time[i], horizon);
      weights[i] = cohort.weight[i] * (censoring == Censoring::kGiven
                                           ? cohort.given[i]
                                           : 1 / cohort.uncensored(i, until, censoring));
    }
  }
  const auto is_case = [&](std::size_t i) {
    return cohort.of_interest[i] == 1 && cohort.time[i] <= horizon;
  };
  double won = 0;
  double pairs = 0;
  for (std::size_t i = 0; i < cohort.size(); ++i) {
    for (std::size_t j = 0; j < cohort.size(); ++j) {
      const double weight = is_case(i) && !is_case(j) ? weights[i] * weights[j] : 0;
      won += weight * wins(cohort.risk[i], cohort.risk[j]);
      pairs += weight;
    }
  }
  return won / pairs;
}

// Of the weighted sum of the risks, by some rows' sampled weights, against a central difference.
bool has_right_derivatives(const Cohort& cohort, const Study& study, std::size_t group,
                           Executor& executor) {
  const auto total = [&](std::size_t row, double step) {
    Numbers weights = cohort.weight;
    weights[row] += step;
    study.weigh_again(group, 0, weights.data(), executor);
    return std::inner_product(weights.begin(), weights.end(), cohort.risk.begin(), 0.0);
  };
  const Rows rows = study.rows(group, 0);
  Numbers derivatives(cohort.size());
  for (std::size_t i = 0; i < cohort.size(); ++i) {
    derivatives[i] = rows.weight(i) > 0 ? cohort.risk[i] : 0;
  }
  study.differentiate(group, derivatives.data(), executor);
  bool right = true;
  for (std::size_t row = 0; row < 12; ++row) {
    right &= is_close(derivatives[row], (total(row, 1e-3) - total(row, -1e-3)) / 2e-3, 1e-4);
  }
  return right;
}

void test_definitions(Censoring censoring) {
  const Cohort cohort(200, 12);
  const Numbers horizons{2.5, 7.5};
  Executor executor = threads(3);
  const EventStudy event(cohort, horizons, censoring, false, executor);
  Numbers aucs(2);
  std::vector<int> derived(2);
  event.study.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    aucs[cell] = concordance(event.study.tally(cell, local), local).auc;
    derived[cell] = static_cast<int>(has_right_derivatives(cohort, event.study, cell, local));
  });
  for (std::size_t i = 0; i < horizons.size(); ++i) {
    check(derived[i] == 1, "derivatives pass through the model of censoring");
    if (censoring != Censoring::kCox && censoring != Censoring::kByScore) {
      check(is_close(aucs[i], plain_auc(cohort, horizons[i], censoring)),
            "the AUC at a horizon is its definition");
    }
  }
}

// The squared influence of the true and false positives, at some thresholds.
Numbers sweep_counts(const Study& study, std::size_t group, Executor& executor) {
  constexpr std::size_t kPoints = 40;
  ShareSweep sweep;
  for (std::size_t point = 0; point < kPoints; ++point) {
    sweep.keys.push_back(
        study.predictors[0].score.last_key(1 - static_cast<double>(point + 1) / (kPoints + 1)));
  }
  sweep.estimates = 2;
  sweep.differentiate = [](std::size_t, ByCount* derivatives) {
    derivatives[0] = {1, 0, 0, 0};
    derivatives[1] = {0, 0, 1, 0};
  };
  sweep.passes = 3;
  Numbers squares(2 * kPoints);
  sweep_shares(study, group, sweep, {squares.data(), &squares[kPoints]}, executor);
  return squares;
}

Numbers analyse(const Cohort& cohort, Censoring censoring, bool clustered, Executor& executor) {
  const EventStudy event(cohort, {2000, 9000.5}, censoring, clustered, executor);
  const Study& study = event.study;
  std::vector<Numbers> parts(study.cells() + 1);
  study.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    const Observed seen = study.horizons->observed(cell, 0, local);
    Numbers& part = parts[cell] = sweep_counts(study, cell, local);
    part.insert(part.end(), {concordance(study.tally(cell, local), local).auc, seen.unknown,
                             study.horizons->dependence(cell, 0, local).statistic});
    append(part, joint_auc(study, cell, local).sums);
  });
  constexpr std::size_t kTimes = 2;
  const std::vector<Statistic> statistics{auc_statistic()};
  parts.back().resize(study.cells() * kTimes * width_of(statistics));
  std::vector<Counts> units(study.cells());
  std::atomic<std::size_t> finished{0};
  bootstrap_all(statistics, study, {kTimes, 1, &finished}, executor, parts.back().data(),
                units.data());
  return joined(parts);
}

void test_near_ties() {
  const Cohort cohort(70000, 20000);
  Numbers blurred = cohort.time;
  for (std::size_t i = 0; i < blurred.size(); ++i) {
    blurred[i] += cohort.covariate[i] * 1e-9;
  }
  std::map<double, double> smallest;
  for (std::size_t i = 0; i < blurred.size(); ++i) {
    double& least = smallest.try_emplace(cohort.time[i], blurred[i]).first->second;
    least = std::min(least, blurred[i]);
  }
  Executor executor = threads(3);
  Numbers horizons{cohort.time[0], 7.5};
  const auto moves = find_near_ties(blurred.data(), blurred.size(), horizons, executor);
  Numbers tied(blurred.size());
  move_times(blurred.data(), blurred.size(), moves, tied.data(), executor);
  bool same = !moves.empty() && horizons == Numbers{smallest[cohort.time[0]], 7.5};
  for (std::size_t i = 0; same && i < blurred.size(); ++i) {
    same = tied[i] == smallest[cohort.time[i]];
  }
  check(same, "times that differ by rounding take the smallest");
}

}  // namespace

void test_horizons() {
  const Cohort large(70000, 20000);
  for (const Censoring censoring : kCensorings) {
    test_definitions(censoring);
    for (const bool clustered : {false, true}) {
      on_any_workers("horizons on any workers", [&](Executor& workers) {
        return analyse(large, censoring, clustered, workers);
      });
    }
  }
  on_any_workers("the sweep of two clustered classes on any workers", [&](Executor& workers) {
    return sweep_counts(large.study(large.risk, true), 0, workers);
  });
  test_near_ties();
}

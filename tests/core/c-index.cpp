// Properties of the C-index.
#include "stats/c-index.h"

#include "cohort.h"

using namespace exactroc;

namespace {

struct Rule {
  bool competing;
  bool uno;
  Censoring censoring = Censoring::kOneCurve;
  bool starts = false;
};

constexpr std::array kRules{Rule{false, false},
                            Rule{true, false},
                            Rule{false, false, Censoring::kOneCurve, true},
                            Rule{false, true},
                            Rule{true, true},
                            Rule{true, true, Censoring::kByStratum},
                            Rule{false, true, Censoring::kCox},
                            Rule{true, true, Censoring::kByScore},
                            Rule{true, true, Censoring::kGiven}};

double start_of(const Cohort& cohort, std::size_t row) {
  return std::floor(cohort.time[row] * cohort.covariate[row]);
}

// The estimate first. Pairs are formed in strata of `in_stratum` neighbouring rows.
Numbers compute(const Cohort& cohort, Rule rule, double horizon, std::size_t in_stratum,
                bool clustered, Executor& executor) {
  const std::size_t n = cohort.size();
  Numbers start(n);
  std::vector<std::int32_t> order(n);
  std::vector<std::int32_t> bounds;
  for (std::size_t i = 0; i < n; ++i) {
    start[i] = start_of(cohort, i);
    order[i] = static_cast<std::int32_t>(i);
    if (i % in_stratum == 0) {
      bounds.push_back(order[i]);
    }
  }
  const std::array first{0, static_cast<std::int32_t>(bounds.size())};
  bounds.push_back(static_cast<std::int32_t>(n));

  const Study study = cohort.study(cohort.risk, clustered);
  PairStrata strata{cohort.study(cohort.risk), first.data()};
  strata.study.groups = bounds.size() - 1;
  strata.study.order = order.data();
  strata.study.starts = bounds.data();
  FollowUp follow_up;
  follow_up.time.words = {cohort.time.data(), sizeof(double)};
  follow_up.start = rule.starts ? start.data() : nullptr;
  follow_up.horizon = horizon;
  Study by_time = strata.study;
  by_time.predictors = cohort.study(cohort.time).predictors;
  const CensoringModels models = fit_each_group(by_time, cohort.terms(rule.censoring), executor);
  follow_up.models = rule.uno ? &models : nullptr;
  follow_up.of_interest = rule.competing ? cohort.of_interest.data() : nullptr;

  const CIndices found = c_indices(study, strata, follow_up, false, executor);
  Numbers summary{found.cells[0].estimate, found.cells[0].tied, found.cells[0].lost,
                  found.cells[0].dependence.statistic};
  append(summary, found.sums[0]);
  Numbers derivatives(n);
  double* columns = derivatives.data();
  c_index_derivatives(study, strata, follow_up, &columns, executor);
  Numbers roles(2 * n);
  pair_roles(study, strata, follow_up, roles.data(), executor);
  return joined({summary, derivatives, roles});
}

double plain_c_index(const Cohort& cohort, Rule rule, double horizon, std::size_t in_stratum) {
  const auto competes = [&](std::size_t i) {
    return rule.competing && cohort.ended[i] == 1 && cohort.of_interest[i] == 0;
  };
  double won = 0;
  double pairs = 0;
  for (std::size_t i = 0; i < cohort.size(); ++i) {
    const double time = cohort.time[i];
    if (cohort.ended[i] != 1 || competes(i) || time > horizon) {
      continue;
    }
    for (std::size_t j = 0; j < cohort.size(); ++j) {
      const bool outlasts =
          cohort.time[j] > time || (cohort.time[j] == time && cohort.ended[j] == 0);
      const bool entered = !rule.starts || start_of(cohort, j) < time;
      if (cohort.ended[j] != 2 && (outlasts || competes(j)) && entered &&
          i / in_stratum == j / in_stratum) {
        const double seen =
            rule.uno ? cohort.uncensored(i, time, rule.censoring) *
                           cohort.uncensored(j, std::min(time, cohort.time[j]), rule.censoring)
                     : 1;
        const double weight = cohort.weight[i] * cohort.weight[j] / seen;
        won += weight * wins(cohort.risk[i], cohort.risk[j]);
        pairs += weight;
      }
    }
  }
  return won / pairs;
}

}  // namespace

void test_c_index() {
  const Cohort small(90, 12);
  const Cohort large(70000, 20000);
  for (const Rule rule : kRules) {
    Executor executor = threads(3);
    const std::size_t in_stratum = rule.uno ? small.size() : 40;
    if (rule.censoring == Censoring::kOneCurve || rule.censoring == Censoring::kByStratum) {
      check(is_close(compute(small, rule, 8, in_stratum, false, executor)[0],
                     plain_c_index(small, rule, 8, in_stratum)),
            "the C-index is its definition");
    }
    on_any_workers("a large C-index on any workers", [&](Executor& workers) {
      return compute(large, rule, 15000, large.size(), rule.competing, workers);
    });
    on_any_workers("a C-index in matched sets on any workers", [&](Executor& workers) {
      return compute(Cohort(3000, 50), rule, 40, 14, rule.competing, workers);
    });
  }
}

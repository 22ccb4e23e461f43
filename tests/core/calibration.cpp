// Properties of calibration, and of its logistic fits.
#include "cohort.h"
#include "stats/validation.h"

using namespace exactroc;

namespace {

const RiskEstimates kDerived{RiskEstimate::kBrier,     RiskEstimate::kScaledBrier,
                             RiskEstimate::kLogLoss,   RiskEstimate::kObservedExpected,
                             RiskEstimate::kIntercept, RiskEstimate::kSlope};

// The Brier score and the log loss first.
Numbers validate(const Study& study, Executor& executor) {
  RiskEstimates wanted = kDerived;
  wanted.insert(wanted.end(), {RiskEstimate::kIci, RiskEstimate::kIsotonicBrier});
  Numbers out;
  study.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    const Validation validation(study, cell, wanted, local);
    out = {validation.value(RiskEstimate::kBrier), validation.value(RiskEstimate::kLogLoss)};
    for (const RiskEstimate estimate : wanted) {
      out.push_back(validation.value(estimate));
    }
    append(out, sum_by_unit(study, cell, validation.influence(kDerived, local), local));
    const Tally tally = study.tally(cell, local);
    const Score& score = study.predictors[0].score;
    const SplineCurve curve(Logits(tally, score, local), local);
    append(out, coefficient_moments(curve.fit, study, cell, local));
    for (const ScoreBlock& bin : equal_blocks(tally, score, 10, local)) {
      out.push_back(bin.mean());
    }
  });
  return out;
}

void test_losses(const Cohort& cohort, const Numbers& found) {
  double weight = 0;
  double brier = 0;
  double log = 0;
  for (std::size_t i = 0; i < cohort.size(); ++i) {
    if (cohort.ended[i] != 2) {
      const double miss = std::abs(cohort.ended[i] - cohort.risk[i]);
      weight += cohort.weight[i];
      brier += cohort.weight[i] * miss * miss;
      log -= cohort.weight[i] * std::log1p(-miss);
    }
  }
  check(is_close(found[0], brier / weight) && is_close(found[1], log / weight), "mean losses");
}

// At the maximum of the likelihood, no term is correlated with the residuals.
void test_fits(const Cohort& cohort, const Tally& tally, const Score& score, Executor& executor) {
  const Logits logits(tally, score, executor);
  for (const Model& model :
       {Model::shift(), Model::line(logits.mean), Model::spline(logits.mean, {-2, -0.5, 0.5, 2})}) {
    const std::optional<LogisticFit> fit = fit_logistic(logits, model, executor);
    bool solved = fit.has_value();
    for (std::size_t term = 0; solved && term < model.size(); ++term) {
      double sum = 0;
      for (std::size_t i = 0; i < cohort.size(); ++i) {
        const double x = logit(cohort.risk[i]);
        const double residual = cohort.ended[i] == 2 ? 0 : cohort.ended[i] - fit->risk(x);
        sum += cohort.weight[i] * residual * model.terms(x)[term];
      }
      solved = is_close(sum / static_cast<double>(cohort.size()), 0, 1e-7);
    }
    check(solved, "a logistic fit solves its equations");
  }
}

// Against pooling adjacent violators.
void test_isotonic(const Tally& tally, const Score& score, Executor& executor) {
  const auto rate = [](Counts counts) { return counts.pos / (counts.pos + counts.neg); };
  std::vector<Counts> pooled;
  for (const Segment& segment : tally.segments) {
    for (std::size_t i = 0; i < segment.size; ++i) {
      Counts block = segment.runs[i].counts;
      for (; !pooled.empty() && rate(pooled.back()) <= rate(block); pooled.pop_back()) {
        block = block + pooled.back();
      }
      pooled.push_back(block);
    }
  }
  double brier = 0;
  for (const Counts block : pooled) {
    brier += block.pos * (1 - rate(block));
  }
  check(is_close(block_losses(isotonic_blocks(tally, score, executor)).brier, brier),
        "the isotonic fit");
}

}  // namespace

void test_calibration() {
  for (const Cohort& cohort : {Cohort(150, 12), Cohort(70000, 1e6)}) {
    const Study study = cohort.study(cohort.risk, cohort.size() > 1000);
    test_losses(cohort, on_any_workers("calibration on any workers", [&](Executor& workers) {
                  return validate(study, workers);
                }));
    Executor executor = threads(3);
    const Tally tally = study.tally(0, executor);
    test_fits(cohort, tally, study.predictors[0].score, executor);
    test_isotonic(tally, study.predictors[0].score, executor);
    on_any_workers("calibration at a horizon on any workers", [&](Executor& workers) {
      const double horizon = *std::max_element(cohort.time.begin(), cohort.time.end()) / 2;
      return validate(EventStudy(cohort, {horizon}, Censoring::kCox, false, workers).study,
                      workers);
    });
  }
}

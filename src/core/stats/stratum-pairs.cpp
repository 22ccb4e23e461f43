#include "stats/stratum-pairs.h"

#include "stats/line-up.h"

namespace exactroc {

StratumPairs::StratumPairs(const Study& study, std::size_t stratum, FollowUp follow_up,
                           Arithmetic arithmetic, Executor& executor)
    : arithmetic_(arithmetic) {
  Rows rows = study.rows(stratum, 0);
  rows.score = follow_up.time;
  if (follow_up.own_horizon != nullptr && rows.size > 0) {
    follow_up.horizon = follow_up.own_horizon[rows.source(0)];
  }
  if (follow_up.models == nullptr) {
    stages = Stages(rows, follow_up, nullptr, arithmetic.scale, executor);
    return;
  }
  const auto& model = (*follow_up.models)[stratum];
  converged = model->converged();
  const bool both = follow_up.of_interest != nullptr || !model->is_one_curve();
  stages = Stages(rows, follow_up, both ? nullptr : model.get(), arithmetic.scale, executor);
  if (both) {
    weighted_ = std::make_unique<WeightedPairs>(rows, follow_up, stages, *model, arithmetic.scale,
                                                executor);
  }
  for (std::size_t score = 0; follow_up.tested && score < study.predictors.size(); ++score) {
    dependence_.push_back(test_dependence(*model, study.rows(stratum, score), follow_up.horizon,
                                          study.unit, study.frequency, executor));
  }
}

PairSums StratumPairs::sweep(const Rows& rows, double* net, Executor& executor) const {
  if (weighted_) {
    return weighted_->sweep(rows, net, executor);
  }
  const Buffer<SweptRow> lined = line_up(rows, stages, arithmetic_.scale, executor);
  return sweep_stages(lined.data(), lined.size(),
                      {stages.size(), stages.factors(), arithmetic_.wide, net}, executor);
}

}  // namespace exactroc

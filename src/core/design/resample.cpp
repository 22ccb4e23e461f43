#include "design/resample.h"

#include <algorithm>

namespace exactroc {

Bootstrap::Bootstrap(const Study& study, std::size_t group, Detail detail, Executor& executor)
    : study_(study),
      group_(group),
      detail_(detail),
      whole_(study.rows(group, 0).whole),
      rows_(study.group_size(group)),
      units_(study, group, executor) {
  for (std::size_t predictor = 0; predictor < study.predictors.size(); ++predictor) {
    scores_.emplace_back(study, group, predictor, units_, detail == Detail::kShape, executor);
  }
  if (scores_.size() == 1 && study.rows(group, 0).weights == nullptr && study.unit == nullptr &&
      study.stratum == nullptr && detail != Detail::kOutOfBag && rows_ <= kMostRowsInATask) {
    run_of_ = scores_[0].run_of_each_unit(units_.size());
  }
}

// The same draws as Units::draw(), added straight to the runs. The strata are the two classes.
void Bootstrap::draw_into(Random random, Run* runs, Tally& tally, Executor& serial) const {
  scores_[0].clear(runs, tally);
  units_.share_draws(random, serial, [&](const Units::Block& block, double draws, Random stream) {
    const std::uint32_t* run_of = &run_of_[block.begin];
    const auto times = static_cast<std::uint32_t>(draws);
    if (block.stratum == kPositive) {
      stream.draw_below(block.size, times, [=](std::uint32_t i) { ++runs[run_of[i]].counts.pos; });
    } else {
      stream.draw_below(block.size, times, [=](std::uint32_t i) { ++runs[run_of[i]].counts.neg; });
    }
  });
  if (tally.segments.size() == 1) {
    tally.segments[0].sum = units_.holding(0);
  } else {
    for (Segment& segment : tally.segments) {
      segment.add_up();
    }
  }
  tally.chain();
}

void Bootstrap::reweight(std::size_t predictor, const double* counts, Run* runs, Tally& tally,
                         Executor& executor) const {
  if (!study_.is_reweighted()) {
    scores_[predictor].reweight(counts, runs, tally, executor);
    return;
  }
  const Rows rows = study_.sampled_rows(group_);
  const Side* sides = study_.sampled_sides(group_, predictor);
  Scratch::Frame frame(executor.scratch());
  auto* weights = frame.take<double>(rows_);
  executor.for_items(rows_, kUnitSliceRows, [&](std::size_t i) {
    const double each = study_.frequency ? 1 : rows.weight(i);
    weights[i] = sides[i] == kDropped ? 0 : counts[units_.of_row(i)] * each;
  });
  study_.weigh_again(group_, predictor, weights, executor);
  scores_[predictor].reweight(weights, runs, tally, executor);
}

// An item is one score in one replicate.
void Bootstrap::run_items(std::size_t begin, std::size_t end, Random random, Executor& executor,
                          const Use& use) const {
  std::size_t room = 0;
  for (const RankedScore& score : scores_) {
    room = std::max(room, score.room());
  }
  const bool out_of_bag = detail_ == Detail::kOutOfBag;
  const std::size_t samples = out_of_bag ? 2 : 1;
  Scratch::Frame frame(executor.scratch());
  auto* runs = frame.take<Run>(samples * room);
  auto* counts = frame.take<double>(run_of_.empty() ? samples * units_.size() : 0);
  Tally drawn;
  Tally left_out;
  drawn.whole = whole_;
  for (std::size_t item = begin; item < end; ++item) {
    const std::size_t number = item / scores_.size();
    const std::size_t predictor = item % scores_.size();
    const bool new_replicate = item == begin || predictor == 0;
    if (run_of_.empty()) {
      if (new_replicate) {
        units_.draw(random.stream(number), counts, executor);
      }
      reweight(predictor, counts, runs, drawn, executor);
    } else {
      draw_into(random.stream(number), runs, drawn, executor);
    }
    if (out_of_bag) {
      if (new_replicate) {
        units_.count_left_out(counts, counts + units_.size(), executor);
      }
      reweight(predictor, counts + units_.size(), runs + room, left_out, executor);
    }
    use({number, predictor, drawn, left_out}, executor);
  }
}

void Bootstrap::run(std::size_t times, Random random, Executor& executor, const Use& use) const {
  const std::size_t scores = scores_.size();
  if (rows_ > kMostRowsInATask) {
    // One replicate at a time, shared by the workers: it can be interrupted, and is stored once.
    run_items(0, times * scores, random, executor, use);
    return;
  }
  // A task takes whole replicates where they are short enough, so that its scores share the draws.
  constexpr std::size_t kRowsPerTask = std::size_t{1} << 16;
  const std::size_t rows = std::max<std::size_t>(rows_, 1);
  const std::size_t replicates = std::clamp<std::size_t>(kRowsPerTask / rows / scores, 1, 64);
  executor.for_ranges(times * scores, std::min(replicates * scores, kMostRowsInATask / rows),
                      [&](std::size_t begin, std::size_t end, Executor& local) {
                        run_items(begin, end, random, local, use);
                      });
}

}  // namespace exactroc

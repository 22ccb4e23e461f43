#include "resample.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace exactroc {
namespace {

// Makes `tally` one segment of empty runs, stored at `runs`.
void reset(Tally& tally, const std::vector<Key>& keys, Run* runs) {
  std::transform(keys.begin(), keys.end(), runs, [](Key key) { return Run{key, {}}; });
  tally.segments.assign(1, {runs, keys.size(), {}, {}, 0});
}

}  // namespace

void Bootstrap::draw_counts(Random& random, double* counts) const {
  std::fill_n(counts, strata_.back(), 0);
  for (std::size_t stratum = 0; stratum + 1 < strata_.size(); ++stratum) {
    const std::uint32_t begin = strata_[stratum];
    const std::uint32_t end = strata_[stratum + 1];
    if (copies_.empty()) {
      random.draw_below(end - begin, end - begin, [=](std::uint32_t i) { ++counts[begin + i]; });
      continue;
    }
    // A multinomial draw, unit by unit, costs the same however many copies there are.
    double copies_left = std::accumulate(copies_.begin() + begin, copies_.begin() + end, 0.0);
    double draws_left = copies_left;
    for (std::uint32_t unit = begin; unit < end; ++unit) {
      counts[unit] = random.binomial(draws_left, std::min(copies_[unit] / copies_left, 1.0));
      draws_left -= counts[unit];
      copies_left -= copies_[unit];
    }
  }
}

// Of each unit's copies, the number expected to be missed by its draws.
void Bootstrap::count_left_out(const double* counts, double* left_out) const {
  for (std::size_t unit = 0; unit < strata_.back(); ++unit) {
    const double copies = copies_.empty() ? 1 : copies_[unit];
    left_out[unit] = copies == 1 ? static_cast<double>(counts[unit] == 0)
                                 : copies * std::pow(1 - 1 / copies, counts[unit]);
  }
}

// The same draws as draw_counts(), added straight to the runs.
void Bootstrap::draw_into(Random& random, Tally& tally) const {
  Segment& segment = tally.segments[0];
  Run* runs = segment.runs;
  const std::uint32_t positives = strata_[1];
  const std::uint32_t negatives = strata_[2] - positives;
  random.draw_below(positives, positives, [runs, run_of = run_of_.data()](std::uint32_t i) {
    ++runs[run_of[i]].counts.pos;
  });
  random.draw_below(negatives, negatives,
                    [runs, run_of = run_of_.data() + positives](std::uint32_t i) {
                      ++runs[run_of[i]].counts.neg;
                    });
  segment.sum = {static_cast<double>(positives), static_cast<double>(negatives)};
  tally.chain();
}

void Bootstrap::reweight(const RankedScore& score, const double* counts, Tally& tally) {
  Segment& segment = tally.segments[0];
  for (const Member& member : score.members) {
    segment.runs[member.slot / 2].counts.of(member.slot % 2) += counts[member.unit] * member.weight;
  }
  segment.add_up();
  tally.chain();
}

void Bootstrap::run(std::size_t times, Random random, Executor& executor,
                    const std::function<void(const Replicate&, Executor&)>& use) const {
  constexpr std::size_t kRowsPerTask = std::size_t{1} << 16;
  std::size_t rows = 1;
  std::size_t most_runs = 0;
  for (const RankedScore& score : scores_) {
    rows += score.members.size();
    most_runs = std::max(most_runs, score.keys.size());
  }
  const std::size_t units = run_of_.empty() ? strata_.back() : 0;
  const std::size_t samples = detail_ == Detail::kOutOfBag ? 2 : 1;
  const bool out_of_bag = samples == 2;
  const std::size_t grain = std::clamp<std::size_t>(kRowsPerTask / rows, 1, 64);

  executor.for_ranges(times, grain, [&](std::size_t number, std::size_t end, Executor& local) {
    Scratch::Frame frame(local.scratch());
    auto* runs = frame.take<Run>(samples * most_runs);
    auto* counts = frame.take<double>(samples * units);
    Tally drawn;
    Tally left_out;
    drawn.whole = whole_;
    for (; number < end; ++number) {
      Random stream = random.stream(number);
      if (run_of_.empty()) {
        draw_counts(stream, counts);
      }
      if (out_of_bag) {
        count_left_out(counts, counts + units);
      }
      for (std::size_t predictor = 0; predictor < scores_.size(); ++predictor) {
        const RankedScore& score = scores_[predictor];
        reset(drawn, score.keys, runs);
        if (run_of_.empty()) {
          reweight(score, counts, drawn);
        } else {
          draw_into(stream, drawn);
        }
        if (out_of_bag) {
          reset(left_out, score.keys, runs + most_runs);
          reweight(score, counts + units, left_out);
        }
        use({number, predictor, drawn, left_out}, local);
      }
    }
  });
}

}  // namespace exactroc

#include "design/units.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/place.h"

namespace exactroc {
namespace {

constexpr std::uint32_t kBlockUnits = 1 << 15;

// Sets a bit at each unit's first row for each class that it holds, and counts those units.
Counts mark_classes(const Study& study, std::size_t group, std::size_t predictor, std::size_t begin,
                    std::size_t end, const Kernels& kernels, std::uint32_t* marks) {
  const Rows rows = study.rows(group, predictor);
  const Rows sampled = study.sampled_rows(group);
  std::array<Key, kBlock> keys;
  std::array<Side, kBlock> sides;
  Counts units;
  std::size_t first = begin;
  std::uint32_t seen = 0;
  for (std::size_t i = begin; i < end; ++i) {
    const std::size_t in_block = (i - begin) % kBlock;
    if (in_block == 0) {
      read_rows(rows, i, std::min(kBlock, end - i), kernels, keys.data(), sides.data());
    }
    if (study.starts_unit(rows, i)) {
      first = i;
      seen = 0;
    }
    // Arithmetic, since a branch on the class would be a coin toss.
    const std::uint32_t added = (1U << sides[in_block]) & ~(seen | 1U << kDropped);
    const double copies = study.frequency ? sampled.weight(i) : 1;
    units = units + Counts{copies * (added >> kPositive & 1), copies * (added >> kNegative & 1)};
    seen |= added;
    marks[first] |= added;
  }
  return units;
}

// Units whose rows have no class at the horizon still count towards G, and so are drawn too.
void mark_censored(const Study& study, std::size_t group, std::size_t begin, std::size_t end,
                   std::uint32_t* marks) {
  constexpr std::uint32_t kNeitherClass = 1U << kDropped;
  const Rows rows = study.sampled_rows(group);
  for (std::size_t predictor = 0; predictor < study.predictors.size(); ++predictor) {
    const Side* sides = study.sampled_sides(group, predictor);
    for (std::size_t i = begin, first = begin; i < end; ++i) {
      first = study.starts_unit(rows, i) ? i : first;
      if (marks[first] == 0 && sides[i] != kDropped) {
        marks[first] = kNeitherClass;
      }
    }
  }
}

}  // namespace

Units::Units(const Study& study, std::size_t group, Executor& executor)
    : of_row_(study.group_size(group)),
      copies_(study.frequency ? of_row_.size() : 0),
      holding_(study.predictors.size()) {
  const Rows rows = study.sampled_rows(group);
  const std::vector<std::uint32_t> strata = place_by_kind(
      rows.size, mark_strata(study, group, executor),
      [&](std::size_t i) { return of_row_[i] == 0 ? kLeftOut : of_row_[i] - 1; },
      [&](std::size_t i, std::uint32_t unit) {
        of_row_[i] = unit;
        if (study.frequency) {
          copies_[unit] = rows.weight(i);
        }
      },
      executor);
  if (study.unit != nullptr) {
    study.for_unit_slices(rows, executor, [&](std::size_t i, std::size_t end, Executor&) {
      for (; i < end; ++i) {
        of_row_[i] = of_row_[study.starts_unit(rows, i) ? i : i - 1];
      }
    });
  }
  size_ = strata.back();
  cut_blocks(strata, executor);
}

// Leaves in `of_row_` one more than each unit's stratum, and 0 for a row that starts no unit in
// use. Returns the number of strata.
std::size_t Units::mark_strata(const Study& study, std::size_t group, Executor& executor) {
  const Rows rows = study.sampled_rows(group);
  const std::size_t scores = holding_.size();
  std::vector<std::uint32_t> strata(Executor::range_count(rows.size, kUnitSliceRows));
  std::vector<Counts> holding(strata.size() * scores);
  std::uint32_t* marks = of_row_.data();
  study.for_unit_slices(rows, executor, [&](std::size_t begin, std::size_t end, Executor& local) {
    const std::size_t slice = begin / kUnitSliceRows;
    std::fill(marks + begin, marks + end, 0);
    for (std::size_t score = 0; score < scores; ++score) {
      holding[slice * scores + score] =
          mark_classes(study, group, score, begin, end, local.kernels(), marks);
    }
    if (study.is_reweighted()) {
      mark_censored(study, group, begin, end, marks);
    }
    for (std::size_t i = begin; study.stratum != nullptr && i < end; ++i) {
      marks[i] = marks[i] == 0 ? 0 : static_cast<std::uint32_t>(study.stratum[rows.source(i)]) + 1;
    }
    strata[slice] = *std::max_element(marks + begin, marks + end);
  });
  for (std::size_t i = 0; i < holding.size(); ++i) {
    holding_[i % scores] = holding_[i % scores] + holding[i];
  }
  return strata.empty() ? 0 : *std::max_element(strata.begin(), strata.end());
}

void Units::cut_blocks(const std::vector<std::uint32_t>& strata, Executor& executor) {
  for (std::uint32_t stratum = 0; stratum + 1 < strata.size(); ++stratum) {
    for (std::uint32_t begin = strata[stratum]; begin < strata[stratum + 1]; begin += kBlockUnits) {
      blocks_.push_back({stratum, begin, std::min(kBlockUnits, strata[stratum + 1] - begin), 0, 0});
    }
  }
  executor.for_each(blocks_.size(), [&](std::size_t i, Executor&) {
    Block& block = blocks_[i];
    block.copies = block.size;
    if (copies_.size() > 0) {
      block.copies =
          std::accumulate(&copies_[block.begin], &copies_[block.begin] + block.size, 0.0);
    }
  });
  for (std::size_t i = blocks_.size(); i-- > 0;) {
    const bool last = i + 1 == blocks_.size() || blocks_[i + 1].stratum != blocks_[i].stratum;
    blocks_[i].copies_onward = blocks_[i].copies + (last ? 0 : blocks_[i + 1].copies_onward);
  }
}

// A multinomial draw is a chain of binomial ones, each from the draws that are left.
void Units::draws_by_block(Random random, double* draws) const {
  double left = 0;
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    const Block& block = blocks_[i];
    if (i == 0 || blocks_[i - 1].stratum != block.stratum) {
      left = block.copies_onward;
    }
    draws[i] = random.binomial(left, block.copies / block.copies_onward);
    left -= draws[i];
  }
}

void Units::draw(Random random, double* counts, Executor& executor) const {
  share_draws(random, executor, [&](const Block& block, double draws, Random stream) {
    double* count = counts + block.begin;
    if (copies_.size() == 0) {
      std::fill_n(count, block.size, 0);
      stream.draw_below(block.size, static_cast<std::uint32_t>(draws),
                        [=](std::uint32_t i) { ++count[i]; });
      return;
    }
    // Unit by unit, the cost is the same however many copies there are.
    double copies_left = block.copies;
    for (std::uint32_t i = 0; i < block.size; ++i) {
      const double copies = copies_[block.begin + i];
      count[i] = stream.binomial(draws, copies_left > copies ? copies / copies_left : 1);
      draws -= count[i];
      copies_left -= copies;
    }
  });
}

void Units::count_left_out(const double* counts, double* left_out, Executor& executor) const {
  executor.for_items(size_, kBlockUnits, [&](std::size_t unit) {
    const double copies = copies_.size() == 0 ? 1 : copies_[unit];
    left_out[unit] = copies == 1 ? static_cast<double>(counts[unit] == 0)
                                 : copies * std::pow(1 - 1 / copies, counts[unit]);
  });
}

}  // namespace exactroc

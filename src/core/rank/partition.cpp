#include "rank/partition.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

#include "base/scatter.h"

namespace exactroc {
namespace {

// Enough slices to occupy many workers, up to the size at which one fills a huge page.
std::size_t slice_rows_for(std::size_t rows) {
  std::size_t slice = std::size_t{1} << 15;
  while (slice * sizeof(Key) < kHugePage && slice * 64 < rows) {
    slice *= 2;
  }
  return slice;
}

}  // namespace

Partition::Partition(const Rows& rows, Use use, Executor& executor)
    : buckets_(rows, executor),
      slice_rows_(slice_rows_for(rows.size)),
      slices_(Executor::range_count(rows.size, slice_rows_)),
      keys_(rows.size + std::max(kWriteAhead<Key>, kReadAhead)),
      weights_(rows.weights == nullptr ? 0 : rows.size + kWriteAhead<double>),
      slot_of_(use == Use::kFollow ? rows.size : 0),
      starts_(slices_ * (slots() + 1)),
      sums_(rows.weights == nullptr ? 0 : slices_ * slots()),
      unstored_(slices_),
      counts_(slot(0, kDropped)) {
  executor.for_ranges(rows.size, slice_rows_,
                      [&](std::size_t begin, std::size_t end, Executor& local) {
                        group_slice(rows, begin, end, local);
                      });
  constexpr std::size_t kSlotsPerTask = 128;
  executor.for_ranges(counts_.size(), kSlotsPerTask,
                      [&](std::size_t begin, std::size_t end, Executor& /*local*/) {
                        for (std::size_t slice = 0; slice < slices_; ++slice) {
                          for (std::size_t i = begin; i < end; ++i) {
                            counts_[i] += piece(slice, i)[1] - piece(slice, i)[0];
                          }
                        }
                      });
  if (buckets_.dominant_key() != kNoKey) {
    const std::size_t bucket = buckets_.bucket_of(buckets_.dominant_key());
    for (const Unstored& slice : unstored_) {
      counts_[slot(bucket, kPositive)] += slice.dominant - slice.dominant_negatives;
      counts_[slot(bucket, kNegative)] += slice.dominant_negatives;
    }
  }
}

// Counts the rows that have the dominant key, moves the others to the front, and returns how many
// those are. Sent through the slots, such rows would all wait for the same two counters.
std::size_t Partition::set_aside(Key dominant, Key* keys, Side* sides, std::size_t n,
                                 Unstored& unstored) {
  std::size_t kept = 0;
  std::size_t negatives = 0;
  for (std::size_t i = 0; i < n; ++i) {
    const Key key = keys[i];
    const Side side = sides[i];
    const std::size_t aside = std::size_t{key == dominant} & std::size_t{side != kDropped};
    keys[kept] = key;
    sides[kept] = side;
    kept += 1 - aside;
    negatives += aside & side;
  }
  unstored.dominant += n - kept;
  unstored.dominant_negatives += negatives;
  return kept;
}

void Partition::group_slice(const Rows& rows, std::size_t begin, std::size_t end,
                            Executor& executor) {
  const std::size_t slice = begin / slice_rows_;
  Scratch::Frame frame(executor.scratch());
  auto* keys = frame.take<Key>(end - begin);
  const bool follow = slot_of_.size() > 0;
  auto* slot_of = follow ? &slot_of_[begin] : frame.take<std::uint16_t>(end - begin);
  auto* cursors = frame.take<std::uint32_t>(slots());
  std::fill_n(cursors, slots(), 0);

  // Each read asks for as many later rows. A whole block of them would be more cache lines than a
  // core can wait for at once, and it would stand still until the first came.
  constexpr std::size_t kStep = kBlock / 2;
  std::array<Side, kStep> sides;
  Unstored unstored;
  std::size_t n = 0;
  for (std::size_t at = begin; at < end; at += kStep) {
    std::size_t size = std::min(kStep, end - at);
    unstored.missing += read_rows(rows, at, size, executor.kernels(), keys + n, sides.data());
    if (buckets_.dominant_key() != kNoKey && rows.weights == nullptr && !follow) {
      size = set_aside(buckets_.dominant_key(), keys + n, sides.data(), size, unstored);
    }
    buckets_.assign(keys + n, sides.data(), size, executor.kernels(), slot_of + n, cursors);
    n += size;
  }
  unstored_[slice] = unstored;

  std::uint32_t* starts = &starts_[slice * (slots() + 1)];
  starts[0] = 0;
  std::partial_sum(cursors, cursors + slots(), starts + 1);
  std::copy_n(starts, slots(), cursors);
  scatter(slot_of, n, cursors, from_array(keys), to_far_array(&keys_[begin]));
  if (rows.weights == nullptr) {
    return;
  }
  std::copy_n(starts, slots(), cursors);
  scatter(
      slot_of, n, cursors,
      [&rows, begin](std::size_t i) { return rows.weights[rows.source(begin + i)]; },
      to_far_array(&weights_[begin]));
  // Adding up here keeps one very frequent score from becoming a serial stage later.
  for (std::size_t slot = 0; slot < counts_.size(); ++slot) {
    if (buckets_.holds_one_key(slot % buckets_.size())) {
      const double* weights = &weights_[begin];
      sums_[slice * slots() + slot] =
          std::accumulate(weights + starts[slot], weights + starts[slot + 1], 0.0);
    }
  }
}

std::size_t Partition::missing() const {
  std::size_t missing = 0;
  for (const Unstored& slice : unstored_) {
    missing += slice.missing;
  }
  return missing;
}

std::size_t Partition::count(std::size_t bucket, Side side) const {
  return counts_[slot(bucket, side)];
}

double Partition::weight(std::size_t bucket, Side side) const {
  if (sums_.size() == 0) {
    return static_cast<double>(count(bucket, side));
  }
  double total = 0;
  for (std::size_t slice = 0; slice < slices_; ++slice) {
    total += sums_[slice * slots() + slot(bucket, side)];
  }
  return total;
}

void Partition::copy(std::size_t bucket, Side side, Key* keys, double* weights) const {
  for_pieces(bucket, side, [&](const Key* piece, std::size_t n) {
    keys = std::copy_n(piece, n, keys);
    if (weights_.size() > 0) {
      weights = std::copy_n(weights_.data() + (piece - keys_.data()), n, weights);
    }
  });
}

void Partition::put_back(std::size_t bucket, Side side, const double* found, const double* more) {
  for (std::size_t slice = 0, done = 0; slice < slices_; ++slice) {
    const std::uint32_t* bounds = piece(slice, slot(bucket, side));
    const std::size_t to = slice * slice_rows_ + bounds[0];
    const std::size_t n = bounds[1] - bounds[0];
    std::memcpy(keys_.data() + to, found + done, n * sizeof(Key));
    if (more != nullptr) {
      std::copy_n(more + done, n, weights_.data() + to);
    }
    done += n;
  }
}

void Partition::start_cursors(std::size_t slice, Cursor* cursors) const {
  for (const Side side : {kPositive, kNegative, kDropped}) {
    for (std::size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
      const bool is_put_back = side != kDropped && !buckets_.holds_one_key(bucket);
      *cursors++ = {*piece(slice, slot(bucket, side)), static_cast<std::uint16_t>(bucket), side,
                    static_cast<std::int8_t>(is_put_back ? -1 : 0)};
    }
  }
}

}  // namespace exactroc

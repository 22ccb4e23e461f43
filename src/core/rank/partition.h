// The keys of a large input, grouped by bucket and side in one pass over the input. Each slice of
// rows is grouped within its own stretch of memory, which keeps the writes in cache and the
// workers apart; a bucket is then one piece from each slice.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/executor.h"
#include "input/rows.h"
#include "rank/buckets.h"

namespace exactroc {

// Inputs up to this size are ranked whole, without a partition.
constexpr std::size_t kFitsInCache = std::size_t{1} << 16;

class Partition {
 public:
  // Following rows costs two bytes each, and allows put_back() and for_rows().
  enum class Use : std::uint8_t { kCount, kFollow };

  Partition(const Rows& rows, Use use, Executor& executor);

  [[nodiscard]] const Buckets& buckets() const { return buckets_; }
  [[nodiscard]] std::size_t missing() const;
  [[nodiscard]] std::size_t count(std::size_t bucket, Side side) const;
  // The total weight, for a bucket that holds one key.
  [[nodiscard]] double weight(std::size_t bucket, Side side) const;
  // Copies out the keys, and the weights if there are any, of a bucket that holds several keys.
  void copy(std::size_t bucket, Side side, Key* keys, double* weights) const;
  // Calls `visit(keys, n)` with each piece of those keys, while the next ones load.
  template <typename Visit>
  void for_pieces(std::size_t bucket, Side side, const Visit& visit) const {
    constexpr std::size_t kAhead = 2;
    const std::size_t wanted = slot(bucket, side);
    for (std::size_t slice = 0; slice < slices_; ++slice) {
      if (slice + kAhead < slices_) {
        prefetch(piece(std::min(slice + 2 * kAhead, slices_ - 1), wanted), 1);
        const std::uint32_t* next = piece(slice + kAhead, wanted);
        prefetch(keys_.data() + (slice + kAhead) * slice_rows_ + next[0],
                 (next[1] - next[0]) * sizeof(Key));
      }
      const std::uint32_t* bounds = piece(slice, wanted);
      visit(keys_.data() + slice * slice_rows_ + bounds[0], std::size_t{bounds[1] - bounds[0]});
    }
  }

  // The reverse of copy(): replaces each key with what was `found` about its row, and each weight
  // with `more`, unless that is null.
  void put_back(std::size_t bucket, Side side, const double* found, const double* more);
  // Calls `visit(row, side, bucket, found, more)` for each row, with what was put back for it. That
  // is 0 for dropped rows and in a bucket that holds one key, as `more` is without weights.
  template <typename Visit>
  void for_rows(Executor& executor, const Visit& visit) const {
    executor.for_ranges(
        slot_of_.size(), slice_rows_, [&](std::size_t begin, std::size_t end, Executor& local) {
          Scratch::Frame frame(local.scratch());
          auto* cursors = frame.take<Cursor>(slots());
          start_cursors(begin / slice_rows_, cursors);
          const Visit own = visit;
          const std::uint16_t* slot_of = slot_of_.data();
          const Key* found = &keys_[begin];
          const double* more = weights_.size() == 0 ? nullptr : &weights_[begin];
          for (std::size_t row = begin; row < end; ++row) {
            const Cursor at = cursors[slot_of[row]];
            cursors[slot_of[row]].next = at.next + 1;
            prefetch(found + at.next + kReadAhead, 1);
            const Key mask = at.mask;  // NOLINT(bugprone-signed-char-misuse): all ones or none
            own(row, at.side, std::size_t{at.bucket}, bit_cast<double>(found[at.next] & mask),
                more == nullptr ? 0 : bit_cast<double>(bit_cast<Key>(more[at.next]) & mask));
          }
        });
  }

 private:
  static constexpr std::size_t kReadAhead = 8;
  // Where a slot's next row is in its slice.
  struct Cursor {
    std::uint32_t next;
    std::uint16_t bucket;
    Side side;
    std::int8_t mask;  // all ones if anything is put back in the slot
  };

  // Rows that are only counted.
  struct Unstored {
    std::size_t missing = 0;
    std::size_t dominant = 0;
    std::size_t dominant_negatives = 0;
  };

  static std::size_t set_aside(Key dominant, Key* keys, Side* sides, std::size_t n,
                               Unstored& unstored);
  // A slot is one side of one bucket; the slots of dropped rows come last.
  [[nodiscard]] std::size_t slot(std::size_t bucket, Side side) const {
    return side * buckets_.size() + bucket;
  }
  [[nodiscard]] std::size_t slots() const { return slot(0, kDropped + 1); }
  [[nodiscard]] const std::uint32_t* piece(std::size_t slice, std::size_t slot) const {
    return &starts_[slice * (slots() + 1) + slot];
  }
  void group_slice(const Rows& rows, std::size_t begin, std::size_t end, Executor& executor);
  void start_cursors(std::size_t slice, Cursor* cursors) const;

  Buckets buckets_;
  std::size_t slice_rows_;
  std::size_t slices_;
  Buffer<Key> keys_;
  Buffer<double> weights_;
  Buffer<std::uint16_t> slot_of_;    // by row; empty unless rows are followed
  Buffer<std::uint32_t> starts_;     // by slice and slot
  Buffer<double> sums_;              // of weights, by slice and slot
  std::vector<Unstored> unstored_;   // by slice
  std::vector<std::size_t> counts_;  // by slot
};

}  // namespace exactroc

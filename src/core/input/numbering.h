// A hash table that numbers distinct values.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/memory.h"
#include "input/rows.h"

namespace exactroc {

// Numbers the distinct (word, earlier number) pairs from 0, in order of appearance.
class Numbering {
 public:
  // Has room for the `expected` pairs, and grows to take more.
  explicit Numbering(std::size_t expected) {
    while ((std::size_t{1} << bits_) < 2 * expected) {
      ++bits_;
    }
    entries_.resize(std::size_t{1} << bits_);
  }

  std::uint32_t number(std::uint64_t word, std::uint32_t earlier) {
    Entry& entry = find(word, earlier);
    if (entry.number != kUnused) {
      return entry.number;
    }
    entry = {word, earlier, static_cast<std::uint32_t>(size_++)};
    if (2 * size_ > entries_.size()) {
      grow();
    }
    return static_cast<std::uint32_t>(size_ - 1);
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  [[nodiscard]] bool outgrew_cache() const { return bits_ > kCachedBits; }
  // Starts loading the entry that this pair will need.
  void expect(std::uint64_t word, std::uint32_t earlier) const {
    prefetch(&entries_[home(word, earlier)], sizeof(Entry));
  }

 private:
  static constexpr std::uint32_t kUnused = 0xffffffff;
  static constexpr unsigned kFirstBits = 8;
  static constexpr unsigned kCachedBits = 12;
  struct Entry {
    std::uint64_t word = 0;
    std::uint32_t earlier = 0;
    std::uint32_t number = kUnused;
  };

  [[nodiscard]] std::size_t home(std::uint64_t word, std::uint32_t earlier) const {
    const std::uint64_t mixed = (word ^ (word >> 32)) + earlier * 0xbf58476d1ce4e5b9;
    return static_cast<std::size_t>((mixed * 0x9e3779b97f4a7c15) >> (64 - bits_));
  }

  Entry& find(std::uint64_t word, std::uint32_t earlier) {
    std::size_t at = home(word, earlier);
    while (entries_[at].number != kUnused &&
           (entries_[at].word != word || entries_[at].earlier != earlier)) {
      at = (at + 1) & (entries_.size() - 1);
    }
    return entries_[at];
  }

  void grow() {
    bits_ += 2;
    std::vector<Entry> old(std::size_t{1} << bits_);
    old.swap(entries_);
    for (const Entry& entry : old) {
      if (entry.number != kUnused) {
        find(entry.word, entry.earlier) = entry;
      }
    }
  }

  std::size_t bits_ = kFirstBits;
  std::vector<Entry> entries_;
  std::size_t size_ = 0;
};

// Numbers the combinations in rows `row(0)` to `row(n - 1)` from 0, in order of appearance, and
// returns how many there are.
template <typename Row>
std::size_t number_rows(const std::vector<Words>& columns, std::size_t n, const Row& row,
                        std::size_t expected, std::uint32_t* numbers) {
  std::fill_n(numbers, n, 0);
  std::size_t count = 0;
  for (const Words column : columns) {
    Numbering numbering(expected);
    for (std::size_t at = 0; at < n; at += kBlock) {
      const std::size_t end = std::min(at + kBlock, n);
      for (std::size_t i = at; numbering.outgrew_cache() && i < end; ++i) {
        numbering.expect(column[row(i)], numbers[i]);
      }
      for (std::size_t i = at; i < end; ++i) {
        numbers[i] = numbering.number(column[row(i)], numbers[i]);
      }
    }
    count = numbering.size();
  }
  return count;
}

}  // namespace exactroc

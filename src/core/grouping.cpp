#include "grouping.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace exactroc {
namespace {

constexpr std::size_t kSliceRows = std::size_t{1} << 20;

// Numbers the distinct (word, earlier number) pairs from 0, in order of appearance.
class Numbering {
 public:
  std::uint32_t number(std::uint64_t word, std::uint32_t earlier) {
    Entry& entry = find(word, earlier);
    if (entry.number != kUnused) {
      return entry.number;
    }
    entry = {word, earlier, size_++};
    if (2 * std::size_t{size_} > entries_.size()) {
      grow();
    }
    return size_ - 1;
  }

 private:
  static constexpr std::uint32_t kUnused = 0xffffffff;
  static constexpr unsigned kFirstBits = 8;
  struct Entry {
    std::uint64_t word = 0;
    std::uint32_t earlier = 0;
    std::uint32_t number = kUnused;
  };

  Entry& find(std::uint64_t word, std::uint32_t earlier) {
    const std::uint64_t mixed = (word ^ (word >> 32)) + earlier * 0xbf58476d1ce4e5b9;
    auto at = static_cast<std::size_t>((mixed * 0x9e3779b97f4a7c15) >> (64 - bits_));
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

  unsigned bits_ = kFirstBits;
  std::vector<Entry> entries_ = std::vector<Entry>(std::size_t{1} << kFirstBits);
  std::uint32_t size_ = 0;
};

}  // namespace

Grouping::Grouping(const std::vector<Words>& columns, std::size_t n, Executor& executor)
    : number_of_(n), slices_(Executor::range_count(n, kSliceRows)) {
  executor.for_ranges(n, kSliceRows, [&](std::size_t begin, std::size_t end, Executor&) {
    number_slice(columns, begin, end);
  });
}

void Grouping::number_slice(const std::vector<Words>& columns, std::size_t begin, std::size_t end) {
  std::uint32_t* number_of = number_of_.data();
  std::fill(number_of + begin, number_of + end, 0);
  for (const Words column : columns) {
    Numbering numbering;
    for (std::size_t row = begin; row < end; ++row) {
      number_of[row] = numbering.number(column[row], number_of[row]);
    }
  }
  std::vector<Combination> found;
  for (std::size_t row = begin; row < end; ++row) {
    if (number_of[row] == found.size()) {
      found.push_back({static_cast<std::int32_t>(row), 0});
    }
    ++found[number_of[row]].size;
  }
  slices_[begin / kSliceRows] = std::move(found);
}

std::vector<std::int32_t> Grouping::representatives() const {
  std::vector<std::int32_t> rows;
  for (const auto& slice : slices_) {
    for (const Combination& combination : slice) {
      rows.push_back(combination.first_row);
    }
  }
  return rows;
}

void Grouping::order_rows(const std::int32_t* group_of, std::size_t groups, std::int32_t* order,
                          std::int32_t* starts, Executor& executor) {
  std::fill_n(starts, groups + 1, 0);
  const std::int32_t* group = group_of;
  for (auto& slice : slices_) {
    for (Combination& combination : slice) {
      std::int32_t& filled = starts[*group++ + 1];
      const std::int32_t size = std::exchange(combination.size, filled);
      filled += size;
    }
  }
  std::partial_sum(starts, starts + groups + 1, starts);
  group = group_of;
  for (auto& slice : slices_) {
    for (Combination& combination : slice) {
      combination.size += starts[*group++];
    }
  }
  executor.for_ranges(number_of_.size(), kSliceRows,
                      [&](std::size_t begin, std::size_t end, Executor&) {
                        Combination* found = slices_[begin / kSliceRows].data();
                        for (std::size_t row = begin; row < end; ++row) {
                          order[found[number_of_[row]].size++] = static_cast<std::int32_t>(row);
                        }
                      });
}

}  // namespace exactroc

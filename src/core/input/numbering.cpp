#include "input/numbering.h"

#include <algorithm>
#include <atomic>
#include <limits>
#include <utility>

#include "input/hashing.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 16;
constexpr std::int32_t kMissing = std::numeric_limits<std::int32_t>::min();

// Factor codes and most identifiers lie in a range so narrow that they can number themselves.
struct Codes {
  std::int32_t low = std::numeric_limits<std::int32_t>::max();
  std::int32_t high = kMissing;
  std::int32_t missing = 0;  // 1 if any value is

  void add(std::int32_t value) {
    const std::int32_t lacks = value == kMissing ? 1 : 0;
    low = std::min(low, value ^ -lacks);  // which makes the missing value the highest
    high = std::max(high, value);
    missing |= lacks;
  }
  // The missing value is given the code after the highest.
  [[nodiscard]] std::uint64_t size() const {
    return low > high ? 1 : key_distance(low, high) + 1 + static_cast<std::uint64_t>(missing);
  }
};

Codes codes_of(Words column, std::size_t n, Executor& executor) {
  std::vector<Codes> parts(Executor::range_count(n, kRowsPerTask));
  executor.for_ranges(n, kRowsPerTask, [&](std::size_t begin, std::size_t end, Executor&) {
    Codes codes;
    // A loop of a known length is one that compilers vectorise.
    for (; begin + kBlock <= end; begin += kBlock) {
      for (std::size_t i = 0; i < kBlock; ++i) {
        codes.add(column.load<std::int32_t>(begin + i));
      }
    }
    for (std::size_t row = begin; row < end; ++row) {
      codes.add(column.load<std::int32_t>(row));
    }
    parts[(end - 1) / kRowsPerTask] = codes;
  });
  Codes all;
  for (const Codes part : parts) {
    all = {std::min(all.low, part.low), std::max(all.high, part.high), all.missing | part.missing};
  }
  return all;
}

void append_codes(Words column, std::size_t n, Codes codes, bool first, std::uint32_t* numbers,
                  Executor& executor) {
  const auto size = static_cast<std::uint32_t>(codes.size());
  const auto low = static_cast<std::uint32_t>(codes.low);
  executor.for_items(n, kRowsPerTask, [=](std::size_t row) {
    const std::uint32_t code = std::min(column.load<std::uint32_t>(row) - low, size - 1);
    numbers[row] = first ? code : numbers[row] * size + code;
  });
}

std::vector<std::int32_t> any_row_of_each(const std::uint32_t* numbers, std::size_t n,
                                          std::size_t count, Executor& executor) {
  std::vector<std::atomic<std::int32_t>> found(count);  // one more than the row
  // Bits stay in cache where `found` would not. One that a race loses only costs a second store.
  std::vector<std::atomic<std::uint64_t>> seen(count / 64 + 1);
  seen.back() = ~std::uint64_t{0} << (count % 64);
  executor.for_ranges(n, kRowsPerTask, [&](std::size_t row, std::size_t end, Executor&) {
    if (std::all_of(seen.begin(), seen.end(), [](const auto& word) { return ~word == 0; })) {
      return;
    }
    std::atomic<std::int32_t>* const rows = found.data();
    std::atomic<std::uint64_t>* const words = seen.data();
    for (const std::uint32_t* const own = numbers; row < end; ++row) {
      const std::uint32_t number = own[row];
      const std::uint64_t word = words[number / 64].load(std::memory_order_relaxed);
      if (const std::uint64_t bit = std::uint64_t{1} << (number % 64); (word & bit) == 0) {
        words[number / 64].store(word | bit, std::memory_order_relaxed);
        rows[number].store(static_cast<std::int32_t>(row + 1), std::memory_order_relaxed);
      }
    }
  });
  std::vector<std::int32_t> rows(count);
  std::transform(found.begin(), found.end(), rows.begin(),
                 [](const auto& entry) { return entry - 1; });
  return rows;
}

}  // namespace

Numbering number_rows(const std::vector<Words>& columns, std::size_t n, std::uint32_t* numbers,
                      Executor& executor) {
  std::vector<std::int32_t> rows;
  std::size_t count = 1;
  bool ascending = true;
  for (const Words& column : columns) {
    const bool first = &column == columns.data();
    if (column.width == sizeof(std::int32_t)) {
      if (const Codes codes = codes_of(column, n, executor); count * codes.size() <= n + 1) {
        append_codes(column, n, codes, first, numbers, executor);
        count *= codes.size();
        rows.clear();
        continue;
      }
    }
    rows = number_by_hash(column, n, first, numbers, executor);
    count = rows.size();
    ascending = false;
  }
  return {rows.empty() ? any_row_of_each(numbers, n, count, executor) : std::move(rows), ascending};
}

}  // namespace exactroc

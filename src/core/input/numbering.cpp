#include "input/numbering.h"

#include <algorithm>
#include <atomic>
#include <limits>

#include "input/hashing.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 16;
constexpr std::int32_t kMissing = std::numeric_limits<std::int32_t>::min();

// Factor codes and most identifiers lie in a range so narrow that they can number themselves.
struct Codes {
  std::int32_t low = std::numeric_limits<std::int32_t>::max();
  std::int32_t high = kMissing;

  void add(std::int32_t value) {
    low = std::min(low, value == kMissing ? low : value);
    high = std::max(high, value);
  }
  // The missing value is given the code after the highest.
  [[nodiscard]] std::uint64_t size() const { return low > high ? 1 : key_distance(low, high) + 2; }
};

Codes codes_of(Words column, std::size_t n, Executor& executor) {
  std::vector<Codes> parts(Executor::range_count(n, kRowsPerTask));
  executor.for_ranges(n, kRowsPerTask, [&](std::size_t begin, std::size_t end, Executor&) {
    Codes codes;
    for (std::size_t row = begin; row < end; ++row) {
      codes.add(column.load<std::int32_t>(row));
    }
    parts[begin / kRowsPerTask] = codes;
  });
  Codes all;
  for (const Codes part : parts) {
    all = {std::min(all.low, part.low), std::max(all.high, part.high)};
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
  executor.for_items(
      n, kRowsPerTask, [numbers, rows = found.data(), words = seen.data()](std::size_t row) {
        const std::uint32_t number = numbers[row];
        const std::uint64_t word = words[number / 64].load(std::memory_order_relaxed);
        if (const std::uint64_t bit = std::uint64_t{1} << (number % 64); (word & bit) == 0) {
          words[number / 64].store(word | bit, std::memory_order_relaxed);
          rows[number].store(static_cast<std::int32_t>(row + 1), std::memory_order_relaxed);
        }
      });
  std::vector<std::int32_t> rows(count);
  std::transform(found.begin(), found.end(), rows.begin(),
                 [](const auto& entry) { return entry - 1; });
  return rows;
}

}  // namespace

std::vector<std::int32_t> number_rows(const std::vector<Words>& columns, std::size_t n,
                                      std::uint32_t* numbers, Executor& executor) {
  std::vector<std::int32_t> rows;
  std::size_t count = 1;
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
  }
  return rows.empty() ? any_row_of_each(numbers, n, count, executor) : rows;
}

}  // namespace exactroc

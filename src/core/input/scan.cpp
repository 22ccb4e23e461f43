#include "input/scan.h"

#include <algorithm>
#include <array>
#include <limits>

#include "base/uint128.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 18;

void note_if_new(Words words, std::size_t row, std::size_t limit, std::vector<std::size_t>& found) {
  const auto same = [&, word = words[row]](std::size_t seen) { return words[seen] == word; };
  if (found.size() < limit && std::none_of(found.begin(), found.end(), same)) {
    found.push_back(row);
  }
}

// Nearly every row repeats one of the first two words, which the vector loop rules out in bulk.
std::vector<std::size_t> first_rows_in(Words words, std::size_t begin, std::size_t end,
                                       std::size_t limit, const Kernels& kernels) {
  std::vector<std::size_t> found{begin};
  std::array<Side, kBlock> sides;
  for (std::size_t at = begin; at < end && found.size() < limit; at += kBlock) {
    const std::size_t n = std::min(kBlock, end - at);
    const bool two = found.size() > 1;
    const Truth known{words, words[begin], two ? words[found[1]] : ~words[begin]};
    if (read_sides(known, words.address(at), n, kernels, sides.data()) || !two) {
      for (std::size_t i = 0; i < n; ++i) {
        if (sides[i] > (two ? kNegative : kPositive)) {
          note_if_new(words, at + i, limit, found);
        }
      }
    }
  }
  return found;
}

WeightScan scan_range(const double* weights, std::size_t begin, std::size_t end) {
  WeightScan scan;
  for (std::size_t i = begin; i < end; ++i) {
    const double weight = weights[i];
    if (!(weight >= 0 && weight <= std::numeric_limits<double>::max())) {
      scan.first_invalid = i;
      break;
    }
    scan.whole = scan.whole && (weight >= kExactInDouble ||
                                weight == static_cast<double>(static_cast<std::int64_t>(weight)));
    scan.total += weight;
  }
  return scan;
}

}  // namespace

std::vector<std::size_t> first_rows(Words words, std::size_t n, std::size_t limit,
                                    Executor& executor) {
  std::vector<std::vector<std::size_t>> parts(Executor::range_count(n, kRowsPerTask));
  executor.for_ranges(n, kRowsPerTask, [&](std::size_t begin, std::size_t end, Executor& local) {
    parts[begin / kRowsPerTask] = first_rows_in(words, begin, end, limit, local.kernels());
  });
  std::vector<std::size_t> found;
  for (const auto& part : parts) {
    for (const std::size_t row : part) {
      note_if_new(words, row, limit, found);
    }
  }
  return found;
}

WeightScan scan_weights(const double* weights, std::size_t n, Executor& executor) {
  std::vector<WeightScan> parts(Executor::range_count(n, kRowsPerTask));
  executor.for_ranges(n, kRowsPerTask, [&](std::size_t begin, std::size_t end, Executor&) {
    parts[begin / kRowsPerTask] = scan_range(weights, begin, end);
  });
  WeightScan scan;
  for (const WeightScan& part : parts) {
    scan.first_invalid = scan.first_invalid ? scan.first_invalid : part.first_invalid;
    scan.whole = scan.whole && part.whole;
    scan.total += part.total;
  }
  return scan;
}

}  // namespace exactroc

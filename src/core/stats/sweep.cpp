#include "stats/sweep.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <vector>

namespace exactroc {
namespace {

constexpr unsigned kMostBits = 13;  // that one sweep settles, if it is the last
constexpr unsigned kUsualBits = 11;
constexpr std::size_t kSliceRows = std::size_t{1} << 16;
constexpr std::size_t kMostSlices = 512;
constexpr std::ptrdiff_t kAhead = 8;

// The two kinds of weight that meet in a pair.
struct alignas(2 * sizeof(double)) Weights {
  double of_cases = 0;
  double of_rows = 0;

  friend Weights operator+(Weights a, Weights b) {
    return {a.of_cases + b.of_cases, a.of_rows + b.of_rows};
  }
  friend Weights operator*(Weights a, Weights b) {
    return {a.of_cases * b.of_cases, a.of_rows * b.of_rows};
  }
};

// A binary tree over digits. Each node holds the weight of the cases in its upper half and of the
// rows in its lower half, so one walk from a leaf finds a row's partners on both sides.
class Tree {
 public:
  // `leaves` may be null, for an empty tree.
  Tree(unsigned bits, const Weights* leaves, Scratch::Frame& frame)
      : size_(std::size_t{1} << bits), nodes_(frame.take<Weights>(size_)) {
    if (leaves == nullptr) {
      std::fill_n(nodes_, size_, Weights());
    } else {
      fill(1, leaves);
    }
  }

  // The cases with a higher digit, and the rows with a lower one.
  [[nodiscard]] Weights partners(std::size_t digit) const {
    Weights found;
    for (std::size_t at = size_ + digit; at > 1; at /= 2) {
      found = found + nodes_[at / 2] * kOwnHalf[(at & 1) ^ 1];
    }
    return found;
  }

  // Returns partners(), which the addition leaves as they were.
  Weights add(std::size_t digit, Weights weights) {
    const std::array<Weights, 2> added{weights * kOwnHalf[0], weights * kOwnHalf[1]};
    Weights found;
    for (std::size_t at = size_ + digit; at > 1; at /= 2) {
      const Weights node = nodes_[at / 2];
      found = found + node * kOwnHalf[(at & 1) ^ 1];
      nodes_[at / 2] = node + added[at & 1];
    }
    return found;
  }

 private:
  // Multipliers, because a branch on a digit's bit would be a coin toss.
  static constexpr std::array<Weights, 2> kOwnHalf{Weights{0, 1}, Weights{1, 0}};

  Weights fill(std::size_t at, const Weights* leaves) {
    if (at >= size_) {
      return leaves[at - size_];
    }
    const Weights lower = fill(2 * at, leaves);
    const Weights upper = fill(2 * at + 1, leaves);
    nodes_[at] = {upper.of_cases, lower.of_rows};
    return lower + upper;
  }

  std::size_t size_;
  Weights* nodes_;
};

void add_product(UInt128& sum, double a, double b) {
  const UInt128 product = UInt128::of(std::abs(a)) * UInt128::of(std::abs(b));
  sum = (a < 0) == (b < 0) ? sum + product : sum - product;
}

// Whole runs, or a part of one long run that fills the slices from `first` up to `last`.
struct Slice {
  std::size_t begin;
  std::size_t end;
  std::size_t first = 0;
  std::size_t last = 0;
};

std::vector<Slice> cut_slices(const SweptRow* rows, std::size_t n) {
  const std::size_t grain = std::max(kSliceRows, Executor::range_count(n, kMostSlices));
  const auto by_run = [](const SweptRow& a, const SweptRow& b) { return a.run < b.run; };
  std::vector<Slice> slices;
  for (std::size_t begin = 0; begin < n; begin = slices.back().end) {
    if (n - begin <= grain) {
      slices.push_back({begin, n});
      continue;
    }
    const auto cut = std::equal_range(rows + begin, rows + n, rows[begin + grain], by_run);
    if (cut.first > rows + begin) {
      slices.push_back({begin, static_cast<std::size_t>(cut.first - rows)});
      continue;
    }
    const auto end = static_cast<std::size_t>(cut.second - rows);
    const std::size_t first = slices.size();
    for (std::size_t at = begin; at < end; at += grain) {
      slices.push_back({at, std::min(at + grain, end), first,
                        first + Executor::range_count(end - begin, grain)});
    }
  }
  return slices;
}

// The pairs whose stages first differ in `bits` bits above the lowest `shift`.
class Sweep {
 public:
  Sweep(SweptRow* rows, const SweepPlan& plan, unsigned bits, unsigned shift)
      : rows_(rows), plan_(plan), bits_(bits), shift_(shift) {}

  [[nodiscard]] std::size_t digits() const { return std::size_t{1} << bits_; }
  [[nodiscard]] std::uint32_t digit(const SweptRow& row) const {
    return (row.stage >> shift_) & ((1U << bits_) - 1);
  }

  // Calls `then(slice, local)` for each slice that is done with, while it is in cache.
  PairSums run(const std::vector<Slice>& slices, Executor& executor,
               const std::function<void(std::size_t, Executor&)>& then) const {
    std::vector<Weights> seen((slices.size() + 1) * digits());  // before each slice, by digit
    const auto before = [&](std::size_t slice) { return &seen[slice * digits()]; };
    executor.for_each(slices.size(), [&](std::size_t i, Executor&) {
      Weights* sums = before(i + 1);
      for (std::size_t at = slices[i].begin; at < slices[i].end; ++at) {
        sums[digit(rows_[at])] = sums[digit(rows_[at])] + weights(rows_[at]);
      }
    });
    executor.in_turn(slices.size() * digits(),
                     [&](std::size_t i) { seen[i + digits()] = seen[i + digits()] + seen[i]; });
    std::vector<PairSums> sums(slices.size());
    executor.for_each(slices.size(), [&](std::size_t i, Executor& local) {
      const Slice& slice = slices[i];
      sums[i] = slice.last == 0
                    ? whole_runs(slice, before(i), local.scratch())
                    : part_of_run(slice, before(slice.first), before(slice.last), local.scratch());
      then(i, local);
    });
    return std::accumulate(sums.begin(), sums.end(), PairSums());
  }

  PairSums run(std::size_t n, Executor& executor) const {
    return n <= kSliceRows ? whole_runs({0, n}, nullptr, executor.scratch())
                           : run(cut_slices(rows_, n), executor, [](std::size_t, Executor&) {});
  }

  // Groups a slice's rows by digit, keeping their order. `bounds` is zeroed, with room for each
  // digit and two more; digit d is then at bounds[d] up to bounds[d + 1] of the slice.
  void group(const Slice& slice, std::uint32_t* bounds, Scratch& scratch) const {
    const std::size_t n = slice.end - slice.begin;
    SweptRow* const rows = rows_ + slice.begin;
    Scratch::Frame frame(scratch);
    auto* copy = frame.take<SweptRow>(n);
    for (std::size_t i = 0; i < n; ++i) {
      ++bounds[digit(copy[i] = rows[i]) + 2];
    }
    std::partial_sum(bounds, bounds + digits() + 2, bounds);
    for (std::size_t i = 0; i < n; ++i) {
      rows[bounds[digit(copy[i]) + 1]++] = copy[i];
    }
  }

 private:
  [[nodiscard]] double factor(const SweptRow& row) const {
    return plan_.factors == nullptr ? row.is_case : row.is_case * plan_.factors[row.stage];
  }
  [[nodiscard]] Weights weights(const SweptRow& row) const {
    return {row.weight * factor(row), row.weight * row.is_other};
  }

  // `above` are the row's partners with a higher score, and `through` adds those with its own.
  void settle(SweptRow& row, Weights above, Weights through, PairSums& sums) const {
    const Weights both = above + through;
    const auto [as_case, as_other] = weights(row);
    row.net += row.is_other * both.of_cases - factor(row) * both.of_rows;
    if (shift_ == 0) {
      plan_.net[row.id] = row.net;
    }
    if (plan_.wide) {
      add_product(sums.concordant.wide, as_other, above.of_cases);
      add_product(sums.tied.wide, as_case, through.of_rows - above.of_rows);
      add_product(sums.discordant.wide, as_case, above.of_rows);
    } else {
      sums.concordant.narrow += as_other * above.of_cases;
      sums.tied.narrow += as_case * (through.of_rows - above.of_rows);
      sums.discordant.narrow += as_case * above.of_rows;
    }
  }

  PairSums whole_runs(const Slice& slice, const Weights* before, Scratch& scratch) const {
    Scratch::Frame frame(scratch);
    Tree tree(bits_, before, frame);
    auto* above = frame.take<Weights>(slice.end - slice.begin);
    PairSums sums;
    const SweptRow* const end = rows_ + slice.end;
    for (SweptRow* run = rows_ + slice.begin; run < end;) {
      if (shift_ == 0 && end - run > kAhead) {
        prefetch(plan_.net + run[kAhead].id, 1);
      }
      std::size_t size = 1;
      while (run + size < end && run[size].run == run->run) {
        ++size;
      }
      if (size == 1) {
        const Weights partners = tree.add(digit(*run), weights(*run));
        settle(*run, partners, partners, sums);
      } else {
        for (std::size_t i = 0; i < size; ++i) {
          above[i] = tree.partners(digit(run[i]));
        }
        for (std::size_t i = 0; i < size; ++i) {
          tree.add(digit(run[i]), weights(run[i]));
        }
        for (std::size_t i = 0; i < size; ++i) {
          settle(run[i], above[i], tree.partners(digit(run[i])), sums);
        }
      }
      run += size;
    }
    return sums;
  }

  PairSums part_of_run(const Slice& slice, const Weights* before, const Weights* after,
                       Scratch& scratch) const {
    Scratch::Frame frame(scratch);
    const Tree above(bits_, before, frame);
    const Tree through(bits_, after, frame);
    PairSums sums;
    for (SweptRow* row = rows_ + slice.begin; row < rows_ + slice.end; ++row) {
      settle(*row, above.partners(digit(*row)), through.partners(digit(*row)), sums);
    }
    return sums;
  }

  SweptRow* rows_;
  SweepPlan plan_;
  unsigned bits_;
  unsigned shift_;
};

// The rows' stages differ only in their lowest `bits`.
PairSums sweep_bits(SweptRow* rows, std::size_t n, unsigned bits, const SweepPlan& plan,
                    Executor& executor) {
  if (bits <= kMostBits) {
    return Sweep(rows, plan, bits, 0).run(n, executor);
  }
  const unsigned rest = std::max(kUsualBits, bits - kUsualBits);
  const Sweep sweep(rows, plan, bits - rest, rest);
  // Each slice is grouped where it lies, so that no second copy of all the rows is needed. A block
  // is then one piece from each slice.
  const std::vector<Slice> slices = cut_slices(rows, n);
  std::vector<std::uint32_t> bounds(slices.size() * (sweep.digits() + 2));
  const auto piece = [&](std::size_t slice, std::size_t digit) {
    return &bounds[slice * (sweep.digits() + 2) + digit];
  };
  const PairSums leading = sweep.run(slices, executor, [&](std::size_t i, Executor& local) {
    sweep.group(slices[i], piece(i, 0), local.scratch());
  });
  std::vector<std::size_t> sizes(sweep.digits());
  for (std::size_t slice = 0; slice < slices.size(); ++slice) {
    for (std::size_t digit = 0; digit < sizes.size(); ++digit) {
      sizes[digit] += piece(slice, digit)[1] - piece(slice, digit)[0];
    }
  }

  // A block with many rows takes all the workers in its turn.
  std::vector<PairSums> sums(sweep.digits());
  const auto sweep_block = [&](std::size_t digit, bool large, Executor& workers) {
    if (sizes[digit] == 0 || (sizes[digit] > 2 * kSliceRows) != large) {
      return;
    }
    Scratch::Frame frame(workers.scratch());
    auto* const block = frame.take<SweptRow>(sizes[digit]);
    SweptRow* end = block;
    for (std::size_t slice = 0; slice < slices.size(); ++slice) {
      constexpr std::size_t kPiecesAhead = 2;
      if (const std::size_t next = slice + kPiecesAhead; next < slices.size()) {
        prefetch(piece(std::min(next + kPiecesAhead, slices.size() - 1), digit), 1);
        const std::uint32_t* ends = piece(next, digit);
        prefetch(rows + slices[next].begin + ends[0], (ends[1] - ends[0]) * sizeof(SweptRow));
      }
      const SweptRow* const from = rows + slices[slice].begin;
      end = std::copy(from + piece(slice, digit)[0], from + piece(slice, digit)[1], end);
    }
    sums[digit] = sweep_bits(block, sizes[digit], rest, plan, workers);
  };
  for (std::size_t i = 0; i < sums.size(); ++i) {
    sweep_block(i, true, executor);
  }
  executor.for_each(sums.size(),
                    [&](std::size_t i, Executor& local) { sweep_block(i, false, local); });
  return std::accumulate(sums.begin(), sums.end(), leading);
}

}  // namespace

PairSums sweep_stages(SweptRow* rows, std::size_t n, const SweepPlan& plan, Executor& executor) {
  unsigned bits = 0;
  while (std::size_t{1} << bits < plan.stages) {
    ++bits;
  }
  return sweep_bits(rows, n, bits, plan, executor);
}

}  // namespace exactroc

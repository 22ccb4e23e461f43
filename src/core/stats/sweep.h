// Counts the pairs of rows in different stages, in O(n log n). Rows are visited from the highest
// score down, and a tree over the stages holds the weight of those already seen. So that the tree
// stays in cache, one sweep settles only the pairs whose stages differ in their leading bits; the
// rows that share those bits are then swept apart from all others.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/executor.h"
#include "base/uint128.h"

namespace exactroc {

struct SweptRow {
  double weight;  // negative to take another row's pairs away
  double net;     // see sweep_stages()
  std::uint32_t stage;
  std::uint32_t run;  // of its score
  std::uint32_t id;
  std::uint16_t is_case;
  std::uint16_t is_other;  // 0 if it is only a case
};

// A sum of products: in a double, or in 128 bits where whole numbers would outgrow that.
struct ProductSum {
  double narrow = 0;
  UInt128 wide;

  friend ProductSum operator+(const ProductSum& a, const ProductSum& b) {
    return {a.narrow + b.narrow, a.wide + b.wide};
  }
};

struct PairSums {
  ProductSum concordant;
  ProductSum tied;
  ProductSum discordant;

  friend PairSums operator+(const PairSums& a, const PairSums& b) {
    return {a.concordant + b.concordant, a.tied + b.tied, a.discordant + b.discordant};
  }
};

struct SweepPlan {
  std::size_t stages;
  const double* factors;  // by stage, for its cases' pairs; null for 1
  bool wide;              // which half of a ProductSum to fill
  double* net;            // by id
};

// `rows` ascend by run, and are overwritten. Each row's `net` is what it has as the other row less
// what it has as the case, of twice the weight of the partners that outscore it plus those it ties.
PairSums sweep_stages(SweptRow* rows, std::size_t n, const SweepPlan& plan, Executor& executor);

}  // namespace exactroc

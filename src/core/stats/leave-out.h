// What the AUC loses when one row is left out. The AUC is the weighted mean placement in a class,
// so that is a mean without the row.
#pragma once

#include <cstddef>
#include <vector>

#include "stats/placements.h"

namespace exactroc {

class LeaveOut {
 public:
  // One value for each row in use. Rows count from 1, and what is undefined is `undefined`.
  struct Columns {
    std::int32_t* row;
    double* score;
    double* placement;
    double* influence;
    double undefined;
  };

  LeaveOut() = default;
  LeaveOut(const Rows& rows, Executor& executor);

  [[nodiscard]] const Concordance& pairs() const { return placed_.pairs; }
  [[nodiscard]] std::size_t size() const { return starts_.back(); }
  void write(Columns out, Executor& executor) const;

 private:
  [[nodiscard]] double influence_of_heavy(std::size_t heavy) const;

  Rows rows_;
  PlacedRows placed_;
  std::vector<std::size_t> starts_;  // rows in use before each task's
};

}  // namespace exactroc

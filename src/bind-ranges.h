// What R needs to carry a cell from one range of scores to the next.
#pragma once

#include "bind-input.h"

namespace exactroc {

// The counts at the end of each cell's range, and how many distinct scores it holds.
class RangeColumns : public Columns {
 public:
  explicit RangeColumns(std::size_t cells)
      : Columns(cells), tp_(add("tp")), fp_(add("fp")), runs_(add("runs")) {}

  void set(std::size_t cell, Counts end, std::size_t runs) const {
    tp_[cell] = end.pos;
    fp_[cell] = end.neg;
    runs_[cell] = static_cast<double>(runs);
  }

 private:
  double* tp_;
  double* fp_;
  double* runs_;
};

}  // namespace exactroc

// The sums from which R/infer-variance.R finds variances.
#pragma once

#include "bind-input.h"
#include "stats/moments.h"

namespace exactroc {

// A row for each pair of `estimates` in each of `groups`.
class MomentColumns : public Columns {
 public:
  MomentColumns(std::size_t groups, std::size_t estimates)
      : Columns(groups * estimates * estimates),
        squares_pos_(add("squares_pos")),
        squares_neg_(add("squares_neg")),
        products_(add("products")),
        units_pos_(add("units_pos")),
        units_neg_(add("units_neg")),
        units_(add("units")),
        effective_pos_(add("effective_pos")),
        effective_neg_(add("effective_neg")),
        steady_pos_(add("steady_pos")),
        steady_neg_(add("steady_neg")),
        clustered_(add("clustered")),
        pooled_(add("pooled")) {}

  void set(std::size_t group, const UnitSums& sums) const {
    std::size_t row = group * sums.moments.size();
    for (const Moments& moments : sums.moments) {
      squares_pos_[row] = or_na(moments.squares.pos);
      squares_neg_[row] = or_na(moments.squares.neg);
      products_[row] = or_na(moments.products);
      units_pos_[row] = sums.units.pos;
      units_neg_[row] = sums.units.neg;
      units_[row] = sums.all_units;
      effective_pos_[row] = sums.effective.pos;
      effective_neg_[row] = sums.effective.neg;
      steady_pos_[row] = sums.steady.pos;
      steady_neg_[row] = sums.steady.neg;
      clustered_[row] = sums.clustered ? 1 : 0;
      pooled_[row++] = sums.pooled ? 1 : 0;
    }
  }

 private:
  double* squares_pos_;
  double* squares_neg_;
  double* products_;
  double* units_pos_;
  double* units_neg_;
  double* units_;
  double* effective_pos_;
  double* effective_neg_;
  double* steady_pos_;
  double* steady_neg_;
  double* clustered_;
  double* pooled_;
};

}  // namespace exactroc

// For statistics that need not know which row of the data a value came from.
#pragma once

#include "bind-input.h"
#include "design/gathered.h"

namespace exactroc {

// `families` is as cpp_group_rows() gives it. The result points into `input`.
inline GatheredStudy as_gathered_study(const Rcpp::List& input, Executor& executor) {
  GatheredStudy gathered(as_study(input));
  if (input.containsElementNamed("families") && Rf_isNull(input["families"]) == FALSE) {
    const Rcpp::List families = input["families"];
    // A derived study may have been given another order.
    if (INTEGER_RO(families["stands_for"]) == gathered.study().order) {
      gathered.gather(reinterpret_cast<const std::uint16_t*>(RAW_RO(families["moved"])),
                      INTEGER_RO(families["order"]), executor);
    }
  }
  return gathered;
}

}  // namespace exactroc

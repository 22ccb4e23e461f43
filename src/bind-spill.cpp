// Dealing rows into a file for each range of scores; see R/backend-stream-spill.R.
#include <algorithm>
#include <cstdint>
#include <fstream>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/memory.h"
#include "bind-input.h"

using namespace exactroc;

namespace {

// The number of `cuts` below `score`, found without a branch that random scores would mispredict.
std::uint32_t range_of(double score, const double* cuts, std::size_t count) {
  const double* first = cuts;
  for (; count > 1; count -= count / 2) {
    first += static_cast<std::size_t>(first[count / 2 - 1] < score) * (count / 2);
  }
  return static_cast<std::uint32_t>(first - cuts) +
         static_cast<std::uint32_t>(count == 1 && *first < score);
}

template <typename Value>
void append(const Value* values, const Buffer<std::uint32_t>& range,
            const std::vector<std::size_t>& starts, const Rcpp::CharacterVector& files) {
  Buffer<Value> dealt(range.size());
  std::vector<std::size_t> next = starts;
  for (std::size_t i = 0; i < range.size(); ++i) {
    dealt[next[range[i]]++] = values[i];
  }
  for (std::size_t r = 0; r + 1 < starts.size(); ++r) {
    if (starts[r + 1] == starts[r]) {
      continue;
    }
    std::ofstream file(Rcpp::as<std::string>(files[static_cast<R_xlen_t>(r)]),
                       std::ios::binary | std::ios::app);
    file.write(static_cast<const char*>(static_cast<const void*>(&dealt[starts[r]])),
               static_cast<std::streamsize>((starts[r + 1] - starts[r]) * sizeof(Value)));
    file.close();
    if (!file) {
      throw std::runtime_error("a file in tempdir() can't be written, perhaps for lack of space");
    }
  }
}

}  // namespace

// Appends each of the `columns` to its `files`, one for each range that the ascending `cuts` end
// and one for the scores above them. Returns the rows of each range.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_deal_rows(const Rcpp::NumericVector& scores,
                                  const Rcpp::NumericVector& cuts, const Rcpp::List& columns,
                                  const Rcpp::List& files) {
  const auto cut_count = static_cast<std::size_t>(cuts.size());
  const double* score = scores.begin();
  const double* cut = cuts.begin();
  Buffer<std::uint32_t> range(static_cast<std::size_t>(scores.size()));
  std::vector<std::size_t> starts(cut_count + 2);
  for (std::size_t i = 0; i < range.size(); ++i) {
    range[i] = range_of(score[i], cut, cut_count);
    ++starts[range[i] + 1];
  }
  const Rcpp::NumericVector sizes(starts.begin() + 1, starts.end());
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (R_xlen_t i = 0; i < columns.size(); ++i) {
    SEXP column = columns[i];
    if (TYPEOF(column) == REALSXP) {
      append(REAL_RO(column), range, starts, files[i]);
    } else {
      append(INTEGER_RO(column), range, starts, files[i]);
    }
  }
  return sizes;
}

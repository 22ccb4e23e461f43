#include "design/gathered.h"

#include <map>

#include "base/scatter.h"

namespace exactroc {
namespace {

constexpr std::size_t kMostScores = 8;

template <typename Word>
Buffer<std::byte> copy_words(Words column, std::size_t n, const Placing<Families>& placing,
                             Executor& executor) {
  Buffer<std::byte> copy((n + kWriteAhead<Word>)*sizeof(Word));
  placing.place(
      [column, out = copy.data()](std::size_t row, std::uint32_t at) {
        const Word word = column.load<Word>(row);
        std::memcpy(out + at * sizeof word, &word, sizeof word);
        prefetch(out + (at + kWriteAhead<Word>)*sizeof word, 1);
      },
      executor);
  return copy;
}

}  // namespace

void GatheredStudy::gather(const Families& families, const std::int32_t* order,
                           Executor& executor) {
  if (study_.horizons || study_.predictors.size() > kMostScores) {
    return;
  }
  const std::size_t n = study_.predictors[0].size;
  const Placing placing = families.placing(n, executor);
  std::map<const void*, const void*> copy_of{{nullptr, nullptr}};
  const auto replace = [&](auto& column, std::size_t width) {
    if (copy_of.count(column) == 0) {
      const auto copy =
          width == sizeof(std::uint32_t) ? copy_words<std::uint32_t> : copy_words<std::uint64_t>;
      copy_of[column] = copies_.emplace_back(copy({column, width}, n, placing, executor)).data();
    }
    column = static_cast<std::decay_t<decltype(column)>>(copy_of[column]);
  };
  for (Rows& rows : study_.predictors) {
    replace(rows.score.words.data, rows.score.words.width);
    replace(rows.truth.words.data, rows.truth.words.width);
    replace(rows.weights, sizeof(double));
  }
  replace(study_.unit, sizeof(std::int32_t));
  replace(study_.stratum, sizeof(std::int32_t));
  study_.order = order;
}

}  // namespace exactroc

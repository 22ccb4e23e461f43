#include "design/gathered.h"

#include <map>

#include "input/families.h"

namespace exactroc {
namespace {

constexpr std::size_t kMostScores = 8;

struct Move {
  Words from;
  std::byte* to;
};

template <typename Word>
void move_slice(Move move, std::size_t begin, std::size_t end, const std::uint16_t* moved) {
  const Words from{move.from.address(begin), sizeof(Word)};
  prefetch(from.data, (end - begin) * sizeof(Word));
  for (std::size_t i = begin; i < end; ++i) {
    const Word word = from.load<Word>(moved[i]);
    std::memcpy(move.to + i * sizeof word, &word, sizeof word);
  }
}

}  // namespace

void GatheredStudy::gather(const std::uint16_t* moved, const std::int32_t* order,
                           Executor& executor) {
  if (study_.is_reweighted() || study_.predictors.size() > kMostScores) {
    return;
  }
  const std::size_t n = study_.predictors[0].size;
  std::vector<Move> moves;
  std::map<const void*, const void*> copy_of{{nullptr, nullptr}};
  const auto replace = [&](auto& column, std::size_t width) {
    if (copy_of.count(column) == 0) {
      moves.push_back({{column, width}, copies_.emplace_back(n * width).data()});
      copy_of[column] = moves.back().to;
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

  executor.for_ranges(n, kFamilySliceRows, [&](std::size_t begin, std::size_t end, Executor&) {
    for (const Move& move : moves) {
      (move.from.width == sizeof(std::uint32_t)
           ? move_slice<std::uint32_t>
           : move_slice<std::uint64_t>)(move, begin, end, moved);
    }
  });
}

}  // namespace exactroc

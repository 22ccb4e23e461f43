#include "design/gathered.h"

#include <map>

namespace exactroc {
namespace {

constexpr std::size_t kMostScores = 8;

struct Move {
  Words from;
  std::byte* to;
};

template <typename Word>
void move_slice(Move move, std::size_t begin, std::size_t end, const std::uint16_t* place) {
  std::byte* const to = move.to + begin * sizeof(Word);
  for (std::size_t i = 0; i < end - begin; ++i) {
    const Word word = move.from.load<Word>(begin + i);
    std::memcpy(to + place[i] * sizeof word, &word, sizeof word);
  }
}

}  // namespace

void GatheredStudy::gather(const Families& families, const std::int32_t* order,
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

  executor.for_ranges(
      n, Families::kSliceRows, [&](std::size_t begin, std::size_t end, Executor& local) {
        Scratch::Frame frame(local.scratch());
        auto* place = frame.take<std::uint16_t>(end - begin);
        families.group_slice(begin, end, place, frame.take<std::uint16_t>(families.size() + 1),
                             local.scratch());
        for (const Move& move : moves) {
          (move.from.width == sizeof(std::uint32_t)
               ? move_slice<std::uint32_t>
               : move_slice<std::uint64_t>)(move, begin, end, place);
        }
      });
}

}  // namespace exactroc

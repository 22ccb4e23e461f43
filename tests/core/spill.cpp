// Properties of the file that holds a table's rows.
#include "input/spill.h"

#include <filesystem>
#include <tuple>

#include "fixtures.h"

using namespace exactroc;

void test_spill() {
  Sample sample(kShapes[2], 70001);
  const std::size_t n = sample.score.size();
  std::vector<std::int32_t> classes(n);
  for (std::size_t i = 0; i < n; ++i) {
    classes[i] = sample.truth[i] == 1 ? 1 : 0;
  }
  const SpillRows block{n, classes.data(), {sample.score.data(), sample.weight.data()}};
  const std::string name = "exactroc-spill-" + std::to_string(std::random_device()());
  const std::string file = (std::filesystem::temp_directory_path() / name).string();

  Executor executor = threads(3);
  const Numbers cuts{-5, 0, 12.5};
  std::vector<std::int32_t> starts(slot_count(cuts.size()) + 1);
  check(!append_spill(file + "/absent", block, cuts, starts.data(), executor),
        "a spill that can't be written says so");
  for (int copy = 0; copy < 2; ++copy) {
    check(append_spill(file, block, cuts, starts.data(), executor), "a spill takes a block");
  }
  // The two parts above the first cut, up to the second and with it.
  const std::vector<SpillPiece> pieces{{0, n, &starts[4], 4}, {n, n, &starts[4], 4}};
  const std::size_t size = pieces[0].rows() + pieces[1].rows();
  Numbers score(size);
  Numbers weight(size);
  std::vector<std::int32_t> positive(size);
  read_spill(file, pieces, {size, positive.data(), {score.data(), weight.data()}}, executor);
  std::filesystem::remove(file);

  std::map<std::tuple<double, double, bool>, int> unmatched;
  for (std::size_t i = 0; i < size; ++i) {
    ++unmatched[{score[i], weight[i], positive[i] == 1}];
  }
  for (std::size_t i = 0; i < n; ++i) {
    if (sample.score[i] > -5 && sample.score[i] <= 0) {
      unmatched[{sample.score[i], sample.weight[i], sample.truth[i] == 1}] -= 2;
    }
  }
  check(size > 0 && std::all_of(unmatched.begin(), unmatched.end(),
                                [](const auto& rows) { return rows.second == 0; }),
        "a range of a spill holds just its rows");
}

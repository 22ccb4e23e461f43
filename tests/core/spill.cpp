// Properties of the file that holds a table's rows.
#include "input/spill.h"

#include <filesystem>
#include <fstream>
#include <set>
#include <tuple>

#include "fixtures.h"

using namespace exactroc;

namespace {

// As DuckDB's hash().
std::vector<std::uint64_t> hashed(const Numbers& values) {
  std::vector<std::uint64_t> hashes;
  for (const double value : values) {
    auto bits = bit_cast<std::uint64_t>(value);
    for (int round = 0; round < 2; ++round) {
      bits = (bits ^ (bits >> 32)) * 0xd6e8feb86659fd93;
    }
    hashes.push_back(bits ^ (bits >> 32));
  }
  return hashes;
}

// Two blocks of the same rows, with the score and the weight.
Spill write_spill(const Sample& sample) {
  const std::size_t n = sample.score.size();
  const std::string name = "exactroc-spill-" + std::to_string(std::random_device()());
  Spill spill{(std::filesystem::temp_directory_path() / name).string(), {}};
  std::vector<unsigned char> classes((n + 7) / 8);
  for (std::size_t i = 0; i < n; ++i) {
    classes[i / 8] |= static_cast<unsigned char>(static_cast<int>(sample.truth[i] == 1) << (i % 8));
  }
  std::ofstream file(spill.file, std::ios::binary);
  const auto put = [&](const auto& values) {
    const std::int64_t place = file.tellp();
    file.write(reinterpret_cast<const char*>(values.data()),
               static_cast<std::streamsize>(values.size() * sizeof values[0]));
    return place;
  };
  for (int block = 0; block < 2; ++block) {
    spill.blocks.push_back(
        {n, put(classes), {put(hashed(sample.score)), put(hashed(sample.weight))}});
  }
  return spill;
}

}  // namespace

void test_spill() {
  const Sample sample(kShapes[2], 70001);
  const Spill spill = write_spill(sample);
  const std::vector<std::uint64_t> hashes = hashed(sample.score);
  const std::set<std::uint64_t> scores(hashes.begin(), hashes.end());
  // A small share is read value by value.
  for (const double share : {0.0005, 0.01}) {
    on_any_workers("the sample of a spill on any workers", [&](Executor& workers) {
      const Numbers drawn = sample_spill(spill, share, workers);
      check(!drawn.empty() &&
                std::all_of(drawn.begin(), drawn.end(),
                            [&](double score) { return scores.count(hashed({score})[0]) > 0; }),
            "the sample of a spill holds its scores");
      return drawn;
    });
  }

  Executor executor = threads(3);
  const Numbers cuts{-5, 0, 12.5};
  const std::size_t bounds = slot_count(cuts.size()) + 1;
  std::vector<std::int32_t> starts(2 * bounds);
  const SpillCheck dealt = deal_spill(spill, cuts, starts.data(), executor);
  std::uint64_t checksum = 0;
  for (const std::uint64_t hash : hashes) {
    checksum += 2 * (hash >> 33);
  }
  const auto lacking = std::count_if(sample.score.begin(), sample.score.end(),
                                     [](double score) { return std::isnan(score); });
  check(dealt.checksum == checksum && dealt.missing == 2 * static_cast<std::uint64_t>(lacking),
        "dealing a spill checks its scores");
  // The two parts above the first cut, up to the second and with it.
  const std::vector<SpillPiece> pieces{{&spill.blocks[0], &starts[4], 4},
                                       {&spill.blocks[1], &starts[bounds + 4], 4}};
  const std::size_t size = pieces[0].rows() + pieces[1].rows();
  Numbers score(size);
  Numbers weight(size);
  std::vector<std::int32_t> positive(size);
  read_spill(spill.file, pieces, {score.data(), weight.data()}, positive.data(), executor);
  std::filesystem::remove(spill.file);

  std::map<std::tuple<double, double, bool>, int> unmatched;
  for (std::size_t i = 0; i < size; ++i) {
    ++unmatched[{score[i], weight[i], positive[i] == 1}];
  }
  for (std::size_t i = 0; i < sample.score.size(); ++i) {
    if (sample.score[i] > -5 && sample.score[i] <= 0) {
      unmatched[{sample.score[i], sample.weight[i], sample.truth[i] == 1}] -= 2;
    }
  }
  check(size > 0 && std::all_of(unmatched.begin(), unmatched.end(),
                                [](const auto& rows) { return rows.second == 0; }),
        "a range of a spill holds just its rows");
}

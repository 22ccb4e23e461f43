#include "design/reweight.h"

#include <algorithm>
#include <numeric>

#include "base/place.h"
#include "rank/ranking.h"

namespace exactroc {
namespace {

constexpr std::uint32_t kSegmentRuns = 1 << 13;
constexpr std::size_t kPieceMembers = std::size_t{1} << 18;

// For each run of the tally, its number among the runs that replicates have, whose keys are
// written to `keys`.
Buffer<std::uint32_t> renumber_runs(const Tally& tally, bool merge, Buffer<Key>& keys,
                                    Executor& executor) {
  Buffer<std::uint32_t> numbers(tally.size);
  std::vector<std::uint32_t> ends = tally.map(executor, [&](const Segment& segment) {
    std::uint32_t kept = 0;
    int previous = 0;
    for (std::size_t i = 0; i < segment.size; ++i) {
      const Counts counts = segment.runs[i].counts;
      const int only = int{counts.neg == 0} - int{counts.pos == 0};
      // A stretch of positives and the negatives after it stay apart: in one run they would tie.
      kept += static_cast<std::uint32_t>(!merge || only * previous != 1);
      numbers[segment.first + i] = kept - 1;
      previous = only;
    }
    return kept;
  });
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  keys = Buffer<Key>(ends.empty() ? 0 : ends.back());
  executor.for_each(ends.size(), [&](std::size_t s, Executor&) {
    const Segment& segment = tally.segments[s];
    for (std::size_t i = 0; i < segment.size; ++i) {
      keys[numbers[segment.first + i] += s == 0 ? 0 : ends[s - 1]] = segment.runs[i].key;
    }
  });
  return numbers;
}

}  // namespace

RankedScore::RankedScore(const Study& study, std::size_t group, std::size_t predictor,
                         const Units& units, bool merge, Executor& executor) {
  const Rows rows = study.rows(group, predictor);
  const bool by_row = study.is_reweighted();
  const bool weights_in_counts = by_row || study.frequency;
  Ranking ranking = study.ranking(group, predictor, executor);
  const Buffer<std::uint32_t> numbers = renumber_runs(ranking.tally, merge, keys_, executor);
  ranking.tally = Tally();  // frees more than the members need
  executor.for_items(rows.size, kPieceMembers, [&](std::size_t i) {
    ranking.run[i] = ranking.side[i] == kDropped ? kLeftOut : numbers[ranking.run[i]];
  });
  members_ = Buffer<Member>(rows.size);
  cut_pieces(place_by_kind(
      rows.size, Executor::range_count(keys_.size(), kSegmentRuns),
      [&](std::size_t i) {
        return ranking.run[i] == kLeftOut ? kLeftOut : ranking.run[i] / kSegmentRuns;
      },
      [&](std::size_t i, std::uint32_t at) {
        members_[at] = {by_row ? static_cast<std::uint32_t>(i) : units.of_row(i),
                        2 * ranking.run[i] + ranking.side[i],
                        weights_in_counts ? 1 : rows.weight(i)};
      },
      executor));
}

void RankedScore::cut_pieces(const std::vector<std::uint32_t>& starts) {
  room_ = keys_.size();
  for (std::size_t segment = 0; segment + 1 < starts.size(); ++segment) {
    const std::size_t last = starts[segment + 1];
    std::size_t end = std::min(starts[segment] + kPieceMembers, last);
    first_pieces_.push_back({segment, starts[segment], end, segment * kSegmentRuns});
    for (; end < last; end += kPieceMembers) {
      further_pieces_.push_back({segment, end, std::min(end + kPieceMembers, last), room_});
      room_ += kSegmentRuns;
    }
  }
}

std::vector<std::uint32_t> RankedScore::run_of_each_unit(std::size_t units) const {
  std::vector<std::uint32_t> runs(units);
  for (std::size_t i = 0; i < units; ++i) {
    runs[members_[i].unit] = members_[i].slot / 2;
  }
  return runs;
}

Segment RankedScore::empty_segment(std::size_t segment, Run* runs) const {
  const std::size_t first = segment * kSegmentRuns;
  const std::size_t size = std::min<std::size_t>(kSegmentRuns, keys_.size() - first);
  std::transform(&keys_[first], &keys_[first] + size, runs, [](Key key) { return Run{key, {}}; });
  return {runs, size, {}, {}, 0};
}

void RankedScore::clear(Run* storage, Tally& tally) const {
  tally.segments.clear();
  for (const Piece& piece : first_pieces_) {
    tally.segments.push_back(empty_segment(piece.segment, storage + piece.at));
  }
}

Segment RankedScore::add_piece(const Piece& piece, const double* counts, Run* storage) const {
  const Segment segment = empty_segment(piece.segment, storage + piece.at);
  for (std::size_t i = piece.begin; i < piece.end; ++i) {
    const Member member = members_[i];
    segment.runs[member.slot / 2 % kSegmentRuns].counts.of(member.slot % 2) +=
        counts[member.unit] * member.weight;
  }
  return segment;
}

void RankedScore::reweight(const double* counts, Run* storage, Tally& tally,
                           Executor& executor) const {
  executor.for_each(further_pieces_.size(), [&](std::size_t i, Executor&) {
    add_piece(further_pieces_[i], counts, storage);
  });
  tally.segments.resize(first_pieces_.size());
  executor.for_each(first_pieces_.size(), [&](std::size_t s, Executor&) {
    Segment segment = add_piece(first_pieces_[s], counts, storage);
    auto piece = std::partition_point(further_pieces_.begin(), further_pieces_.end(),
                                      [=](const Piece& further) { return further.segment < s; });
    for (; piece != further_pieces_.end() && piece->segment == s; ++piece) {
      for (std::size_t i = 0; i < segment.size; ++i) {
        segment.runs[i].counts = segment.runs[i].counts + storage[piece->at + i].counts;
      }
    }
    segment.add_up();
    tally.segments[s] = segment;
  });
  tally.chain();
}

}  // namespace exactroc

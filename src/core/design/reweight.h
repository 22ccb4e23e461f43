// One score, ranked once, whose tally follows from how often each sampling unit is counted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/executor.h"
#include "design/units.h"
#include "rank/tally.h"

namespace exactroc {

class RankedScore {
 public:
  // With `merge`, the runs of a straight horizontal or vertical stretch of the curve become one.
  // Under censoring, weights change from one replicate to the next, so it is given a weight for
  // each row in place of a count for each unit.
  RankedScore(const Study& study, std::size_t group, std::size_t predictor, const Units& units,
              bool merge, Executor& executor);

  // How many runs the storage of a tally must have room for.
  [[nodiscard]] std::size_t room() const { return room_; }
  // For `units` that are each one of its rows.
  [[nodiscard]] std::vector<std::uint32_t> run_of_each_unit(std::size_t units) const;

  // Makes `tally` all the runs, with no counts.
  void clear(Run* storage, Tally& tally) const;
  void reweight(const double* counts, Run* storage, Tally& tally, Executor& executor) const;

 private:
  struct Member {
    std::uint32_t unit;
    std::uint32_t slot;  // twice the run, plus the side
    double weight;
  };
  // Members of one segment, and where in the storage they are added up. A segment of heavy ties
  // has several pieces, so that it is not left to one worker.
  struct Piece {
    std::size_t segment;
    std::size_t begin;
    std::size_t end;
    std::size_t at;
  };

  void cut_pieces(const std::vector<std::uint32_t>& starts);
  Segment empty_segment(std::size_t segment, Run* runs) const;
  Segment add_piece(const Piece& piece, const double* counts, Run* storage) const;

  Buffer<Key> keys_;        // by run
  Buffer<Member> members_;  // segment by segment
  std::vector<Piece> first_pieces_;
  std::vector<Piece> further_pieces_;
  std::size_t room_ = 0;
};

}  // namespace exactroc

// An event by each of several horizons, as two classes. A row whose class is known at a horizon is
// weighed up by the chance that it stayed uncensored, and the others weigh nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "design/censoring.h"
#include "design/study.h"
#include "rank/sorted-rows.h"

namespace exactroc {

struct Event {
  const double* time = nullptr;
  const std::int32_t* of_interest =
      nullptr;  // by row: whether its event, if any, is the one sought
  std::vector<double> horizons;
  bool event_free = false;   // whether rows with a competing event are left out of the controls
  bool counts_rows = false;  // whether every row with a class weighs 1
  // Scores that lack different rows need different estimates of G. By score: the first one that
  // lacks the same rows, which its truth must lack too.
  std::vector<std::size_t> pattern;
};

// What the rows of one cell show of its horizon.
struct Observed {
  Counts rows;
  double efficiency = 1;    // Kish's effective size with the censoring weights, over that without
  bool ends_there = false;  // nobody is followed further, so rows censored on it are the controls
};

// Its groups are those of the Study that holds it: each group of the rows at each horizon.
class Horizons {
 public:
  // In `follow_up`, a positive row ends in an event of any cause, and a negative one is censored.
  Horizons(Study follow_up, Event event, Executor& executor);

  [[nodiscard]] std::size_t size() const { return event_.horizons.size(); }
  void classify_rows(Executor& executor);
  // After that, gives `rows` the classes and weights that they have at the group's horizon.
  void apply(std::size_t group, std::size_t predictor, Rows& rows) const;
  [[nodiscard]] const Censoring& censoring(std::size_t group, std::size_t predictor) const {
    return *censoring_[cell(group, event_.pattern[predictor])];
  }
  // Each score is sorted once for all horizons.
  [[nodiscard]] const SortedRows& sorted(std::size_t group, std::size_t predictor) const {
    return sorted_[cell(group, predictor)];
  }
  void sort_scores(Executor& executor);
  [[nodiscard]] bool is_sorted() const { return !sorted_.empty(); }
  [[nodiscard]] Observed observed(std::size_t group, std::size_t predictor,
                                  Executor& executor) const;

  // Each row's class at the horizon; kDropped where it has none.
  [[nodiscard]] Buffer<Side> classes(std::size_t group, std::size_t predictor,
                                     Executor& executor) const;

  // Turns weights by row into those at the horizon, with G estimated from these weights.
  void weigh_again(std::size_t group, std::size_t predictor, double* weights,
                   Executor& executor) const;
  // Turns derivatives by the weights at the horizon, which are 0 where a row has none, into
  // derivatives by the weights that the rows were sampled with.
  void differentiate(std::size_t group, std::size_t predictor, double* derivatives,
                     Executor& executor) const;

 private:
  class View;
  struct Classes {
    Buffer<std::int32_t> truth;
    Buffer<double> weights;
  };

  [[nodiscard]] bool has_own_rows(std::size_t predictor) const {
    return event_.pattern[predictor] == predictor;
  }
  [[nodiscard]] std::size_t cell(std::size_t group, std::size_t predictor) const {
    return group / size() * event_.pattern.size() + predictor;
  }

  Study follow_up_;
  Event event_;
  std::vector<std::optional<Censoring>> censoring_;  // by cell of `follow_up_`
  std::vector<SortedRows> sorted_;                   // likewise
  std::vector<Classes> classes_;                     // by score and horizon
};

// The study of `event` in the rows of `follow_up`. `ranked` says that it will be asked for tallies.
Study study_of_event(const Study& follow_up, Event event, bool ranked, Executor& executor);

}  // namespace exactroc

// An event by each of several horizons, as two classes. A row whose class is known at a horizon is
// weighed up by the chance that it stayed uncensored, and the others weigh nothing. Only Study and
// the bindings that make one need this header.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "design/censoring-model.h"
#include "design/dependence.h"
#include "design/study.h"
#include "rank/sorted-rows.h"

namespace exactroc {

// Fits models to the first predictor of `follow_up`, which is as Timeline takes it.
CensoringModels fit_each_group(const Study& follow_up, const CensoringTerms& terms,
                               Executor& executor);

struct Event {
  // The rows that have a score, and censoring as estimated on them.
  struct Sample {
    Truth ended;
    const CensoringModels* models = nullptr;
  };

  const std::int32_t* of_interest = nullptr;  // by row: whether its event is the one sought
  std::vector<double> horizons;
  const double* own_horizon = nullptr;  // by row and alike in a group, in place of one horizon
  bool event_free = false;   // whether rows with a competing event are left out of the controls
  bool counts_rows = false;  // whether every row with a class weighs 1
  std::vector<Sample> samples;
  std::vector<std::size_t> sample;  // by horizon and score
  std::vector<bool> by_horizon;     // by score: whether a column follows for each further horizon
};

// What the rows of one cell show of its horizon.
struct Observed {
  Counts rows;
  double unknown = 0;       // rows censored too early to have a class
  bool ends_there = false;  // nobody is followed further, so rows censored on it are the controls
  // With any of these faults the weights can't be trusted, and no row is given a class.
  bool dominated = false;  // by a few of them
  bool stranded = false;   // strata end before the horizon
  bool converged = true;
};

// Its groups are those of the Study that holds it: each group of the rows at each horizon.
class Horizons {
 public:
  // In `follow_up`, a positive row ends in an event of any cause, and a negative one is censored.
  Horizons(Study follow_up, Event event);

  [[nodiscard]] std::size_t size() const { return event_.horizons.size(); }
  // Gives the rows their classes and weights at some horizons from `first` on, in place of those at
  // any others, and returns at how many. So memory does not grow as rows times horizons.
  std::size_t classify_rows(std::size_t first, Executor& executor);
  // The rows with those classes and weights.
  [[nodiscard]] Rows classified(std::size_t group, std::size_t predictor) const;
  // The rows as they were followed and sampled, with the horizon's score.
  [[nodiscard]] Rows followed(std::size_t group, std::size_t predictor) const;
  [[nodiscard]] const CensoringModel& censoring(std::size_t group, std::size_t predictor) const {
    return *(*sample(group, predictor).models)[group / size()];
  }

  // A score that all horizons share is sorted once for them all. Null for any other.
  void sort_scores(Executor& executor);
  [[nodiscard]] const SortedRows* sorted(std::size_t group, std::size_t predictor) const;

  // The first score that lacks the same rows as this one, and so has the same observed().
  [[nodiscard]] std::size_t first_alike(std::size_t group, std::size_t predictor) const;
  [[nodiscard]] Observed observed(std::size_t group, std::size_t predictor,
                                  Executor& executor) const;
  [[nodiscard]] Dependence dependence(std::size_t group, std::size_t predictor,
                                      Executor& executor) const;

  // These three are described in Study.
  void weigh_again(std::size_t group, std::size_t predictor, double* weights,
                   Executor& executor) const;
  void differentiate(std::size_t group, double* derivatives, Executor& executor) const;
  [[nodiscard]] Buffer<Side> classes(std::size_t group, Executor& executor) const;

 private:
  class View;
  struct Classes {
    Buffer<std::int32_t> truth;
    Buffer<double> weights;
  };

  [[nodiscard]] std::size_t scores() const { return event_.by_horizon.size(); }
  [[nodiscard]] const Event::Sample& sample(std::size_t group, std::size_t predictor) const {
    return event_.samples[event_.sample[group % size() * scores() + predictor]];
  }
  [[nodiscard]] double horizon(std::size_t group) const;
  void classify(std::size_t group, std::size_t predictor, const Classes& out,
                Executor& executor) const;

  Study follow_up_;
  Event event_;
  std::vector<SortedRows> sorted_;  // by cell of `follow_up_`
  std::size_t first_classified_ = 0;
  std::vector<std::size_t> classes_of_;  // by classified horizon and score
  std::vector<Classes> classes_;
};

// The study of `event` in the rows of `follow_up`. `ranked` says that it will be asked for tallies.
Study study_of_event(const Study& follow_up, Event event, bool ranked, Executor& executor);

}  // namespace exactroc

// Statistics that follow individual rows.
#include "bind-gathered.h"
#include "bind-moments.h"
#include "stats/pairs.h"
#include "stats/placements.h"

using namespace exactroc;

// For each row in use, cell by cell: its class, the rank of its score (1 is the most positive) and
// its placement.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_placements(const Rcpp::List& input, const Rcpp::List& machine) {
  const Study study = as_study(input);
  Executor executor = as_executor(machine);
  CellColumns cells(study.cells());
  double* auc = cells.add("auc");
  double* size = cells.add("size");
  const std::size_t scores = study.predictors.size();
  std::vector<Ranking> rankings(study.cells());
  study.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    const Ranking& ranking = rankings[cell] = study.ranking(cell / scores, cell % scores, local);
    cells.set(cell, ranking.tally.total, ranking.tally.missing);
    auc[cell] = or_na(concordance(ranking.tally, local).auc);
    size[cell] = static_cast<double>(std::count_if(ranking.side.data(),
                                                   ranking.side.data() + ranking.side.size(),
                                                   [](Side side) { return side != kDropped; }));
  });

  std::vector<std::size_t> starts{0};
  for (std::size_t cell = 0; cell < study.cells(); ++cell) {
    starts.push_back(starts.back() + static_cast<std::size_t>(size[cell]));
  }
  Columns columns(starts.back());
  double* row = columns.add("row");
  double* positive = columns.add("positive");
  double* rank = columns.add("rank");
  double* placement = columns.add("placement");
  study.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    const Ranking& ranking = rankings[cell];
    const Rows rows = study.rows(cell);
    const Buffer<Counts> by_run = placements_by_run(ranking.tally, local);
    std::size_t next = starts[cell];
    local.in_turn(rows.size, [&](std::size_t i) {
      if (ranking.side[i] != kDropped) {
        row[next] = static_cast<double>(rows.source(i) + 1);
        positive[next] = static_cast<double>(ranking.side[i] == kPositive);
        rank[next] = ranking.run[i] + 1;
        placement[next++] = or_na(by_run[ranking.run[i]].of(ranking.side[i]));
      }
    });
  });
  return Rcpp::List::create(Rcpp::Named("cells") = cells.list(),
                            Rcpp::Named("rows") = columns.list());
}

// The AUCs of scores that drop the same rows, with the `moments` of each pair of them.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_joint_auc(const Rcpp::List& input, const Rcpp::List& machine) {
  Executor executor = as_executor(machine);
  const GatheredStudy gathered = as_gathered_study(input, executor);
  const Study& study = gathered.study();
  const std::size_t scores = study.predictors.size();
  CellColumns cells(study.cells());
  double* auc = cells.add("auc");
  const MomentColumns moments(study.groups, scores);
  study.schedule(1, scores, executor, [&](std::size_t group, Executor& local) {
    const JointAuc joint = joint_auc(study, group, local);
    for (std::size_t score = 0, cell = group * scores; score < scores; ++score, ++cell) {
      cells.set(cell, joint.total, joint.missing);
      auc[cell] = or_na(joint.auc[score]);
    }
    moments.set(group, joint.sums);
  });
  return Rcpp::List::create(Rcpp::Named("cells") = cells.list(),
                            Rcpp::Named("moments") = moments.list());
}

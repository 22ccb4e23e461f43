#include "bind-curves.h"

#include "base/pages.h"
#include "stats/metrics.h"

namespace exactroc {
namespace {

class PointColumns : public Columns {
 public:
  PointColumns(std::size_t size, bool with_exact)
      : Columns(size),
        threshold_(add("threshold")),
        tp_(add("tp")),
        fp_(add("fp")),
        tn_(add("tn")),
        fn_(add("fn")),
        tpr_(add("tpr")),
        fpr_(add("fpr")),
        exact_(with_exact ? add("integer64") : nullptr) {}

  void set(std::size_t row, Point point, const Curve& curve, const Score& score) const {
    const bool nobody = point.key == kNoKey;
    threshold_[row] = nobody && curve.infinite_top ? NA_REAL : score.threshold(point.key);
    const Confusion at = Confusion::of(point.positives, curve.total);
    tp_[row] = at.tp;
    fp_[row] = at.fp;
    tn_[row] = at.tn;
    fn_[row] = at.fn;
    tpr_[row] = or_na(at.tpr);
    fpr_[row] = or_na(at.fpr);
    if (exact_ != nullptr) {
      exact_[row] = bit_cast<double>(nobody ? ~kNoKey : key_int64(point.key, score.flip()));
    }
  }

 private:
  double* threshold_;
  double* tp_;
  double* fp_;
  double* tn_;
  double* fn_;
  double* tpr_;
  double* fpr_;
  double* exact_;  // the bits of an integer64 threshold
};

void write_curve(const Curve& curve, const Score& score, std::size_t row,
                 const PointColumns& columns, Executor& executor) {
  for (const Point& point : curve.picked) {
    columns.set(row++, point, curve, score);
  }
  // Neighbouring segments share pages, and two workers would queue for the same fresh page.
  const std::vector<Segment>& segments = curve.tally.segments;
  const std::size_t grain = std::clamp<std::size_t>(segments.size() / (8 * executor.workers()), 1,
                                                    curve.tally.size >> 26 == 0 ? 32 : 4);
  executor.for_ranges(segments.size(), grain, [&](std::size_t i, std::size_t end, Executor&) {
    Run* const first = segments[i].runs;
    for (std::size_t next = row + segments[i].first; i < end; ++i) {
      segments[i].walk([&](const Run& run, Counts, Counts through) {
        columns.set(next++, {run.key, through}, curve, score);
      });
    }
    // The columns can then take these pages, so that the tally adds little to the peak.
    const Segment& last = segments[end - 1];
    discard_pages(first, static_cast<std::size_t>(last.runs + last.size - first) * sizeof(Run));
  });
}

}  // namespace

Rcpp::List write_curves(const std::vector<Curve>& curves, const Study& study, double* size,
                        Executor& executor) {
  const std::size_t scores = study.predictors.size();
  std::vector<std::size_t> starts{0};
  for (std::size_t cell = 0; cell < curves.size(); ++cell) {
    const std::size_t points = curves[cell].picked.size() + curves[cell].tally.size;
    size[cell] = static_cast<double>(points);
    starts.push_back(starts.back() + points);
  }
  if (starts.back() > static_cast<std::size_t>(std::numeric_limits<int>::max())) {
    throw std::length_error("the result would have more rows than a data frame can hold");
  }
  constexpr std::size_t kColumns = 8;  // the last for the predictor, which R adds
  make_room(kColumns * starts.back() * sizeof(double));
  const PointColumns points(
      starts.back(),
      std::any_of(study.predictors.begin(), study.predictors.end(),
                  [](const Rows& rows) { return rows.score.type == ScoreType::kInt64; }));
  study.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    write_curve(curves[cell], study.predictors[cell % scores].score, starts[cell], points, local);
  });
  return points.list();
}

}  // namespace exactroc

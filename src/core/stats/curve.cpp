#include "stats/curve.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace exactroc {
namespace {

// A function that gives the number of whole steps up to a point.
auto step_finder(Counts total, bool whole, Measure measure, double steps) {
  const double scale = unit_scale(total.pos + total.neg);
  const double slack = whole ? 0 : 1e-9;  // for a sum of weights that falls just short
  const auto share = [](double part, double all) { return all > 0 ? part / all : 1; };
  return [=](Counts at) {
    if (at.pos == total.pos && at.neg == total.neg) {
      return steps;
    }
    const double position =
        measure == Measure::kRows
            ? (at.pos + at.neg) * scale * steps / ((total.pos + total.neg) * scale)
            : (share(at.pos, total.pos) + share(at.neg, total.neg)) * steps / 2;
    return std::min(std::floor(position + slack), steps - 1);
  };
}

// Whether a point is short of a rate. The slack lets 1 - 0.9 of 100 reach 10.
class ShortOf {
 public:
  ShortOf(Counts total, Side along, double rate)
      : along_(along), count_((rate + slack(along, rate)) * total.of(along)) {}

  bool operator()(Counts at) const {
    return along_ == kNegative ? at.neg <= count_ : at.pos < count_;
  }

 private:
  static double slack(Side along, double rate) {
    constexpr double kRelative = 1e-13;
    constexpr double kFromComplement = 2e-16;
    if (along == kPositive) {
      return rate == 1 ? 0 : -rate * kRelative;
    }
    return rate == 0 ? 0 : rate * kRelative + kFromComplement;
  }

  Side along_;
  double count_;
};

Point last_point(const Segment& segment) {
  return {segment.runs[segment.size - 1].key, segment.after()};
}

void other_rate_at(const Tally& tally, Side along, const std::vector<double>& rates,
                   Executor& executor, double* out) {
  const Side other = along == kPositive ? kNegative : kPositive;
  const Counts total = tally.total;
  const auto is_passed = [=](double rate, Counts at) { return !ShortOf(total, along, rate)(at); };
  const auto count_passed = [&](Counts at) {
    const auto past = std::partition_point(rates.begin(), rates.end(),
                                           [&](double rate) { return is_passed(rate, at); });
    return static_cast<std::size_t>(past - rates.begin());
  };
  std::fill_n(out, count_passed({}), 0);
  executor.for_each(tally.segments.size(), [&](std::size_t i, Executor&) {
    const Segment& segment = tally.segments[i];
    std::size_t next = count_passed(segment.before);
    const std::size_t end = count_passed(segment.after());
    if (next == end) {
      return;
    }
    ShortOf short_of(total, along, rates[next]);
    segment.walk([&](const Run& run, Counts above, Counts through) {
      while (next < end && !short_of(through)) {
        const double across = (rates[next] * total.of(along) - above.of(along));
        const double part = std::clamp(across / run.counts.of(along), 0.0, 1.0);
        out[next++] = (above.of(other) + run.counts.of(other) * part) / total.of(other);
        short_of = ShortOf(total, along, rates[std::min(next, end - 1)]);
      }
    });
  });
  std::fill(out + count_passed(total), out + rates.size(), 1);
}

}  // namespace

Points join(const std::vector<Points>& parts) {
  Points points;
  for (const Points& part : parts) {
    points.insert(points.end(), part.begin(), part.end());
  }
  return points;
}

Points points_at(const Tally& tally, const std::vector<Key>& keys, Executor& executor) {
  const Counts above = tally.segments.empty() ? Counts() : tally.segments[0].before;
  Points points;
  std::vector<std::size_t> sorted;
  for (const Key key : keys) {
    if (key != kNoKey) {
      sorted.push_back(points.size());
    }
    points.push_back({key, above});
  }
  std::sort(sorted.begin(), sorted.end(),
            [&](std::size_t a, std::size_t b) { return keys[a] < keys[b]; });
  const auto first_in = [&](std::size_t segment) {
    return segment == tally.segments.size()
               ? sorted.end()
               : std::partition_point(sorted.begin(), sorted.end(), [&](std::size_t i) {
                   return keys[i] < tally.segments[segment].runs[0].key;
                 });
  };
  executor.for_each(tally.segments.size(), [&](std::size_t i, Executor&) {
    auto next = first_in(i);
    const auto end = first_in(i + 1);
    if (next != end) {
      tally.segments[i].walk([&](const Run& run, Counts before_run, Counts) {
        for (; next != end && keys[*next] < run.key; ++next) {
          points[*next].positives = before_run;
        }
      });
    }
    for (; next != end; ++next) {
      points[*next].positives = tally.segments[i].after();
    }
  });
  return points;
}

Points points_at_steps(const Tally& tally, Measure measure, double steps, Executor& executor) {
  const auto step_of = step_finder(tally.total, tally.whole, measure, steps);
  return join(tally.map(executor, [&](const Segment& segment) {
    Points points;
    double reached = step_of(segment.before);
    if (step_of(segment.after()) > reached) {
      segment.walk([&](const Run& run, Counts, Counts through) {
        if (const double step = step_of(through); step > reached) {
          points.push_back({run.key, through});
          reached = step;
        }
      });
    }
    return points;
  }));
}

Points points_at(const Points& known, const std::vector<Key>& keys) {
  Points points;
  for (const Key key : keys) {
    const auto past = std::partition_point(known.begin(), known.end(), [&](const Point& point) {
      return key != kNoKey && point.key <= key;
    });
    points.push_back({key, past == known.begin() ? Counts() : past[-1].positives});
  }
  return points;
}

Points points_at_steps(const Points& known, Counts total, bool whole, Measure measure,
                       double steps) {
  const auto step_of = step_finder(total, whole, measure, steps);
  Points points;
  double reached = step_of({});
  for (const Point& point : known) {
    if (const double step = step_of(point.positives); step > reached) {
      points.push_back(point);
      reached = step;
    }
  }
  return points;
}

Points points_across(const Tally& tally, Side along, const std::vector<double>& rates,
                     Executor& executor) {
  const std::vector<Segment>& segments = tally.segments;
  Points points(2 * rates.size());
  executor.for_each(rates.size(), [&](std::size_t i, Executor&) {
    const ShortOf short_of(tally.total, along, rates[i]);
    const auto crossed =
        std::partition_point(segments.begin(), segments.end(),
                             [&](const Segment& segment) { return short_of(segment.after()); });
    Point& before = points[2 * i];
    Point& beyond = points[2 * i + 1];
    if (crossed != segments.begin()) {
      before = last_point(crossed[-1]);
    }
    if (crossed == segments.end()) {
      beyond = before;
      return;
    }
    crossed->walk([&](const Run& run, Counts, Counts through) {
      if (short_of(through)) {
        before = {run.key, through};
      } else if (beyond.key == kNoKey) {
        beyond = {run.key, through};
      }
    });
  });
  return points;
}

Points points_across(const Points& known, Counts total, Side along,
                     const std::vector<double>& rates) {
  Points points;
  for (const double rate : rates) {
    const ShortOf short_of(total, along, rate);
    const auto beyond = std::partition_point(
        known.begin(), known.end(), [&](const Point& point) { return short_of(point.positives); });
    const Point before = beyond == known.begin() ? Point() : beyond[-1];
    points.push_back(before);
    points.push_back(beyond == known.end() ? before : *beyond);
  }
  return points;
}

void sensitivity_at(const Tally& tally, const std::vector<double>& fpr, Executor& executor,
                    double* out) {
  other_rate_at(tally, kNegative, fpr, executor, out);
}

void fpr_at(const Tally& tally, const std::vector<double>& tpr, Executor& executor, double* out) {
  other_rate_at(tally, kPositive, tpr, executor, out);
}

std::vector<std::size_t> hull_corners(const double* fp, const double* tp, std::size_t n) {
  const Counts scale = n == 0 ? Counts() : Counts{unit_scale(tp[n - 1]), unit_scale(fp[n - 1])};
  const auto cross = [&](std::size_t a, std::size_t rise_to, std::size_t run_to) {
    return ((tp[rise_to] - tp[a]) * scale.pos) * ((fp[run_to] - fp[a]) * scale.neg);
  };
  std::vector<std::size_t> corners;
  for (std::size_t i = 0; i < n; ++i) {
    while (corners.size() > 1 && cross(corners.end()[-2], corners.back(), i) <=
                                     cross(corners.end()[-2], i, corners.back())) {
      corners.pop_back();
    }
    corners.push_back(i);
  }
  return corners;
}

}  // namespace exactroc

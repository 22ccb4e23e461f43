// Seeded times to an event, with censoring that depends on a stratum and a covariate.
#pragma once

#include <algorithm>
#include <array>

#include "design/horizons.h"
#include "fixtures.h"

namespace exactroc {

enum class Censoring : std::uint8_t { kOneCurve, kByStratum, kCox, kByScore, kGiven };
inline constexpr std::array kCensorings{Censoring::kOneCurve, Censoring::kByStratum,
                                        Censoring::kCox, Censoring::kByScore, Censoring::kGiven};

struct Cohort {
  std::vector<double> time;               // whole, from 1 to `longest`
  std::vector<std::int32_t> ended;        // 0 is censored, and 2 missing
  std::vector<std::int32_t> of_interest;  // 0 for a competing event
  std::vector<double> risk;
  std::vector<double> weight;
  std::vector<double> stratum;
  std::vector<double> covariate;
  std::vector<double> turning;  // a score whose bearing on censoring changes with time
  std::vector<double> given;    // a user's own censoring weights
  std::vector<std::int32_t> unit;

  Cohort(std::size_t n, double longest) {
    std::mt19937_64 random(n);
    std::uniform_real_distribution<double> uniform;
    const auto wait = [&](double rate) {
      return std::clamp(std::ceil(-std::log1p(-uniform(random)) / rate * longest), 1.0, longest);
    };
    for (std::size_t i = 0; i < n; ++i) {
      risk.push_back((std::floor(uniform(random) * longest) + 0.5) / longest);
      stratum.push_back(static_cast<double>(random() % 3 + 1));
      covariate.push_back(uniform(random));
      const double event = wait(0.5 + 2 * risk.back());
      const double censoring = wait(0.2 * stratum.back() + covariate.back());
      time.push_back(std::min(event, censoring));
      ended.push_back(random() % 50 == 0 ? 2 : static_cast<int>(event <= censoring));
      turning.push_back(time.back() < longest / 3 ? covariate.back() : 1 - covariate.back());
      of_interest.push_back(static_cast<int>(ended.back() == 1 && random() % 4 > 0));
      weight.push_back(0.5 + uniform(random));
      given.push_back(1 + uniform(random));
      unit.push_back(static_cast<std::int32_t>(i / 7));
    }
  }

  [[nodiscard]] std::size_t size() const { return time.size(); }

  [[nodiscard]] Study study(const std::vector<double>& score, bool clustered = false) const {
    Rows rows;
    rows.score.words = {score.data(), sizeof(double)};
    rows.truth.words = {ended.data(), sizeof(std::int32_t)};
    rows.weights = weight.data();
    rows.whole = false;
    rows.size = size();
    Study study;
    study.predictors = {rows};
    study.unit = clustered ? unit.data() : nullptr;
    return study;
  }

  [[nodiscard]] CensoringTerms terms(Censoring censoring, std::size_t horizons = 1) const {
    CensoringTerms terms;
    if (censoring == Censoring::kByStratum || censoring == Censoring::kCox) {
      terms.stratum = stratum.data();
    }
    if (censoring == Censoring::kCox) {
      terms.covariates = {covariate.data(), risk.data()};
    }
    if (censoring == Censoring::kByScore) {
      terms.scores = {study(turning).predictors[0].score, study(risk).predictors[0].score};
      terms.normal_quantile = [](double share) { return std::log(share / (1 - share)) / 1.7; };
    }
    if (censoring == Censoring::kGiven) {
      terms.weights.assign(horizons, given.data());
    }
    return terms;
  }

  // Kaplan and Meier's chance that a row stays uncensored until just before `until`.
  [[nodiscard]] double uncensored(std::size_t row, double until, Censoring censoring) const {
    double chance = 1;
    for (double t = 1; t < until; ++t) {
      double later = 0;
      double censored = 0;
      for (std::size_t i = 0; i < size(); ++i) {
        if (ended[i] != 2 && (censoring == Censoring::kOneCurve || stratum[i] == stratum[row])) {
          later += time[i] > t ? weight[i] : 0;
          censored += time[i] == t && ended[i] == 0 ? weight[i] : 0;
        }
      }
      chance *= censored > 0 ? later / (later + censored) : 1;
    }
    return chance;
  }
};

// The study of the event by some horizons, with the models that it points to.
struct EventStudy {
  EventStudy(const Cohort& cohort, const std::vector<double>& horizons, Censoring censoring,
             bool clustered, Executor& executor)
      : models(fit_each_group(cohort.study(cohort.time), cohort.terms(censoring, horizons.size()),
                              executor)) {
    const Study follow_up = cohort.study(cohort.risk, clustered);
    Event event;
    event.of_interest = cohort.of_interest.data();
    event.horizons = horizons;
    event.samples = {{follow_up.predictors[0].truth, &models}};
    event.sample.assign(horizons.size(), 0);
    event.by_horizon = {false};
    study = study_of_event(follow_up, std::move(event), true, executor);
  }
  EventStudy(const EventStudy&) = delete;
  EventStudy& operator=(const EventStudy&) = delete;

  CensoringModels models;
  Study study;
};

}  // namespace exactroc

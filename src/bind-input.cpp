#include "bind-input.h"

#include <array>
#include <string>
#include <string_view>

#include "bind-censoring.h"
#include "parallel.h"

namespace exactroc {
namespace {

const std::int32_t* integers_or_null(SEXP column) {
  return Rf_isNull(column) == TRUE ? nullptr : INTEGER_RO(column);
}

// `rows` names a row with the positive label and one with the negative; without it, 1 and 0.
Truth as_truth(const Rcpp::List& truth) {
  const Words words = as_words(truth["values"]);
  const std::int32_t* rows = integers_or_null(truth["rows"]);
  if (rows == nullptr) {
    return {words, 1, 0};
  }
  return {words, words[static_cast<std::size_t>(rows[0] - 1)],
          words[static_cast<std::size_t>(rows[1] - 1)]};
}

ScoreType score_type(SEXP column) {
  if (TYPEOF(column) != REALSXP) {
    return ScoreType::kInt32;
  }
  return Rf_inherits(column, "integer64") == TRUE ? ScoreType::kInt64 : ScoreType::kDouble;
}

// Each column of a matrix is a predictor. The lists of truths and of directions are recycled.
std::vector<Rows> as_predictors(const Rcpp::List& input) {
  const Rcpp::List scores = input["scores"];
  const Rcpp::LogicalVector higher = input["higher"];
  std::vector<Truth> truths;
  for (SEXP truth : Rcpp::List(input["truths"])) {
    truths.push_back(as_truth(truth));
  }
  Rows rows;
  rows.size = Rcpp::as<std::size_t>(input["n"]);
  rows.whole = Rcpp::as<bool>(input["whole"]);
  SEXP weights = input["weights"];
  rows.weights = Rf_isNull(weights) == TRUE ? nullptr : REAL_RO(weights);

  std::vector<Rows> predictors;
  for (SEXP score : scores) {
    const Words words = as_words(score);
    for (std::size_t column = 0; column < static_cast<std::size_t>(Rf_ncols(score)); ++column) {
      rows.score = {{words.address(column * rows.size), words.width},
                    score_type(score),
                    higher[static_cast<R_xlen_t>(predictors.size()) % higher.size()] == TRUE};
      rows.truth = truths[predictors.size() % truths.size()];
      predictors.push_back(rows);
    }
  }
  return predictors;
}

}  // namespace

Executor as_executor(const Rcpp::List& machine, const std::function<void()>& progress) {
  const auto poll = [progress] {
    Rcpp::unwindProtect([] {
      R_CheckUserInterrupt();
      return R_NilValue;
    });
    if (progress) {
      progress();
    } else {
      Rcpp::Function("show_work", Rcpp::Environment::namespace_env("exactroc"))();
    }
  };
  return {Rcpp::as<bool>(machine["simd"]) ? fastest_kernels() : portable_kernels(),
          in_forked_child() ? 1 : Rcpp::as<std::size_t>(machine["threads"]),
          {launch_workers, poll}};
}

Words as_words(SEXP column) {
  switch (TYPEOF(column)) {
    case LGLSXP:
      return {LOGICAL_RO(column), sizeof(int)};
    case INTSXP:
      return {INTEGER_RO(column), sizeof(int)};
    case REALSXP:
      return {REAL_RO(column), sizeof(double)};
    case STRSXP:  // R keeps one copy of each string, so its address identifies it
      return {STRING_PTR_RO(column), sizeof(void*)};
    default:
      Rcpp::stop("a column must be logical, integer, double or character");
  }
}

Study as_sampled_study(const Rcpp::List& input) {
  Study study;
  study.predictors = as_predictors(input);
  study.order = integers_or_null(input["order"]);
  study.starts = integers_or_null(input["starts"]);
  study.groups = Rcpp::as<std::size_t>(input["groups"]);
  study.unit = integers_or_null(input["unit"]);
  study.stratum = integers_or_null(input["stratum"]);
  study.frequency = Rcpp::as<bool>(input["frequency"]);
  study.repeated = study.frequency || input.containsElementNamed("repeated");
  if (SEXP given = input["context"]; Rf_isNull(given) == FALSE) {
    const Rcpp::NumericMatrix context(given);
    for (int cell = 0; cell < context.nrow(); ++cell) {
      study.contexts.push_back(
          {{context(cell, 0), context(cell, 1)}, {context(cell, 2), context(cell, 3)}});
    }
  }
  return study;
}

Study as_study(const Rcpp::List& input, bool ranked) {
  return input.containsElementNamed("event") ? as_event_study(input, ranked)
                                             : as_sampled_study(input);
}

Criterion as_criterion(const Rcpp::List& criterion) {
  constexpr std::array<std::string_view, 7> kGoals{
      "closest", "cost", "f_score", "sensitivity", "specificity", "precision", "selection_rate"};
  const auto goal = Rcpp::as<std::string>(criterion["goal"]);
  const auto position = std::find(kGoals.begin(), kGoals.end(), goal) - kGoals.begin();
  if (static_cast<std::size_t>(position) == kGoals.size()) {
    Rcpp::stop("unknown goal " + goal);
  }
  return {static_cast<Goal>(position),
          criterion["norm"],
          criterion["cost_fp"],
          criterion["cost_fn"],
          criterion["beta"],
          criterion["target"],
          as_optional(criterion["prevalence"])};
}

std::optional<double> as_optional(SEXP number) {
  return Rf_isNull(number) == TRUE ? std::nullopt : std::optional(Rcpp::as<double>(number));
}

SEXP allocate(SEXPTYPE type, std::size_t size) {
  SEXP vector =
      Rcpp::unwindProtect([=] { return Rf_allocVector(type, static_cast<R_xlen_t>(size)); });
  if (type == REALSXP) {
    prefer_huge_pages(REAL(vector), size * sizeof(double));
  } else if (type == RAWSXP) {
    prefer_huge_pages(RAW(vector), size);
  } else {
    prefer_huge_pages(INTEGER(vector), size * sizeof(int));
  }
  return vector;
}

// The vector is never touched, and the next quick collection frees it. Returned, it would be held
// until a full one.
void make_room(std::size_t bytes) {
  constexpr std::size_t kUsualHeap = std::size_t{1} << 26;
  if (bytes > kUsualHeap) {
    Rcpp::unwindProtect([=] {
      Rf_allocVector(RAWSXP, static_cast<R_xlen_t>(bytes));
      return R_NilValue;
    });
  }
}

double* Columns::add(const char* name) {
  const Rcpp::RObject column = allocate(REALSXP, size_);
  columns_.emplace_back(name, column);
  return REAL(column);
}

Rcpp::List Columns::list() const {
  Rcpp::List list(columns_.size());
  Rcpp::CharacterVector names(columns_.size());
  R_xlen_t at = 0;
  for (const auto& [name, column] : columns_) {
    names[at] = name;
    list[at++] = column;
  }
  list.attr("names") = names;
  return list;
}

}  // namespace exactroc

#include "parallel.h"

// This include guard leaves out RMatrix, which we do not use. In RcppParallel 5.1 it derives from a
// class that C++17 deprecates.
#define __RCPP_PARALLEL_RMATRIX__  // NOLINT(bugprone-reserved-identifier)
#include <RcppParallel.h>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace exactroc {
namespace {

class Workers : public RcppParallel::Worker {
 public:
  explicit Workers(const std::function<void(std::size_t)>& body) : body_(&body) {}

  void operator()(std::size_t begin, std::size_t end) override {
    for (std::size_t worker = begin; worker < end; ++worker) {
      (*body_)(worker);
    }
  }

 private:
  const std::function<void(std::size_t)>* body_;
};

#ifndef _WIN32
const pid_t kLoadedIn = getpid();
#endif

}  // namespace

// One item a worker caps the threads even on the tinythread back end, which ignores the count.
void launch_workers(std::size_t workers, const std::function<void(std::size_t)>& body) {
  Workers all(body);
  RcppParallel::parallelFor(0, workers, all, 1, static_cast<int>(workers));
}

bool in_forked_child() {
#ifdef _WIN32
  return false;
#else
  return getpid() != kLoadedIn;
#endif
}

}  // namespace exactroc

#include "base/executor.h"

#include <atomic>
#include <exception>
#include <utility>

namespace exactroc {

namespace {
constexpr std::chrono::milliseconds kPollEvery{100};
}

Executor::Executor(const Kernels& kernels, std::size_t workers, Host host)
    : kernels_(&kernels), host_(std::move(host)), next_poll_(Clock::now() + kPollEvery) {
  for (std::size_t i = 0; i < std::max<std::size_t>(workers, 1); ++i) {
    workers_.emplace_back(kernels);
  }
}

void Executor::poll_if_due() {
  if (host_.poll && Clock::now() >= next_poll_) {
    host_.poll();
    next_poll_ = Clock::now() + kPollEvery;
  }
}

// Workers pull tasks until a poll is due, since the host can look for interrupts only between
// launches. They catch their own exceptions, which some thread back ends would swallow.
void Executor::run(std::size_t tasks, const std::function<void(std::size_t, Executor&)>& task) {
  std::atomic<std::size_t> next{0};
  std::atomic<bool> failed{false};
  std::exception_ptr failure;
  const auto pull = [&](std::size_t worker) {
    try {
      for (std::size_t i = next++; i < tasks; i = next++) {
        task(i, workers_[worker]);
        if (failed || Clock::now() >= next_poll_) {
          break;
        }
      }
    } catch (...) {
      if (!failed.exchange(true)) {
        failure = std::current_exception();
      }
    }
  };

  for (std::size_t done = 0; done < tasks; done = next) {
    const std::size_t wanted = std::min(workers_.size(), tasks - done);
    if (wanted > 1) {
      host_.launch(wanted, std::cref(pull));
    }
    if (next == done) {  // one worker is enough, or no thread could be started
      pull(0);
    }
    if (failure) {
      std::rethrow_exception(failure);
    }
    poll_if_due();
  }
}

}  // namespace exactroc

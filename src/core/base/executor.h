// Runs numbered tasks on workers. Work is always cut into tasks by the data alone and merged in
// task order, which is why no result depends on the number of workers.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <functional>
#include <vector>

#include "base/kernels.h"
#include "base/memory.h"

namespace exactroc {

// What the embedding program supplies.
struct Host {
  // Calls `body(0)` to `body(workers - 1)`, at the same time if it can. `body` never throws.
  std::function<void(std::size_t workers, const std::function<void(std::size_t)>& body)> launch;
  // Called on the calling thread, while no worker runs, several times a second. It may throw.
  std::function<void()> poll;
};

class Executor {
 public:
  // Runs every task on the calling thread.
  explicit Executor(const Kernels& kernels) : kernels_(&kernels) {}
  Executor(const Kernels& kernels, std::size_t workers, Host host);

  [[nodiscard]] const Kernels& kernels() const { return *kernels_; }
  [[nodiscard]] std::size_t workers() const { return std::max<std::size_t>(workers_.size(), 1); }
  Scratch& scratch() { return scratch_; }

  // Calls `task(i, local)` for each i below `tasks`; `local` is the worker's own serial executor.
  // The first exception stops the loop and is rethrown here.
  template <typename Task>
  void for_each(std::size_t tasks, const Task& task) {
    if (workers_.empty()) {
      for (std::size_t i = 0; i < tasks; ++i) {
        task(i, *this);
      }
    } else {
      // With std::cref, the names of its base classes would make up a sixth of the library.
      run(tasks, [&task](std::size_t i, Executor& local) { task(i, local); });
    }
  }

  // Calls `task(begin, end, local)` for consecutive ranges of `grain` items.
  template <typename Task>
  void for_ranges(std::size_t items, std::size_t grain, const Task& task) {
    for_each(range_count(items, grain), [&](std::size_t i, Executor& local) {
      task(i * grain, std::min(items, (i + 1) * grain), local);
    });
  }

  // Calls `step(i)` for each item, `grain` of them to a task.
  template <typename Step>
  void for_items(std::size_t items, std::size_t grain, const Step& step) {
    for_ranges(items, grain, [&](std::size_t i, std::size_t end, Executor& /*local*/) {
      const Step own = step;  // what it captured can then stay in registers
      for (; i < end; ++i) {
        own(i);
      }
    });
  }

  // Calls `step(i)` for each item in order, on the calling thread, which stays interruptible.
  template <typename Step>
  void in_turn(std::size_t items, const Step& step) {
    constexpr std::size_t kBetweenPolls = std::size_t{1} << 16;
    for (std::size_t i = 0; i < items; ++i) {
      step(i);
      if ((i + 1) % kBetweenPolls == 0) {
        poll_if_due();
      }
    }
  }

  static std::size_t range_count(std::size_t items, std::size_t grain) {
    return (items + grain - 1) / grain;
  }

 private:
  using Clock = std::chrono::steady_clock;

  void poll_if_due();
  void run(std::size_t tasks, const std::function<void(std::size_t, Executor&)>& task);

  const Kernels* kernels_;
  Scratch scratch_;
  std::vector<Executor> workers_;
  Host host_;
  Clock::time_point next_poll_;
};

}  // namespace exactroc

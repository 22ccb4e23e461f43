// Threads, from RcppParallel.
#pragma once

#include <cstddef>
#include <functional>

namespace exactroc {

// A Host's `launch`.
void launch_workers(std::size_t workers, const std::function<void(std::size_t)>& body);

// Threads do not survive fork(), so a forked child must not ask for them.
bool in_forked_child();

}  // namespace exactroc

// The counting and placing steps of a counting sort.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/memory.h"

namespace exactroc {

// Adds one to `*counter(i)` for each i. Loading four items before storing any spares the processor
// from guessing whether a load depends on an earlier store.
template <typename Counter>
void count_up(std::size_t n, Counter counter) {
  std::size_t i = 0;
  for (; i + 4 <= n; i += 4) {
    auto* const first = counter(i);
    auto* const second = counter(i + 1);
    auto* const third = counter(i + 2);
    auto* const fourth = counter(i + 3);
    ++*first;
    ++*second;
    ++*third;
    ++*fourth;
  }
  for (; i < n; ++i) {
    ++*counter(i);
  }
}

// Calls `put(cursors[ids[i]]++, get(i))` for each i in order, four at a time likewise.
template <typename Id, typename Get, typename Put>
void scatter(const Id* ids, std::size_t n, std::uint32_t* cursors, Get get, Put put) {
  std::size_t i = 0;
  for (; i + 4 <= n; i += 4) {
    const Id id0 = ids[i];
    const Id id1 = ids[i + 1];
    const Id id2 = ids[i + 2];
    const Id id3 = ids[i + 3];
    const auto item0 = get(i);
    const auto item1 = get(i + 1);
    const auto item2 = get(i + 2);
    const auto item3 = get(i + 3);
    const std::uint32_t to0 = cursors[id0]++;
    const std::uint32_t to1 = cursors[id1]++;
    const std::uint32_t to2 = cursors[id2]++;
    const std::uint32_t to3 = cursors[id3]++;
    put(to0, item0);
    put(to1, item1);
    put(to2, item2);
    put(to3, item3);
  }
  for (; i < n; ++i) {
    put(cursors[ids[i]]++, get(i));
  }
}

// For `get` and `put`: read from, and write to, a plain array.
template <typename T>
auto from_array(const T* items) {
  return [items](std::size_t i) { return items[i]; };
}
template <typename T>
auto to_array(T* items) {
  return [items](std::uint32_t at, T item) { items[at] = item; };
}

// For an array beyond the cache, with room for kWriteAhead more items: asks for each cursor's next
// cache line shortly before it is written. Stores alone would wait for theirs one at a time.
template <typename T>
constexpr std::size_t kWriteAhead = 16 / sizeof(T);
template <typename T>
auto to_far_array(T* items) {
  return [items](std::uint32_t at, T item) {
    items[at] = item;
    prefetch(items + at + kWriteAhead<T>, 1);
  };
}

}  // namespace exactroc

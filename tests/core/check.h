// Counts the properties that hold and names those that do not.
#pragma once

#include <cstdio>

inline int passed = 0;
inline int failed = 0;

inline void check(bool holds, const char* property) {
  ++(holds ? passed : failed);
  if (!holds) {
    std::printf("FAIL %s\n", property);
  }
}

void test_grouping();
void test_resampling();

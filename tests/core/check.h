// Counts the properties that hold and names those that do not.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>

inline int passed = 0;
inline int failed = 0;

inline void check(bool holds, const char* property) {
  ++(holds ? passed : failed);
  if (!holds) {
    std::printf("FAIL %s\n", property);
  }
}

inline bool is_close(double a, double b, double tolerance = 1e-10) {
  return std::abs(a - b) <= tolerance * std::max(1.0, std::abs(b));
}

void test_c_index();
void test_calibration();
void test_grouping();
void test_horizons();
void test_resampling();
void test_screening();
void test_spill();

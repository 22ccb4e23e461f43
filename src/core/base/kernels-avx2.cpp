// The AVX2 twins of the loops in kernels.cpp. Most leave their last few items to the portable loop.
#include "base/kernels.h"

// MinGW cannot align the stack for AVX.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32)

#include <immintrin.h>

#include <algorithm>
#include <array>

#include "base/kernels-search.h"

#define EXACTROC_AVX2 __attribute__((target("avx2"), flatten))

namespace exactroc {
namespace {

// Four 64-bit lanes. A true comparison is all ones, which is -1.
using Lanes = __m256i;
constexpr std::size_t kLanes = 4;

EXACTROC_AVX2 Lanes load(const void* from) {
  return _mm256_loadu_si256(static_cast<const Lanes*>(from));
}
EXACTROC_AVX2 void store(void* to, Lanes lanes) {
  _mm256_storeu_si256(static_cast<Lanes*>(to), lanes);
}
EXACTROC_AVX2 Lanes all(Key value) { return _mm256_set1_epi64x(value); }
EXACTROC_AVX2 Lanes lower(Lanes a, Lanes b) { return _mm256_blendv_epi8(a, b, a > b); }
EXACTROC_AVX2 Lanes higher(Lanes a, Lanes b) { return _mm256_blendv_epi8(b, a, a > b); }
EXACTROC_AVX2 Lanes clamp(Lanes keys, KeyRange range) {
  return lower(higher(keys, all(range.low)), all(range.high));
}
// The low halves of eight lanes, in order.
EXACTROC_AVX2 Lanes narrow(Lanes a, Lanes b) {
  const __m256 halves = _mm256_shuffle_ps(_mm256_castsi256_ps(a), _mm256_castsi256_ps(b), 0x88);
  return _mm256_permute4x64_epi64(_mm256_castps_si256(halves), 0xd8);
}

EXACTROC_AVX2 bool double_keys(const double* scores, std::size_t n, Key flip, Key* keys) {
  Lanes missing = all(0);
  std::size_t i = 0;
  for (; i + kLanes <= n; i += kLanes) {
    const Lanes bits = load(scores + i);
    const Lanes magnitude = bits & all(kNoKey);
    const Lanes negate = (bits < all(0)) ^ all(flip);
    missing |= magnitude > all(kInfinityBits);
    store(keys + i, (magnitude ^ negate) - negate);
  }
  i = _mm256_testz_si256(missing, missing) != 0 ? i : 0;  // the portable loop marks missing scores
  return portable_kernels().double_keys(scores + i, n - i, flip, keys + i);
}

// Which of eight words equal `value`, as 32-bit lanes.
EXACTROC_AVX2 Lanes matches(const char* words, std::uint32_t value) {
  return _mm256_cmpeq_epi32(load(words), _mm256_set1_epi32(bit_cast<int>(value)));
}
EXACTROC_AVX2 Lanes matches(const char* words, std::uint64_t value) {
  const Lanes wanted = all(bit_cast<Key>(value));
  return narrow(load(words) == wanted, load(words + sizeof(Lanes)) == wanted);
}
// Which of 32 words equal `value`, as bytes.
template <typename Word>
EXACTROC_AVX2 Lanes byte_matches(const char* words, Word value) {
  constexpr std::size_t kStep = 8 * sizeof(Word);
  const Lanes packed = _mm256_packs_epi16(
      _mm256_packs_epi32(matches(words, value), matches(words + kStep, value)),
      _mm256_packs_epi32(matches(words + 2 * kStep, value), matches(words + 3 * kStep, value)));
  return _mm256_permutevar8x32_epi32(packed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

template <typename Word, auto Portable>
EXACTROC_AVX2 bool sides(const void* data, std::size_t n, Word positive, Word negative, Side* out) {
  const auto* words = static_cast<const char*>(data);
  Lanes dropped = all(0);
  std::size_t i = 0;
  constexpr std::size_t kRows = 32;
  for (; i + kRows <= n; i += kRows, words += kRows * sizeof(Word)) {
    const Lanes is_negative = byte_matches(words, negative);
    const Lanes neither = ~(byte_matches(words, positive) | is_negative);
    store(out + i,
          (is_negative & _mm256_set1_epi8(kNegative)) | (neither & _mm256_set1_epi8(kDropped)));
    dropped |= neither;
  }
  constexpr std::size_t kFewRows = 8;
  for (; i + kFewRows <= n; i += kFewRows, words += kFewRows * sizeof(Word)) {
    const Lanes is_negative = matches(words, negative);
    const Lanes neither = ~(matches(words, positive) | is_negative);
    const Lanes found =
        (is_negative & _mm256_set1_epi32(kNegative)) | (neither & _mm256_set1_epi32(kDropped));
    const __m128i halves =
        _mm_packs_epi32(_mm256_castsi256_si128(found), _mm256_extracti128_si256(found, 1));
    _mm_storel_epi64(reinterpret_cast<__m128i*>(out + i), _mm_packs_epi16(halves, halves));
    dropped |= neither;
  }
  const bool in_bulk = _mm256_testz_si256(dropped, dropped) == 0;
  return (portable_kernels().*Portable)(words, n - i, positive, negative, out + i) || in_bulk;
}

EXACTROC_AVX2 KeyRange range(const Key* keys, std::size_t n) {
  if (n < 2 * kLanes) {
    return portable_kernels().range(keys, n);
  }
  Lanes low = lower(load(keys + n - kLanes), load(keys + n - 2 * kLanes));
  Lanes high = higher(load(keys + n - kLanes), load(keys + n - 2 * kLanes));
  for (std::size_t i = 0; i + 2 * kLanes <= n; i += 2 * kLanes) {
    low = lower(low, lower(load(keys + i), load(keys + i + kLanes)));
    high = higher(high, higher(load(keys + i), load(keys + i + kLanes)));
  }
  return {std::min<Key>({low[0], low[1], low[2], low[3]}),
          std::max<Key>({high[0], high[1], high[2], high[3]})};
}

// All ones above the range. Masks cost less than clamping 64-bit lanes.
EXACTROC_AVX2 Lanes key_bin(Lanes keys, KeyRange range, unsigned shift) {
  const Lanes bin = _mm256_srlv_epi64(_mm256_sub_epi64(keys, all(range.low)), all(shift));
  return _mm256_andnot_si256(_mm256_cmpgt_epi64(all(range.low), keys), bin) |
         _mm256_cmpgt_epi64(keys, all(range.high));
}

EXACTROC_AVX2 void key_bins(const Key* keys, std::size_t n, KeyRange range, unsigned shift,
                            std::uint32_t* bins) {
  const Lanes last = _mm256_set1_epi32(bit_cast<int>(range.bin(range.high, shift)));
  constexpr std::size_t kStep = 2 * kLanes;
  if (n < kStep) {
    portable_kernels().key_bins(keys, n, range, shift, bins);
    return;
  }
  for (std::size_t next = 0; next < n; next += kStep) {
    const std::size_t i = std::min(next, n - kStep);  // the last step overlaps the one before
    const Lanes found = narrow(key_bin(load(keys + i), range, shift),
                               key_bin(load(keys + i + kLanes), range, shift));
    store(bins + i, _mm256_min_epu32(found, last));
  }
}

EXACTROC_AVX2 void value_bins(const Key* keys, std::size_t n, KeyRange range, double scale,
                              std::uint32_t* bins) {
  const double origin = key_double(range.low);
  std::size_t i = 0;
  for (; i + kLanes <= n; i += kLanes) {
    const Lanes key = clamp(load(keys + i), range);
    const Lanes sign = key < all(0);
    const __m256d value = _mm256_castsi256_pd(((key ^ sign) - sign) | (sign & all(~kNoKey)));
    _mm_storeu_si128(reinterpret_cast<__m128i*>(bins + i),
                     _mm256_cvttpd_epi32((value - origin) * scale));
  }
  portable_kernels().value_bins(keys + i, n - i, range, scale, bins + i);
}

EXACTROC_AVX2 std::uint32_t add_up(std::uint32_t* counts, std::size_t n) {
  constexpr std::size_t kStep = 2 * kLanes;
  Lanes before = all(0);
  Lanes largest = all(0);
  std::size_t i = 0;
  for (; i + kStep <= n; i += kStep) {
    Lanes sums = load(counts + i);
    largest = _mm256_max_epu32(largest, sums);
    // Within each half, and then the first half's total into the second.
    sums = _mm256_add_epi32(sums, _mm256_slli_si256(sums, 4));
    sums = _mm256_add_epi32(sums, _mm256_slli_si256(sums, 8));
    const Lanes halves = _mm256_shuffle_epi32(sums, 0xff);
    const Lanes swapped = _mm256_permute2x128_si256(halves, halves, 0x01);
    sums = _mm256_add_epi32(sums, _mm256_blend_epi32(all(0), swapped, 0xf0));
    store(counts + i, _mm256_add_epi32(sums, before));
    before = _mm256_add_epi32(before, _mm256_add_epi32(halves, swapped));
  }
  std::array<std::uint32_t, kStep> each;
  store(each.data(), largest);
  const std::uint32_t in_rest = portable_kernels().add_up(counts + i, n - i);
  for (; i < n; ++i) {
    counts[i] += bit_cast<std::uint32_t>(_mm256_cvtsi256_si32(before));
  }
  return std::max(in_rest, *std::max_element(each.begin(), each.end()));
}

struct Counter {
  Lanes below;
  Lanes equal;

  EXACTROC_AVX2 void add(const Key* stored, Key query) {
    below -= load(stored) < all(query);
    equal -= load(stored) == all(query);
  }
  [[nodiscard]] EXACTROC_AVX2 Comparisons total() const {
    return {static_cast<std::uint64_t>(below[0] + below[1] + below[2] + below[3]),
            static_cast<std::uint64_t>(equal[0] + equal[1] + equal[2] + equal[3])};
  }
};

EXACTROC_AVX2 Comparisons compare_all(const Key* stored, std::size_t n_stored, const Key* queries,
                                      std::size_t n) {
  return compare_all_with<Counter>(stored, n_stored, queries, n);
}

EXACTROC_AVX2 Comparisons probe(BinnedKeys stored, const Key* queries, const std::uint32_t* bins,
                                std::size_t n, Key** deferred) {
  return probe_with<Counter>(stored, queries, bins, n, deferred);
}

}  // namespace

const Kernels& fastest_kernels() {
  static constexpr Kernels kAvx2{double_keys,
                                 sides<std::uint32_t, &Kernels::sides32>,
                                 sides<std::uint64_t, &Kernels::sides64>,
                                 range,
                                 key_bins,
                                 value_bins,
                                 add_up,
                                 compare_all,
                                 probe};
  return __builtin_cpu_supports("avx2") ? kAvx2 : portable_kernels();
}

}  // namespace exactroc

#else

const exactroc::Kernels& exactroc::fastest_kernels() { return portable_kernels(); }

#endif

#include "base/memory.h"

#include "base/pages.h"

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace exactroc {

void prefer_huge_pages([[maybe_unused]] void* data, [[maybe_unused]] std::size_t bytes) {
#if defined(MADV_HUGEPAGE)
  if (std::align(kHugePage, kHugePage, data, bytes) != nullptr) {
    madvise(data, bytes - bytes % kHugePage, MADV_HUGEPAGE);  // only advice: failure is harmless
  }
#endif
}

void discard_pages([[maybe_unused]] void* data, [[maybe_unused]] std::size_t bytes) {
#if defined(MADV_HUGEPAGE)
  if (std::align(kHugePage, kHugePage, data, bytes) != nullptr) {
    madvise(data, bytes - bytes % kHugePage, MADV_DONTNEED);
  }
#endif
}

void* Scratch::take(std::size_t bytes) {
  if (used_ == buffers_.size()) {
    constexpr std::size_t kUsualDepth = 16;
    buffers_.reserve(kUsualDepth);
    buffers_.emplace_back(bytes);
  } else if (buffers_[used_].size() < bytes) {
    buffers_[used_] = Buffer<std::byte>(bytes + bytes / 4);
  }
  return buffers_[used_++].data();
}

}  // namespace exactroc

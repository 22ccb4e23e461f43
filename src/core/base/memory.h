// Uninitialised storage: owned buffers, and a stack of scratch space that a worker reuses.
#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <new>
#include <type_traits>
#include <vector>

namespace exactroc {

constexpr std::size_t kHugePage = std::size_t{1} << 21;

// Page faults on fresh memory can cost as much as ranking it; huge pages remove most of them.
void prefer_huge_pages(void* data, std::size_t bytes);

// Starts loading memory that will soon be read, so that the wait overlaps other work.
inline void prefetch([[maybe_unused]] const void* data, [[maybe_unused]] std::size_t bytes) {
#if defined(__GNUC__)
  constexpr std::size_t kCacheLine = 64;
  for (std::size_t at = 0; at < bytes; at += kCacheLine) {
    __builtin_prefetch(static_cast<const char*>(data) + at);
  }
  __asm__ volatile("");  // or GCC 12 removes calls to a function that only prefetches
#endif
}

template <typename T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  explicit Buffer(std::size_t size) : size_(size) {
    if (size > std::numeric_limits<std::size_t>::max() / 2 / sizeof(T)) {
      throw std::bad_alloc();
    }
    const std::size_t bytes = size * sizeof(T);
    const bool huge = bytes >= 2 * kHugePage;
    const std::size_t whole_pages = (bytes + kHugePage - 1) / kHugePage * kHugePage;
    std::size_t room = huge ? whole_pages + kHugePage : bytes;
    storage_.reset(::operator new(room));
    void* start = storage_.get();
    if (huge) {
      prefer_huge_pages(std::align(kHugePage, whole_pages, start, room), whole_pages);
    }
    data_ = static_cast<T*>(start);
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] T* data() const { return data_; }
  T& operator[](std::size_t i) const { return data_[i]; }

 private:
  struct Release {
    void operator()(void* storage) const { ::operator delete(storage); }
  };
  std::unique_ptr<void, Release> storage_;
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

class Scratch {
 public:
  // What a frame takes is valid until the frame ends.
  class Frame {
   public:
    explicit Frame(Scratch& scratch) : scratch_(scratch), mark_(scratch.used_) {}
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    ~Frame() { scratch_.used_ = mark_; }

    template <typename T>
    T* take(std::size_t size) {
      return static_cast<T*>(scratch_.take(size * sizeof(T)));
    }

   private:
    Scratch& scratch_;
    std::size_t mark_;
  };

 private:
  void* take(std::size_t bytes);

  std::vector<Buffer<std::byte>> buffers_;
  std::size_t used_ = 0;
};

}  // namespace exactroc

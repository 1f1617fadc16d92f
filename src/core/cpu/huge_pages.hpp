#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace gridroute::detail {

inline constexpr std::size_t kHugePage = std::size_t{2} << 20;

/// A search jumps about in its large arrays, where address translation can cost more than the
/// search itself; and filling one takes less time than its page faults. This is only advice, so a
/// refusal is ignored.
inline void ask_for_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE

  if (std::align(kHugePage, kHugePage, block, bytes) == nullptr) return;
  madvise(block, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
#endif
}

/// For `std::free`.
inline void* allocate_in_huge_pages(std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (void* block = nullptr; bytes >= kHugePage) {
    if (posix_memalign(&block, kHugePage, bytes) == 0) ask_for_huge_pages(block, bytes);
    return block;
  }
#endif
  return std::malloc(bytes);
}

template <class T>
void reserve_in_huge_pages(std::vector<T>& array, std::size_t size) {
  array.reserve(size);
  ask_for_huge_pages(array.data(), size * sizeof(T));
}

}  // namespace gridroute::detail

#include "search/memory.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace gridroute::detail {

void MemoryBudget::charge(std::uint64_t bytes) {
  require(bytes);
  held_ += bytes;
  peak_ = std::max(peak_, held_);
}

void* MemoryBudget::allocate(std::size_t bytes, bool zeroed) {
  charge(bytes);
  void* const block = zeroed ? std::calloc(bytes, 1) : std::malloc(bytes);
  if (block == nullptr) {
    refund(bytes);
    throw std::bad_alloc();
  }
  return block;
}

void MemoryBudget::release(void* block, std::size_t bytes) noexcept {
  std::free(block);
  refund(bytes);
}

}  // namespace gridroute::detail

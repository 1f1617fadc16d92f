#include "search/memory.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

#include "cpu/huge_pages.hpp"

namespace gridroute::detail {

void MemoryBudget::charge(std::uint64_t bytes) {
  require(bytes);
  if (const std::uint64_t held = held_ += bytes; held > peak_)
    peak_.store(held, std::memory_order_relaxed);
}

void* MemoryBudget::allocate(std::size_t bytes, bool zeroed) {
  charge(bytes);
  // A zeroed block is often touched only here and there, and each touch would clear a huge page.
  void* const block = zeroed ? std::calloc(bytes, 1) : allocate_in_huge_pages(bytes);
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

void Arena::open_chunk(std::size_t least) {
  if (next_chunk_ == chunks_.size()) chunks_.emplace_back(*chunks_.get_allocator().budget);
  // Chunks double from 4 KiB, until each is a huge page.
  const std::size_t usual =
      next_chunk_ < 9 ? std::size_t{4096} << next_chunk_ : kHugePage - kCacheLine;
  Buffer<std::byte>& chunk = chunks_[next_chunk_++];
  chunk.ensure(std::max(usual, least), Fill::none);
  free_ = chunk.data();
  end_ = free_ + chunk.size();
}

}  // namespace gridroute::detail

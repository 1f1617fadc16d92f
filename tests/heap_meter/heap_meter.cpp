#include "heap_meter.hpp"

#include <malloc.h>

#include <algorithm>
#include <array>
#include <new>
#include <span>

namespace {

bool is_counting = false;
std::int64_t held = 0;
std::int64_t peak = 0;

/// The aligned blocks in use. The allocator counts as theirs up to a huge page that nobody touches.
std::array<std::pair<void*, std::size_t>, 4096> aligned{};

std::size_t size_of(void* block, bool forgets) {
  const bool may_be_aligned =
      block != nullptr && reinterpret_cast<std::uintptr_t>(block) % 65536 == 0;
  for (auto& [known, bytes] : std::span(aligned).first(may_be_aligned ? aligned.size() : 0)) {
    if (known != block) continue;
    if (forgets) known = nullptr;
    return bytes;
  }
  return malloc_usable_size(block);
}

void* count(void* block, std::int64_t sign) {
  if (is_counting) {
    held += sign * static_cast<std::int64_t>(size_of(block, sign < 0));
    peak = std::max(peak, held);
  }
  return block;
}

}  // namespace

// The linker sends the program's own calls here.
extern "C" {
void* __real_malloc(std::size_t bytes);
void* __real_calloc(std::size_t items, std::size_t size);
int __real_posix_memalign(void** block, std::size_t alignment, std::size_t bytes);
void __real_free(void* block);

void* __wrap_malloc(std::size_t bytes) { return count(__real_malloc(bytes), 1); }
void* __wrap_calloc(std::size_t items, std::size_t size) {
  return count(__real_calloc(items, size), 1);
}
int __wrap_posix_memalign(void** block, std::size_t alignment, std::size_t bytes) {
  const int error = __real_posix_memalign(block, alignment, bytes);
  if (error != 0 || !is_counting) return error;
  *std::ranges::find(aligned, nullptr, &std::pair<void*, std::size_t>::first) = {*block, bytes};
  count(*block, 1);
  return error;
}
void __wrap_free(void* block) { __real_free(count(block, -1)); }
}

void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
  return __wrap_malloc(bytes);
}
void* operator new(std::size_t bytes) {
  if (void* const block = __wrap_malloc(bytes)) return block;
  throw std::bad_alloc();
}
void operator delete(void* block) noexcept { __wrap_free(block); }
void operator delete(void* block, std::size_t) noexcept { __wrap_free(block); }

std::uint64_t gridroute::peak_heap_of(const std::function<void()>& work) {
  held = peak = 0;
  aligned = {};
  is_counting = true;
  work();
  is_counting = false;
  return static_cast<std::uint64_t>(peak);
}

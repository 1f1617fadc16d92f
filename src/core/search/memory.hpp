// Scratch memory, all of it counted against the solver's limit.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

namespace gridroute::detail {

/// Thrown where the limit is reached. The solver turns it into a LimitError with advice.
struct OutOfBudget {};

/// The threads of one search may share it.
class MemoryBudget {
 public:
  explicit MemoryBudget(std::uint64_t limit) : limit_(limit) {}

  [[nodiscard]] std::uint64_t limit() const { return limit_; }
  [[nodiscard]] std::uint64_t aside() const { return set_aside_; }
  [[nodiscard]] std::uint64_t held() const { return held_; }
  [[nodiscard]] std::uint64_t peak() const { return peak_; }
  void restart_peak() { peak_.store(held_, std::memory_order_relaxed); }

  /// How much more would fit.
  [[nodiscard]] std::uint64_t room() const { return limit_ - std::min(held_ + set_aside_, limit_); }
  /// Throws OutOfBudget unless `bytes` more would fit.
  void require(std::uint64_t bytes) const {
    if (bytes > room()) throw OutOfBudget{};
  }
  /// Leaves so much of the limit to somebody else.
  void set_aside(std::uint64_t bytes) { set_aside_ = bytes; }
  void charge(std::uint64_t bytes);
  void refund(std::uint64_t bytes) noexcept { held_ -= bytes; }

  /// Memory for `release`. Large zeroed blocks cost nothing until they are touched.
  [[nodiscard]] void* allocate(std::size_t bytes, bool zeroed);
  void release(void* block, std::size_t bytes) noexcept;

 private:
  std::uint64_t limit_;
  std::uint64_t set_aside_ = 0;
  std::atomic<std::uint64_t> held_ = 0;
  std::atomic<std::uint64_t> peak_ = 0;
};

template <class T>
struct BudgetAllocator {
  using value_type = T;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  // Implicit, so that a container is built straight from a budget.
  BudgetAllocator(MemoryBudget& source) : budget(&source) {}
  template <class Other>
  BudgetAllocator(const BudgetAllocator<Other>& other) : budget(other.budget) {}

  T* allocate(std::size_t count) { return static_cast<T*>(budget->allocate(bytes(count), false)); }
  void deallocate(T* block, std::size_t count) noexcept { budget->release(block, bytes(count)); }
  friend bool operator==(const BudgetAllocator&, const BudgetAllocator&) = default;

  MemoryBudget* budget;

 private:
  // NOLINTNEXTLINE(bugprone-sizeof-expression): T may well be a pointer.
  static std::size_t bytes(std::size_t count) { return count * sizeof(T); }
};

template <class T>
using Vector = std::vector<T, BudgetAllocator<T>>;

inline constexpr std::size_t kCacheLine = 64;

enum class Fill : bool { none, zeros };

/// An array of plain data, aligned to a cache line, that never copies itself to grow.
template <class T>
class Buffer {
 public:
  explicit Buffer(MemoryBudget& budget) : budget_(&budget) {}
  Buffer(MemoryBudget& budget, std::size_t size, Fill fill) : budget_(&budget) {
    ensure(size, fill);
  }
  Buffer(Buffer&& other) noexcept : budget_(other.budget_) { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() { release(); }

  /// Makes room for `size` elements. If that takes a new block, the old contents are lost.
  void ensure(std::size_t size, Fill fill) {
    if (size <= size_) return;
    release();
    block_ = budget_->allocate(bytes(size), fill == Fill::zeros);
    void* aligned = block_;
    std::size_t space = bytes(size);
    data_ = static_cast<T*>(std::align(kCacheLine, space - kCacheLine, aligned, space));
    size_ = size;
  }

  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  T& operator[](std::size_t index) const { return data_[index]; }

  void swap(Buffer& other) noexcept {
    std::swap(budget_, other.budget_);
    std::swap(block_, other.block_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
  }

 private:
  // NOLINTNEXTLINE(bugprone-sizeof-expression): T may well be a pointer.
  static std::size_t bytes(std::size_t size) { return size * sizeof(T) + kCacheLine; }

  void release() noexcept {
    if (block_ != nullptr) budget_->release(block_, bytes(size_));
    block_ = data_ = nullptr;
    size_ = 0;
  }

  MemoryBudget* budget_;
  void* block_ = nullptr;
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

/// Hands out pieces that never move, and takes them all back at once.
class Arena {
 public:
  explicit Arena(MemoryBudget& budget) : chunks_(budget) {}

  /// Uninitialised, and aligned to a cache line.
  template <class T>
  [[nodiscard]] T* take(std::size_t count = 1) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may well be a pointer.
    const std::size_t bytes = (count * sizeof(T) + 63) & ~std::size_t{63};
    if (bytes > static_cast<std::size_t>(end_ - free_)) open_chunk(bytes);
    return reinterpret_cast<T*>(std::exchange(free_, free_ + bytes));
  }
  /// Keeps the memory.
  void clear() {
    next_chunk_ = 0;
    free_ = end_ = nullptr;
  }

 private:
  void open_chunk(std::size_t least);

  Vector<Buffer<std::byte>> chunks_;
  std::size_t next_chunk_ = 0;
  std::byte* free_ = nullptr;
  std::byte* end_ = nullptr;
};

/// An append-only sequence in chunks, so that a long one wastes nothing on doubling.
template <class T>
class Log {
 public:
  explicit Log(MemoryBudget& budget) : arena_(budget) {}

  /// Returns the entry's index.
  std::uint32_t append(const T& entry) {
    if (size_ == chunks_.size() * kChunk) grow();
    (*this)[size_] = entry;
    return size_++;
  }
  T& operator[](std::uint32_t index) const { return chunks_[index / kChunk][index % kChunk]; }
  [[nodiscard]] std::uint32_t size() const { return size_; }
  /// Keeps the memory.
  void clear() { size_ = 0; }

 private:
  static constexpr std::uint32_t kChunk = 1024;

  [[gnu::noinline]] void grow() {
    if (size_ >= UINT32_MAX - kChunk) throw OutOfBudget{};
    chunks_.push_back(arena_.take<T>(kChunk));
  }

  Arena arena_;
  std::vector<T*> chunks_;
  std::uint32_t size_ = 0;
};

}  // namespace gridroute::detail

// Memory for only those blocks of the map that a query touches.
#pragma once

#include <bit>
#include <cstddef>

#include <gridroute/grid.hpp>

#include "search/memory.hpp"

namespace gridroute::detail::jump {

inline constexpr int kBlockBits = 6;
inline constexpr int kBlockSide = 1 << kBlockBits;

/// Where `cell` lies in its block.
constexpr Cell in_block(Cell cell) {
  return {cell.row & (kBlockSide - 1), cell.col & (kBlockSide - 1)};
}

/// A pointer for each block, and for a frame of blocks round the map. All start as null, and
/// starting afresh costs only those that were set.
template <class T>
class Directory {
 public:
  using Place = std::ptrdiff_t;

  explicit Directory(MemoryBudget& budget) : entries_(budget), used_(budget) {}

  void restart(const Grid& grid) {
    for (const Place place : used_) entries_[place] = nullptr;
    used_.clear();
    const auto framed = [](int side) { return (side - 1) / kBlockSide + 3; };
    stride_ = framed(grid.cols());
    entries_.ensure(framed(grid.rows()) * stride_, Fill::zeros);
  }

  [[nodiscard]] Place place_of(Cell cell) const {
    return ((cell.row >> kBlockBits) + 1) * stride_ + (cell.col >> kBlockBits) + 1;
  }
  /// The block's top left cell.
  [[nodiscard]] Cell origin(Place place) const {
    return {static_cast<int>(place / stride_ - 1) * kBlockSide,
            static_cast<int>(place % stride_ - 1) * kBlockSide};
  }
  [[nodiscard]] Place beside(Place place, Cell offset) const {
    return place + offset.row * stride_ + offset.col;
  }

  T* operator[](Place place) const { return entries_[place]; }
  T& set(Place place, T& value) {
    used_.push_back(place);
    entries_[place] = &value;
    return value;
  }

 private:
  Buffer<T*> entries_;
  Vector<Place> used_;
  std::ptrdiff_t stride_ = 0;
};

/// Hands out uninitialised objects that stay where they are.
template <class T>
class Pool {
 public:
  explicit Pool(MemoryBudget& budget) : budget_(budget), chunks_(budget) {}

  /// Keeps the memory.
  void clear() { taken_ = 0; }
  [[nodiscard]] std::size_t size() const { return taken_; }

  T& take() {
    if (taken_ == chunks_.size() * kChunk) chunks_.emplace_back(budget_, kChunk, Fill::none);
    const std::size_t index = taken_++;
    return chunks_[index / kChunk][index % kChunk];
  }

 private:
  static constexpr std::size_t kChunk = std::bit_floor((std::size_t{16} << 10) / sizeof(T));

  MemoryBudget& budget_;
  Vector<Buffer<T>> chunks_;
  std::size_t taken_ = 0;
};

}  // namespace gridroute::detail::jump

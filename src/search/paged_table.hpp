// A dense table over (plane, cell) that holds memory only where a search has been.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <gridroute/grid.hpp>

#include "search/memory.hpp"

namespace gridroute::detail {

/// Each plane is cut into near-square pages, allocated on first write. Every value starts as zero,
/// and starting afresh costs only the pages that were used.
template <class T, int PageBits = 10>
class PagedTable {
 public:
  explicit PagedTable(MemoryBudget& budget) : budget_(budget), pages_(budget), used_(budget) {}

  void reset(int rows, int cols) {
    for (const Used& used : used_) pages_[used.slot] = nullptr;
    used_.clear();
    filled_ = 0;
    const auto bits = [](int side) { return static_cast<int>(std::bit_width(side - 1U)); };
    row_bits_ = std::min(bits(rows), std::max(PageBits / 2, PageBits - bits(cols)));
    col_bits_ = std::min(bits(cols), PageBits - row_bits_);
    pages_across_ = static_cast<std::size_t>((cols - 1) >> col_bits_) + 1;
    pages_per_plane_ = (static_cast<std::size_t>((rows - 1) >> row_bits_) + 1) * pages_across_;
  }

  /// Makes planes 0 to `count - 1` usable.
  void ensure_planes(std::size_t count) {
    const std::size_t slots = count * pages_per_plane_;
    if (slots <= pages_.size()) return;
    pages_.ensure(std::max(slots, 2 * pages_.size()), Fill::zeros);
    for (const Used& used : used_) pages_[used.slot] = used.page;
  }

  [[nodiscard]] T get(std::uint32_t plane, Cell cell) const {
    const T* const page = pages_[slot_of(plane, cell)];
    return page == nullptr ? T{} : page[place_in_page(cell)];
  }

  T& at(std::uint32_t plane, Cell cell) {
    const std::size_t slot = slot_of(plane, cell);
    if (pages_[slot] == nullptr) add_page(slot);
    return pages_[slot][place_in_page(cell)];
  }

 private:
  static constexpr std::size_t kChunk = std::size_t{1} << PageBits;

  struct Used {
    std::size_t slot;
    T* page;
  };

  [[nodiscard]] std::size_t slot_of(std::uint32_t plane, Cell cell) const {
    return plane * pages_per_plane_ +
           static_cast<std::size_t>(cell.row >> row_bits_) * pages_across_ +
           static_cast<std::size_t>(cell.col >> col_bits_);
  }
  [[nodiscard]] int place_in_page(Cell cell) const {
    return (cell.row & ((1 << row_bits_) - 1)) << col_bits_ | (cell.col & ((1 << col_bits_) - 1));
  }

  [[gnu::noinline]] void add_page(std::size_t slot) {
    if (filled_ == chunks_.size() * kChunk) chunks_.emplace_back(budget_, kChunk, Fill::none);
    T* const page = &chunks_[filled_ / kChunk][filled_ % kChunk];
    const std::size_t size = std::size_t{1} << (row_bits_ + col_bits_);
    std::fill_n(page, size, T{});
    used_.push_back({slot, page});
    filled_ += size;
    pages_[slot] = page;
  }

  MemoryBudget& budget_;
  Buffer<T*> pages_;
  Vector<Used> used_;
  std::vector<Buffer<T>> chunks_;
  std::size_t filled_ = 0;
  int row_bits_ = 0;
  int col_bits_ = 0;
  std::size_t pages_across_ = 0;
  std::size_t pages_per_plane_ = 0;
};

}  // namespace gridroute::detail

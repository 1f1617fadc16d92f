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

/// The map is cut into near-square pages, allocated on first write. Every value starts as zero,
/// and starting afresh costs only the pages that were used.
template <class T, int PageBits = 10>
class PagedTable {
 public:
  explicit PagedTable(MemoryBudget& budget) : budget_(budget), pages_(budget), used_(budget) {}

  /// Planes that a search uses together, such as a cell's headings, should share cache lines. So
  /// they lie side by side, in groups of 2^`group_bits` that begin at plane 1.
  void reset(int rows, int cols, int group_bits = 0) {
    for (const Used& used : used_) pages_[used.slot] = nullptr;
    used_.clear();
    next_chunk_ = 0;
    free_ = chunk_end_ = nullptr;
    const auto bits = [](int side) { return static_cast<int>(std::bit_width(side - 1U)); };
    const int cell_bits = PageBits - group_bits;
    group_bits_ = group_bits;
    group_mask_ = (1U << group_bits) - 1;
    row_bits_ = std::min(bits(rows), std::max(cell_bits / 2, cell_bits - bits(cols)));
    col_bits_ = std::min(bits(cols), cell_bits - row_bits_);
    pages_across_ = static_cast<std::size_t>((cols - 1) >> col_bits_) + 1;
    pages_per_group_ = (static_cast<std::size_t>((rows - 1) >> row_bits_) + 1) * pages_across_;
    ensure_plane(0);
  }

  /// Makes the planes up to `last` usable.
  void ensure_plane(std::uint32_t last) {
    const std::size_t slots = (group_of(last) + 1) * pages_per_group_;
    if (slots <= pages_.size()) return;
    pages_.ensure(std::max(slots, 2 * pages_.size()), Fill::zeros);
    for (const Used& used : used_) pages_[used.slot] = used.page;
  }

  [[nodiscard]] T get(std::uint32_t plane, Cell cell) const {
    const T* const page = pages_[slot_of(plane, cell)];
    return page == nullptr ? T{} : page[place_in_page(plane, cell)];
  }

  T& at(std::uint32_t plane, Cell cell) {
    const std::size_t slot = slot_of(plane, cell);
    if (pages_[slot] == nullptr) add_page(slot);
    return pages_[slot][place_in_page(plane, cell)];
  }

 private:
  struct Used {
    std::size_t slot;
    T* page;
  };

  [[nodiscard]] std::size_t group_of(std::uint32_t plane) const {
    return plane == 0 ? 0 : (plane + group_mask_) >> group_bits_;
  }
  [[nodiscard]] std::size_t slot_of(std::uint32_t plane, Cell cell) const {
    return group_of(plane) * pages_per_group_ +
           static_cast<std::size_t>(cell.row >> row_bits_) * pages_across_ +
           static_cast<std::size_t>(cell.col >> col_bits_);
  }
  [[nodiscard]] std::uint32_t place_in_page(std::uint32_t plane, Cell cell) const {
    const auto place = static_cast<std::uint32_t>((cell.row & ((1 << row_bits_) - 1)) << col_bits_ |
                                                  (cell.col & ((1 << col_bits_) - 1)));
    return place << group_bits_ | (plane & group_mask_);
  }

  [[gnu::noinline]] void add_page(std::size_t slot) {
    if (free_ == chunk_end_) open_next_chunk();
    const std::size_t size = std::size_t{1} << (row_bits_ + col_bits_ + group_bits_);
    T* const page = std::exchange(free_, free_ + size);
    std::fill_n(page, size, T{});
    used_.push_back({slot, page});
    pages_[slot] = page;
  }

  /// Chunks double in size every few times, until they are large enough for huge pages.
  void open_next_chunk() {
    if (next_chunk_ == chunks_.size()) {
      const std::size_t doublings = std::min<std::size_t>(chunks_.size() / 2, 11);
      chunks_.emplace_back(budget_, std::size_t{1} << (PageBits + doublings), Fill::none);
    }
    const Buffer<T>& chunk = chunks_[next_chunk_++];
    free_ = chunk.data();
    chunk_end_ = free_ + chunk.size();
  }

  MemoryBudget& budget_;
  Buffer<T*> pages_;
  Vector<Used> used_;
  std::vector<Buffer<T>> chunks_;
  std::size_t next_chunk_ = 0;
  T* free_ = nullptr;
  T* chunk_end_ = nullptr;
  int row_bits_ = 0;
  int col_bits_ = 0;
  int group_bits_ = 0;
  std::uint32_t group_mask_ = 0;
  std::size_t pages_across_ = 0;
  std::size_t pages_per_group_ = 0;
};

}  // namespace gridroute::detail

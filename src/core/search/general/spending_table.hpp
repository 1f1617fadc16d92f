// For each (mode, cell), the least that any settled arrival had spent.
#pragma once

#include <cstdint>

#include "search/paged_table.hpp"

namespace gridroute::detail {

/// The general search waits mostly for this table, so it takes a byte a state where that will do.
class SpendingTable {
 public:
  explicit SpendingTable(MemoryBudget& budget) : narrow_(budget), wide_(budget) {}

  /// No arrival will have spent more than `most`. See PagedTable for `group_bits`.
  void reset(const Grid& grid, std::uint32_t most, int group_bits) {
    is_narrow_ = most < UINT8_MAX;
    if (is_narrow_) {
      narrow_.reset(grid.rows(), grid.cols(), group_bits);
    } else {
      wide_.reset(grid.rows(), grid.cols(), group_bits);
    }
  }

  void ensure_plane(std::uint32_t last) {
    is_narrow_ ? narrow_.ensure_plane(last) : wide_.ensure_plane(last);
  }

  /// Whether an arrival that spent at most `spent` has been settled.
  [[nodiscard]] bool has(std::uint32_t plane, Cell cell, std::uint32_t spent) const {
    return is_narrow_ ? narrow_.get(plane, cell) >= UINT8_MAX - spent
                      : wide_.get(plane, cell) >= UINT32_MAX - spent;
  }

  void settle(std::uint32_t plane, Cell cell, std::uint32_t spent) {
    if (is_narrow_) {
      narrow_.at(plane, cell) = static_cast<std::uint8_t>(UINT8_MAX - spent);
    } else {
      wide_.at(plane, cell) = UINT32_MAX - spent;
    }
  }

 private:
  /// Both hold complements, so that an unreached state's zero is the worst.
  PagedTable<std::uint8_t, 12> narrow_;
  PagedTable<std::uint32_t> wide_;
  bool is_narrow_ = true;
};

}  // namespace gridroute::detail

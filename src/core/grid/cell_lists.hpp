// A list for each of a few cells, in little memory for the others.

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace gridroute::detail {

/// A cell is its number, counting row by row.
template <class Item>
class CellLists {
 public:
  [[nodiscard]] std::span<const Item> at(std::size_t cell) const {
    if (cell / kRun >= pages_by_run_.size()) return {};
    return lists_[pages_[pages_by_run_[cell / kRun]][cell % kRun]];
  }

  std::vector<Item>& edit(std::size_t cell) {
    if (pages_.empty()) {
      pages_.emplace_back();
      lists_.emplace_back();
    }
    if (cell / kRun >= pages_by_run_.size()) pages_by_run_.resize(cell / kRun + 1);
    const std::uint32_t page = own(pages_by_run_[cell / kRun], pages_);
    return lists_[own(pages_[page][cell % kRun], lists_)];
  }

  /// Calls `visit(cell)` in order, for each whose list is not empty.
  template <class Visit>
  void for_each_cell(Visit visit) const {
    for (std::size_t run = 0; run < pages_by_run_.size(); ++run) {
      for (std::size_t cell = run * kRun; pages_by_run_[run] != 0 && cell < (run + 1) * kRun;
           ++cell) {
        if (!at(cell).empty()) visit(cell);
      }
    }
  }

  /// All that there are, in no order.
  [[nodiscard]] std::span<std::vector<Item>> lists() { return lists_; }

 private:
  static constexpr std::size_t kRun = 64;

  /// Number 0 is the empty one, which all share until they are edited.
  template <class Things>
  static std::uint32_t own(std::uint32_t& number, Things& things) {
    if (number != 0) return number;
    things.emplace_back();
    return number = static_cast<std::uint32_t>(things.size() - 1);
  }

  std::vector<std::uint32_t> pages_by_run_;
  std::vector<std::array<std::uint32_t, kRun>> pages_;
  std::vector<std::vector<Item>> lists_;
};

}  // namespace gridroute::detail

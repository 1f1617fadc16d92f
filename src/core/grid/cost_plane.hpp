// The cost of each cell, and enough of a summary that no query has to scan them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "grid/box.hpp"
#include "grid/reals.hpp"

namespace gridroute::detail {

struct GridData;

/// Whole numbers and halves below this are exact in a double.
inline constexpr double kMaxExactCost = 0x1p52;

/// For a cost or a time. Infinity counts as whole, as nothing is ever added to it.
inline bool is_fraction(double value) {
  return value < kMaxExactCost ? (value + kMaxExactCost) - kMaxExactCost != value
                               : value != kInfinity;
}

/// The open cells and doors of one class of cost.
struct Tally {
  std::uint32_t cells = 0;
  /// None of them costs less.
  double least = 0;
  Box box{};
};

/// It holds nothing while every cost is 1, then bytes while they fit, then real numbers.
class CostPlane {
 public:
  CostPlane(int rows, int cols)
      : size_(static_cast<std::size_t>(rows) * static_cast<std::size_t>(cols)) {}

  /// At most one of these is not null, and neither if every cost is 1.
  [[nodiscard]] const std::uint8_t* bytes() const {
    return costly_cells_ == 0 || bytes_.empty() ? nullptr : bytes_.data();
  }
  [[nodiscard]] RealsView reals() const { return costly_cells_ == 0 ? RealsView{} : reals_.view(); }
  [[nodiscard]] double at(std::size_t offset) const {
    return !bytes_.empty() ? bytes_[offset] : reals_.view() ? reals_.view()[offset] : 1;
  }
  /// From the cheapest class up; empty if every cost has always been 1.
  [[nodiscard]] std::span<const Tally> tallies() const { return tallies_; }
  /// How many cells do not cost 1.
  [[nodiscard]] std::size_t costly_cells() const { return costly_cells_; }
  [[nodiscard]] bool has_fractions() const { return fractions_ != 0; }
  /// Bounds, which may be loose once cells have been changed.
  [[nodiscard]] double dearest() const { return costly_cells_ == 0 ? 1 : dearest_; }
  [[nodiscard]] double cheapest() const;
  [[nodiscard]] double cheapest_wall() const { return costly_cells_ == 0 ? 1 : cheapest_wall_; }

  /// Call it before the cell's terrain changes in `grid`.
  void set(const GridData& grid, Cell cell, Terrain terrain, double cost);

  /// For a reader that writes digits as the costs of open cells itself, and then calls `recount`.
  /// All 1 at first.
  [[nodiscard]] std::uint8_t* bytes_to_fill();
  void recount(const GridData& grid);

  /// Takes a cost for each cell of a grid that is all open, and makes the infinite ones solid.
  template <class Number>
  void fill(GridData& grid, std::span<const Number> costs);

 private:
  [[nodiscard]] std::size_t class_of(double cost) const;
  /// `reals_` must have begun.
  void widen();
  void add_to_tally(const Box& box, double least, std::size_t cells);

  std::size_t size_;
  std::vector<std::uint8_t> bytes_;
  Reals reals_;
  std::vector<Tally> tallies_;
  std::size_t costly_cells_ = 0;
  std::size_t fractions_ = 0;
  double dearest_ = 1;
  double cheapest_wall_ = 1;
  /// All costs from here up are one class.
  double ceiling_ = kInfinity;
};

/// Throws InputError unless `value` is 0 or more, and finite if it has to be.
void require_amount(const char* what, Cell cell, double value, bool may_be_infinite);

}  // namespace gridroute::detail

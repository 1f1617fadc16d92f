// A map as a file's expressions see it: its cells as they were written, its fields and its lists.
#pragma once

#include <algorithm>
#include <cmath>
#include <gridroute/solve.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/scan.hpp"
#include "language/expression.hpp"

namespace gridroute::language {

/// What a cell off the map comes to, and an item past the end of a list.
inline constexpr int kOffMap = -1;

/// The cells of a map as they were written. With neither part, each cell is its cost.
struct WrittenCells {
  core::CharBlock block{};
  /// Row by row, if any cell is a number past 0 to 9; NaN where the character counts.
  std::span<const double> numbers{};

  [[nodiscard]] bool is_number(Cell cell) const {
    return !numbers.empty() && !std::isnan(numbers[index_of(cell)]);
  }
  [[nodiscard]] double value_at(Cell cell) const {
    return is_number(cell) ? numbers[index_of(cell)]
                           : static_cast<double>(value_of(block.row(cell.row)[cell.col]));
  }

 private:
  [[nodiscard]] std::size_t index_of(Cell cell) const {
    return static_cast<std::size_t>(cell.row) * block.cols + cell.col;
  }
};

/// As an expression holds it: infinity is the largest number.
template <class Number>
[[nodiscard]] Number number_of(double value) {
  if (std::abs(value) < 0x1p63) return static_cast<Number>(value);
  return static_cast<Number>(value > 0 ? kEndless : -kEndless);
}

/// A number for each cell.
struct Plane {
  std::vector<double> values;
  double off_map = kInfinity;

  [[nodiscard]] double at(std::int64_t index) const { return index < 0 ? off_map : values[index]; }
};

/// A cell goes by its index, row by row, which is -1 off the map. A copy is cheap.
class World {
 public:
  /// Keeps a copy of the cells. Throws InputError if a number could be taken for one of the
  /// `quoted` characters, and as the limits say.
  World(const Grid& map, const WrittenCells& written, std::string_view quoted,
        const Limits& limits);

  Grid grid;
  /// The number of the first row and column.
  int first = 1;
  /// From one floor to the next, the solid row between them included; 0 on a map of one floor.
  int floor_rows = 0;
  /// Whether any number of a cell or a field needs RealValues.
  bool has_fractions = false;
  /// The first is for `distance`, and the others are the file's fields.
  std::vector<std::shared_ptr<const Plane>> planes{nullptr};
  /// By slot, all the numbers that a list has under that name.
  std::shared_ptr<const std::vector<std::vector<std::int64_t>>> columns;

  [[nodiscard]] std::size_t size() const {
    return static_cast<std::size_t>(grid.rows()) * grid.cols();
  }
  [[nodiscard]] std::int64_t index_of(Cell cell) const {
    return std::int64_t{cell.row} * grid.cols() + cell.col;
  }
  /// For a place as the file numbers it.
  [[nodiscard]] std::int64_t index_of(std::int64_t row, std::int64_t col) const {
    if (row < first || col < first || row - first >= grid.rows() || col - first >= grid.cols())
      return -1;
    return (row - first) * grid.cols() + col - first;
  }
  [[nodiscard]] Cell cell_at(std::int64_t index) const {
    return {static_cast<int>(index / grid.cols()), static_cast<int>(index % grid.cols())};
  }

  [[nodiscard]] double value_at(std::int64_t index) const {
    if (index < 0) return kOffMap;
    return is_number(index) ? cells_->numbers[index]
                            : static_cast<double>(value_of(cells_->characters[index]));
  }
  [[nodiscard]] bool is_number(std::int64_t index) const {
    return !cells_->numbers.empty() && !std::isnan(cells_->numbers[index]);
  }
  /// As it was written.
  [[nodiscard]] std::string text_at(std::int64_t index) const;
  [[nodiscard]] bool is_open(std::int64_t index) const {
    return index >= 0 && grid.terrain(cell_at(index)) == Terrain::open;
  }
  [[nodiscard]] bool is_border(std::int64_t index) const;
  /// For trying another character in a cell. Copies change too.
  void rewrite(std::int64_t index, char character, double number);

  /// Calls `visit(cell, index)` for all but the rows between floors.
  template <class Visit>
  void for_each_cell(Visit visit) const {
    for (int row = 0, cols = grid.cols(); row < grid.rows(); ++row) {
      if (floor_rows > 0 && (row + 1) % floor_rows == 0) continue;
      for (int col = 0; col < cols; ++col) visit(Cell{row, col}, std::int64_t{row} * cols + col);
    }
  }

  template <class Number>
  void stand_on(Cell cell, ValuesOf<Number>& values) const {
    values[kRow] = cell.row + first;
    values[kCol] = cell.col + first;
  }

 private:
  struct Cells {
    std::string characters;
    std::vector<double> numbers;
  };
  std::shared_ptr<Cells> cells_ = std::make_shared<Cells>();
};

/// Some cells of a map: those that meet a condition, or else the one at a row and a column.
struct Spots {
  Expression first{};
  std::optional<Expression> col{};

  [[nodiscard]] Slots reads() const { return first.reads() | (col ? col->reads() : 0); }
  /// Row by row, whether each cell is among them.
  [[nodiscard]] std::vector<std::uint8_t> mask(const Values& values, const World& world) const;
  /// In reading order.
  [[nodiscard]] std::vector<Cell> cells(const Values& values, const World& world) const;
};

/// The value of an expression that is about no one cell.
[[nodiscard]] std::int64_t worked_out(const Expression& expression, const Values& values,
                                      const World* world);

}  // namespace gridroute::language

// How a map's cells lie to each other under some rules: their shape, the edges that wrap, and the
// cells that a walker covers.
//
// A *way* is an offset as in a Move, which is the same from every cell. On hexagons the offset that
// it comes to depends on whether the walker's row or column is a shifted one.

#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <gridroute/grid.hpp>
#include <utility>
#include <vector>

namespace gridroute::core {

class Lattice {
 public:
  /// Plain squares.
  Lattice() = default;
  /// The rules must be valid for the grid, or the walker is cut to the map's size.
  Lattice(const Grid& grid, const Rules& rules)
      : size_{grid.rows(), grid.cols()},
        body_{static_cast<int>(std::clamp<std::int64_t>(rules.walker_size.rows, 1, size_.row)),
              static_cast<int>(std::clamp<std::int64_t>(rules.walker_size.cols, 1, size_.col))},
        shape_(rules.shape),
        wrap_(rules.wrap) {}

  [[nodiscard]] Cell size() const { return size_; }
  /// The walker's rows and columns.
  [[nodiscard]] Cell body() const { return body_; }
  [[nodiscard]] CellShape shape() const { return shape_; }
  [[nodiscard]] bool is_hexagonal() const { return shape_ != CellShape::square; }
  [[nodiscard]] bool shifts_rows() const { return is_hexagonal() && !shifts_cols(); }
  [[nodiscard]] bool shifts_cols() const { return shape_ >= CellShape::hex_odd_q; }
  [[nodiscard]] bool wraps() const { return wrap_ != Wrap::none; }
  /// Whether the last row leads on to the first; and the same for the columns.
  [[nodiscard]] bool wraps_rows() const { return wrap_ == Wrap::y || wrap_ == Wrap::both; }
  [[nodiscard]] bool wraps_cols() const { return wrap_ == Wrap::x || wrap_ == Wrap::both; }
  [[nodiscard]] bool is_plain() const { return !is_hexagonal() && !wraps(); }

  [[nodiscard]] bool is_shifted(Cell cell) const {
    const bool is_odd = ((shifts_cols() ? cell.col : cell.row) & 1) != 0;
    return is_hexagonal() &&
           is_odd == (shape_ == CellShape::hex_odd_r || shape_ == CellShape::hex_odd_q);
  }
  /// Whether it leads from a shifted line to one that is not, and the reverse.
  [[nodiscard]] bool crosses_lines(Cell way) const {
    return is_hexagonal() && ((shifts_cols() ? way.col : way.row) & 1) != 0;
  }
  /// No hexagon lies straight across from one in the next line.
  [[nodiscard]] bool has_way(Cell way) const {
    return !crosses_lines(way) || (shifts_cols() ? way.row : way.col) != 0;
  }
  [[nodiscard]] Cell offset_of(Cell way, bool from_shifted) const {
    int& along = shifts_cols() ? way.row : way.col;
    if (crosses_lines(way)) along += int{from_shifted} - int{along > 0};
    return way;
  }
  [[nodiscard]] Cell way_of(Cell offset, bool from_shifted) const {
    int& along = shifts_cols() ? offset.row : offset.col;
    if (crosses_lines(offset)) along += int{along >= int{from_shifted}} - int{from_shifted};
    return offset;
  }
  /// On hexagons, the one exit that a move to a neighbour needs.
  [[nodiscard]] Direction exit_for(Cell way) const {
    if (shifts_cols() ? way.col == 0 : way.row != 0)
      return way.row < 0 ? Direction::up : Direction::down;
    return way.col < 0 ? Direction::left : Direction::right;
  }

  /// The ways to the cells that share a side with one.
  [[nodiscard]] std::vector<Cell> sides() const {
    std::vector<Cell> ways{{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
    if (is_hexagonal()) ways.insert(ways.end(), {{1, 1}, {-1, -1}, {1, -1}, {-1, 1}});
    std::erase_if(ways, [&](Cell way) { return !has_way(way); });
    return ways;
  }

  /// It stays off the map past an edge that does not wrap.
  [[nodiscard]] Cell wrapped(Cell cell) const {
    if (!wraps()) return cell;
    return {wraps_rows() ? around(cell.row, size_.row) : cell.row,
            wraps_cols() ? around(cell.col, size_.col) : cell.col};
  }
  [[nodiscard]] Cell moved(Cell cell, Cell way) const {
    const Cell offset = offset_of(way, is_shifted(cell));
    return wrapped({cell.row + offset.row, cell.col + offset.col});
  }
  /// The shortest offset from one cell to the other, which may cross an edge.
  [[nodiscard]] Cell offset_between(Cell from, Cell to) const {
    const auto shorter = [](int gap, int side, bool may_wrap) {
      return !may_wrap || 2 * std::abs(gap) <= side ? gap : gap < 0 ? gap + side : gap - side;
    };
    return {shorter(to.row - from.row, size_.row, wraps_rows()),
            shorter(to.col - from.col, size_.col, wraps_cols())};
  }
  [[nodiscard]] Cell way_between(Cell from, Cell to) const {
    return way_of(offset_between(from, to), is_shifted(from));
  }
  /// The square of the distance between two centres as the crow flies, times four.
  [[nodiscard]] std::int64_t flight(Cell from, Cell to) const {
    Cell gap = offset_between(from, to);
    if (shifts_cols()) std::swap(gap.row, gap.col);
    std::int64_t halves = std::abs(2 * gap.col + int{is_shifted(to)} - int{is_shifted(from)});
    if (shifts_cols() ? wraps_rows() : wraps_cols())
      halves = std::min(halves, 2 * std::int64_t{shifts_cols() ? size_.row : size_.col} - halves);
    return halves * halves + (is_hexagonal() ? 3 : 4) * std::int64_t{gap.row} * gap.row;
  }

  /// Calls `visit(cell)` for each cell that the walker covers at a place, on the map or not.
  template <class Visit>
  void for_each_covered(Cell place, Visit visit) const {
    for (int row = 0; row < body_.row; ++row) {
      for (int col = 0; col < body_.col; ++col) visit(wrapped({place.row + row, place.col + col}));
    }
  }
  /// The same for each place on the map from which it would cover the cell.
  template <class Visit>
  void for_each_place_on(Cell cell, Visit visit) const {
    for_each_covered({cell.row - body_.row + 1, cell.col - body_.col + 1}, [&](Cell place) {
      if (place.row >= 0 && place.col >= 0) visit(place);
    });
  }

 private:
  static int around(int at, int side) {
    return at >= 0 && at < side ? at : (at % side + side) % side;
  }

  Cell size_;
  Cell body_{1, 1};
  CellShape shape_ = CellShape::square;
  Wrap wrap_ = Wrap::none;
};

}  // namespace gridroute::core

// A map's cells as a file's moves see them, sorted by all that those can tell of them.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <gridroute/custom_rule.hpp>
#include <gridroute/solve.hpp>

#include "core/lattice.hpp"
#include "core/scan.hpp"
#include "language/state_machine.hpp"

namespace gridroute::language {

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

struct CellSort {
  /// That of any one cell of the sort.
  double value = 0;
  /// A door counts as open.
  Terrain terrain = Terrain::open;
  /// Bit i: the i-th of the lookouts fails between this cell and the next.
  std::uint64_t halts = 0;
};

/// The `while` of a slide that goes one way, if it reads the cell ahead.
struct Lookout {
  const Expression* goes_on = nullptr;
  Cell offset{};
};

/// 1 right, 2 left, 3 down, 4 up; 0 for an offset that is along neither axis.
[[nodiscard]] constexpr int way_of(Cell offset) {
  if ((offset.row == 0) == (offset.col == 0)) return 0;
  return offset.row == 0 ? (offset.col > 0 ? 1 : 2) : offset.row > 0 ? 3 : 4;
}

template <class Number>
void set_move(ValuesOf<Number>& values, Cell offset, double from, double to) {
  values[kWay] = way_of(offset);
  values[kDr] = offset.row;
  values[kDc] = offset.col;
  values[kFrom] = static_cast<Number>(from);
  values[kTo] = static_cast<Number>(to);
}

template <class Number>
[[nodiscard]] Number result_of(const Expression& expression, const ValuesOf<Number>& values) {
  if constexpr (std::is_same_v<Number, double>) {
    return expression.real(values);
  } else {
    return expression(values);
  }
}

class CellSorts {
 public:
  /// For moves that read no cell.
  CellSorts() = default;
  /// Keeps a copy of the cells. Throws InputError if a number could be taken for a character that
  /// the machine quotes, and as the limits say.
  CellSorts(const StateMachine& machine, const Grid& grid, const WrittenCells& written,
            const Limits& limits);

  /// Sorts the cells by these expressions, in which only the `fixed` names are the same at every
  /// move. Past kMaxCellClasses sorts it gives up.
  template <class Number>
  void sort(std::span<const Expression* const> readers, std::vector<Lookout> lookouts,
            const core::Lattice& lattice, ValuesOf<Number> values, Slots fixed,
            const Limits& limits);

  /// Whether any cell's number needs RealValues.
  [[nodiscard]] bool has_fractions() const { return has_fractions_; }
  /// If not, the rule works its charges out for the cells themselves.
  [[nodiscard]] bool fit_table() const { return !sorts_.empty(); }
  [[nodiscard]] CellClasses classes(bool matter_when_left) const {
    return {classes_, classes_.empty() ? 0 : static_cast<int>(sorts_.size()), matter_when_left};
  }
  /// Unless the sorts fit the table, this has no `halts`.
  [[nodiscard]] CellSort of(Cell cell, int its_class) const {
    return fit_table() ? sorts_[its_class] : CellSort{written().value_at(cell), terrain_at(cell)};
  }
  /// Those of the cells from `first` rightwards.
  void read_values(Cell first, std::span<double> values) const;
  /// As it was written; nothing for a dot, or if no move reads the cells.
  [[nodiscard]] std::string text_at(Cell cell) const;

 private:
  [[nodiscard]] WrittenCells written() const;
  /// A door counts as open.
  [[nodiscard]] Terrain terrain_at(Cell cell) const {
    const Terrain terrain = grid_.terrain(cell);
    return terrain == Terrain::door ? Terrain::open : terrain;
  }

  Grid grid_{1, 1};
  std::string characters_;
  std::vector<double> numbers_;
  bool has_fractions_ = false;
  std::vector<CellSort> sorts_{{}};
  /// Each cell's sort; empty if there is one sort, or too many.
  std::vector<std::uint8_t> classes_;
};

}  // namespace gridroute::language

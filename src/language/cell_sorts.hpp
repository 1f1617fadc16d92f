// A map's cells, sorted by all that a file's moves can tell of them.
#pragma once

#include <cstdint>
#include <gridroute/custom_rule.hpp>
#include <memory>
#include <span>
#include <vector>

#include "core/lattice.hpp"
#include "language/world.hpp"

namespace gridroute::language {

struct CellSort {
  /// Those of any one cell of the sort. The place is as the file numbers it.
  double value = 0;
  Cell place{};
  /// Bit i: the i-th of the lookouts fails between this cell and the next.
  std::uint64_t halts = 0;
  /// A door counts as open. Only for a sort that is in the table.
  Terrain terrain = Terrain::open;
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
void set_move(ValuesOf<Number>& values, Cell offset, const CellSort& from, const CellSort& to) {
  values[kWay] = way_of(offset);
  values[kDr] = offset.row;
  values[kDc] = offset.col;
  values[kFrom] = number_of<Number>(from.value);
  values[kTo] = number_of<Number>(to.value);
  values[kRow] = from.place.row;
  values[kCol] = from.place.col;
  values[kToRow] = to.place.row;
  values[kToCol] = to.place.col;
}

template <class Number>
[[nodiscard]] Number result_of(const Expression& expression, const ValuesOf<Number>& values,
                               const World* world) {
  if constexpr (std::is_same_v<Number, double>) {
    return expression.real(values, world);
  } else {
    return expression(values, world);
  }
}

inline constexpr std::int64_t kDearestMove = std::int64_t{1} << 52;

[[noreturn]] void refuse_cost(const Expression& cost, double value);

/// What a move's `cost` comes to. Throws InputError if that is no cost.
template <class Number>
[[nodiscard]] Number price(const Expression& cost, const ValuesOf<Number>& values,
                           const World* world) {
  const Number value = result_of(cost, values, world);
  if (value >= 0 && value <= kDearestMove) return value;
  refuse_cost(cost, static_cast<double>(value));
}

class CellSorts {
 public:
  /// For moves that read no cell.
  CellSorts() = default;
  /// Each cell stands for itself, until they are sorted.
  explicit CellSorts(std::shared_ptr<const World> world) : world_(std::move(world)) {
    sorts_.clear();
  }

  /// Sorts the cells by these expressions, in which only the `fixed` names are the same at every
  /// move. Past kMaxCellClasses sorts it gives up.
  template <class Number>
  void sort(std::span<const Expression* const> readers, std::vector<Lookout> lookouts,
            const core::Lattice& lattice, ValuesOf<Number> values, Slots fixed,
            const Limits& limits);

  /// If not, the rule works its charges out for the cells themselves.
  [[nodiscard]] bool fit_table() const { return !sorts_.empty(); }
  [[nodiscard]] CellClasses classes(bool matter_when_left) const {
    return {classes_, classes_.empty() ? 0 : static_cast<int>(sorts_.size()), matter_when_left};
  }
  /// Unless the sorts fit the table, this has no `halts`.
  [[nodiscard]] CellSort of(Cell cell, int its_class) const {
    return fit_table() ? sorts_[its_class] : alone(cell);
  }
  /// A door counts as open.
  [[nodiscard]] Terrain terrain_of(Cell cell, int its_class) const;

 private:
  [[nodiscard]] CellSort alone(Cell cell) const {
    return {world_->value_at(world_->index_of(cell)),
            {cell.row + world_->first, cell.col + world_->first}};
  }

  std::shared_ptr<const World> world_;
  std::vector<CellSort> sorts_{{}};
  /// Each cell's sort; empty if there is one sort, or too many.
  std::vector<std::uint8_t> classes_;
};

}  // namespace gridroute::language

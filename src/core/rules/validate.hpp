// The checks that every query passes once, so that the searches can trust their arguments.
#pragma once

#include <gridroute/custom_rule.hpp>
#include <gridroute/grid.hpp>
#include <gridroute/rules.hpp>

#include "core/walk.hpp"

namespace gridroute::detail {

/// Throws InputError for a cell off the map, a blocked start or a trip without an end, and
/// LimitError for too many targets. The rules must be valid.
void validate_trip(const Grid& grid, const Trip& trip, const Rules& rules);

/// The same for a field, which needs no end or, backwards, no start.
void validate_field(const Grid& grid, const Trip& trip, const Rules& rules, FieldOptions options);

/// Throws InputError if the routes were reserved on a map of another size.
void require_same_size(const Grid& grid, const Reservations& reserved);

[[noreturn]] void refuse_class(const CustomRule& rule, Cell cell);

/// A cell's class among those of `rule`. To check them all at once would cost the map's area.
inline int class_of(const CustomRule& rule, const CellClasses& classes, const Grid& grid,
                    Cell cell) {
  if (classes.count == 0) return 0;
  const int number = classes.cells[static_cast<std::size_t>(cell.row) * grid.cols() + cell.col];
  if (number >= classes.count) refuse_class(rule, cell);
  return number;
}

/// Throws InputError if `rule` answered with a mode or a cost that it may not give.
void validate_effect(const CustomRule& rule, int modes, const Effect& effect);

/// Whether a custom rule says where routes end, so that a trip needs no goal.
[[nodiscard]] bool has_ending_rule(const Rules& rules);

}  // namespace gridroute::detail

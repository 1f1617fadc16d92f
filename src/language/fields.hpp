// Working a file's fields out on one map.
#pragma once

#include <memory>

#include "language/problem.hpp"

namespace gridroute::language {

/// The map's cells and the input's lists, with the fields that take no search. Throws as World
/// does.
[[nodiscard]] World world_of(const Problem& problem, const Grid& grid, const WrittenCells& written,
                             const Lists& lists, const Limits& limits);

/// Adds the fields that take a search, and are missing or read the `changed` numbers. Of the rules
/// only the cells' shape and the edges that wrap count.
void add_fields(const Problem& problem, const Values& values, Slots changed, const Rules& rules,
                const Limits& limits, World& world);

/// With infinity for a cell that is out of reach.
void set_plane(World& world, std::size_t number, std::vector<double> costs);

}  // namespace gridroute::language

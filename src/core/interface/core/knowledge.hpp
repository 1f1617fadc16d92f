// The parts of a Planner, for a front that keeps solvers of its own.
#pragma once

#include <memory>
#include <span>

#include <gridroute/planner.hpp>

namespace gridroute::detail {
class Knowledge;
}

namespace gridroute::core {

/// What a planner learns. It checks each query's grid and rules, and is never out of date.
using Knowledge = std::shared_ptr<detail::Knowledge>;

/// Unless it `learns_by_itself`, only `prepare` adds to it. Routes then do not depend on the order
/// in which threads ask.
[[nodiscard]] Knowledge new_knowledge(std::uint64_t max_memory, bool learns_by_itself = true);
[[nodiscard]] std::uint64_t memory_of(const Knowledge& knowledge);

/// Has the solver use it and add to it. It may be null.
void share(Solver& solver, Knowledge knowledge);

/// Has the solver's knowledge learn all that would pay if `foresight` times as many queries were to
/// come as there have been.
void prepare(Solver& solver, const Grid& grid, const Rules& rules, double foresight = kInfinity);

/// As `Planner::begin`.
[[nodiscard]] Search begin_search(const Grid& grid, Trip trip, Rules rules,
                                  std::uint64_t max_memory, Knowledge knowledge);

/// As `Solver::update`. It does the same to `costs`, unless that is empty.
void update(Solver& solver, Field& field, const Grid& grid, std::span<double> costs);

}  // namespace gridroute::core

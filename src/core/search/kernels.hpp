// The kernels, each exact for the queries that it accepts. choice.hpp chooses among them.
#pragma once

#include <span>
#include <string_view>

#include <gridroute/solve.hpp>

#include "search/query.hpp"
#include "search/workspace.hpp"

namespace gridroute::detail {

using Solve = Answer(const Query&, Workspace&);

struct Kernel {
  std::string_view name;
  /// It is exact for a query that has all the features that it `needs`, and none but those and the
  /// ones that it `supports`.
  Features needs;
  Features supports;
  /// Whether it is also likely to beat every kernel after it.
  bool (*suits)(const Query&);
  Solve* solve;

  [[nodiscard]] bool accepts(const Query& query) const {
    return query.features.has_all(needs) && query.features.are_within(needs | supports);
  }
};

/// Fastest first. The last supports every feature.
[[nodiscard]] std::span<const Kernel> all_kernels();

/// Whether `solve_by_loosening` has a rule to try without.
[[nodiscard]] bool has_loose_rule(const Query& query);

/// Whether `solve_by_declared_rule` has one to ask.
[[nodiscard]] bool has_searching_rule(const Query& query);

Solve solve_by_declared_rule;
Solve solve_by_dead_ends;
Solve solve_as_if_even;
Solve solve_without_times;
Solve solve_without_portals;
Solve solve_by_needed_keys;
Solve solve_by_detour_levels;
Solve solve_by_corridor_search;
Solve solve_by_fewest_walls;
Solve solve_by_wavefront;
Solve solve_by_wavefront_legs;
Solve solve_by_jump_points;
Solve solve_by_pair_legs;
Solve solve_by_each_pair;
Solve solve_by_waypoints;
Solve solve_by_last_step;
Solve solve_by_loosening;
Solve solve_by_whole_runs;
Solve solve_by_general_legs;
Solve solve_by_legs_to_doors;
Solve solve_with_many_keys;
Solve solve_by_tiles;
Solve solve_by_flat_arrays;
Solve solve_by_dijkstra;
Solve solve_by_a_star;

}  // namespace gridroute::detail

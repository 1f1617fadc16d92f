// The one place where a kernel is chosen. It looks only at the rules, at what kinds of cell the
// map has, at how narrow it is, and at how well the search has gone so far; never at the clock or
// the processor.
#include <array>
#include <bit>
#include <stdexcept>

#include "core/walk.hpp"
#include "search/kernels.hpp"
#include "search/table/plan.hpp"

namespace gridroute::detail {
namespace {

bool always(const Query&) { return true; }

bool never(const Query&) { return false; }

/// Few enough targets to try each order.
bool has_few_targets(const Query& query) { return query.targets.size() <= 3; }

/// Each goal is a stop that the wavefront looks at after every step, or a search for each target.
template <std::size_t Most>
bool has_few_goals(const Query& query) {
  return query.goals.size() <= Most;
}

bool is_tiny_or_narrow(const Query& query) {
  // On so few cells, setting up tiles or an estimate would take longer than the search.
  return query.cells() <= 128 || is_in_corridors(query);
}

/// A run is handed to every tile that it can reach.
bool has_short_runs(const Query& query) {
  return query.rules.max_run <= 128 && !is_tiny_or_narrow(query);
}

/// One search for each pair of stops pays only if it can aim well, as it can on nearly even ground.
bool has_few_goals_on_even_ground(const Query& query) {
  return has_few_goals<8>(query) &&
         (!query.has(Feature::cell_costs) || query.planes.costly_cells() < query.cells() / 256);
}

/// Legs take a search for each target and way of arriving there. One search for the whole trip
/// takes a copy of the map for each subset of the targets, though its aim spares it about half.
bool legs_beat_subsets(const Query& query) {
  const Rules& rules = query.rules;
  auto searches = static_cast<double>(query.targets.size());
  if (core::heading_matters(rules)) {
    searches *= (rules.diagonal == Diagonal::none ? 4.0 : 8.0) *
                static_cast<double>(rules.min_run + (rules.max_run > rules.min_run ? 1 : 0));
  }
  double subsets = 1;
  for (const Cell target : query.targets) {
    // A target that is a key is part of the mode in either case.
    if (!query.has(Feature::doors) || query.planes.lock(target) == 0) subsets *= 2;
  }
  if (query.has(Feature::doors) && subsets > 2 * searches) {
    // Each set of keys starts its own searches, which go on to its supersets: 3^n against 2^n.
    for (int kinds = std::popcount(query.planes.useful_keys()); kinds > 0; --kinds) searches *= 1.5;
  }
  return subsets > 2 * searches;
}

/// Every feature is listed here, once the rule table has it.
constexpr Features kStateFeatures = kBuiltInRules | kCustomRules;

constexpr auto list_kernels() {
  using enum Feature;
  return std::array{
      Kernel{"detour levels", {}, {break_budget, unlimited_breaks}, always, solve_by_detour_levels},
      // Reached from the kernel above; see DetourAdviser.
      Kernel{"corridors", {}, {break_budget}, never, solve_by_corridor_search},
      Kernel{"wavefront", {single_steps}, {targets}, has_few_targets, solve_by_wavefront},
      Kernel{"wavefront legs",
             {single_steps, targets},
             {several_goals},
             has_few_goals<64>,
             solve_by_wavefront_legs},
      Kernel{"jump points", {octile}, {}, always, solve_by_jump_points},
      Kernel{"pair legs",
             {targets},
             {several_goals, octile, cell_costs},
             has_few_goals_on_even_ground,
             solve_by_pair_legs},
      Kernel{"loosening", {}, kBuiltInRules | kCustomRules, has_loose_rule, solve_by_loosening},
      Kernel{"whole runs",
             {max_run, no_reverse},
             {min_run, facing, turn_cost, cell_costs, several_goals},
             has_short_runs,
             solve_by_whole_runs},
      Kernel{"general legs",
             {targets},
             kBuiltInRules | kCustomRules,
             legs_beat_subsets,
             solve_by_general_legs},
      Kernel{"states, evenly", {}, kStateFeatures, is_tiny_or_narrow, solve_by_even_states},
      Kernel{"tiles", {}, kTileFeatures, always, solve_by_tiles},
      Kernel{"states", {}, kStateFeatures, always, solve_by_aimed_states},
  };
}

constexpr std::array kKernels = list_kernels();

}  // namespace

std::span<const Kernel> all_kernels() { return kKernels; }

const Kernel& choose_kernel(const Query& query, Solve* except) {
  for (const Kernel& kernel : kKernels) {
    if (kernel.solve != except && kernel.accepts(query) && kernel.suits(query)) return kernel;
  }
  throw std::logic_error("no kernel lists all the features of this query");
}

bool is_in_corridors(const Query& query) {
  if (query.has(Feature::jumps)) return false;
  const Cell end = query.targets.empty() ? query.goals[0] : query.targets[0];
  constexpr int kSamples = 16;
  int narrow = 0;
  int wide = 0;
  for (int i = 0; i <= kSamples; ++i) {
    const auto between = [&](int from, int to) { return from + (to - from) * i / kSamples; };
    const TileIndex index = query.planes.layout().index(
        {between(query.start.row, end.row), between(query.start.col, end.col)});
    const Tile ground = query.planes.open()[index] |
                        (query.has(Feature::unlimited_breaks) ? query.planes.wall()[index] : 0);
    const Tile pairs = ground & step_up(ground);
    if (ground != 0)
      ++(12 * std::popcount(pairs & step_left(pairs)) < std::popcount(ground) ? narrow : wide);
  }
  return narrow > 3 * wide;
}

DetourAdvice DetourAdviser::advise(const DetourProgress& progress) {
  // A visit to a tile takes about as long as the corridor search takes for this many cells.
  constexpr std::uint64_t kCellsPerVisit = 4;
  // With fewer levels, aiming at the goal still spares most of the map.
  constexpr std::uint64_t kFewLevels = 64;

  // Both alternatives may cost the map's area, which a short query must not pay.
  const std::uint64_t visits = progress.tile_visits - at_last_look_.tile_visits;
  if (visits < progress.tiles_on_map / 8 + 256) return DetourAdvice::carry_on;
  const std::uint64_t cells = progress.cells_settled - at_last_look_.cells_settled;
  at_last_look_ = progress;
  if (cells < kCellsPerVisit * visits && progress.levels > kFewLevels) {
    return DetourAdvice::use_corridors;
  }
  if (has_checked_reach_ || progress.tile_visits < 2 * progress.tiles_on_map) {
    return DetourAdvice::carry_on;
  }
  has_checked_reach_ = true;
  return DetourAdvice::check_reach;
}

}  // namespace gridroute::detail

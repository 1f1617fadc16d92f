// The one place where a kernel is chosen. It looks only at the rules, at what kinds of cell the
// map has, and at how well the search has gone so far; never at the clock or the processor.
#include <algorithm>
#include <array>
#include <bit>

#include "search/kernels.hpp"

namespace gridroute::detail {
namespace {

bool always(const Query&) { return true; }

bool never(const Query&) { return false; }

/// Nothing is remembered but the heading, the run, the breaks and the targets.
bool has_no_keys_or_custom_rules(const Query& query) {
  return !query.planes.has_doors() && query.rules.custom.empty();
}

/// Every straight step costs the same, and more than nothing.
bool has_even_steps(const Query& query) {
  const Rules& rules = query.rules;
  return has_no_keys_or_custom_rules(query) && !query.planes.has_costs() && rules.step_cost > 0 &&
         rules.break_cost == 0 && rules.turn_cost == 0;
}

bool is_one_free_leg(const Query& query) {
  return has_even_steps(query) && !query.needs_heading() && query.targets.empty() &&
         query.goals.size() == 1;
}

bool is_wall_breaking(const Query& query) {
  return is_one_free_leg(query) && query.rules.diagonal == Diagonal::none;
}

bool is_wall_breaking_on_a_budget(const Query& query) {
  return is_wall_breaking(query) && query.rules.breaks != kUnlimited;
}

bool is_plain_octile(const Query& query) {
  return is_one_free_leg(query) && query.rules.diagonal == Diagonal::octile &&
         query.rules.breaks == 0;
}

/// Each leg is a query for one of the kernels above, so the goals must be few.
bool is_free_tour(const Query& query) {
  return has_even_steps(query) && !query.needs_heading() && query.rules.breaks == 0 &&
         query.rules.diagonal != Diagonal::uniform && !query.targets.empty() &&
         query.goals.size() <= 8;
}

bool is_delivery(const Query& query) {
  const Rules& rules = query.rules;
  return has_even_steps(query) && rules.diagonal == Diagonal::none && rules.breaks == 0 &&
         !rules.no_reverse && rules.max_run == 1;
}

/// Few enough targets to try each order.
bool is_short_delivery(const Query& query) {
  return is_delivery(query) && query.targets.size() <= 3 && query.goals.size() <= 1;
}

/// The wavefront looks at every stop after every step, so they must be few.
bool is_long_delivery(const Query& query) {
  return is_delivery(query) && !query.targets.empty() && query.goals.size() <= 64;
}

/// Every run ends in a quarter turn: reversing is forbidden, or gains nothing after the start.
bool is_runs_and_turns(const Query& query) {
  const Rules& rules = query.rules;
  if (!has_no_keys_or_custom_rules(query) || rules.diagonal != Diagonal::none ||
      rules.breaks != 0 || !query.targets.empty()) {
    return false;
  }
  if (query.limits_runs()) return rules.no_reverse && rules.max_run != kUnlimited;
  return !(rules.no_reverse && rules.facing);
}

/// Each state tries every length of run, so a long maximum is left to the general kernel.
bool has_short_runs(const Query& query) {
  return query.needs_heading() && (query.rules.max_run <= 64 || !query.limits_runs());
}

bool has_targets(const Query& query) { return !query.targets.empty(); }

int kinds_of_key(const Query& query) {
  std::uint32_t keys = 0;
  for (Cell cell; cell.row < query.grid.rows(); ++cell.row) {
    for (cell.col = 0; cell.col < query.grid.cols(); ++cell.col) {
      const int lock = query.planes.lock(cell);
      if (lock != 0 && !is_door_lock(lock)) keys |= 1U << key_of_lock(lock);
    }
  }
  return std::popcount(keys);
}

/// Legs take a search for each target and way of arriving there. One search for the whole trip
/// takes a copy of the map for each subset of the targets, though its aim spares it about half.
bool legs_beat_subsets(const Query& query) {
  const Rules& rules = query.rules;
  auto searches = static_cast<double>(query.targets.size());
  if (query.needs_heading()) {
    searches *= (rules.diagonal == Diagonal::none ? 4.0 : 8.0) *
                static_cast<double>(rules.min_run + (rules.max_run > rules.min_run ? 1 : 0));
  }
  double subsets = 1;
  for (const Cell target : query.targets) {
    // A target that is a key is part of the mode in either case.
    if (!query.planes.has_doors() || query.planes.lock(target) == 0) subsets *= 2;
  }
  if (query.planes.has_doors() && subsets > 2 * searches) {
    // Each set of keys starts its own searches, which go on to its supersets: 3^n against 2^n.
    for (int kinds = kinds_of_key(query); kinds > 0; --kinds) searches *= 1.5;
  }
  return subsets > 2 * searches;
}

constexpr std::array kKernels = {
    Kernel{"detour levels", is_wall_breaking, always, solve_by_detour_levels},
    // Reached from the kernel above; see DetourAdviser.
    Kernel{"corridors", is_wall_breaking_on_a_budget, never, solve_by_corridor_search},
    Kernel{"wavefront", is_short_delivery, always, solve_by_wavefront},
    Kernel{"wavefront legs", is_long_delivery, always, solve_by_wavefront_legs},
    Kernel{"jump points", is_plain_octile, always, solve_by_jump_points},
    Kernel{"pair legs", is_free_tour, always, solve_by_pair_legs},
    Kernel{"whole runs", is_runs_and_turns, has_short_runs, solve_by_whole_runs},
    Kernel{"general legs", has_targets, legs_beat_subsets, solve_by_general_legs},
    Kernel{"general", always, always, solve_by_general_search},
};

}  // namespace

std::span<const Kernel> all_kernels() { return kKernels; }

const Kernel& choose_kernel(const Query& query) {
  return *std::find_if(kKernels.begin(), kKernels.end(), [&](const Kernel& kernel) {
    return kernel.accepts(query) && kernel.suits(query);
  });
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

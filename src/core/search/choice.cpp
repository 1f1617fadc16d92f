#include "search/choice.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <stdexcept>

#include <gridroute/custom_rule.hpp>

#include "core/walk.hpp"
#include "planner/learned.hpp"
#include "search/reach.hpp"

namespace gridroute::detail {
namespace {

bool always(const Query&) { return true; }

bool never(const Query&) { return false; }

bool knows_dead_ends(const Query& query) {
  return query.learned != nullptr && query.learned->dead_ends && query.planes.data().doors == 0;
}

/// On even ground: whether landmarks show the way to be so much longer than the straight line that
/// the kernels which go by that line would cover far more of the map than tiles will.
bool is_far_round(const Query& query) {
  if (query.learned == nullptr) return false;
  const double straight =
      static_cast<double>(query.rules.step_cost) * core::manhattan(query.start, query.goals[0]);
  return static_cast<bool>(
      LandmarkBound(query, 1.1 * straight + 100 * static_cast<double>(query.rules.step_cost)));
}

/// Without landmarks, jumps lose to the bitboards except on long ways round; see DetourAdviser.
bool suits_guided_jumps(const Query& query) {
  return query.learned != nullptr && query.learned->landmarks && has_few_corners(query);
}

/// The best route on even ground is then likely to miss all the cells that are dearer.
bool is_nearly_even(const Query& query) { return query.planes.is_nearly_even(); }

/// On a small map it is as quick to search each set of keys.
bool has_keys_to_fetch(const Query& query) {
  return query.useful_keys() != 0 && query.cells() >= 1 << 14 && !is_in_corridors(query);
}

/// Few enough targets to try each order.
bool has_few_targets(const Query& query) { return query.targets.size() <= 3; }

/// Each goal is a stop that the wavefront looks at after every step, or a search for each target.
template <std::size_t Most>
bool has_few_goals(const Query& query) {
  return query.goals.size() <= Most;
}

bool has_few_ends(const Query& query) {
  const std::size_t pairs = query.starts().size() * query.goals.size();
  return pairs > 1 && pairs <= 32 && !is_in_corridors(query);
}

bool is_tiny_or_narrow(const Query& query) {
  // On so few cells, setting up tiles or a heuristic would take longer than the search.
  return query.cells() <= 128 || is_in_corridors(query);
}

/// Free steps give no heuristic, and levels that refill are not for the tiles.
bool gains_nothing_by_heuristic(const Query& query) {
  return is_tiny_or_narrow(query) ||
         (query.has(Feature::refills) && query.has(Feature::free_steps));
}

/// Runs and turns make it try each state several times. Many moves for nothing leave tiles with no
/// estimate.
bool suits_flat_arrays(const Query& query) {
  return query.cells() >= 4096 && !query.features.has_any({Feature::max_run, Feature::turn_cost}) &&
         (is_in_corridors(query) || query.features.has_all({Feature::jumps, Feature::free_steps}));
}

bool has_one_leg(const Query& query) {
  return query.targets.empty() && query.waypoints.empty() && !query.goals.empty();
}

/// A run is handed to every tile that it can reach.
bool has_short_runs(const Query& query) {
  return query.rules.max_run <= 128 && !is_tiny_or_narrow(query);
}

/// One search for each pair of stops pays only if its heuristic is good, as it is on nearly even
/// ground.
bool has_few_goals_on_even_ground(const Query& query) {
  return query.goals.size() <= 32 && query.starts().size() + query.waypoints.size() <= 8 &&
         (query.planes.data().costs.costly_cells() <= query.cells() / 256 ||
          (query.learned != nullptr && query.learned->landmarks));
}

/// Legs take a search for each stop and way of arriving there.
double searches_for(const Query& query, std::size_t more_stops) {
  const Rules& rules = query.rules;
  auto searches = static_cast<double>(query.targets.size() + query.waypoints.size() +
                                      query.several_starts.size() + more_stops);
  if (core::heading_matters(rules) || query.arrive) {
    searches *=
        (query.has(Feature::hexagons)       ? 6.0
         : rules.diagonal == Diagonal::none ? 4.0
                                            : 8.0) *
        static_cast<double>(rules.min_run +
                            (core::runs_matter(rules) && rules.max_run == rules.min_run ? 0 : 1));
  }
  for (const auto& rule : rules.custom) searches *= rule->modes();
  return searches;
}

/// One search for the whole trip takes a copy of the map for each set of the targets, though its
/// heuristic spares it about half. A target that is a key is counted with the keys.
double sets_of_targets(const Query& query) {
  auto sets = static_cast<double>(query.waypoints.size() + 1);
  for (const Cell target : query.targets) {
    if ((query.planes.key_on(target) & query.useful_keys()) == 0) sets *= 2;
  }
  return sets;
}

bool legs_beat_subsets(const Query& query) {
  // Each set of keys starts its own searches, which go on to its supersets: 3^n against 2^n.
  return sets_of_targets(query) >
         2 * searches_for(query, 0) * std::pow(1.5, std::popcount(query.useful_keys()));
}

bool has_many_keys(const Query& query) {
  constexpr std::size_t kMostLocks = 1024;
  const auto& counts = query.planes.data().cells_by_lock;
  const auto places =
      static_cast<std::size_t>(query.rules.walker_size.rows * query.rules.walker_size.cols);
  std::size_t locks = 0;
  for (std::uint32_t keys = query.useful_keys(); keys != 0; keys &= keys - 1) {
    locks += counts[key_lock(std::countr_zero(keys))] +
             counts[door_lock(std::countr_zero(keys))] * places;
  }
  const int kinds = std::popcount(query.useful_keys());
  return kinds >= 3 && locks <= kMostLocks &&
         std::ldexp(sets_of_targets(query), kinds) > 4 * searches_for(query, locks);
}

/// Under these a leg costs the same whenever it is begun.
constexpr Features kLegFeatures = kBuiltInRules | kCustomRules | kGroundRules | kMovePrices |
                                  kItinerary | kCustomExtras | kShapes | Features{Feature::portals};

/// Every feature is listed here, once the rule table has it.
constexpr Features kStateFeatures =
    kLegFeatures | Features{Feature::times, Feature::spans, Feature::refills};

constexpr auto list_kernels() {
  using enum Feature;
  return std::array{
      Kernel{"dead ends", {}, DeadEnds::kFeatures, knows_dead_ends, solve_by_dead_ends},
      Kernel{"jump points", {}, {}, suits_guided_jumps, solve_by_jump_points},
      Kernel{"tiles", {}, {exits}, is_far_round, solve_by_tiles},
      Kernel{"detour levels",
             {},
             {break_budget, unlimited_breaks, exits, fractions},
             always,
             solve_by_detour_levels},
      // Reached from the kernel above; see DetourAdviser.
      Kernel{"corridors", {}, {break_budget}, never, solve_by_corridor_search},
      Kernel{"fewest walls",
             {unlimited_breaks, free_steps, break_cost},
             {several_starts, cell_costs, free_cells, wide_costs},
             always,
             solve_by_fewest_walls},
      Kernel{"wavefront", {single_steps}, {targets}, has_few_targets, solve_by_wavefront},
      Kernel{"wavefront legs",
             {single_steps, targets},
             {several_goals},
             has_few_goals<64>,
             solve_by_wavefront_legs},
      Kernel{"jump points", {octile}, {fractions}, always, solve_by_jump_points},
      Kernel{"even ground",
             {cell_costs},
             {octile, wide_costs, fractions, average_costs},
             is_nearly_even,
             solve_as_if_even},
      Kernel{"pair legs",
             {targets},
             {several_goals, octile, cell_costs, several_starts, waypoints, exits, portals},
             has_few_goals_on_even_ground,
             solve_by_pair_legs},
      Kernel{"each pair",
             {},
             {several_starts, several_goals, break_budget, unlimited_breaks, exits},
             has_few_ends,
             solve_by_each_pair},
      Kernel{
          "each pair", {octile}, {several_starts, several_goals}, has_few_ends, solve_by_each_pair},
      Kernel{"without times", {times}, kStateFeatures, always, solve_without_times},
      Kernel{"without portals", {portals}, kStateFeatures, has_one_leg, solve_without_portals},
      Kernel{"waypoints",
             {waypoints},
             kForgetful | kShapes | Features{several_goals, long_steps, step_prices},
             always,
             solve_by_waypoints},
      Kernel{"last step",
             {arrive},
             kForgetful | kBreakRules | Features{facing},
             always,
             solve_by_last_step},
      Kernel{"file's own",
             {consulted_rule},
             {jumps, ending_rule, refills, several_goals, several_starts, free_steps, cell_costs,
              free_cells, wide_costs},
             has_searching_rule,
             solve_by_declared_rule},
      Kernel{"loosening", {}, kStateFeatures, has_loose_rule, solve_by_loosening},
      Kernel{"whole runs",
             {max_run, no_reverse},
             {min_run, facing, turn_cost, cell_costs, several_goals},
             has_short_runs,
             solve_by_whole_runs},
      Kernel{"needed keys",
             {doors},
             {cell_costs, wide_costs, fractions, average_costs, octile, king, one_corner,
              any_corners, exits, several_goals},
             has_keys_to_fetch,
             solve_by_needed_keys},
      Kernel{"many keys", {doors}, kLegFeatures, has_many_keys, solve_with_many_keys},
      // Reached from the kernel above.
      Kernel{"legs to doors", {doors}, kLegFeatures, never, solve_by_legs_to_doors},
      Kernel{"general legs", {targets}, kLegFeatures, legs_beat_subsets, solve_by_general_legs},
      Kernel{"flat arrays", {}, kFlatFeatures, suits_flat_arrays, solve_by_flat_arrays},
      Kernel{"Dijkstra", {}, kStateFeatures, gains_nothing_by_heuristic, solve_by_dijkstra},
      Kernel{"tiles", {}, kTileFeatures, always, solve_by_tiles},
      Kernel{"A*", {}, kStateFeatures | Features{worst_step}, always, solve_by_a_star},
  };
}

constexpr std::array kKernels = list_kernels();

/// Under these the scalar kernel is lean, and in corridors beats tiles.
constexpr Features kNarrowFields =
    kBreakRules | kSteeringRules | kMarks | kItinerary |
    Features{Feature::cell_costs, Feature::free_cells, Feature::king,    Feature::ends_anywhere,
             Feature::exits,      Feature::portals,    Feature::backward};

/// Where a route is as good the other way round, makes a backward query a forward one from its
/// goals.
void turn_round(Query& query) {
  using enum Feature;
  constexpr Features kReversible{break_budget, unlimited_breaks, break_cost, single_steps,
                                 max_run,      min_run,          no_reverse, turn_cost,
                                 king,         several_goals,    targets,    waypoints,
                                 backward};
  const auto is_open = [&](Cell goal) { return query.planes.is_open(goal); };
  if (!query.features.are_within(kReversible) || !query.blocked.empty() || query.goals.empty() ||
      !std::all_of(query.goals.begin(), query.goals.end(), is_open)) {
    return;
  }
  query.backward = false;
  query.several_starts = std::exchange(query.goals, {});
  classify(query);
}

}  // namespace

bool has_few_corners(const Query& query) {
  constexpr int kSamples = 8;
  int corners = 0;
  int cells = 0;
  for (int i = 0; i <= kSamples; ++i) {
    const auto between = [&](int from, int to) { return from + (to - from) * i / kSamples; };
    const Bitboard open =
        query.planes
            .open()[query.planes.layout().index({between(query.start.row, query.goals[0].row),
                                                 between(query.start.col, query.goals[0].col)})];
    const Bitboard right = step_left(open);
    const Bitboard below = step_up(open);
    const Bitboard across = step_up(right);
    // Squares of four cells of which three are open.
    corners += std::popcount((open ^ right ^ below ^ across) & ((open & right) | (below & across)));
    cells += std::popcount(open);
  }
  return 8 * corners < cells;
}

bool is_in_corridors(const Query& query) {
  if (query.has(Feature::jumps)) return false;
  // A field has only one end, and is sampled from corner to corner.
  const auto& ends = !query.targets.empty() ? query.targets
                     : query.goals.empty()  ? query.waypoints
                                            : query.goals;
  const bool is_trip = !ends.empty() && !query.backward;
  const Cell start = is_trip ? query.start : Cell{};
  const Cell end = is_trip ? ends[0] : Cell{query.grid.rows() - 1, query.grid.cols() - 1};
  constexpr int kSamples = 16;
  int narrow = 0;
  int wide = 0;
  for (int i = 0; i <= kSamples; ++i) {
    const auto between = [&](int from, int to) { return from + (to - from) * i / kSamples; };
    const BitboardIndex index =
        query.planes.layout().index({between(start.row, end.row), between(start.col, end.col)});
    const Bitboard ground = query.planes.open()[index] |
                            (query.has(Feature::unlimited_breaks) ? query.planes.wall()[index] : 0);
    const auto exits = [&](Bits way) {
      return query.has(Feature::exits) ? ~query.planes.plane(way)[index] : kWholeBitboard;
    };
    // The cells that are joined to the one below, and to the one on the right.
    const Bitboard pairs =
        ground & step_up(ground) & (exits(Bits::down) | step_up(exits(Bits::up)));
    const Bitboard rungs = exits(Bits::right) | step_left(exits(Bits::left));
    const Bitboard squares = pairs & step_left(pairs) & rungs & step_up(rungs);
    if (ground != 0) ++(12 * std::popcount(squares) < std::popcount(ground) ? narrow : wide);
  }
  return narrow > 3 * wide;
}

std::span<const Kernel> all_kernels() { return kKernels; }

const Kernel& choose_kernel(const Query& query) {
  for (std::uint32_t passed_on = query.passed_on; const Kernel& kernel : kKernels) {
    const bool has_had_it = std::exchange(passed_on, passed_on / 2) % 2 != 0;
    if (!has_had_it && kernel.accepts(query) && kernel.suits(query)) return kernel;
  }
  throw std::logic_error("no kernel lists all the features of this query");
}

Answer solve_otherwise(Query& query, Workspace& workspace, Solve* except) {
  classify(query);
  static_assert(kKernels.size() <= 32);
  for (std::size_t i = 0; i < kKernels.size() && except != nullptr; ++i)
    query.passed_on |= std::uint32_t{kKernels[i].solve == except} << i;
  const Kernel& kernel = choose_kernel(query);
  workspace.stats.kernel = kernel.name;
  return has_blocked_mark(query) ? std::nullopt : kernel.solve(query, workspace);
}

Method choose_method(const Query& query, Purpose purpose) {
  // Tiles learn a leg's breaks only from a finite budget.
  const bool needs_ties =
      purpose == Purpose::legs && query.wants_path && query.has(Feature::unlimited_breaks);
  if (needs_ties || purpose == Purpose::survey || !query.features.are_within(kTileFeatures))
    return Method::dijkstra;
  // So many breaks as a trade-off has open up even a maze.
  return purpose != Purpose::each_budget && is_in_corridors(query) ? Method::dijkstra
                                                                   : Method::whole16;
}

std::optional<Method> choose_field_method(Query& query, double max_cost) {
  constexpr Features kEvenSteps{Feature::several_starts, Feature::king, Feature::one_corner,
                                Feature::any_corners};
  const bool is_narrow =
      (query.features.are_within(kNarrowFields) || query.features.are_within(kEvenSteps)) &&
      is_in_corridors(query);
  if (is_narrow && query.backward) turn_round(query);
  // Tiles take each start by itself.
  const bool is_crowded = query.starts().size() > 64 + query.cells() / 32;
  if ((is_narrow || is_crowded) && max_cost == kInfinity && query.features.are_within(kEvenSteps))
    return std::nullopt;
  const bool fits_tiles =
      query.features.are_within(kTileFeatures | Features{Feature::ends_anywhere});
  return fits_tiles && (!is_narrow || query.backward) ? Method::whole16 : Method::dijkstra;
}

Method choose_tie_method(const Query& query) {
  return query.features.are_within(kTileFeatures) ? Method::whole16 : Method::a_star;
}

// One search for all budgets takes a copy of the map for each set of targets, and is slower for
// each budget than the kernels that serve one.
bool searches_budgets_at_once(std::int64_t most_breaks, const Trip& trip) {
  return most_breaks >= 16 && trip.targets.size() <= 4;
}

std::uint64_t visits_before_sharing(const Query& query, const Task& task) {
  // Under these a search has one layer, and reaches a tile only from its neighbours.
  constexpr Features kShared = kSteeringRules | kStepRules | kGroundRules | kMovePrices |
                               kCustomExtras |
                               Features{Feature::unlimited_breaks, Feature::break_cost,
                                        Feature::several_goals,    Feature::several_starts,
                                        Feature::arrive,           Feature::ends_anywhere,
                                        Feature::backward,         Feature::times,
                                        Feature::tabled_rule,      Feature::jumps,
                                        Feature::hexagons};
  if (!query.features.are_within(kShared) ||
      (task.purpose != Purpose::best_route && task.purpose != Purpose::field))
    return UINT64_MAX;
  // A dive for the goal takes about one visit for each few steps, and a small map soon ends.
  const std::uint64_t dive =
      task.purpose == Purpose::field ? 0 : manhattan(query.start, query.goals[0]) / 3;
  return query.cells() < 1 << 20 ? UINT64_MAX : 1024 + dive;
}

bool suits_lean_search(const Query& query, const Task& task, Method method) {
  if (method == Method::a_star && task.purpose == Purpose::best_route) return false;
  constexpr Features kLean =
      kShapes | kMarks | kSteeringRules | kItinerary | kCustomExtras |
      Features{Feature::exits,         Feature::portals,      Feature::times,
               Feature::average_costs, Feature::one_corner,   Feature::any_corners,
               Feature::ends_anywhere, Feature::cell_costs,   Feature::free_cells,
               Feature::king,          Feature::break_budget, Feature::break_cost,
               Feature::tabled_rule,   Feature::jumps,        Feature::refills};
  // It keeps no order among equal costs, which these need if breaks are to be counted.
  constexpr Features kUnordered{Feature::unlimited_breaks, Feature::free_steps};
  const bool counts_breaks =
      query.has(Feature::break_budget) || (task.wants_path && query.has(Feature::unlimited_breaks));
  // Nor does it let a short run outdo a long one, so it would meet every length.
  constexpr std::int64_t kManyLengths = 4;
  return query.features.are_within(counts_breaks ? kLean : kLean | kUnordered) &&
         (!query.has(Feature::max_run) || query.rules.max_run - query.rules.min_run < kManyLengths);
}

bool jumps_are_too_short(const Query& query, std::uint64_t jumps, double length) {
  // Landmarks spare jump points more than they do tiles.
  const double too_short = query.learned != nullptr && query.learned->landmarks ? 3.5 : 7;
  return length < too_short * static_cast<double>(jumps) && !is_in_corridors(query);
}

DetourAdvice DetourAdviser::advise(const Query& query, const DetourProgress& progress) {
  // A visit to a bitboard takes about as long as the corridor search takes for this many cells.
  constexpr std::uint64_t kCellsPerVisit = 4;
  // With fewer levels, the heuristic still spares most of the map.
  constexpr std::uint64_t kFewLevels = 64;

  // Both alternatives may cost the map's area, which a short query must not pay.
  const std::uint64_t visits = progress.bitboard_visits - at_last_look_.bitboard_visits;
  if (visits < progress.bitboards_on_map / 8 + 256) return DetourAdvice::carry_on;
  const std::uint64_t cells = progress.cells_settled - at_last_look_.cells_settled;
  at_last_look_ = progress;
  if (cells < kCellsPerVisit * visits && progress.levels > kFewLevels) {
    return DetourAdvice::use_corridors;
  }
  if (progress.levels > kFewLevels && query.features == Features{} && has_few_corners(query))
    return DetourAdvice::use_jumps;
  if (has_checked_reach_ || progress.bitboard_visits < 2 * progress.bitboards_on_map) {
    return DetourAdvice::carry_on;
  }
  has_checked_reach_ = true;
  return DetourAdvice::check_reach;
}

}  // namespace gridroute::detail

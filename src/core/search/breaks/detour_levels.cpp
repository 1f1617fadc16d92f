// Wall breaking as A* over bitboards, 64 cells at a time.
//
// A route's length is the straight distance plus 2 for each step away from the goal, so the search
// goes by *levels*, the number of such steps, and within a level by breaks. One level and one
// number of breaks make a *wave*. It is seeded by three earlier waves,
//
//     one level back, same breaks:      steps away from the goal, into open cells
//     one level back, one break fewer:  steps away from the goal, into walls
//     same level, one break fewer:      steps towards the goal, into walls
//
// and then floods towards the goal through open cells. The first wave to reach the
// goal has the least cost and, at that cost, the fewest breaks.
#include "cpu/dispatch.hpp"
#include "search/breaks/wave_flood.hpp"
#include "search/choice.hpp"
#include "search/reach.hpp"

namespace gridroute::detail {
namespace {

enum class Ending : std::uint8_t { found, no_route, poor_yield, long_way, needs_detours };

/// Level 0. Its waves come in order of breaks, so each cell is settled once and a label of one bit
/// will do. Many queries end here, and never pay for wider ones.
template <bool HasExits>
struct StraightLevel {
  const Query& query;
  DetourScratch& scratch;
  std::int64_t budget;

  template <Isa>
  [[gnu::always_inline]] Ending run() const {
    WaveFlood<1, true, HasExits> flood(query, scratch, budget);
    DetourTrail& trail = scratch.trail;
    trail.level_begins.push_back(0);
    BitboardAddress* top = flood.empty_stack();
    flood.seed_start(top);
    for (std::uint32_t breaks = 0;; ++breaks) {
      const std::uint32_t begin = trail.patches.size();
      const bool found = flood.flood(top, trail.patches, breaks);
      if (trail.patches.size() == begin) return Ending::needs_detours;
      trail.waves.push_back({breaks, begin, trail.patches.size()});
      if (found) return Ending::found;
      if (breaks == budget) return Ending::needs_detours;
      top = flood.empty_stack();
      flood.template seed_from<StepKind::towards>(top, trail.patches, trail.waves.back(),
                                                  query.planes.wall());
    }
  }
};

/// Levels 1 and up, after StraightLevel.
template <int Width, bool HasExits>
class LaterLevels {
 public:
  LaterLevels(const Query& query, Workspace& workspace, std::int64_t budget)
      : query_(query),
        workspace_(workspace),
        scratch_(workspace.scratch<DetourScratch>()),
        budget_(budget),
        waves_(scratch_.trail.waves) {}

  template <Isa>
  [[gnu::always_inline]] Ending run() {
    DetourProgress& progress = scratch_.progress;
    if constexpr (Width > 1) scratch_.reset_labels(progress.bitboards_on_map, Width);
    WaveFlood<Width, false, HasExits> flood(query_, scratch_, budget_);
    if constexpr (Width > 1) {
      for (const Wave& wave : waves_) flood.adopt(*log_, wave);
    }

    DetourAdviser adviser;
    for (std::size_t previous = 0; previous != waves_.size();) {
      scratch_.report(workspace_);
      const DetourAdvice advice = adviser.advise(query_, progress);
      if (advice == DetourAdvice::use_jumps) return Ending::long_way;
      if (advice == DetourAdvice::use_corridors && budget_ != kUnlimited) return Ending::poor_yield;
      if (advice == DetourAdvice::check_reach &&
          !breaks_to_reach(query_.planes, workspace_, query_.start, query_.goals[0], budget_)) {
        break;
      }
      const auto steps =
          static_cast<double>(manhattan(query_.start, query_.goals[0]) + 2 * ++progress.levels);
      if (steps * static_cast<double>(query_.rules.step_cost) > query_.max_cost) break;
      if (query_.wants_path) {
        scratch_.trail.level_begins.push_back(static_cast<std::uint32_t>(waves_.size()));
      } else {
        forget_waves_before(std::exchange(previous, 0));
      }
      const std::size_t current = waves_.size();
      if (flood_level(flood, previous, current)) return Ending::found;
      previous = current;
    }
    return Ending::no_route;
  }

 private:
  /// The level before is `waves_[previous]` up to `waves_[current]`, where this one begins.
  /// Returns whether it reached the goal.
  [[gnu::always_inline]] bool flood_level(WaveFlood<Width, false, HasExits>& flood,
                                          std::size_t previous, std::size_t current) {
    const Bitboard* const open = query_.planes.open();
    const Bitboard* const wall = query_.planes.wall();
    std::size_t next = previous;
    for (std::uint32_t breaks = waves_[previous].breaks; breaks <= budget_; ++breaks) {
      const bool follows_previous = next > previous && waves_[next - 1].breaks + 1 == breaks;
      const bool follows_current = waves_.size() > current && waves_.back().breaks + 1 == breaks;
      if (!follows_previous && !follows_current) {
        if (next == current) break;
        breaks = waves_[next].breaks;
      }
      BitboardAddress* top = flood.empty_stack();
      if (follows_previous) {
        flood.template seed_from<StepKind::away>(top, *previous_log_, waves_[next - 1], wall);
      }
      if (follows_current)
        flood.template seed_from<StepKind::towards>(top, *log_, waves_.back(), wall);
      if (next < current && waves_[next].breaks == breaks) {
        flood.template seed_from<StepKind::away>(top, *previous_log_, waves_[next++], open);
      }
      const std::uint32_t begin = log_->size();
      const bool found = flood.flood(top, *log_, breaks);
      if (log_->size() != begin) waves_.push_back({breaks, begin, log_->size()});
      if (found) return true;
    }
    return false;
  }

  void forget_waves_before(std::size_t first_kept) {
    waves_.erase(waves_.begin(), waves_.begin() + static_cast<std::ptrdiff_t>(first_kept));
    previous_log_ = log_;
    log_ = log_ == &scratch_.spare ? &scratch_.trail.patches : &scratch_.spare;
    log_->clear();
  }

  const Query& query_;
  Workspace& workspace_;
  DetourScratch& scratch_;
  const std::int64_t budget_;
  Vector<Wave>& waves_;
  Log<Patch>* log_ = &scratch_.trail.patches;
  Log<Patch>* previous_log_ = log_;
};

template <int Width, bool HasExits = false>
Ending search_levels(const Query& query, Workspace& workspace, std::int64_t budget) {
  auto& scratch = workspace.scratch<DetourScratch>();
  scratch.prepare(query.planes.layout().size(), query.wants_path);
  const StraightLevel<HasExits> straight{query, scratch, budget};
  Ending ending = on_active_isa(straight);
  if (ending == Ending::needs_detours) {
    LaterLevels<Width, HasExits> later(query, workspace, budget);
    ending = on_active_isa(later);
  }
  scratch.report(workspace);
  return ending;
}

/// The largest budget whose labels fit in so many bits.
constexpr std::int64_t most_breaks(int bits) { return (std::int64_t{1} << bits) - 2; }

Ending search_within_budget(const Query& query, Workspace& workspace) {
  const std::int64_t budget = query.rules.breaks;
  if (query.has(Feature::exits)) {
    // Fewer widths, as each is a copy of the kernel.
    if (budget == 0 || budget == kUnlimited)
      return search_levels<1, true>(query, workspace, budget);
    return budget <= most_breaks(4) ? search_levels<4, true>(query, workspace, budget)
                                    : Ending::poor_yield;
  }
  if (budget == 0) return search_levels<1>(query, workspace, budget);
  if (budget <= most_breaks(2)) return search_levels<2>(query, workspace, budget);
  if (budget <= most_breaks(4)) return search_levels<4>(query, workspace, budget);

  // With unlimited breaks each cell is settled once. That route may well keep to a large budget.
  const Ending unlimited = search_levels<1>(query, workspace, kUnlimited);
  if (unlimited == Ending::no_route ||
      workspace.scratch<DetourScratch>().trail.waves.back().breaks <= budget) {
    return unlimited;
  }
  if (budget <= most_breaks(8)) return search_levels<8>(query, workspace, budget);
  if (budget <= most_breaks(16)) return search_levels<16>(query, workspace, budget);
  return Ending::poor_yield;
}

}  // namespace

Answer solve_by_detour_levels(const Query& query, Workspace& workspace) {
  const Ending ending = search_within_budget(query, workspace);
  if (ending == Ending::no_route) return std::nullopt;
  if (ending == Ending::long_way) {
    workspace.stats.kernel = "detour levels, then jump points";
    return solve_by_jump_points(query, workspace);
  }
  if (ending == Ending::poor_yield) {
    if (query.has(Feature::exits)) {
      workspace.stats.kernel = "detour levels, then states";
      return solve_by_dijkstra(query, workspace);
    }
    workspace.stats.kernel = "detour levels, then corridors";
    return solve_by_corridor_search(query, workspace);
  }
  const auto& scratch = workspace.scratch<DetourScratch>();
  const auto steps =
      static_cast<double>(manhattan(query.start, query.goals[0]) + 2 * scratch.progress.levels);
  return Route{steps * static_cast<double>(query.rules.step_cost),
               query.wants_path ? trace_detours(query, scratch.trail) : std::vector<Cell>{}};
}

}  // namespace gridroute::detail

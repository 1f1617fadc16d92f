// What a general kernel is asked to search for, and what it finds.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "search/table/rule_table.hpp"
#include "search/tour/legs.hpp"
#include "search/workspace.hpp"

namespace gridroute::detail {

enum class Purpose : std::uint8_t {
  /// The trip's best ending.
  best_route,
  /// Every ending that has fewer breaks than all cheaper ones.
  each_budget,
  /// Those, and the same for each target and plane; the targets crossed are not remembered.
  legs,
  /// The best ending on every cell.
  field,
  /// Every state, for `Task::watcher`.
  survey,
};

struct Task {
  Purpose purpose;
  /// The search begins on each of these cells, which are sorted, in each of these modes, which
  /// have one bag.
  std::span<const Cell> starts;
  std::vector<Mode> modes;
  double max_cost = kInfinity;
  /// Whether routes are wanted, now or by a later search. They need the fewest breaks.
  bool wants_path = false;
  /// With `legs`: the one leg whose cells are wanted, if any.
  const Leg* traced = nullptr;
  std::function<void(Cell, const Mode&, double cost)> watcher{};

  [[nodiscard]] bool seeks_ending() const {
    return purpose == Purpose::best_route || purpose == Purpose::each_budget;
  }
  /// A leg begins with whatever its stop holds already dealt with.
  [[nodiscard]] Bag first_bag(const CellRules& cell_rules, Cell start) const {
    return purpose == Purpose::legs ? modes[0].bag : cell_rules.collect(modes[0].bag, start);
  }
  [[nodiscard]] bool traces() const {
    return purpose != Purpose::legs ? wants_path : traced != nullptr;
  }
  /// Whether the cells of this leg are wanted. Another search may have rounded its cost otherwise,
  /// so the first that is as good in all else will do.
  [[nodiscard]] bool traces(const Leg& leg, bool has_budget) const {
    if (traced == nullptr) return traces();
    return leg.stop == traced->stop && (leg.stop == kFinish || leg.mode == traced->mode) &&
           (!has_budget || leg.breaks <= traced->breaks);
  }
};

struct LayerTiles;

/// What a search for a field leaves behind. It refers to the Context and to the workspace's
/// scratch, and may show costs past the task's cap, which need not be the least.
class FieldValues {
 public:
  /// The number of a state.
  using State = std::size_t;
  static constexpr State kNoState = SIZE_MAX;

  virtual ~FieldValues() = default;

  // These two read nothing of the map.

  /// Infinity for a cell that was not reached.
  virtual double cost(Cell cell) = 0;
  /// Offers costs for the cells from `first` rightwards. A cell's cost is the least of its offers.
  virtual void for_each_strip(
      const std::function<void(Cell first, std::span<const double>)>& offer) = 0;

  /// From where the search began, to a cell that was reached.
  virtual std::vector<Cell> path(Cell cell) = 0;

  /// Those of that path, for a query with Feature::spans.
  virtual std::vector<double> times(Cell /*cell*/) { return {}; }

  // The best routes as a forest: every state is below `states()`, and has one before it, or is a
  // start.

  virtual State states() = 0;
  /// The cell must have been reached.
  virtual State ending_on(Cell cell) = 0;
  virtual State before(State state) = 0;
  virtual Cell cell_of(State state) = 0;

  /// Null unless the search was by tiles.
  virtual LayerTiles* tiles() { return nullptr; }
  /// As `detail::mend`.
  virtual bool mend(std::span<const Box> /*places*/, std::vector<Box>& /*changed*/) {
    return false;
  }
};

struct Findings {
  /// In order of cost.
  Vector<Leg> legs;
  /// The cells of each leg that the task traces.
  std::vector<std::vector<Cell>> paths{};
  /// Whether `max_cost` may have hidden a leg.
  bool cut_off = false;
  std::unique_ptr<FieldValues> field{};
  /// With Feature::spans, for each path.
  std::vector<std::vector<double>> times{};

  /// The route of a leg, of which there is a path if all are traced.
  [[nodiscard]] Route take_route(std::size_t leg) {
    Route route{legs[leg].cost};
    if (leg < paths.size()) route.path = std::move(paths[leg]);
    if (leg < times.size()) route.times = std::move(times[leg]);
    return route;
  }
};

/// What every search of one query shares.
struct Context {
  const Query& query;
  Workspace& workspace;
  RuleTable& table;
};

/// How to search. Tiles are relaxed in one of three kinds of number, the narrowest fastest.
enum class Method : std::uint8_t { whole16, whole32, real64, flat, a_star, dijkstra };

[[nodiscard]] constexpr bool is_by_tiles(Method method) { return method < Method::flat; }

/// Settles one state at a time. It takes any query and any task.
[[nodiscard]] Findings search_by_states(const Context& context, const Task& task, Method method);

/// Finds the best route on even ground, and does not count unlimited breaks. Its work and memory
/// begin at the map's area. It returns nothing if the rules are too intricate for it.
[[nodiscard]] std::optional<Findings> search_flat(const Context& context, const Task& task);

/// The features under which that is exact.
inline constexpr Features kFlatFeatures =
    kBreakRules | kSteeringRules |
    Features{Feature::free_steps,    Feature::octile,         Feature::king,
             Feature::one_corner,    Feature::any_corners,    Feature::exits,
             Feature::several_goals, Feature::several_starts, Feature::arrive,
             Feature::tabled_rule,   Feature::jumps,          Feature::heading_rule,
             Feature::ending_rule,   Feature::refills};

/// Relaxes 16 x 16 cells at a time, for any purpose but a survey. Unlimited breaks are not counted,
/// so they may not be the fewest. If `method` turns out not to suit, it returns nothing and sets it
/// to what should be tried next.
[[nodiscard]] std::optional<Findings> search_by_tiles(const Context& context, const Task& task,
                                                      Method& method);

/// The features under which that is exact.
inline constexpr Features kTileFeatures =
    kBreakRules | kSteeringRules | kStepRules | kMarks | kGroundRules | kMovePrices | kItinerary |
    kCustomExtras |
    Features{Feature::tabled_rule, Feature::jumps, Feature::portals, Feature::times,
             Feature::backward} |
    kShapes;

/// Searches by tiles for as long as they suit, and then by states.
[[nodiscard]] Findings search(const Context& context, const Task& task, Method& method);

}  // namespace gridroute::detail

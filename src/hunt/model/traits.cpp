#include "hunt/model/traits.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
#include <initializer_list>
#include <map>

namespace gridroute::hunt {
namespace {

constexpr int kHabitsSampled = 6;
constexpr std::size_t kMostRouteTraits = 256;

/// Up to six particulars, each clamped to 0-15.
Trait trait_of(TraitKind kind, std::initializer_list<std::int64_t> particulars) {
  Trait trait = 0;
  for (const std::int64_t value : particulars) {
    trait = trait << 4 | static_cast<Trait>(std::clamp<std::int64_t>(value, 0, 15));
  }
  return static_cast<Trait>(kind) << 24 | trait;
}

std::int64_t at_most(std::int64_t value, std::int64_t most) { return std::min(value, most); }

/// Names the traits of single steps.
class StepReader {
 public:
  explicit StepReader(Model& model)
      : model_(model),
        graph_(model.graph()),
        puzzle_(model.puzzle()),
        distances_(model.distances()) {
    State varying = 0;
    for (int node = 0; node < graph_.size(); ++node)
      varying |= graph_.state(node) ^ graph_.state(0);
    for (const State part : {kModeBits, kHeadingBits | kRunBits, kRunBits, kBreakBits,
                             kTargetBits | kKeyBits, kCustomBits}) {
      parts_.push_back((varying & part) != 0 ? part : 0);
    }
    for (int node = 0; node < static_cast<int>(distances_.size()); ++node) {
      if (distances_[node] < 0) continue;
      for (std::size_t part = 0; part < parts_.size(); ++part) {
        if (parts_[part] == 0) continue;
        std::int64_t& least = earliest(node, part);
        least = std::min(least, distances_[node]);
      }
    }
  }

  void read(int from, const Edge& edge, std::vector<Trait>& traits) {
    const Walker& before = graph_.walker(from);
    const Walker& after = graph_.walker(edge.to);
    const int entered = ground(after.cell, before);
    const int left = ground(before.cell, before);
    const Grid& grid = puzzle_.map.grid;
    const auto side = [](int place, int length) {
      return (place == 0) + 2 * (place == length - 1);
    };
    const int progress = std::popcount(before.visited | before.keys);

    traits.push_back(trait_of(TraitKind::step, {edge.move, entered}));
    traits.push_back(trait_of(TraitKind::step_in_mode,
                              {edge.move, entered, left, spending(before), at_most(progress, 2)}));
    traits.push_back(
        trait_of(TraitKind::step_on_edge, {edge.move, side(after.cell.row, grid.rows()),
                                           side(after.cell.col, grid.cols()), entered == kWall}));
    if (core::heading_matters(puzzle_.rules)) {
      traits.push_back(trait_of(TraitKind::turn, {before.heading.row + 1, before.heading.col + 1,
                                                  edge.move, before.run, left}));
    }
    if (entered == kDoor || entered == kNewKey) {
      const int lock = grid.door(after.cell).value_or(grid.key(after.cell).value_or(0));
      traits.push_back(trait_of(TraitKind::letter, {entered, lock}));
    }
    for (std::size_t part = 0; part < parts_.size(); ++part) {
      const std::int64_t delay =
          parts_[part] == 0 ? 0 : distances_[edge.to] - earliest(edge.to, part);
      if (delay == 0) continue;
      const auto which = static_cast<std::int64_t>(part);
      traits.push_back(trait_of(TraitKind::later_arrival, {0, which, entered, spending(after)}));
      traits.push_back(
          trait_of(TraitKind::later_arrival, {1, which, at_most(delay, 5), edge.move}));
    }
  }

  /// The breaks spent, or else the first variable, up to 3, and whether that is its limit.
  [[nodiscard]] std::int64_t spending(const Walker& walker) const {
    const int custom = puzzle_.rule && !puzzle_.rule->variables().empty()
                           ? puzzle_.rule->variables()[0].of(walker.custom[0])
                           : 0;
    if (puzzle_.rules.breaks > 0) {
      return at_most(walker.breaks, 3) + 4 * (walker.breaks == puzzle_.rules.breaks) + 8 * custom;
    }
    return at_most(custom, 3) + 4 * (custom > 0 && custom + 1 == puzzle_.rule->variables()[0].size);
  }

 private:
  enum Ground : int {
    kFloor,
    kWall,
    kDoor,
    kNewKey,
    kOldKey,
    kNewTarget,
    kOldTarget,
    kStart,
    kGoal,
    kShutGoal,
    kOtherFloor
  };

  [[nodiscard]] int ground(Cell cell, const Walker& walker) const {
    const Grid& grid = puzzle_.map.grid;
    const Trip& trip = puzzle_.map.trip;
    const bool is_goal = std::count(trip.goals.begin(), trip.goals.end(), cell) > 0;
    const Terrain terrain = grid.terrain(cell);
    if (is_goal) return terrain == Terrain::open ? kGoal : kShutGoal;
    if (terrain != Terrain::open) return terrain == Terrain::door ? kDoor : kWall;
    if (const auto key = grid.key(cell)) return (walker.keys >> *key & 1U) != 0 ? kOldKey : kNewKey;
    for (std::size_t index = 0; index < trip.targets.size(); ++index) {
      if (trip.targets[index] != cell) continue;
      return (walker.visited >> index & 1U) != 0 ? kOldTarget : kNewTarget;
    }
    if (cell == trip.start) return kStart;
    if (grid.portal(cell)) return kOtherFloor;
    // A file's moves may tell one kind of floor from another.
    if (!puzzle_.rule || model_.problem().has_floors()) return kFloor;
    const std::string& open = model_.problem().cells.open;
    const std::size_t sort = open.find(model_.instance().rows[cell.row][cell.col]);
    return sort == 0 || sort > 5 ? kFloor : kOtherFloor + static_cast<int>(sort);
  }

  /// The least cost among the states that differ from the node's in that part alone.
  std::int64_t& earliest(int node, std::size_t part) {
    const State key = (graph_.state(node) & ~parts_[part]) | State{part} << kSpareShift;
    return earliest_.find_or_add(key, distances_[node]).first;
  }

  const Model& model_;
  StateGraph& graph_;
  const problems::Puzzle& puzzle_;
  const std::vector<std::int64_t>& distances_;
  std::vector<State> parts_;
  KeyTable earliest_;
};

}  // namespace

std::vector<BestStep> steps_of_best_routes(Model& model) {
  StateGraph& graph = model.graph();
  const std::vector<std::int64_t>& distances = model.distances();
  std::vector<BestStep> steps;
  std::vector<bool> leads_on(distances.size());
  for (int node = 0; node < static_cast<int>(distances.size()); ++node) {
    if (distances[node] < 0) continue;
    leads_on[node] = graph.is_finish(node);
    if (leads_on[node]) continue;
    for (const Edge& edge : graph.edges(node)) {
      if (distances[edge.to] == graph.arrival(node, edge, distances[node]))
        steps.push_back({node, edge});
    }
  }
  std::stable_sort(steps.begin(), steps.end(), [&](const BestStep& a, const BestStep& b) {
    return distances[a.from] < distances[b.from];
  });
  // Free steps make cycles, so one pass may not be enough.
  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t left = steps.size(); left > 0; --left) {
      const BestStep& step = steps[left - 1];
      if (leads_on[step.from] || !leads_on[step.edge.to]) continue;
      changed = leads_on[step.from] = true;
    }
  }
  std::erase_if(steps, [&](const BestStep& step) { return !leads_on[step.edge.to]; });
  return steps;
}

namespace {

/// Takes the traits of one best route's steps, and keeps those that no best route avoids.
void add_needed_steps(Model& model, StepReader& reader, std::vector<Trait>& traits) {
  using Set = std::bitset<kMostRouteTraits>;
  const std::vector<int>& route = model.best_route();
  std::vector<Trait> seen;
  for (std::size_t index = 1; index < route.size(); ++index) {
    for (const Edge& edge : model.graph().edges(route[index - 1])) {
      if (edge.to == route[index]) reader.read(route[index - 1], edge, seen);
    }
  }
  std::sort(seen.begin(), seen.end());
  seen.erase(std::unique(seen.begin(), seen.end()), seen.end());
  seen.resize(std::min(seen.size(), kMostRouteTraits));

  const std::vector<BestStep> steps = steps_of_best_routes(model);
  std::vector<Set> shown(steps.size());
  std::vector<Trait> of_step;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    of_step.clear();
    reader.read(steps[index].from, steps[index].edge, of_step);
    for (const Trait trait : of_step) {
      const auto place = std::lower_bound(seen.begin(), seen.end(), trait);
      if (place != seen.end() && *place == trait) shown[index].set(place - seen.begin());
    }
  }

  // What every best way to a node shows, as in a data-flow analysis.
  std::vector<Set> unavoidable(model.distances().size(), ~Set{});
  for (int start = 0; start < model.graph().starts(); ++start) unavoidable[start].reset();
  Set needed = ~Set{};
  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t index = 0; index < steps.size(); ++index) {
      const int to = steps[index].edge.to;
      const Set narrowed = unavoidable[to] & (unavoidable[steps[index].from] | shown[index]);
      changed = changed || narrowed != unavoidable[to];
      unavoidable[to] = narrowed;
      if (model.graph().is_finish(to)) needed &= narrowed;
    }
  }
  for (std::size_t index = 0; index < seen.size(); ++index) {
    if (needed[index]) traits.push_back(seen[index]);
  }
}

void add_outcome(Model& model, std::vector<Trait>& traits) {
  const problems::Puzzle& puzzle = model.puzzle();
  const Grid& grid = puzzle.map.grid;
  const int shape = (grid.rows() > grid.cols()) + 2 * (grid.rows() < grid.cols()) +
                    4 * (std::min(grid.rows(), grid.cols()) == 1);
  const auto targets = static_cast<std::int64_t>(puzzle.map.trip.targets.size());
  if (!puzzle.sought.empty())
    traits.push_back(trait_of(TraitKind::outcome, {4, puzzle.merit, 0, 0, 0}));
  if (const Cost cost = model.cost()) {
    const std::int64_t slack =
        puzzle.cost_cap == kInfinity
            ? 0
            : static_cast<std::int64_t>(
                  std::clamp(puzzle.cost_cap - static_cast<double>(*cost) + 2, 0.0, 3.0));
    const Walker& last = model.graph().walker(model.best_route().back());
    traits.push_back(trait_of(TraitKind::outcome, {1, shape, at_most(*cost, 3)}));
    traits.push_back(trait_of(TraitKind::outcome, {2, slack, targets, std::popcount(last.keys)}));
    return;
  }
  // How much of the task could be done: no target, some, or all.
  int most = 0;
  for (int node = 0; node < model.graph().size(); ++node) {
    const Walker& walker = model.graph().walker(node);
    most = std::max(most, std::popcount(walker.visited | walker.keys));
  }
  traits.push_back(trait_of(TraitKind::outcome, {3, shape, at_most(most, 2)}));
}

void add_route_traits(Model& model, std::vector<Trait>& traits) {
  StepReader reader(model);
  add_needed_steps(model, reader, traits);
  const Walker& last = model.graph().walker(model.best_route().back());
  traits.push_back(trait_of(TraitKind::spending, {reader.spending(last), last.breaks}));
  std::map<Cell, int> passes;
  int most = 0;
  for (const int node : model.best_route())
    most = std::max(most, ++passes[model.graph().cell(node)]);
  traits.push_back(
      trait_of(TraitKind::crossing, {at_most(most, 4), passes[model.graph().cell(0)]}));
}

void add_defeats(Model& model, const Mistakes& mistakes, std::vector<Trait>& traits) {
  for (std::size_t index = 0; index < mistakes.size(); ++index) {
    const Mistake& mistake = *mistakes[index];
    int tried = 0;
    int wrong = 0;
    // Two opposite habits settle most cases; only a run of defeats is followed further.
    while (tried < (!mistake.has_habits ? 1 : wrong == tried ? kHabitsSampled : 2)) {
      wrong += mistake.attempt(model, tried++).figure != model.figure();
    }
    if (wrong > 0) traits.push_back(mistake_trait(TraitKind::may_defeat, index));
    if (wrong == tried) traits.push_back(mistake_trait(TraitKind::defeats, index));
  }
}

}  // namespace

std::vector<Trait> traits_of(Model& model, const Mistakes& mistakes) {
  std::vector<Trait> traits;
  add_outcome(model, traits);
  if (model.cost()) add_route_traits(model, traits);
  add_defeats(model, mistakes, traits);
  std::sort(traits.begin(), traits.end());
  return traits;
}

}  // namespace gridroute::hunt

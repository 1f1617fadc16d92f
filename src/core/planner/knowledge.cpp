#include "planner/knowledge.hpp"

#include <algorithm>

#include <gridroute/error.hpp>

#include "search/choice.hpp"
#include "search/footprint.hpp"
#include "search/run_query.hpp"

namespace gridroute::detail {
namespace {

/// What a query pays in. One that landmarks guide well has been spared more than its own effort.
constexpr double kShare = 0.16;
constexpr double kGuidedShare = 1;
/// Learning takes a little longer than its count says, however small the map.
constexpr double kLeastPrice = 4096;

constexpr Features kIslandFeatures = kFloodBounds | Features{Feature::portals, Feature::unfitted};

/// A signal handler or a custom rule may ask a question in the middle of another.
thread_local bool is_inside = false;

struct Inside {
  Inside() { is_inside = true; }
  ~Inside() { is_inside = false; }
};

/// Those that anything learned depends on. A query's `facing`, `period` and custom rules are never
/// among them.
bool are_alike(const Rules& one, const Rules& other) {
  const auto tied = [](const Rules& rules) {
    // Names every field, so that a new one fails to compile until it is classified here.
    const auto& [breaks, max_run, min_run, no_reverse, facing, step_cost, break_cost, turn_cost,
                 diagonal, custom, corners, average_costs, portal_cost, walker_size, holding,
                 cell_size, max_slope, climb_cost, pace, shape, wrap, period] = rules;
    return std::tie(breaks, max_run, min_run, no_reverse, step_cost, break_cost, turn_cost,
                    diagonal, corners, average_costs, portal_cost, walker_size, holding, cell_size,
                    max_slope, climb_cost, pace, shape, wrap);
  };
  return tied(one) == tied(other);
}

}  // namespace

bool Learned::rules_out(const Query& query, Workspace& workspace) const {
  if (!query.several_starts.empty() || !query.features.are_within(kIslandFeatures)) return false;
  const auto is_apart = [&](Cell mark) { return islands.part(query.start, mark); };
  if (!islands.empty() && (std::ranges::any_of(query.targets, is_apart) ||
                           std::ranges::any_of(query.waypoints, is_apart) ||
                           (!query.goals.empty() && std::ranges::all_of(query.goals, is_apart))))
    return true;
  if (query.goals.size() != 1 || !landmarks || !query.planes.is_open(query.goals[0]) ||
      !landmarks->tell_apart(query.start, query.goals[0]))
    return false;
  // That is only a sign. A flood from the goal makes sure, where a search would cover the map.
  const Vector<FloodedCells> flood = flood_from(query.goals[0], query, workspace, 1024);
  return !flood.empty() && std::ranges::none_of(flood, [&](const FloodedCells& cells) {
    return cells.bitboard == query.planes.layout().index(query.start) &&
           (cells.reached & cell_bit(query.start)) != 0;
  });
}

/// Lends a query what has been learned, and then takes its share.
class Knowledge::Reading {
 public:
  Reading(Knowledge& knowledge, Query& query, Workspace& solver, bool& is_due)
      : knowledge_(knowledge), query_(query), solver_(solver), is_due_(is_due) {
    Lock lock(knowledge.mutex_);
    const auto is_free = [&] { return !knowledge.is_writing_; };
    knowledge.changed_.wait(lock, is_free);
    std::optional<Landmarks>& landmarks = knowledge.learned_.landmarks;
    if (!knowledge.is_true_of(query) ||
        (landmarks && landmarks->need_repair() && knowledge.account_ > kLeastPrice / 16)) {
      // A query with a deadline must not spend it on repairs.
      const bool is_hurried = solver.may_pause || solver.limits.timeout != kInfinity;
      const double effort =
          std::clamp(knowledge.account_, 0.0, is_hurried ? 4 * kLeastPrice : 0x1p60);
      knowledge.write(lock, nullptr, [&] {
        knowledge.follow(query);
        if (landmarks && landmarks->need_repair())
          landmarks->repair(query.grid, static_cast<std::uint64_t>(effort));
      });
    }
    if (knowledge.is_true_of(query)) query.learned = &knowledge.learned_;
    ++knowledge.readers_;
    knowledge.sleepers_ += solver.may_pause ? 1 : 0;
    solver.effort = 0;
    solver.was_well_guided = false;
  }
  Reading(const Reading&) = delete;
  Reading& operator=(const Reading&) = delete;

  ~Reading() {
    const Lock lock(knowledge_.mutex_);
    const auto effort = static_cast<double>(solver_.effort);
    knowledge_.effort_ += effort;
    knowledge_.account_ += effort * (solver_.was_well_guided ? kGuidedShare : kShare);
    is_due_ = knowledge_.learns_by_itself_ && knowledge_.is_due(query_);
    query_.learned = nullptr;
    knowledge_.sleepers_ -= solver_.may_pause ? 1 : 0;
    if (--knowledge_.readers_ == 0 && knowledge_.is_writing_) knowledge_.changed_.notify_all();
  }

 private:
  Knowledge& knowledge_;
  Query& query_;
  Workspace& solver_;
  bool& is_due_;
};

// Half of the memory is left to the searches.
Knowledge::Knowledge(std::uint64_t max_memory, bool learns_by_itself)
    : learns_by_itself_(learns_by_itself), workspace_({.max_memory = max_memory / 2}) {}

template <class Change>
void Knowledge::write(Lock& lock, const Workspace* solver, Change change) {
  changed_.wait(lock, [&] { return !is_writing_; });
  if (sleepers_ > 0) return;
  is_writing_ = true;
  changed_.wait(lock, [&] { return readers_ == 0; });
  const OnExit finish([&] {
    account_ -= static_cast<double>(std::exchange(workspace_.effort, 0));
    memory_ = workspace_.budget.held();
    is_writing_ = false;
    changed_.notify_all();
  });
  workspace_.limits = solver != nullptr ? solver->limits : Limits{};
  workspace_.restart_limits();
  if (solver != nullptr) workspace_.go_on_from(*solver);
  try {
    change();
  } catch (const Stopped&) {
    workspace_.discard_scratch();
    throw;
  } catch (...) {
    // There is no memory for it, which is no reason for a query to fail.
    forget();
    has_room_ = false;
  }
}

bool Knowledge::is_true_of(const Query& query) const {
  return moment_ == query.planes.data().moment && are_alike(rules_, *query.given_rules);
}

void Knowledge::forget() {
  learned_.landmarks.reset();
  learned_.dead_ends.reset();
  learned_.islands = Islands(workspace_.budget);
  workspace_.discard_scratch();
}

void Knowledge::follow(const Query& query) {
  const GridData& data = query.planes.data();
  const auto edits = edits_since(data, std::exchange(moment_, watch(data)));
  if (!edits || !are_alike(rules_, *query.given_rules)) {
    rules_ = *query.given_rules;
    rules_.custom.clear();
    return forget();
  }
  if (edits->empty()) return;
  auto& [islands, landmarks, dead_ends] = learned_;
  islands.follow(data, *edits, rules_.walker_size);
  if (landmarks && !landmarks->follow(query.grid, *edits)) landmarks.reset();
  if (!dead_ends) return;
  const GridPlanes planes = fitted_planes(query.grid, rules_, workspace_);
  if (data.doors != 0 || !std::ranges::all_of(*edits, [&](const Edit& edit) {
        return learned_.dead_ends->knows(planes, places_on(edit.cell, rules_.walker_size));
      }))
    dead_ends.reset();
}

bool Knowledge::wants_dead_ends(const Query& query) const {
  if (learned_.dead_ends ||
      !query.features.are_within(DeadEnds::kFeatures | Features{Feature::unfitted}))
    return false;
  // One trip may lie in an alley of an open map.
  Query across = query;
  across.goals.clear();
  return is_in_corridors(across);
}

bool Knowledge::is_due(const Query& query) {
  if (effort_ < next_look_) return false;
  next_look_ = effort_ + kLeastPrice;
  return account_ >= next_price(query);
}

double Knowledge::next_price(const Query& query) const {
  const auto cells = static_cast<double>(query.cells());
  if (!has_room_ || account_ < 2 * cells + kLeastPrice) return kInfinity;
  if (wants_dead_ends(query)) return 2 * cells + kLeastPrice;
  // In a maze without loops, no search is left for landmarks to guide.
  if (!Landmarks::can_serve(query) || (learned_.dead_ends && learned_.dead_ends->are_nearly_all()))
    return kInfinity;
  const std::optional<Landmarks>& landmarks = learned_.landmarks;
  const auto price =
      static_cast<double>(landmarks ? landmarks->price() : Landmarks::first_price(query)) +
      kLeastPrice;
  // Something is kept back for repairs. To renew one gains less than to add one.
  if (!landmarks || !landmarks->are_all_made()) return 1.25 * price;
  return landmarks->is_dated() ? 8 * price : kInfinity;
}

void Knowledge::learn_next(const Query& query, const std::function<bool()>& goes_on) {
  workspace_.effort += static_cast<std::uint64_t>(kLeastPrice);
  if (wants_dead_ends(query)) {
    learned_.dead_ends.emplace(fitted_planes(query.grid, rules_, workspace_), workspace_);
    return;
  }
  if (!learned_.landmarks) learned_.landmarks.emplace(query, workspace_);
  learned_.landmarks->add(query.grid, goes_on);
}

void Knowledge::learn_from(const Query& query, Workspace& solver, bool has_route) {
  Lock lock(mutex_);
  // A search that finds no route has covered much of the map, and a flood is far quicker.
  const std::uint64_t allowance = (solver.stats.explored + solver.effort) / 8;
  try {
    write(lock, &solver, [&] {
      follow(query);
      if (!has_route) {
        Query bare = query;
        bare.planes = fitted_planes(query.grid, rules_, workspace_);
        learned_.islands.learn(bare, workspace_, allowance);
      }
      if (account_ < next_price(query)) return;
      learn_next(query);
      workspace_.discard_scratch();
    });
  } catch (const Stopped&) {
    // The answer stands.
  }
}

Answer Knowledge::answer(Query& query, Workspace& workspace) {
  if (is_inside) return run_query(query, workspace);
  const Inside inside;
  bool is_due = false;
  Answer answer = [&] {
    const Reading reading(*this, query, workspace, is_due);
    return run_query(query, workspace);
  }();
  const bool is_news = !answer && workspace.stats.explored >= 256 && learns_by_itself_ &&
                       query.features.are_within(kIslandFeatures);
  if ((is_due || is_news) && !workspace.may_pause) learn_from(query, workspace, !is_news);
  return answer;
}

void Knowledge::prepare(const Query& query, Workspace& workspace, double foresight) {
  if (is_inside) return;
  const Inside inside;
  Lock lock(mutex_);
  write(lock, &workspace, [&] {
    follow(query);
    has_room_ = true;
    const bool is_unbounded = foresight == kInfinity;
    // Landmarks spare well over half of what a query takes, or else it takes little.
    account_ = is_unbounded ? kInfinity : effort_ * foresight / 3;
    const OnExit reset([&] {
      workspace_.discard_scratch();
      workspace_.effort = 0;
      // This pays for the first repairs.
      account_ = 2 * static_cast<double>(query.cells());
    });
    std::optional<Landmarks>& landmarks = learned_.landmarks;
    if (is_unbounded && landmarks && landmarks->is_dated()) landmarks.reset();
    const auto pays = [&] {
      const double price = next_price(query);
      return price != kInfinity && static_cast<double>(workspace_.effort) + price <= account_;
    };
    while (pays()) learn_next(query, pays);
  });
}

bool Knowledge::give_way() {
  Lock lock(mutex_);
  if (memory_ == 0 || !learns_by_itself_ || is_inside) return false;
  write(lock, nullptr, [&] {
    forget();
    has_room_ = false;
  });
  return memory_ == 0;
}

}  // namespace gridroute::detail

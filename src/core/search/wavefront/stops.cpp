// Trips with targets on the wavefront: every order of a few targets, or legs for many.
#include <algorithm>
#include <map>

#include "search/kernels.hpp"
#include "search/reach.hpp"
#include "search/tour/join_legs.hpp"
#include "search/wavefront/wavefront.hpp"

namespace gridroute::detail {
namespace {

/// Searches the stops of one order in turn. Each leg starts from the arrivals of the one before,
/// at their own times, so an early arrival with an awkward heading does not hide a better one.
class OrderSearch {
 public:
  OrderSearch(const Query& query, Workspace& workspace)
      : query_(query), workspace_(workspace), wave_(query, workspace) {}

  /// A lower bound on the legs of `order` after its stop `from`.
  [[nodiscard]] Time fewest_steps(const std::vector<Cell>& order, std::size_t from) const {
    Time steps = 0;
    for (std::size_t i = from + 1; i < order.size(); ++i)
      steps += fewest_steps(order[i - 1], order[i]);
    return steps;
  }

  /// `order` begins with the start. Keeps its route if it beats the best so far.
  void try_order(const std::vector<Cell>& order) {
    if (is_hopeless_) return;
    Arrivals arrivals = Arrivals::from_anywhere(0);
    std::vector<std::array<Wavefront::Trace, 4>> traces(order.size());
    for (std::size_t i = 1; i < order.size(); ++i) {
      WavePlan task{order[i - 1], arrivals, kNever, query_.wants_path};
      const int wanted = i + 1 == order.size() ? 1 : wave_.headings_worth_having(order[i]);
      const Time latest = best_ == kNever ? kNever : best_ - 1 - fewest_steps(order, i);
      const Stop stop = search_leg(task, {order[i], wanted}, latest);
      if (stop.arrivals.count() == 0) return;
      learn_from(task, stop);
      for (Heading heading = 0; heading < 4 && query_.wants_path; ++heading) {
        if (stop.arrivals.at[heading] == kNever) continue;
        traces[i][heading] = wave_.trace(task, stop, heading);
      }
      arrivals = stop.arrivals;
    }
    best_ = arrivals.earliest();
    if (query_.wants_path) join(traces, arrivals.earliest_heading());
  }

  Answer take_best() {
    if (best_ == kNever) return std::nullopt;
    return Route{static_cast<double>(best_) * static_cast<double>(query_.rules.step_cost),
                 std::move(path_)};
  }

 private:
  [[nodiscard]] Time fewest_steps(Cell a, Cell b) const {
    const auto learned = learned_.find(std::minmax(a, b));
    return std::max(Wavefront::fewest_steps(a, b), learned == learned_.end() ? 0 : learned->second);
  }

  /// By its last seed the wave could leave in every direction. So no walk between the two cells is
  /// shorter than the time from then to the first arrival, whichever way round it goes.
  void learn_from(const WavePlan& task, const Stop& stop) {
    if (task.seeds.count() < wave_.headings_worth_having(task.source)) return;
    Time last_seed = 0;
    for (const Time time : task.seeds.at) {
      if (time != kNever) last_seed = std::max(last_seed, time);
    }
    learned_[std::minmax(task.source, stop.cell)] = stop.arrivals.earliest() - last_seed;
  }

  /// A tight deadline confines the wave to a lens between the two cells. It is loosened until the
  /// wave gets through, and stays loose for later legs, which cross the same kind of map.
  Stop search_leg(WavePlan& task, const Stop& stop, Time latest) {
    const Time distance = fewest_steps(task.source, stop.cell);
    const Time soonest = task.seeds.earliest() + distance;
    if (soonest > latest) return stop;
    for (std::vector<Stop> stops;; looseness_ *= 4) {
      const Time slack = looseness_ * (distance / 16 + 8);
      const bool spans_map = slack > query_.grid.rows() + query_.grid.cols();
      task.deadline = spans_map ? latest : std::min(latest, soonest + slack);
      stops = {stop};
      if (wave_.spread(task, stops) || task.deadline == latest) return stops[0];
      // Two misses suggest that there is no way at all, which a plain flood shows sooner.
      if (stops[0].arrivals.count() == 0 && looseness_ == 4 &&
          !breaks_to_reach(query_.planes, workspace_, task.source, stop.cell, 0)) {
        is_hopeless_ = true;
        return stop;
      }
    }
  }

  void join(const std::vector<std::array<Wavefront::Trace, 4>>& traces, Heading heading) {
    path_.assign(static_cast<std::size_t>(best_) + 1, query_.start);
    auto end = path_.end();
    for (std::size_t i = traces.size() - 1; i > 0; --i) {
      const Wavefront::Trace& trace = traces[i][heading];
      end = std::copy_backward(trace.cells.begin() + 1, trace.cells.end(), end);
      heading = trace.seed;
    }
  }

  const Query& query_;
  Workspace& workspace_;
  Wavefront wave_;
  std::map<std::pair<Cell, Cell>, Time> learned_;
  Time looseness_ = 1;
  /// Two of the stops are not joined at all, so no order has a route.
  bool is_hopeless_ = false;
  Time best_ = kNever;
  std::vector<Cell> path_;
};

class WavefrontLegs final : public LegFinder {
 public:
  WavefrontLegs(const Query& query, Workspace& workspace)
      : query_(query),
        budget_(workspace.budget),
        wave_(query, workspace),
        step_cost_(static_cast<double>(query.rules.step_cost)) {
    for (const Cell target : query.targets) {
      stops_.push_back({target, wave_.headings_worth_having(target)});
    }
    for (const Cell goal : query.goals) {
      if (query.planes.is_open(goal)) stops_.push_back({goal});
    }
  }

  void set_max_cost(double max_cost) override {
    deadline_ = static_cast<Time>(std::min(max_cost / step_cost_, static_cast<double>(kNever) / 2));
    cut_off_ = false;
  }
  [[nodiscard]] bool was_cut_off() const override { return cut_off_; }

  Vector<Leg> legs_from(Cell cell, const Mode& mode) override {
    std::vector<Stop> stops = stops_;
    if (!wave_.spread({cell, seeds_of(mode), deadline_}, stops)) cut_off_ = true;
    Vector<Leg> legs(budget_);
    if (query_.goals.empty()) legs.push_back({kFinish});
    for (std::size_t i = 0; i < stops.size(); ++i) {
      const bool is_target = i < query_.targets.size();
      for (Heading heading = 0; heading < 4; ++heading) {
        const Time time = stops[i].arrivals.at[heading];
        if (time == kNever) continue;
        Leg leg{
            is_target ? static_cast<int>(i) : kFinish, {}, static_cast<double>(time) * step_cost_};
        if (is_target) leg.mode.heading = heading;
        legs.push_back(leg);
      }
    }
    return legs;
  }

  std::vector<Cell> trace(Cell cell, const Mode& mode, const Leg& leg) override {
    if (leg.cost == 0) return {cell};
    const auto targets = static_cast<std::ptrdiff_t>(query_.targets.size());
    std::vector<Stop> stops(stops_.begin() + targets, stops_.end());
    if (leg.stop != kFinish) stops = {{query_.targets[leg.stop], 4}};
    const WavePlan task{cell, seeds_of(mode), static_cast<Time>(leg.cost / step_cost_), true};
    wave_.spread(task, stops);
    const Stop& stop = *std::min_element(stops.begin(), stops.end(), [](auto& a, auto& b) {
      return a.arrivals.earliest() < b.arrivals.earliest();
    });
    const Heading heading = leg.mode.heading;
    return wave_
        .trace(task, stop, heading == kNoHeading ? stop.arrivals.earliest_heading() : heading)
        .cells;
  }

 private:
  static Arrivals seeds_of(const Mode& mode) {
    if (mode.heading == kNoHeading) return Arrivals::from_anywhere(0);
    Arrivals seeds;
    seeds.at[mode.heading] = 0;
    return seeds;
  }

  const Query& query_;
  MemoryBudget& budget_;
  Wavefront wave_;
  double step_cost_;
  std::vector<Stop> stops_;
  Time deadline_ = kNever;
  bool cut_off_ = false;
};

}  // namespace

Answer solve_by_wavefront(const Query& query, Workspace& workspace) {
  OrderSearch search(query, workspace);
  std::vector<std::pair<Time, std::vector<Cell>>> orders;
  std::vector<Cell> targets = query.targets;
  std::sort(targets.begin(), targets.end());
  do {
    std::vector<Cell> order{query.start};
    order.insert(order.end(), targets.begin(), targets.end());
    order.insert(order.end(), query.goals.begin(), query.goals.end());
    orders.emplace_back(search.fewest_steps(order, 0), order);
  } while (std::next_permutation(targets.begin(), targets.end()));
  // The likeliest order goes first, as its cost is a deadline for the others.
  std::sort(orders.begin(), orders.end());
  for (const auto& order : orders) search.try_order(order.second);
  return search.take_best();
}

Answer solve_by_wavefront_legs(const Query& query, Workspace& workspace) {
  WavefrontLegs finder(query, workspace);
  return join_legs(query, workspace, finder, query.targets);
}

}  // namespace gridroute::detail

#include "hunt/model/model.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <utility>

#include <gridroute/check.hpp>

#include "hunt/answers.hpp"

namespace gridroute::hunt {

namespace {

/// What making and solving a small puzzle costs, in states searched. Most of it may be the table.
std::int64_t work_of(const problems::Puzzle& puzzle) {
  if (!puzzle.rule) return 150;
  const CellClasses classes = puzzle.rule->cell_classes();
  return 300 + std::int64_t{classes.count} * (classes.matter_when_left ? classes.count : 1) *
                   (std::ssize(puzzle.rule->own_moves()) + 4) * std::min(puzzle.rule->modes(), 16);
}

}  // namespace

std::unique_ptr<Model> Model::of(const Problem& problem, const Instance& instance,
                                 Workshop& workshop, bool traces) {
  if (std::cmp_greater(cells_of(instance), kCellBits)) return nullptr;
  problems::Puzzle puzzle = timely_puzzle(problem, instance);
  // A graph has no node on the cells that a slide passes.
  const auto slides = [](const auto& move) { return move.by == language::By::slide; };
  if (!StateGraph::can_hold(puzzle) || (answer_reads(problem, language::kReached) &&
                                        std::ranges::any_of(problem.machine->moves, slides)))
    return nullptr;
  return std::make_unique<Model>(problem, instance, std::move(puzzle), workshop, traces);
}

Model::Model(const Problem& problem, Instance instance, problems::Puzzle puzzle, Workshop& workshop,
             bool traces, int parts)
    : problem_(problem),
      instance_(std::move(instance)),
      puzzle_(std::move(puzzle)),
      workshop_(workshop),
      traces_(traces),
      parts_(parts),
      graph_(puzzle_, parts) {
  FlawedSearch& search = workshop_.search;
  const std::vector<int> arrivals = search.run(graph_, begin_search(), {.all_arrivals = true}, {});
  if (arrivals.empty()) return;
  cost_ = search.visits()[arrivals.front()].cost;
  best_route_ = search.nodes_to(arrivals.front());
  distances_.assign(graph_.size(), -1);
  // A node's later visits are cheaper than its earlier ones.
  for (const Visit& visit : search.visits()) {
    if (visit.cost <= cost_) distances_[visit.node] = visit.cost;
  }
  if (answer_reads(problem_, language::kBestCells)) solver_work_ += 4 * work_of(puzzle_);
  figure_ = figure_of(
      problem_, problems::outcome_of(problem_, puzzle_, Route{static_cast<double>(*cost_) / parts_},
                                     workshop_.solver));
  if (parts > 1 && figure_ && figure_of(problem_, problems::Outcome{1}) == 1) figure_ = cost_;
}

std::vector<int> Model::begin_search() {
  workshop_.search.clear();
  std::vector<int> sources(graph_.starts());
  for (int node = 0; node < graph_.starts(); ++node) sources[node] = workshop_.search.add({node});
  return sources;
}

Attempt Model::ending_at(int visit, bool finished) {
  Attempt attempt;
  const std::int64_t cost = workshop_.search.visits()[visit].cost;
  if (finished && static_cast<double>(cost) <= parts_ * puzzle_.cost_cap)
    attempt.figure = figure_of(problem_, problems::Outcome{cost, cost, cost});
  if (attempt.figure && answer_reads(problem_, language::kBestCells)) {
    // How a program counts is unknown. A dearer route at least has other cells than the best.
    std::set<Cell> cells;
    for (const int node : workshop_.search.nodes_to(visit)) cells.insert(graph_.cell(node));
    attempt.figure = cost == cost_ ? figure_ : std::ssize(cells);
  }
  if (!traces_) return attempt;
  attempt.path = graph_.path_of(workshop_.search.nodes_to(visit));
  if (!attempt.figure) attempt.stuck = attempt.path.back();
  return attempt;
}

Attempt Model::survey(Flaw flaw, const Habits& habits) {
  FlawedSearch& search = workshop_.search;
  flaw.arrived = [](const StateGraph&, const Visit&) { return false; };
  search.run(graph_, begin_search(), flaw, habits);
  std::map<Cell, int> cheapest;
  for (int index = 0; index < std::ssize(search.visits()); ++index) {
    const Visit& visit = search.visits()[index];
    if (!graph_.may_end_at(visit.node) ||
        static_cast<double>(visit.cost) > parts_ * puzzle_.cost_cap)
      continue;
    int& best = cheapest.try_emplace(graph_.cell(visit.node), index).first->second;
    if (visit.cost < search.visits()[best].cost) best = index;
  }
  if (answer_reads(problem_, language::kReached))
    return {figure_ ? Cost(std::ssize(cheapest)) : figure_};
  const Grid& grid = puzzle_.map.grid;
  int farthest = 0;
  for (int index = 0; index < grid.rows() * grid.cols(); ++index) {
    const Cell cell{index / grid.cols(), index % grid.cols()};
    if (grid.terrain(cell) != Terrain::open) continue;
    if (!cheapest.contains(cell)) return ending_at(farthest, false);
    if (search.visits()[cheapest[cell]].cost > search.visits()[farthest].cost)
      farthest = cheapest[cell];
  }
  return ending_at(farthest, true);
}

std::optional<Rivalry> Model::find_rivalry(const Flaw& flaw) {
  const std::vector<Visit>& visits = workshop_.search.visits();
  const auto lost = std::find_if(best_route_.begin(), best_route_.end(), [&](int node) {
    return std::none_of(visits.begin(), visits.end(), [&](const Visit& visit) {
      return visit.was_taken && visit.node == node && visit.cost == distances_[node];
    });
  });
  if (lost == best_route_.end() || (flaw.forgets == 0 && flaw.blur == nullptr)) return std::nullopt;
  const State state = graph_.state(*lost);
  // What is collected may count from the next step on, and the start may be marked for any heading.
  for (const State ignored : {State{0}, kTargetBits | kKeyBits | kHeadingBits | kRunBits}) {
    for (int index = 0; index < std::ssize(visits); ++index) {
      const Visit& visit = visits[index];
      const State other = graph_.state(visit.node);
      if (!visit.was_taken || visit.node == *lost ||
          ((flaw.visited_key(state, 0) ^ flaw.visited_key(other, 0)) & ~ignored) != 0) {
        continue;
      }
      Rivalry rivalry{graph_.path_of(best_route_),
                      graph_.path_of(workshop_.search.nodes_to(index))};
      rivalry.rival = {.cost = static_cast<double>(visit.cost) / parts_,
                       .walker = graph_.walker(visit.node)};
      rivalry.shut_out = {.cost = static_cast<double>(distances_[*lost]) / parts_,
                          .walker = graph_.walker(*lost)};
      if (((state ^ other) & kHeadingBits) == 0)
        rivalry.rival.walker.heading = rivalry.shut_out.walker.heading;
      return rivalry;
    }
  }
  return std::nullopt;
}

Attempt Model::search(const Strategy& strategy, const Habits& habits) {
  Flaw flaw = strategy.flaw.value_or(Flaw{});
  // A program that looks for the end only in its queue does not tell it from other states.
  if (problem_.machine->end && flaw.forgets_variables != 0 && !habits.collects_late)
    flaw.forgets_variables |= 1U << (problem_.machine->variables.size() - 1);
  for (std::uint32_t rest = flaw.forgets_variables; rest != 0; rest &= rest - 1) {
    flaw.forgets |= graph_.variable_bits(std::countr_zero(rest));
  }
  if (strategy.legs) return search_in_legs(*strategy.legs, flaw, habits);
  if (flaw.tries_each_heading && !answer_reads(problem_, language::kReached))
    return search_each_heading(flaw, habits);
  if (answer_reads(problem_, language::kReached) || problem_.to.is(problems::EndPlace::farthest)) {
    return survey(flaw, habits);
  }
  FlawedSearch& search = workshop_.search;
  const std::vector<int> arrivals = search.run(graph_, begin_search(), flaw, habits);
  Attempt attempt = arrivals.empty() ? Attempt{} : ending_at(arrivals.front(), true);
  if (!traces_ || !cost_) return attempt;
  attempt.rivalry = find_rivalry(flaw);
  if (!arrivals.empty()) return attempt;
  const auto is_reached = [&](int node) {
    return std::any_of(search.visits().begin(), search.visits().end(),
                       [node](const Visit& visit) { return visit.node == node; });
  };
  attempt.path = graph_.path_of(
      {best_route_.begin(), std::find_if_not(best_route_.begin(), best_route_.end(), is_reached)});
  if (!attempt.path.empty()) attempt.stuck = attempt.path.back();
  return attempt;
}

Attempt Model::search_each_heading(const Flaw& flaw, const Habits& habits) {
  FlawedSearch& search = workshop_.search;
  std::optional<Attempt> best;
  for (const Cell heading : {Cell{-1, 0}, Cell{0, 1}, Cell{1, 0}, Cell{0, -1}}) {
    Walker walker = graph_.walker(0);
    if (!puzzle_.map.grid.contains({walker.cell.row + heading.row, walker.cell.col + heading.col}))
      continue;
    walker.heading = heading;
    walker.run = 1;
    search.clear();
    const std::array sources{search.add({graph_.node_of(std::move(walker))})};
    const std::vector<int> arrivals = search.run(graph_, sources, flaw, habits);
    Attempt attempt = arrivals.empty() ? Attempt{} : ending_at(arrivals.front(), true);
    if (attempt.figure && (!best || attempt.figure < best->figure)) best = std::move(attempt);
  }
  return best.value_or(Attempt{graph_.is_finish(0) ? figure_ : Cost()});
}

/// Searches to `aim` or, without one, to a new target or the finish.
std::vector<int> Model::run_leg(const std::vector<int>& sources, std::optional<Cell> aim,
                                Handover handover, Flaw flaw, const Habits& habits) {
  FlawedSearch& search = workshop_.search;
  const std::uint32_t visited = graph_.walker(search.visits()[sources.front()].node).visited;
  flaw.arrived = [aim, visited](const StateGraph& graph, const Visit& visit) {
    if (aim) return graph.cell(visit.node) == *aim;
    return graph.is_finish(visit.node) || graph.walker(visit.node).visited != visited;
  };
  flaw.all_arrivals = handover == Handover::earliest_arrivals;
  std::vector<int> arrivals = search.run(graph_, sources, flaw, habits);
  if (arrivals.empty()) return arrivals;

  const Visit first = search.visits()[arrivals.front()];
  std::erase_if(arrivals, [&](int arrival) {
    return graph_.cell(search.visits()[arrival].node) != graph_.cell(first.node);
  });
  if (handover == Handover::cell_alone) {
    Walker walker = graph_.walker(first.node);
    walker.heading = {};
    walker.run = 0;
    arrivals = {search.add({graph_.node_of(std::move(walker)), first.cost, 0, arrivals.front()})};
  }
  return arrivals;
}

Attempt Model::search_in_legs(Legs legs, const Flaw& flaw, const Habits& habits) {
  const std::vector<Cell>& targets = puzzle_.map.trip.targets;
  std::vector<std::optional<Cell>> first_aims(1);
  if (legs.tour == Tour::both_orders) first_aims.assign(targets.begin(), targets.end());

  FlawedSearch& search = workshop_.search;
  std::optional<Attempt> best;
  for (std::optional<Cell> aim : first_aims) {
    std::vector<int> sources = begin_search();
    const auto finished = [&] { return graph_.is_finish(search.visits()[sources.front()].node); };
    while (!finished()) {
      std::vector<int> arrivals = run_leg(sources, aim, legs.handover, flaw, habits);
      if (arrivals.empty()) break;
      sources = std::move(arrivals);
      aim.reset();
    }
    Attempt attempt = ending_at(sources.front(), finished());
    if (!best || (attempt.figure && (!best->figure || attempt.figure < best->figure))) {
      best = std::move(attempt);
    }
  }
  return best.value_or(Attempt{});
}

Attempt Model::solve_instead(const problems::Puzzle& misread) {
  Attempt attempt{figure_of(problem_, problems::find_outcome(problem_, misread, workshop_.solver))};
  if (!traces_) return attempt;
  const Map& map = misread.map;
  if (std::optional<Route> route = workshop_.solver.solve(map.grid, map.trip, misread.rules)) {
    attempt.path = std::move(route->path);
    if (!attempt.figure) attempt.stuck = attempt.path.back();
    return attempt;
  }
  if (!cost_) return attempt;
  attempt.path = graph_.path_of(best_route_);
  const std::size_t first_refused =
      check_route(map.grid, map.trip, misread.rules, attempt.path).step;
  attempt.path.resize(std::clamp<std::size_t>(first_refused, 1, attempt.path.size()));
  attempt.stuck = attempt.path.back();
  return attempt;
}

problems::Puzzle Model::misread(const Strategy& strategy) {
  const auto read_anew = [&] {
    solver_work_ += work_of(puzzle_);
    Instance instance = instance_;
    for (const auto& change : strategy.of_input) change(problem_, puzzle_, instance);
    return problems::make_puzzle(strategy.file ? *strategy.file : problem_, instance);
  };
  problems::Puzzle puzzle = strategy.file || !strategy.of_input.empty() ? read_anew() : puzzle_;
  for (const auto change : strategy.of_puzzle) change(puzzle);
  return puzzle;
}

Attempt Model::attempt(const Strategy& strategy, const Habits& habits) {
  if (!strategy.file && strategy.of_input.empty() && strategy.of_puzzle.empty()) {
    return search(strategy, habits);
  }
  try {
    if (!strategy.flaw && !strategy.legs) return solve_instead(misread(strategy));
    if (std::exchange(misreader_, &strategy) != &strategy) {
      misread_.reset();
      if (problems::Puzzle puzzle = misread(strategy); StateGraph::can_hold(puzzle)) {
        misread_ =
            std::make_unique<Model>(problem_, instance_, std::move(puzzle), workshop_, traces_);
      }
    }
    Attempt attempt = misread_ ? misread_->search(strategy, habits) : Attempt{figure_};
    // Its best route is not the right one.
    attempt.rivalry.reset();
    return attempt;
  } catch (const InputError&) {
    // A misreading that makes no sense does no harm.
    return {figure_};
  }
}

}  // namespace gridroute::hunt

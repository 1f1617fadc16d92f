// The questions, and the readings of a field.
#include "batch/shared_ends.hpp"
#include "core/cells.hpp"
#include "core/walk.hpp"
#include "operations.hpp"
#include "problems/assessment.hpp"
#include "query.hpp"

namespace gridroute::javascript {
namespace {

using request::OwnEnds;

void solve_query() {
  const Query query = take_query();
  request::Result result = query.questions().solve(
      {.nearest = query.options.has("or-nearest"), .bottleneck = query.options.has("bottleneck")});
  if (result.stopped) throw Stopped(*result.stopped);
  give(result.is_nearest ? 1.0 : 0.0);
  give(result.worst_step.value_or(-1));
  give_route(result.route);
}

void find_cost() { give(take_query().questions().least_cost().value_or(kInfinity)); }
void find_best_cells() { give_cells(take_query().questions().best_cells()); }

void find_reason() {
  if (const std::optional<Message> hint = take_query().questions().explain()) give(spelt(*hint));
}

void find_tradeoff() {
  for (const Budget& budget : take_query().questions().tradeoff()) give_route(budget.route);
}

std::vector<formats::Endpoints> take_pairs() {
  std::vector<formats::Endpoints> pairs(take_int());
  for (formats::Endpoints& pair : pairs) pair = {take_cell(), take_cell()};
  return pairs;
}

void find_many() {
  const Query query = take_query(OwnEnds::both);
  const std::vector<formats::Endpoints> pairs = take_pairs();
  const problems::Puzzle& puzzle = query.puzzle;
  batch::Batch work{puzzle.map.grid, puzzle.rules, puzzle.map.trip, pairs,
                    puzzle.cost_cap, query.limits, take_flag()};
  const auto known = batch::answer_shared_ends(work, [](std::size_t, std::size_t) {});
  work.knowledge = query.knowledge ? query.knowledge : core::new_knowledge(query.limits.max_memory);
  batch::SingleSearches singles(work, query.limits);
  for (std::size_t at = 0; at < pairs.size(); ++at) {
    const batch::Reply reply =
        !known.empty() && known[at] ? *known[at] : singles.reply_to(pairs[at]);
    batch::throw_if_failed(reply, at);
    work.with_paths ? give_route(reply.route) : give(reply.route ? reply.route->cost : kInfinity);
  }
}

void find_plan() {
  const Query query = take_query(OwnEnds::both);
  const batch::Batch each{query.puzzle.map.grid, query.puzzle.rules, query.puzzle.map.trip};
  std::vector<Trip> trips;
  for (const formats::Endpoints& pair : take_pairs()) trips.push_back(each.trip_of(pair));
  const Plan plan = query.questions().together(trips);
  give(plan.stuck ? static_cast<double>(*plan.stuck) : -1);
  give(spelt(plan.reason));
  for (const Route& route : plan.routes) give_route(route);
}

void check_path() {
  const Query query = take_query();
  const auto& [grid, trip] = query.puzzle.map;
  const Route route{.path = take_cells(), .times = take_numbers()};
  const problems::Assessment assessment =
      problems::assess(query.puzzle, route.path, route.times, query.solver());
  if (assessment.stopped) throw Stopped(*assessment.stopped);
  const Verdict& verdict = assessment.verdict;
  for (const double number :
       {verdict.legal ? -1 : static_cast<double>(verdict.step), assessment.is_best() ? 1.0 : 0.0,
        verdict.cost, static_cast<double>(verdict.breaks),
        assessment.lower_cost.value_or(verdict.cost)})
    give(number);
  give(spelt(verdict.message));
  std::vector<double> times{0};
  for (const RouteMove& move :
       verdict.legal ? route.moves(grid, trip, query.puzzle.rules) : std::vector<RouteMove>())
    times.push_back(move.cost);
  give(times);
}

void find_field() {
  const bool backward = take_flag();
  Query query = take_query(backward ? OwnEnds::start : OwnEnds::goal);
  if (backward && query.puzzle.ends_farthest)
    throw InputError("the file's goal is the farthest cell, so a backward field needs a source");
  if (!backward) query.puzzle.map.trip.goals.clear();
  Field field = query.questions().bare_field(
      {backward, query.options.amount("max-cost").value_or(kInfinity)});
  const double bytes = 4096 + 4.0 * field.rows() * field.cols();
  give_held(std::move(field), std::max(bytes, static_cast<double>(query.solver().stats().memory)));
}

void update_field() {
  Field& field = *take_held<Field>();
  const Query query = take_query(OwnEnds::both);
  core::update(query.solver(), field, query.puzzle.map.grid, {});
}

template <void (*Read)(const Field&)>
void of_field() {
  Read(*take_held<Field>());
}

void cost_at(const Field& field) { give(field.cost(take_cell()).value_or(kInfinity)); }
void source_at(const Field& field) { give(field.source(take_cell()).value_or(-1)); }
void route_at(const Field& field) { give_route(field.route(take_cell())); }
void all_costs(const Field& field) { give(field.costs()); }

void next_at(const Field& field) {
  if (const std::optional<Cell> next = field.next(take_cell())) give_cells({&*next, 1});
}

void cells_in_reach(const Field& field) {
  const std::vector<Cell> cells = field.cells();
  std::vector<double> costs(cells.size());
  for (std::size_t at = 0; at < cells.size(); ++at) costs[at] = field.cost(cells[at]).value_or(0);
  give_cells(cells);
  give(costs);
}

void new_knowledge() { give_held(core::new_knowledge(limits_of(take_options()).max_memory), 4096); }
void measure_knowledge() {
  give(static_cast<double>(core::memory_of(*take_held<core::Knowledge>())));
}

void prepare_planner() {
  Query query = take_query(OwnEnds::both);
  query.limits = {.max_memory = query.limits.max_memory};
  core::validate_rules(query.puzzle.map.grid, query.puzzle.rules);
  if (take_flag()) core::prepare(query.solver(), query.puzzle.map.grid, query.puzzle.rules);
}

}  // namespace

std::span<const Operation> question_operations() {
  static constexpr Operation kAll[] = {
      {"solve", solve_query},        {"leastCost", find_cost},
      {"allBest", find_best_cells},  {"explain", find_reason},
      {"tradeoff", find_tradeoff},   {"batch", find_many},
      {"together", find_plan},       {"check", check_path},

      {"field", find_field},         {"update", update_field},
      {"cost", of_field<cost_at>},   {"source", of_field<source_at>},
      {"route", of_field<route_at>}, {"costs", of_field<all_costs>},
      {"next", of_field<next_at>},   {"reach", of_field<cells_in_reach>},
      {"knowledge", new_knowledge},  {"memory", measure_knowledge},
      {"prepare", prepare_planner}};
  return kAll;
}

}  // namespace gridroute::javascript

// How each known mistake searches. mistakes.cpp names and explains them.
#pragma once

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "hunt/model/strategy.hpp"

namespace gridroute::hunt::strategies {

using problems::Puzzle;

template <State Parts, bool KeepsTies = false>
Strategy forgetting() {
  return {.flaw = Flaw{.forgets = Parts, .keeps_ties = KeepsTies}};
}

template <Tour Order, Handover Keeps>
Strategy in_legs() {
  return {.legs = Legs{Order, Keeps}};
}

template <void (*Misread)(Puzzle&)>
Strategy misreading() {
  return {.of_puzzle = {Misread}};
}

// The other mistake of a pair may have lifted the limit.
template <int Change>
void shift_budget(Puzzle& puzzle) {
  if (puzzle.rules.breaks == kUnlimited) return;
  puzzle.rules.breaks = std::max<std::int64_t>(puzzle.rules.breaks + Change, 0);
}
template <int Change>
void shift_max_run(Puzzle& puzzle) {
  if (puzzle.rules.max_run == kUnlimited) return;
  puzzle.rules.max_run = std::max(puzzle.rules.max_run + Change, puzzle.rules.min_run);
}
inline void lift_break_limit(Puzzle& puzzle) { puzzle.rules.breaks = kUnlimited; }
inline void lift_run_limit(Puzzle& puzzle) { puzzle.rules.max_run = kUnlimited; }
inline void toggle_reversing(Puzzle& puzzle) { puzzle.rules.no_reverse = !puzzle.rules.no_reverse; }
inline void drop_facing(Puzzle& puzzle) { puzzle.rules.facing.reset(); }
inline void drop_return(Puzzle& puzzle) {
  Trip& trip = puzzle.map.trip;
  trip.return_to_start = trip.targets.empty() && trip.goals.empty();
}
template <bool Opens>
void replace_doors(Puzzle& puzzle) {
  Grid& grid = puzzle.map.grid;
  for (int index = 0; index < grid.rows() * grid.cols(); ++index) {
    const Cell cell{index / grid.cols(), index % grid.cols()};
    if (grid.door(cell)) Opens ? grid.set_open(cell) : grid.set_solid(cell);
  }
}
template <typename Change>
void change_times(Grid& grid, const Change& change) {
  for (int index = 0; index < grid.rows() * grid.cols(); ++index) {
    const Cell cell{index / grid.cols(), index % grid.cols()};
    grid.set_times(cell, change(grid.times(cell)));
  }
}
template <int Opens, int Closes>
void shift_times(Puzzle& puzzle) {
  change_times(puzzle.map.grid, [](Times times) {
    return Times{std::max(times.opens + Opens, 0.0), std::max(times.closes + Closes, 0.0)};
  });
}
inline void freeze_hazards(Puzzle& puzzle) {
  change_times(puzzle.map.grid,
               [](Times times) { return times.closes > 0 ? Times{times.opens} : times; });
}

inline Strategy dropping_shelters() {
  return {.of_file = {[](Problem& file, language::StateMachine&) { file.cells.shelters.clear(); }}};
}

inline Strategy keeping_first_start() {
  return {.of_input = {[](const Problem& problem, const Puzzle& puzzle, Instance& input) {
            for (const Cell start : puzzle.map.trip.other_starts) {
              const int floor = start.row / (rows_of(input) / input.floors + 1);
              input.rows[start.row - floor][start.col] = problem.cells.open[0];
            }
          }}};
}

inline Strategy remembering_count() {
  const auto blur = [](State state) {
    const auto count = static_cast<State>(std::popcount(state & kTargetBits));
    return (state & ~kTargetBits) | count << std::countr_zero(kTargetBits);
  };
  return {.flaw = Flaw{.blur = blur}};
}

inline Strategy remembering_any_break() {
  const auto blur = [](State state) {
    return (state & kBreakBits) != 0 ? state | kBreakBits : state;
  };
  return {.flaw = Flaw{.blur = blur}};
}

inline Strategy closing_targets() {
  const auto step = [](const StateGraph& graph, const Visit& from, int to) -> std::optional<int> {
    const bool again = graph.is_target(graph.cell(to)) &&
                       graph.walker(to).visited == graph.walker(from.node).visited;
    return again ? std::nullopt : std::optional(from.tally);
  };
  return {.flaw = Flaw{.step = step}};
}

inline Strategy closing_start() {
  const auto step = [](const StateGraph& graph, const Visit& from, int to) {
    return graph.cell(to) == graph.cell(0) && !graph.is_finish(to) ? std::nullopt
                                                                   : std::optional(from.tally);
  };
  return {.flaw = Flaw{.step = step}};
}

inline Strategy counting_targets() {
  const auto step = [](const StateGraph& graph, const Visit& from, int to) {
    return std::optional(from.tally + (graph.is_target(graph.cell(to)) ? 1 : 0));
  };
  const auto arrived = [](const StateGraph& graph, const Visit& visit) {
    return std::cmp_equal(visit.tally, graph.puzzle().map.trip.targets.size());
  };
  return {.flaw = Flaw{.step = step, .arrived = arrived}};
}

template <bool StopsAtGoal>
Strategy spending_whole_budget() {
  const auto step = [](const StateGraph& graph, const Visit& from, int /*to*/) {
    return StopsAtGoal && graph.is_finish(from.node) ? std::nullopt : std::optional(from.tally);
  };
  const auto arrived = [](const StateGraph& graph, const Visit& visit) {
    return graph.is_finish(visit.node) &&
           graph.walker(visit.node).breaks == graph.puzzle().rules.breaks;
  };
  return {.flaw = Flaw{.step = step, .arrived = arrived}};
}

inline Strategy testing_only_neighbours() {
  const auto arrived = [](const StateGraph& graph, const Visit& visit) {
    return visit.parent >= 0 && graph.is_finish(visit.node);
  };
  return {.flaw = Flaw{.arrived = arrived}};
}

inline Strategy charging_waits() {
  const auto step = [](const StateGraph& graph, const Visit& from, int to) {
    const Puzzle& puzzle = graph.puzzle();
    const bool waits_in_wall = graph.cell(to) == graph.cell(from.node) &&
                               puzzle.map.grid.terrain(graph.cell(to)) == Terrain::wall;
    const int extra = from.tally + (waits_in_wall ? 1 : 0);
    return graph.walker(to).breaks + extra > puzzle.rules.breaks ? std::nullopt
                                                                 : std::optional(extra);
  };
  return {.flaw = Flaw{.step = step}};
}

inline Strategy never_teleporting() {
  return {.flaw = Flaw{
              .skips = [](const StateGraph& graph, int move) { return graph.is_portal(move); }}};
}

inline Strategy stopping_mid_run() {
  const auto arrived = [](const StateGraph& graph, const Visit& visit) {
    const std::vector<Cell>& goals = graph.puzzle().map.trip.goals;
    return graph.is_finish(visit.node) ||
           std::count(goals.begin(), goals.end(), graph.cell(visit.node)) > 0;
  };
  return {.flaw = Flaw{.arrived = arrived}};
}

template <bool KeepsTies, bool TriesEachHeading>
Strategy relaxing() {
  return {.flaw = Flaw{.forgets = kHeadingBits | kRunBits,
                       .keeps_ties = KeepsTies,
                       .ignores_costs = true,
                       .relaxes = true,
                       .tries_each_heading = TriesEachHeading}};
}

inline Strategy using_plain_queue() {
  return {.flaw = Flaw{.forgets = kModeBits & ~kCustomBits, .ignores_costs = true}};
}

}  // namespace gridroute::hunt::strategies

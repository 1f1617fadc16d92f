#include "hunt/test.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "hunt/deadline.hpp"
#include "hunt/random.hpp"
#include "problems/answer.hpp"

namespace gridroute::hunt {

void Coverage::add(const Test& test) {
  for (const Instance& instance : test.cases)
    add(Coverage{.cases = 1, .largest = {rows_of(instance), cols_of(instance)}});
  ++inputs.at(static_cast<std::size_t>(test.source));
}

void Coverage::add(const Coverage& other) {
  for (std::size_t source = 0; source < inputs.size(); ++source)
    inputs[source] += other.inputs[source];
  cases += other.cases;
  if (other.largest.row * other.largest.col > largest.row * largest.col) largest = other.largest;
}

std::int64_t Coverage::total() const {
  return std::accumulate(inputs.begin(), inputs.end(), std::int64_t{0});
}

std::string Coverage::describe() const {
  constexpr std::array<const char*, kSourceNames.size()> kWords{"aimed at known mistakes",
                                                                "hard in themselves",
                                                                "at the edges",
                                                                "large",
                                                                "tiny",
                                                                "random",
                                                                "given"};
  std::string text;
  for (std::size_t source = 0; source < inputs.size(); ++source) {
    if (inputs[source] == 0 && Source(source) == Source::given) continue;
    text += (source > 0 ? ", " : "") + std::to_string(inputs[source]) + ' ' + kWords[source];
  }
  return text;
}

int rows_of(const Instance& instance) { return static_cast<int>(instance.rows.size()); }

int cols_of(const Instance& instance) {
  return instance.rows.empty() ? 0 : static_cast<int>(instance.rows.front().size());
}

int cells_of(const Instance& instance) { return rows_of(instance) * cols_of(instance); }

int cells_of(const Test& test) {
  int cells = 0;
  for (const Instance& instance : test.cases) cells += cells_of(instance);
  return cells;
}

std::uint64_t fingerprint(const Instance& instance) {
  std::uint64_t hash = scramble(static_cast<std::uint64_t>(instance.floors));
  for (const std::int64_t number : instance.numbers)
    hash = scramble(hash + static_cast<std::uint64_t>(number));
  for (const int number :
       {instance.start.row, instance.start.col, instance.exit.row, instance.exit.col}) {
    hash = scramble(hash + static_cast<std::uint64_t>(number));
  }
  for (const std::vector<language::Item>& items : instance.lists) {
    for (const auto& [cell, values] : items) {
      hash = scramble(scramble(hash + static_cast<std::uint64_t>(cell.row)) +
                      static_cast<std::uint64_t>(cell.col));
      for (const std::int64_t value : values)
        hash = scramble(hash + static_cast<std::uint64_t>(value));
    }
  }
  for (const std::string& row : instance.rows) {
    for (const char cell : row) hash = (hash ^ static_cast<unsigned char>(cell)) * 0x100000001B3;
    hash = scramble(hash);
  }
  return hash;
}

std::uint64_t fingerprint(const Test& test) {
  std::uint64_t hash = 0;
  for (const Instance& instance : test.cases) hash = scramble(hash) + fingerprint(instance);
  return hash;
}

Cost least_cost_of(const problems::Puzzle& puzzle, Solver& solver) {
  const std::optional<double> cost =
      solver.least_cost(puzzle.map.grid, puzzle.map.trip, puzzle.rules);
  return cost ? Cost(std::llround(*cost)) : std::nullopt;
}

Cost least_cost_of(const Problem& problem, const Instance& instance, Solver& solver) {
  return least_cost_of(timely_puzzle(problem, instance), solver);
}

bool keeps_promise(const Problem& problem, Cost cost) {
  // Where a route is only customary, so is a goal apart from the start.
  if (problem.route == problems::Promise::customary && problem.has_end()) return cost > 0;
  return cost || problem.route == problems::Promise::none;
}

bool keeps_promises(const Problem& problem, const Instance& instance, Solver& solver) {
  const bool needs_route = problem.route != problems::Promise::none;
  if (!needs_route && !problems::has_late_promise(problem)) return true;
  const problems::Puzzle puzzle = timely_puzzle(problem, instance);
  return (!needs_route || keeps_promise(problem, least_cost_of(puzzle, solver))) &&
         !problems::broken_promise(problem, puzzle, needs_route, solver);
}

bool caps_cost(const Problem& problem, std::size_t parameter) {
  return problem.answer && problem.answer->at_most &&
         (problem.answer->at_most->reads() & language::bit(problem.parameters[parameter].slot)) !=
             0;
}

Rules greatest_rules(const Problem& problem) {
  problems::Values values{};
  values.at(problem.layout.rows) = problem.rows.max;
  values.at(problem.layout.cols) = problem.cols.max;
  if (problem.has_floors()) values.at(problem.layout.floors) = problem.floors.max;
  values[language::kCells] =
      std::min(problem.area.max, std::int64_t{problem.rows.max} * problem.cols.max);
  for (const language::Parameter& parameter : problem.parameters) {
    values.at(parameter.slot) = parameter.most(values);
  }
  if (problem.sought) values.at(problem.sought->number.slot) = problem.sought->number.most(values);
  return problem.rules(values);
}

}  // namespace gridroute::hunt

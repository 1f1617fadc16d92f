#include "hunt/test.hpp"

#include <cmath>
#include <numeric>

#include "hunt/random.hpp"

namespace gridroute::hunt {

std::int64_t Coverage::total() const {
  return std::accumulate(inputs.begin(), inputs.end(), std::int64_t{0});
}

std::string Coverage::describe() const {
  constexpr std::array<const char*, kSourceNames.size()> kWords{
      "aimed at known mistakes", "hard in themselves", "at the edges", "large", "tiny", "random"};
  std::string text;
  for (std::size_t source = 0; source < inputs.size(); ++source) {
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
  std::uint64_t hash = scramble(static_cast<std::uint64_t>(instance.parameter) + 1);
  for (const int number :
       {instance.start.row, instance.start.col, instance.exit.row, instance.exit.col}) {
    hash = scramble(hash + static_cast<std::uint64_t>(number));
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
  return least_cost_of(problems::make_puzzle(problem, instance), solver);
}

bool keeps_promise(const Problem& problem, Cost cost) {
  // Where a route is only customary, so is a goal apart from the start.
  if (problem.route == problems::Promise::customary) return cost > 0;
  return cost || problem.route == problems::Promise::none;
}

std::string answer_line(const Problem& problem, const Instance& instance, Cost cost) {
  const std::optional<double> exact =
      cost ? std::optional(static_cast<double>(*cost)) : std::nullopt;
  return problems::answer_text(problem, instance.parameter, exact) + '\n';
}

std::optional<std::string> expected_output(const Problem& problem, const Test& test,
                                           Solver& solver) {
  if (test.cases.empty()) return std::nullopt;
  std::string output;
  for (const Instance& instance : test.cases) {
    if (!problems::is_valid(problem, instance)) return std::nullopt;
    const Cost cost = least_cost_of(problem, instance, solver);
    if (!keeps_promise(problem, cost)) return std::nullopt;
    output += answer_line(problem, instance, cost);
  }
  return output;
}

}  // namespace gridroute::hunt

#include "problems/setup.hpp"

#include <algorithm>
#include <bitset>
#include <chrono>
#include <tuple>

#include "core/cells.hpp"
#include "core/footing.hpp"
#include "core/stopping.hpp"
#include "formats/lines.hpp"

namespace gridroute::problems {
namespace {

using language::Measure;

class CellSetter {
 public:
  CellSetter(const language::Cells& cells, const Ground& ground, const Limits& limits, Grid& grid)
      : cells_(cells), ground_(ground), limits_(limits), grid_(grid) {}

  void measure() {
    if (cells_.measure == Measure::none || (cells_.measure == Measure::cost && !cells_.wide))
      return;
    for_each_cell_of(cells_.measured, [&](Cell cell) {
      const double number = ground_.written.value_at(cell);
      if (cells_.measure == Measure::cost) return grid_.set_cost(cell, number);
      grid_.set_times(cell, cells_.measure == Measure::opens ? Times{.opens = number}
                                                             : Times{.closes = number});
    });
  }

  void spread_hazards(const Rules& rules) {
    Trip sources;
    for_each_cell_of(cells_.hazards, [&](Cell cell) { sources.other_starts.push_back(cell); });
    if (sources.other_starts.empty()) return;
    sources.start = sources.other_starts[0];
    std::vector<double> closes =
        Solver(limits_)
            .field(exposed(), sources, {.shape = rules.shape, .wrap = rules.wrap})
            .costs();
    std::vector<double> opens;
    for (int index = 0; core::has_times(grid_) && index < std::ssize(closes); ++index) {
      const Times times = grid_.times({index / grid_.cols(), index % grid_.cols()});
      opens.push_back(times.opens);
      closes[index] = std::min(closes[index], times.closes);
    }
    grid_.set_times(opens, closes);
  }

 private:
  [[nodiscard]] char role_of(Cell cell) const { return ground_.roles.row(cell.row)[cell.col]; }

  template <typename Visit>
  void for_each_cell_of(std::string_view characters, const Visit& visit) const {
    std::bitset<256> wanted;
    for (const char character : characters) wanted.set(static_cast<unsigned char>(character));
    for (int row = 0; wanted.any() && row < grid_.rows(); ++row) {
      core::stop_if_due(limits_, began_);
      if (ground_.floor_rows > 0 && (row + 1) % ground_.floor_rows == 0) continue;
      for (int col = 0; col < grid_.cols(); ++col) {
        if (wanted[static_cast<unsigned char>(role_of({row, col}))]) visit(Cell{row, col});
      }
    }
  }

  /// A hazard spreads a cell a step, whatever the walker pays and whichever way an arrow points.
  [[nodiscard]] Grid exposed() const {
    Grid exposed(grid_.rows(), grid_.cols());
    std::vector<core::CellFacts> facts(grid_.cols());
    for (int row = 0; row < grid_.rows(); ++row) {
      core::stop_if_due(limits_, began_);
      core::read_cells(grid_, {row, 0}, facts);
      for (int col = 0; col < grid_.cols(); ++col) {
        const Cell cell{row, col};
        if (facts[col].terrain != Terrain::open) exposed.set_solid(cell);
        if (facts[col].closed_exits == 0 || is_arrow(cell)) continue;
        for (const auto& [other, way, back] :
             {std::tuple(Cell{row + 1, col}, Direction::down, Direction::up),
              {Cell{row, col + 1}, Direction::right, Direction::left}}) {
          if (grid_.contains(other) && !grid_.has_exit(cell, way) && !grid_.has_exit(other, back))
            exposed.set_wall_between(cell, other);
        }
      }
    }
    for_each_cell_of(cells_.shelters, [&](Cell cell) {
      if (!formats::is_one_of(role_of(cell), cells_.hazards)) exposed.set_solid(cell);
    });
    return exposed;
  }

  [[nodiscard]] bool is_arrow(Cell cell) const {
    return std::ranges::any_of(cells_.kinds, [&](const auto& entry) {
      return entry.first >= Kind::up && entry.first <= Kind::right &&
             formats::is_one_of(role_of(cell), entry.second);
    });
  }

  const language::Cells& cells_;
  const Ground& ground_;
  const Limits& limits_;
  Grid& grid_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

}  // namespace

void apply_cells(const language::Cells& cells, const Ground& ground, const Rules& rules,
                 const Limits& limits, Grid& grid) {
  CellSetter setter(cells, ground, limits, grid);
  setter.measure();
  setter.spread_hazards(rules);
}

std::vector<Cell> border_places(const Grid& grid, WalkerSize walker_size) {
  const Cell last = core::last_place(grid, walker_size);
  std::vector<Cell> places;
  for (int row = 0; row <= last.row; ++row) {
    const int stride = row == 0 || row == last.row ? 1 : std::max(last.col, 1);
    for (int col = 0; col <= last.col; col += stride) places.push_back({row, col});
  }
  return places;
}

void complete(const Problem& problem, const Ground& ground, const Changes& changes,
              Puzzle& puzzle) {
  auto& [grid, trip] = puzzle.map;
  trip.arrive = changes.arrive ? changes.arrive : problem.rules.arrive;
  trip.blocked = changes.blocked;
  if (problem.answer && problem.answer->at_most) {
    const language::Expression& cap = *problem.answer->at_most;
    puzzle.cost_cap = static_cast<double>(cap(puzzle.values));
    puzzle.cap_name = cap.reads() != 0 ? cap.text() : "the limit";
  }
  if (!puzzle.obstacle.empty()) return;
  puzzle.rule =
      language::DeclaredRule::add_to(puzzle.rules, problem.machine, puzzle.values,
                                     {grid, ground.written, changes.limits, ground.floor_rows});
  puzzle.ends_farthest = problem.to.is(EndPlace::farthest) && changes.marks.to.empty() &&
                         !changes.marks.return_to_start;
  if (!puzzle.ends_farthest) return;
  trip.return_to_start = false;
  Solver solver(changes.limits);
  trip.goals.clear();
  if (!changes.starts_anywhere)
    trip.goals = {farthest_place(grid, trip, puzzle.rules, solver).first};
}

std::pair<Cell, double> farthest_place(const Grid& grid, const Trip& trip, const Rules& rules,
                                       Solver& solver) {
  const std::vector<double> costs = solver.field(grid, trip, rules).costs();
  std::pair<Cell, double> farthest{trip.start, -1};
  for (int index = 0; index < std::ssize(costs); ++index) {
    if (costs[index] <= farthest.second) continue;
    const Cell cell{index / grid.cols(), index % grid.cols()};
    if (core::footing_at(grid, cell, rules).terrain == Terrain::open)
      farthest = {cell, costs[index]};
  }
  farthest.second = std::max(farthest.second, 0.0);
  return farthest;
}

}  // namespace gridroute::problems

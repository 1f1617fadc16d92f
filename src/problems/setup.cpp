#include "problems/setup.hpp"

#include <algorithm>
#include <bitset>
#include <chrono>
#include <cmath>
#include <tuple>

#include "core/cells.hpp"
#include "core/footing.hpp"
#include "core/stopping.hpp"
#include "formats/lines.hpp"
#include "language/fields.hpp"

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

/// For an input that gives the walker nowhere to stand, or nowhere to go.
class NoRoute final : public CustomRule {
 public:
  [[nodiscard]] std::string name() const override { return "no start or no goal"; }
  [[nodiscard]] std::optional<Effect> apply(int, const Step&) const override {
    return std::nullopt;
  }
  [[nodiscard]] bool is_the_same_everywhere() const override { return true; }
  [[nodiscard]] bool may_end_in(int) const override { return false; }
};

/// Works the fields out, and then blocks the cells that the file says.
std::shared_ptr<const language::World> world_for(const Problem& problem, const Ground& ground,
                                                 const Limits& limits, Puzzle& puzzle) {
  if (!problem.needs_world()) return nullptr;
  Grid& grid = puzzle.map.grid;
  std::optional<language::World>& kept = *ground.kept;
  if (!kept)
    kept = language::world_of(problem, grid, ground.written,
                              ground.lists != nullptr ? *ground.lists : language::Lists(), limits);
  kept->grid = grid;
  kept->floor_rows = ground.floor_rows;
  language::add_fields(problem, puzzle.values,
                       problem.sought ? language::bit(problem.sought->number.slot) : 0,
                       puzzle.rules, limits, *kept);
  auto world = std::make_shared<language::World>(*kept);
  if (problem.blocked) core::make_solid(grid, problem.blocked->mask(puzzle.values, *world));
  world->grid = grid;
  return world;
}

/// Finds the starts and the goals that the file gives by a formula. Returns where the pieces are.
std::vector<Cell> settle_ends(const Problem& problem, const Ground& ground, const Changes& changes,
                              Puzzle& puzzle) {
  Grid& grid = puzzle.map.grid;
  Trip& trip = puzzle.map.trip;
  const language::World& world = *puzzle.world;
  const auto hinder = [&](const char* why) {
    if (puzzle.obstacle.empty()) puzzle.obstacle = why;
  };
  if (problem.to.is(EndPlace::formula) && changes.marks.to.empty() && !trip.return_to_start) {
    const std::vector<Cell> goals = problem.to.spots.cells(puzzle.values, world);
    goals.empty() ? hinder("the map has no goal") : void(trip.goals = goals);
  }
  const bool has_formula = problem.from.is(EndPlace::formula);
  if (!has_formula && !problem.blocked && problem.machine->pieces.empty()) return {};

  std::vector<Cell> starts = has_formula ? problem.from.spots.cells(puzzle.values, world)
                             : ground.starts.empty()
                                 ? std::vector{trip.start}
                                 : std::vector(ground.starts.begin(), ground.starts.end());
  std::vector<Cell> pieces =
      language::place_pieces(problem.machine->pieces, puzzle.values, world, starts);
  if (changes.starts_anywhere) return pieces;
  if (changes.marks.from) {
    starts = trip.other_starts;
    starts.insert(starts.begin(), trip.start);
  }
  // A start that the user gives is refused as on any map, unless the file has blocked it.
  std::erase_if(starts, [&](Cell start) {
    if (changes.marks.from && !(problem.blocked && grid.contains(start))) return false;
    return !core::footing_at(grid, start, puzzle.rules).suits_start(puzzle.rules.holding);
  });
  if (starts.empty()) {
    hinder("the walker has no open cell to start on");
    puzzle.rules.walker_size = 1;
    grid.set_open(starts.emplace_back(trip.start));
  }
  if (trip.return_to_start && starts.size() > 1)
    throw InputError("a route that returns has one start");
  trip.start = starts[0];
  trip.other_starts.assign(starts.begin() + 1, starts.end());
  return pieces;
}

void set_cap(const language::Expression& cap, const Changes& changes, Puzzle& puzzle) {
  const auto& [grid, trip] = puzzle.map;
  Values values = puzzle.values;
  if ((cap.reads() & language::bit(language::kStart)) != 0) {
    if (changes.starts_anywhere || !trip.other_starts.empty())
      cap.fail("reads 'start', so the route must have one start");
    values[language::kStart] = std::llround(core::footing_at(grid, trip.start, puzzle.rules).cost);
  }
  puzzle.cost_cap = static_cast<double>(language::worked_out(cap, values, puzzle.world.get()));
  puzzle.cap_name = cap.reads() != 0 ? cap.text() : "the limit";
}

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
  puzzle.world = world_for(problem, ground, changes.limits, puzzle);
  const std::vector<Cell> pieces =
      puzzle.world ? settle_ends(problem, ground, changes, puzzle) : std::vector<Cell>();
  if (problem.answer && problem.answer->at_most) set_cap(*problem.answer->at_most, changes, puzzle);
  if (!puzzle.obstacle.empty()) {
    puzzle.has_no_end = false;
    return puzzle.rules.custom.push_back(std::make_shared<NoRoute>());
  }

  std::vector<Cell> starts;
  if (problem.to.is(EndPlace::state) && changes.marks.to.empty() && !trip.return_to_start) {
    if (changes.starts_anywhere)
      problem.to.spots.first.fail("reads the state, so a backward field needs a goal of its own");
    starts = trip.other_starts;
    starts.push_back(trip.start);
    trip.goals.clear();
  }
  puzzle.rule = language::DeclaredRule::add_to(
      puzzle.rules, problem.machine, puzzle.values,
      {grid, puzzle.world, changes.limits, ground.floor_rows, pieces, starts});
  if (const auto start = puzzle.rule ? puzzle.rule->finished_start() : std::nullopt) {
    if (!trip.other_starts.empty() &&
        (!trip.targets.empty() || !trip.waypoints.empty() || trip.arrive))
      problem.to.spots.first.fail(
          "holds on one of several starts, and the route has more to do; give it one start");
    trip.start = *start;
    trip.other_starts.clear();
  }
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

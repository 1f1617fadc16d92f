#include "core/scenario.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "core/costs.hpp"
#include "core/walk.hpp"
#include "rules/bookings.hpp"
#include "search/footprint.hpp"
#include "search/heading.hpp"
#include "search/run_query.hpp"

namespace gridroute::testing {
namespace {

/// A few jumps that share offsets with nothing, and one that shares an ordinary step's.
class Jumps final : public CustomRule {
 public:
  Jumps(int count, int longest, bool is_tabled)
      : count_(count), longest_(longest), is_tabled_(is_tabled) {}
  std::string name() const override {
    return "jumps" + std::to_string(count_) + "x" + std::to_string(longest_) +
           (is_tabled_ ? "-tabled" : "");
  }
  bool is_the_same_everywhere() const override { return is_tabled_; }
  int modes() const override { return count_ + 1; }
  std::vector<Move> moves() const override { return {{2, 1}, {-1, 2}, {0, -longest_}, {1, 0}}; }
  bool lower_mode_is_better() const override { return true; }
  std::optional<Effect> apply(int mode, const Step& step) const override {
    if (!step.own_move) return Effect{mode};
    if (mode == count_) return std::nullopt;
    return Effect{mode + 1, 1};
  }

 private:
  int count_;
  int longest_;
  bool is_tabled_;
};

/// A clock with a wait: walls give only on the first tick, and on the last some steps cost extra:
/// those that change the row if the rule is tabled, and otherwise those onto odd rows.
class Tides final : public CustomRule {
 public:
  explicit Tides(bool is_tabled) : is_tabled_(is_tabled) {}
  std::string name() const override { return is_tabled_ ? "tides-tabled" : "tides"; }
  bool is_the_same_everywhere() const override { return is_tabled_; }
  int modes() const override { return 3; }
  std::vector<Move> moves() const override { return {{0, 0}}; }
  std::optional<Effect> apply(int mode, const Step& step) const override {
    if (step.breaks_wall && mode != 0) return std::nullopt;
    const bool is_dear =
        is_tabled_ ? step.by_portal || step.to.row != step.from.row : step.to.row % 2 == 1;
    return Effect{(mode + 1) % 3, mode == 2 && is_dear ? 3 : 0};
  }

 private:
  bool is_tabled_;
};

/// No mode and no move: it forbids or charges for a few places, which a route may well avoid.
class Potholes final : public CustomRule {
 public:
  std::string name() const override { return "potholes"; }
  std::optional<Effect> apply(int, const Step& step) const override {
    const int place = (step.to.row * 7 + step.to.col * 3) % 23;
    return place == 5 ? std::nullopt : std::optional(Effect{0, place == 9 ? 2 : 0});
  }
};

void draw_lines(Dice& dice, Grid& grid) {
  for (int line = dice.between(1, (grid.rows() + grid.cols()) / 3 + 1); line > 0; --line) {
    const auto heading = static_cast<detail::Heading>(dice.between(0, 7));
    Cell at = dice.cell(grid);
    for (; grid.contains(at) && !dice.percent(2); at = detail::ahead(at, heading)) {
      grid.set_wall(at);
    }
  }
}

Rules random_rules(Dice& dice) {
  Rules rules;
  if (dice.percent(50))
    rules.breaks = dice.percent(20) ? kUnlimited : dice.among({1, 1, 1, 2, 2, 3, 3, 16});
  if (dice.percent(20)) rules.min_run = dice.between(2, 3);
  if (dice.percent(40)) rules.max_run = rules.min_run + dice.among({0, 1, 2, 2, 7});
  rules.no_reverse = dice.percent(30);
  if (dice.percent(30)) rules.facing = static_cast<Direction>(dice.between(0, 3));
  if (dice.percent(30)) rules.step_cost = dice.among({0, 0, 2, 7, 3000, 1000001});
  if (dice.percent(25)) rules.break_cost = dice.among({1, 3, 20000, 2000000001});
  if (dice.percent(30)) rules.turn_cost = dice.among({1, 3, 1000});
  if (dice.percent(30)) rules.diagonal = dice.percent(50) ? Diagonal::octile : Diagonal::uniform;
  return rules;
}

/// Legs take a search for each mode, and ways through doors their cube. These rules have hundreds,
/// so such a kernel would never be chosen for them.
bool is_too_slow(const detail::Kernel& kernel, const Rules& rules) {
  const bool has_runs = core::runs_matter(rules);
  if (kernel.name == "general legs") return has_runs && rules.custom.size() > 1;
  return (kernel.name == "legs to doors" || kernel.name == "many keys") &&
         (rules.custom.size() > 1 ||
          (has_runs &&
           (!rules.custom.empty() || (rules.diagonal != Diagonal::none && rules.breaks > 0))));
}

void expect_optimal(const Scenario& scenario, const detail::Query& query,
                    const detail::Answer& answer, const std::optional<Optimum>& best) {
  ASSERT_EQ(answer.has_value(), best.has_value());
  if (!answer || !best) return;
  const bool is_exact = tolerance_for(scenario, 1) == 0;
  const double tolerance = tolerance_for(scenario, best->cost);
  ASSERT_NEAR(answer->cost, best->cost, tolerance);
  if (!query.wants_path) return;
  const Verdict verdict =
      check_route(scenario.grid, scenario.trip, scenario.rules, answer->path, answer->times);
  ASSERT_EQ(answer->times.empty(), !query.has(detail::Feature::spans));
  ASSERT_TRUE(verdict.legal) << verdict.reason;
  ASSERT_NEAR(verdict.cost, best->cost, tolerance);
  ASSERT_EQ(std::ssize(answer->breaks), verdict.breaks);
  ASSERT_TRUE(!is_exact || verdict.breaks == best->breaks) << verdict.breaks << " breaks";
}

}  // namespace

void expect_every_kernel(const Scenario& scenario, const std::optional<Optimum>& best,
                         const detail::Learned* learned) {
  // Shared by all cases, so that anything one search leaves behind meets the next.
  static detail::Workspace workspace({});
  const core::Isa usual = core::active_isa();
  detail::Query query = detail::make_query(scenario.grid, scenario.trip, scenario.rules, true);
  query.learned = learned;
  detail::simplify_stops(query);
  detail::fit_walker(query, workspace);
  for (const detail::Kernel& kernel : detail::all_kernels()) {
    if (!kernel.accepts(query) || is_too_slow(kernel, query.rules)) continue;
    std::optional<std::vector<Cell>> first_path;
    for (const core::Isa isa : supported_isas()) {
      core::set_active_isa(isa);
      for (const bool wants_path : {true, false}) {
        query.wants_path = wants_path;
        detail::Answer answer;
        EXPECT_NO_THROW(answer = detail::run_query(query, workspace, &kernel));
        expect_optimal(scenario, query, answer, best);
        if (answer && wants_path) {
          EXPECT_TRUE(first_path.value_or(answer->path) == answer->path) << "routes differ";
          first_path = answer->path;
        }
        if (::testing::Test::HasFailure()) {
          core::set_active_isa(usual);
          FAIL() << kernel.name << " on " << name_of(isa) << "\n" << describe(scenario);
        }
      }
      if (kernel.name == "Dijkstra" || kernel.name == "A*") break;
    }
  }
  core::set_active_isa(usual);
}

double tolerance_for(const Scenario& scenario, double cost) {
  const detail::Bookings* const bookings = detail::Bookings::of(scenario.trip.reserved);
  return core::costs_are_exact(scenario.grid, scenario.rules) &&
                 (bookings == nullptr || !bookings->has_fractions)
             ? 0
             : cost * core::kTolerance;
}

void carve_maze(Dice& dice, Grid& grid) {
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) grid.set_wall({row, col});
  }
  std::vector<Cell> trail{{0, 0}};
  grid.set_open({0, 0});
  while (!trail.empty()) {
    const Cell at = trail.back();
    const int first = dice.between(0, 3);
    trail.pop_back();
    for (int turn = 0; turn < 4; ++turn) {
      const auto heading = static_cast<detail::Heading>((first + turn) % 4);
      const Cell door = detail::ahead(at, heading);
      const Cell room = detail::ahead(door, heading);
      if (!grid.contains(room) || grid.terrain(room) == Terrain::open) continue;
      grid.set_open(door);
      grid.set_open(room);
      trail.insert(trail.end(), {at, room});
      break;
    }
  }
}

Grid random_terrain(Dice& dice, int rows, int cols) {
  Grid grid(rows, cols);
  const int style = dice.between(0, 5);
  if (style == 0) carve_maze(dice, grid);
  if (style == 1) draw_lines(dice, grid);
  const int walls = style < 2 ? 0 : dice.among({0, 3, 10, 20, 30, 40, 60});
  const int holes = style == 0 ? dice.among({0, 5, 30}) : 0;
  const int solids = dice.among({0, 0, 0, 8});
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col) {
      if (dice.percent(holes)) grid.set_open({row, col});
      if (dice.percent(walls)) grid.set_wall({row, col});
      if (dice.percent(solids)) grid.set_solid({row, col});
    }
  }
  return grid;
}

Cell open_cell(Dice& dice, Grid& grid) {
  const Cell cell = dice.cell(grid);
  grid.set_open(cell);
  return cell;
}

Scenario random_mix(Dice& dice, bool with_custom_rules, int most_rows, int most_cols) {
  const int rows = dice.between(1, most_rows);
  Scenario scenario{random_terrain(dice, rows, dice.between(1, most_cols))};
  auto& [grid, trip, rules] = scenario;
  if (dice.percent(30)) {
    const int least = dice.among({0, 1, 1});
    const int most = dice.among({9, 9, kMaxCellCost});
    for (int i = grid.rows() * grid.cols() / 2; i > 0; --i) {
      const Cell cell = dice.cell(grid);
      grid.set_open(cell, dice.between(least, most));
    }
  } else if (dice.percent(20)) {
    // Even ground with a few cheap cells, which an estimate has to allow for.
    const int usual = dice.among({1, 5, 10});
    for (int i = 0; i < grid.rows() * grid.cols(); ++i) {
      const Cell cell{i / grid.cols(), i % grid.cols()};
      if (grid.terrain(cell) == Terrain::open) grid.set_open(cell, usual);
    }
    for (int i = dice.between(0, 3); i > 0; --i) {
      const Cell cell = dice.cell(grid);
      grid.set_open(cell, dice.between(0, usual));
    }
  }
  for (int key = dice.among({0, 0, 0, 1, 2}); key > 0; --key) {
    grid.set_door(dice.cell(grid), key);
    grid.set_door(dice.cell(grid), key);
    grid.set_key(dice.cell(grid), key);
  }
  trip.start = dice.cell(grid);
  if (grid.terrain(trip.start) != Terrain::open) grid.set_open(trip.start);
  for (int i = dice.among({0, 0, 0, 1, 2, 3, 4}); i > 0; --i)
    trip.targets.push_back(dice.cell(grid));
  trip.return_to_start = dice.percent(12);
  if (!trip.return_to_start) {
    const int goals = std::max(dice.among({0, 0, 1, 1, 2, 10}), trip.targets.empty() ? 1 : 0);
    for (int i = 0; i < goals; ++i) trip.goals.push_back(dice.cell(grid));
  }
  rules = random_rules(dice);
  if (with_custom_rules) {
    const int which = dice.between(0, 3);
    const int count = dice.between(1, 2);
    const int longest = dice.among({2, 2, 3});
    if (which < 2)
      rules.custom.push_back(std::make_shared<Jumps>(count, longest, dice.percent(70)));
    if (which % 2 == 1) rules.custom.push_back(std::make_shared<Tides>(dice.percent(70)));
    if (which == 2) rules.custom.push_back(std::make_shared<Potholes>());
    if (dice.percent(50)) std::reverse(rules.custom.begin(), rules.custom.end());
  }
  return scenario;
}

std::string describe(const Scenario& scenario) {
  const auto& [grid, trip, rules] = scenario;
  std::ostringstream out;
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) {
      const Cell cell{row, col};
      char shown = ".#X?"[static_cast<int>(grid.terrain(cell))];
      if (const auto key = grid.key(cell)) shown = static_cast<char>('a' + *key);
      if (const auto door = grid.door(cell)) shown = static_cast<char>('A' + *door);
      out << shown;
    }
    out << '\n';
  }
  out << "--from " << to_string(trip.start);
  for (const Cell goal : trip.goals) out << " --to " << to_string(goal);
  for (const Cell target : trip.targets) out << " --visit " << to_string(target);
  out << (trip.return_to_start ? " --return" : "") << " --breaks " << rules.breaks << " --max-run "
      << rules.max_run << " --min-run " << rules.min_run
      << (rules.no_reverse ? " --no-reverse" : "") << " --step-cost " << rules.step_cost
      << " --break-cost " << rules.break_cost << " --turn-cost " << rules.turn_cost << " diagonal "
      << static_cast<int>(rules.diagonal) << " facing "
      << (rules.facing ? static_cast<int>(*rules.facing) : -1);
  for (const auto& rule : rules.custom) out << ' ' << rule->name();
  return out.str() + describe_extras(scenario);
}

std::vector<core::Isa> supported_isas() {
  std::vector<core::Isa> isas{core::Isa::portable};
  if (is_supported(core::Isa::avx2)) isas.push_back(core::Isa::avx2);
  return isas;
}

bool expect_kernels_agree(const Scenario& scenario) {
  const auto best = reference_optimum(scenario.grid, scenario.trip, scenario.rules);
  expect_every_kernel(scenario, best);
  return best.has_value();
}

bool expect_kernels_agree_with_general(const Scenario& scenario) {
  const auto query = detail::make_query(scenario.grid, scenario.trip, scenario.rules, true);
  detail::Workspace workspace({});
  std::optional<Optimum> best;
  if (const auto answer = detail::run_query(query, workspace, &detail::all_kernels().back())) {
    best = {answer->cost, std::ssize(answer->breaks)};
  }
  expect_every_kernel(scenario, best);
  return best.has_value();
}

int scaled(int usual) {
  const char* scale = std::getenv("GRIDROUTE_TEST_SCALE");
  return scale == nullptr ? usual
                          : std::max(1, static_cast<int>(usual * std::strtod(scale, nullptr)));
}

}  // namespace gridroute::testing

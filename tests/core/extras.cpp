// Random portals, exits, times, shapes, walkers and trips, to add to any scenario.
#include <sstream>

#include "core/option.hpp"
#include "core/reserved.hpp"
#include "core/scenario.hpp"
#include "core/walk.hpp"
#include "search/heading.hpp"

namespace gridroute::testing {
namespace {

/// It starts in its last mode, counts left turns, and may not end halfway through a round of them.
/// A jump by portal costs it extra, or if it is not tabled, one to the right does.
class Spinner final : public CustomRule {
 public:
  explicit Spinner(bool is_tabled) : is_tabled_(is_tabled) {}
  std::string name() const override { return is_tabled_ ? "spinner-tabled" : "spinner"; }
  bool is_the_same_everywhere() const override { return is_tabled_; }
  int modes() const override { return 3; }
  int first_mode() const override { return 2; }
  bool may_end_in(int mode) const override { return mode != 1; }
  bool sees_heading() const override { return true; }
  std::optional<Effect> apply(int mode, const Step& step) const override {
    if (step.by_portal) return Effect{mode, is_tabled_ || step.to.col > step.from.col ? 2 : 0};
    const Cell left{-step.heading.col, step.heading.row};
    const bool turns_left = left != Cell{} && detail::moved(step.from, left) == step.to;
    return Effect{turns_left ? (mode + 1) % 3 : mode};
  }

 private:
  bool is_tabled_;
};

/// Cells are plain, switches, gates or mud. Entering a switch swaps the gates, and mud is dear to
/// leave for anything else. Of its two waits one swaps the gates on plain ground, and the other
/// anywhere at a price. Its long jump may not land in mud, and pays twice for its cell; the short
/// ones mind what is in their way.
class Switches final : public CustomRule {
 public:
  Switches(Dice& dice, const Grid& grid)
      : is_tabled_(dice.percent(75)),
        classes_(static_cast<std::size_t>(grid.rows()) * grid.cols()) {
    const int unusual = dice.among({5, 30, 80});
    for (std::uint8_t& kind : classes_)
      kind = dice.percent(unusual) ? dice.between(kSwitch, kMud) : 0;
  }
  std::string name() const override {
    std::string name = is_tabled_ ? "switches-tabled:" : "switches:";
    for (const std::uint8_t kind : classes_) name += ".sgm"[kind];
    return name;
  }
  bool is_the_same_everywhere() const override { return is_tabled_; }
  int modes() const override { return 2; }
  std::vector<Move> moves() const override {
    return {{0, 0},
            {0, 0},
            {-1, 2},
            {1, -1, Obstacles::exits_and_corners, Ahead::blocked},
            {0, 1, Obstacles::exits, Ahead::clear}};
  }
  CellClasses cell_classes() const override { return {classes_, kMud + 1}; }
  std::optional<Effect> apply(int mode, const Step& step) const override {
    if (step.move == 0)
      return step.from_class == 0 ? std::optional(Effect{1 - mode, 2}) : std::nullopt;
    if (step.move == 1) return Effect{1 - mode, 7};
    if ((step.to_class == kGate && mode == 0) || (step.to_class == kMud && step.move == 2))
      return std::nullopt;
    return Effect{step.to_class == kSwitch ? 1 - mode : mode,
                  step.from_class == kMud && step.to_class != kMud ? 3 : 0, step.move == 2 ? 1 : 0};
  }

 private:
  static constexpr int kSwitch = 1;
  static constexpr int kGate = 2;
  static constexpr int kMud = 3;
  bool is_tabled_;
  std::vector<std::uint8_t> classes_;
};

Direction any_direction(Dice& dice) { return static_cast<Direction>(dice.between(0, 3)); }

/// A few on a small map, and more on a large one.
int some(Dice& dice, const Grid& grid) {
  return dice.between(1, 3 + grid.rows() * grid.cols() / dice.among({4, 12, 200}));
}

void add_costs(Dice& dice, Grid& grid) {
  const int style = dice.between(0, 3);
  for (int i = dice.percent(50) ? 4 * grid.rows() * grid.cols() : some(dice, grid); i > 0; --i) {
    const double whole = style == 0 ? dice.between(0, 9) : dice.among({2, 3, 17, 300, 1000, 70000});
    grid.set_cost(dice.cell(grid), style < 2 ? whole : dice.between(style - 2, 40) / 7.0);
  }
}

void add_exits(Dice& dice, Grid& grid) {
  for (int i = some(dice, grid); i > 0; --i) {
    const Cell cell = dice.cell(grid);
    const Direction way = any_direction(dice);
    const Cell next = detail::ahead(cell, detail::heading_of(way));
    grid.set_exit(cell, way, false);
    if (dice.percent(40) && grid.contains(next)) grid.set_wall_between(cell, next);
  }
}

void add_portals(Dice& dice, Grid& grid, Rules& rules) {
  rules.portal_cost = dice.among({0, 1, 1, 4, 80000});
  const int groups = dice.among({0, 1, 2, 50});
  for (int i = groups == 0 ? 0 : std::min(1 + some(dice, grid), 80); i > 0; --i) {
    const Cell cell = dice.cell(grid);
    grid.set_portal(cell, dice.between(1, groups));
  }
  for (int i = groups == 0 || dice.percent(30) ? some(dice, grid) : 0; i > 0; --i) {
    const Link link{dice.cell(grid), dice.cell(grid),
                    dice.between(0, 12) / (dice.percent(4) ? 8.0 : 1.0)};
    if (link.from != link.to) grid.set_link(link);
  }
}

void add_times(Dice& dice, Grid& grid) {
  const int span = (grid.rows() + grid.cols()) * dice.among({1, 1, 3, 10000});
  const int kinds = dice.between(1, 3);
  const double unit = dice.percent(15) ? 0.7 : 1;
  for (int i = some(dice, grid); i > 0; --i) {
    Times times;
    if (kinds != 1 && dice.percent(70))
      times.opens = dice.percent(3) ? kInfinity : dice.between(0, span) * unit;
    if (kinds != 2 && dice.percent(70)) times.closes = dice.between(0, 2 * span) * unit;
    grid.set_times(dice.cell(grid), times);
  }
}

void add_closures(Dice& dice, Grid& grid, Rules& rules) {
  const int span = (grid.rows() + grid.cols()) * dice.among({1, 1, 3, 10000});
  const double unit = dice.percent(15) ? 0.7 : 1;
  // A short period beside a late opening, or beside a dear step, makes too many spans.
  if (dice.percent(40) && !core::has_times(grid))
    rules.period = dice.between(span / 4 + 1, span) * unit;
  for (int i = some(dice, grid); i > 0; --i) {
    const Cell cell = dice.cell(grid);
    for (int count = dice.between(1, 3); count > 0; --count) {
      const int from = dice.between(0, span);
      grid.add_closure(
          cell,
          {from * unit, dice.percent(4) ? kInfinity : (from + dice.between(0, span / 3)) * unit});
    }
  }
}

/// Other walkers, which have rules of their own and mind no walls.
void add_reserved(Dice& dice, Scenario& scenario) {
  const Grid empty(scenario.grid.rows(), scenario.grid.cols());
  const Rules rules{.step_cost = dice.percent(10) ? 0.7 : dice.among({1, 1, 2}),
                    .diagonal = scenario.rules.diagonal,
                    .shape = scenario.rules.shape,
                    .wrap = scenario.rules.wrap};
  for (int i = dice.between(1, 4); i > 0; --i) {
    const Trip trip{
        .start = dice.cell(empty), .goals = {dice.cell(empty)}, .reserved = scenario.trip.reserved};
    const auto route =
        trip.start == scenario.trip.start ? std::nullopt : Solver().solve(empty, trip, rules);
    if (route) scenario.trip.reserved.reserve(empty, trip, rules, *route);
  }
}

/// Leaves out whatever cannot go with them.
void add_hexagons(Dice& dice, Scenario& scenario) {
  auto& [grid, trip, rules] = scenario;
  rules.shape = static_cast<CellShape>(dice.between(1, 4));
  rules.diagonal = Diagonal::none;
  rules.walker_size = 1;
  const core::Lattice lattice(grid, rules);
  if (lattice.shifts_rows() ? grid.rows() % 2 != 0 : grid.cols() % 2 != 0)
    rules.wrap = !lattice.wraps() ? Wrap::none : lattice.shifts_rows() ? Wrap::x : Wrap::y;
  std::erase_if(rules.custom, [&](const auto& rule) {
    return std::ranges::any_of(rule->moves(), [&](Move move) {
      return !lattice.has_way({move.rows, move.cols});
    });
  });
}

}  // namespace

void make_room(Scenario& scenario, Cell& cell, bool is_start) {
  Grid& grid = scenario.grid;
  const core::Lattice lattice(grid, scenario.rules);
  const Cell last = core::last_place(grid, scenario.rules.walker_size);
  if (!lattice.wraps_rows()) cell.row = std::min(cell.row, last.row);
  if (!lattice.wraps_cols()) cell.col = std::min(cell.col, last.col);
  if (!is_start) return;
  lattice.for_each_covered(cell, [&](Cell covered) {
    const std::optional<int> door = grid.door(covered);
    if (grid.terrain(covered) != Terrain::open &&
        !(door && (scenario.rules.holding >> *door & 1) != 0))
      grid.set_terrain(covered, Terrain::open);
    if (covered.row != cell.row) grid.set_exit(covered, Direction::up, true);
    if (covered.col != cell.col) grid.set_exit(covered, Direction::left, true);
  });
}

void add_slopes(Dice& dice, Scenario& scenario) {
  auto& [grid, trip, rules] = scenario;
  const std::size_t cells = static_cast<std::size_t>(grid.rows()) * grid.cols();
  const auto numbers = [&](int least, int most, double unit) {
    std::vector<double> all(cells);
    for (double& number : all) number = unit * dice.between(least, most);
    return all;
  };
  if (dice.percent(80)) grid.set_heights(numbers(-2, 3, dice.percent(50) ? 1 : 0.1));
  if (dice.percent(40)) rules.pace = Pace::tobler;
  if (dice.percent(40)) rules.climb_cost = dice.among({2, 5, 20}) / 2.0;
  if (dice.percent(40)) rules.max_slope = dice.among({3, 20, 30}) / 10.0;
  if (dice.percent(25)) rules.cell_size = dice.among({1, 4, 60}) / 2.0;
  std::vector<CellSize> sizes(dice.percent(50) ? 1 : grid.rows());
  for (CellSize& size : sizes) size = {dice.between(1, 6) / 2.0, dice.between(2, 4) / 2.0};
  if (dice.percent(25)) grid.set_cell_sizes(sizes);
  for (int ways = dice.among({0, 0, 3}); ways > 0; --ways) {
    std::vector<double> factors = numbers(dice.between(0, 1), 8, 0.25);
    factors[dice.between(0, static_cast<int>(cells) - 1)] = kInfinity;
    grid.set_step_prices(detail::kOffsets[dice.between(0, dice.percent(50) ? 3 : 15)],
                         std::span(factors).first(dice.percent(70) ? cells : 0),
                         dice.percent(50) ? numbers(0, 3, 1) : std::vector<double>());
  }
}

Scenario with_extras(Dice& dice, Scenario scenario) {
  Grid& grid = scenario.grid;
  Trip& trip = scenario.trip;
  Rules& rules = scenario.rules;
  const int chance = dice.among({10, 20, 40});
  const auto is_drawn = [&] { return dice.percent(chance); };
  // Half of the cases are left simple enough for the specialised kernels.
  if (dice.percent(40)) rules = {.breaks = rules.breaks % 2, .diagonal = rules.diagonal};
  if (dice.percent(40)) trip.targets.resize(trip.goals.empty() ? trip.targets.size() : 0);
  if (is_drawn()) add_costs(dice, grid);
  if (is_drawn()) add_exits(dice, grid);
  if (is_drawn()) add_portals(dice, grid, rules);
  if (is_drawn()) add_times(dice, grid);
  if (is_drawn()) add_slopes(dice, scenario);
  for (Amount* cost : {&rules.step_cost, &rules.turn_cost, &rules.break_cost, &rules.portal_cost}) {
    if (dice.percent(chance / 4)) *cost *= 0.3;
  }
  rules.average_costs = is_drawn();
  rules.corners = static_cast<Corners>(dice.between(0, 2));
  if (is_drawn()) rules.holding = dice.between(1, 7);
  if (is_drawn())
    rules.walker_size = {std::min(dice.among({1, 2, 2, 3, 9}), grid.rows()),
                         std::min(dice.among({1, 2, 2, 3, 9}), grid.cols())};
  if (dice.percent(chance / 2)) rules.custom.push_back(std::make_shared<Spinner>(dice.percent(60)));
  for (int i = dice.among({1, 1, 1, 2}); i > 0 && rules.custom.size() < 2 && dice.percent(chance);
       --i) {
    rules.custom.push_back(std::make_shared<Switches>(dice, grid));
  }
  if (is_drawn()) trip.arrive = any_direction(dice);
  // Sixteen headings make many states of each cell.
  const bool is_small = grid.rows() * grid.cols() <= (rules.custom.empty() ? 200 : 30);
  if (dice.percent(chance / 2) && (is_small || (!core::heading_matters(rules) && !trip.arrive)))
    rules.diagonal = Diagonal::sixteen;
  if (is_drawn()) rules.wrap = static_cast<Wrap>(dice.between(1, 3));
  if (is_drawn()) add_hexagons(dice, scenario);
  for (std::optional<Direction>* heading : {&rules.facing, &trip.arrive}) {
    const auto any = static_cast<Direction>(dice.between(0, 7));
    if (!*heading || (rules.shape == CellShape::square && rules.diagonal == Diagonal::none))
      continue;
    *heading = core::Lattice(grid, rules).has_way(detail::kOffsets[detail::heading_of(any)])
                   ? any
                   : Direction::up_left;
  }
  if (is_drawn()) add_closures(dice, grid, rules);
  const auto add_cells = [&](std::vector<Cell>& cells, int count) {
    for (; count > 0; --count) cells.push_back(dice.percent(10) ? trip.start : dice.cell(grid));
  };
  if (is_drawn()) add_cells(trip.waypoints, dice.between(1, 3));
  if (is_drawn()) add_cells(trip.blocked, std::min(some(dice, grid), 12));
  if (is_drawn() && !trip.return_to_start) add_cells(trip.other_starts, dice.between(1, 3));
  for (auto* marks : {&trip.goals, &trip.targets, &trip.waypoints}) {
    for (Cell& mark : *marks) make_room(scenario, mark, dice.percent(50));
  }
  make_room(scenario, trip.start, true);
  for (Cell& start : trip.other_starts) make_room(scenario, start, true);
  if (dice.percent(chance / 2)) add_reserved(dice, scenario);
  return scenario;
}

std::string describe_extras(const Scenario& scenario) {
  const auto& [grid, trip, rules] = scenario;
  std::ostringstream out;
  for (const Cell start : trip.other_starts) out << " --from " << to_string(start);
  for (const Cell waypoint : trip.waypoints) out << " --via " << to_string(waypoint);
  for (const Cell cell : trip.blocked) out << " blocked " << to_string(cell);
  if (trip.arrive) out << " arrive " << static_cast<int>(*trip.arrive);
  out << " corners " << static_cast<int>(rules.corners)
      << (rules.average_costs ? " --average-costs" : "") << " --portal-cost " << rules.portal_cost
      << " --walker-size " << core::size_text(rules.walker_size) << " shape "
      << static_cast<int>(rules.shape) << " wrap " << static_cast<int>(rules.wrap) << " --period "
      << rules.period.value_or(0) << " holding " << rules.holding << " --cell-size "
      << rules.cell_size.value_or(0) << " --max-slope " << rules.max_slope << " --climb-cost "
      << rules.climb_cost << " pace " << static_cast<int>(rules.pace) << '\n';
  for (const core::TimedRoute& route : core::routes_in(trip.reserved)) {
    for (std::size_t i = 0; i < route.path.size(); ++i)
      out << (i == 0 ? "reserved " : " ") << to_string(route.path[i]) << '@' << route.arrives[i];
    out << '\n';
  }
  for (const auto& [from, to, cost] : grid.links()) {
    out << "link " << to_string(from) << " to " << to_string(to) << " for " << cost << "; ";
  }
  for (int i = 0; i < grid.rows() * grid.cols(); ++i) {
    const Cell cell{i / grid.cols(), i % grid.cols()};
    std::ostringstream facts;
    if (grid.cost(cell) != 1) facts << " costs " << grid.cost(cell);
    if (grid.height(cell) != 0) facts << " height " << grid.height(cell);
    if (const auto group = grid.portal(cell)) facts << " portal " << *group;
    if (const Times times = grid.times(cell); times != Times{})
      facts << " open " << times.opens << ".." << times.closes;
    for (const auto [from, until] : grid.closures(cell))
      facts << " closed " << from << ".." << until;
    for (int way = 0; way < 4; ++way) {
      if (!grid.has_exit(cell, static_cast<Direction>(way)))
        facts << " no "
              << "UDLR"[way];
    }
    if (!facts.str().empty()) out << to_string(cell) << facts.str() << "; ";
  }
  return out.str();
}

}  // namespace gridroute::testing

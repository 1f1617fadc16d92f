#include "language/fields.hpp"

#include <algorithm>

#include "core/cells.hpp"
#include "core/stopping.hpp"
#include "language/declared_rule.hpp"

namespace gridroute::language {
namespace {

using Take = FieldDefinition::Take;

/// For a field that takes a search from each source: the sources times the cells.
constexpr double kMostFieldWork = 0x1p34;

std::vector<std::int64_t> column_of(const std::vector<Item>& items, const auto& read) {
  std::vector<std::int64_t> column;
  column.reserve(items.size());
  for (const Item& item : items) column.push_back(read(item));
  return column;
}

/// The cells that `is_open` has, each at a cost of 1, with the map's closed exits.
Grid ground_of(const Grid& map, std::vector<std::uint8_t> is_open) {
  for (std::uint8_t& cell : is_open) cell ^= 1;
  Grid ground(map.rows(), map.cols());
  core::make_solid(ground, is_open);
  for (Cell cell; cell.row < map.rows() && core::has_closed_exits(map); ++cell.row) {
    for (cell.col = 0; cell.col < map.cols(); ++cell.col) {
      for (const Direction way :
           {Direction::up, Direction::down, Direction::left, Direction::right})
        ground.set_exit(cell, way, map.has_exit(cell, way));
    }
  }
  return ground;
}

std::vector<double> costs_of(const FieldDefinition& field, const Values& values, Rules rules,
                             const Limits& limits, const World& world) {
  const std::vector<Cell> sources = field.from.cells(values, world);
  std::vector<std::uint8_t> is_open =
      field.over ? field.over->mask(values, world) : std::vector<std::uint8_t>(world.size());
  if (!field.over) {
    world.for_each_cell([&](Cell cell, std::int64_t index) {
      is_open[index] = world.grid.terrain(cell) == Terrain::open;
    });
  }
  // The moves must know of every source, though a search from one does not pass the others.
  std::vector<std::uint8_t> with_sources = is_open;
  for (const Cell source : sources) with_sources[world.index_of(source)] = 1;
  const Grid with_all = ground_of(world.grid, std::move(with_sources));
  DeclaredRule::add_to(rules, field.machine, values,
                       {with_all, std::make_shared<World>(world), limits});

  const core::Deadline deadline(limits);
  Solver solver(deadline.limits());
  if (field.take == Take::least && !sources.empty())
    return solver.field(with_all, {.start = sources[0], .other_starts = sources}, rules).costs();
  if (static_cast<double>(sources.size()) * static_cast<double>(world.size()) > kMostFieldWork) {
    throw LimitError("the field '" + field.name + "' takes a search from each of " +
                     std::to_string(sources.size()) +
                     " cells; that number times the map's area may be at most 2^34");
  }
  const bool adds = field.take == Take::sum || field.take == Take::count;
  std::vector<double> taken(world.size(), adds ? 0 : kInfinity);
  const Grid ground = ground_of(world.grid, is_open);
  for (const Cell source : sources) {
    Grid own = ground;
    if (is_open[world.index_of(source)] == 0) own.set_open(source);
    const std::vector<double> costs = solver.field(own, {.start = source}, rules).costs();
    for (std::size_t index = 0; index < costs.size(); ++index) {
      double& value = taken[index];
      if (field.take == Take::sum) value += costs[index];
      if (field.take == Take::sum || costs[index] == kInfinity) continue;
      value = adds ? value + 1 : value == kInfinity ? costs[index] : std::max(value, costs[index]);
    }
  }
  return taken;
}

}  // namespace

World world_of(const Problem& problem, const Grid& grid, const WrittenCells& written,
               const Lists& lists, const Limits& limits) {
  World world(grid, written, problem.machine->quoted, limits);
  world.first = problem.counted_from;
  world.planes.resize(1 + problem.fields.size());
  if (lists.empty()) return world;

  std::vector<std::vector<std::int64_t>> columns(problem.names.size());
  for (std::size_t index = 0; const List& list : problem.layout.lists) {
    const std::vector<Item>& items = lists[index++];
    for (std::size_t nth = 0; nth < list.values.size(); ++nth)
      columns[list.values[nth].slot] =
          column_of(items, [&](const Item& item) { return item.values[nth]; });
    if (!list.has_cells()) continue;
    columns[list.row] =
        column_of(items, [&](const Item& item) { return item.cell.row + world.first; });
    columns[list.col] =
        column_of(items, [&](const Item& item) { return item.cell.col + world.first; });
  }
  world.columns =
      std::make_shared<const std::vector<std::vector<std::int64_t>>>(std::move(columns));

  for (std::size_t number = 0; const FieldDefinition& field : problem.fields) {
    ++number;
    if (field.list < 0) continue;
    Plane plane{std::vector<double>(world.size()), 0};
    // Of two items for one cell, the first counts.
    const std::vector<Item>& items = lists[field.list];
    for (std::size_t left = items.size(); left > 0; --left) {
      const Item& item = items[left - 1];
      plane.values[world.index_of(item.cell)] = field.value < 0
                                                    ? static_cast<double>(left)
                                                    : static_cast<double>(item.values[field.value]);
    }
    world.planes[number] = std::make_shared<const Plane>(std::move(plane));
  }
  return world;
}

void add_fields(const Problem& problem, const Values& values, Slots changed, const Rules& rules,
                const Limits& limits, World& world) {
  for (std::size_t number = 0; const FieldDefinition& field : problem.fields) {
    if (world.planes[++number] && (field.reads & changed) == 0) continue;
    set_plane(world, number,
              costs_of(field, values, {.shape = rules.shape, .wrap = rules.wrap}, limits, world));
  }
}

void set_plane(World& world, std::size_t number, std::vector<double> costs) {
  const auto has_fraction = [](double cost) {
    return cost < 0x1p52 && cost != static_cast<double>(static_cast<std::int64_t>(cost));
  };
  world.has_fractions |= std::ranges::any_of(costs, has_fraction);
  world.planes[number] = std::make_shared<const Plane>(Plane{std::move(costs)});
}

}  // namespace gridroute::language

// A grid's exits, portals, links, times and closures.
#include <gridroute/error.hpp>
#include <gridroute/grid.hpp>

#include "core/cells.hpp"
#include "core/costs.hpp"
#include "grid/planes.hpp"

namespace gridroute {
namespace {

using namespace detail;

Bits exits_towards(Direction way) {
  if (way > Direction::right) throw InputError("an exit must be up, down, left or right");
  return closed_exits(static_cast<unsigned>(way));
}

void mark_if_portal(GridData& data, Cell cell) {
  bool is_end = data.portals.group_of(data.offset(cell)) >= 0;
  for (const bool backward : {false, true}) {
    data.portals.for_each_link(cell, backward, [&](Cell, double) { is_end = true; });
  }
  data.set(Bits::portal, cell, is_end);
}

void require_times(Cell cell, Times times) {
  require_amount("the opening time of the cell", cell, times.opens, true);
  require_amount("the closing time of the cell", cell, times.closes, true);
}

std::vector<Closure> merged_closures(Cell cell, std::vector<Closure> all) {
  for (const Closure& closure : all) {
    if (const Message fault = core::fault_in(closure); !fault.empty())
      throw InputError("the cell " + Message(cell) + " " + fault);
  }
  std::ranges::sort(all);
  std::vector<Closure> merged;
  for (const auto [from, until] : all) {
    if (merged.empty() || from > merged.back().until) merged.push_back({from + 0.0, 0});
    merged.back().until = std::max(merged.back().until, until);
  }
  return merged;
}

/// The cell must have no times yet.
void add_times(GridData& data, Cell cell, Times times) {
  if (times == Times{}) return;
  if (times.opens != 0 && data.opens.empty()) data.opens.resize(data.size());
  if (times.closes != kInfinity && data.closes.empty()) data.closes.resize(data.size(), kInfinity);
  data.set(Bits::timed, cell, true);
  if (!data.opens.empty()) data.opens[data.offset(cell)] = times.opens + 0.0;
  if (!data.closes.empty()) data.closes[data.offset(cell)] = times.closes + 0.0;
  ++data.timed_cells;
  if (is_fraction(times.opens) || is_fraction(times.closes)) ++data.fractional_times;
  if (times.opens != kInfinity) data.last_opening = std::max(data.last_opening, times.opens);
}

}  // namespace

bool Grid::has_exit(Cell cell, Direction way) const {
  require_on_map(*this, "cell", cell);
  return !data_->has(exits_towards(way), cell);
}

void Grid::set_exit(Cell cell, Direction way, bool is_open) {
  if (has_exit(cell, way) == is_open) return;
  const CellEdit edit(*this, cell);
  GridData& data = edit.data();
  for (unsigned each = 0; each < 4; ++each) data.plane(closed_exits(each));
  data.set(exits_towards(way), cell, !is_open);
  is_open ? --data.exits_closed : ++data.exits_closed;
}

void Grid::set_wall_between(Cell a, Cell b) {
  require_on_map(*this, "cell", a);
  require_on_map(*this, "cell", b);
  if (core::manhattan(a, b) != 1) {
    throw InputError("no wall can stand between " + Message(a) + " and " + Message(b) +
                     ", which do not share a side");
  }
  set_exit(std::min(a, b), a.row == b.row ? Direction::right : Direction::down, false);
  set_exit(std::max(a, b), a.row == b.row ? Direction::left : Direction::up, false);
}

std::optional<int> Grid::portal(Cell cell) const {
  require_on_map(*this, "cell", cell);
  const int group = data_->portals.group_of(data_->offset(cell));
  return group < 0 ? std::nullopt : std::optional(group);
}

void Grid::set_portal(Cell cell, std::optional<int> group) {
  if (group && (*group < 0 || *group >= kMaxPortalGroups)) {
    throw InputError("a group of portals must be 0 to " + std::to_string(kMaxPortalGroups - 1) +
                     ", not " + std::to_string(*group));
  }
  const std::optional<int> old = portal(cell);
  if (old == group) return;
  const CellEdit edit(*this, cell);
  GridData& data = edit.data();
  Portals& portals = data.portals;
  portals.group_at.resize(data.size());
  if (old) {
    std::erase(portals.groups[*old].cells, cell);
    if (portals.groups[*old].cells.empty()) portals.groups.erase(*old);
  }
  if (group) {
    PortalGroup& joined = portals.groups[*group];
    joined.cells.push_back(cell);
    joined.box.take_in(Box::of(cell));
    portals.all_portals.take_in(Box::of(cell));
  }
  portals.group_at[data.offset(cell)] = static_cast<std::uint16_t>(group.value_or(-1) + 1);
  mark_if_portal(data, cell);
}

std::vector<Link> Grid::links() const {
  std::vector<Link> links;
  links.reserve(data_->portals.links.size());
  for (const auto& [ends, cost] : data_->portals.links) {
    links.push_back({ends.first, ends.second, cost});
  }
  return links;
}

void Grid::set_link(const Link& link) {
  const auto [from, to, cost] = link;
  require_on_map(*this, "cell", from);
  require_on_map(*this, "cell", to);
  require_amount("the cost of the link from", from, cost, true);
  if (from == to) throw InputError("the link from " + Message(from) + " leads to the same cell");
  const auto known = data_->portals.links.find({from, to});
  const CellEdit edit(
      *this, from, Link{from, to, known == data_->portals.links.end() ? kInfinity : known->second});
  GridData& data = edit.data();
  Portals& portals = data.portals;
  if (const auto old = portals.links.extract({from, to}); old && is_fraction(old.mapped())) {
    --portals.fractions;
  }
  portals.links_back.erase({to, from});
  if (cost != kInfinity) {
    portals.links[{from, to}] = portals.links_back[{to, from}] = cost + 0.0;
    if (is_fraction(cost)) ++portals.fractions;
    portals.all_links_from.take_in(Box::of(from));
    portals.all_links_to.take_in(Box::of(to));
    portals.cheapest_link = std::min(portals.cheapest_link, cost);
    portals.dearest_link = std::max(portals.dearest_link, cost);
  }
  mark_if_portal(data, from);
  mark_if_portal(data, to);
}

Message core::fault_in(Closure closure) {
  const auto [from, until] = closure;
  const auto is_time = [](double time) { return time >= 0 && time <= kMaxMeasure; };
  if (!is_time(from)) return "must close at a time from 0 to 1e15";
  if (until < from)
    return "would open again at " + cost_text(until) + ", before it closes at " + cost_text(from);
  return is_time(until) || until == kInfinity
             ? ""
             : "must open again at a time up to 1e15, or at infinity";
}

bool core::has_costs(const Grid& grid) { return GridPlanes(grid).has_costs(); }

bool core::has_times(const Grid& grid) { return GridPlanes(grid).features().has(Feature::times); }

bool core::has_closures(const Grid& grid) { return GridPlanes::read(grid).closing_cells != 0; }

std::vector<Cell> core::closing_cells(const Grid& grid) {
  std::vector<Cell> cells;
  GridPlanes::read(grid).closures.for_each_cell([&](std::size_t offset) {
    cells.push_back(
        {static_cast<int>(offset / grid.cols()), static_cast<int>(offset % grid.cols())});
  });
  return cells;
}

bool core::has_portals(const Grid& grid) {
  return GridPlanes(grid).plane(detail::Bits::portal) != nullptr;
}

Times Grid::times(Cell cell) const {
  require_on_map(*this, "cell", cell);
  return data_->has(Bits::timed, cell) ? GridPlanes(*this).times(cell) : Times{};
}

void Grid::set_times(Cell cell, Times times) {
  const Times old = this->times(cell);
  require_times(cell, times);
  const CellEdit edit(*this, cell);
  GridData& data = edit.data();
  if (old != Times{}) {
    data.set(Bits::timed, cell, false);
    if (!data.opens.empty()) data.opens[data.offset(cell)] = 0;
    if (!data.closes.empty()) data.closes[data.offset(cell)] = kInfinity;
    --data.timed_cells;
    if (is_fraction(old.opens) || is_fraction(old.closes)) --data.fractional_times;
  }
  add_times(data, cell, times);
}

void Grid::set_times(std::span<const double> opens, std::span<const double> closes) {
  if (!opens.empty()) data_->require_size("opening times", opens.size());
  if (!closes.empty()) data_->require_size("closing times", closes.size());
  const auto for_each_cell = [&](auto visit) {
    std::size_t at = 0;
    for (Cell cell{}; cell.row < rows_; ++cell.row) {
      for (cell.col = 0; cell.col < cols_; ++cell.col, ++at) {
        visit(cell, Times{opens.empty() ? 0 : opens[at], closes.empty() ? kInfinity : closes[at]});
      }
    }
  };
  for_each_cell([](Cell cell, Times times) { require_times(cell, times); });
  GridData& data = GridPlanes::edit(*this);
  data.bits[static_cast<std::size_t>(Bits::timed)].clear();
  data.opens.clear();
  data.closes.clear();
  data.timed_cells = data.fractional_times = 0;
  data.last_opening = 0;
  for_each_cell([&](Cell cell, Times times) { add_times(data, cell, times); });
}

std::vector<Closure> Grid::closures(Cell cell) const {
  require_on_map(*this, "cell", cell);
  const std::span<const Closure> all = data_->closures.at(data_->offset(cell));
  return {all.begin(), all.end()};
}

void Grid::set_closures(Cell cell, std::span<const Closure> closures) {
  require_on_map(*this, "cell", cell);
  std::vector<Closure> merged = merged_closures(cell, {closures.begin(), closures.end()});
  if (std::ranges::equal(merged, data_->closures.at(data_->offset(cell)))) return;
  const CellEdit edit(*this, cell);
  GridData& data = edit.data();
  std::vector<Closure>& kept = data.closures.edit(data.offset(cell));
  const auto fractions = [](const std::vector<Closure>& all) {
    return std::ranges::count_if(
        all, [](Closure one) { return is_fraction(one.from) || is_fraction(one.until); });
  };
  data.closing_cells += int{!merged.empty()} - int{!kept.empty()};
  data.fractional_closures += fractions(merged) - fractions(kept);
  kept = std::move(merged);
}

void Grid::add_closure(Cell cell, Closure closure) {
  std::vector<Closure> all = closures(cell);
  all.push_back(closure);
  set_closures(cell, all);
}

}  // namespace gridroute

#include "search/table/cell_rules.hpp"

#include "core/costs.hpp"

namespace gridroute::detail {

CellRules::CellRules(const Query& query, BagContents contents)
    : query_(query),
      contents_(contents),
      kept_keys_(contents == BagContents::all_shown     ? ~query.rules.holding
                 : contents == BagContents::up_to_doors ? 0
                                                        : query.useful_keys()),
      presumed_keys_(
          query.rules.holding |
          (query.backward || contents == BagContents::up_to_doors ? query.useful_keys() : 0)),
      closing_margin_(query.has(Feature::times) ? core::closing_margin(query.grid, query.rules)
                                                : 1) {}

double CellRules::price(const Transition& move, Cell from, Cell to, const Bag& bag) const {
  if (!query_.grid.contains(to)) return kInfinity;
  if (query_.backward) std::swap(from, to);
  if (move.gate != nullptr &&
      (move.gate->from >> class_at(from) & move.gate->to >> class_at(to) & 1) == 0) {
    return kInfinity;
  }
  if (move.kind == MoveKind::wait) return move.fixed;
  const GridPlanes& planes = query_.planes;
  const Terrain terrain = planes.terrain(to);
  if (terrain == Terrain::solid || (terrain == Terrain::wall) != (move.ground == Ground::wall) ||
      (terrain != Terrain::open && is_locked(to, bag)) || !lets_pass(from, to, move.obstacles)) {
    return kInfinity;
  }
  if (move.ahead != Ahead::any) {
    const Cell next = moved(to, back_from(to, from));
    const bool is_clear = planes.is_open(next) && lets_pass(to, next, move.obstacles);
    if (is_clear != (move.ahead == Ahead::clear)) return kInfinity;
  }
  return move.fixed + move.per_cell * ground(from, to);
}

bool CellRules::lets_pass(Cell from, Cell to, Obstacles obstacles) const {
  if (obstacles == Obstacles::none) return true;
  const GridPlanes& planes = query_.planes;
  const Cell beside{from.row, to.col};
  const Cell below{to.row, from.col};
  if (query_.has(Feature::exits)) {
    const Bits along = closed_exits(to.col < from.col ? kLeft : kRight);
    const Bits across = closed_exits(to.row < from.row ? kUp : kDown);
    if ((from.col != to.col && (planes.has(along, from) || planes.has(along, below))) ||
        (from.row != to.row && (planes.has(across, from) || planes.has(across, beside)))) {
      return false;
    }
  }
  if (beside == to || below == to || obstacles == Obstacles::exits ||
      query_.rules.corners == Corners::always)
    return true;
  return query_.rules.corners == Corners::one ? planes.is_open(beside) || planes.is_open(below)
                                              : planes.is_open(beside) && planes.is_open(below);
}

double CellRules::arrival_in_time(Cell from, Cell to, double now, double price) const {
  if (price == kInfinity) return kInfinity;
  const auto [opens, closes] = query_.planes.times(to);
  if (now < opens && opens >= query_.planes.times(from).closes * closing_margin_) return kInfinity;
  const double arrival = std::max(now, opens) + price;
  return arrival < closes * closing_margin_ ? arrival : kInfinity;
}

Bag CellRules::collect(Bag bag, Cell cell) const {
  const GridPlanes& planes = query_.planes;
  if (contents_ == BagContents::up_to_doors) {
    return (planes.keys_for(cell) & ~query_.rules.holding) != 0 ? kAtDoor : bag;
  }
  const std::uint32_t key = planes.key_on(cell) & kept_keys_;
  bag.keys = query_.backward ? (bag.keys & ~key) | (planes.keys_for(cell) & ~query_.rules.holding)
                             : bag.keys | key;
  if (!tracks_targets()) return bag;
  for (std::size_t i = 0; i < query_.targets.size(); ++i) {
    if (query_.targets[i] == cell) bag.visited |= 1U << i;
  }
  const auto& waypoints = query_.waypoints;
  while (bag.waypoints < waypoints.size() && waypoints[bag.waypoints] == cell) ++bag.waypoints;
  return bag;
}

bool CellRules::is_full(const Bag& bag) const {
  if (!tracks_targets()) return !is_dead_end(bag);
  return bag.visited == (std::uint64_t{1} << query_.targets.size()) - 1 &&
         bag.waypoints == query_.waypoints.size() && (!query_.backward || bag.keys == 0);
}

}  // namespace gridroute::detail

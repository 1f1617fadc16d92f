#include "search/table/cell_rules.hpp"

#include "core/costs.hpp"
#include "search/table/passing.hpp"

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
  if (move.lines != Lines::all && !move.sets_out_from(lattice_.is_shifted(from))) return kInfinity;
  if (move.gate != nullptr &&
      (move.gate->from >> class_at(from) & move.gate->to >> class_at(to) & 1) == 0) {
    return kInfinity;
  }
  if (move.kind == MoveKind::wait) return move.fixed + asked_price(move, from, to);
  const GridPlanes& planes = query_.planes;
  const Terrain terrain = planes.terrain(to);
  if (terrain == Terrain::solid || (terrain == Terrain::wall) != (move.ground == Ground::wall) ||
      (terrain != Terrain::open && (is_locked(to, bag) || (terrain == Terrain::wall && from == to &&
                                                           move.kind != MoveKind::portal))) ||
      !lets_pass(from, step_of(move), move.obstacles)) {
    return kInfinity;
  }
  if (move.ahead != Ahead::any) {
    const bool is_clear = planes.is_open(lattice_.moved(to, way_of(move))) &&
                          lets_pass(to, way_of(move), move.obstacles);
    if (is_clear != (move.ahead == Ahead::clear)) return kInfinity;
  }
  const double price = move.per_cell * ground(move, from, to);
  if (!query_.features.has_any(kMovePrices)) return move.fixed + price;
  return move.fixed +
         (on_slope(move, from, to, price, query_.custom_weight) + asked_price(move, from, to));
}

double CellRules::ground(const Transition& move, Cell from, Cell to) const {
  const GridPlanes& planes = query_.planes;
  if (!query_.rules.average_costs) return planes.cost(to);
  const double ends = planes.cost(to) + planes.cost(from);
  if (move.kind != MoveKind::step || !is_long_step(move.offset)) return ends;
  const auto [first, second] = cells_passed(step_of(move));
  return (ends +
          (planes.cost(lattice_.moved(from, first)) + planes.cost(lattice_.moved(from, second)))) /
         2;
}

double CellRules::on_slope(const Transition& move, Cell from, Cell to, double on_even_ground,
                           double weight) const {
  if (!step_prices_.applies_to(move.kind)) return on_even_ground;
  const Relief& relief = step_prices_.relief();
  const auto [factor, surcharge] =
      relief.ways.empty() ? StepPrice{} : query_.grid.step_price(from, way_of(move));
  const double rise =
      relief.height_at(query_.planes.offset(to)) - relief.height_at(query_.planes.offset(from));
  const StepPrices::Terms terms = step_prices_.terms_of(move.kind, step_of(move), from.row);
  return terms.added(terms.paced(on_even_ground * factor, rise), rise, surcharge, weight);
}

double CellRules::asked_price(const Transition& move, Cell from, Cell to) const {
  double cost = 0;
  if (move.asked.mode >= 0) step_prices_.ask(move.asked, from, to, {&cost, 1});
  return cost;
}

bool CellRules::lets_pass(Cell from, Cell step, Obstacles obstacles) const {
  if (obstacles == Obstacles::none) return true;
  const GridPlanes& planes = query_.planes;
  return (passing(query_, step, obstacles,
                  [&](Bits which, Cell offset) {
                    return unsigned{planes.has(which, lattice_.wrapped(moved(from, offset)))};
                  }) &
          1) != 0;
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

// The rules that lie beside the table, as they depend on single cells: terrain, costs, exits,
// corners, slopes, classes, doors, times, and what there is to pick up.
//
// `from` and `to` are always in the direction of the search. Backwards, the walker goes from `to`.
#pragma once

#include <cstdint>

#include "core/timetable.hpp"
#include "rules/bookings.hpp"
#include "rules/validate.hpp"
#include "search/query.hpp"
#include "search/table/step_prices.hpp"

namespace gridroute::detail {

/// What a search keeps in its bag.
enum class BagContents : std::uint8_t {
  /// Targets, waypoints, and the keys that open a door.
  all,
  /// The same with every key, for pictures.
  all_shown,
  keys,
  /// Nothing. A door that needs a key is a dead end, where the bag holds kAtDoor.
  up_to_doors,
};

class CellRules {
 public:
  static constexpr Bag kAtDoor{.keys = 1};

  CellRules(const Query& query, BagContents contents);

  /// What a move costs, if the map lets a walker with this bag make it; else infinity.
  [[nodiscard]] double price(const Transition& move, Cell from, Cell to, const Bag& bag) const;
  /// What its `per_cell` multiplies. Here the walker goes from `from`, also in a backward search.
  [[nodiscard]] double ground(const Transition& move, Cell from, Cell to) const;
  /// What a price for the walker's move `on_even_ground` comes to, with all that is added to it.
  [[nodiscard]] double on_slope(const Transition& move, Cell from, Cell to, double on_even_ground,
                                double weight) const;
  [[nodiscard]] const core::Lattice& lattice() const { return lattice_; }
  /// Where the search gets to by a move that has an offset. It may be off the map.
  [[nodiscard]] Cell landing(const Transition& move, Cell from) const {
    return lattice_.wrapped(moved(from, move.offset));
  }
  /// The walker's offset, as it is and as in a Move.
  [[nodiscard]] Cell step_of(const Transition& move) const {
    return query_.backward ? back_from({}, move.offset) : move.offset;
  }
  [[nodiscard]] Cell way_of(const Transition& move) const {
    return lattice_.way_of(step_of(move), move.lines == Lines::shifted);
  }
  /// For a query with times.
  [[nodiscard]] core::Timetable timetable() const {
    return {query_.grid, query_.rules, Bookings::of(query_.reserved)};
  }
  /// The cost so far after a move of that price, with any wait; infinity if it comes too late. Not
  /// for Feature::spans, which takes the timetable.
  [[nodiscard]] double arrival(Cell from, Cell to, double now, double price) const {
    return query_.has(Feature::times) ? arrival_in_time(from, to, now, price) : now + price;
  }
  /// For a query with a `classing_rule`.
  [[nodiscard]] const CellClasses& classes() const { return classes_; }
  [[nodiscard]] int class_at(Cell cell) const {
    return class_of(*query_.classing_rule, classes_, query_.grid, cell);
  }
  [[nodiscard]] double closing_margin() const { return closing_margin_; }
  [[nodiscard]] bool is_locked(Cell cell, const Bag& bag) const {
    return (query_.planes.keys_for(cell) & ~(bag.keys | presumed_keys_)) != 0;
  }

  /// The bag after standing on the cell.
  [[nodiscard]] Bag collect(Bag bag, Cell cell) const;
  /// Calls `visit(bag)` for each bag that `collect` would turn into `after`.
  template <class Visit>
  void for_each_bag_before(const Bag& after, Cell cell, Visit visit) const {
    const Bag found = collect({}, cell);
    const std::uint32_t keys = found.keys | (query_.planes.key_on(cell) & kept_keys_);
    for (std::uint32_t done = after.waypoints;; --done) {
      for (std::uint32_t flipped = 0, more = 1; more != 0;
           more = flipped = (flipped - keys) & keys) {
        const Bag bag{after.keys ^ flipped, after.visited, done};
        if (collect(bag, cell) != after) continue;
        visit(bag);
        if (found.visited != 0) visit({bag.keys, bag.visited ^ found.visited, done});
      }
      if (done == 0 || query_.waypoints[done - 1] != cell) return;
    }
  }
  [[nodiscard]] bool is_dead_end(const Bag& bag) const {
    return contents_ == BagContents::up_to_doors && bag == kAtDoor;
  }
  /// Whether nothing is left to do.
  [[nodiscard]] bool is_full(const Bag& bag) const;

  /// Calls `visit(other end, toll)` for each link from the cell or, `reversed`, to it.
  template <class Visit>
  void for_each_link(Cell cell, bool reversed, Visit visit) const {
    portals().for_each_link(cell, reversed != query_.backward, [&](Cell other, double cost) {
      visit(other, cost * query_.custom_weight);
    });
  }
  /// The same with the other portals of the cell's group.
  template <class Visit>
  void for_each_jump(Cell cell, bool reversed, Visit visit) const {
    if (!query_.planes.has(Bits::portal, cell)) return;
    for_each_link(cell, reversed, visit);
    for (const Cell other : members(group_of(cell))) {
      if (other != cell) visit(other, group_toll());
    }
  }
  /// -1 for none, which has no members.
  [[nodiscard]] int group_of(Cell cell) const {
    return portals().group_of(query_.planes.offset(cell));
  }
  [[nodiscard]] std::span<const Cell> members(int group) const {
    return group < 0 ? std::span<const Cell>() : portals().groups.at(group).cells;
  }
  [[nodiscard]] double group_toll() const {
    return static_cast<double>(query_.rules.portal_cost) * query_.custom_weight;
  }

 private:
  [[nodiscard]] const Portals& portals() const { return query_.planes.data().portals; }
  [[nodiscard]] bool tracks_targets() const { return contents_ <= BagContents::all_shown; }
  [[nodiscard]] double asked_price(const Transition& move, Cell from, Cell to) const;
  [[nodiscard]] bool lets_pass(Cell from, Cell step, Obstacles obstacles) const;
  [[nodiscard]] double arrival_in_time(Cell from, Cell to, double now, double price) const;

  const Query& query_;
  core::Lattice lattice_ = query_.lattice();
  BagContents contents_;
  /// The keys that count in a bag, and those that open doors without being in it.
  std::uint32_t kept_keys_;
  std::uint32_t presumed_keys_;
  double closing_margin_;
  StepPrices step_prices_{query_};
  CellClasses classes_ =
      query_.classing_rule == nullptr ? CellClasses{} : query_.classing_rule->cell_classes();
};

}  // namespace gridroute::detail

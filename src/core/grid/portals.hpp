// The jumps that a map offers: groups of portals, and links.
#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "grid/box.hpp"

namespace gridroute::detail {

struct PortalGroup {
  std::vector<Cell> cells;
  Box box;
};

struct Portals {
  using LinkCosts = std::map<std::pair<Cell, Cell>, double>;

  /// Row by row, one more than each cell's group, or 0. Empty until there is a portal.
  std::vector<std::uint16_t> group_at;
  /// None is empty.
  std::map<int, PortalGroup> groups;
  /// By `from` and then `to`, and the other way round.
  LinkCosts links;
  LinkCosts links_back;
  std::size_t fractions = 0;
  /// Bounds on all the portals, on the ends of all the links, and on the links' costs.
  Box all_portals;
  Box all_links_from;
  Box all_links_to;
  double cheapest_link = kInfinity;
  double dearest_link = 0;

  /// The cell's group, or -1.
  [[nodiscard]] int group_of(std::size_t offset) const {
    return group_at.empty() ? -1 : group_at[offset] - 1;
  }
  /// Calls `visit(other end, cost)` for each link from the cell or, `backward`, to it.
  template <class Visit>
  void for_each_link(Cell cell, bool backward, Visit visit) const {
    const LinkCosts& all = backward ? links_back : links;
    for (auto link = all.lower_bound({cell, {}}); link != all.end() && link->first.first == cell;
         ++link) {
      visit(link->first.second, link->second);
    }
  }
};

}  // namespace gridroute::detail

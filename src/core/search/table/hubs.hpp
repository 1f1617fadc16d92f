// Jumps by portals and links, at a cost in proportion to the portals and not to their pairs.
//
// Of all who enter a group to land in one mode, only the best need jump to the others, and only
// the best from another cell need jump to where that one stood.
#pragma once

#include <cstdint>
#include <utility>

#include "search/table/cell_rules.hpp"

namespace gridroute::detail {

/// A walker on a portal, about to make a `portal` move.
struct Traveller {
  const Transition* move = nullptr;
  Cell cell{};
  Bag bag{};
  double cost = kInfinity;
  std::uint32_t breaks = 0;
  /// For the search's own use.
  std::uint32_t trail = 0;

  [[nodiscard]] bool beats(const Traveller& other) const {
    return other.move == nullptr || std::pair(cost + move->fixed, breaks) <
                                        std::pair(other.cost + other.move->fixed, other.breaks);
  }
};

class Hubs {
 public:
  Hubs(const Query& query, const CellRules& cell_rules, MemoryBudget& budget)
      : query_(query), cell_rules_(cell_rules), numbers_(budget), hubs_(budget), changed_(budget) {}

  /// Calls `jump(traveller, to, toll)` for each jump that is worth trying, now or in `flush`.
  template <class Jump>
  void offer(const Traveller& traveller, Jump jump) {
    const auto jump_to = [&](Cell to, double toll) { jump(traveller, to, toll); };
    // Then it matters where a jump begins.
    if (query_.features.has_any(
            {Feature::consulted_rule, Feature::priced_rule, Feature::spans, Feature::worst_step}) ||
        query_.planes.opens() != nullptr || traveller.move->gate != nullptr) {
      return cell_rules_.for_each_jump(traveller.cell, false, jump_to);
    }
    cell_rules_.for_each_link(traveller.cell, false, jump_to);
    const int group = cell_rules_.group_of(traveller.cell);
    const Transition& move = *traveller.move;
    if (group < 0 || (query_.backward && cell_rules_.price(move, traveller.cell, traveller.cell,
                                                           traveller.bag) == kInfinity)) {
      return;
    }
    const auto [number, is_new] =
        numbers_.add({group, move.mode, static_cast<std::uint32_t>(move.ground), traveller.bag});
    if (is_new) hubs_.emplace_back();
    Hub& hub = hubs_[number];
    if (traveller.beats(hub.best)) {
      if (traveller.cell != hub.best.cell) hub.second = hub.best;
      hub.best = traveller;
      hub.has_new_best = true;
    } else if (traveller.cell != hub.best.cell && traveller.beats(hub.second)) {
      hub.second = traveller;
    } else {
      return;
    }
    changed_.push_back(number);
  }

  template <class Jump>
  void flush(Jump jump) {
    for (const std::uint32_t number : changed_) {
      Hub& hub = hubs_[number];
      if (hub.second.move != nullptr) jump(hub.second, hub.best.cell, cell_rules_.group_toll());
      if (!std::exchange(hub.has_new_best, false)) continue;
      for (const Cell to : cell_rules_.members(numbers_[number].group)) {
        if (to != hub.best.cell) jump(hub.best, to, cell_rules_.group_toll());
      }
    }
    changed_.clear();
  }

 private:
  struct Key {
    int group;
    ModeId mode;
    std::uint32_t ground;
    Bag bag;

    friend bool operator==(const Key&, const Key&) = default;
  };
  struct Hub {
    Traveller best;
    Traveller second;
    bool has_new_best = false;
  };

  const Query& query_;
  const CellRules& cell_rules_;
  Numbering<Key> numbers_;
  Vector<Hub> hubs_;
  Vector<std::uint32_t> changed_;
};

}  // namespace gridroute::detail

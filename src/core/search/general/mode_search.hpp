// The general kernel: A* over (cell, mode), for any mix of rules.
//
// Breaks are not part of the mode. Arrivals at a state come in order of cost, so a later one
// matters only if it has spent less: one number a state stands for all the layers of breaks.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "search/estimate.hpp"
#include "search/general/mode_table.hpp"
#include "search/general/spending_table.hpp"
#include "search/radix_heap.hpp"
#include "search/workspace.hpp"

namespace gridroute::detail {

/// One way to stand on a cell in a mode.
struct Label {
  std::uint64_t rank;
  double cost;
  Cell cell;
  /// The breaks spent, or the mode of a custom rule that counts in their place.
  std::uint32_t tie;
  Plane plane;
  /// The trail entry of the cell before; once the label is settled, its own.
  std::uint32_t trail;
};

struct SearchPlan {
  /// Aim at the end of the trip, rather than spread evenly.
  bool aimed = false;
  bool tracks_targets = true;
  bool keeps_trail = false;
  /// Let a custom rule's mode stand in for the breaks. `Mode::custom` then leaves it out.
  bool may_count_custom = false;
  double max_cost = std::numeric_limits<double>::infinity();
};

class ModeSearch {
 public:
  /// One search at a time may use a workspace.
  ModeSearch(const Query& query, Workspace& workspace, const SearchPlan& plan);

  /// The mode in which the trip begins.
  [[nodiscard]] Mode first_mode() const;
  /// Forgets any earlier search.
  void start(Cell cell, const Mode& mode);
  /// Settles the next label, in order of estimated cost and then of breaks.
  std::optional<Label> next();

  [[nodiscard]] const Mode& mode(const Label& label) const { return modes_.mode(label.plane); }
  /// Whether a route that has visited all targets may end here.
  [[nodiscard]] bool may_end(const Label& label) const;
  /// The index of the target on this cell, or -1.
  [[nodiscard]] int target_at(Cell cell) const;
  /// Whether `max_cost` has cut anything off since the last start.
  [[nodiscard]] bool was_cut_off() const { return cut_off_; }
  /// The cells from the start to a settled label. Needs `keeps_trail`.
  [[nodiscard]] std::vector<Cell> path_to(const Label& label) const;

 private:
  struct TrailEntry {
    std::uint32_t cell;
    std::uint32_t before;
  };
  struct Scratch {
    explicit Scratch(MemoryBudget& budget) : spending(budget), queue(budget), trail(budget) {}
    SpendingTable spending;
    RadixHeap<Label> queue;
    Log<TrailEntry> trail;
  };
  struct CustomDigit {
    const CustomRule* rule;
    int modes;
    /// Its weight in `Mode::custom`; 0 for the rule that counts in place of the breaks.
    std::uint64_t weight;
  };

  /// Unlimited breaks only break ties, so they count as no spending.
  [[nodiscard]] std::uint32_t spent_by(const Label& label) const {
    return most_spent_ == 0 ? 0 : label.tie;
  }
  [[nodiscard]] bool is_dominated(const Label& label) const;
  void expand(const Label& from);
  bool enter(const MoveKind& move, Cell from, Label& label, Mode& mode) const;
  bool apply_custom_rules(const MoveKind& move, const Label& from, Label& label, Mode& mode) const;
  void collect(Cell cell, Mode& mode) const;
  Plane add_plane(const Mode& mode);
  void offer(Label label, const Mode& mode);

  const Query& query_;
  Workspace& workspace_;
  SearchPlan plan_;
  Scratch& scratch_;
  ModeTable modes_;
  Estimate estimate_;
  std::vector<CustomDigit> custom_;
  /// The targets' bits within their tiles, which rules out most cells in one test.
  Tile target_bits_ = 0;
  std::uint32_t most_spent_;
  bool cut_off_ = false;
};

}  // namespace gridroute::detail

// The (cell, mode) states of a small puzzle, built on demand and shared by many searches.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/walk.hpp"
#include "hunt/model/key_table.hpp"
#include "problems/problem.hpp"

namespace gridroute::hunt {

/// A state in one word. Forgetting part of the mode is masking its bits.
using State = std::uint64_t;

inline constexpr State kCellBits = 0x3FF;
inline constexpr State kHeadingBits = State{0xF} << 10;
inline constexpr State kRunBits = State{0xF} << 14;
inline constexpr State kBreakBits = State{0xFF} << 18;
inline constexpr State kTargetBits = State{0x3FF} << 26;
inline constexpr State kKeyBits = State{0xFF} << 36;
/// The file's variables, each in bits of its own.
inline constexpr State kCustomBits = State{0x7FF} << 44;
inline constexpr State kModeBits =
    kHeadingBits | kRunBits | kBreakBits | kTargetBits | kKeyBits | kCustomBits;
/// The bits from here up are free for a search's own use.
inline constexpr int kSpareShift = 55;

/// A dash or a slide is one edge, as programs make it in one go.
struct Edge {
  int to = 0;
  /// Without any wait for the cell to open.
  std::int64_t cost = 0;
  /// Which of the rules' options it is: the steps clockwise from up, the file's moves, a portal.
  int move = 0;
};

class StateGraph {
 public:
  /// Whether the puzzle's states fit in a word, and are few enough to search many times.
  [[nodiscard]] static bool can_hold(const problems::Puzzle& puzzle);

  /// The puzzle must outlive the graph. The first nodes are the starts.
  /// Costs are counted in whole parts, of which `parts` make 1.
  explicit StateGraph(const problems::Puzzle& puzzle, int parts = 1);

  [[nodiscard]] const problems::Puzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }
  [[nodiscard]] const Walker& walker(int node) const { return nodes_[node].walker; }
  [[nodiscard]] Cell cell(int node) const { return nodes_[node].walker.cell; }
  [[nodiscard]] State state(int node) const { return nodes_[node].state; }
  [[nodiscard]] bool is_finish(int node) const { return nodes_[node].finish; }
  [[nodiscard]] bool is_target(Cell cell) const;
  [[nodiscard]] int starts() const { return starts_; }
  /// Whether the route could end here, were this cell a goal.
  [[nodiscard]] bool may_end_at(int node) const;
  [[nodiscard]] State variable_bits(int index) const;
  [[nodiscard]] bool is_portal(int option) const { return option == std::ssize(walk_.actions()); }
  /// The plain step that goes the same way as an edge's `move`, or else that move. A program tries
  /// the four ways in one order, whatever it does along them.
  [[nodiscard]] int way_of(int option) const { return is_portal(option) ? option : ways_[option]; }
  /// What an edge's `move` is in the file.
  [[nodiscard]] language::DeclaredRule::OwnMove declared_move(int option) const;
  /// The cost after an edge that is begun at `now`; nothing if a cell closes too soon.
  [[nodiscard]] std::optional<std::int64_t> arrival(int from, const Edge& edge,
                                                    std::int64_t now) const;

  /// Every cell on the way along these nodes.
  [[nodiscard]] std::vector<Cell> path_of(std::span<const int> nodes);

  /// The node of any walker, even one that no legal route reaches.
  int node_of(Walker walker);
  /// Valid until the next call. It also invalidates references to walkers.
  std::span<const Edge> edges(int node);

  /// The calls of edges() so far: a measure of effort that does not depend on the clock.
  [[nodiscard]] std::int64_t work() const { return work_; }

 private:
  struct Node {
    Walker walker;
    State state = 0;
    bool finish = false;
    int first_edge = -1;
    int edge_count = 0;
  };

  void add_edges(int node, const core::Action& option, int move);

  const problems::Puzzle& puzzle_;
  double parts_;
  bool has_times_;
  /// Without its times, so that an edge is the same whenever it is taken.
  Grid grid_;
  core::Walk walk_;
  std::vector<State> variable_bits_;
  std::vector<int> ways_;
  int starts_ = 0;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  KeyTable index_;
  std::int64_t work_ = 0;
};

}  // namespace gridroute::hunt

// The (cell, mode) states of a small puzzle, built on demand and shared by many searches.
#pragma once

#include <cstdint>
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
inline constexpr State kBreakBits = State{0x7FF} << 18;
inline constexpr State kTargetBits = State{0x3FF} << 29;
inline constexpr State kKeyBits = State{0xFF} << 39;
inline constexpr State kCustomBits = State{0xFF} << 47;
inline constexpr State kModeBits =
    kHeadingBits | kRunBits | kBreakBits | kTargetBits | kKeyBits | kCustomBits;
/// The bits from here up are free for a search's own use.
inline constexpr int kSpareShift = 55;

struct Edge {
  int to = 0;
  int cost = 0;
  /// Which of the rules' options it is: up, right, down, left, then a custom rule's moves.
  int move = 0;
};

class StateGraph {
 public:
  /// Whether the puzzle's states fit in a word, and are few enough to search many times.
  [[nodiscard]] static bool can_hold(const problems::Puzzle& puzzle);

  /// The puzzle must outlive the graph. Node 0 is the start.
  explicit StateGraph(const problems::Puzzle& puzzle);

  [[nodiscard]] const problems::Puzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }
  [[nodiscard]] const Walker& walker(int node) const { return nodes_[node].walker; }
  [[nodiscard]] Cell cell(int node) const { return nodes_[node].walker.cell; }
  [[nodiscard]] State state(int node) const { return nodes_[node].state; }
  [[nodiscard]] bool is_finish(int node) const { return nodes_[node].finish; }
  [[nodiscard]] bool is_target(Cell cell) const;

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

  const problems::Puzzle& puzzle_;
  core::Walk walk_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  KeyTable index_;
  std::int64_t work_ = 0;
};

}  // namespace gridroute::hunt

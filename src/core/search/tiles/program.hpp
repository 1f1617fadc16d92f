// The rule table, arranged as passes over a tile.
//
// A *pose* is one of the table's planes with an empty bag, such as a heading. A tile holds
// 16 x 16 values for each pose. A pass lowers one pose's values by a few moves at once:
//
//     value[pose][cell] = min(value[pose][cell], value[source][cell - offset] + price[cell], ...)
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "search/table/rule_table.hpp"
#include "search/tiles/tile_cells.hpp"

namespace gridroute::detail {

/// One bit for each pose, or for each pass.
using BitSet = std::uint64_t;
inline constexpr std::size_t kMostBits = 64;

/// What a move costs, by the cell at which the search arrives. Infinity forbids it.
struct Price {
  /// By the ground entered.
  double open;
  double wall;
  double per_cell;
  /// If the price depends on more than that one cell; else nothing, so that moves share it.
  Cell offset;
  /// A wait enters nothing, and costs `open` on every cell.
  MoveKind kind;
  Obstacles obstacles;
  Ahead ahead;
  Gate gate;
  Asked asked;
  Lines lines;

  friend bool operator==(const Price&, const Price&) = default;
};

struct Source {
  std::uint32_t pose;
  Cell offset;
  std::uint32_t price;
};

struct Pass {
  static constexpr std::size_t kMostSources = 4;

  std::uint32_t pose = 0;
  /// The rows go from the bottom up.
  bool is_upward = false;
  /// The price of the pose's own step from the row just done, or kAbsent. Such steps are followed
  /// to their end in one pass.
  std::uint32_t chain = kAbsent;
  /// The last two of four sources are its diagonal steps from that row, rightwards and leftwards.
  bool chains_slants = false;
  std::uint32_t count = 0;
  std::array<Source, kMostSources> sources{};
  /// The poses read, and the passes to repeat if this one lowers anything.
  BitSet reads = 0;
  BitSet wakes = 0;
};

/// The moves from one level to one level.
struct Stage {
  std::uint32_t level;
  std::vector<Price> prices{};
  std::vector<Pass> passes{};
};

/// A transition between poses, for work on single cells.
struct Edge {
  const Transition* move;
  std::uint32_t from_level;
  std::uint32_t from;
  std::uint32_t to;
};

struct Level {
  /// The first keeps to the level. Empty until compiled.
  std::vector<Stage> stages{};
  std::vector<Edge> leaving{};
  /// The `portal` moves, which no pass takes.
  std::vector<Edge> by_portal{};
  /// For each pose, from the levels that are compiled.
  std::vector<std::vector<Edge>> entering{};
};

/// The rules have too many poses or moves, or too long a move, for tiles.
struct TooIntricate {};

class Program {
 public:
  /// Has the poses that any move from `firsts` leads to. Throws TooIntricate, as `level` may too.
  Program(const Query& query, RuleTable& table, MemoryBudget& budget, std::span<const Mode> firsts);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() { budget_.refund(charged_); }

  [[nodiscard]] std::uint32_t poses() const { return static_cast<std::uint32_t>(planes_.size()); }
  [[nodiscard]] Mode mode_of(std::uint32_t pose, std::uint32_t level, const Bag& bag = {}) const {
    Mode mode = table_.at_level(table_.plane_mode(planes_[pose]), level);
    mode.bag = bag;
    return mode;
  }
  [[nodiscard]] std::uint32_t pose_of(std::uint32_t plane) const;
  /// The moves from the first modes, which are often no poses, as they have no heading.
  [[nodiscard]] std::span<const Transition* const> first_moves() const { return first_moves_; }
  [[nodiscard]] int reach() const { return reach_; }
  /// Whether any move changes both the row and the column.
  [[nodiscard]] bool is_slanted() const { return is_slanted_; }
  /// The most that a move of the compiled levels costs, on cells that cost at most `dearest_cell`.
  [[nodiscard]] double dearest_move(double dearest_cell) const {
    return dearest_fixed_ + dearest_per_cell_ * dearest_cell;
  }

  const Level& level(std::uint32_t number);

 private:
  void meet(std::span<const Transition> moves);
  Level& slot(std::uint32_t number);

  RuleTable& table_;
  MemoryBudget& budget_;
  std::uint64_t charged_ = 0;
  /// What a move costs depends on where it comes from.
  bool prices_by_offset_;
  /// What lies ahead of a move is not at one offset from every cell.
  bool is_shaped_;
  std::vector<const Transition*> first_moves_;
  std::vector<std::uint32_t> planes_;
  Numbering<std::uint64_t> level_numbers_;
  Vector<std::unique_ptr<Level>> levels_;
  int reach_ = 1;
  bool is_slanted_ = false;
  double dearest_fixed_ = 0;
  double dearest_per_cell_ = 0;
};

}  // namespace gridroute::detail

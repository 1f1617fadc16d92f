// Landmarks: the cost from every cell to each of a few far ones, under looser rules. A route from a
// cell to the goal cannot cost less than it gains on any of them (Goldberg and Harrelson, 2005).
//
// A cell's costs lie side by side, in 16 bits each. One more number is the cell's *slack*: what it
// may cost to join two routes there, as the walker may have to turn, and what rounding has lost.
#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "search/query.hpp"
#include "search/tiles/lanes.hpp"
#include "search/workspace.hpp"

namespace gridroute::detail {

struct LayerTiles;

class Landmarks {
 public:
  /// Whether landmarks can bound a query at all.
  [[nodiscard]] static bool can_serve(const Query& query);

  /// What the first is expected to take.
  [[nodiscard]] static std::uint64_t first_price(const Query& query);

  /// None yet. The workspace holds them, and does their searches.
  Landmarks(const Query& query, Workspace& workspace);

  /// Adds one or, once there are all, makes the oldest anew; and again while `goes_on()`.
  void add(const Grid& grid, const std::function<bool()>& goes_on = {});
  [[nodiscard]] bool are_all_made() const { return made_ >= kMost; }
  /// What the next `add` is expected to take.
  [[nodiscard]] std::uint64_t price() const { return price_; }
  [[nodiscard]] std::size_t count() const { return std::min(made_, kMost); }
  /// Whether the grid has changed since the oldest was made.
  [[nodiscard]] bool is_dated() const { return renewals_due_ > 0; }

  /// Takes note of edits. Returns false if they spoil the landmarks for good.
  [[nodiscard]] bool follow(const Grid& grid, std::span<const Edit> edits);
  /// Whether an edit has made a route cheaper than they say. They bound nothing until `repair` has
  /// seen to that.
  [[nodiscard]] bool need_repair() const { return next_repair_ != repairs_.size(); }
  /// Goes on for about so much effort.
  void repair(const Grid& grid, std::uint64_t effort);

  /// Whether the query's rules are at least as strict as theirs.
  [[nodiscard]] bool bound(const Query& query) const;
  /// Whether some landmark is reached from just one of the two cells.
  [[nodiscard]] bool tell_apart(Cell one, Cell other) const;

 private:
  friend class LandmarkBound;

  static constexpr std::size_t kMost = 14;
  /// The costs, and then the slack.
  static constexpr std::size_t kWidth = kMost + 1;
  static constexpr std::uint16_t kUnreached = UINT16_MAX;

  [[nodiscard]] std::uint16_t* at(Cell cell) const {
    return &table_[(cell.row * cols_ + cell.col) * kWidth];
  }
  /// In either layout.
  [[nodiscard]] std::uint16_t& at(Cell cell, std::size_t lane) const {
    return is_by_lanes_ ? table_[(cell.row * kWidth + lane) * cols_ + cell.col] : at(cell)[lane];
  }
  void add_one(const Grid& grid);
  void lay_side_by_side(std::span<std::uint16_t> row_copy);
  [[nodiscard]] GridPlanes looser_planes(const Grid& grid) const;
  [[nodiscard]] std::optional<Cell> choose_spot(const GridPlanes& planes, std::size_t lane);
  void choose_unit(LayerTiles& field);
  void write(LayerTiles& field, std::size_t lane);
  /// The part of a step's price that a route in the other direction does not pay, in units.
  [[nodiscard]] std::uint16_t entry_price(const GridPlanes& planes, Cell cell) const {
    const auto [per_cost, per_wall] = entry_prices_;
    if (per_cost + per_wall == 0) return 0;
    const double price = std::min<double>(
        per_cost * planes.cost(cell) + (per_wall != 0 && planes.is_wall(cell) ? per_wall : 0),
        kUnreached);
    const auto whole = static_cast<int>(price);
    return whole + int{whole < price};
  }

  Workspace& workspace_;
  /// The looser rules, as the user's costs count them and as the searches for landmarks do.
  Rules rules_;
  Rules search_rules_;
  std::size_t cols_;
  Cell last_;
  /// What the map had, of that which a looser problem may leave out.
  bool has_costs_;
  bool has_exits_;
  bool has_portals_;
  /// A route is as good the other way round, so the costs also bound it from behind.
  bool is_reversible_ = false;
  /// The costs are exact, and the walker remembers nothing. They can then be repaired.
  bool is_exact_ = false;
  /// Units for each of the user's, and for each of the searches'. They are 0 until there is a
  /// table.
  double per_cost_ = 0;
  double per_search_cost_ = 0;
  /// The least that a unit stands for.
  double unit_ = 0;
  /// In units, what a straight and a diagonal step multiply their cells' cost by.
  std::array<double, 2> step_prices_{};
  /// What `entry_price` multiplies a cost by, and adds for a wall.
  std::array<double, 2> entry_prices_{};
  Buffer<std::uint16_t> table_;
  /// While a new table is filled, each row of the map has one lane after another. A landmark then
  /// writes only its own share of the memory.
  bool is_by_lanes_ = false;
  std::size_t made_ = 0;
  std::size_t renewals_due_ = 0;
  std::size_t strays_ = 0;
  std::uint64_t price_;
  /// The cells from which lower costs may spread.
  Vector<Cell> repairs_;
  std::size_t next_repair_ = 0;
};

/// What a query's landmarks say of the cost from any cell to its goals.
class LandmarkBound {
 public:
  /// It is off unless it is above `plain`, the bound that the search has anyway, at the start.
  LandmarkBound(const Query& query, double plain);

  explicit operator bool() const { return landmarks_ != nullptr; }
  /// Whether it is far above.
  [[nodiscard]] bool is_strong() const { return is_strong_; }
  [[nodiscard]] double unit() const { return unit_; }
  /// The bound at the start, for each step of the way.
  [[nodiscard]] double rate() const { return rate_; }

  [[nodiscard]] double at(Cell cell) const { return unit_ * units_at(cell); }
  [[nodiscard, gnu::always_inline]] int units_at(Cell cell) const {
    using L = Lanes<std::uint16_t, Isa::portable>;
    const L::Vec bounds = by_landmark<L>(landmarks_->at(cell));
    return L::fold<std::uint16_t>(&bounds,
                                  [](auto a, auto b) GRIDROUTE_INLINE { return a < b ? b : a; });
  }
  /// In units, for 16 cells in a row or a column, each a `step` from the last. Only those from
  /// `low` to `high` are read, and the others get any number.
  [[nodiscard]] std::array<std::uint16_t, 16> units_along(Cell first, Cell step, int low,
                                                          int high) const;
  void prefetch(Cell cell) const {
    __builtin_prefetch(landmarks_->at(cell));
    __builtin_prefetch(landmarks_->at(cell) + Landmarks::kWidth);
  }

 private:
  /// The bound is the greatest lane.
  template <class L>
  [[nodiscard, gnu::always_inline]] typename L::Vec by_landmark(const std::uint16_t* costs) const {
    using Vec = typename L::Vec;
    const auto most = [](Vec a, Vec b) GRIDROUTE_INLINE { return a < b ? b : a; };
    const Vec slack = L::spread(costs[Landmarks::kMost]);
    Vec bounds{};
    for (int lane = 0; lane < 16; lane += L::kWidth) {
      const Vec here = L::load(costs + lane);
      bounds = most(bounds, most(L::minus(here, L::load(&beyond_[lane])),
                                 L::minus(L::load(&behind_[lane]), L::plus(here, slack))));
    }
    return bounds;
  }

  const Landmarks* landmarks_ = nullptr;
  double unit_ = 0;
  double rate_ = 0;
  bool is_strong_ = false;
  /// For each landmark: the most that it may cost from a goal, and the least.
  std::array<std::uint16_t, 16> beyond_;
  std::array<std::uint16_t, 16> behind_;
};

}  // namespace gridroute::detail

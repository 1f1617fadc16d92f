// The map: what each cell is, and where the route starts and ends.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gridroute {

/// An address on the map; `{0, 0}` is the top left.
struct Cell {
  int row = 0;
  int col = 0;

  friend constexpr auto operator<=>(const Cell&, const Cell&) = default;
};

/// "row,col".
[[nodiscard]] std::string to_string(Cell cell);

enum class Terrain : std::uint8_t {
  open,   ///< Entered freely. It has a cost and may hold a key.
  wall,   ///< Entered only by spending a break.
  solid,  ///< Never entered.
  door,   ///< Entered only with its key.
};

inline constexpr int kMaxSide = 1 << 24;
inline constexpr std::int64_t kMaxCells = std::int64_t{1} << 29;
inline constexpr int kMaxCellCost = 255;
inline constexpr int kMaxKeys = 32;

namespace detail {
class GridPlanes;
}

/// A rectangle of cells. Any number of threads may search one grid while none changes it.
/// Every member that takes a cell throws InputError if the cell is off the map.
class Grid {
 public:
  /// All cells open, at cost 1. Throws InputError for a side below 1, and LimitError past
  /// kMaxSide or kMaxCells.
  Grid(int rows, int cols);

  [[nodiscard]] int rows() const noexcept { return rows_; }
  [[nodiscard]] int cols() const noexcept { return cols_; }
  [[nodiscard]] bool contains(Cell cell) const noexcept {
    return cell.row >= 0 && cell.row < rows_ && cell.col >= 0 && cell.col < cols_;
  }

  [[nodiscard]] Terrain terrain(Cell cell) const;
  /// The cost of entering; 1 for every cell that is not open.
  [[nodiscard]] int cost(Cell cell) const;
  /// The key that lies on the cell, if any.
  [[nodiscard]] std::optional<int> key(Cell cell) const;
  /// The key that opens the cell, if it is a door.
  [[nodiscard]] std::optional<int> door(Cell cell) const;

  /// Each setter replaces whatever the cell was. `cost` is 0 to kMaxCellCost, and `key` is
  /// 0 to kMaxKeys - 1.
  void set_open(Cell cell, int cost = 1);
  void set_wall(Cell cell);
  void set_solid(Cell cell);
  void set_key(Cell cell, int key);
  void set_door(Cell cell, int key);

 private:
  friend class detail::GridPlanes;
  struct AllSolid {};
  /// The open cells and doors of one cost: how many, and a box that holds them all.
  struct Tally {
    std::uint32_t cells = 0;
    Cell low{};
    Cell high{};

    void add(Cell cell);
  };

  Grid(int rows, int cols, AllSolid);
  void require(Cell cell) const;
  void assign(Cell cell, Terrain terrain, int cost, int lock);

  int rows_;
  int cols_;
  std::vector<std::uint64_t> open_;
  std::vector<std::uint64_t> wall_;
  std::vector<std::uint8_t> costs_;
  std::vector<std::uint8_t> locks_;
  std::vector<Tally> cells_by_cost_;
  std::vector<std::uint32_t> cells_by_lock_;
  std::size_t weighted_cells_ = 0;
  std::size_t door_cells_ = 0;
};

/// Where a route starts, what it must visit, and where it may end.
/// It needs a goal, a target or `return_to_start`.
struct Trip {
  /// Must be an open cell.
  Cell start{};
  /// The route ends on any one of these; with none, on its last target.
  std::vector<Cell> goals{};
  /// Every one must be visited, in any order.
  std::vector<Cell> targets{};
  /// The route ends on the start. `goals` must then be empty.
  bool return_to_start = false;
};

/// A grid with its marks.
struct Map {
  Grid grid;
  Trip trip{};
};

}  // namespace gridroute

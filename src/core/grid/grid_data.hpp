// What a Grid holds. Each layer exists only on a map that has a use for it.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "grid/bitboard.hpp"
#include "grid/cell_lists.hpp"
#include "grid/cost_plane.hpp"
#include "grid/history.hpp"
#include "grid/portals.hpp"
#include "grid/relief.hpp"

namespace gridroute::detail {

/// The planes of one bit a cell. A solid cell is none of the first three. The last four follow
/// Direction, and say that an exit is closed.
enum class Bits : std::uint8_t { open, wall, door, key, portal, timed, up, down, left, right };
inline constexpr std::size_t kBitPlanes = 10;

constexpr Bits closed_exits(unsigned way) {
  return static_cast<Bits>(static_cast<unsigned>(Bits::up) + way);
}

/// A cell's lock byte: 0, a key, or a door.
constexpr int key_lock(int key) { return 1 + key; }
constexpr int door_lock(int key) { return 1 + kMaxKeys + key; }
constexpr bool is_door_lock(int lock) { return lock >= door_lock(0); }
constexpr int key_of_lock(int lock) { return (lock - 1) % kMaxKeys; }

struct GridData {
  /// All solid.
  GridData(int height, int width);

  /// With an identity of its own.
  [[nodiscard]] std::shared_ptr<GridData> copy() const;

  /// The cell's number, counting row by row.
  [[nodiscard]] std::size_t offset(Cell cell) const {
    return static_cast<std::size_t>(cell.row) * static_cast<std::size_t>(cols) +
           static_cast<std::size_t>(cell.col);
  }
  [[nodiscard]] Cell cell_at(std::size_t number) const {
    return {static_cast<int>(number / static_cast<std::size_t>(cols)),
            static_cast<int>(number % static_cast<std::size_t>(cols))};
  }
  [[nodiscard]] Box box() const { return {{}, {rows - 1, cols - 1}}; }
  [[nodiscard]] std::size_t size() const { return offset({rows, 0}); }
  /// Throws InputError unless an array of `what` has an element for each cell.
  void require_size(const char* what, std::size_t given) const;

  /// Makes the plane if need be.
  Bitboard* plane(Bits which);
  [[nodiscard]] bool has(Bits which, Cell cell) const {
    const auto& bitboards = bits[static_cast<std::size_t>(which)];
    return !bitboards.empty() && (bitboards[layout.index(cell)] & cell_bit(cell)) != 0;
  }
  [[nodiscard]] Terrain terrain(Cell cell) const {
    if (has(Bits::open, cell)) return Terrain::open;
    if (has(Bits::wall, cell)) return Terrain::wall;
    return has(Bits::door, cell) ? Terrain::door : Terrain::solid;
  }
  void set(Bits which, Cell cell, bool value);
  [[nodiscard]] std::size_t count(Bits which) const;

  void assign(Cell cell, Terrain terrain, double cost, int lock);

  int rows;
  int cols;
  BitboardLayout layout;
  Moment moment;
  History history;
  std::array<std::vector<Bitboard>, kBitPlanes> bits;
  CostPlane costs;
  std::vector<std::uint8_t> locks;
  std::array<std::uint32_t, door_lock(kMaxKeys)> cells_by_lock{};
  /// Bit i: the map has a key i, and a door that key i opens.
  std::uint32_t keys = 0;
  std::uint32_t doors = 0;
  std::size_t exits_closed = 0;
  Portals portals;
  /// Row by row; each is empty until a cell has such a time.
  std::vector<double> opens;
  std::vector<double> closes;
  std::size_t timed_cells = 0;
  std::size_t fractional_times = 0;
  /// A bound on the finite times of opening.
  double last_opening = 0;

  CellLists<Closure> closures;
  std::size_t closing_cells = 0;
  std::size_t fractional_closures = 0;

  Relief relief;
};

}  // namespace gridroute::detail

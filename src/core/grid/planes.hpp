// A view of a grid's storage, without bounds checks, for the readers and the kernels.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <gridroute/grid.hpp>

#include "grid/grid_data.hpp"
#include "rules/features.hpp"

namespace gridroute::detail {

/// A Footprint may point it at planes of its own. Each "cell" is then a place where a wide walker
/// may stand, and the blocked ones are solid.
class GridPlanes {
 public:
  explicit GridPlanes(const Grid& grid)
      : data_(grid.data_.get()),
        layout_(data_->layout),
        cols_(static_cast<std::size_t>(grid.cols_)),
        bytes_(data_->costs.bytes()),
        reals_(data_->costs.reals()) {
    const auto show = [&](std::initializer_list<Bits> planes) {
      for (const Bits which : planes)
        pointer(which) = data_->bits[static_cast<std::size_t>(which)].data();
    };
    show({Bits::open, Bits::wall});
    if (data_->doors != 0) show({Bits::door, Bits::key});
    if (data_->exits_closed != 0) show({Bits::up, Bits::down, Bits::left, Bits::right});
    if (!data_->portals.groups.empty() || !data_->portals.links.empty()) show({Bits::portal});
    if (data_->timed_cells == 0) return;
    show({Bits::timed});
    if (!data_->opens.empty()) opens_ = data_->opens.data();
    if (!data_->closes.empty()) closes_ = data_->closes.data();
  }

  [[nodiscard]] const GridData& data() const { return *data_; }
  [[nodiscard]] const BitboardLayout& layout() const { return layout_; }
  /// Null if no cell has the bit. Keys count only on a map with doors.
  [[nodiscard]] const Bitboard* plane(Bits which) const {
    return planes_[static_cast<std::size_t>(which)];
  }
  [[nodiscard]] const Bitboard* open() const { return plane(Bits::open); }
  [[nodiscard]] const Bitboard* wall() const { return plane(Bits::wall); }
  /// What the map's cells ask of a search.
  [[nodiscard]] Features features() const;
  /// Whether any cost or time is not whole.
  [[nodiscard]] bool has_fractions() const {
    return (has_costs() && data_->costs.has_fractions()) ||
           (plane(Bits::portal) != nullptr && data_->portals.fractions != 0) ||
           (plane(Bits::timed) != nullptr && data_->fractional_times != 0) ||
           (has_closures_ && data_->fractional_closures != 0);
  }

  /// These three also take a cell of the frame.
  [[nodiscard]] bool is_open(Cell cell) const { return test(open(), cell); }
  [[nodiscard]] bool is_wall(Cell cell) const { return test(wall(), cell); }
  [[nodiscard]] bool has(Bits which, Cell cell) const {
    return plane(which) != nullptr && test(plane(which), cell);
  }
  /// A wide walker's place may be both a wall and a door.
  [[nodiscard]] Terrain terrain(Cell cell) const {
    if (is_open(cell)) return Terrain::open;
    if (is_wall(cell)) return Terrain::wall;
    return has(Bits::door, cell) ? Terrain::door : Terrain::solid;
  }

  [[nodiscard]] bool has_costs() const { return bytes_ != nullptr || reals_; }
  [[nodiscard]] double cost(Cell cell) const {
    return reals_ ? reals_[offset(cell)] : byte_cost(cell);
  }
  /// Only without Feature::wide_costs.
  [[nodiscard]] int byte_cost(Cell cell) const {
    return bytes_ == nullptr ? 1 : bytes_[offset(cell)];
  }
  [[nodiscard]] double dearest_cell() const { return has_costs() ? data_->costs.dearest() : 1; }
  /// Whether all cells cost 1 but a few, which cost more.
  [[nodiscard]] bool is_nearly_even() const {
    return data_->costs.costly_cells() <= 1 + data_->size() / 8192 && data_->costs.cheapest() >= 1;
  }
  /// Row by row. Each is null if the map has no such plane.
  [[nodiscard]] const std::uint8_t* byte_costs() const { return bytes_; }
  [[nodiscard]] RealsView wide_costs() const { return reals_; }
  [[nodiscard]] const double* opens() const { return opens_; }
  [[nodiscard]] const double* closes() const { return closes_; }
  [[nodiscard]] Times times(Cell cell) const {
    return {opens_ == nullptr ? 0 : opens_[offset(cell)],
            closes_ == nullptr ? kInfinity : closes_[offset(cell)]};
  }

  /// As bits: the key that lies on the cell, and those that entering it takes.
  [[nodiscard]] std::uint32_t key_on(Cell cell) const {
    return has(Bits::key, cell) ? 1U << key_of_lock(data_->locks[offset(cell)]) : 0;
  }
  [[nodiscard]] std::uint32_t keys_for(Cell cell) const {
    if (!has(Bits::door, cell)) return 0;
    std::uint32_t keys = 0;
    for (int row = cell.row; row < cell.row + body_.row; ++row) {
      for (int col = cell.col; col < cell.col + body_.col; ++col) {
        // A place that reaches past an edge is a door only if that edge wraps.
        const int lock = data_->locks[offset({row < data_->rows ? row : row - data_->rows,
                                              col < data_->cols ? col : col - data_->cols})];
        if (is_door_lock(lock)) keys |= 1U << key_of_lock(lock);
      }
    }
    return keys;
  }

  /// Calls `visit(cell)` for each cell of the box that is on the map and has the bit.
  template <class Visit>
  void for_each(Bits which, Box box, Visit visit) const {
    const Bitboard* const bitboards = plane(which);
    if (bitboards == nullptr) return;
    const Cell first{std::max(box.low.row, 0), std::max(box.low.col, 0)};
    const Cell last{std::min(box.high.row, data_->rows - 1),
                    std::min(box.high.col, data_->cols - 1)};
    for (int row = first.row & ~7; row <= last.row; row += kBitboardSide) {
      for (int col = first.col & ~7; col <= last.col; col += kBitboardSide) {
        for (Bitboard left = bitboards[layout_.index({row, col})]; left != 0; left &= left - 1) {
          const Cell cell = first_cell({row, col}, left);
          if (box.gap_to(Box::of(cell)) == Cell{}) visit(cell);
        }
      }
    }
  }

  /// A byte for each column of the band that holds `cell`, from that cell on. It may be in the
  /// frame.
  [[nodiscard]] const std::uint8_t* columns_from(const Bitboard* bitboards, Cell cell) const {
    return reinterpret_cast<const std::uint8_t*>(bitboards + layout_.index(cell)) + (cell.col & 7);
  }
  /// The cell's number, counting row by row.
  [[nodiscard]] std::size_t offset(Cell cell) const {
    return static_cast<std::size_t>(cell.row) * cols_ + static_cast<std::size_t>(cell.col);
  }
  [[nodiscard]] Cell cell_at(std::size_t number) const { return data_->cell_at(number); }

  /// These give a looser map: to bound a search, or to find out what keeps a route away.
  void hide_costs() {
    bytes_ = nullptr;
    reals_ = {};
  }
  void hide_exits() {
    for (unsigned way = 0; way < 4; ++way) pointer(closed_exits(way)) = nullptr;
  }
  void hide_portals() { pointer(Bits::portal) = nullptr; }
  void hide_times() {
    pointer(Bits::timed) = nullptr;
    opens_ = closes_ = nullptr;
    has_closures_ = false;
  }

  /// Shows these cells as the open ones, and no doors.
  void show_as_open(const Bitboard* cells) {
    pointer(Bits::open) = cells;
    pointer(Bits::door) = pointer(Bits::key) = nullptr;
  }

  /// For readers, which fill whole bitboards at once and then assign the unusual cells.
  static Grid all_solid(int rows, int cols) { return {rows, cols, Grid::AllSolid{}}; }
  /// The grid's storage, no longer shared with any copy, for a change that is not of one cell.
  static GridData& edit(Grid& grid);
  static std::shared_ptr<GridData>& storage(Grid& grid) { return grid.data_; }
  static const GridData& read(const Grid& grid) { return *grid.data_; }

 private:
  friend class Footprint;

  const Bitboard*& pointer(Bits which) { return planes_[static_cast<std::size_t>(which)]; }
  [[nodiscard]] bool test(const Bitboard* bitboards, Cell cell) const {
    return (bitboards[layout_.index(cell)] & cell_bit(cell)) != 0;
  }

  const GridData* data_;
  BitboardLayout layout_;
  std::size_t cols_;
  std::array<const Bitboard*, kBitPlanes> planes_{};
  const std::uint8_t* bytes_;
  RealsView reals_;
  const double* opens_ = nullptr;
  const double* closes_ = nullptr;
  bool has_closures_ = data_->closing_cells != 0;
  Cell body_{1, 1};
};

/// The cells of the bitboard at `origin` that lie on a map of this size.
constexpr Bitboard cells_on_map(Cell origin, int rows, int cols) {
  const int height = rows - origin.row;
  const int width = cols - origin.col;
  const Bitboard by_row =
      height >= kBitboardSide ? kWholeBitboard : kTopRow * ((Bitboard{1} << height) - 1);
  return width >= kBitboardSide ? by_row : by_row & ((Bitboard{1} << (8 * width)) - 1);
}

/// Throws InputError, saying "the `what` ... is off the map", unless the cell is on it.
void require_on_map(const Grid& grid, const char* what, Cell cell);

}  // namespace gridroute::detail

// The map and a search's marks on it, in regions of 32 x 32 cells that exist only where it has
// been.
#pragma once

#include <array>
#include <cstdint>

#include "search/memory.hpp"
#include "search/query.hpp"

namespace gridroute::detail {

struct Region {
  static constexpr int kSide = 32;

  /// A cell's number within its region, row by row.
  static std::uint32_t place_of(Cell cell) {
    return cell.row % unsigned{kSide} * kSide + cell.col % unsigned{kSide};
  }
  [[nodiscard]] Cell cell_at(std::uint32_t place) const {
    return {origin.row + static_cast<int>(place / kSide),
            origin.col + static_cast<int>(place % kSide)};
  }

  /// The steps from the cell that the map allows, numbered as in ModeRow::steps. Exits count only
  /// for the straight ones.
  [[nodiscard, gnu::always_inline]] std::uint32_t steps(std::uint32_t place, std::uint32_t headings,
                                                        bool into_walls) const {
    const std::uint32_t all = (1U << headings) - 1;
    const std::uint32_t near = around<&Column::passable>(place);
    std::uint32_t steps = kHeadingsOf[near] & all;
    if (into_walls) steps |= (kHeadingsOf[around<&Column::wall>(place)] & all) << headings;
    if (headings == 8)
      steps &= (*clear_of_corners)[has_doors ? around<&Column::open>(place) : near] * 0x101U;
    if (closed != nullptr) {
      const auto [up, down, left, right] = closed[place % kSide];
      const unsigned row = place / kSide;
      const std::uint32_t shut = (up >> row & 1) | (down >> row & 1) << 1 | (left >> row & 1) << 2 |
                                 (right >> row & 1) << 3;
      steps &= ~(shut | shut << headings);
    }
    return steps;
  }
  [[nodiscard]] bool is_marked(std::uint32_t place) const {
    return (columns[place % kSide + 1].marked >> place / kSide & 1U) != 0;
  }
  /// Not marked, and with all its neighbours in this region.
  [[nodiscard]] bool is_plain(std::uint32_t place) const {
    return (columns[place % kSide + 1].plain >> place / kSide & 1U) != 0;
  }

  /// All that a step needs lies together, as a frontier in corridors is scattered over the map.
  struct Column {
    /// Bit r + 1 is row r. Doors are passable, but not open.
    std::uint64_t passable;
    std::uint64_t wall;
    std::uint64_t open;
    /// Bit r is row r. The marks are keys, doors, portals, targets, waypoints, goals, and edges
    /// that wrap.
    std::uint32_t marked;
    std::uint32_t plain;
  };

  Cell origin;
  /// For each plane, a page of a number for each cell; null until it is needed.
  void** pages;
  std::uint32_t planes;
  bool has_doors;
  /// Null, or for each column and heading the rows whose exit is closed.
  std::array<std::uint32_t, 4>* closed;
  /// Of a search for a field; null until it has an ending here.
  struct FieldPage* field;
  /// By the 3 x 3 open cells about a cell: the headings that Rules::corners allows.
  const std::array<std::uint8_t, 512>* clear_of_corners;
  std::array<void*, 5> first_pages;
  /// With one more on either side.
  std::array<Column, kSide + 2> columns;

 private:
  /// The 3 x 3 cells about a cell, column by column.
  template <std::uint64_t Column::*Cells>
  [[nodiscard]] std::uint32_t around(std::uint32_t place) const {
    const Column* const first = &columns[place % kSide];
    const unsigned row = place / kSide;
    return (first[0].*Cells >> row & 7) | (first[1].*Cells >> row & 7) << 3 |
           (first[2].*Cells >> row & 7) << 6;
  }

  /// By those 3 x 3 cells: the headings that lead to one.
  static const std::array<std::uint8_t, 512> kHeadingsOf;
};

class Regions {
 public:
  explicit Regions(MemoryBudget& budget) : directory_(budget), used_(budget), arena_(budget) {}

  /// Forgets the last search. With `marks_all`, every cell is marked.
  void reset(const Query& query, bool marks_all);
  /// Null if the search has not been there.
  [[nodiscard]] const Region* find(Cell cell) const { return directory_[slot_of(cell)]; }
  template <class Visit>
  void for_each(Visit visit) const {
    for (const std::size_t slot : used_) visit(*directory_[slot]);
  }
  [[nodiscard]] Arena& arena() { return arena_; }

  [[gnu::always_inline]] Region& at(Cell cell) {
    const std::size_t slot = slot_of(cell);
    return directory_[slot] != nullptr ? *directory_[slot] : add_region(slot, cell);
  }

  /// The numbers that a search keeps for the region's cells in a plane; 0 at first.
  template <class Number>
  [[gnu::always_inline]] Number* page(Region& region, std::uint32_t plane) {
    void* const page = plane < region.planes ? region.pages[plane] : nullptr;
    return static_cast<Number*>(page != nullptr ? page : add_page(region, plane, sizeof(Number)));
  }

 private:
  [[nodiscard]] std::size_t slot_of(Cell cell) const {
    return static_cast<unsigned>(cell.row) / Region::kSide * across_ +
           static_cast<unsigned>(cell.col) / Region::kSide;
  }
  Region& add_region(std::size_t slot, Cell cell);
  void* add_page(Region& region, std::uint32_t plane, std::size_t width);

  const Query* query_ = nullptr;
  bool marks_all_ = false;
  std::size_t across_ = 0;
  Buffer<Region*> directory_;
  Vector<std::size_t> used_;
  Arena arena_;
  /// The latest block of pages, and how much of each of its rows is free.
  std::byte* strips_ = nullptr;
  std::size_t spare_bytes_ = 0;
};

}  // namespace gridroute::detail

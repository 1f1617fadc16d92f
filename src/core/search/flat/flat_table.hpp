// The rule table, laid over flat arrays that have a number for each cell and plane. On even ground
// a move is then a fixed step through those arrays, at one of a few prices.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "search/table/task.hpp"

namespace gridroute::detail {

/// A state's *bar* is 0 on a solid cell. Elsewhere it is kPerLevel times the lowest level that has
/// been there, plus these flags. An arrival matters only if it would lower the bar.
inline constexpr std::uint32_t kWallBit = 1;
inline constexpr std::uint32_t kGoalBit = 2;
/// Some move that has a guard may leave the cell.
inline constexpr std::uint32_t kGuardBit = 4;
inline constexpr std::uint32_t kPerLevel = 8;
inline constexpr std::uint32_t kFlags = kPerLevel - 1;

struct FlatMove {
  /// What it adds to the number of a state.
  std::uint32_t stride;
  /// The bit that a cell must have for the move to leave it, or 0.
  std::uint32_t guard;
  /// Onto open ground and into a wall: the bar that it would set, with every flag, and the
  /// `FlatState::tag`.
  std::array<std::uint32_t, 2> bars;
  std::array<std::uint32_t, 2> tags;
};

/// A state that has been settled.
struct FlatState {
  std::uint32_t number;
  /// The mode, and above it the move that led here.
  std::uint32_t tag;

  static constexpr int kModeBits = 14;
  static constexpr std::uint32_t kNoMove = UINT32_MAX >> kModeBits;
  [[nodiscard]] ModeId mode() const { return tag & ((1U << kModeBits) - 1); }
  [[nodiscard]] std::uint32_t move() const { return tag >> kModeBits; }
};

/// The moves of one mode at one price. Those with a guard come last.
struct FlatRow {
  std::uint32_t begin = 0;
  std::uint32_t guarded = 0;
  std::uint32_t end = 0;
};

struct FlatTable {
  static constexpr std::size_t kMostPrices = 6;
  static constexpr std::size_t kMostInRow = 32;

  /// Nothing if there are too many modes, planes or prices, or a move looks ahead.
  static std::optional<FlatTable> compile(const Context& context, const Task& task);

  [[nodiscard]] std::uint32_t number_of(Cell cell, std::uint32_t plane = 0) const {
    return plane * area + (cell.row + frame.row) * width + cell.col + frame.col;
  }
  [[nodiscard]] Cell cell_of(std::uint32_t number) const {
    number = number % area - number_of({});
    return {static_cast<int>(number / width), static_cast<int>(number % width)};
  }
  /// Calls `add(number, guard)` for each guard that a cell has.
  void for_each_guard(const Context& context,
                      const std::function<void(std::uint32_t, std::uint32_t)>& add) const;

  /// Solid cells surround the map, as far as any move reaches.
  Cell frame{1, 1};
  std::uint32_t width = 0;
  std::uint32_t area = 0;
  std::uint32_t planes = 0;
  std::uint32_t modes = 0;
  /// From the cheapest up.
  std::vector<double> prices;
  /// By price, then by mode.
  std::vector<FlatRow> rows;
  std::vector<FlatMove> moves;
  /// For each move, the mode that it leaves and its offset.
  std::vector<std::pair<ModeId, Cell>> origins;
  /// What each bit of a guard stands for.
  std::vector<std::pair<Cell, Obstacles>> guards;
};

}  // namespace gridroute::detail

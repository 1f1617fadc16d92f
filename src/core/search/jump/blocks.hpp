// The map in blocks of 64 x 64 cells, in which each row and each column is one word. A query
// makes the blocks that it touches from the grid's tiles, so nothing outlives a change to the grid.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "search/heading.hpp"
#include "search/memory.hpp"
#include "search/query.hpp"

namespace gridroute::detail::jump {

inline constexpr int kBlockSide = 64;

/// A row or column of a block. Its lowest bit is its left or top cell.
using Line = std::uint64_t;
using Lines = std::array<Line, kBlockSide>;

constexpr bool is_horizontal(Heading way) { return way == kLeft || way == kRight; }
/// Whether `way` leads to a line's higher bits.
constexpr bool is_rising(Heading way) { return way == kDown || way == kRight; }

struct Block {
  /// The open cells, by columns and by rows.
  std::array<Lines, 2> open;
  /// For each straight heading, where a jump ends: at a cell that is not open, at the goal, or
  /// beside the far end of an obstacle, where a shortest route may turn.
  std::array<Lines, 4> stops;
};

class Blocks {
 public:
  /// A block's place in the directory, which has a frame of one block all round.
  using Place = const Block**;

  explicit Blocks(MemoryBudget& budget) : budget_(budget), directory_(budget), made_(budget) {}

  void restart(const Query& query);

  [[nodiscard]] Place place_of(Cell cell) const {
    return directory_.data() + ((cell.row >> 6) + 1) * stride_ + (cell.col >> 6) + 1;
  }
  [[nodiscard]] Place next(Place place, Heading way) const {
    return place + kOffsets[way].row * stride_ + kOffsets[way].col;
  }
  const Block& at(Place place) { return *place != nullptr ? **place : make(place); }

 private:
  const Block& make(Place place);
  Block& spare_block();

  MemoryBudget& budget_;
  const Query* query_ = nullptr;
  Buffer<const Block*> directory_;
  std::ptrdiff_t stride_ = 0;
  Vector<Place> made_;
  std::vector<Buffer<Block>> chunks_;
  std::size_t blocks_in_use_ = 0;
};

}  // namespace gridroute::detail::jump

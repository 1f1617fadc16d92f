// The map in blocks of 64 x 64 cells, in which each row and each column is one word. A query
// makes the blocks that it touches from the grid's tiles, so nothing outlives a change to the grid.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "search/heading.hpp"
#include "search/memory.hpp"
#include "search/query.hpp"

namespace gridroute::detail::jump {

inline constexpr int kBlockBits = 6;
inline constexpr int kBlockSide = 1 << kBlockBits;

/// Where `cell` lies in its block.
constexpr Cell in_block(Cell cell) {
  return {cell.row & (kBlockSide - 1), cell.col & (kBlockSide - 1)};
}

/// A row or column of a block. Its lowest bit is its left or top cell.
using Line = std::uint64_t;

/// A block's rows, or its columns.
struct Lines {
  /// The open cells of a line from -1 to `kBlockSide`: a jump also looks at the lines beside it.
  Line& operator[](int line) { return open[kMargin + line]; }
  const Line& operator[](int line) const { return open[kMargin + line]; }

  /// More than one, so that line 0 is aligned for vectors.
  static constexpr int kMargin = 4;
  alignas(32) std::array<Line, kMargin + kBlockSide + 1> open;
  /// A bit for each line that is open from end to end.
  Line clear;
  /// A bit for each line on which a jump may land. The others need not be looked at.
  Line eventful;
};

struct Block {
  Lines rows;
  Lines cols;
};

class Blocks {
 public:
  /// A block's place in the directory, which has a frame of one block all round.
  using Place = const Block**;

  explicit Blocks(MemoryBudget& budget)
      : budget_(budget), directory_(budget), made_(budget), chunks_(budget) {}

  void restart(const Query& query);

  [[nodiscard]] Place place_of(Cell cell) const {
    return directory_.data() + ((cell.row >> kBlockBits) + 1) * stride_ + (cell.col >> kBlockBits) +
           1;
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
  Vector<Buffer<Block>> chunks_;
  std::size_t blocks_in_use_ = 0;
};

}  // namespace gridroute::detail::jump

// The map in blocks of 64 x 64 cells, in which each row and each column is one word. A query
// makes the blocks that it touches from the grid's bitboards. A planner's next query takes them
// over, if the grid is the same.
#pragma once

#include <array>
#include <cstdint>

#include "search/heading.hpp"
#include "search/jump/storage.hpp"
#include "search/query.hpp"

namespace gridroute::detail::jump {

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
  using Place = Directory<Block>::Place;

  explicit Blocks(MemoryBudget& budget) : directory_(budget), pool_(budget) {}

  /// Returns whether it has taken the blocks over.
  bool restart(const Query& query);

  [[nodiscard]] Place place_of(Cell cell) const { return directory_.place_of(cell); }
  [[nodiscard]] Place next(Place place, Heading way) const {
    return directory_.beside(place, kOffsets[way]);
  }
  Block& at(Place place) {
    Block* const block = directory_[place];
    return block != nullptr ? *block : make(place);
  }

 private:
  Block& make(Place place);

  const Query* query_ = nullptr;
  /// That of the grid, if the blocks show it as it is.
  Moment moment_{};
  /// The goal's block, and its `eventful` lines without the goal.
  Block* marked_ = nullptr;
  std::pair<Line, Line> unmarked_{};
  Directory<Block> directory_;
  Pool<Block> pool_;
};

}  // namespace gridroute::detail::jump

#include "search/jump/blocks.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "cpu/dispatch.hpp"
#include "search/jump/transpose.hpp"

namespace gridroute::detail::jump {
namespace {

/// Stands for every block off the map.
constexpr Block kSolidBlock = [] {
  Block block{};
  for (Lines& stops : block.stops) stops.fill(~Line{0});
  return block;
}();

/// A block's rows or columns, with the line before the first and the line after the last.
class FramedLines {
 public:
  Line& operator[](int line) { return lines_[kMargin + line]; }
  const Line& operator[](int line) const { return lines_[kMargin + line]; }

 private:
  static constexpr int kMargin = 4;
  alignas(32) std::array<Line, kBlockSide + 2 * kMargin> lines_;
};

class BlockMaker {
 public:
  BlockMaker(const GridPlanes& planes, Cell origin, Block& block)
      : tiles_(planes.open()),
        last_tile_(planes.layout().size() - 1),
        stride_(planes.layout().stride()),
        first_tile_(planes.layout().index(origin)),
        block_(block) {}

  template <Isa>
  [[gnu::always_inline]] void run() const {
    alignas(32) TileSquare square;
    for (int band = 0; band < 8; ++band) read_band(band, &square[8 * band]);
    FramedLines cols;
    FramedLines rows;
    write_columns(square, &cols[0]);
    write_rows(square, &rows[0]);
    cols[-1] = column_beside(-1, 7);
    cols[kBlockSide] = column_beside(8, 0);
    rows[-1] = row_beside(-1, 7);
    rows[kBlockSide] = row_beside(8, 0);

    const Line top_left = tile(-1, -1) >> 63;
    const Line top_right = tile(-1, 8) >> 7 & 1;
    const Line bottom_left = tile(8, -1) >> 56 & 1;
    const Line bottom_right = tile(8, 8) & 1;
    mark_stops<kUp, kDown>(cols);
    mark_stops<kLeft, kRight>(rows);
    mark_entry<kUp>(cols, rows, bottom_left, bottom_right);
    mark_entry<kDown>(cols, rows, top_left, top_right);
    mark_entry<kLeft>(rows, cols, top_right, bottom_right);
    mark_entry<kRight>(rows, cols, top_left, bottom_left);
  }

 private:
  /// Past the map's solid frame, any tile will do.
  [[nodiscard]] Tile tile(int band, int across) const {
    return tiles_[std::min<std::size_t>(first_tile_ + band * stride_ + across, last_tile_)];
  }

  [[gnu::always_inline]] void read_band(int band, Tile* tiles) const {
    if (const std::size_t first = first_tile_ + band * stride_; first + 7 <= last_tile_) {
      std::memcpy(tiles, tiles_ + first, 8 * sizeof(Tile));
    } else {
      for (int across = 0; across < 8; ++across) tiles[across] = tile(band, across);
    }
  }

  [[nodiscard, gnu::always_inline]] Line column_beside(int across, int col) const {
    Line line = 0;
    for (int band = 0; band < 8; ++band) line |= (tile(band, across) >> 8 * col & 0xFF) << 8 * band;
    return line;
  }

  [[nodiscard, gnu::always_inline]] Line row_beside(int band, int row) const {
    constexpr Tile kGather = 0x0102040810204080;
    Line line = 0;
    for (int across = 0; across < 8; ++across) {
      line |= (tile(band, across) >> row & kTopRow) * kGather >> 56 << 8 * across;
    }
    return line;
  }

  template <Heading Falling, Heading Rising>
  [[gnu::always_inline]] void mark_stops(const FramedLines& lines) const {
    Block& block = block_;
    for (int i = 0; i < kBlockSide; ++i) {
      const Line one_side = lines[i - 1];
      const Line other_side = lines[i + 1];
      block.open[is_horizontal(Rising)][i] = lines[i];
      block.stops[Rising][i] =
          ~lines[i] | (one_side >> 1 & ~one_side) << 1 | (other_side >> 1 & ~other_side) << 1;
      block.stops[Falling][i] =
          ~lines[i] | (one_side & ~one_side >> 1) | (other_side & ~other_side >> 1);
    }
  }

  /// The stops on the edge where `Way` enters, which depend on the line outside that edge.
  /// `before` and `after` are the cells off that line's two ends.
  template <Heading Way>
  [[gnu::always_inline]] void mark_entry(const FramedLines& along, const FramedLines& across,
                                         Line before, Line after) const {
    constexpr int kEdge = is_rising(Way) ? 0 : kBlockSide - 1;
    const Line opens_up = across[kEdge] & ~across[is_rising(Way) ? -1 : kBlockSide];
    Line turns = opens_up << 1 | opens_up >> 1 | (along[-1] >> kEdge & ~before & 1) |
                 (along[kBlockSide] >> kEdge & ~after) << 63;
    for (turns &= across[kEdge]; turns != 0; turns &= turns - 1) {
      block_.stops[Way][std::countr_zero(turns)] |= Line{1} << kEdge;
    }
  }

  const Tile* tiles_;
  std::size_t last_tile_;
  std::ptrdiff_t stride_;
  std::ptrdiff_t first_tile_;
  Block& block_;
};

void mark_goal(Block& block, Cell goal) {
  const int row = goal.row % kBlockSide;
  const int col = goal.col % kBlockSide;
  for (const Heading way : {kUp, kDown}) block.stops[way][col] |= Line{1} << row;
  for (const Heading way : {kLeft, kRight}) block.stops[way][row] |= Line{1} << col;
}

}  // namespace

void Blocks::restart(const Query& query) {
  for (const Place place : made_) *place = nullptr;
  made_.clear();
  blocks_in_use_ = 0;
  query_ = &query;
  const auto framed = [](int side) { return (side - 1) / kBlockSide + 3; };
  stride_ = framed(query.grid.cols());
  directory_.ensure(framed(query.grid.rows()) * stride_, Fill::zeros);
}

const Block& Blocks::make(Place place) {
  made_.push_back(place);
  const auto number = static_cast<int>(place - directory_.data());
  const auto stride = static_cast<int>(stride_);
  const Cell origin{(number / stride - 1) * kBlockSide, (number % stride - 1) * kBlockSide};
  if (!query_->grid.contains(origin)) return *(*place = &kSolidBlock);
  Block& block = spare_block();
  const BlockMaker maker(query_->planes, origin, block);
  on_active_isa(maker);
  if (place == place_of(query_->goals[0])) mark_goal(block, query_->goals[0]);
  return *(*place = &block);
}

Block& Blocks::spare_block() {
  constexpr std::size_t kChunk = 8;
  const std::size_t index = blocks_in_use_++;
  if (index == chunks_.size() * kChunk) chunks_.emplace_back(budget_, kChunk, Fill::none);
  return chunks_[index / kChunk][index % kChunk];
}

}  // namespace gridroute::detail::jump

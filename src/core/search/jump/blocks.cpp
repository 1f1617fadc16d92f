#include "search/jump/blocks.hpp"

#include <cstring>
#include <tuple>

#include "cpu/dispatch.hpp"
#include "search/jump/transpose.hpp"

namespace gridroute::detail::jump {
namespace {

/// Which of `lines` are clear and eventful shows in the lines `across` them, all 64 at once.
[[gnu::always_inline]] inline void summarise(Lines& lines, const Lines& across) {
  const auto beside_a_change = [&](int first) {
    const Line changes = across[first] ^ across[first + 1];
    return (changes << 1 | changes >> 1) & across[first] & across[first + 1];
  };
  Line clear = ~Line{0};
  // The outer lines have a neighbour that `across` does not show.
  Line eventful = 1 | Line{1} << (kBlockSide - 1) | beside_a_change(-1);
  for (int i = 0; i < kBlockSide; ++i) {
    clear &= across[i];
    eventful |= beside_a_change(i);
  }
  lines.clear = clear;
  lines.eventful = eventful;
}

struct BlockMaker {
  BitboardSquare square;
  Block& block;

  template <Isa>
  [[gnu::always_inline]] void run() const {
    write_columns(square, &block.cols[0]);
    write_rows(square, &block.rows[0]);
    summarise(block.cols, block.rows);
    summarise(block.rows, block.cols);
  }
};

void fill_block(const GridPlanes& planes, Cell origin, Block& block) {
  constexpr std::size_t kSide = BitboardSquare::kFramedSide;
  const BitboardLayout& layout = planes.layout();
  const Bitboard* first = planes.open() + layout.index({origin.row - 1, origin.col - 1});
  const auto bitboards_left = static_cast<std::size_t>(planes.open() + layout.size() - first);
  std::size_t stride = layout.stride();
  // Past the map's solid frame any bitboard will do, but the plane's end must not be read past.
  std::array<Bitboard, kSide * kSide> copy;
  if ((kSide - 1) * stride + kSide > bitboards_left) {
    for (std::size_t band = 0; band < kSide; ++band) {
      const std::size_t start = band * stride;
      if (start + kSide <= bitboards_left) {
        std::memcpy(&copy[band * kSide], first + start, kSide * sizeof(Bitboard));
        continue;
      }
      for (std::size_t i = 0; i < kSide; ++i) {
        copy[band * kSide + i] = start + i < bitboards_left ? first[start + i] : 0;
      }
    }
    first = copy.data();
    stride = kSide;
  }
  const BlockMaker maker{{first + stride + 1, static_cast<std::ptrdiff_t>(stride)}, block};
  on_active_isa(maker);
}

}  // namespace

bool Blocks::restart(const Query& query) {
  query_ = &query;
  const GridData& data = query.planes.data();
  const bool may_keep = query.learned != nullptr && query.planes.open() == data.bits[0].data();
  const bool keeps =
      std::exchange(moment_, may_keep ? data.moment : Moment{}) == data.moment && may_keep;
  if (keeps) {
    std::tie(marked_->rows.eventful, marked_->cols.eventful) = unmarked_;
  } else {
    directory_.restart(query.grid);
    pool_.clear();
  }
  const Cell goal = query.goals[0];
  marked_ = &at(place_of(goal));
  unmarked_ = {marked_->rows.eventful, marked_->cols.eventful};
  marked_->rows.eventful |= Line{1} << goal.row % kBlockSide;
  marked_->cols.eventful |= Line{1} << goal.col % kBlockSide;
  return keeps;
}

Block& Blocks::make(Place place) {
  // It stands for every block off the map, and is never written to.
  static Block solid{};
  const Cell origin = directory_.origin(place);
  if (!query_->grid.contains(origin)) return directory_.set(place, solid);
  Block& block = pool_.take();
  fill_block(query_->planes, origin, block);
  return directory_.set(place, block);
}

}  // namespace gridroute::detail::jump

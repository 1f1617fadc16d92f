#include "search/tiles/prices.hpp"

#include "search/table/passing.hpp"
#include "search/tiles/move_prices.hpp"

namespace gridroute::detail {
namespace {

template <class Lane>
[[gnu::always_inline]] inline Lane to_lane(double value) {
  if constexpr (std::is_integral_v<Lane>) {
    return static_cast<Lane>(static_cast<std::int32_t>(std::min<double>(value, kNoValue<Lane>)));
  } else {
    return static_cast<Lane>(value);
  }
}

/// The cells that have ahead of them what the move needs. That may lie outside the tile.
[[gnu::noinline]] CellSet suiting_ahead(const Query& query, Cell corner, Cell step,
                                        const Price& price) {
  CellSet cells;
  const auto read = [&](Bits which, Cell offset) GRIDROUTE_INLINE {
    read_cells(query, which, moved(corner, offset), cells);
    return cells.moved();
  };
  const Columns16 open = read(Bits::open, step);
  const Columns16 clear = open & passing(query, step, price.obstacles, read);
  cells.assign(price.ahead == Ahead::clear ? clear : ~clear);
  return cells;
}

/// Every other row or column, beginning with the tile's first or with its second.
[[gnu::always_inline]] inline Columns16 every_other_line(bool of_rows, bool from_first) {
  constexpr Columns16 kPlaces{0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1};
  const Columns16 first = of_rows ? Columns16{} + 0x5555 : kPlaces - 1;
  return from_first ? first : ~first;
}

/// The cells at which the search may arrive by the move, for all but the ground.
[[gnu::always_inline]] inline Columns16 arrivals(const Query& query, const TileCells& tile_cells,
                                                 const Price& price) {
  Columns16 allowed = ~tile_cells.shut.moved();
  if (price.lines != Lines::all) {
    // Such a move ends on the other kind of line.
    const core::Lattice lattice = query.lattice();
    const bool is_shifted = (price.lines == Lines::shifted) == query.backward;
    allowed &= every_other_line(lattice.shifts_rows(),
                                lattice.is_shifted(tile_cells.corner) == is_shifted);
  }
  // How far the cells that the walker leaves and enters lie before the arrival.
  const Cell left = query.backward ? Cell{} : price.offset;
  const Cell entered = back_from(price.offset, left);
  if (price.gate != Gate{}) {
    allowed &= tile_cells.cells_among(price.gate.from).moved(left) &
               tile_cells.cells_among(price.gate.to).moved(entered);
  }
  const Cell step = back_from(left, entered);
  if (price.ahead != Ahead::any)
    allowed &= suiting_ahead(query, tile_cells.corner, step, price).moved(entered);
  return allowed &
         passing(query, step, price.obstacles, [&](Bits which, Cell offset) GRIDROUTE_INLINE {
           const CellSet& cells =
               which == Bits::open ? tile_cells.clear : tile_cells.closed_by(which);
           return cells.moved(back_from(left, offset));
         });
}

/// `costs` is what `price.per_cell` multiplies.
template <class L, bool HasCosts, bool HasWalls, class Lane>
[[gnu::always_inline]] inline void fill_price(const TileCosts<Lane>& tile_costs, const Price& price,
                                              const Lane* costs, Lane* __restrict out) {
  using Mask = typename L::Mask;
  using Word = std::make_unsigned_t<std::remove_cvref_t<decltype(Mask{}[0])>>;
  using Words = VectorOf<Word, kTileSide * sizeof(Word)>;
  using Bits = VectorOf<Word, L::kBytes>;
  const TileCells& tile_cells = *tile_costs.tile_cells;
  const Columns16 allowed = arrivals(tile_costs.query, tile_cells, price);
  const Cell entered = tile_costs.query.backward ? price.offset : Cell{};
  // The bottom row goes into the sign bit, and each doubling brings the row above.
  constexpr int kToSign = 8 * sizeof(Word) - kTileSide;
  const Words open =
      __builtin_convertvector(
          price.kind == MoveKind::wait ? allowed : tile_cells.open.moved(entered) & allowed, Words)
      << kToSign;
  const Words wall = __builtin_convertvector(tile_cells.wall.moved(entered) & allowed, Words)
                     << kToSign;

  const double on_even_ground = HasCosts ? 0 : price.per_cell;
  const auto onto_open = L::spread(to_lane<Lane>((price.open + on_even_ground) * tile_costs.scale));
  const auto into_wall = L::spread(to_lane<Lane>((price.wall + on_even_ground) * tile_costs.scale));
  const auto per_cell = L::spread(to_lane<Lane>(price.per_cell * tile_costs.scale));
  GRIDROUTE_UNROLL(1)
  for (int col = 0; col < kTileSide; col += L::kWidth) {
    auto open_rows = L::template load<Bits>(reinterpret_cast<const Word*>(&open) + col);
    auto wall_rows = L::template load<Bits>(reinterpret_cast<const Word*>(&wall) + col);
    GRIDROUTE_UNROLL(16)
    for (int row = kTileSide - 1; row >= 0; --row) {
      auto entering = L::all(kNoValue<Lane>);
      if (HasWalls) entering = reinterpret_cast<Mask>(wall_rows) < 0 ? into_wall : entering;
      entering = reinterpret_cast<Mask>(open_rows) < 0 ? onto_open : entering;
      if (HasCosts) entering = L::plus(entering, per_cell * L::load(costs + row * kTileSide + col));
      if (HasCosts && sizeof(Lane) == 4) entering = L::least(entering, L::all(kNoValue<Lane>));
      L::store(out + row * kRowStride<Lane> + col, entering);
      open_rows += open_rows;
      wall_rows += wall_rows;
    }
  }
}

/// A walker stands on a cell only before it closes. So whether it could wait there for the next to
/// open does not depend on when it came.
template <class L, class Lane>
[[gnu::always_inline]] inline void forbid_long_waits(const TileCosts<Lane>& tile_costs, Cell offset,
                                                     Lane* prices) {
  for (int row = 0; row < kTileSide; ++row) {
    for (int col = 0; col < kTileSide; col += L::kWidth) {
      Lane* const price = prices + row * kRowStride<Lane> + col;
      L::store(price, L::load(tile_costs.opens.at({row, col})) <
                              L::load(tile_costs.closes.at(back_from({row, col}, offset)))
                          ? L::load(price)
                          : L::all(kNoValue<Lane>));
    }
  }
}

}  // namespace

template <class Lane>
void TileCosts<Lane>::read(core::Isa isa, const TileCells& next) {
  tile_cells = &next;
  has_times = next.has_times;
  if (!has_times && !query.features.has_any({Feature::cell_costs, Feature::step_prices})) return;
  with_lanes<Lane>(isa, [&](auto) GRIDROUTE_INLINE {
    const auto read_plane = [&](const auto* plane, double factor, Numbers<Lane>& out,
                                Lane otherwise) GRIDROUTE_INLINE {
      if (plane == nullptr) return void(std::fill_n(out.at(), kTileArea, otherwise));
      read_numbers(query, plane, next.corner, out.at(), [factor](double number) GRIDROUTE_INLINE {
        return to_lane<Lane>(number * factor);
      });
    };
    const GridPlanes& planes = query.planes;
    if (planes.byte_costs() != nullptr) {
      read_numbers(query, planes.byte_costs(), next.corner, costs.at(),
                   [](auto cost) GRIDROUTE_INLINE { return cost; });
    }
    if constexpr (std::is_same_v<Lane, double>) {
      if (query.has(Feature::step_prices))
        read_reals(query, planes.data().relief.heights.view(), next.corner, heights);
    }
    planes.wide_costs().with_numbers([&](const auto* numbers)
                                         GRIDROUTE_INLINE { read_plane(numbers, 1, costs, 0); });
    if (!has_times) return;
    read_plane(planes.opens(), scale, opens, 0);
    read_plane(planes.closes(), scale * closing_margin, closes, kNoValue<Lane>);
  });
}

template <class Lane>
void TileCosts<Lane>::fill_prices(core::Isa isa, std::span<const Price> prices, Lane* out) const {
  with_lanes<Lane>(isa, [&]<class L>(L) GRIDROUTE_INLINE {
    alignas(32) std::array<Lane, kTileArea> sums;
    for (Price price : prices) {
      const Lane* const other = costs.at(back_from({}, price.offset));
      const Lane* ground = query.backward ? other : costs.at();
      if (query.rules.average_costs) {
        for (std::size_t i = 0; i < kTileArea; i += L::kWidth) {
          L::store(&sums[i], L::load(costs.at() + i) + L::load(other + i));
        }
        ground = sums.data();
      }
      bool varies = query.has(Feature::cell_costs);
      if constexpr (std::is_same_v<Lane, double>) {
        if (query.features.has_any(kMovePrices)) {
          fill_move_prices<L>(*this, price, ground, sums.data());
          ground = sums.data();
          price.per_cell = 1 / scale;
          varies = true;
        }
      }
      const bool has_walls = price.wall != kInfinity;
      if (varies) {
        has_walls ? fill_price<L, true, true>(*this, price, ground, out)
                  : fill_price<L, true, false>(*this, price, ground, out);
      } else {
        has_walls ? fill_price<L, false, true>(*this, price, ground, out)
                  : fill_price<L, false, false>(*this, price, ground, out);
      }
      if (has_times) forbid_long_waits<L>(*this, price.offset, out);
      out += kTileSide * kRowStride<Lane>;
    }
  });
}

template struct TileCosts<std::uint16_t>;
template struct TileCosts<std::uint32_t>;
template struct TileCosts<double>;

}  // namespace gridroute::detail

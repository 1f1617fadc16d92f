#include "search/footprint.hpp"

#include <algorithm>
#include <cstring>
#include <tuple>

#include "core/footing.hpp"
#include "cpu/vectors.hpp"

namespace gridroute::detail {
namespace {

/// Calls `take_in(distance)` so that each cell, taking in the one that far on, has in the end taken
/// in `length` in a row.
template <class TakeIn>
void by_doubling(int length, TakeIn take_in) {
  for (int done = 1; done < length; done += std::min(done, length - done)) {
    take_in(std::min(done, length - done));
  }
}

/// The bitboard of the cells that lie `by` down or to the right of those of bitboard `index`. It is
/// garbage only where they are off the map.
Bitboard bitboard_ahead(std::span<const Bitboard> plane, std::size_t stride, std::size_t index,
                        Cell by) {
  const auto from = [&](std::size_t first) {
    const std::size_t byte = (first + by.row / kBitboardSide * stride) * sizeof(Bitboard) + by.col;
    Bitboard bitboard = 0;
    if (byte + sizeof bitboard <= plane.size_bytes())
      std::memcpy(&bitboard, std::as_bytes(plane).data() + byte, sizeof bitboard);
    return bitboard;
  };
  const int rows = by.row % kBitboardSide;
  if (rows == 0) return from(index);
  const Bitboard staying = kTopRow * (0xFFU >> rows);
  return (from(index) >> rows & staying) |
         (from(index + stride) << (kBitboardSide - rows) & ~staying);
}

}  // namespace

class Footprint {
 public:
  explicit Footprint(MemoryBudget& budget)
      : budget_(budget),
        bits_(kBitPlanes, Vector<Bitboard>(budget)),
        bytes_(budget),
        doubles_(3, Vector<double>(budget)),
        undo_(budget) {}

  void fit(Query& query) {
    const GridData& data = query.planes.data();
    const auto keys = query.settles_doors() ? std::optional(query.rules.holding) : std::nullopt;
    const auto wanted = std::tuple(data.identity, data.edits, query.rules.walker_size, keys);
    if (wanted != made_for_) {
      undo_.clear();
      made_for_ = {};
      view_.emplace(query.grid);
      make(*view_, static_cast<int>(query.rules.walker_size));
      if (keys) settle_doors(*view_, *keys);
      made_for_ = wanted;
    }
    for (; !undo_.empty(); undo_.pop_back()) *undo_.back().first = undo_.back().second;
    if (view_) query.planes = *view_;
    block(query);
  }

 private:
  Vector<Bitboard>& own(Bits which) { return bits_[static_cast<std::size_t>(which)]; }

  void make(GridPlanes& view, int size) {
    view.walker_size_ = size;
    for (std::size_t i = 0; i < kBitPlanes; ++i) {
      const auto which = static_cast<Bits>(i);
      own(which).clear();
      // Keys and portals count at the walker's own cell, and only terrain can be blocked.
      if (view.plane(which) == nullptr || which == Bits::key || which == Bits::portal ||
          (size == 1 && which > Bits::door)) {
        continue;
      }
      own(which).assign(view.plane(which), view.plane(which) + view.layout().size());
      view.pointer(which) = own(which).data();
    }
    if (size == 1) return;

    const Vector<Bitboard> solid = solid_places(view, size);
    for (Vector<Bitboard>& plane : bits_) widen(plane, view, {size, size});
    Vector<Bitboard>& open = own(Bits::open);
    for (std::size_t i = 0; i < open.size(); ++i) open[i] = ~solid[i];
    for (const Bits which : {Bits::wall, Bits::door}) {
      for (std::size_t i = 0; i < own(which).size(); ++i) {
        open[i] &= ~(own(which)[i] &= ~solid[i]);
      }
    }
    const auto greater = [](auto a, auto b) { return a < b ? b : a; };
    widen(view.bytes_, bytes_, view, greater);
    widen(view.doubles_, doubles_[0], view, greater);
    widen(view.opens_, doubles_[1], view, greater);
    widen(view.closes_, doubles_[2], view, [](auto a, auto b) { return a < b ? a : b; });
  }

  Vector<Bitboard> solid_places(const GridPlanes& view, int size) {
    const BitboardLayout& layout = view.layout();
    Vector<Bitboard> solid(layout.size(), budget_);
    const Bitboard* const door =
        view.plane(Bits::door) != nullptr ? view.plane(Bits::door) : view.open();
    for (std::size_t i = 0; i < solid.size(); ++i)
      solid[i] = ~(view.open()[i] | view.wall()[i] | door[i]);
    // A square that leaves the map covers a cell of the frame, which is solid.
    widen(solid, view, {size, size});
    if (view.plane(Bits::up) == nullptr) return solid;
    for (const auto& [way, back, by] :
         {std::tuple(Bits::down, Bits::up, Cell{1, 0}), {Bits::right, Bits::left, Cell{0, 1}}}) {
      Vector<Bitboard> thin = own(way);
      for (std::size_t i = 0; i < thin.size(); ++i)
        thin[i] &= bitboard_ahead(own(back), layout.stride(), i, by);
      widen(thin, view, {size - by.row, size - by.col});
      for (std::size_t i = 0; i < thin.size(); ++i) solid[i] |= thin[i];
    }
    return solid;
  }

  /// Sets each bit that has any other in the rectangle of which it is the top left.
  static void widen(Vector<Bitboard>& plane, const GridPlanes& view, Cell sides) {
    const auto take_in = [&](Cell by) {
      for (std::size_t i = 0; i < plane.size(); ++i)
        plane[i] |= bitboard_ahead(plane, view.layout().stride(), i, by);
    };
    by_doubling(sides.row, [&](int rows) { take_in({rows, 0}); });
    by_doubling(sides.col, [&](int cols) { take_in({0, cols}); });
  }

  template <class T, class Combine>
  static void widen(const T*& values, Vector<T>& copy, const GridPlanes& view, Combine combine) {
    if (values == nullptr) return;
    copy.assign(values, values + view.data().size());
    values = copy.data();
    const auto take_in = [&, all = copy.data(), size = copy.size()](std::size_t gap) {
      VectorOf<T, 16> here;
      VectorOf<T, 16> there;
      std::size_t at = 0;
      for (constexpr std::size_t kWidth = 16 / sizeof(T); at + gap + kWidth <= size; at += kWidth) {
        std::memcpy(&here, all + at, sizeof here);
        std::memcpy(&there, all + at + gap, sizeof there);
        here = combine(here, there);
        std::memcpy(all + at, &here, sizeof here);
      }
      for (; at + gap < size; ++at) all[at] = combine(all[at], all[at + gap]);
    };
    by_doubling(view.walker_size_, [&](int rows) { take_in(view.offset({rows, 0})); });
    by_doubling(view.walker_size_, take_in);
  }

  void settle_doors(GridPlanes& view, std::uint32_t keys) {
    view.for_each(Bits::door, view.data().box(), [&](Cell door) {
      const BitboardIndex bitboard = view.layout().index(door);
      if ((view.keys_for(door) & ~keys) != 0) {
        own(Bits::wall)[bitboard] &= ~cell_bit(door);
      } else if (!view.is_wall(door)) {
        own(Bits::open)[bitboard] |= cell_bit(door);
      }
    });
    view.pointer(Bits::door) = view.pointer(Bits::key) = nullptr;
  }

  void block(const Query& query) {
    for (const Cell cell : query.blocked) {
      if (core::is_covered(cell, query.starts(), query.rules.walker_size)) continue;
      for (const Bits which : {Bits::open, Bits::wall, Bits::door}) {
        query.planes.for_each(which, query.places_on(cell), [&](Cell place) {
          Bitboard& bitboard = own(which)[query.planes.layout().index(place)];
          undo_.emplace_back(&bitboard, bitboard);
          bitboard &= ~cell_bit(place);
        });
      }
    }
  }

  MemoryBudget& budget_;
  std::tuple<std::uint64_t, std::uint64_t, std::int64_t, std::optional<std::uint32_t>> made_for_{};
  std::optional<GridPlanes> view_;
  std::vector<Vector<Bitboard>> bits_;
  Vector<std::uint8_t> bytes_;
  std::vector<Vector<double>> doubles_;
  Vector<std::pair<Bitboard*, Bitboard>> undo_;
};

void fit_walker(Query& query, Workspace& workspace) {
  if (!query.has(Feature::unfitted)) return;
  workspace.scratch<Footprint>().fit(query);
  query.is_fitted = true;
  classify(query);
}

}  // namespace gridroute::detail

#include "search/footprint.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <tuple>

#include "core/footing.hpp"
#include "cpu/vectors.hpp"
#include "search/heading.hpp"

namespace gridroute::detail {
namespace {

constexpr Cell kOneCell{1, 1};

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
    for (; !undo_.empty(); undo_.pop_back()) *undo_.back().first = undo_.back().second;
    GridPlanes view(query.grid);
    const core::Lattice lattice = query.lattice();
    const Cell size = view.body_ = lattice.body();
    const Outline outline{size,
                          query.rules.wrap,
                          query.settles_doors() ? std::optional(query.rules.holding) : std::nullopt,
                          view.features(),
                          view.opens() != nullptr,
                          view.closes() != nullptr};
    const auto edits = edits_since(view.data(), std::exchange(moment_, {}));
    // To follow an edit is to look at each cell of each place that covers it.
    const bool follows =
        edits && outline == outline_ &&
        edits->size() * std::pow(1.0 * size.row * size.col, 2) <= 64 + view.data().size() / 32.0;
    outline_ = outline;
    if (!follows) make(view, size);
    show(view);
    if (!follows && outline.keys) settle_doors(view, *outline.keys);
    if (!follows && lattice.wraps()) refit_across_edges(query);
    for (const Edit& edit : follows ? *edits : std::span<const Edit>()) {
      lattice.for_each_place_on(edit.cell, [&](Cell place) { refit(query, place); });
    }
    if (outline.keys) view.show_as_open(view.open());
    moment_ = watch(view.data());
    query.planes = view;
    block(query);
  }

 private:
  /// All that decides which planes the footprint has.
  struct Outline {
    Cell size;
    Wrap wrap;
    /// Those held, if the doors are settled.
    std::optional<std::uint32_t> keys;
    Features features;
    bool has_opens;
    bool has_closes;

    friend bool operator==(const Outline&, const Outline&) = default;
  };

  Vector<Bitboard>& own(Bits which) { return bits_[static_cast<std::size_t>(which)]; }

  void show(GridPlanes& view) {
    for (std::size_t i = 0; i < kBitPlanes; ++i) {
      if (!bits_[i].empty()) view.planes_[i] = bits_[i].data();
    }
    if (!bytes_.empty()) view.bytes_ = bytes_.data();
    if (!doubles_[0].empty()) view.reals_ = {.doubles = doubles_[0].data()};
    if (!doubles_[1].empty()) view.opens_ = doubles_[1].data();
    if (!doubles_[2].empty()) view.closes_ = doubles_[2].data();
  }

  /// The places that reach past the bottom or the right edge.
  void refit_across_edges(const Query& query) {
    const Cell end = query.lattice().size();
    const Cell last = core::last_place(query.grid, query.rules.walker_size);
    for (int row = 0; row < end.row; ++row) {
      for (int col = row > last.row ? 0 : last.col + 1; col < end.col; ++col)
        refit(query, {row, col});
    }
  }

  /// What `make` and `settle_doors` do, for one place.
  void refit(const Query& query, Cell place) {
    const GridData& data = GridPlanes::read(query.grid);
    const auto set = [&](Bits which, bool value) {
      if (own(which).empty()) return;
      Bitboard& cells = own(which)[data.layout.index(place)];
      cells = value ? cells | cell_bit(place) : cells & ~cell_bit(place);
    };
    const core::Footing footing = core::footing_at(query.grid, place, query.rules);
    const bool is_locked = outline_.keys && (footing.keys & ~*outline_.keys) != 0;
    const bool is_unlocked = outline_.keys && !is_locked && footing.terrain == Terrain::door;
    set(Bits::open, footing.terrain == Terrain::open || is_unlocked);
    set(Bits::wall, footing.terrain == Terrain::wall && !is_locked);
    set(Bits::door, footing.keys != 0);
    if (outline_.size == kOneCell) return;
    set(Bits::timed, footing.times != Times{});
    for (unsigned way = 0; way < 4 && data.exits_closed != 0; ++way) {
      bool is_closed = false;
      query.lattice().for_each_covered(place, [&](Cell cell) {
        is_closed |= query.grid.contains(cell) && data.has(closed_exits(way), cell);
      });
      set(closed_exits(way), is_closed);
    }
    const std::array numbers{footing.cost, footing.times.opens, footing.times.closes};
    if (!bytes_.empty()) bytes_[data.offset(place)] = static_cast<std::uint8_t>(footing.cost);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      if (!doubles_[i].empty()) doubles_[i][data.offset(place)] = numbers[i];
    }
  }

  void make(const GridPlanes& view, Cell size) {
    bytes_.clear();
    for (Vector<double>& numbers : doubles_) numbers.clear();
    for (std::size_t i = 0; i < kBitPlanes; ++i) {
      const auto which = static_cast<Bits>(i);
      own(which).clear();
      // Keys and portals count at the walker's own cell, and only terrain can be blocked.
      if (view.plane(which) == nullptr || which == Bits::key || which == Bits::portal ||
          (size == kOneCell && which > Bits::door)) {
        continue;
      }
      own(which).assign(view.plane(which), view.plane(which) + view.layout().size());
    }
    if (size == kOneCell) return;

    const Vector<Bitboard> solid = solid_places(view, size);
    for (Vector<Bitboard>& plane : bits_) widen(plane, view, size);
    Vector<Bitboard>& open = own(Bits::open);
    for (std::size_t i = 0; i < open.size(); ++i) open[i] = ~solid[i];
    for (const Bits which : {Bits::wall, Bits::door}) {
      for (std::size_t i = 0; i < own(which).size(); ++i) {
        open[i] &= ~(own(which)[i] &= ~solid[i]);
      }
    }
    const auto greater = [](auto a, auto b) { return a < b ? b : a; };
    widen(view.bytes_, bytes_, view, greater);
    view.reals_.with_numbers([&](const auto* costs) { widen(costs, doubles_[0], view, greater); });
    widen(view.opens_, doubles_[1], view, greater);
    widen(view.closes_, doubles_[2], view, [](auto a, auto b) { return a < b ? a : b; });
  }

  Vector<Bitboard> solid_places(const GridPlanes& view, Cell size) {
    const BitboardLayout& layout = view.layout();
    Vector<Bitboard> solid(layout.size(), budget_);
    const Bitboard* const door =
        view.plane(Bits::door) != nullptr ? view.plane(Bits::door) : view.open();
    for (std::size_t i = 0; i < solid.size(); ++i)
      solid[i] = ~(view.open()[i] | view.wall()[i] | door[i]);
    // A walker that leaves the map covers a cell of the frame, which is solid.
    widen(solid, view, size);
    if (view.plane(Bits::up) == nullptr) return solid;
    for (const auto& [way, back, by] :
         {std::tuple(Bits::down, Bits::up, Cell{1, 0}), {Bits::right, Bits::left, Cell{0, 1}}}) {
      if (size.row == by.row || size.col == by.col) continue;
      Vector<Bitboard> thin = own(way);
      for (std::size_t i = 0; i < thin.size(); ++i)
        thin[i] &= bitboard_ahead(own(back), layout.stride(), i, by);
      widen(thin, view, back_from(size, by));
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

  template <class Given, class T, class Combine>
  static void widen(const Given* values, Vector<T>& copy, const GridPlanes& view, Combine combine) {
    if (values == nullptr) return;
    copy.assign(values, values + view.data().size());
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
    by_doubling(view.body_.row, [&](int rows) { take_in(view.offset({rows, 0})); });
    by_doubling(view.body_.col, take_in);
  }

  void settle_doors(const GridPlanes& view, std::uint32_t keys) {
    view.for_each(Bits::door, view.data().box(), [&](Cell door) {
      const BitboardIndex bitboard = view.layout().index(door);
      if ((view.keys_for(door) & ~keys) != 0) {
        own(Bits::wall)[bitboard] &= ~cell_bit(door);
      } else if (!view.is_wall(door)) {
        own(Bits::open)[bitboard] |= cell_bit(door);
      }
    });
  }

  void block(const Query& query) {
    const core::Lattice lattice = query.lattice();
    for (const Cell cell : query.blocked) {
      if (core::is_covered(cell, query.starts(), lattice)) continue;
      lattice.for_each_place_on(cell, [&](Cell place) {
        for (const Bits which : {Bits::open, Bits::wall, Bits::door}) {
          if (!query.planes.has(which, place)) continue;
          Bitboard& bitboard = own(which)[query.planes.layout().index(place)];
          undo_.emplace_back(&bitboard, bitboard);
          bitboard &= ~cell_bit(place);
        }
      });
    }
  }

  MemoryBudget& budget_;
  Moment moment_{};
  Outline outline_{};
  std::vector<Vector<Bitboard>> bits_;
  Vector<std::uint8_t> bytes_;
  std::vector<Vector<double>> doubles_;
  Vector<std::pair<Bitboard*, Bitboard>> undo_;
};

void fit_walker(Query& query, Workspace& workspace) {
  if (!query.has(Feature::unfitted) && !query.is_fitted) return;
  workspace.scratch<Footprint>().fit(query);
  query.is_fitted = true;
  classify(query);
}

GridPlanes fitted_planes(const Grid& grid, const Rules& rules, Workspace& workspace) {
  if (rules.walker_size == 1) return GridPlanes(grid);
  Query query{
      grid, GridPlanes(grid), {}, {}, {}, {.walker_size = rules.walker_size, .wrap = rules.wrap},
      false};
  workspace.scratch<Footprint>().fit(query);
  return query.planes;
}

}  // namespace gridroute::detail

// The values that a search by tiles has found.
//
// Tiles overlap by the length of the longest move, so every move lies within some tile. A tile is
// then a little map of its own, and shares nothing with its neighbours but the values of the cells
// that they have in common. It exists once for each *layer*: a level and a bag.
// A value at a level may have been copied from a lower one.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <numbers>

#include "search/marks.hpp"
#include "search/numbering.hpp"
#include "search/table/mode.hpp"
#include "search/tiles/relaxer.hpp"

namespace gridroute::detail {

struct alignas(8) Layer {
  std::uint32_t level;
  Bag bag;

  friend auto operator<=>(const Layer&, const Layer&) = default;
};

/// One tile of one layer.
struct LayerTile {
  /// Counted in tiles.
  Cell tile;
  Layer layer;

  friend bool operator==(const LayerTile&, const LayerTile&) = default;
};

struct TileState {
  Cell cell;
  Layer layer;
  std::uint64_t pose;

  friend bool operator==(const TileState&, const TileState&) = default;
};

/// In 32 bits a straight step counts so much, and an octile one 47,321. That is the square root of
/// 2 to a relative 2.3e-10.
inline constexpr std::uint32_t kOctileScale = 33'461;

class TileStore {
 public:
  /// `lane_bytes` tells the kind of number. Values are costs times `scale` and, if they are whole
  /// and `is_octile`, times kOctileScale.
  TileStore(const Grid& grid, MemoryBudget& budget, int reach, std::size_t lane_bytes, double scale,
            bool is_octile = false)
      : pitch_(kTileSide - reach),
        // A tile that would add no cell to its neighbour's is left out.
        last_tile_{std::max(grid.rows() - reach - 1, 0) / pitch_,
                   std::max(grid.cols() - reach - 1, 0) / pitch_},
        lane_bytes_(lane_bytes),
        counts_diagonals_(is_octile && lane_bytes == 4),
        unit_(1 / scale),
        layer_tiles_(budget),
        layer_numbers_(budget),
        page_numbers_(budget),
        pages_(budget),
        erased_(budget) {}

  [[nodiscard]] std::size_t lane_bytes() const { return lane_bytes_; }
  [[nodiscard]] double scale() const { return (counts_diagonals_ ? kOctileScale : 1) / unit_; }
  /// Costs that differ by no more than this stand for one value.
  [[nodiscard]] double slack() const { return counts_diagonals_ ? 0.5 / scale() : 0; }
  [[nodiscard]] double cost_of(double value) const {
    if (!counts_diagonals_ || value == kInfinity) return value * unit_;
    return octile_length(static_cast<std::uint32_t>(value)) * unit_;
  }
  /// From one tile's corner to the next.
  [[nodiscard]] int pitch() const { return pitch_; }
  [[nodiscard]] bool has_tile(Cell tile) const {
    return tile.row >= 0 && tile.row <= last_tile_.row && tile.col >= 0 &&
           tile.col <= last_tile_.col;
  }
  /// The last tile that holds the cell.
  [[nodiscard]] Cell home_of(Cell cell) const {
    return {std::min(in_pitches(cell.row), last_tile_.row),
            std::min(in_pitches(cell.col), last_tile_.col)};
  }
  [[nodiscard]] Cell corner_of(Cell tile) const { return {tile.row * pitch_, tile.col * pitch_}; }
  /// Where a state lies among the values of a tile that holds its cell.
  [[nodiscard]] std::size_t place_of(Cell cell, std::size_t pose, Cell tile) const {
    return pose * kTileArea + (cell.row - tile.row * pitch_) * kTileSide + cell.col -
           tile.col * pitch_;
  }

  [[nodiscard]] std::uint32_t size() const {
    return static_cast<std::uint32_t>(layer_tiles_.size());
  }
  [[nodiscard]] const LayerTile& layer_tile(std::uint32_t number) const {
    return layer_tiles_[number].layer_tile;
  }
  template <class Lane>
  [[nodiscard]] Lane* values(std::uint32_t number) const {
    return number == kAbsent ? nullptr : static_cast<Lane*>(layer_tiles_[number].values);
  }
  /// Calls `use(values)` in their own kind of number.
  template <class Use>
  [[gnu::always_inline]] void with_values(std::uint32_t number, Use use) const {
    if (lane_bytes_ == 2) return use(values<std::uint16_t>(number));
    return lane_bytes_ == 4 ? use(values<std::uint32_t>(number)) : use(values<double>(number));
  }
  /// The layer tile's number, or kAbsent.
  [[nodiscard, gnu::always_inline]] std::uint32_t find(const LayerTile& layer_tile) {
    return slot_of(layer_tile);
  }
  std::uint32_t add(const LayerTile& layer_tile, void* values) {
    layer_tiles_.push_back({layer_tile, values});
    return slot_of(layer_tile) = size() - 1;
  }

  /// Adds the layer tile, or replaces its values.
  void put(const LayerTile& layer_tile, void* values) {
    const std::uint32_t number = find(layer_tile);
    layer_tiles_[number == kAbsent ? add(layer_tile, values) : number].values = values;
  }

  /// The numbers of all. This order is far kinder to an array than that of the search.
  [[nodiscard]] std::vector<std::uint32_t> in_reading_order() const {
    std::vector<std::pair<Cell, std::uint32_t>> order(size());
    for (std::uint32_t number = 0; number < size(); ++number)
      order[number] = {layer_tile(number).tile, number};
    std::sort(order.begin(), order.end());
    std::vector<std::uint32_t> numbers(size());
    for (std::uint32_t i = 0; i < size(); ++i) numbers[i] = order[i].second;
    return numbers;
  }
  /// Calls `visit(number)` for each tile of the layer that holds the cell.
  template <class Visit>
  [[gnu::always_inline]] void for_each_holder(Cell cell, const Layer& layer, Visit visit) {
    const LayerTile& last = layer_tile(last_read_);
    const int shared = kTileSide - pitch_;
    if (is_in_square(cell, moved(corner_of(last.tile), {shared, shared}), pitch_ - shared) &&
        last.layer == layer) {
      return visit(last_read_);
    }
    const Cell home = home_of(cell);
    for (int row = home.row; row >= 0 && cell.row - row * pitch_ < kTileSide; --row) {
      for (int col = home.col; col >= 0 && cell.col - col * pitch_ < kTileSide; --col) {
        const std::uint32_t number = find({{row, col}, layer});
        if (number != kAbsent) visit(last_read_ = number);
      }
    }
  }

  /// The least cost that any tile has for the state; infinity if none has.
  [[nodiscard]] double cost(const TileState& state) {
    double least = kInfinity;
    if (layer_tiles_.empty()) return least;
    for_each_copy(state, [&]<class Lane>(Lane value) {
      if (value != kNoValue<Lane>) least = std::min<double>(least, value);
    });
    return cost_of(least);
  }
  /// For each cell of a layer tile, the least cost in any of these poses.
  void read_costs(std::uint32_t number, std::span<const std::uint32_t> poses,
                  std::span<double, kTileArea> costs) const {
    with_values(number, [&, unit = unit_]<class Lane>(const Lane* all) {
      std::array<Lane, kTileArea> least;
      least.fill(kNoValue<Lane>);
      for (const std::uint32_t pose : poses) {
        for (std::size_t i = 0; i < kTileArea; ++i)
          least[i] = std::min(least[i], all[pose * kTileArea + i]);
      }
      if constexpr (std::is_integral_v<Lane>) {
        for (std::size_t i = 0; i < kTileArea && counts_diagonals_; ++i)
          costs[i] = unit * octile_length(least[i]);
        for (std::size_t i = 0; i < kTileArea && !counts_diagonals_; ++i)
          costs[i] = unit * static_cast<std::int32_t>(least[i]);
        // Without a branch, as walls come at random.
        constexpr std::array kUnlessReached{0.0, kInfinity};
        if (std::ranges::max(least) != kNoValue<Lane>) return;
        for (std::size_t i = 0; i < kTileArea; ++i)
          costs[i] += kUnlessReached[least[i] == kNoValue<Lane> ? 1 : 0];
      } else {
        for (std::size_t i = 0; i < kTileArea; ++i) costs[i] = unit * least[i];
      }
    });
  }

  void forget(const TileState& state) {
    for_each_copy(state, []<class Lane>(Lane& value) { value = kNoValue<Lane>; });
  }
  /// Takes the state's values away, until `restore`.
  void erase(const TileState& state) {
    for_each_copy(state, [&]<class Lane>(Lane& value) {
      auto& [place, bits] = erased_.emplace_back(&value, 0);
      std::memcpy(&bits, place, sizeof value);
      value = kNoValue<Lane>;
    });
  }
  void restore() {
    for (; !erased_.empty(); erased_.pop_back()) {
      std::memcpy(erased_.back().first, &erased_.back().second, lane_bytes_);
    }
  }

 private:
  /// A division, which is exact for every row and column.
  [[nodiscard]] int in_pitches(int cells) const {
    return static_cast<int>(cells * per_pitch_ >> 32);
  }

  /// With the true square root. Modulo kOctileScale, straight steps vanish and 19,601 diagonal ones
  /// count 1.
  static double octile_length(std::uint32_t value) {
    const std::uint32_t diagonal = value % kOctileScale * 19'601 % kOctileScale;
    const std::uint32_t straight = (value - diagonal * 47'321) / kOctileScale;
    return static_cast<std::int32_t>(straight) +
           static_cast<std::int32_t>(diagonal) * std::numbers::sqrt2;
  }

  struct Entry {
    LayerTile layer_tile;
    void* values;
  };
  /// The numbers of 8 x 8 layer tiles. Hashing these, and not each layer tile, keeps the hash table
  /// small.
  using Page = std::array<std::uint32_t, 64>;

  [[gnu::always_inline]] std::uint32_t& slot_of(const LayerTile& layer_tile) {
    if (layer_tile.layer != last_layer_) [[unlikely]]
      turn_to(layer_tile.layer);
    const auto [row, col] = layer_tile.tile;
    const std::uint64_t key =
        std::uint64_t{last_layer_number_} << 32 | (row / 8U * pages_across_ + col / 8U);
    std::uint32_t page = page_numbers_.find(key);
    if (page == kAbsent) [[unlikely]]
      page = add_page(key);
    return pages_[page][(row & 7) * 8 + (col & 7)];
  }
  [[gnu::noinline]] void turn_to(const Layer& layer) {
    last_layer_number_ = layer_numbers_.add(layer).first;
    last_layer_ = layer;
  }
  [[gnu::noinline]] std::uint32_t add_page(std::uint64_t key) {
    pages_.emplace_back().fill(kAbsent);
    return page_numbers_.add(key).first;
  }

  template <class Visit>
  [[gnu::always_inline]] void for_each_copy(const TileState& state, Visit visit) {
    for_each_holder(state.cell, state.layer, [&](std::uint32_t number) GRIDROUTE_INLINE {
      const std::size_t at = place_of(state.cell, state.pose, layer_tile(number).tile);
      with_values(number, [&](auto* all) { visit(all[at]); });
    });
  }

  int pitch_;
  std::int64_t per_pitch_ = (std::int64_t{1} << 32) / pitch_ + 1;
  Cell last_tile_;
  std::uint32_t pages_across_ = last_tile_.col / 8 + 1;
  std::size_t lane_bytes_;
  bool counts_diagonals_;
  double unit_;
  Vector<Entry> layer_tiles_;
  Numbering<Layer> layer_numbers_;
  Numbering<std::uint64_t> page_numbers_;
  Vector<Page> pages_;
  Vector<std::pair<void*, std::uint64_t>> erased_;
  Layer last_layer_{kAbsent, {}};
  std::uint32_t last_layer_number_ = 0;
  /// Most reads of a single value are of a cell that only the layer tile read last has.
  std::uint32_t last_read_ = 0;
};

}  // namespace gridroute::detail

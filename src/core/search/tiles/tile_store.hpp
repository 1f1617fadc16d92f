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

  /// As three words, not six fields.
  friend bool operator==(const LayerTile& a, const LayerTile& b) {
    return std::memcmp(&a, &b, sizeof a) == 0;
  }
};

struct TileState {
  Cell cell;
  Layer layer;
  std::uint64_t pose;

  friend bool operator==(const TileState&, const TileState&) = default;
};

class TileStore {
 public:
  /// `lane_bytes` tells the kind of number; values are costs times `scale`.
  TileStore(const Grid& grid, MemoryBudget& budget, int reach, std::size_t lane_bytes, double scale)
      : pitch_(kTileSide - reach),
        // A tile that would add no cell to its neighbour's is left out.
        last_tile_{std::max(grid.rows() - reach - 1, 0) / pitch_,
                   std::max(grid.cols() - reach - 1, 0) / pitch_},
        lane_bytes_(lane_bytes),
        unit_(1 / scale),
        layer_tiles_(budget),
        page_numbers_(budget),
        pages_(budget),
        erased_(budget) {}

  [[nodiscard]] std::size_t lane_bytes() const { return lane_bytes_; }
  /// From one tile's corner to the next.
  [[nodiscard]] int pitch() const { return pitch_; }
  [[nodiscard]] bool has_tile(Cell tile) const {
    return tile.row >= 0 && tile.row <= last_tile_.row && tile.col >= 0 &&
           tile.col <= last_tile_.col;
  }
  /// The last tile that holds the cell.
  [[nodiscard]] Cell home_of(Cell cell) const {
    return {std::min(cell.row / pitch_, last_tile_.row),
            std::min(cell.col / pitch_, last_tile_.col)};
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
    return lane_bytes_ == 4 ? use(values<float>(number)) : use(values<double>(number));
  }
  /// The layer tile's number, or kAbsent.
  [[nodiscard, gnu::always_inline]] std::uint32_t find(const LayerTile& layer_tile) {
    return slot_of(layer_tile);
  }
  std::uint32_t add(const LayerTile& layer_tile, void* values) {
    layer_tiles_.push_back({layer_tile, values});
    return slot_of(layer_tile) = size() - 1;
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
    return least * unit_;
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
      // Branch-free, so that it becomes vector code: the bits of infinity are put in.
      std::array<float, kTileArea> floats;
      for (std::size_t i = 0; i < kTileArea && std::is_integral_v<Lane>; ++i) {
        const std::uint32_t is_none = least[i] == kNoValue<Lane> ? UINT32_MAX : 0;
        floats[i] = std::bit_cast<float>(
            (std::bit_cast<std::uint32_t>(static_cast<float>(least[i])) & ~is_none) |
            (std::bit_cast<std::uint32_t>(kNoValue<float>) & is_none));
      }
      for (std::size_t i = 0; i < kTileArea; ++i)
        costs[i] = unit * (std::is_integral_v<Lane> ? floats[i] : least[i]);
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
  struct Entry {
    LayerTile layer_tile;
    void* values;
  };
  /// The numbers of 8 x 8 layer tiles. Hashing these, and not each layer tile, keeps the hash table
  /// small.
  using Page = std::array<std::uint32_t, 64>;

  [[gnu::always_inline]] std::uint32_t& slot_of(const LayerTile& layer_tile) {
    const LayerTile page{{layer_tile.tile.row / 8, layer_tile.tile.col / 8}, layer_tile.layer};
    if (pages_.empty() || page_numbers_[last_page_] != page) turn_to(page);
    return pages_[last_page_][(layer_tile.tile.row & 7) * 8 + (layer_tile.tile.col & 7)];
  }
  void turn_to(const LayerTile& page) {
    const auto [number, is_new] = page_numbers_.add(page);
    if (is_new) pages_.emplace_back().fill(kAbsent);
    last_page_ = number;
  }

  template <class Visit>
  [[gnu::always_inline]] void for_each_copy(const TileState& state, Visit visit) {
    for_each_holder(state.cell, state.layer, [&](std::uint32_t number) GRIDROUTE_INLINE {
      const std::size_t at = place_of(state.cell, state.pose, layer_tile(number).tile);
      with_values(number, [&](auto* all) { visit(all[at]); });
    });
  }

  int pitch_;
  Cell last_tile_;
  std::size_t lane_bytes_;
  double unit_;
  Vector<Entry> layer_tiles_;
  Numbering<LayerTile> page_numbers_;
  Vector<Page> pages_;
  Vector<std::pair<void*, std::uint64_t>> erased_;
  std::uint32_t last_page_ = 0;
  /// Most reads of a single value are of a cell that only the layer tile read last has.
  std::uint32_t last_read_ = 0;
};

}  // namespace gridroute::detail

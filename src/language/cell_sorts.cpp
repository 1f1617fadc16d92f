#include "language/cell_sorts.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <tuple>
#include <unordered_map>

#include "core/cells.hpp"
#include "core/stopping.hpp"
#include "text/wording.hpp"

namespace gridroute::language {
namespace {

/// Numbers the sets of cells that no expression can tell apart.
template <class Number>
class Likenesses {
 public:
  Likenesses(std::span<const Expression* const> readers, const ValuesOf<Number>& values,
             const World& world, Slots fixed)
      : readers_(readers), values_(values), world_(world), fixed_(fixed) {}

  /// If not, cells that have one value are alike.
  [[nodiscard]] bool reads_places() const { return reads_places_; }

  std::size_t of(const CellSort& cell) {
    // A raster may have as many numbers as cells.
    constexpr std::size_t kMostKept = 4096;
    if (const auto known = by_value_.find(cell.value); known != by_value_.end())
      return known->second;
    set_move(values_, {}, cell, cell);
    std::swap(traits_, last_traits_);
    traits_.clear();
    for (const Expression* reader : readers_) reader->add_traits(values_, &world_, fixed_, traits_);
    if (traits_ != last_traits_)
      last_ = by_traits_.try_emplace(traits_, by_traits_.size()).first->second;
    if (!reads_places_ && by_value_.size() < kMostKept) by_value_[cell.value] = last_;
    return last_;
  }

 private:
  std::span<const Expression* const> readers_;
  ValuesOf<Number> values_;
  const World& world_;
  Slots fixed_;
  bool reads_places_ = std::ranges::any_of(
      readers_, [](const Expression* reader) { return (reader->reads() & kPlaces) != 0; });
  std::vector<Number> traits_;
  /// Those of the cell before, and their number.
  std::vector<Number> last_traits_;
  std::size_t last_ = 0;
  std::map<std::vector<Number>, std::size_t> by_traits_;
  std::unordered_map<double, std::size_t> by_value_;
};

}  // namespace

template <class Number>
void CellSorts::sort(std::span<const Expression* const> readers, std::vector<Lookout> lookouts,
                     const core::Lattice& lattice, ValuesOf<Number> values, Slots fixed,
                     const Limits& limits) {
  const auto began = std::chrono::steady_clock::now();
  const World& world = *world_;
  const Grid& grid = world.grid;
  const auto halts_at = [&](Cell cell) {
    std::uint64_t halts = 0;
    for (std::size_t index = 0; index < lookouts.size(); ++index) {
      const auto [goes_on, offset] = lookouts[index];
      const Cell next = lattice.moved(cell, offset);
      if (!grid.contains(next) || grid.terrain(next) != Terrain::open) continue;
      set_move(values, offset, alone(cell), alone(next));
      halts |= std::uint64_t{result_of(*goes_on, values, &world) == 0} << index;
    }
    return halts;
  };

  Likenesses<Number> likenesses(readers, values, world, fixed);
  std::map<std::tuple<std::size_t, Terrain, std::uint64_t>, int> numbers;
  // Mostly a cell's character says it all.
  std::array<std::array<int, 256>, 4> by_character;
  for (auto& of_terrain : by_character) of_terrain.fill(-1);
  classes_.reserve(static_cast<std::size_t>(grid.rows()) * grid.cols());
  std::vector<core::CellFacts> facts(grid.cols());
  for (Cell cell; cell.row < grid.rows(); ++cell.row) {
    core::stop_if_due(limits, began);
    core::read_cells(grid, {cell.row, 0}, facts);
    for (cell.col = 0; cell.col < grid.cols(); ++cell.col) {
      const Terrain terrain =
          facts[cell.col].terrain == Terrain::door ? Terrain::open : facts[cell.col].terrain;
      const std::uint64_t halts = terrain == Terrain::solid ? 0 : halts_at(cell);
      int unknown = -1;
      CellSort sort = alone(cell);
      int& number = halts != 0 || likenesses.reads_places() || world.is_number(world.index_of(cell))
                        ? unknown
                        : by_character[static_cast<int>(terrain)]
                                      [static_cast<unsigned char>(static_cast<int>(sort.value))];
      if (number < 0) {
        const auto [entry, is_new] =
            numbers.try_emplace({likenesses.of(sort), terrain, halts}, sorts_.size());
        sort.halts = halts;
        sort.terrain = terrain;
        if (is_new) sorts_.push_back(sort);
        number = entry->second;
      }
      if (number == kMaxCellClasses) {
        sorts_.clear();
        classes_ = std::vector<std::uint8_t>();
        return;
      }
      classes_.push_back(static_cast<std::uint8_t>(number));
    }
  }
  if (sorts_.size() == 1) classes_ = std::vector<std::uint8_t>();
}
template void CellSorts::sort(std::span<const Expression* const>, std::vector<Lookout>,
                              const core::Lattice&, Values, Slots, const Limits&);
template void CellSorts::sort(std::span<const Expression* const>, std::vector<Lookout>,
                              const core::Lattice&, RealValues, Slots, const Limits&);

Terrain CellSorts::terrain_of(Cell cell, int its_class) const {
  const Terrain terrain = fit_table() ? sorts_[its_class].terrain : world_->grid.terrain(cell);
  return terrain == Terrain::door ? Terrain::open : terrain;
}

void refuse_cost(const Expression& cost, double value) {
  cost.fail("comes to " + text::decimal(value) + ", and a cost is 0 to 2^52");
}

}  // namespace gridroute::language

#include "language/cell_sorts.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <tuple>
#include <unordered_map>

#include "core/cells.hpp"
#include "core/options.hpp"
#include "core/stopping.hpp"
#include "text/wording.hpp"

namespace gridroute::language {
namespace {

/// Numbers the sets of values that no expression can tell apart.
template <class Number>
class Likenesses {
 public:
  Likenesses(std::span<const Expression* const> readers, const ValuesOf<Number>& values,
             Slots fixed)
      : readers_(readers), values_(values), fixed_(fixed) {}

  std::size_t of(double value) {
    // A raster may have as many numbers as cells.
    constexpr std::size_t kMostKept = 4096;
    if (const auto known = by_value_.find(value); known != by_value_.end()) return known->second;
    set_move(values_, {}, value, value);
    traits_.clear();
    for (const Expression* reader : readers_) reader->add_traits(values_, fixed_, traits_);
    const std::size_t number = by_traits_.try_emplace(traits_, by_traits_.size()).first->second;
    if (by_value_.size() < kMostKept) by_value_[value] = number;
    return number;
  }

 private:
  std::span<const Expression* const> readers_;
  ValuesOf<Number> values_;
  Slots fixed_;
  std::vector<Number> traits_;
  std::map<std::vector<Number>, std::size_t> by_traits_;
  std::unordered_map<double, std::size_t> by_value_;
};

}  // namespace

CellSorts::CellSorts(const StateMachine& machine, const Grid& grid, const WrittenCells& written,
                     const Limits& limits)
    : grid_(grid) {
  const std::size_t cells = static_cast<std::size_t>(grid.rows()) * grid.cols();
  const bool is_written = written.block.first != nullptr;
  if (!is_written && !machine.quoted.empty()) {
    throw InputError("the file's moves look for " + core::quote_character(machine.quoted[0]) +
                     ", and the grid was not read from characters");
  }
  if (cells * (is_written && written.numbers.empty() ? 2 : 2 + sizeof(double)) >
      limits.max_memory) {
    throw LimitError(
        "the file's moves read the cells, which needs more memory than the limit; "
        "reduce the size of the map" +
        core::advice(", or raise ", "max-memory"));
  }
  numbers_.assign(written.numbers.begin(), written.numbers.end());
  for (int row = 0; row < grid.rows(); ++row) {
    if (is_written) characters_.append(written.block.row(row), grid.cols());
    for (int col = 0; !is_written && col < grid.cols(); ++col)
      numbers_.push_back(grid.cost({row, col}));
  }
  for (double& number : numbers_) {
    if (std::isinf(number)) number = 0;
    if (std::isnan(number)) continue;
    has_fractions_ |= number != std::floor(number) || std::abs(number) >= 0x1p63;
    const auto is_it = [&](char quoted) { return quoted == number; };
    if (std::ranges::none_of(machine.quoted, is_it)) continue;
    throw InputError("the map has the number " + text::decimal(number) +
                     ", which the file's moves cannot tell from the character " +
                     core::quote_character(static_cast<char>(number)) +
                     "; write that character's cells as a number too");
  }
}

template <class Number>
void CellSorts::sort(std::span<const Expression* const> readers, std::vector<Lookout> lookouts,
                     const core::Lattice& lattice, ValuesOf<Number> values, Slots fixed,
                     const Limits& limits) {
  const auto began = std::chrono::steady_clock::now();
  const WrittenCells cells = written();
  const auto halts_at = [&](Cell cell) {
    std::uint64_t halts = 0;
    for (std::size_t index = 0; index < lookouts.size(); ++index) {
      const auto [goes_on, offset] = lookouts[index];
      const Cell next = lattice.moved(cell, offset);
      if (!grid_.contains(next) || grid_.terrain(next) != Terrain::open) continue;
      set_move(values, offset, cells.value_at(cell), cells.value_at(next));
      halts |= std::uint64_t{result_of(*goes_on, values) == 0} << index;
    }
    return halts;
  };

  Likenesses<Number> likenesses(readers, values, fixed);
  std::map<std::tuple<std::size_t, Terrain, std::uint64_t>, int> numbers;
  // Mostly a cell's character says it all.
  std::array<std::array<int, 256>, 4> by_character;
  for (auto& of_terrain : by_character) of_terrain.fill(-1);
  sorts_.clear();
  classes_.reserve(static_cast<std::size_t>(grid_.rows()) * grid_.cols());
  std::vector<core::CellFacts> facts(grid_.cols());
  for (Cell cell; cell.row < grid_.rows(); ++cell.row) {
    core::stop_if_due(limits, began);
    core::read_cells(grid_, {cell.row, 0}, facts);
    for (cell.col = 0; cell.col < grid_.cols(); ++cell.col) {
      const Terrain terrain =
          facts[cell.col].terrain == Terrain::door ? Terrain::open : facts[cell.col].terrain;
      const std::uint64_t halts = terrain == Terrain::solid ? 0 : halts_at(cell);
      int unknown = -1;
      int& number =
          halts != 0 || cells.is_number(cell)
              ? unknown
              : by_character[static_cast<int>(terrain)]
                            [static_cast<unsigned char>(cells.block.row(cell.row)[cell.col])];
      if (number < 0) {
        const double value = cells.value_at(cell);
        const auto [entry, is_new] =
            numbers.try_emplace({likenesses.of(value), terrain, halts}, sorts_.size());
        if (is_new) sorts_.push_back({value, terrain, halts});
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

WrittenCells CellSorts::written() const {
  return {{characters_.data(), grid_.rows(), grid_.cols(), static_cast<std::size_t>(grid_.cols())},
          numbers_};
}

void CellSorts::read_values(Cell first, std::span<double> values) const {
  const WrittenCells cells = written();
  for (double& value : values) value = cells.value_at({first.row, first.col++});
}

std::string CellSorts::text_at(Cell cell) const {
  if (characters_.empty() && numbers_.empty()) return {};
  const WrittenCells cells = written();
  if (cells.is_number(cell)) return text::decimal(cells.value_at(cell));
  const char character = cells.block.row(cell.row)[cell.col];
  return character == '.' ? "" : std::string{character};
}

}  // namespace gridroute::language

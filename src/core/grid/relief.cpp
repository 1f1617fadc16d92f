// A grid's heights, cell sizes and step prices.
#include <algorithm>
#include <cmath>

#include <gridroute/error.hpp>

#include "core/cells.hpp"
#include "core/costs.hpp"
#include "grid/planes.hpp"

namespace gridroute {
namespace {

using namespace detail;

void require_height(Cell cell, double height) {
  if (std::abs(height) <= kMaxMeasure) return;
  throw InputError("the height of the cell " + Message(cell) +
                   " must be a number from -1e15 to 1e15, not " +
                   (std::isnan(height) ? "NaN" : core::cost_text(height)));
}

template <class Number>
void assign_heights(Grid& grid, std::span<const Number> heights) {
  GridPlanes::read(grid).require_size("heights", heights.size());
  bool has_fractions = false;
  for (std::size_t at = 0; at < heights.size(); ++at) {
    if (std::abs(heights[at]) > kMaxMeasure)
      require_height(GridPlanes::read(grid).cell_at(at), heights[at]);
    has_fractions =
        has_fractions || (!std::isnan(heights[at]) && is_fraction(std::abs(heights[at])));
  }
  GridData& data = GridPlanes::edit(grid);
  data.relief.heights.assign(heights);
  data.relief.has_fractional_heights = has_fractions;
  for (std::size_t at = 0; at < heights.size(); ++at) {
    if (!std::isnan(heights[at])) continue;
    data.relief.heights.set(at, 0);
    data.assign(data.cell_at(at), Terrain::solid, 1, 0);
  }
}

void require_step(Cell offset) {
  const auto is_near = [](int part) { return part >= -2 && part <= 2; };
  if (is_near(offset.row) && is_near(offset.col) && (offset.row % 2 != 0 || offset.col % 2 != 0))
    return;
  throw InputError("no step has the offset " + to_string(offset) +
                   "; it goes to a neighbour, or one cell by two");
}

}  // namespace

double Grid::height(Cell cell) const {
  require_on_map(*this, "cell", cell);
  return data_->relief.height_at(data_->offset(cell));
}

bool Grid::has_heights() const noexcept { return data_->relief.heights.is_in_use(); }

void Grid::set_height(Cell cell, double height) {
  require_on_map(*this, "cell", cell);
  require_height(cell, height);
  const CellEdit edit(*this, cell);
  Relief& relief = edit.data().relief;
  if (!relief.heights.is_in_use()) relief.heights.assign<float>(std::vector<float>(data_->size()));
  relief.heights.set(data_->offset(cell), height);
  relief.has_fractional_heights |= is_fraction(std::abs(height));
}

void Grid::set_heights(std::span<const double> heights) { assign_heights(*this, heights); }
void Grid::set_heights(std::span<const float> heights) { assign_heights(*this, heights); }

CellSize Grid::cell_size(Cell cell) const {
  require_on_map(*this, "cell", cell);
  return data_->relief.size_in(cell.row);
}

void Grid::set_cell_sizes(std::span<const CellSize> sizes) {
  if (sizes.size() != 1 && std::ssize(sizes) != rows_) {
    throw InputError("a map of " + std::to_string(rows_) +
                     " rows takes one cell size or one for each row, not " +
                     std::to_string(sizes.size()));
  }
  double shortest = kInfinity;
  for (const auto [width, height] : sizes) {
    if (!(width >= 1 / kMaxMeasure && height >= 1 / kMaxMeasure && width <= kMaxMeasure &&
          height <= kMaxMeasure))
      throw InputError("the sides of a cell must be from 1e-15 to 1e15");
    shortest = std::min({shortest, width, height});
  }
  Relief& relief = GridPlanes::edit(*this).relief;
  relief.sizes.assign(sizes.begin(), sizes.end());
  relief.shortest_side = shortest;
  if (std::ranges::count(sizes, sizes[0]) == std::ssize(sizes))
    relief.sizes.resize(sizes[0] == CellSize{} ? 0 : 1);
}

StepPrice Grid::step_price(Cell from, Cell offset) const {
  require_on_map(*this, "cell", from);
  const Relief::Way* const way = data_->relief.way(offset);
  StepPrice price;
  if (way != nullptr && way->factors.view())
    price.factor = way->factors.view()[data_->offset(from)];
  if (way != nullptr && way->surcharges.view())
    price.surcharge = way->surcharges.view()[data_->offset(from)];
  return price;
}

void Grid::set_step_prices(Cell offset, std::span<const double> factors,
                           std::span<const double> surcharges) {
  require_step(offset);
  if (!factors.empty()) data_->require_size("factors", factors.size());
  if (!surcharges.empty()) data_->require_size("surcharges", surcharges.size());
  Relief::Way way{offset, {}, {}, factors.empty() ? 1 : kInfinity};
  way.factors.assign(factors);
  way.surcharges.assign(surcharges);
  for (const auto& [what, numbers] :
       {std::pair("the factor of the cell", factors), {"the surcharge of the cell", surcharges}}) {
    for (std::size_t at = 0; at < numbers.size(); ++at) {
      if (numbers[at] >= 0 && (numbers[at] <= kMaxMeasure || numbers[at] == kInfinity)) continue;
      throw InputError(std::string(what) + " " + Message(data_->cell_at(at)) +
                       " must be a number from 0 to 1e15, or infinity");
    }
  }
  for (std::size_t at = 0; at < factors.size(); ++at) {
    // Only a surcharge forbids, since a free cell times infinity is no number.
    if (factors[at] == kInfinity) {
      if (!way.surcharges.is_in_use())
        way.surcharges.assign<float>(std::vector<float>(factors.size()));
      way.surcharges.set(at, kInfinity);
      way.factors.set(at, 1);
    }
    way.least_factor = std::min(way.least_factor, way.factors.view()[at]);
  }
  std::vector<Relief::Way>& ways = GridPlanes::edit(*this).relief.ways;
  std::erase_if(ways, [&](const Relief::Way& old) { return old.offset == offset; });
  if (!factors.empty() || !surcharges.empty()) ways.push_back(std::move(way));
}

std::vector<Cell> core::priced_offsets(const Grid& grid) {
  const std::vector<Relief::Way>& ways = GridPlanes::read(grid).relief.ways;
  std::vector<Cell> offsets(ways.size());
  std::ranges::transform(ways, offsets.begin(), &Relief::Way::offset);
  return offsets;
}

}  // namespace gridroute

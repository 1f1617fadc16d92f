#include "language/world.hpp"

#include "core/options.hpp"
#include "text/wording.hpp"

namespace gridroute::language {

World::World(const Grid& map, const WrittenCells& written, std::string_view quoted,
             const Limits& limits)
    : grid(map) {
  const bool is_written = written.block.first != nullptr;
  if (!is_written && !quoted.empty()) {
    throw InputError("the file's moves look for " + core::quote_character(quoted[0]) +
                     ", and the grid was not read from characters");
  }
  if (size() * (is_written && written.numbers.empty() ? 2 : 2 + sizeof(double)) >
      limits.max_memory) {
    throw LimitError(
        "the file's moves read the cells, which needs more memory than the limit; "
        "reduce the size of the map" +
        core::advice(", or raise ", "max-memory"));
  }
  auto& [characters, numbers] = *cells_;
  numbers.assign(written.numbers.begin(), written.numbers.end());
  for (int row = 0; row < grid.rows(); ++row) {
    if (is_written) characters.append(written.block.row(row), grid.cols());
    for (int col = 0; !is_written && col < grid.cols(); ++col)
      numbers.push_back(grid.cost({row, col}));
  }
  for (double& number : numbers) {
    if (std::isinf(number)) number = 0;
    if (std::isnan(number)) continue;
    has_fractions |= number != std::floor(number) || std::abs(number) >= 0x1p63;
    if (std::ranges::none_of(quoted, [&](char character) { return character == number; })) continue;
    throw InputError("the map has the number " + text::decimal(number) +
                     ", which the file's moves cannot tell from the character " +
                     core::quote_character(static_cast<char>(number)) +
                     "; write that character's cells as a number too");
  }
}

std::string World::text_at(std::int64_t index) const {
  return is_number(index) ? text::decimal(value_at(index)) : std::string{cells_->characters[index]};
}

bool World::is_border(std::int64_t index) const {
  const auto [row, col] = cell_at(index);
  return index >= 0 && (row == 0 || col == 0 || row == grid.rows() - 1 || col == grid.cols() - 1);
}

void World::rewrite(std::int64_t index, char character, double number) {
  cells_->characters[index] = character;
  if (is_number(index)) cells_->numbers[index] = number;
}

std::vector<std::uint8_t> Spots::mask(const Values& values, const World& world) const {
  if (!col) return first.where(values, world);
  std::vector<std::uint8_t> chosen(world.size());
  for (const Cell cell : cells(values, world)) chosen[world.index_of(cell)] = 1;
  return chosen;
}

std::vector<Cell> Spots::cells(const Values& values, const World& world) const {
  std::vector<Cell> found;
  if (col) {
    const std::int64_t index =
        world.index_of(worked_out(first, values, &world), worked_out(*col, values, &world));
    if (index >= 0) found.push_back(world.cell_at(index));
    return found;
  }
  const std::vector<std::uint8_t> chosen = first.where(values, world);
  found.reserve(chosen.size() - std::ranges::count(chosen, 0));
  world.for_each_cell([&](Cell cell, std::int64_t index) {
    if (chosen[index] != 0) found.push_back(cell);
  });
  return found;
}

std::int64_t worked_out(const Expression& expression, const Values& values, const World* world) {
  if ((expression.reads() & kAnyCell) == 0) return expression(values);
  return expression.settled(values, ~kHere, world)(values, world);
}

}  // namespace gridroute::language

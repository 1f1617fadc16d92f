// Recognising Tiled's files, and reading its CSV.
#include "formats/maps/tiled/tiled.hpp"

#include <algorithm>
#include <cmath>

namespace gridroute::formats {
namespace {

/// Tiled writes the bits of a flipped tile as a number with or without a sign.
std::optional<std::uint32_t> bits_of(double number) {
  if (number != std::floor(number) || number < INT32_MIN || number > UINT32_MAX)
    return std::nullopt;
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(number));
}

/// A tile that `symbols` do not name is a wall, unless it is empty.
void add_tile(Table& table, double tile, bool is_empty, Symbols& symbols) {
  const std::optional<char> named = symbols.of_value(tile);
  if (named == kNumber) {
    table.add_number(tile);
  } else {
    table.cells += named ? *named : symbols.of_kind(is_empty ? Kind::open : Kind::wall);
  }
}

}  // namespace

bool is_tiled(std::string_view text) {
  text = trim(text);
  const auto has = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
  return text.starts_with("<?xml") || text.starts_with("<map") ||
         (text.starts_with('{') && has("\"layers\"") &&
          (has("\"tilelayer\"") || has("\"tilewidth\"")));
}

bool has_flipped_tiles(const Table& table) {
  const auto is_flipped = [](double number) {
    constexpr std::uint32_t kMostUsualTile = 1 << 16;
    const std::uint32_t bits = number < -1 || number > kTileBits ? bits_of(number).value_or(0) : 0;
    return bits != 0 && (bits & kTileBits) < kMostUsualTile;
  };
  return std::ranges::find(table.numbers, -1) != table.numbers.end() &&
         std::ranges::any_of(table.numbers, is_flipped);
}

void read_as_tiles(Table& table, Symbols& symbols) {
  Table tiles{.layout = "from Tiled's CSV", .locate = table.locate};
  for (std::size_t index = 0; index < table.cells.size(); ++index) {
    const char cell = table.cells[index];
    const double number = cell == kNumber ? table.numbers[index] : cell - '0';
    const std::optional<std::uint32_t> bits = bits_of(number);
    if (!bits || (cell != kNumber && !is_digit(cell))) {
      throw InputError("a tile is not a whole number of 32 bits", table.place_of(index));
    }
    add_tile(tiles, number == -1 ? number : *bits & kTileBits, number == -1, symbols);
  }
  tiles.set_size(table.rows, table.cols);
  table = std::move(tiles);
}

}  // namespace gridroute::formats

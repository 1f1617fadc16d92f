// The maps of the Tiled editor.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "formats/maps/symbols.hpp"

namespace gridroute::formats {

/// In all the layers that count, together.
inline constexpr std::int64_t kMaxTiles = std::int64_t{1} << 26;
inline constexpr std::size_t kMaxDifferentTiles = std::size_t{1} << 20;
inline constexpr std::size_t kMaxTiledBytes = std::size_t{64} << 20;

/// The four bits above these say how a tile is flipped or turned.
inline constexpr std::uint32_t kTileBits = 0x0FFFFFFF;

/// Its XML or its JSON.
[[nodiscard]] bool is_tiled(std::string_view text);

/// A cell is a wall if a tile or an object of any layer that counts makes it one. Throws InputError
/// or LimitError.
[[nodiscard]] Table read_tiled(std::string_view text, const MapOptions& options, Symbols& symbols);

/// Whether a table of numbers has -1 for no tile and a tile with flip bits, as Tiled's CSV may.
[[nodiscard]] bool has_flipped_tiles(const Table& table);
/// Takes a table of numbers as Tiled's CSV.
void read_as_tiles(Table& table, Symbols& symbols);

}  // namespace gridroute::formats

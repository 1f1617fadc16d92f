// Whether an image is a drawing of dark walls on a light floor, so that any threshold would do.
#pragma once

#include <cstddef>
#include <map>

#include "formats/maps/images/pixels.hpp"

namespace gridroute::formats {

/// The pixels that the user has not named, and how many there are of each.
using Census = std::map<Pixel, std::size_t>;
/// A photograph has more colours, which go uncounted.
inline constexpr std::size_t kLargestCensus = 1 << 14;

/// Throws InputError, naming the options that would settle it, unless each unnamed pixel is of the
/// walls' colour, of the floor's, or a blend at an edge.
void require_drawing(const Image& image, const Census& census, const MapOptions& options,
                     Symbols& symbols);

}  // namespace gridroute::formats
